// Room on nodes, counted in slots for the pods of some workloads.
import { cached } from '../../kube/collections';
import { maxOf, minOf, remembered, sumOf, unique } from '../collections';
import { volumesAttached } from '../filters/node-volume-limits';
import type { Pod } from '../model/pod';
import type { Amounts } from '../model/resources';
import type { BoundPod, Node, Snapshot } from '../model/snapshot';
import { driverOf } from '../model/storage';

/** An amount of each of a room's resources, in their order. */
export type Vector = readonly number[];

/** What is free on the nodes for pods of one priority. Most of that is the same for all rooms with the same resources. */
interface KnownFree {
  readonly shared: Map<Node, Vector>;
  readonly own: Map<Node, Vector>;
}

interface KnownVectors {
  readonly ofDemands: WeakMap<Amounts, Vector>;
  readonly distinct: Map<string, Vector>;
  /** By the priority below which pods make way. */
  readonly free: Map<number, Map<Node, Vector>>;
}

const vectors = new WeakMap<Snapshot, Map<string, KnownVectors>>();
const ATTACHMENTS = 'volumes of ';

/** What a pod takes from a node. An attached volume is one more resource. */
export function demandOf({ requests, claims }: Pod): Amounts {
  if (claims.length === 0) return requests;
  const demand = new Map(requests);
  for (const driver of claims.flatMap((claim) => driverOf(claim) ?? []))
    demand.set(ATTACHMENTS + driver, (demand.get(ATTACHMENTS + driver) ?? 0) + 1);
  return demand;
}

export class Room {
  readonly resources: readonly string[];
  /** Enough for any one of the pods. */
  readonly slot: Vector;
  /** Pods below this priority make way for any of them. */
  readonly outranks: number;
  /** And those below this one for some of them. */
  readonly mayOutrank: number;
  /** No more than any one of them takes. */
  private readonly smallest: Vector;
  private readonly vectors: KnownVectors;
  private readonly sureFree: KnownFree;
  private readonly mostFree: KnownFree;
  private readonly leavingNodes: ReadonlySet<Node>;

  /** `leaving` are the pods in the dump that are counted among `pods`, or that those replace. */
  constructor(
    private readonly snapshot: Snapshot,
    pods: readonly Pod[],
    private readonly leaving: ReadonlySet<BoundPod> = new Set(),
  ) {
    const demands = pods.map(demandOf);
    this.resources = unique(demands.flatMap((demand) => [...demand.keys()]));
    this.vectors = cached(
      remembered(vectors, snapshot, () => new Map<string, KnownVectors>()),
      this.resources.join(),
      () => ({ ofDemands: new WeakMap<Amounts, Vector>(), distinct: new Map<string, Vector>(), free: new Map() }),
    );
    this.slot = this.resources.map((resource) => maxOf(demands, (demand) => demand.get(resource) ?? 0));
    // Pods that share a volume attach it once.
    this.smallest = this.resources.map((resource) => minOf(pods, ({ requests }) => requests.get(resource) ?? 0));
    const reachOf = ({ priority, preempts }: Pod): number => (preempts ? priority : -Infinity);
    this.outranks = minOf(pods, reachOf);
    this.mayOutrank = maxOf(pods, reachOf, -Infinity);
    const knownFree = (priority: number): KnownFree => ({
      shared: cached(this.vectors.free, priority, () => new Map<Node, Vector>()),
      own: new Map(),
    });
    [this.sureFree, this.mostFree] = [knownFree(this.outranks), knownFree(this.mayOutrank)];
    this.leavingNodes = new Set([...leaving].map(({ node }) => node));
  }

  /** Equal demands get the very same vector. */
  vectorOf(demand: Amounts): Vector {
    const { ofDemands, distinct } = this.vectors;
    return remembered(ofDemands, demand, () => {
      const vector = this.resources.map((resource) => demand.get(resource) ?? 0);
      return cached(distinct, vector.join(), () => vector);
    });
  }

  /** What the pods can count on, unless a rival comes. */
  freeOn(node: Node): Vector {
    return this.freeBelow(node, this.outranks, this.sureFree);
  }

  /** A node has room while it holds fewer of the pods than this. */
  leastSlots(node: Node): number {
    return slotsIn(this.freeOn(node), this.slot);
  }

  /** It never holds more than this. */
  mostSlots(node: Node): number {
    return slotsIn(this.freeBelow(node, this.mayOutrank, this.mostFree), this.smallest);
  }

  private freeBelow(node: Node, priority: number, { shared, own }: KnownFree): Vector {
    const known =
      node.added === true || !node.allocatable || (this.leavingNodes.size > 0 && this.leavingNodes.has(node))
        ? own
        : shared;
    let free = known.get(node);
    if (!free) known.set(node, (free = this.countFree(node, priority)));
    return free;
  }

  private countFree(node: Node, priority: number): Vector {
    const anyGoes = this.leavingNodes.has(node) || this.snapshot.lowestPriority < priority;
    const goes = (pod: BoundPod): boolean => this.leaving.has(pod) || (pod.priority < priority && !pod.terminating);
    const going = anyGoes ? node.pods.filter(goes) : [];
    return this.resources.map((resource) => {
      if (resource.startsWith(ATTACHMENTS)) {
        const driver = resource.slice(ATTACHMENTS.length);
        const limit = node.attachLimits.get(driver);
        return limit === undefined
          ? Infinity
          : limit -
              volumesAttached(
                node.pods.filter((pod) => !goes(pod)),
                driver,
              );
      }
      if (!node.allocatable) return Infinity;
      const freed = sumOf(going, ({ requests }) => requests.get(resource) ?? 0);
      return (node.allocatable.get(resource) ?? 0) - (node.requested.get(resource) ?? 0) + freed;
    });
  }
}

export function slotsIn(free: Vector, slot: Vector): number {
  let slots = Infinity;
  for (let resource = 0; resource < slot.length; resource++) {
    const amount = slot[resource] as number;
    if (amount > 0) slots = Math.min(slots, Math.max(0, Math.floor((free[resource] as number) / amount)));
  }
  return slots;
}
