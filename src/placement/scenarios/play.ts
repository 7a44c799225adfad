// One run of the simulator, with a strategy making each choice.
import { remembered } from '../collections';
import { nodeTestFor } from '../filters';
import type { ClusterState } from '../model/cluster-state';
import { CORDON_TAINT, UNREACHABLE_KEY } from '../model/node';
import type { Pod } from '../model/pod';
import { budgetsCovering, isLarge } from '../model/setup';
import type { Node } from '../model/snapshot';
import type { Controller, Replica } from './controller';
import type { Effort } from './effort';
import { completes } from './ending';
import { preemptionsFor } from './preemption';
import { RoomLeft } from './room-left';
import type { Simulator, Step } from './simulator';

/** Picks among the nodes that pass the filters. It must find one if there is one. */
export type Picker = (replica: Replica, accepts: (node: Node) => boolean) => Node | undefined;

export interface Strategy {
  /** The keys of the workloads that the run is about. */
  readonly focus: ReadonlySet<string>;
  /** Whether their steps come before those of all others, after them, or in turns by this source of chance. */
  readonly order: 'first' | 'last' | (() => number);
  /** For their pods, and for all others. By default the nodes take turns. */
  readonly pickOwn?: Picker;
  readonly pickOther?: Picker;
  /** Before anything else, the other pods go where this says. It may leave a pod for later. */
  readonly opening?: Picker;
  /** A controller takes its step of the highest rank. By default it schedules before it removes. */
  readonly rank?: (step: Step) => number;
  /** Nothing follows this run, so it may end as soon as the focus has completed for good. */
  readonly isLast?: boolean;
  /** The other pods stay as they are, for a focus that goes first and whose ending they cannot change afterwards. */
  readonly othersRest?: boolean;
}

export type Steering = Omit<Strategy, 'focus'>;

const STEP_EFFORT = 30;
const PREEMPTION_EFFORT = 3000;
const PREEMPTION_SAMPLE = 10;
/** With more than these, a zone loss is quicker to play if it keeps track of where room is left. */
const FEW_CONTROLLERS = 500;
const NOBODY = new Set<string>();
const sizes = new WeakMap<Pod, number>();

/** Plays until nothing more can happen. False when the effort ran out first. */
export function play(simulator: Simulator, strategy: Strategy, effort: Effort): boolean {
  const { focus, order, isLast } = strategy;
  const isFocus = ({ workload }: Controller): boolean => focus.has(workload?.key ?? '');
  const { cluster } = simulator;
  const isOpen = (node: Node): boolean => !cluster.disrupted.has(node);
  const [onOpenNodes, onStruckNodes] = [inTurns(cluster.nodes.filter(isOpen)), inTurns([...cluster.disrupted.keys()])];
  const inTurn: Picker = (replica, accepts) =>
    onOpenNodes(replica, accepts) ??
    (replica.pod.spec.tolerations?.some(mayCoverDisruption) ? onStruckNodes(replica, accepts) : undefined);
  // A controller that could not move stays so until some pod leaves, or one arrives that its rules count.
  const stalledAt = new Map<Controller, number>();
  const roomLeft =
    cluster.disruption === 'lost' && simulator.controllers.size > FEW_CONTROLLERS ? new RoomLeft(cluster) : undefined;
  const isWave = isLarge(simulator.setup) && !strategy.rank;
  const lacksRoom = (pod: Pod): boolean => !!roomLeft && !simulator.mayPreempt(pod) && !roomLeft.fits(pod);
  const advance = (controller: Controller, opening?: Picker): boolean => {
    const stalled = stalledAt.get(controller);
    if (stalled !== undefined && stalled === changesSeenBy(controller, cluster)) return false;
    effort.spend(STEP_EFFORT + controller.replicas.size / 2);
    const steps = stepsByRank(simulator, controller, strategy.rank);
    const pick = (isFocus(controller) ? strategy.pickOwn : strategy.pickOther) ?? inTurn;
    const hasMoved = steps.some((step) => {
      if (step.kind === 'schedule' && lacksRoom(step.replica.pod)) return false;
      if (step.kind === 'schedule' && opening) return bindBy(simulator, step.replica, opening, effort);
      if (step.kind === 'schedule')
        return schedule(simulator, step.replica, pick, order === 'first' ? NOBODY : focus, effort);
      step.take();
      return true;
    });
    // With no ranks to go by, a ReplicaSet's other pending pods come next in any case, so their steps need no listing.
    const [first] = steps;
    if (
      hasMoved &&
      !strategy.rank &&
      first?.kind === 'schedule' &&
      first.replica.node &&
      !controller.waitsForLostPods
    ) {
      for (const replica of [...controller.replicas]) {
        const isNext = replica.phase === 'pending' && replica.pod === first.replica.pod;
        if (isNext && (effort.isSpent || !bindBy(simulator, replica, opening ?? pick, effort))) break;
      }
    }
    // On a large cluster it is dear to find that a pod fits no node, so a rollout retires all that it may before the next try.
    if (hasMoved && isWave && controller.isRolling && first?.kind === 'schedule' && !first.replica.node)
      simulator.retireAll(controller);
    if (!hasMoved && !opening && onlyWaitsForNodes(simulator, controller, steps))
      stalledAt.set(controller, changesSeenBy(controller, cluster));
    return hasMoved;
  };
  const isSafe = (own: readonly Controller[], others: readonly Controller[]): boolean =>
    own.every((controller) => completes(simulator, controller)) &&
    !others.some(({ template }) => simulator.mayPreempt(template));

  for (const controller of strategy.opening ? largestFirst([...simulator.controllers]) : []) {
    while (!isFocus(controller) && advance(controller, strategy.opening)) if (effort.isSpent) return false;
  }
  for (let moved = true; moved;) {
    moved = false;
    const all = largestFirst([...simulator.controllers].filter((one) => !strategy.othersRest || isFocus(one)));
    const [own, others] = [all.filter(isFocus), all.filter((controller) => !isFocus(controller))];
    const queue = order === 'last' ? [...others, ...own] : [...own, ...others];
    if (isLast && own.length > 0 && isSafe(own, others)) return true;
    if (typeof order === 'function') shuffle(queue, order);
    for (const controller of queue) {
      if (isLast && order === 'first' && controller === others[0] && isSafe(own, others)) return true;
      while (advance(controller)) {
        moved = true;
        if (effort.isSpent) return false;
        if (typeof order === 'function' && order() < 0.5) break;
      }
    }
  }
  return true;
}

/** The node of the highest score. */
export function bestOf(nodes: readonly Node[], score: (node: Node, replica: Replica) => number): Picker {
  return (replica, accepts) => {
    let best: Node | undefined;
    let bestScore = -Infinity;
    for (const node of nodes) {
      const value = score(node, replica);
      if (value > bestScore && accepts(node)) [best, bestScore] = [node, value];
    }
    return best;
  };
}

/** Each pod starts looking where the last one landed, as the scheduler does. */
export function inTurns(nodes: readonly Node[]): Picker {
  let next = 0;
  return (_, accepts) => {
    for (let tried = 0; tried < nodes.length; tried++) {
      const node = nodes[next++ % nodes.length] as Node;
      if (accepts(node)) return node;
    }
    return undefined;
  };
}

/** What the first picker finds, or else the second. */
export function orElse(first: Picker, second: Picker): Picker {
  return (replica, accepts) => first(replica, accepts) ?? second(replica, accepts);
}

/** Whether nothing but a change on the nodes can give it a step: no budget, quota, volume or rollout is in play. */
function onlyWaitsForNodes({ setup }: Simulator, controller: Controller, steps: readonly Step[]): boolean {
  const { workload, template, isRolling } = controller;
  if (steps.length === 0) return false;
  if (!workload) return true;
  const isPlain = !isRolling && template.claims.length === 0 && setup.quotas.length === 0;
  return isPlain && controller.count(({ awaitsEviction }) => awaitsEviction) === 0;
}

/** A count that grows with each change that can open a node to the controller's pods. */
function changesSeenBy({ template: { spread, affinity } }: Controller, cluster: ClusterState): number {
  let changes = cluster.unbindings;
  for (const term of [...spread, ...affinity]) changes += cluster.arrivalsMatching(term);
  return changes;
}

function stepsByRank(simulator: Simulator, controller: Controller, rank: Strategy['rank']): Step[] {
  const steps = simulator.stepsOf(controller, rank ? Infinity : 1);
  return steps
    .map((step) => ({ step, rank: rank?.(step) ?? Number(step.kind !== 'remove') }))
    .sort((one, other) => other.rank - one.rank)
    .map(({ step }) => step);
}

function bindBy(simulator: Simulator, replica: Replica, pick: Picker, effort: Effort): boolean {
  const refusalOf = nodeTestFor(replica.pod, simulator.cluster);
  let looks = 0;
  const node = pick(replica, (candidate) => {
    looks++;
    return !refusalOf(candidate);
  });
  effort.spend(STEP_EFFORT + looks);
  if (node) simulator.bind(replica, node);
  return node !== undefined;
}

/** A preemption falls on the workloads of `firstVictims` where it can. */
function schedule(
  simulator: Simulator,
  replica: Replica,
  pick: Picker,
  firstVictims: ReadonlySet<string>,
  effort: Effort,
): boolean {
  const { cluster, setup } = simulator;
  if (bindBy(simulator, replica, pick, effort)) return true;
  if (!simulator.mayPreempt(replica.pod)) return false;

  effort.spend(PREEMPTION_EFFORT);
  const own = [...firstVictims].flatMap((key) => [...(simulator.byWorkload.get(key)?.replicas ?? [])]);
  const [ownPods, ownNodes] = [new Set(own.map(({ pod }) => pod)), new Set(own.flatMap((one) => one.node ?? []))];
  const [preemption] = preemptionsFor(replica.pod, cluster, {
    nodes: [...ownNodes, ...setup.nodes.filter((other) => !ownNodes.has(other))],
    hasBudget: (pod) => budgetsCovering(setup, pod).length > 0,
    spareNext: (pods) => [pods.find((pod) => !ownPods.has(pod)) ?? (pods[0] as Pod)],
    mostNodes: PREEMPTION_SAMPLE,
  });
  if (preemption) simulator.preempt(replica, preemption);
  return preemption !== undefined;
}

function mayCoverDisruption({ key, effect }: { key?: string; effect?: string }): boolean {
  return effect !== 'NoExecute' && (!key || key === CORDON_TAINT.key || key === UNREACHABLE_KEY);
}

/** This order leaves the fewest pods without a node. */
function largestFirst(controllers: Controller[]): Controller[] {
  return controllers.sort((one, other) => sizeOf(other.template) - sizeOf(one.template));
}

/** A rough size, by which a CPU weighs as much as 4 GiB. */
function sizeOf(pod: Pod): number {
  return remembered(
    sizes,
    pod,
    () => (pod.requests.get('cpu') ?? 0) / 1000 + (pod.requests.get('memory') ?? 0) / 2 ** 32,
  );
}

function shuffle(items: unknown[], random: () => number): void {
  for (let index = items.length - 1; index > 0; index--) {
    const other = Math.floor(random() * (index + 1));
    [items[index], items[other]] = [items[other], items[index]];
  }
}
