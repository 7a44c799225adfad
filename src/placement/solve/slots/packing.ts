// Packs rivals so as to leave few slots: the answer to a contest from above. The simulator checks whatever it plans.
import { cached, groupBy } from '../../../kube/collections';
import { at, idOf, sumOf } from '../../collections';
import { seededRandom } from '../../scenarios/chance';
import { type Vector, slotsIn } from '../room';
import type { Supply } from './contest';
import { Appraiser, ROUNDING_ERROR, type Size, type Worth } from './worth';

/** Pods of one kind that have no node yet. */
export interface Stock {
  readonly demand: Vector;
  readonly count: number;
  readonly price: number;
  /** The only zone that these may go to. */
  readonly zone: string | undefined;
  readonly onePerNode: boolean;
  /** By the node's place among the supplies. */
  readonly mayUse: (node: number) => boolean;
}

export interface Ambition {
  /** It stops looking for a better packing once fewer slots than this are left. */
  readonly goal: number;
  /** Otherwise it stops early in any case. */
  readonly isThorough: boolean;
}

/** A node with the pods that are planned for it. */
export interface Bin<Pods extends Stock> {
  readonly pods: readonly Pods[];
  readonly slots: number;
}

interface OpenBin<Pods extends Stock> extends Bin<Pods> {
  readonly node: number;
  readonly supply: Supply;
  readonly free: number[];
  pods: Pods[];
  slots: number;
}

/** Stocks that differ only in the nodes that they may use. */
interface Shelf<Pods extends Stock> extends Size {
  readonly count: number;
  readonly price: number;
  readonly zone: string | undefined;
  readonly stocks: readonly Pods[];
  left: number;
}

const MOST_PASSES = 3000;
const FEW_PASSES = 100;
/** It gives up after this many passes in a row with no gain: sooner while many nodes are open. */
const PATIENCE = { near: 800, far: 100 };
const FAR_SHARE_OF_NODES = 0.04;
/** About this many nodes with and without a slot are emptied and filled again in a pass. */
const REFILLED = { open: 3, full: 6 };
/** How much dearer a size gets by running out early. */
const SCARCITY = 0.1;
const LEFTOVER_DISCOUNT = 0.01;
/** What a slot that is left counts for, beside its worth. */
const COST_OF_A_SLOT = 0.2;

/** One bin for each of the supplies. */
export function pack<Pods extends Stock>(
  slot: Vector,
  supplies: readonly Supply[],
  stocks: readonly Pods[],
  ambition: Ambition,
): readonly Bin<Pods>[] {
  return new Packing(slot, supplies, stocks).improveTo(ambition);
}

class Packing<Pods extends Stock> {
  private readonly bins: readonly OpenBin<Pods>[];
  private readonly shelves: readonly Shelf<Pods>[];
  /** Those from which the worth of room is worked out, as if each had any number of pods. */
  private readonly staples: readonly Shelf<Pods>[];
  private readonly places = new Map<Pods, { shelf: Shelf<Pods>; left: number }>();
  private readonly appraiser: Appraiser;
  /** With every stock to hand. */
  private readonly fullWorth = new Map<string | undefined, Worth>();
  private readonly random = seededRandom(0);

  constructor(
    private readonly slot: Vector,
    supplies: readonly Supply[],
    stocks: readonly Pods[],
  ) {
    this.bins = supplies.map((supply, node) => ({
      node,
      supply,
      free: [...supply.free],
      pods: [],
      slots: supply.slots,
    }));
    this.shelves = [...groupBy(stocks, ({ demand, zone }) => `${idOf(demand)} ${zone}`).values()].map((alike) => {
      const [{ demand, zone, price }, count] = [alike[0], sumOf(alike, (stock) => stock.count)];
      // Those that are hardest to place go first.
      const ordered = alike.sort((one, other) => Number(other.onePerNode) - Number(one.onePerNode));
      return { demand, isExact: true, count, price, zone, stocks: ordered, left: count };
    });
    for (const shelf of this.shelves)
      for (const stock of shelf.stocks) this.places.set(stock, { shelf, left: stock.count });
    const plentiful = this.shelves.filter(({ count }) => count > 1);
    const holdMost = sumOf(plentiful, ({ count }) => count) > this.shelves.length - plentiful.length;
    this.staples = holdMost ? plentiful : this.shelves;
    this.appraiser = new Appraiser(slot, supplies, this.staples);
    for (const { zone } of supplies) cached(this.fullWorth, zone, () => this.worthIn(zone, ({ price }) => price));
  }

  improveTo({ goal, isThorough }: Ambition): readonly Bin<Pods>[] {
    this.fillAll(this.bins);
    const mostPasses = isThorough ? MOST_PASSES : FEW_PASSES;
    for (let pass = 0, idle = 0; pass < mostPasses && this.slotsLeft() >= goal; pass++) {
      const open = sumOf(this.bins, ({ slots }) => Math.sign(slots));
      const isFar = open - goal > FAR_SHARE_OF_NODES * this.bins.length + 1;
      if (idle >= (isFar ? PATIENCE.far : PATIENCE.near)) break;
      const [ofOpen, ofFull] = [REFILLED.open / open, REFILLED.full / (this.bins.length - open)];
      const refilled = this.bins.filter(({ slots }) => this.random() < (slots > 0 ? ofOpen : ofFull));
      idle = this.refill(refilled, goal) ? 0 : idle + 1;
    }
    // What is left over must land somewhere too, and had better not upset the plan.
    for (const shelf of this.shelves)
      for (const bin of this.bins) for (let stock; (stock = this.stockFor(bin, shelf));) this.put(stock, bin);
    return this.bins;
  }

  /** Empties some bins and fills them again, unless that is worse. It says whether it was better. */
  private refill(bins: readonly OpenBin<Pods>[], goal: number): boolean {
    const costBefore = this.costOf(bins);
    const podsBefore = bins.map((bin) => this.empty(bin));
    this.fillAll(bins);
    const gain = costBefore - this.costOf(bins);
    if (gain < -ROUNDING_ERROR && this.slotsLeft() >= goal) {
      for (const bin of bins) this.empty(bin);
      bins.forEach((bin, index) => {
        for (const stock of at(podsBefore, index)) this.put(stock, bin);
      });
    }
    return gain > ROUNDING_ERROR;
  }

  private slotsLeft(): number {
    return sumOf(this.bins, ({ slots }) => slots);
  }

  private costOf(bins: readonly OpenBin<Pods>[]): number {
    return sumOf(bins, (bin) => this.worthOf(bin) + COST_OF_A_SLOT * bin.slots);
  }

  private worthOf({ supply, free, slots }: OpenBin<Pods>): number {
    return Math.min(slots, (this.fullWorth.get(supply.zone) as Worth).of(free));
  }

  private worthIn(zone: string | undefined, priceOf: (shelf: Shelf<Pods>) => number, upTo?: Vector): Worth {
    return this.appraiser.worthAt(
      this.staples.map((shelf) => (shelf.left > 0 && (shelf.zone ?? zone) === zone ? priceOf(shelf) : Infinity)),
      upTo,
    );
  }

  /** Slots that are too dear to take at the stocks' prices are still worth taking with the pods that are left over. */
  private fillAll(bins: readonly OpenBin<Pods>[]): void {
    this.fillInTurn(bins, 1);
    this.fillInTurn(
      bins.filter(({ slots }) => slots > 0),
      LEFTOVER_DISCOUNT,
    );
  }

  /** Small nodes tend to go first, since large ones can make use of whatever is left. */
  private fillInTurn(bins: readonly OpenBin<Pods>[], discount: number): void {
    const queue = bins
      .map((bin) => ({ bin, turn: this.worthOf(bin) * (0.5 + this.random()) }))
      .sort((one, other) => one.turn - other.turn);
    const total = sumOf(bins, (bin) => this.worthOf(bin));
    const offers = this.shelves
      .filter(({ left }) => left > 0)
      .map((shelf) => ({ shelf, atStart: shelf.left, price: 0 }));
    const offerOf = new Map(offers.map((offer) => [offer.shelf, offer]));
    let [done, inStock] = [0, Infinity];
    for (const { bin } of queue) {
      const nowInStock = sumOf(this.staples, ({ left }) => Math.sign(left));
      if (nowInStock < inStock) {
        inStock = nowInStock;
        for (const offer of offers) {
          const ahead = 1 - offer.shelf.left / offer.atStart - done / (total || 1);
          offer.price = discount * offer.shelf.price * (1 + SCARCITY * ahead);
        }
      }
      done += this.worthOf(bin);
      const worth = this.worthIn(bin.supply.zone, (shelf) => offerOf.get(shelf)?.price ?? Infinity, bin.free);
      this.fill(bin, offers, worth);
    }
  }

  /** Adds the pod that costs least together with the worth of what it leaves, while that is less than the slots. */
  private fill(bin: OpenBin<Pods>, offers: readonly { shelf: Shelf<Pods>; price: number }[], worth: Worth): void {
    const { free } = bin;
    while (bin.slots > 0) {
      let best: Pods | undefined;
      let lowest = bin.slots;
      for (const { shelf, price } of offers) {
        if (shelf.left === 0 || price >= lowest || !fitsIn(free, shelf.demand)) continue;
        let rest = Infinity;
        for (let resource = 0; resource < free.length; resource++)
          rest = Math.min(
            rest,
            worth.ofAmount(resource, (free[resource] as number) - (shelf.demand[resource] as number)),
          );
        const stock = price + rest < lowest && this.stockFor(bin, shelf);
        if (!stock) continue;
        best = stock;
        lowest = price + rest;
      }
      if (!best) return;
      this.put(best, bin);
    }
  }

  private stockFor({ node, supply, free, pods }: OpenBin<Pods>, shelf: Shelf<Pods>): Pods | undefined {
    if (shelf.left === 0 || (shelf.zone ?? supply.zone) !== supply.zone || !fitsIn(free, shelf.demand))
      return undefined;
    return shelf.stocks.find(
      (stock) => this.placeOf(stock).left > 0 && !(stock.onePerNode && pods.includes(stock)) && stock.mayUse(node),
    );
  }

  private placeOf(stock: Pods): { shelf: Shelf<Pods>; left: number } {
    return this.places.get(stock) as { shelf: Shelf<Pods>; left: number };
  }

  private put(stock: Pods, bin: OpenBin<Pods>): void {
    bin.pods.push(stock);
    this.move(stock, bin, 1);
  }

  private empty(bin: OpenBin<Pods>): Pods[] {
    const { pods } = bin;
    bin.pods = [];
    for (const stock of pods) this.move(stock, bin, -1);
    return pods;
  }

  private move(stock: Pods, bin: OpenBin<Pods>, by: 1 | -1): void {
    const place = this.placeOf(stock);
    place.left -= by;
    place.shelf.left -= by;
    for (let resource = 0; resource < bin.free.length; resource++)
      bin.free[resource] = (bin.free[resource] as number) - by * (stock.demand[resource] as number);
    bin.slots = Math.min(bin.supply.slots, slotsIn(bin.free, this.slot));
  }
}

function fitsIn(free: Vector, demand: Vector): boolean {
  for (let resource = 0; resource < free.length; resource++)
    if ((demand[resource] as number) > (free[resource] as number)) return false;
  return true;
}
