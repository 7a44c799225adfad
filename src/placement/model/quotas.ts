// ResourceQuotas, as far as they limit pods.
import { groupBy } from '../../kube/collections';
import { remembered } from '../collections';
import type { QuotaData } from '../input/cluster-schema';
import { meets } from './node';
import type { Pod } from './pod';
import { type Amounts, addAmounts, amountsOf, formatAmount, limitsOf } from './resources';
import type { BoundPod } from './snapshot';

export interface Quota {
  readonly name: string;
  readonly namespace: string;
  /** Its limits, named `pods`, `requests.<resource>` and `limits.<resource>`. */
  readonly hard: Amounts;
  /** The pods in the dump that it counts and that belong to no workload, and what they use. */
  readonly otherPods: readonly BoundPod[];
  readonly used: Amounts;
  readonly scopes: readonly Scope[];
}

interface Scope {
  readonly scopeName: string;
  readonly operator: string;
  readonly values?: readonly string[];
}

const SHORT_FOR_REQUESTS = /^(cpu|memory|ephemeral-storage|hugepages-.*)$/;
const MUST_BE_SET = /^(requests|limits)\.(cpu|memory)$/;
const usages = new WeakMap<Pod, Amounts>();

export function quotasOf(quotas: readonly QuotaData[], otherPods: readonly BoundPod[]): Quota[] {
  if (quotas.length === 0) return [];
  const byNamespace = groupBy(otherPods, ({ namespace }) => namespace);
  return quotas.map(({ metadata: { name, namespace = 'default' }, spec = {} }) => {
    const scopes = [
      ...(spec.scopes ?? []).map((scopeName) => ({ scopeName, operator: 'Exists' })),
      ...(spec.scopeSelector?.matchExpressions ?? []),
    ];
    const used = new Map<string, number>();
    const quota = { name, namespace, hard: limitsOnPods(spec.hard ?? {}), scopes };
    const counted = (byNamespace.get(namespace) ?? []).filter((pod) => appliesTo(quota, pod));
    for (const pod of counted) addAmounts(used, usageOf(pod));
    return { ...quota, otherPods: counted, used };
  });
}

export function appliesTo(
  { namespace, hard, scopes }: Pick<Quota, 'namespace' | 'hard' | 'scopes'>,
  pod: Pod,
): boolean {
  return pod.namespace === namespace && hard.size > 0 && scopes.every((scope) => isInScope(scope, pod));
}

export function usageOf(pod: Pod): Amounts {
  return remembered(usages, pod, () => {
    const named = (prefix: string, amounts: Amounts): [string, number][] =>
      [...amounts].map(([resource, amount]) => [resource === 'pods' ? resource : `${prefix}.${resource}`, amount]);
    return new Map([...named('requests', pod.requests), ...named('limits', limitsOf(pod.spec))]);
  });
}

/** How many pods like this one the quota has room for, beside what is `used`. */
export function podsAllowed(quota: Quota, pod: Pod, used: Amounts): number {
  if (unsetResource(quota, pod)) return 0;
  const rooms = [...quota.hard].map(([resource, hard]) => {
    const amount = usageOf(pod).get(resource);
    return amount ? Math.floor((hard - (used.get(resource) ?? 0)) / amount) : Infinity;
  });
  return Math.max(0, Math.min(...rooms));
}

/** Why the quota refuses one more such pod. */
export function describeExcess(quota: Quota, pod: Pod, used: Amounts): string {
  const unset = unsetResource(quota, pod);
  if (unset) return `the ResourceQuota ${quota.name} demands that every container sets ${unset}`;
  const exceeded = [...quota.hard]
    .filter(
      ([resource, hard]) =>
        usageOf(pod).has(resource) && (used.get(resource) ?? 0) + (usageOf(pod).get(resource) ?? 0) > hard,
    )
    .map(([resource, hard]) => `${resource}: ${formatAmount(resource, hard)}`);
  return `the ResourceQuota ${quota.name} (${exceeded.join(', ')}) is used up`;
}

function limitsOnPods(hard: Readonly<Record<string, string | number>>): Amounts {
  const limits = new Map<string, number>();
  for (const [written, quantity] of Object.entries(hard)) {
    let name = written === 'count/pods' ? 'pods' : written;
    if (SHORT_FOR_REQUESTS.test(name)) name = `requests.${name}`;
    if (name !== 'pods' && (name === 'requests.storage' || !/^(requests|limits)\./.test(name))) continue;
    const resource = name.slice(name.indexOf('.') + 1);
    const amount = amountsOf({ [resource]: quantity }).get(resource) ?? 0;
    limits.set(name, Math.min(amount, limits.get(name) ?? Infinity));
  }
  return limits;
}

function unsetResource({ hard }: Quota, { spec }: Pod): string | undefined {
  if (spec.resources) return undefined;
  const containers = [...(spec.containers ?? []), ...(spec.initContainers ?? [])];
  return [...hard.keys()].find((name) => {
    const [, field, resource] = MUST_BE_SET.exec(name) ?? [];
    if (!resource) return false;
    return containers.some(
      ({ resources: { requests, limits } = {} }) =>
        (field === 'limits' ? limits : { ...limits, ...requests })?.[resource] === undefined,
    );
  });
}

function isInScope({ scopeName, ...requirement }: Scope, pod: Pod): boolean {
  const { spec } = pod;
  if (scopeName === 'PriorityClass')
    return meets(spec.priorityClassName || undefined, { key: scopeName, ...requirement });
  const isBestEffort = ![...usageOf(pod).keys()].some((name) => MUST_BE_SET.test(name));
  const isTerminating = spec.activeDeadlineSeconds !== undefined;
  const reachesOut = [...pod.affinity, ...pod.antiAffinity].some(
    ({ namespaces, namespaceSelector }) => namespaceSelector ?? namespaces.some((name) => name !== pod.namespace),
  );
  const scopes: Readonly<Record<string, boolean>> = {
    BestEffort: isBestEffort,
    NotBestEffort: !isBestEffort,
    Terminating: isTerminating,
    NotTerminating: !isTerminating,
    CrossNamespacePodAffinity: reachesOut,
  };
  return scopes[scopeName] ?? false;
}
