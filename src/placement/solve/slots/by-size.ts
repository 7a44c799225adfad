// The bound from a price for each size of pod in each zone. Unlike prices of resources, it sees that pods are whole.
import { groupBy } from '../../../kube/collections';
import { at, sumOf } from '../../collections';
import type { Vector } from '../room';
import { weightOf } from './by-resource';
import type { Contest, Rivals, Supply } from './contest';
import { Appraiser, type Size, type Worth } from './worth';

/** The share by which a price may move in the first round, and in the last. */
const FIRST_STEP = 0.25;
const LAST_STEP = 0.003;
/** How much of its past a price's trend keeps, and how much the measure of its swings. */
const TREND_MEMORY = 0.8;
const SWING_MEMORY = 0.97;

/** The worth of room in each zone. It gives a true bound for any contest with the same slot, in the same zones. */
export class SizePrices {
  constructor(private readonly byZone: ReadonlyMap<string | undefined, Worth>) {}

  /** No node is worth more than its slots, and no pod lowers that by more than it pays. It may be below 0. */
  slotsKept({ supplies, rivals }: Pick<Contest, 'supplies' | 'rivals'>): number {
    return sumOf(supplies, (supply) => this.worthOf(supply)) - sumOf(rivals, (alike) => this.paidBy(alike));
  }

  worthOf({ free, slots, zone }: Supply): number {
    return Math.min(slots, this.worthIn(zone).of(free));
  }

  /** In a zone, or else in the one where the size is dearest. */
  priceOf(size: Size, zone?: string): number {
    if (zone !== undefined) return this.worthIn(zone).largestDropBy(size);
    let dearest = 0;
    for (const worth of this.byZone.values()) dearest = Math.max(dearest, worth.largestDropBy(size));
    return dearest;
  }

  private paidBy(rivals: Rivals): number {
    const prices = [...this.byZone.values()].map((worth) => worth.largestDropBy(rivals));
    return sumOf(
      prices.sort((one, other) => other - one),
      (price, rank) => price * (rivals.byZone[rank] ?? 0),
    );
  }

  private worthIn(zone: string | undefined): Worth {
    return this.byZone.get(zone) as Worth;
  }
}

/**
 * Looks for the prices with the best bound, starting from those of resources. A size becomes dearer in a zone while the
 * cheapest fillings of its nodes use more such pods than it can get. Where no bound is above 0, it looks for the prices
 * at which the rivals have the least to spare, which are those that a packing should go by.
 */
export function priceSizes({ slot, supplies, rivals }: Contest, start: Vector, rounds: number): SizePrices {
  const zones = [...groupBy(supplies, ({ zone }) => zone)].map(([name, nodes]) => ({
    name,
    nodes,
    appraiser: new Appraiser(slot, nodes, rivals),
    prices: rivals.map(({ demand }) => new Price(weightOf(demand, start))),
  }));
  let best = { score: -Infinity, byZone: new Map<string | undefined, Worth>() };
  for (let round = 0; round < rounds; round++) {
    let [total, paid] = [0, 0];
    const filled = zones.map(({ name, nodes, appraiser, prices }) => {
      const worth = appraiser.worthAt(prices.map(({ value }) => value));
      const [used, available] = [prices.map(() => 0), prices.map(() => 0)];
      for (const { free, slots } of nodes) {
        const ofNode = worth.of(free);
        total += Math.min(slots, ofNode);
        if (ofNode < slots) worth.countFilling(free, ofNode, used);
      }
      return { name, worth, prices, used, available };
    });
    rivals.forEach(({ byZone }, size) => {
      // Rivals do the most harm where they are dearest.
      if (filled.length > 1) filled.sort((one, other) => at(other.prices, size).value - at(one.prices, size).value);
      filled.forEach(({ prices, available }, rank) => {
        available[size] = byZone[rank] ?? 0;
        paid += at(available, size) * at(prices, size).value;
      });
    });

    const needed = total < paid ? total / paid : 1;
    const score = total < paid ? needed - 1 : total - paid;
    if (score > best.score) best = { score, byZone: new Map(filled.map(({ name, worth }) => [name, worth])) };
    const step = FIRST_STEP * (LAST_STEP / FIRST_STEP) ** (round / rounds);
    for (const { prices, used, available } of filled)
      prices.forEach((price, size) => {
        price.follow(at(used, size) - needed * at(available, size), step);
      });
  }
  return new SizePrices(best.byZone);
}

/** Excess demand swings widely from round to round, so a price follows its trend, relative to the swings. */
class Price {
  private trend = 0;
  private squares = 0;
  private rounds = 0;

  constructor(public value: number) {}

  follow(excess: number, step: number): void {
    this.trend = TREND_MEMORY * this.trend + (1 - TREND_MEMORY) * excess;
    this.squares = SWING_MEMORY * this.squares + excess * excess;
    this.rounds = SWING_MEMORY * this.rounds + 1;
    if (this.squares > 0) this.value *= Math.exp((step * this.trend) / Math.sqrt(this.squares / this.rounds));
  }
}
