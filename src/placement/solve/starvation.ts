// Steers the rivals of some workloads so that they leave too few slots on some nodes.
import { groupBy } from '../../kube/collections';
import { at, minOf, sumOf } from '../collections';
import type { Pod } from '../model/pod';
import { isLarge, zoneOf } from '../model/setup';
import type { Node } from '../model/snapshot';
import { DEPLOY, type Event, struckNodes } from '../scenarios/event';
import { type Picker, type Steering, inTurns, orElse } from '../scenarios/play';
import type { Simulator } from '../scenarios/simulator';
import type { Problem } from './bounds/problem';
import { sharedRoomOf } from './event-room';
import type { Plan } from './plan';
import { type Placing, planRivals } from './rival-plan';
import { displacedFrom } from './rivals';
import type { Part, SharedRoom } from './shared-room';
import type { ContestedNodes, KnownPrices } from './slots/contested-nodes';

interface Place extends Part {
  readonly name: string;
  /** The workloads are likely to fail once it has fewer slots than this. */
  readonly goal: number;
}

/** The room of the workloads in the deploy, and in the event that follows. */
interface Rooms {
  readonly inDeploy: () => SharedRoom;
  readonly inEvent: SharedRoom;
  readonly prices: KnownPrices;
}

interface PlanOptions {
  readonly toBeStruck?: readonly Node[];
  /** The pods of the dump that will leave those nodes. */
  readonly displaced?: readonly Pod[];
  /** A small cluster has other runs and a search to fall back on, and a plan with a second step has that step. */
  readonly isThorough?: boolean;
}

/** The places that the rivals may try to fill: a zone or a node, if a rule or a volume may need it, or all nodes. */
export function starvationsIn(problem: Problem, event: Event, prices: KnownPrices): Starvation[] {
  const { setup, room, workloads, classes, rules, perNode, memberGroups } = problem;
  const inEvent = sharedRoomOf(setup, room, workloads, event);
  if (inEvent.demands.length === 0) return [];
  const usable = classes
    .filter(({ admits }) => memberGroups.some((group) => admits.has(group)))
    .flatMap(({ nodes }) => nodes);
  const pods = sumOf(workloads, ({ size }) => size);
  const cap = perNode ? 1 : 2 * pods;
  const needsZones = rules.some((rule) => !rule.perNode) || memberGroups.some(({ pod }) => pod.claims.length > 0);
  const lost = event.scenario === 'zone-loss' ? event.zone : undefined;
  const zones = [...groupBy(usable, (node) => zoneOf(setup, node))]
    .map(([zone, nodes]) => ({ zone, nodes, slots: sumOf(nodes, (node) => Math.min(cap, room.leastSlots(node))) }))
    .sort((one, other) => one.slots - other.slots);
  const share = Math.max(1, Math.floor(pods / zones.length));
  const placeOf = (name: string, nodes: readonly Node[], goal = share): Place => ({ name, nodes, cap, goal });
  const tightest = minOf(usable, (node) => room.leastSlots(node));
  // A spread of fewer pods than there are zones can do without one.
  const spared = zones.length > 2 && pods < zones.length ? zones.filter(({ zone }) => zone !== lost).reverse() : [];
  const places = [
    ...(needsZones ? zones : []).map(({ zone, nodes }) => placeOf(`zone ${zone}`, nodes)),
    ...(needsZones ? spared : []).map(({ zone }) =>
      placeOf(
        `all zones but ${zone}`,
        usable.filter((node) => zoneOf(setup, node) !== zone),
      ),
    ),
    ...(needsZones && isLarge(setup) && lost === undefined ? [] : [placeOf('all', usable, pods)]),
    ...((perNode || needsZones) && !isLarge(setup)
      ? [placeOf('one', usable.filter((node) => room.leastSlots(node) === tightest).slice(0, 1))]
      : []),
  ];
  const rooms = { inDeploy: () => sharedRoomOf(setup, room, workloads, DEPLOY), inEvent, prices };
  return places.map((place) => new Starvation(problem, event, place, rooms));
}

export class Starvation {
  private possible: boolean | undefined;

  constructor(
    private readonly problem: Problem,
    private readonly event: Event,
    private readonly place: Place,
    private readonly rooms: Rooms,
  ) {}

  /** Whether the quick bounds leave any doubt that the place has room for all the pods, and as many new ones. */
  isPossible(): boolean {
    const mostPods = 2 * sumOf(this.problem.workloads, ({ size }) => size);
    return (this.possible ??= this.rooms.inEvent.slotsOn([this.place], mostPods + 1) <= mostPods);
  }

  /** By the pods of the deploy. A rollout can stall with a few more slots than a deploy. */
  inDeploy(): Pick<Plan, 'name' | 'isPromising' | 'deploy'> {
    const { place, rooms } = this;
    const tolerated = place.goal + Math.floor(place.goal / 4);
    let contested: ContestedNodes | undefined;
    const contest = (): ContestedNodes => (contested ??= rooms.inDeploy().contestOn([place]));
    return {
      name: `starving ${place.name}`,
      isPromising: () => this.mayLeave(tolerated, contest),
      deploy: (simulator) => {
        const placing = this.plan(simulator, contest());
        return this.leaves(tolerated, placing) ? { order: 'last', opening: this.openingOf(placing, []) } : undefined;
      },
    };
  }

  /** By the pods that the event displaces, as the deploy has left the cluster. */
  inEvent(simulator: Simulator): Steering {
    let opening: Picker | undefined;
    const planned = (): Picker => this.openingOf(this.plan(simulator, this.rooms.inEvent.contestOn([this.place])), []);
    // Not before the first pick, when the event has begun.
    return { order: 'last', opening: (replica, accepts) => (opening ??= planned())(replica, accepts) };
  }

  /** By both, in one plan. The workloads get a pod on a struck node, and else the slots that the plan leaves. */
  throughout(): Plan[] {
    const { problem, event, place, rooms } = this;
    const { setup, room } = problem;
    const isStarved = new Set(place.nodes);
    const isAnyOf = event.scenario === 'drain' && event.nodes.length > 1;
    const certain = new Set(isAnyOf ? [] : struckNodes(setup, event));
    // On a large cluster, an evicted pod that finds its own zone full is the one likely way to fail.
    if (isLarge(setup) && event.scenario === 'drain' && !isStarved.has(at(event.nodes, 0))) return [];
    const left = place.nodes.filter((node) => !certain.has(node));
    const contested = rooms.inEvent.contestOn([{ nodes: left, cap: place.cap }]);
    if (left.length === 0 || !this.mayLeave(place.goal - 1, () => contested, Number(isAnyOf) * place.cap)) return [];

    const roomy = isAnyOf ? event.nodes.filter((node) => room.leastSlots(node) > 0) : [];
    const target: Event =
      roomy.length > 0 ? { scenario: 'drain', nodes: [contested.worstToDrain(roomy, rooms.prices)] } : event;
    const struck = struckNodes(setup, target);
    const deployBy = (placing: Placing): Steering => {
      const pickOwn = [
        oneEach(inTurns(struck)),
        // A zone that holds more than its share can spare the pod.
        fromList(placing.slotsLeft.slice(0, place.goal - 1)),
        inTurns(setup.nodes.filter((node) => !isStarved.has(node))),
        inTurns(struck),
        inTurns(left),
      ].reduce(orElse);
      // Rivals that the plan has no use for must land too. On a struck node they take no room that it counts on.
      const pickOther = orElse(inTurns(struck), inTurns(setup.nodes));
      return { order: 'first', opening: this.openingOf(placing, struck), pickOwn, pickOther };
    };
    let joint: Steering | undefined;
    const atOnce: Plan = {
      seeks: 'failure',
      target,
      deploy: (simulator) => {
        const placing = this.plan(simulator, contested, {
          toBeStruck: struck,
          displaced: struck.flatMap(displacedFrom),
        });
        return (joint = this.leaves(place.goal - 1, placing) ? deployBy(placing) : undefined);
      },
      event: () => ({ order: 'last', opening: joint?.opening }),
    };
    // Those that fit on no struck node may take room that such a plan kept for the displaced pods.
    const inTwoSteps: Plan = {
      seeks: 'failure',
      target,
      isPromising: () => joint !== undefined,
      deploy: (simulator) => deployBy(this.plan(simulator, contested, { toBeStruck: struck, isThorough: false })),
      event: (simulator) => this.inEvent(simulator),
    };
    return [atOnce, inTwoSteps];
  }

  /** On a large cluster a run is dear, so there is none unless it can leave as few slots as this. */
  private mayLeave(slots: number, contest: () => ContestedNodes, onDrainedNode = 0): boolean {
    return (
      !isLarge(this.problem.setup) ||
      (contest().slotsKept(slots + onDrainedNode + 1) <= slots + onDrainedNode &&
        contest().slotsKeptBySize(this.rooms.prices) <= slots)
    );
  }

  private leaves(slots: number, { slotsLeft }: Placing): boolean {
    return !isLarge(this.problem.setup) || slotsLeft.length <= slots;
  }

  private plan(
    simulator: Simulator,
    contested: ContestedNodes,
    { toBeStruck = [], displaced = [], isThorough = isLarge(this.problem.setup) }: PlanOptions = {},
  ): Placing {
    const { problem, place, rooms } = this;
    const isStruck = new Set([...toBeStruck, ...simulator.cluster.disrupted.keys()]);
    return planRivals(simulator, problem.room, {
      ...place,
      isThorough,
      nodes: place.nodes.filter((node) => !isStruck.has(node)),
      spared: new Set(problem.workloads.map(({ key }) => key)),
      displaced,
      priceOf: contested.prices(rooms.prices),
    });
  }

  /** A rival goes where it is planned, and else keeps out of the way. */
  private openingOf({ nodesOf }: Placing, struck: readonly Node[]): Picker {
    const avoided = new Set([...this.place.nodes, ...struck]);
    return orElse(
      (replica, accepts) => fromList(nodesOf.get(replica.controller.template) ?? [])(replica, accepts),
      inTurns(this.problem.setup.nodes.filter((node) => !avoided.has(node))),
    );
  }
}

/** Takes the first node that will do off the list. */
function fromList(nodes: Node[]): Picker {
  return (_, accepts) => {
    const index = nodes.findIndex(accepts);
    return index < 0 ? undefined : nodes.splice(index, 1)[0];
  };
}

/** Picks for the first pod of each controller for which it can. */
function oneEach(pick: Picker): Picker {
  const served = new Set<unknown>();
  return (replica, accepts) => {
    const node = served.has(replica.controller) ? undefined : pick(replica, accepts);
    if (node) served.add(replica.controller);
    return node;
  };
}
