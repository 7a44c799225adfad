// The two searches over every pick: of all that moves, where that is little, and of the family alone.
import { cached, groupBy } from '../../kube/collections';
import { HOSTNAME_LABEL } from '../../kube/workloads';
import { sumOf, unique } from '../collections';
import { matchesNodeAffinity } from '../model/node';
import { peakOf } from '../model/rollout-plan';
import { isLarge } from '../model/setup';
import { type Node, belongsToNode } from '../model/snapshot';
import { type Claim, tyingKeysOf } from '../model/storage';
import { distinctPodsOf, missingPodsOf, planOf } from '../model/workload-pods';
import type { Workload } from '../model/workloads';
import type { Effort } from '../scenarios/effort';
import { type Event, struckNodes } from '../scenarios/event';
import { type SearchOptions, search } from '../scenarios/search';
import { Simulator } from '../scenarios/simulator';
import { mostPreempted } from './bounds/caveats';
import type { Problem } from './bounds/problem';
import { sharedRoomOf } from './event-room';
import { Evidence } from './evidence';
import type { Plays } from './plays';
import { quotaRoomOf, sharingQuotas } from './quota-room';
import { displacedFrom } from './rivals';
import type { SharedRoom } from './shared-room';

/** All the ways in which an event can end. */
export interface Endings {
  readonly evidence: Evidence;
  /** `exact` are the real endings. `wider` may hold more, and `unsafe` may also lack some failures. */
  readonly fit: 'exact' | 'wider' | 'unsafe';
}

const MOST_MOVING_PODS = 20;
const MOST_OWN_PODS = 100;
const MOST_NODES = 40;

export class Searches {
  constructor(
    private readonly problem: Problem,
    private readonly plays: Plays,
  ) {}

  /** Whether a search is likely to end soon. */
  isSmall(): boolean {
    const { classes, workloads, setup } = this.problem;
    const kinds = sumOf(
      classes,
      (nodeClass) => groupBy(nodeClass.nodes, (node) => this.problem.roomAndPodsOf(node, nodeClass)).size,
    );
    return (
      Math.min(
        sumOf(workloads, ({ size }) => size),
        setup.nodes.length,
      ) *
        kinds <=
      64
    );
  }

  /** Undefined if neither search applies or ends. `othersRecover` is false if a budget may wait for pods outside the family.
   * A search that could only show that no run completes is left out unless some run `hasFailed`. */
  endingsOf(event: Event, othersRecover: boolean, hasFailed: boolean, newEffort: () => Effort): Endings | undefined {
    const { setup, room, workloads, family, groups, memberGroups } = this.problem;
    if (sumOf(family, missingPodsOf) > MOST_OWN_PODS) return undefined;
    // On a large cluster with rivals, it adds to the bounds only where volumes hold them back.
    if (isLarge(setup) && claimsOf(workloads, this.problem).length === 0 && this.plays.mayBeStarved(event))
      return undefined;
    const shared = sharedRoomOf(setup, room, workloads, event);
    const alone = new Simulator(setup, family, false);
    const struck = event.scenario === 'drain' ? event.nodes : struckNodes(setup, event);
    const movesBystander = groups.some(
      ({ isBystander, running, size }) =>
        isBystander && (running.length < size || running.some(({ node }) => struck.includes(node))),
    );
    const mayLackQuota = workloads.some((workload) => {
      const { besideOthers, alone: leftByDump } = quotaRoomOf(setup, workload, event);
      const isShared =
        leftByDump === Infinity || sharingQuotas(setup, [workload]).some((other) => !family.includes(other));
      return isShared && besideOthers < peakOf(planOf(workload), workload.size);
    });
    const standsAlone =
      !movesBystander &&
      !mayLackQuota &&
      family.length === workloads.length &&
      !memberGroups.some(({ pod }) => alone.mayPreempt(pod));
    const isSafe =
      othersRecover &&
      mostPreempted(this.problem, event) === 0 &&
      mostPreempted(this.problem, { scenario: 'deploy' }) === 0;
    const isUncontested =
      shared.demands.length === 0 ||
      this.problem.classes.every(
        ({ nodes, usableSlots }) => usableSlots === 0 || shared.slotsOnEach(nodes) >= usableSlots,
      );
    if (standsAlone && isSafe && isUncontested)
      return this.run(alone, event, { likenessOf: this.likenessForFamily() }, 'exact', newEffort());

    const inPlay = this.plays.inPlay();
    const displaced = struck.flatMap(displacedFrom);
    const isOneEvent =
      event.scenario !== 'drain' ||
      event.nodes.length === 1 ||
      (displaced.length === 0 && setup.snapshot.nodes.length === 0);
    const isFew =
      sumOf(inPlay, missingPodsOf) + displaced.length <= MOST_MOVING_PODS && setup.snapshot.nodes.length <= MOST_NODES;
    const isComplete = !setup.nodes.some(({ reserved }) => reserved);
    const ofAll =
      isOneEvent && isFew && isComplete
        ? this.run(
            this.plays.newSimulator(),
            event,
            { likenessOf: this.likenessForAll(inPlay, displaced.length > 0) },
            'exact',
            newEffort(),
          )
        : undefined;

    if (ofAll || !standsAlone || !(isSafe || hasFailed)) return ofAll;
    const likenessOf = this.likenessForFamily();
    return this.run(
      alone,
      event,
      { likenessOf, mayBeTaken: this.takenBy(shared, alone, event, likenessOf) },
      isSafe ? 'wider' : 'unsafe',
      newEffort(),
    );
  }

  private run(
    simulator: Simulator,
    event: Event,
    options: Pick<SearchOptions, 'likenessOf' | 'mayBeTaken'>,
    fit: Endings['fit'],
    effort: Effort,
  ): Endings | undefined {
    const evidence = new Evidence(this.problem.workloads.map(({ key }) => key));
    const drained = event.scenario === 'drain' ? event.nodes[0] : undefined;
    const isDone = search(
      simulator,
      event,
      {
        ...options,
        likenessOf: (node) => (node === drained ? 'drained' : options.likenessOf(node)),
        onBegin: () => {
          evidence.noteBegin(simulator);
        },
        onState: () => {
          evidence.noteState(simulator);
        },
        onRest: () => {
          evidence.noteRest(simulator, true);
        },
      },
      effort,
    );
    return isDone ? { evidence, fit } : undefined;
  }

  private likenessForFamily(): (node: Node) => string {
    const { problem } = this;
    const { room, family, setup } = problem;
    const claims = claimsOf(family, problem);
    const holders = new Set(claims.flatMap((claim) => setup.snapshot.index.using(claim)).map(({ node }) => node));
    const tellsNodesApart =
      tyingKeysOf(claims).includes(HOSTNAME_LABEL) || claims.some(({ candidates }) => candidates.length > 0);
    return (node) => {
      const nodeClass = problem.classOf(node);
      if (holders.has(node) || (tellsNodesApart && nodeClass.usableSlots > 0)) return node.name;
      const fitsAnyMix = room.leastSlots(node) >= Math.min(nodeClass.usableSlots, room.mostSlots(node));
      return `${nodeClass.id} ${problem.roomAndPodsOf(node, nodeClass)} ${fitsAnyMix ? '' : room.freeOn(node).join()}`;
    };
  }

  private likenessForAll(workloads: readonly Workload[], displacesAny: boolean): (node: Node) => string {
    const namesNodes = claimsOf(workloads, this.problem).some(
      ({ volume, candidates, provisioner, selectedNode }) =>
        candidates.length > 0 ||
        selectedNode !== undefined ||
        JSON.stringify([volume, provisioner]).includes(HOSTNAME_LABEL),
    );
    return (node) => {
      const { name, labels, taints, cordoned, allocatable = [], attachLimits, requested, pods, added } = node;
      if (namesNodes || (displacesAny && !added) || !pods.every(belongsToNode)) return name;
      const selected = workloads.map(({ spec }) => matchesNodeAffinity(spec, node));
      const unnamed = { ...labels, [HOSTNAME_LABEL]: this.problem.classOf(node).id };
      return JSON.stringify([
        unnamed,
        taints,
        cordoned,
        [...allocatable],
        [...attachLimits],
        [...requested],
        selected,
        pods.map(({ owner }) => owner?.name),
      ]);
    };
  }

  /** The rivals are not simulated. In their place, a pod may be denied any nodes that they could have filled. */
  private takenBy(
    shared: SharedRoom,
    simulator: Simulator,
    event: Event,
    likenessOf: (node: Node) => string,
  ): (feasible: readonly Node[]) => boolean {
    const { problem } = this;
    const likenesses = new Map(problem.setup.nodes.map((node) => [node, likenessOf(node)]));
    const classes = groupBy(problem.setup.nodes, (node) => likenesses.get(node));
    const known = new Map<string, number>();
    const podsOn = (node: Node): number => simulator.replicasOn.get(node)?.size ?? 0;
    const mostPods = 2 * sumOf(problem.workloads, ({ size }) => size) + 1;
    const drained = event.scenario === 'drain' ? event.nodes : [];

    return (feasible) => {
      const likeOf = (nodes: readonly Node[]): (string | undefined)[] =>
        unique(nodes.map((node) => likenesses.get(node))).sort();
      const isDrained = simulator.cluster.disruption === 'drained';
      /** The slots of whole classes, less the one that is drained, which may be any of the event's nodes. */
      const slotsOf = (names: readonly (string | undefined)[], cap: number): number =>
        cached(known, `${cap} ${isDrained} ${names.join()}`, () => {
          const nodes = names.flatMap((name) => classes.get(name) ?? []);
          if (!isDrained || !drained.some((node) => nodes.includes(node)))
            return shared.slotsOn([{ nodes, cap }], mostPods);
          if (drained.length === 1)
            return shared.slotsOn([{ nodes: nodes.filter((node) => node !== drained[0]), cap }], mostPods);
          return shared.slotsOn([{ nodes, cap }], mostPods + cap) - cap;
        });
      const occupiedIn = (names: readonly (string | undefined)[]): Node[] =>
        [...simulator.replicasOn.keys()].filter(
          (node) => podsOn(node) > 0 && names.includes(likenesses.get(node)) && !simulator.cluster.disrupted.has(node),
        );

      const surelyRoomy = feasible.some((node) => {
        const name = likenesses.get(node);
        return cached(known, `each ${name}`, () => shared.slotsOnEach(classes.get(name) ?? [])) > podsOn(node);
      });
      const withEmptyNode = likeOf(feasible.filter((node) => podsOn(node) === 0));
      if (surelyRoomy || slotsOf(withEmptyNode, 1) > occupiedIn(withEmptyNode).length) return false;
      return problem.perNode || slotsOf(likeOf(feasible), mostPods) <= sumOf(occupiedIn(likeOf(feasible)), podsOn);
    };
  }
}

function claimsOf(workloads: readonly Workload[], { setup }: Problem): Claim[] {
  return workloads.flatMap((workload) => distinctPodsOf(workload, setup.snapshot)).flatMap(({ claims }) => claims);
}
