// Plans a node for each rival of a simulator, so as to leave few slots on some nodes.
import { cached, groupBy } from '../../kube/collections';
import { at } from '../collections';
import { NODE_FILTERS, nodeTestFor } from '../filters';
import type { NodeTest } from '../filters/filter';
import { interPodAffinity } from '../filters/inter-pod-affinity';
import { nodePorts } from '../filters/node-ports';
import { admits } from '../model/node';
import { type Pod, nodeRulesOf } from '../model/pod';
import { zoneOf } from '../model/setup';
import type { Node } from '../model/snapshot';
import { DEPLOY } from '../scenarios/event';
import type { Simulator } from '../scenarios/simulator';
import { createdPods, hasHostRule } from './rivals';
import { type Room, type Vector, demandOf, slotsIn } from './room';
import type { Part } from './shared-room';
import { type Ambition, type Stock, pack } from './slots/packing';

export interface Aim extends Part, Ambition {
  /** The keys of the workloads that are to go short. */
  readonly spared: ReadonlySet<string>;
  /** Pods of the dump that an event to come will send looking for a node. */
  readonly displaced: readonly Pod[];
  readonly priceOf: (demand: Vector, zone?: string) => number;
}

export interface Placing {
  /** By the template of their controller. */
  readonly nodesOf: ReadonlyMap<Pod, Node[]>;
  /** The node of each. */
  readonly slotsLeft: Node[];
}

/** A spread's answer changes with each pod, so the plan allows for it by the pods in each zone and on each node. */
const LASTING_FILTERS = [...NODE_FILTERS, interPodAffinity, nodePorts];

export function planRivals({ cluster, setup, controllers }: Simulator, room: Room, aim: Aim): Placing {
  const targets = aim.nodes
    .map((node) => {
      const free = room.resources.map((resource) => cluster.freeOn(node, resource));
      return { node, free, slots: Math.min(aim.cap, slotsIn(free, room.slot)), zone: zoneOf(setup, node) };
    })
    .filter(({ free, slots }) => slots > 0 && free.some(Number.isFinite));
  const largestZonesFirst = [...groupBy(targets, ({ zone }) => zone)]
    .sort(([, one], [, other]) => other.length - one.length)
    .map(([zone]) => zone);
  const allZones = new Set(setup.nodes.map((node) => zoneOf(setup, node))).size;
  const shares = new Map(createdPods(setup, DEPLOY).map(({ workload, perZone }) => [workload, perZone]));

  const stockOf = (pod: Pod, count: number, zone?: string): Stock & { pod: Pod } => {
    const demand = room.vectorOf(demandOf(pod));
    let refusalOf: NodeTest | undefined;
    const answers: boolean[] = [];
    const mayUse = (index: number): boolean =>
      (answers[index] ??= !(refusalOf ??= nodeTestFor(pod, cluster, LASTING_FILTERS))(at(targets, index).node));
    return { pod, demand, count, zone, price: aim.priceOf(demand, zone), onePerNode: hasHostRule(pod), mayUse };
  };
  const ofControllers = [...controllers].flatMap((controller) => {
    const { workload, template, size } = controller;
    let left = size - controller.count(({ node, awaitsEviction }) => node !== undefined && !awaitsEviction);
    if (left === 0 || aim.spared.has(workload?.key ?? '')) return [];
    const share = (workload && shares.get(workload.key)) ?? left;
    if (share >= left) return [stockOf(template, left)];
    // A spread has its largest share in only some of its zones at once.
    const even = Math.min(share, Math.floor(size / allZones));
    return largestZonesFirst.flatMap((zone, rank) => {
      const count = Math.min(left, rank === 0 || rank < size % allZones ? share : even);
      left -= count;
      return count > 0 ? [stockOf(template, count, largestZonesFirst.length > 1 ? zone : undefined)] : [];
    });
  });
  const admitted = new Map<string, boolean>();
  const isAdmitted = (pod: Pod): boolean =>
    cached(admitted, nodeRulesOf(pod), () => targets.some(({ node }) => admits(node, pod.spec)));
  const stocks = [
    ...ofControllers.filter(({ pod }) => isAdmitted(pod)),
    ...aim.displaced.filter(isAdmitted).map((pod) => stockOf(pod, 1)),
  ];

  const nodesOf = new Map<Pod, Node[]>();
  const slotsLeft = pack(room.slot, targets, stocks, aim).flatMap(({ pods, slots }, index) => {
    const { node } = at(targets, index);
    for (const { pod } of pods) cached(nodesOf, pod, () => []).push(node);
    return Array<Node>(slots).fill(node);
  });
  return { nodesOf, slotsLeft };
}
