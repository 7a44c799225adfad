// Every run of the simulator: each order of steps and each pick, but for those that mirror another.
import { cached, groupBy } from '../../kube/collections';
import { idOf, unique } from '../collections';
import { nodeTestFor } from '../filters';
import { budgetsCovering } from '../model/setup';
import type { Node } from '../model/snapshot';
import type { Replica } from './controller';
import type { Effort } from './effort';
import type { Event } from './event';
import { preemptionsFor } from './preemption';
import type { Simulator } from './simulator';

export interface SearchOptions {
  /** The same for nodes that are interchangeable. */
  readonly likenessOf: (node: Node) => string;
  /** Whether pods that are not simulated could have taken the room on all these nodes, and on those like them. */
  readonly mayBeTaken?: (nodes: readonly Node[]) => boolean;
  /** Called as the event begins, in each state that follows, and in each where it can come to rest. */
  readonly onBegin: () => void;
  readonly onState: () => void;
  readonly onRest: () => void;
}

const STATE_EFFORT = 60;
const PREEMPTION_EFFORT = 20;
/** A run is a recursion as deep as it has steps. */
const MOST_STEPS = 600;

/** False when the effort ran out before every run was tried. */
export function search(simulator: Simulator, event: Event, options: SearchOptions, effort: Effort): boolean {
  const { cluster, journal, setup, replicasOn, controllers } = simulator;
  const classes = [...groupBy(setup.nodes, options.likenessOf).values()];
  const classOf = new Map(classes.flatMap((nodes, index) => nodes.map((node) => [node, index])));
  const isOccupied = (node: Node): boolean => (replicasOn.get(node)?.size ?? 0) > 0;
  const shortIds = new Map<string, number>();
  const seen = new Set<string>();

  const describe = ({ controller, pod, ordinal, phase, awaitsEviction }: Replica): number =>
    cached(
      shortIds,
      `${idOf(controller.workload ?? pod)} ${idOf(pod)} ${ordinal} ${phase} ${awaitsEviction}`,
      () => shortIds.size,
    );
  const keyOfState = (hasBegun: boolean): string => {
    const onNodes = [...replicasOn].flatMap(([node, replicas]) =>
      replicas.size > 0 ? `${classOf.get(node)}:${[...replicas].map(describe).sort().join()}` : [],
    );
    const elsewhere = [...controllers].map(
      (controller) =>
        `${idOf(controller.workload ?? controller.template)}:${controller.memory()}:${[...controller.replicas]
          .filter(({ node }) => !node)
          .map(describe)
          .sort()
          .join()}`,
    );
    const bindings = [...cluster.bindings].map(
      ([claim, volume]) => `${idOf(claim)}${volume.name}${JSON.stringify(volume.nodeAffinity)}`,
    );
    return [hasBegun, ...onNodes.sort(), ...elsewhere.sort(), ...bindings.sort()].join(' ');
  };

  /** What can happen next, and whether something must. */
  const movesNow = (): { moves: (() => void)[]; mustMove: boolean } => {
    const candidates = [
      ...[...replicasOn.keys()].filter(isOccupied),
      ...classes.flatMap((nodes) => nodes.find((node) => !isOccupied(node)) ?? []),
    ];
    const moves: (() => void)[] = [];
    let mustMove = false;
    for (const step of [...controllers].flatMap((controller) => simulator.stepsOf(controller))) {
      if (step.kind !== 'schedule') {
        moves.push(step.take);
        mustMove = true;
        continue;
      }
      const { replica } = step;
      const refusalOf = nodeTestFor(replica.pod, cluster);
      const feasible = candidates.filter((node) => !refusalOf(node));
      effort.spend(candidates.length);
      moves.push(
        ...feasible.map((node) => () => {
          simulator.bind(replica, node);
        }),
      );
      if (feasible.length > 0) mustMove ||= !options.mayBeTaken?.(feasible);
      else if (simulator.mayPreempt(replica.pod)) {
        const preemptions = preemptionsFor(replica.pod, cluster, {
          nodes: candidates,
          hasBudget: (pod) => budgetsCovering(setup, pod).length > 0,
          spareNext: (pods) => {
            effort.spend(PREEMPTION_EFFORT * pods.length);
            return effort.isSpent ? [] : unique(pods);
          },
          mostNodes: Infinity,
        });
        moves.push(
          ...preemptions.map((preemption) => () => {
            simulator.preempt(replica, preemption);
          }),
        );
        mustMove ||= preemptions.length > 0;
      }
    }
    return { moves, mustMove };
  };

  const visit = (hasBegun: boolean, depth: number): boolean => {
    effort.spend(STATE_EFFORT + replicasOn.size);
    const key = keyOfState(hasBegun);
    if (seen.has(key)) return true;
    seen.add(key);
    if (hasBegun) options.onState();
    const { moves, mustMove } = movesNow();
    if (effort.isSpent || depth > MOST_STEPS) return false;
    if (!mustMove && hasBegun) options.onRest();
    const begin = (): boolean => {
      simulator.begin(event);
      options.onBegin();
      return visit(true, depth + 1);
    };
    if (!mustMove && !hasBegun && !journal.tryOut(begin)) return false;
    return moves.every((move) =>
      journal.tryOut(() => {
        move();
        return visit(hasBegun, depth + 1);
      }),
    );
  };
  return visit(false, 0);
}
