// Proofs that the workloads never all fit, from sums alone.
import { cached } from '../../kube/collections';
import { at, remembered, sumOf } from '../collections';
import { admits } from '../model/node';
import { type Pod, nodeRulesOf } from '../model/pod';
import { podsFitting } from '../model/new-nodes';
import type { Setup } from '../model/setup';
import type { Node } from '../model/snapshot';
import { podOfWorkload, runningPodsOf } from '../model/workload-pods';
import type { Workload } from '../model/workloads';
import { type Event, struckNodes } from '../scenarios/event';
import { quotaRoomOf } from './quota-room';
import { Room } from './room';

const exceedingRoom = new WeakMap<Setup, Map<string, boolean>>();
const usableNodes = new WeakMap<Setup['nodes'], Map<string, Setup['nodes']>>();

/** Whether `workload` and those that it competes with need more than their nodes, or its quota, have after an event. */
export function overflows(setup: Setup, workload: Workload, event: Event): boolean {
  const quota = quotaRoomOf(setup, workload, event);
  if (quota.besideOthers < workload.size && quota.alone < Infinity) return true;
  if (setup.nodes.some(({ reserved, allocatable }) => reserved === true || !allocatable)) return false;
  const isAnyNode = event.scenario === 'drain' && event.nodes.length > 1;
  const lost = new Set(isAnyNode ? [] : struckNodes(setup, event));
  const answers = remembered(exceedingRoom, setup, () => new Map<string, boolean>());
  const [first] = lost;
  return cached(answers, `${workload.key} ${lost.size} ${first?.name}`, () => exceedsRoom(setup, workload, lost));
}

function exceedsRoom(setup: Setup, workload: Workload, lost: ReadonlySet<Node>): boolean {
  const { snapshot } = setup;
  const known = remembered(usableNodes, setup.nodes, () => new Map<string, Setup['nodes']>());
  const nodesFor = (pod: Pod): Setup['nodes'] =>
    cached(known, nodeRulesOf(pod), () => setup.nodes.filter((node) => admits(node, pod.spec)));
  const own = podOfWorkload(workload, snapshot);
  const isStruck = (node: Node): boolean => lost.has(node);
  const nodes = new Set(nodesFor(own).filter((node) => !isStruck(node)));

  // Those count that can go nowhere else. One that fits no node at all is in nobody's way.
  const isConfined = new Map<Setup['nodes'], boolean>();
  const confined = [...setup.workloads.values()].flatMap((other) => {
    const pod = podOfWorkload(other, snapshot);
    const usable = nodesFor(pod);
    const competes = cached(isConfined, usable, () => usable.every((node) => nodes.has(node) || isStruck(node)));
    const count = other.size - runningPodsOf(other).filter(({ node }) => !isStruck(node)).length;
    return competes && count > 0 && usable.some((node) => podsFitting({ ...node, requested: new Map() }, pod) > 0)
      ? [{ pod, count }]
      : [];
  });
  // Any of them may preempt, so the room is what the highest sees. What preemption costs the others is left out.
  const priority = confined.reduce(
    (highest, { pod }) => (pod.preempts ? Math.max(highest, pod.priority) : highest),
    -Infinity,
  );
  const leaving = [...setup.workloads.values()].flatMap((other) =>
    other.ownPods.filter((pod) => !runningPodsOf(other).includes(pod)),
  );
  const room = new Room(snapshot, [{ ...own, claims: [], priority, preempts: true }], new Set(leaving));
  const exceedsSum = room.resources.some(
    (resource, index) =>
      sumOf(confined, ({ pod, count }) => count * (pod.requests.get(resource) ?? 0)) >
      sumOf([...nodes], (node) => Math.max(0, at(room.freeOn(node), index))),
  );
  const noSmaller = confined.filter(({ pod }) =>
    [...own.requests].every(([resource, amount]) => (pod.requests.get(resource) ?? 0) >= amount),
  );
  return exceedsSum || sumOf(noSmaller, ({ count }) => count) > sumOf([...nodes], (node) => room.mostSlots(node));
}
