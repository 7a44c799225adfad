// What the bounds prove of each workload of a problem, and the events that one proof serves.
import { cached, groupBy } from '../../kube/collections';
import { at, sumOf, unique } from '../collections';
import { type Pod, termMatches, termsOf } from '../model/pod';
import { podOfWorkload } from '../model/workload-pods';
import { exactly } from '../model/range';
import { type Setup, budgetsCovering, isLarge } from '../model/setup';
import type { Node } from '../model/snapshot';
import type { Workload } from '../model/workloads';
import type { PodRange, Scenario } from '../report/types';
import { DEPLOY, type Event } from '../scenarios/event';
import { isCountable } from './bounds/caveats';
import { DeployBounds } from './bounds/deploy';
import { proveDrain } from './bounds/drain';
import type { Member } from './bounds/groups';
import type { Problem } from './bounds/problem';
import { type Proof, type Proofs, nothingProved } from './bounds/refill';
import { proveRollout } from './bounds/rollout';
import { proveZoneLoss } from './bounds/zone-loss';
import { quotaRoomOf } from './quota-room';
import { asDemand, createdPods, displacedFrom, displacedPods } from './rivals';
import { surelyHasRoom } from './sure-room';
import type { KnownPrices } from './slots/contested-nodes';

/** On a cluster of up to this many nodes, a drain that no proof covers is judged node by node. */
const FEW_NODES = 24;

export class Prover {
  private readonly deploy: DeployBounds | undefined;
  private readonly proofs = new Map<Event, Proofs>();
  private readonly events = new Map<string, Event[]>();

  /** With `prices` it also bounds shared room by size. That proves more where rivals may almost fill some nodes, and takes longer. */
  constructor(
    readonly problem: Problem,
    prices?: KnownPrices,
  ) {
    this.deploy = isCountable(problem) ? new DeployBounds(problem, prices) : undefined;
  }

  /** The events of a scenario. Those that are alike to the workloads are one. */
  eventsOf(scenario: Scenario, key: string): Event[] {
    return cached(this.events, scenario === 'rollout' ? key : scenario, () => {
      if (scenario === 'deploy') return [DEPLOY];
      if (scenario === 'rollout') return [{ scenario, workload: key }];
      const given = this.problem.classes.filter(({ nodes }) => !at(nodes, 0).added);
      if (scenario === 'drain') return given.flatMap(({ nodes }) => this.drainsOf(nodes));
      return unique(given.flatMap(({ zone }) => zone ?? []))
        .sort()
        .map((zone) => ({ scenario, zone }));
    });
  }

  proofsOf(event: Event): Proofs {
    return cached(this.proofs, event, () => {
      const { deploy, problem } = this;
      if (!deploy) return nothingProved(problem);
      if (event.scenario === 'deploy') return deploy.proofs;
      if (event.scenario === 'zone-loss') return proveZoneLoss(deploy, event.zone);
      if (event.scenario === 'drain')
        return proveDrain(deploy, event.nodes, (member) => this.othersRecover(member, event));
      const member = this.memberOf(event.workload);
      return { members: new Map([[member, proveRollout(deploy, member)]]), neverTogether: false };
    });
  }

  /** What is proved of one workload. Of merged ones, it is known only that each has no more than all, nor lacks more. */
  proofOf(event: Event, workload: Workload): Proof {
    const member = this.memberOf(workload.key);
    const { always, never, placed, surviving, mostStruck } = this.proofsOf(event).members.get(member) as Proof;
    const share = shareOf(placed, member, workload);
    const quota = event.scenario === 'rollout' ? Infinity : quotaRoomOf(this.problem.setup, workload, event).alone;
    const room = sumOf(this.problem.classes, (nodeClass) => this.problem.mostPodsIn(nodeClass));
    const most = Math.min(share.max, room, workload.keepsPods ? Math.max(quota, workload.ownPods.length) : quota);
    return {
      always: always && most >= workload.size,
      never: (never && member.workloads.length === 1) || (event.scenario !== 'rollout' && most < workload.size),
      placed: { min: Math.min(share.min, most), max: most },
      surviving:
        event.scenario === 'zone-loss'
          ? shareOf(surviving ?? { min: 0, max: member.size }, member, workload)
          : undefined,
      mostStruck: Math.min(workload.size, mostStruck ?? Infinity),
    };
  }

  neverTogether(event: Event): boolean {
    const { members, neverTogether } = this.proofsOf(event);
    return neverTogether || [...members.values()].some(({ never }) => never);
  }

  podsInZone(zone: string | undefined, workload: Workload): PodRange {
    const member = this.memberOf(workload.key);
    return this.deploy
      ? shareOf(this.deploy.podsInZone(zone, member.groups), member, workload)
      : { min: 0, max: workload.size };
  }

  /** Whether the pods outside the problem that share a member's budget are sure to be replaced, and so to free it again. */
  othersRecover({ workloads }: Member, event: Event): boolean {
    if (event.scenario !== 'drain') return true;
    const { setup } = this.problem;
    const [budget] = budgetsCovering(setup, at(workloads, 0));
    const outside = (budget?.workloads ?? []).filter(
      (key) => !this.problem.workloads.some((workload) => workload.key === key),
    );
    const dumped = [...(budget?.otherPods ?? []), ...outside.flatMap((key) => setup.workloads.get(key)?.ownPods ?? [])];
    const evicted = dumped.filter(({ node }) => event.nodes.includes(node));
    if (evicted.length + outside.length === 0) return true;
    const all = [...createdPods(setup, event), ...displacedPods(setup, event, new Set())];
    const waitedFor = [
      ...all.filter(({ workload = '' }) => outside.includes(workload)),
      ...evicted.map((pod) => asDemand(pod, setup.snapshot)),
    ];
    return (
      evicted.every((pod) => displacedFrom(pod.node).includes(pod)) &&
      outside.every((key) => {
        const other = setup.workloads.get(key);
        return !other || quotaRoomOf(setup, other).besideOthers >= other.size;
      }) &&
      waitedFor.every(
        (demand) => demand.pod && needsOnlyRoom(demand.pod, setup) && surelyHasRoom(setup, demand, all, event),
      )
    );
  }

  private memberOf(key: string): Member {
    return this.problem.members.find(({ workloads }) => workloads.some((workload) => workload.key === key)) as Member;
  }

  /** The nodes of one class, in as few drains as one proof each can serve. */
  private drainsOf(nodes: readonly Node[]): Event[] {
    const { problem, deploy } = this;
    const { setup, groups } = problem;
    const isSmall = setup.snapshot.nodes.length <= FEW_NODES;
    const nodeClass = problem.classOf(at(nodes, 0));
    const drainOf = (some: readonly Node[]): Event => ({ scenario: 'drain', nodes: some });
    const isProved = (event: Event): boolean =>
      [...this.proofsOf(event).members.values()].every(({ always }) => always);
    const byRoom = (node: Node): string => problem.roomAndPodsOf(node, nodeClass);
    const byPods = (node: Node): string => groups.map((group) => problem.runningOn(node, [group])).join();
    const hasNeighbours =
      setup.workloads.size > problem.workloads.length || sumOf(nodes, (node) => displacedFrom(node).length) > 0;
    const splits: ((node: Node) => unknown)[] = [
      ...(isSmall || (deploy?.alwaysCompletes !== false && !(isLarge(setup) && deploy?.slots.hasRivals))
        ? [byRoom]
        : []),
      (node) =>
        (isSmall && hasNeighbours && setup.snapshot.nodes.length > 0) || problem.runningOn(node, groups) > 0
          ? node
          : undefined,
    ];
    const refine = (some: readonly Node[], depth: number): Event[] => {
      const [event, split] = [drainOf(some), splits[depth]];
      if (!split || some.length === 1 || isProved(event)) return [event];
      const parts = [...groupBy(some, split).values()];
      return parts.length === 1 && depth === splits.length - 1
        ? [event]
        : parts.flatMap((part) => refine(part, depth + 1));
    };
    return [...groupBy(nodes, isSmall ? byRoom : byPods).values()].flatMap((some) => refine(some, 0));
  }
}

function needsOnlyRoom(pod: Pod, { snapshot, workloads }: Setup): boolean {
  const isRepelled = [...workloads.values()].some((other) =>
    podOfWorkload(other, snapshot).antiAffinity.some((term) => termMatches(term, pod)),
  );
  return (
    !isRepelled &&
    [termsOf(pod), pod.claims, pod.hostPorts, snapshot.index.repelling(pod)].every(({ length }) => length === 0)
  );
}

function shareOf(range: PodRange, member: Member, { size }: Workload): PodRange {
  if (member.workloads.length === 1) return range;
  return range.min >= member.size
    ? exactly(size)
    : { min: Math.max(0, range.min - (member.size - size)), max: Math.min(size, range.max) };
}
