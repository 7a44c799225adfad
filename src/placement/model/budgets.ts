import { groupBy } from '../../kube/collections';
import { selectorMatches } from '../../kube/selector';
import type { LabelSelector, StringMap } from '../../kube/types';
import { sumOf } from '../collections';
import type { BudgetData } from '../input/schema';
import { type PodIdentity, selecting } from './pod';
import { scaled } from './rollout-plan';
import type { BoundPod, Snapshot } from './snapshot';
import type { Workload } from './workloads';

/** A PodDisruptionBudget, and the pods that it covers. */
export interface DisruptionBudget {
  readonly key: string;
  readonly namespace: string;
  readonly annotations: StringMap;
  readonly selector: LabelSelector | undefined;
  readonly limits: Pick<BudgetData['spec'], 'minAvailable' | 'maxUnavailable'>;
  /** The keys of the workloads. */
  readonly workloads: readonly string[];
  /** The pods in the dump that belong to none of them. */
  readonly otherPods: readonly BoundPod[];
}

export function budgetsOf(
  budgets: readonly BudgetData[],
  workloads: readonly Workload[],
  snapshot: Snapshot,
): DisruptionBudget[] {
  const owned = new Set(workloads.flatMap(({ ownPods }) => ownPods));
  const byNamespace = groupBy(workloads, ({ namespace }) => namespace);
  return budgets.map(
    ({ metadata: { name, namespace = 'default', annotations = {} }, spec: { selector, ...limits } }) => ({
      key: `PodDisruptionBudget/${namespace}/${name}`,
      namespace,
      annotations,
      selector,
      limits,
      workloads: (byNamespace.get(namespace) ?? [])
        .filter(({ labels }) => selectorMatches(selector, labels))
        .map(({ key }) => key),
      otherPods: snapshot
        .podsMatching(selecting(namespace, selector))
        .filter((pod) => !pod.terminating && !owned.has(pod)),
    }),
  );
}

export function covers(
  { namespace, selector }: DisruptionBudget,
  pod: Pick<PodIdentity, 'namespace' | 'labels'>,
): boolean {
  return pod.namespace === namespace && selectorMatches(selector, pod.labels);
}

export function coveredPods({ workloads, otherPods }: DisruptionBudget, sizeOf: (key: string) => number): number {
  return otherPods.length + sumOf(workloads, sizeOf);
}

/** How many of `pods` may be down at once. */
export function allowedDisruptions({ limits }: DisruptionBudget, pods: number): number {
  const { minAvailable, maxUnavailable } = limits;
  if (maxUnavailable !== undefined) return scaled(maxUnavailable, pods, Math.ceil);
  // The controller expects no pods of a budget that sets neither limit, and then allows no eviction.
  return minAvailable === undefined ? 0 : pods - scaled(minAvailable, pods, Math.ceil);
}

/** Why the budgets that cover a pod refuse its eviction, when they do. */
export function describeRefusal(budgets: readonly DisruptionBudget[]): string {
  const [first, second] = budgets;
  if (second || !first)
    return `the API server evicts no pod that has more than one budget: ${budgets.map(({ key }) => key).join(' and ')}`;
  const limits = Object.entries(first.limits).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}: ${value}`,
  );
  return `${first.key} (${limits.at(-1) ?? 'no limit set'}) refuses the eviction`;
}
