// The pods that look for a node in an event, beside those under judgement.
import { cached, groupBy } from '../../kube/collections';
import { HOSTNAME_LABEL } from '../../kube/workloads';
import { idOf, remembered, sumOf } from '../collections';
import { countsForSpread } from '../filters/pod-topology-spread';
import { type Pod, type SpreadTerm, termMatches } from '../model/pod';
import { type Reach, reachOf } from '../model/reach';
import type { Amounts } from '../model/resources';
import { type Setup, zoneOf } from '../model/setup';
import type { BoundPod, Node, Snapshot } from '../model/snapshot';
import { missingPodsOf, podOfWorkload } from '../model/workload-pods';
import type { Workload } from '../model/workloads';
import type { Scenario } from '../report/types';
import type { Event } from '../scenarios/event';
import { isReplaced } from '../scenarios/neighbour-controller';
import { demandOf } from './room';

/** Pods of one size. */
export interface Demand {
  /** One of them. Absent where they stand for pods of several kinds. */
  readonly pod?: Pod;
  /** Undefined if they may go anywhere. */
  readonly reach: Reach | undefined;
  readonly workload?: string;
  readonly amounts: Amounts;
  readonly priority: number;
  readonly count: number;
  /** The most that can be in one zone. */
  readonly perZone: number;
}

interface Displaced {
  readonly pods: readonly BoundPod[];
  readonly merged: Demand[];
}

interface ZoneSpread {
  readonly term: SpreadTerm;
  readonly zones: number;
  readonly anyZoneIsOneNode: boolean;
}

/** More displaced pods than this are merged into fewer, larger sizes. */
const MOST_LISTED = 200;
const SIZES_PER_DOUBLING = 4;

const zoneSpreads = new WeakMap<Workload, ZoneSpread | undefined>();
const created = new WeakMap<Workload, Map<Scenario, Demand>>();
const createdInSetup = new WeakMap<Setup['workloads'], Map<Scenario, Demand[]>>();
const displacedByZone = new WeakMap<object, Map<string, Displaced>>();
const largestOn = new WeakMap<object, Map<string, Demand[]>>();
const alone = new WeakMap<Pod, Demand>();
const replacedOn = new WeakMap<Node, BoundPod[]>();

/** The pods that the deploy creates. Any of them may be pending or be placed again in a later event. */
export function createdPods(setup: Setup, { scenario }: Event): readonly Demand[] {
  const known = remembered(createdInSetup, setup.workloads, () => new Map<Scenario, Demand[]>());
  return cached(known, scenario, () => listCreatedPods(setup, scenario));
}

function listCreatedPods(setup: Setup, scenario: Scenario): Demand[] {
  const demands: Demand[] = [];
  for (const workload of setup.workloads.values()) {
    const demand = cached(
      remembered(created, workload, () => new Map<Scenario, Demand>()),
      scenario,
      (): Demand => {
        const [pod, count] = [podOfWorkload(workload, setup.snapshot), missingPodsOf(workload)];
        const perZone = count > 0 ? Math.min(count, mostInOneZone(setup, workload, scenario)) : 0;
        return {
          pod,
          reach: reachOf(pod, setup.snapshot),
          workload: workload.key,
          amounts: demandOf(pod),
          priority: pod.priority,
          count,
          perZone,
        };
      },
    );
    if (demand.count > 0) demands.push(demand);
  }
  return demands;
}

/** The pods of the dump that the event displaces, but for `own`. For one of several nodes, at least as large as any one's. */
export function displacedPods(setup: Setup, event: Event, own: ReadonlySet<Pod>): Demand[] {
  const listed = (pods: readonly BoundPod[]): Demand[] =>
    pods.filter((pod) => !own.has(pod)).map((pod) => asDemand(pod, setup.snapshot));
  if (event.scenario === 'drain') {
    const lists = event.nodes.map((node) =>
      own.size > 0 ? displacedFrom(node).filter((pod) => !own.has(pod)) : displacedFrom(node),
    );
    if (lists.length === 1) return listed(lists[0] ?? []);
    if (own.size > 0) return largestByRank(lists);
    // Most workloads divide the nodes in the same way.
    return cached(
      remembered(largestOn, setup.snapshot, () => new Map<string, Demand[]>()),
      event.nodes.map(idOf).join(),
      () => largestByRank(lists),
    );
  }
  if (event.scenario !== 'zone-loss') return [];
  const { pods, merged } = cached(
    remembered(displacedByZone, setup.snapshot, () => new Map<string, Displaced>()),
    event.zone,
    () => {
      const lost = setup.snapshot.nodes.filter((node) => zoneOf(setup, node) === event.zone);
      const replaced = lost.flatMap(displacedFrom).filter(({ owner }) => owner?.kind !== 'StatefulSet');
      return { pods: replaced, merged: inFewSizes(replaced, setup.snapshot) };
    },
  );
  return pods.length > MOST_LISTED ? merged : listed(pods);
}

export function asDemand(pod: Pod, snapshot: Snapshot): Demand {
  return remembered(alone, pod, () => ({
    pod,
    reach: reachOf(pod, snapshot),
    amounts: demandOf(pod),
    priority: pod.priority,
    count: 1,
    perZone: 1,
  }));
}

/** The pods of a node that would be replaced, those that ask for the most CPU first. */
export function displacedFrom(node: Node): BoundPod[] {
  const cpuOf = ({ requests }: Pod): number => requests.get('cpu') ?? 0;
  return remembered(replacedOn, node, () =>
    node.pods.filter(isReplaced).sort((one, other) => cpuOf(other) - cpuOf(one)),
  );
}

/** The pods with each request rounded up a little, so that many become alike. */
export function inFewSizes(pods: readonly Pod[], snapshot: Snapshot): Demand[] {
  const roundUp = (amount: number): number =>
    Math.ceil(2 ** (Math.ceil(Math.log2(amount) * SIZES_PER_DOUBLING) / SIZES_PER_DOUBLING));
  const rounded = pods.map((pod) => ({
    reach: reachOf(pod, snapshot),
    priority: pod.priority,
    amounts: new Map([...demandOf(pod)].map(([resource, amount]) => [resource, roundUp(amount)])),
  }));
  return [
    ...groupBy(rounded, ({ reach, priority, amounts }) => `${priority} ${[...amounts].join()} ${idOf(reach)}`).values(),
  ].map((alike) => ({
    ...alike[0],
    count: alike.length,
    perZone: alike.length,
  }));
}

/** Whether the pod's rules can keep it from a node that holds another of its kind. */
export function hasHostRule({ spread, antiAffinity, hostPorts }: Pod): boolean {
  return hostPorts.length > 0 || [...spread, ...antiAffinity].some(({ topologyKey }) => topologyKey === HOSTNAME_LABEL);
}

/** A pod as large as each list's first, one as large as each second, and so on. */
function largestByRank(lists: readonly (readonly Pod[])[]): Demand[] {
  const ranks: { amounts: Map<string, number>; priority: number }[] = [];
  for (const pods of lists) {
    pods.forEach((pod, rank) => {
      const largest = (ranks[rank] ??= { amounts: new Map(), priority: -Infinity });
      largest.priority = Math.max(largest.priority, pod.priority);
      for (const [resource, amount] of demandOf(pod))
        if (amount > (largest.amounts.get(resource) ?? 0)) largest.amounts.set(resource, amount);
    });
  }
  return ranks.map((largest) => ({ ...largest, reach: undefined, count: 1, perZone: 1 }));
}

/** Under a hard zone spread, a pod joins a zone only within maxSkew of the emptiest, which is at most the average. */
function mostInOneZone(setup: Setup, workload: Workload, scenario: Scenario): number {
  const { snapshot, zoneLabel } = setup;
  const spread = remembered(zoneSpreads, workload, () => {
    const pod = podOfWorkload(workload, snapshot);
    const term = pod.spread.find((candidate) => candidate.topologyKey === zoneLabel && termMatches(candidate, pod));
    if (!term || !term.honorsAffinity) return undefined;
    const counted = [...setup.workloads.values()].filter((other) => termMatches(term, podOfWorkload(other, snapshot)));
    if (counted.length + snapshot.podsMatching(term).length > 1) return undefined;
    const eligible = snapshot.nodes.filter((node) => countsForSpread(pod, term, node));
    const zones = [...groupBy(eligible, (node) => zoneOf(setup, node)).values()];
    return { term, zones: zones.length, anyZoneIsOneNode: zones.some(({ length }) => length === 1) };
  });
  if (!spread) return Infinity;
  const { term, zones, anyZoneIsOneNode } = spread;
  const mayDropOut = term.honorsTaints && (scenario === 'zone-loss' || (scenario === 'drain' && anyZoneIsOneNode));
  return Math.floor((workload.size - 1) / Math.max(1, zones - Number(mayDropOut))) + term.maxSkew;
}

export function podsIn(demands: readonly Demand[]): number {
  return sumOf(demands, ({ count }) => count);
}
