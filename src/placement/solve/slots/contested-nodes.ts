// The bounds on one contest, from the quickest to the finest.
import { cached } from '../../../kube/collections';
import { largestBy, maxOf, sumOf, unique } from '../../collections';
import type { Node } from '../../model/snapshot';
import type { Vector } from '../room';
import { priceResources, weightOf } from './by-resource';
import { type SizePrices, priceSizes } from './by-size';
import { type Contest, type Rivals, inWholeSlots, slotsKeptByCount, slotsOf } from './contest';

/** The prices of sizes that were found for one room. Undefined where they are of no use. */
export type KnownPrices = Map<string, SizePrices | undefined>;

/** The drain of any one of several nodes. */
export interface AnyDrain {
  /** The rivals that are there whichever it is. */
  readonly common: readonly Rivals[];
  readonly displacedFrom: ReadonlyMap<Node, readonly Rivals[]>;
}

export interface Stakes {
  readonly contest: Contest;
  /** Those of its supplies. */
  readonly nodes: readonly Node[];
  /** The slots on nodes that no rival can fill. */
  readonly safe: number;
  /** Contests of one kind, in the same zones, share their prices of sizes. */
  readonly kind: string;
  /** The contest has pods at least as large as any one node's. This says what each node really has. */
  readonly anyDrain?: () => AnyDrain;
}

/** With more sizes than this, the search for their prices is not worth its time. */
const MOST_PRICED_SIZES = 64;
const ROUNDS = 250;
const FEW_ROUNDS = 40;

export class ContestedNodes {
  private ofResources: Vector | undefined;

  constructor(private readonly stakes: Stakes) {}

  /** The fewest slots that they have left together, or any number from `enough` up. */
  slotsKept(enough: number): number {
    const { contest, safe } = this.stakes;
    if (safe >= enough) return safe;
    const goal = Math.min(enough - safe, slotsOf(contest));
    const byCount = slotsKeptByCount(contest);
    return safe + Math.max(byCount, byCount < goal ? priceResources(contest, goal).slots : 0);
  }

  /** A finer and dearer bound. It leaves out the node that is drained, and the slots that are safe. */
  slotsKeptBySize(known: KnownPrices): number {
    const prices = this.sizePrices(known);
    return prices ? inWholeSlots(this.boundAt(prices)) : 0;
  }

  /** Of some nodes that may be drained, the one that takes the most room with it and displaces the most. */
  worstToDrain(nodes: readonly Node[], known: KnownPrices): Node {
    const prices = this.sizePrices(known);
    return largestBy(nodes, prices ? this.lossesAt(prices) : this.weightsAt(this.resourcePrices()));
  }

  /** The prices at which the rivals come nearest to taking every slot. With no zone, a pod may go to any. */
  prices(known: KnownPrices): (demand: Vector, zone?: string) => number {
    const ofSizes = this.sizePrices(known) ?? this.roughSizePrices();
    if (ofSizes) return (demand, zone) => ofSizes.priceOf({ demand, isExact: true }, zone);
    const ofResources = this.resourcePrices();
    return (demand) => weightOf(demand, ofResources);
  }

  /** Where the rivals have much to spare, prices that are only near the best will do for a packing. */
  private roughSizePrices(): SizePrices | undefined {
    return this.hasFewSizes() ? priceSizes(this.typical(), this.resourcePrices(), FEW_ROUNDS) : undefined;
  }

  private hasFewSizes(): boolean {
    const { supplies, rivals } = this.stakes.contest;
    return supplies.length > 0 && rivals.length <= MOST_PRICED_SIZES;
  }

  private boundAt(prices: SizePrices): number {
    const { contest, anyDrain } = this.stakes;
    if (!anyDrain) return prices.slotsKept(contest);
    const { common, displacedFrom } = anyDrain();
    const lost = maxOf([...displacedFrom.keys()], this.lossesAt(prices));
    return prices.slotsKept({ supplies: contest.supplies, rivals: common }) - lost;
  }

  private resourcePrices(): Vector {
    return (this.ofResources ??= priceResources(this.stakes.contest, Infinity).prices);
  }

  /** Finding them is dear, and any give a true bound. So those of the first contest serve for all of its kind. */
  private sizePrices(known: KnownPrices): SizePrices | undefined {
    const { contest, kind } = this.stakes;
    if (!this.hasFewSizes()) return undefined;
    return cached(known, JSON.stringify([kind, unique(contest.supplies.map(({ zone }) => zone)).sort()]), () => {
      const typical = this.typical();
      const { prices, isHopeless } = priceResources(typical, Infinity);
      return isHopeless ? undefined : priceSizes(typical, prices, ROUNDS);
    });
  }

  /** The contest, with the real pods of the node that displaces the most. */
  private typical(): Contest {
    const { contest, anyDrain } = this.stakes;
    if (!anyDrain) return contest;
    const { common, displacedFrom } = anyDrain();
    const heaviest = largestBy([...displacedFrom.keys()], this.weightsAt(this.resourcePrices()));
    return { ...contest, rivals: [...common, ...(displacedFrom.get(heaviest) ?? [])] };
  }

  /** By how much the drain of a node lowers the bound: its own worth, and the prices of its pods. */
  private lossesAt(prices: SizePrices): (node: Node) => number {
    const { contest, nodes, anyDrain } = this.stakes;
    const supplyOf = new Map(nodes.map((node, index) => [node, contest.supplies[index]]));
    const displacedFrom = anyDrain?.().displacedFrom;
    return (node) => {
      const supply = supplyOf.get(node);
      const paid = sumOf(displacedFrom?.get(node) ?? [], (rivals) => rivals.count * prices.priceOf(rivals));
      return paid + (supply ? prices.worthOf(supply) : 0);
    };
  }

  private weightsAt(prices: Vector): (node: Node) => number {
    const displacedFrom = this.stakes.anyDrain?.().displacedFrom;
    return (node) => sumOf(displacedFrom?.get(node) ?? [], ({ demand, count }) => count * weightOf(demand, prices));
  }
}
