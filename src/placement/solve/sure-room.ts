// Which pods are sure to find room. The others may wait for a slot, or preempt.
import { cached, groupBy } from '../../kube/collections';
import { HOSTNAME_LABEL } from '../../kube/workloads';
import { maxOf, minOf, remembered, sumOf, unique } from '../collections';
import { type Pod, termsOf } from '../model/pod';
import { reachOf } from '../model/reach';
import { type Setup, zoneOf } from '../model/setup';
import type { Node } from '../model/snapshot';
import { tyingKeysOf } from '../model/storage';
import { distinctPodsOf, podOfWorkload } from '../model/workload-pods';
import { DEPLOY, type Event } from '../scenarios/event';
import { isReplaced } from '../scenarios/neighbour-controller';
import { type Demand, asDemand, createdPods, displacedFrom, displacedPods, hasHostRule } from './rivals';
import { Room } from './room';
import { SharedRoom } from './shared-room';

const preemptorsIn = new WeakMap<Setup, Map<unknown, Demand[]>>();
const deploysFit = new WeakMap<Setup, Map<string, boolean>>();
const highestPriorities = new WeakMap<object, number>();

/** The pods that may have to preempt others, in the event or in the deploy before it. */
export function preemptorsOf(setup: Setup, event: Event): Demand[] {
  // One answer serves for any drain but that of a given node.
  const anyDrain = event.scenario === 'drain' && event.nodes.length > 1;
  const asked: Event =
    event.scenario === 'rollout' ? DEPLOY : anyDrain ? { scenario: 'drain', nodes: setup.snapshot.nodes } : event;
  const target =
    asked.scenario === 'zone-loss' ? asked.zone : asked.scenario === 'drain' && (anyDrain || asked.nodes[0]);
  return cached(
    remembered(preemptorsIn, setup, () => new Map<unknown, Demand[]>()),
    target,
    () => {
      const lowest = Math.min(
        setup.snapshot.lowestPriority,
        minOf([...setup.workloads.values()], (one) => podOfWorkload(one, setup.snapshot).priority),
      );
      const outranks = (pod: Pod | undefined): boolean => !!pod && pod.preempts && pod.priority > lowest;
      if (!mayAnyPreempt(setup, lowest)) return [];
      const created = createdPods(setup, asked);
      const displaced = [
        ...groupBy(
          nodesStruckBy(setup, asked).flatMap(displacedFrom).filter(outranks),
          ({ owner }) => owner?.name,
        ).values(),
      ].map((pods): Demand => {
        const count =
          asked.scenario === 'drain'
            ? maxOf([...groupBy(pods, ({ node }) => node).values()], ({ length }) => length)
            : pods.length;
        return { ...asDemand(pods[0], setup.snapshot), amounts: pods[0].requests, count, perZone: count };
      });
      const candidates = [...created.filter(({ pod }) => outranks(pod)), ...displaced];
      if (candidates.length === 0) return [];
      const all = [...created, ...displacedPods(setup, asked, new Set())];
      return candidates.filter((demand) => !surelyHasRoom(setup, demand, all, asked));
    },
  );
}

/** Whether the deploy leaves no pod of the other workloads waiting for room, which could take a slot as it is freed. */
export function othersAllFit(setup: Setup, keys: readonly string[]): boolean {
  const created = createdPods(setup, DEPLOY);
  const known = remembered(deploysFit, setup, () => new Map<string, boolean>());
  return created.every((demand) => {
    const { workload = '' } = demand;
    return keys.includes(workload) || cached(known, workload, () => surelyHasRoom(setup, demand, created, DEPLOY));
  });
}

/** Whether these pods find room with no preemption, wherever their rules and volumes send them. It errs towards no. */
export function surelyHasRoom(setup: Setup, demand: Demand, all: readonly Demand[], event: Event): boolean {
  const { snapshot, zoneLabel } = setup;
  const { pod, workload } = demand;
  if (!pod) return false;
  const owner = setup.workloads.get(workload ?? '');
  const claims = (owner ? distinctPodsOf(owner, snapshot) : [pod]).flatMap((one) => one.claims);
  const volumeKeys = claims
    .flatMap(({ volume, candidates }) => [...(volume ? [volume] : []), ...candidates])
    .flatMap(({ nodeAffinity }) => nodeAffinity?.nodeSelectorTerms ?? [])
    .flatMap(({ matchExpressions = [] }) => matchExpressions.map(({ key }) => key));
  const keys = unique(termsOf(pod).map(({ topologyKey }) => topologyKey));
  const isTiedToNode = [
    ...volumeKeys,
    ...tyingKeysOf(claims),
    ...pod.affinity.map(({ topologyKey }) => topologyKey),
  ].includes(HOSTNAME_LABEL);
  const struck = new Set(event.scenario === 'drain' && event.nodes.length > 1 ? [] : nodesStruckBy(setup, event));
  // The scheduler preempts before an autoscaler has added a node.
  const reach = reachOf(pod, snapshot);
  const usable = snapshot.nodes.filter((node) => !struck.has(node) && reach.admits(node));
  if (usable.length === 0) return snapshot.nodes.length === 0;
  const rivals = all.filter((other) => other !== demand);
  const shared = new SharedRoom(setup, new Room(snapshot, [{ ...pod, preempts: false }]), rivals);
  if (isTiedToNode || keys.some((key) => key !== zoneLabel && key !== HOSTNAME_LABEL))
    return shared.slotsOnEach(usable) >= demand.count;

  const isZonal = claims.length > 0 || keys.includes(zoneLabel);
  const pods = isZonal ? demand.perZone : demand.count;
  const cap = hasHostRule(pod) ? 1 : pods;
  const inTheWay =
    cap === 1
      ? sumOf(termsOf(pod), (term) => (term.topologyKey === HOSTNAME_LABEL ? snapshot.podsMatching(term).length : 0))
      : 0;
  const drained = event.scenario === 'drain' && event.nodes.length > 1 ? cap : 0;
  const needed = pods + inTheWay + drained;
  return [...groupBy(usable, (node) => isZonal && zoneOf(setup, node)).values()].every(
    // Where no node can run out of room, none needs to be counted.
    (nodes) =>
      shared.slotsOn([{ nodes, cap }], needed) >= needed ||
      (nodes.length > Math.min(1, drained) && shared.slotsOnEach(nodes) >= pods),
  );
}

function nodesStruckBy(setup: Setup, event: Event): readonly Node[] {
  if (event.scenario === 'drain') return event.nodes;
  return event.scenario === 'zone-loss'
    ? setup.snapshot.nodes.filter((node) => zoneOf(setup, node) === event.zone)
    : [];
}

function mayAnyPreempt({ snapshot, workloads }: Setup, lowest: number): boolean {
  const ofDump = remembered(highestPriorities, snapshot, () =>
    maxOf(snapshot.pods.filter(isReplaced), ({ priority }) => priority, -Infinity),
  );
  return (
    ofDump > lowest || [...workloads.values()].some((workload) => podOfWorkload(workload, snapshot).priority > lowest)
  );
}
