import { cached } from '../../kube/collections';
import type { StringMap } from '../../kube/types';
import { minOf, remembered } from '../collections';
import type { CsiNodeData } from '../input/cluster-schema';
import type { BoundPodData, NamespaceData, NodeData, PodSpecData } from '../input/schema';
import type { Admission } from './admission';
import type { NodeTraits } from './node';
import { type Pod, type Term, podOf } from './pod';
import { PodIndex } from './pod-index';
import { type Amounts, addAmounts, amountsOf } from './resources';
import type { Claim, Storage } from './storage';

export const NAMESPACE_NAME_LABEL = 'kubernetes.io/metadata.name';

export interface Node extends NodeTraits {
  /** Undefined when the input does not say. */
  readonly allocatable: Amounts | undefined;
  /** How many volumes of each CSI driver it can attach. */
  readonly attachLimits: ReadonlyMap<string, number>;
  pods: BoundPod[];
  /** What those pods request. */
  readonly requested: Map<string, number>;
  /** It is not in the cluster as given. */
  readonly added?: boolean;
  /** Its pool has no limit, so other workloads cannot use it up: they get nodes of their own. */
  readonly reserved?: boolean;
}

export interface BoundPod extends Pod {
  readonly name: string;
  readonly node: Node;
  readonly terminating: boolean;
  readonly ready: boolean;
  readonly owner: NonNullable<BoundPodData['metadata']['ownerReferences']>[number] | undefined;
}

export interface SnapshotInput {
  readonly nodes: readonly NodeData[];
  readonly csiNodes: readonly CsiNodeData[];
  readonly pods: readonly BoundPodData[];
  readonly namespaces: readonly NamespaceData[];
  readonly storage: Storage;
  readonly admission: Admission;
}

/** The nodes of a cluster and the pods on them, before anything happens. */
export class Snapshot {
  readonly nodes: readonly Node[];
  readonly storage: Storage;
  readonly admission: Admission;
  index = new PodIndex<BoundPod>();
  lowestPriority = Infinity;
  hasTerminatingPods = false;
  private readonly namespaces = new Map<string, StringMap>();
  private matches = new WeakMap<Term, BoundPod[]>();

  constructor({ nodes, csiNodes, pods, namespaces, storage, admission }: SnapshotInput) {
    this.storage = storage;
    this.admission = admission;
    for (const { metadata } of namespaces) {
      this.namespaces.set(metadata.name, { ...metadata.labels, [NAMESPACE_NAME_LABEL]: metadata.name });
    }
    const drivers = new Map(csiNodes.map(({ metadata, spec }) => [metadata.name, spec.drivers]));
    this.nodes = nodes.map((node) => nodeOf(node, drivers.get(node.metadata.name))).sort(byName);
    const nodesByName = new Map(this.nodes.map((node) => [node.name, node]));
    const bound = pods.flatMap(({ metadata, spec, status }): BoundPod[] => {
      const node = nodesByName.get(spec.nodeName ?? '');
      if (!node) return [];
      // A pod that runs has its priority written into it.
      const asAdmitted = spec.priorityClassName || spec.priority !== undefined ? spec : { ...spec, priority: 0 };
      const pod = this.podOf(metadata.namespace || 'default', metadata.labels ?? {}, asAdmitted);
      const [name, owner] = [metadata.name ?? '', metadata.ownerReferences?.[0]];
      const terminating = Boolean(metadata.deletionTimestamp);
      return [Object.assign(pod, { name, node, owner, terminating, ready: !status?.conditions })];
    });
    this.setPods(bound.sort(byName));
  }

  get pods(): readonly BoundPod[] {
    return this.index.pods;
  }

  /** A pod as the scheduler would see it in this cluster. */
  podOf(namespace: string, labels: StringMap, spec: PodSpecData, moreClaims: readonly Claim[] = []): Pod {
    const namespaceLabels = cached(this.namespaces, namespace, () => ({ [NAMESPACE_NAME_LABEL]: namespace }));
    const claims = [...this.storage.claimsOf(namespace, spec), ...moreClaims];
    return podOf({ namespace, namespaceLabels, labels }, spec, claims, this.admission.priorityOf(spec));
  }

  podsMatching(term: Term): readonly BoundPod[] {
    return remembered(this.matches, term, () => this.index.matching(term));
  }

  /** Makes these the cluster's pods, in place of those that it has. */
  setPods(pods: readonly BoundPod[]): void {
    for (const node of this.nodes) {
      node.pods = [];
      node.requested.clear();
    }
    for (const pod of pods) addPod(pod.node, pod);
    this.index = new PodIndex(pods);
    this.matches = new WeakMap();
    this.lowestPriority = minOf(pods, ({ priority }) => priority);
    this.hasTerminatingPods = pods.some(({ terminating }) => terminating);
  }
}

export function addPod(node: Node, pod: BoundPod): void {
  node.pods.push(pod);
  addAmounts(node.requested, pod.requests);
}

/** A DaemonSet's pod and a static one belong to their node. A drain leaves them, and they go nowhere else. */
export function belongsToNode({ owner }: BoundPod): boolean {
  return owner?.kind === 'DaemonSet' || owner?.kind === 'Node';
}

/** Whether a drain or the loss of its node takes the pod away. */
export function canBeDisplaced(pod: BoundPod): boolean {
  return !pod.terminating && !belongsToNode(pod);
}

function nodeOf({ metadata, spec, status }: NodeData, drivers: CsiNodeData['spec']['drivers'] = []): Node {
  return {
    name: metadata.name,
    labels: metadata.labels ?? {},
    taints: spec?.taints ?? [],
    cordoned: spec?.unschedulable ?? false,
    allocatable: status?.allocatable && amountsOf(status.allocatable),
    attachLimits: new Map(
      drivers.flatMap(({ name, allocatable }) => (allocatable?.count === undefined ? [] : [[name, allocatable.count]])),
    ),
    pods: [],
    requested: new Map(),
  };
}

function byName(one: { name: string }, other: { name: string }): number {
  return Number(one.name > other.name) - Number(one.name < other.name);
}
