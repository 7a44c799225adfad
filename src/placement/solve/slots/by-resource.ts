// The bound from a price for each resource.
import { sumOf } from '../../collections';
import type { Vector } from '../room';
import { type Contest, type Rivals, inWholeSlots, mostTakenBy, slotsOf } from './contest';

export interface ResourcePrices {
  /** The fewest slots that are kept. */
  readonly slots: number;
  readonly prices: Vector;
  /** The rivals can pay for every slot with much to spare, so a finer bound will prove nothing either. */
  readonly isHopeless: boolean;
}

/** The factors by which it climbs, each with the score below which it is too small to help. */
const STEPS = [
  { step: 4, useless: -0.6 },
  { step: 2, useless: -0.35 },
  { step: 1.4, useless: -0.25 },
  { step: 1.15, useless: -0.1 },
];
const MOST_TRIALS = 120;
const HOPELESS = -0.2;
const LEAST_GAIN = 0.005;

/** Climbs to the prices with the best bound, and stops at `enough` slots. */
export function priceResources(contest: Contest, enough: number): ResourcePrices {
  const { slot, supplies, rivals } = contest;
  const [total, mostTaken, worthAt] = [slotsOf(contest), mostTakenBy(contest), worthOf(contest)];
  /** The bound. While that proves nothing, how far it is from doing so, as a share below 0 that low prices do not shrink. */
  const scoreAt = (prices: Vector): number => {
    const worth = worthAt(prices);
    let paid = 0;
    for (let index = 0; index < rivals.length; index++) {
      const { demand, count } = rivals[index] as Rivals;
      paid += count * Math.min(mostTaken[index] as number, weightOf(demand, prices));
    }
    return worth >= paid ? worth - paid : worth / paid - 1;
  };

  // At first, filling a node by any one resource costs about half of its slots. What no node runs out of is free.
  let prices: Vector = slot.map((_, resource) => {
    const free = sumOf(supplies, (supply) =>
      Number.isFinite(supply.free[resource]) ? (supply.free[resource] as number) : 0,
    );
    return free > 0 ? total / (2 * free) : 0;
  });
  const goal = Math.min(enough, total);
  let best = scoreAt(prices);
  let trials = 0;
  for (const { step, useless } of STEPS) {
    if (best < useless) break;
    for (let improved = true; improved && best <= goal - 1 && trials < MOST_TRIALS;) {
      improved = false;
      for (const changed of [undefined, ...slot.keys()]) {
        for (const factor of [step, 1 / step]) {
          const tried = prices.map((price, resource) =>
            changed === undefined || resource === changed ? price * factor : price,
          );
          const score = scoreAt(tried);
          trials++;
          if (score > best + LEAST_GAIN) [best, prices, improved] = [score, tried, true];
        }
      }
    }
  }
  return { slots: inWholeSlots(best), prices, isHopeless: best < HOPELESS };
}

/** The most that one pod pays, since a node is filled by one resource. */
export function weightOf(demand: Vector, prices: Vector): number {
  let weight = 0;
  for (let resource = 0; resource < demand.length; resource++)
    weight = Math.max(weight, (demand[resource] as number) * (prices[resource] as number));
  return weight;
}

/** The least that rivals can make of the nodes at some prices: the slots that they leave, plus the price of the others. */
function worthOf({ supplies, slot }: Contest): (prices: Vector) => number {
  // For each resource, how much of it they must take on each node for all its slots, and for the last.
  const needs = slot.map(() => ({ forAll: [] as number[], forLast: [] as number[] }));
  needs.forEach(({ forAll, forLast }, resource) => {
    for (const { free, slots } of supplies) {
      // A slot is gone once less than a whole one is free.
      forAll.push((free[resource] as number) - (slot[resource] as number) + 1);
      forLast.push((free[resource] as number) - slots * (slot[resource] as number) + 1);
    }
  });
  const slots = supplies.map((supply) => supply.slots);
  const worths = new Float64Array(slots.length);
  return (prices) => {
    // The cheapest is to take them all, only the last, or none. Of a resource that never runs out, neither is less.
    worths.set(slots);
    needs.forEach(({ forAll, forLast }, resource) => {
      const price = prices[resource] as number;
      for (let node = 0; node < worths.length; node++) {
        const ofAll = price * (forAll[node] as number);
        const ofLast = (slots[node] as number) - 1 + price * (forLast[node] as number);
        if (ofAll < (worths[node] as number)) worths[node] = ofAll;
        if (ofLast < (worths[node] as number)) worths[node] = ofLast;
      }
    });
    let total = 0;
    for (const worth of worths) total += worth;
    return total;
  };
}
