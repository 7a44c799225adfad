// A concrete cluster at one moment: the snapshot, and what has happened to it since.
import { cached } from '../../kube/collections';
import { sumOf } from '../collections';
import { type Disruption, type NodeTraits, afterDisruption, staysOnLostNode } from './node';
import type { Pod, Term } from './pod';
import { PodIndex } from './pod-index';
import { type Amounts, addAmounts } from './resources';
import type { BoundPod, Node, Snapshot } from './snapshot';
import type { Claim, Volume } from './storage';

/** Pods of one shape on one node. */
export interface Presence {
  readonly pod: Pod;
  readonly node: Node;
  readonly count: number;
}

/** Pods that came to a node, or left it with a count below 0. A change of any other kind has no fields. */
export interface Change {
  readonly presence?: Presence;
  /** The one before, for as long as this is the last. */
  follows?: Change;
}

interface Load {
  readonly pods: Pod[];
  readonly requested: Map<string, number>;
}

/** Keeps the way back from each change, so that a search can try one pick after another. */
export class Journal {
  private readonly undos: (() => void)[] = [];

  record(undo: () => void): void {
    this.undos.push(undo);
  }

  /** Sets a field until the change is undone. */
  set<Target, Field extends keyof Target>(target: Target, field: Field, value: Target[Field]): void {
    const before = target[field];
    target[field] = value;
    this.record(() => (target[field] = before));
  }

  add<Item>(items: Set<Item>, item: Item): void {
    items.add(item);
    this.record(() => items.delete(item));
  }

  delete<Item>(items: Set<Item>, item: Item): void {
    if (items.delete(item)) this.record(() => items.add(item));
  }

  /** Runs `act`, and then undoes all that it changed. */
  tryOut<Result>(act: () => Result): Result {
    const start = this.undos.length;
    const result = act();
    while (this.undos.length > start) this.undos.pop()?.();
    return result;
  }
}

export class ClusterState {
  readonly journal = new Journal();
  /** The nodes that are drained or lost, as they now look. */
  disrupted: ReadonlyMap<Node, NodeTraits> = new Map();
  disruption: Disruption | undefined;
  /** The volumes that claims have got since the snapshot. */
  readonly bindings = new Map<Claim, Volume>();
  /** How often a pod has been taken off a node. */
  unbindings = 0;
  /** The last change on the nodes. */
  latest: Change = {};
  private readonly removed = new Set<Pod>();
  private readonly placedIndex = new PodIndex<Pod>();
  private readonly placed = new Map<Pod, Map<Node, number>>();
  private readonly arrivals = new Map<Pod, number>();
  private readonly loads = new Map<Node, Load>();

  constructor(
    readonly snapshot: Snapshot,
    readonly nodes: readonly Node[] = snapshot.nodes,
    /** Pods that a required affinity asks for, and that no workload makes, are taken to be everywhere. */
    readonly assumesAffinity: (pod: Pod) => boolean = () => false,
  ) {}

  traitsOf(node: Node): NodeTraits {
    return this.disrupted.get(node) ?? node;
  }

  isLost(node: Node): boolean {
    return this.disruption === 'lost' && this.disrupted.has(node);
  }

  podsOn(node: Node): readonly Pod[] {
    return (this.loads.get(node) ?? node).pods;
  }

  /** What is left of a resource on a node. */
  freeOn(node: Node, resource: string): number {
    if (!node.allocatable) return Infinity;
    return (node.allocatable.get(resource) ?? 0) - (this.requestedOn(node).get(resource) ?? 0);
  }

  requestedOn(node: Node): Amounts {
    return (this.loads.get(node) ?? node).requested;
  }

  podsMatching(term: Term): Presence[] {
    return this.presences(this.snapshot.podsMatching(term), this.placedIndex.matching(term));
  }

  /** How often a pod that matches has been bound. */
  arrivalsMatching(term: Term): number {
    return sumOf(this.placedIndex.matching(term), (pod) => this.arrivals.get(pod) ?? 0);
  }

  podsUsing(claim: Claim): Presence[] {
    return this.presences(this.snapshot.index.using(claim), this.placedIndex.using(claim));
  }

  /** The anti-affinity terms of bound pods that match `incoming`, each with the node of a pod that has it. */
  termsAgainst(incoming: Pod): { term: Term; node: Node }[] {
    const found: { term: Term; node: Node }[] = [];
    for (const { term, pod } of this.snapshot.index.repelling(incoming))
      if (!this.removed.has(pod)) found.push({ term, node: pod.node });
    for (const { term, pod } of this.placedIndex.repelling(incoming))
      for (const node of this.placed.get(pod)?.keys() ?? []) found.push({ term, node });
    return found;
  }

  /** A pod on a lost node is deleted, and with no kubelet to finish that it stays terminating. */
  isTerminating({ pod, node }: Pick<Presence, 'pod' | 'node'>): boolean {
    if (this.isLost(node) && !staysOnLostNode(pod.spec) && !isDaemonPod(pod)) return true;
    return (pod as Partial<BoundPod>).terminating ?? false;
  }

  volumeOf(claim: Claim): Volume | undefined {
    return claim.volume ?? this.bindings.get(claim);
  }

  /** Whether a pod of the snapshot is still where it was. */
  isInPlace(pod: BoundPod): boolean {
    return !this.removed.has(pod);
  }

  bind(pod: Pod, node: Node): void {
    this.change(pod, node, 1);
    this.arrivals.set(pod, (this.arrivals.get(pod) ?? 0) + 1);
    this.journal.record(() => {
      this.change(pod, node, -1);
    });
  }

  /** Takes a pod off its node, whether it was there in the snapshot or was bound since. */
  unbind(pod: Pod, node: Node): void {
    const wasBound = this.placed.get(pod)?.has(node) ?? false;
    const change = (by: 1 | -1): void => {
      if (wasBound) this.change(pod, node, by);
      else this.changeLoad(pod, node, by);
    };
    change(-1);
    this.unbindings++;
    this.journal.record(() => {
      change(1);
    });
    if (!wasBound) this.journal.add(this.removed, pod);
  }

  bindClaim(claim: Claim, volume: Volume): void {
    this.bindings.set(claim, volume);
    this.journal.record(() => this.bindings.delete(claim));
  }

  disrupt(nodes: readonly Node[], disruption: Disruption): void {
    this.journal.set(
      this as ClusterState,
      'disrupted',
      new Map(nodes.map((node) => [node, afterDisruption(node, disruption)])),
    );
    this.journal.set(this as ClusterState, 'disruption', disruption);
    this.latest = {};
    this.journal.record(() => (this.latest = {}));
  }

  private presences(ofSnapshot: readonly BoundPod[], boundSince: readonly Pod[]): Presence[] {
    const found: Presence[] = [];
    for (const pod of ofSnapshot) if (!this.removed.has(pod)) found.push({ pod, node: pod.node, count: 1 });
    for (const pod of boundSince) this.placed.get(pod)?.forEach((count, node) => found.push({ pod, node, count }));
    return found;
  }

  private change(pod: Pod, node: Node, by: 1 | -1): void {
    if (!this.placed.has(pod)) this.placedIndex.add(pod);
    const counts = cached(this.placed, pod, () => new Map<Node, number>());
    const count = (counts.get(node) ?? 0) + by;
    if (count === 0) counts.delete(node);
    else counts.set(node, count);
    this.changeLoad(pod, node, by);
  }

  private changeLoad(pod: Pod, node: Node, by: 1 | -1): void {
    const load = cached(this.loads, node, () => ({ pods: [...node.pods], requested: new Map(node.requested) }));
    if (by > 0) load.pods.push(pod);
    else load.pods.splice(load.pods.lastIndexOf(pod), 1);
    addAmounts(load.requested, pod.requests, by);
    this.latest.follows = undefined;
    this.latest = { presence: { pod, node, count: by }, follows: this.latest };
  }
}

function isDaemonPod(pod: Pod): boolean {
  return (pod as Partial<BoundPod>).owner?.kind === 'DaemonSet';
}
