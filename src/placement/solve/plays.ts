// Runs of the simulator that are steered towards a failure or a success. Each ending is real, so two show `at-risk`.
import { cached } from '../../kube/collections';
import { at, remembered } from '../collections';
import { CORDON_TAINT, tolerates } from '../model/node';
import { type Setup, budgetsCovering, evictionsAllowed, isLarge, zoneOf } from '../model/setup';
import type { Node } from '../model/snapshot';
import { missingPodsOf } from '../model/workload-pods';
import type { Workload } from '../model/workloads';
import { seededRandom } from '../scenarios/chance';
import type { Controller } from '../scenarios/controller';
import { Effort } from '../scenarios/effort';
import { type Event, struckNodes } from '../scenarios/event';
import { type Picker, type Steering, type Strategy, bestOf, inTurns, orElse, play } from '../scenarios/play';
import { Simulator } from '../scenarios/simulator';
import { mostPreempted } from './bounds/caveats';
import type { Group } from './bounds/groups';
import type { Problem } from './bounds/problem';
import { Evidence } from './evidence';
import type { Plan } from './plan';
import { sharingQuotas } from './quota-room';
import type { KnownPrices } from './slots/contested-nodes';
import { type Starvation, starvationsIn } from './starvation';

const MOST_HABITS = 300;
const EFFORT_OF_COMMON_RUN = 20_000_000;
const commonRuns = new WeakMap<Setup, { deployed?: Simulator; zoneLosses: Map<string, Evidence> }>();

export class Plays {
  private readonly focus: ReadonlySet<string>;
  private readonly starvationsIn = new Map<Event, Starvation[]>();
  private readonly deployed = new Map<string, Simulator | undefined>();
  /** Where pools have no limit, the other workloads get nodes of their own, and are left out. */
  private readonly isCrowded: boolean;

  constructor(
    private readonly problem: Problem,
    private readonly prices: KnownPrices,
  ) {
    this.focus = new Set(problem.workloads.map(({ key }) => key));
    this.isCrowded = !problem.setup.nodes.some(({ reserved }) => reserved);
  }

  /** The workloads that take part in a run. The others only have pods that stay as the dump has them. */
  inPlay(): Workload[] {
    const { setup, family } = this.problem;
    const deploying = this.isCrowded
      ? [...setup.workloads.values()].filter((workload) => missingPodsOf(workload) > 0)
      : [];
    return [...new Set([...family, ...sharingQuotas(setup, family), ...deploying])];
  }

  newSimulator(): Simulator {
    return new Simulator(
      this.problem.setup,
      this.inPlay(),
      this.isCrowded || this.problem.groups.some(({ isBystander }) => isBystander),
    );
  }

  /** One quick run of the family with no other workload, towards the event's target. */
  runAlone(event: Event, evidence: Evidence, effort: Effort): void {
    const simulator = new Simulator(this.problem.setup, this.problem.family, false);
    const pickOwn = towards(simulator, struckNodes(simulator.setup, event).slice(0, 1), 1);
    if (play(simulator, { focus: this.focus, order: 'first', pickOwn }, effort))
      playEvent(simulator, event, { focus: this.focus, order: 'first' }, evidence, effort);
  }

  /** Runs that serve every workload of the setup, and so are played once. */
  runCommon(event: Event, evidence: Evidence, effort: Effort): void {
    const { setup } = this.problem;
    if (!this.isCrowded) return;
    const everyone = [...setup.workloads.values()];
    const common = remembered(commonRuns, setup, () => ({
      deployed: deployAll(setup, everyone, () => undefined),
      zoneLosses: new Map<string, Evidence>(),
    }));
    // The many neighbours of a lost zone come last in this run, and can be left out if they change nothing then.
    const neighboursMatter =
      event.scenario !== 'zone-loss' ||
      setup.quotas.length > 0 ||
      mostPreempted(this.problem, event) > 0 ||
      this.problem.groups.some(({ isBystander }) => isBystander);
    if (common.deployed)
      playEvent(
        common.deployed,
        event,
        { focus: this.focus, ...this.goingFirst(event) },
        evidence,
        effort,
        neighboursMatter,
      );
    if (event.scenario !== 'zone-loss' || [...evidence.seen.values()].every(({ failure }) => failure)) return;
    evidence.add(
      cached(common.zoneLosses, event.zone, () => {
        const ofAll = new Evidence([...setup.workloads.keys()]);
        const simulator = deployAll(setup, everyone, (fresh) => towards(fresh, struckNodes(setup, event), 1));
        if (simulator)
          playEvent(
            simulator,
            event,
            { focus: new Set(setup.workloads.keys()), order: 'last' },
            ofAll,
            new Effort(EFFORT_OF_COMMON_RUN),
          );
        return ofAll;
      }),
    );
  }

  run(plan: Plan, event: Event, evidence: Evidence, effort: Effort): void {
    const deploy = (): Simulator | undefined => {
      if (plan.isPromising?.() === false) return undefined;
      const fresh = this.newSimulator();
      const steering = plan.deploy(fresh);
      return steering && play(fresh, { focus: this.focus, ...steering }, effort) ? fresh : undefined;
    };
    const simulator = plan.name === undefined ? deploy() : cached(this.deployed, plan.name, deploy);
    const played = plan.target ?? event;
    if (simulator) playEvent(simulator, played, { focus: this.focus, ...plan.event(simulator) }, evidence, effort);
  }

  /** The likeliest first, and then habits that are drawn by chance. */
  *plansFor(event: Event): Generator<Plan> {
    const { setup } = this.problem;
    const struck = struckNodes(setup, event);
    const [first, last] = [(): Steering => ({ order: 'first' }), (): Steering => ({ order: 'last' })];
    const seeking = (simulator: Simulator): Picker => towards(simulator, struck);
    yield { seeks: 'success', name: 'first', deploy: first, event: first };
    if (struck.length > 0) {
      const avoiding = (): Steering => ({ order: 'first', pickOwn: awayFrom(setup, struck) });
      yield { seeks: 'success', deploy: avoiding, event: avoiding };
    }
    for (const starvation of this.starvations(event)) {
      if (!starvation.isPossible()) continue;
      // On a large cluster a starved deploy must fail the event with no more help, which is far quicker to play.
      const steer = (simulator: Simulator): Steering =>
        isLarge(setup) ? this.goingFirst(event) : starvation.inEvent(simulator);
      yield { seeks: 'failure', ...starvation.inDeploy(), event: steer };
    }
    for (const starvation of struck.length > 0 ? this.starvations(event) : [])
      if (starvation.isPossible()) yield* starvation.throughout();
    // On a large cluster, more deploys cost much, and add little to those that starved it.
    if (
      isLarge(setup) &&
      this.mayBeStarved(event) &&
      budgetsCovering(setup, at(this.problem.workloads, 0)).every((budget) => evictionsAllowed(setup, [budget]) > 0)
    )
      return;
    if (struck.length > 0) {
      const crowding = (simulator: Simulator): Steering => ({ order: 'first', pickOwn: seeking(simulator) });
      yield { seeks: 'failure', deploy: crowding, event: (simulator) => ({ ...crowding(simulator), order: 'last' }) };
    }
    const packing = (simulator: Simulator): Steering => ({
      order: 'first',
      pickOwn: bestOf(setup.nodes, (node) => simulator.replicasOn.get(node)?.size ?? 0),
    });
    yield { seeks: 'either', name: 'packed', deploy: packing, event: packing };
    yield { seeks: 'either', name: 'packed', deploy: packing, event: last };
    for (let seed = 0; seed < MOST_HABITS; seed++)
      yield {
        seeks: 'either',
        deploy: (simulator) => habitOf(simulator, 2 * seed, struck),
        event: (simulator) => habitOf(simulator, 2 * seed + 1, struck),
      };
  }

  mayBeStarved(event: Event): boolean {
    return this.starvations(event).some((starvation) => starvation.isPossible());
  }

  private goingFirst(event: Event): Steering {
    return { order: 'first', othersRest: this.standsAlone(event) };
  }

  /** Whether all that other pods can do to these workloads in the event is to take room that is free. */
  private standsAlone(event: Event): boolean {
    const { setup, family, groups } = this.problem;
    const standsApart = ({ isBystander, pod }: Group): boolean =>
      !isBystander &&
      !tolerates(pod.spec, CORDON_TAINT) &&
      setup.snapshot.index.repelling(pod).length === 0 &&
      budgetsCovering(setup, pod).every(({ workloads }) => workloads.every((key) => this.focus.has(key)));
    return (
      setup.quotas.length === 0 &&
      family.every(({ key }) => this.focus.has(key)) &&
      groups.every(standsApart) &&
      mostPreempted(this.problem, event) === 0
    );
  }

  private starvations(event: Event): Starvation[] {
    return cached(this.starvationsIn, event, () =>
      this.isCrowded ? starvationsIn(this.problem, event, this.prices) : [],
    );
  }
}

function deployAll(
  setup: Setup,
  workloads: readonly Workload[],
  pickerFor: (simulator: Simulator) => Picker | undefined,
): Simulator | undefined {
  const simulator = new Simulator(setup, workloads);
  const strategy: Strategy = { focus: new Set(), order: 'last', pickOther: pickerFor(simulator) };
  return play(simulator, strategy, new Effort(EFFORT_OF_COMMON_RUN)) ? simulator : undefined;
}

/** Plays an event on a cluster whose deploy has come to rest, and leaves it as it was. */
function playEvent(
  simulator: Simulator,
  event: Event,
  strategy: Strategy,
  evidence: Evidence,
  effort: Effort,
  movesNeighbours?: boolean,
): void {
  simulator.journal.tryOut(() => {
    simulator.begin(event, strategy.othersRest ? false : movesNeighbours);
    evidence.noteBegin(simulator);
    if (event.scenario === 'deploy' || play(simulator, { ...strategy, isLast: true }, effort))
      evidence.noteRest(simulator);
  });
}

/** Picks among `nodes` wherever it can, for up to `most` pods of each controller. */
function towards({ setup }: Simulator, nodes: readonly Node[], most = Infinity): Picker {
  const [there, anywhere] = [inTurns(nodes), inTurns(setup.nodes)];
  const placed = new Map<Controller, number>();
  return (replica, accepts) => {
    const count = placed.get(replica.controller) ?? 0;
    const node = count < most ? there(replica, accepts) : undefined;
    if (node) placed.set(replica.controller, count + 1);
    return node ?? anywhere(replica, accepts);
  };
}

function awayFrom({ nodes }: Setup, avoided: readonly Node[]): Picker {
  const shunned = new Set(avoided);
  return orElse(inTurns(nodes.filter((node) => !shunned.has(node))), inTurns(avoided));
}

/** A habit of the scheduler and the controllers, the same for the same seed: which zones, nodes and steps they favour. */
export function habitOf({ setup, replicasOn }: Simulator, seed: number, struck: readonly Node[] = []): Steering {
  const random = seededRandom(seed);
  const leaning = (): number => Math.floor(random() * 3) - 1;
  const isStruck = new Set(struck);
  const liking = (): ((node: Node) => number) => {
    const [crowding, zoneWeight, nodeWeight, struckWeight] = [leaning(), 8 * leaning(), 4 * leaning(), 100 * leaning()];
    const [ofZones, ofNodes] = [new Map<string | undefined, number>(), new Map<Node, number>()];
    const ofPlace = (node: Node): number =>
      zoneWeight * cached(ofZones, zoneOf(setup, node), random) +
      nodeWeight * random() +
      (isStruck.has(node) ? struckWeight : 0);
    return (node) =>
      cached(ofNodes, node, () => ofPlace(node)) + crowding * (replicasOn.get(node)?.size ?? 0) + random();
  };
  const [removing, eagerness] = [liking(), 1000 * leaning()];
  const pickOwn = bestOf(setup.nodes, liking());
  return {
    order: random,
    pickOwn,
    pickOther: isLarge(setup) ? undefined : bestOf(setup.nodes, liking()),
    rank: (step) => (step.kind === 'remove' && step.node ? eagerness + removing(step.node) : random()),
  };
}
