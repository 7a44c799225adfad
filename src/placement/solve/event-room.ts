// Who competes with a family for room in one event.
import { maxOf, remembered } from '../collections';
import type { Pod } from '../model/pod';
import type { Setup } from '../model/setup';
import type { Node } from '../model/snapshot';
import type { Workload } from '../model/workloads';
import type { Event } from '../scenarios/event';
import { isReplaced } from '../scenarios/neighbour-controller';
import { type Demand, createdPods, displacedPods, inFewSizes } from './rivals';
import type { Room } from './room';
import { SharedRoom } from './shared-room';
import { preemptorsOf } from './sure-room';

const possibleVictims = new WeakMap<object, Demand[]>();

/** The room of `workloads` in an event. Pods that they can preempt are no rivals, and those that others preempt are. */
export function sharedRoomOf(setup: Setup, room: Room, workloads: readonly Workload[], event: Event): SharedRoom {
  const keys = new Set(workloads.map(({ key }) => key));
  const own = new Set<Pod>(workloads.flatMap(({ ownPods }) => ownPods));
  const highest = maxOf(
    preemptorsOf(setup, event).filter(({ workload }) => !keys.has(workload ?? '')),
    ({ priority }) => priority,
    -Infinity,
  );
  const rivalsAmong = (demands: readonly Demand[]): Demand[] =>
    demands.filter(({ priority }) => priority >= room.outranks);
  const common = rivalsAmong([
    ...createdPods(setup, event).filter(({ workload = '' }) => !keys.has(workload)),
    ...(highest > room.outranks ? victimsIn(setup).filter(({ priority }) => priority < highest) : []),
  ]);
  const demands = [...common, ...rivalsAmong(displacedPods(setup, event, own))];
  if (event.scenario !== 'drain' || event.nodes.length === 1) return new SharedRoom(setup, room, demands);
  const displacedFromOne = (node: Node): Demand[] =>
    rivalsAmong(displacedPods(setup, { scenario: 'drain', nodes: [node] }, own));
  return new SharedRoom(setup, room, demands, { nodes: event.nodes, common, displacedFrom: displacedFromOne });
}

function victimsIn({ snapshot }: Setup): Demand[] {
  return remembered(possibleVictims, snapshot, () => inFewSizes(snapshot.pods.filter(isReplaced), snapshot));
}
