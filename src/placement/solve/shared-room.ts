// What some workloads can count on in one event, when all other pods may take room too.
import { cached, groupBy } from '../../kube/collections';
import { HOSTNAME_LABEL } from '../../kube/workloads';
import { at, idOf, maxOf, minOf, remembered, sumOf, unique } from '../collections';
import { type Pod, termsOf } from '../model/pod';
import { type Reach, reachOf } from '../model/reach';
import { type Setup, zoneOf } from '../model/setup';
import type { Node } from '../model/snapshot';
import { tyingKeysOf } from '../model/storage';
import { distinctPodsOf, podOfWorkload } from '../model/workload-pods';
import type { Workload } from '../model/workloads';
import { DEPLOY, type Event } from '../scenarios/event';
import { isReplaced } from '../scenarios/neighbour-controller';
import { type Demand, asDemand, createdPods, displacedFrom, displacedPods, hasHostRule, inFewSizes } from './rivals';
import { Room, type Vector, slotsIn } from './room';
import type { Rivals, Supply } from './slots/contest';
import { type AnyDrain, ContestedNodes } from './slots/contested-nodes';

/** Nodes, and the most slots that are of use on each. */
export interface Part {
  readonly nodes: readonly Node[];
  readonly cap: number;
}

const preemptorsIn = new WeakMap<Setup, Map<unknown, Demand[]>>();
const deploysFit = new WeakMap<Setup, Map<string, boolean>>();
const highestPriorities = new WeakMap<object, number>();
const possibleVictims = new WeakMap<object, Demand[]>();

/** In the drain of any one of several nodes: the rivals that are always there, and those that each node adds. */
interface DrainDemands {
  readonly nodes: readonly Node[];
  readonly common: readonly Demand[];
  readonly displacedFrom: (node: Node) => readonly Demand[];
}

export class SharedRoom {
  private readonly rivalsByReach = new Map<string, Rivals[]>();
  private reaches: Reach[] | undefined;
  private readonly displacedByReach = new Map<string, AnyDrain['displacedFrom']>();
  private displaced: (readonly Demand[])[] | undefined;
  private displacedReaches: Reach[] | undefined;
  private growth: boolean | undefined;
  private readonly anyIsDisplaced: boolean;

  constructor(
    private readonly setup: Setup,
    readonly room: Room,
    readonly demands: readonly Demand[],
    private readonly drain?: DrainDemands,
  ) {
    this.anyIsDisplaced = demands.some(({ workload }) => workload === undefined);
  }

  /** The fewest slots that these nodes have left together, or any number from `enough` up. */
  slotsOn(parts: readonly Part[], enough: number): number {
    return this.contestOn(parts).slotsKept(enough);
  }

  contestOn(parts: readonly Part[]): ContestedNodes {
    const { setup, room, demands, drain } = this;
    const [supplies, contested]: [Supply[], Node[]] = [[], []];
    let safe = 0;
    for (const { nodes, cap } of parts) {
      for (const node of nodes) {
        const free = room.freeOn(node);
        const least = slotsIn(free, room.slot);
        const slots = Math.min(cap, least);
        if (node.reserved || least === Infinity || demands.length === 0) safe += slots;
        else if (slots > 0) {
          supplies.push({ free, slots, zone: zoneOf(setup, node) });
          contested.push(node);
        }
      }
    }
    const zones = zonesAmong(supplies);
    return new ContestedNodes({
      contest: { slot: room.slot, supplies, rivals: this.rivalsOn(contested, zones) },
      nodes: contested,
      safe,
      kind: `${maxOf(parts, ({ cap }) => cap)} ${this.anyIsDisplaced}`,
      anyDrain: drain && (() => this.anyDrainOn(contested, zones, drain)),
    });
  }

  /** The fewest that any one of them has left. */
  slotsOnEach(nodes: readonly Node[]): number {
    const open = nodes.filter(({ reserved }) => !reserved);
    const rivals = this.rivalsOn(open, zonesAmong(open.map((node) => ({ zone: zoneOf(this.setup, node) }))));
    const taken = this.room.slot.map((_, resource) =>
      sumOf(rivals, ({ demand, count }) => count * at(demand, resource)),
    );
    return minOf(nodes, (node) =>
      slotsIn(
        this.room.freeOn(node).map((free, resource) => free - at(taken, resource)),
        this.room.slot,
      ),
    );
  }

  private rivalsOn(nodes: readonly Node[], zones: number, demands = this.demands): Rivals[] {
    if (nodes.length === 0 || demands.length === 0) return [];
    const { key, admitted } = admissionTo(nodes, (this.reaches ??= reachesOf(this.demands)));
    return cached(this.rivalsByReach, `${idOf(demands)} ${zones} ${key}`, () =>
      this.asRivals(admitted(demands), zones),
    );
  }

  private anyDrainOn(nodes: readonly Node[], zones: number, drain: DrainDemands): AnyDrain {
    const lists = (this.displaced ??= drain.nodes.map(drain.displacedFrom));
    const { key, admitted } = admissionTo(nodes, (this.displacedReaches ??= reachesOf(lists.flat())));
    return {
      common: this.rivalsOn(nodes, zones, drain.common),
      displacedFrom: cached(
        this.displacedByReach,
        key,
        () => new Map(drain.nodes.map((node, index) => [node, this.asRivals(admitted(at(lists, index)), 1)])),
      ),
    };
  }

  private asRivals(demands: readonly Demand[], zones: number): Rivals[] {
    const rivals = new Map<Vector, { demand: Vector; isExact: boolean; count: number; byZone: number[] }>();
    for (const { pod, amounts, count, perZone } of demands) {
      const demand = this.room.vectorOf(amounts);
      const alike = cached(rivals, demand, () => ({ demand, isExact: !this.roomMayGrow(), count: 0, byZone: [] }));
      // Where pods stand for others, or may share volumes, their amounts are only the most that they take.
      alike.isExact &&= amounts === pod?.requests;
      for (let rank = 0, left = count; rank < zones && left > 0; rank++, left -= perZone) {
        alike.count += Math.min(left, perZone);
        alike.byZone[rank] = (alike.byZone[rank] ?? 0) + Math.min(left, perZone);
      }
    }
    return [...rivals.values()];
  }

  /** Whether a pod may leave a node that is counted as staying, and so let in a rival that does not fit there now. */
  private roomMayGrow(): boolean {
    const { setup, room, demands } = this;
    const highest = (): number => maxOf(demands, ({ priority }) => priority, room.mayOutrank);
    return (this.growth ??=
      highest() > Math.max(room.outranks, setup.snapshot.lowestPriority) ||
      setup.snapshot.hasTerminatingPods ||
      [...setup.workloads.values()].some(({ ownPods }) => ownPods.length > 0));
  }
}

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

function reachesOf(demands: readonly Demand[]): Reach[] {
  return unique(demands.map(({ reach }) => reach)).filter((reach) => reach !== undefined);
}

/** Which pods some nodes admit. The key is the same for nodes that admit the same of these reaches. */
function admissionTo(
  nodes: readonly Node[],
  reaches: readonly Reach[],
): { key: string; admitted: (demands: readonly Demand[]) => Demand[] } {
  const shutOut = new Set(reaches.filter((reach) => !nodes.some((node) => reach.admits(node))));
  return {
    key: [...shutOut].map(idOf).join(),
    admitted: (demands) => demands.filter(({ reach }) => !reach || !shutOut.has(reach)),
  };
}

function zonesAmong(places: readonly Pick<Supply, 'zone'>[]): number {
  const zones = new Set<string | undefined>();
  for (const { zone } of places) zones.add(zone);
  return zones.size;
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

function victimsIn({ snapshot }: Setup): Demand[] {
  return remembered(possibleVictims, snapshot, () => inFewSizes(snapshot.pods.filter(isReplaced), snapshot));
}
