// What free room is worth when each size of rival has a price: its slots, or less if pods that cost less can take them.
import { groupBy } from '../../../kube/collections';
import { at, maxOf } from '../../collections';
import type { Vector } from '../room';
import type { Rivals, Supply } from './contest';
import { grainFor } from './grain';

export type Size = Pick<Rivals, 'demand' | 'isExact'>;

/** A way for pods of some sizes to take grains of one resource. */
interface Move {
  readonly takes: number;
  /** It fits only where this many are free. */
  readonly needs: number;
  readonly sizes: readonly number[];
}

/** A move by the cheapest size that makes it. */
interface Offer extends Omit<Move, 'sizes'> {
  readonly size: number;
  readonly price: number;
}

/** For one resource, by the number of grains that are free. */
interface Table {
  readonly grain: number;
  readonly worth: Float64Array;
  readonly offers: readonly Offer[];
}

/** Worths that differ by less than this are the same. */
export const ROUNDING_ERROR = 1e-9;

/** Works out the worth of some nodes' room at any prices. */
export class Appraiser {
  private readonly resources: readonly { grain: number; slots: Float64Array; moves: readonly Move[] }[];

  constructor(slot: Vector, supplies: readonly Supply[], sizes: readonly (Size & Pick<Rivals, 'count'>)[]) {
    const mostSlots = maxOf(supplies, ({ slots }) => slots);
    this.resources = slot.map((amount, resource) => {
      const frees = supplies.map(({ free }) => at(free, resource)).filter(Number.isFinite);
      const requests = sizes.map(({ demand, count }) => ({ amount: at(demand, resource), count }));
      const [grain, most] = [grainFor(amount, requests, frees), maxOf(frees, (free) => free)];
      const slots = Float64Array.from({ length: 1 + Math.floor(most / grain) }, (_, grains) =>
        Math.min(mostSlots, Math.floor((grains * grain) / amount)),
      );
      return { grain, slots, moves: movesOf(sizes, resource, grain) };
    });
  }

  /** A size of which no pod is left costs Infinity. It is quicker with `upTo`, the most room that will be asked for. */
  worthAt(prices: readonly number[], upTo?: Vector): Worth {
    return new Worth(
      this.resources.map(({ grain, slots, moves }, resource) => {
        const worth = slots.slice(0, upTo && 1 + Math.floor(at(upTo, resource) / grain));
        const offers = moves.map((move) => offerOf(move, prices)).filter(({ price }) => price < Infinity);
        for (const offer of offers) allow(offer, worth);
        return { grain, worth, offers };
      }),
    );
  }
}

export class Worth {
  private drops: readonly Float64Array[] | undefined;

  constructor(private readonly tables: readonly Table[]) {}

  /** A node runs out by one resource, so it is worth the least of them. It is never worth more than its slots. */
  of(free: Vector): number {
    let least = Infinity;
    for (let resource = 0; resource < free.length; resource++)
      least = Math.min(least, this.ofAmount(resource, free[resource] as number));
    return least;
  }

  /** Room beyond the tables counts for nothing, since they do not say what pods can make of it. */
  ofAmount(resource: number, amount: number): number {
    const { grain, worth } = this.tables[resource] as Table;
    const grains = Math.floor(amount / grain);
    if (grains < worth.length) return worth[grains] as number;
    return amount === Infinity ? Infinity : 0;
  }

  /** Adds the pods of a node's cheapest filling to `counts`, which are by size. */
  countFilling(free: Vector, ofNode: number, counts: number[]): void {
    let resource = 0;
    while (this.ofAmount(resource, free[resource] as number) > ofNode) resource++;
    const table = this.tables[resource] as Table;
    let grains = Math.floor((free[resource] as number) / table.grain);
    for (let offer; (offer = cheapestFirst(table, grains)); grains = Math.max(0, grains - offer.takes))
      counts[offer.size] = (counts[offer.size] as number) + 1;
  }

  /** The most by which one pod of any size can lower the worth of a node. */
  largestDropBy(size: Size): number {
    this.drops ??= this.tables.map(({ worth }) => largestDrops(worth));
    let largest = 0;
    this.drops.forEach((drops, resource) => {
      const { least, most } = grainsTaken(size, resource, (this.tables[resource] as Table).grain);
      for (let grains = least; grains <= most && grains < drops.length; grains++)
        largest = Math.max(largest, drops[grains] as number);
    });
    return largest;
  }
}

function offerOf({ takes, needs, sizes }: Move, prices: readonly number[]): Offer {
  let size = sizes[0] as number;
  for (const other of sizes) if ((prices[other] as number) < (prices[size] as number)) size = other;
  return { takes, needs, size, price: prices[size] as number };
}

/** Lowers the worth wherever any number of such pods make it less. */
function allow({ needs, takes, price }: Offer, worth: Float64Array): void {
  for (let grains = needs; grains < worth.length; grains++) {
    const through = price + (worth[grains > takes ? grains - takes : 0] as number);
    if (through < (worth[grains] as number)) worth[grains] = through;
  }
}

/** The first pod of the cheapest filling of some grains, unless it is cheapest to leave them. */
function cheapestFirst({ worth, offers }: Table, grains: number): Offer | undefined {
  const most = (worth[grains] as number) + ROUNDING_ERROR;
  if (most === ROUNDING_ERROR) return undefined;
  for (const offer of offers) {
    const { needs, takes, price } = offer;
    if (needs <= grains && price + (worth[grains > takes ? grains - takes : 0] as number) <= most) return offer;
  }
  return undefined;
}

/** Free room is rounded down, so an amount between two numbers of grains takes either. */
function grainsTaken({ demand, isExact }: Size, resource: number, grain: number): { least: number; most: number } {
  const grains = (demand[resource] as number) / grain;
  return { least: isExact ? Math.floor(grains) : 0, most: Math.ceil(grains) };
}

/** Of a pod that may take any amount up to its size, only the largest is worth trying. */
function movesOf(sizes: readonly Size[], resource: number, grain: number): Move[] {
  const moves = sizes.flatMap((size, index) => {
    const { least, most } = grainsTaken(size, resource, grain);
    const amounts = size.isExact && least < most ? [least, most] : [most];
    return amounts.filter((takes) => takes > 0).map((takes) => ({ takes, needs: least, index }));
  });
  return [...groupBy(moves, ({ takes, needs }) => `${takes} ${needs}`).values()].map((alike) => ({
    takes: alike[0].takes,
    needs: alike[0].needs,
    sizes: alike.map(({ index }) => index),
  }));
}

/** For each number of grains, the most that taking them lowers the worth. */
function largestDrops(worth: Float64Array): Float64Array {
  return worth.map((_, taken) => {
    let largest = 0;
    for (let grains = taken; grains < worth.length; grains++)
      largest = Math.max(largest, (worth[grains] as number) - (worth[grains - taken] as number));
    return largest;
  });
}
