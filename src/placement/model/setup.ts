import { groupBy } from '../../kube/collections';
import { labelValue } from '../../kube/selector';
import { remembered } from '../collections';
import { type DisruptionBudget, allowedDisruptions, coveredPods, covers } from './budgets';
import type { PodIdentity } from './pod';
import type { Quota } from './quotas';
import type { Node, Snapshot } from './snapshot';
import type { Workload } from './workloads';

/** Everything that decides a verdict. A fix, another size or more nodes make another one. */
export interface Setup {
  readonly snapshot: Snapshot;
  /** Those of the snapshot, and any that were added or imagined. */
  readonly nodes: readonly Node[];
  /** All that share the nodes, by key. */
  readonly workloads: ReadonlyMap<string, Workload>;
  readonly budgets: readonly DisruptionBudget[];
  readonly quotas: readonly Quota[];
  readonly zoneLabel: string;
  /** The input cannot show pods, so those that a required affinity asks for are taken to be everywhere. */
  readonly podsUnknown: boolean;
}

const FEW_NODES = 60;
const budgetsByNamespace = new WeakMap<Setup['budgets'], Map<string, DisruptionBudget[]>>();

export function workloadOf({ workloads }: Setup, key: string): Workload {
  return workloads.get(key) as Workload;
}

/** The setup with these workloads in place of those that have their keys. */
export function withWorkloads(setup: Setup, changed: readonly Workload[]): Setup {
  if (changed.every((workload) => setup.workloads.get(workload.key) === workload)) return setup;
  const workloads = new Map(setup.workloads);
  for (const workload of changed) workloads.set(workload.key, workload);
  return { ...setup, workloads };
}

export function withNodes(setup: Setup, added: readonly Node[]): Setup {
  return { ...setup, nodes: [...setup.nodes, ...added] };
}

/** On a large cluster a run or a proof is dear, so less is tried. */
export function isLarge({ snapshot }: Setup): boolean {
  return snapshot.nodes.length > FEW_NODES;
}

export function zoneOf({ zoneLabel }: Pick<Setup, 'zoneLabel'>, { labels }: Node): string | undefined {
  return labelValue(labels, zoneLabel);
}

export function budgetsCovering(
  { budgets }: Setup,
  pod: Pick<PodIdentity, 'namespace' | 'labels'>,
): DisruptionBudget[] {
  const byNamespace = remembered(budgetsByNamespace, budgets, () => groupBy(budgets, ({ namespace }) => namespace));
  return (byNamespace.get(pod.namespace) ?? []).filter((budget) => covers(budget, pod));
}

/** How many more of a pod's kind may go down, under the budgets that cover it, while the workloads' pods are all ready. */
export function evictionsAllowed(setup: Setup, budgets: readonly DisruptionBudget[]): number {
  const [budget, second] = budgets;
  if (!budget || second) return budget ? 0 : Infinity;
  const pods = coveredPods(budget, (key) => setup.workloads.get(key)?.size ?? 0);
  return allowedDisruptions(budget, pods) - budget.otherPods.filter(({ ready }) => !ready).length;
}
