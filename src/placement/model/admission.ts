// What the API server does to a pod as it is created: it gives it a priority, and applies the namespace's limit ranges.
import { groupBy } from '../../kube/collections';
import type { LimitRangeData, PriorityClassData } from '../input/cluster-schema';
import type { BoundPodData, ContainerData, PodSpecData } from '../input/schema';
import type { Priority } from './pod';
import { type Amounts, amountsOf, limitsOf, requestsOf } from './resources';

type Limit = NonNullable<LimitRangeData['spec']['limits']>[number];

const BUILT_IN_PRIORITIES: readonly [string, Priority][] = [
  ['system-cluster-critical', { priority: 2_000_000_000, preempts: true }],
  ['system-node-critical', { priority: 2_000_001_000, preempts: true }],
];
const NO_PRIORITY: Priority = { priority: 0, preempts: true };

export interface AdmissionInput {
  readonly priorityClasses: readonly PriorityClassData[];
  /** Whether the cluster's own classes are given, so that one which is missing does not exist. */
  readonly showsPriorityClasses: boolean;
  readonly limitRanges: readonly LimitRangeData[];
  /** The pods of the dump, which show the value of their class. */
  readonly pods: readonly BoundPodData[];
}

export class Admission {
  private readonly priorities = new Map<string, Priority>(BUILT_IN_PRIORITIES);
  private readonly limitRanges: ReadonlyMap<string | undefined, LimitRangeData[]>;

  constructor(private readonly input: AdmissionInput) {
    for (const { spec } of input.pods) {
      if (spec.priorityClassName && spec.priority !== undefined)
        this.priorities.set(spec.priorityClassName, this.priorityOf(spec));
    }
    for (const { metadata, value = 0, globalDefault, preemptionPolicy } of input.priorityClasses) {
      const priority = { priority: value, preempts: preemptionPolicy !== 'Never' };
      this.priorities.set(metadata.name, priority);
      if (globalDefault) this.priorities.set('', priority);
    }
    this.limitRanges = groupBy(input.limitRanges, ({ metadata }) => metadata.namespace);
  }

  priorityOf({ priority, priorityClassName = '', preemptionPolicy }: PodSpecData): Priority {
    const ofClass = this.priorities.get(priorityClassName) ?? NO_PRIORITY;
    return { priority: priority ?? ofClass.priority, preempts: ofClass.preempts && preemptionPolicy !== 'Never' };
  }

  knowsPriorityOf({ priorityClassName }: PodSpecData): boolean {
    return !priorityClassName || this.priorities.has(priorityClassName);
  }

  /** The spec with the requests and limits that the namespace's limit ranges fill in. */
  withDefaults(namespace: string, spec: PodSpecData): PodSpecData {
    const limits = (this.limitRanges.get(namespace) ?? []).flatMap(({ spec: range }) => range.limits ?? []);
    const ofContainers = limits.filter(({ type }) => type === 'Container');
    if (ofContainers.length === 0) return spec;
    const fill = (container: ContainerData): ContainerData => ofContainers.reduce(withDefaultsOf, container);
    return { ...spec, containers: spec.containers?.map(fill), initContainers: spec.initContainers?.map(fill) };
  }

  /** Why the API server refuses to create a pod, whose defaults are filled in. */
  refusalOf(namespace: string, spec: PodSpecData): string | undefined {
    if (this.input.showsPriorityClasses && !this.knowsPriorityOf(spec))
      return `the PriorityClass ${spec.priorityClassName ?? ''} does not exist`;
    const containers = [...(spec.containers ?? []), ...(spec.initContainers ?? [])];
    for (const { metadata, spec: range } of this.limitRanges.get(namespace) ?? []) {
      for (const limit of range.limits ?? []) {
        const judged = { Container: containers.map((container) => ({ containers: [container] })), Pod: [spec] }[
          limit.type
        ];
        const breach = judged?.map((part) => breachOf(limit, requestsOf(part), limitsOf(part))).find(Boolean);
        if (breach) return `the LimitRange ${metadata.name} refuses it: a ${limit.type.toLowerCase()}'s ${breach}`;
      }
    }
    return undefined;
  }
}

/** A range's `max` stands in for its default limit, and that or `min` for its default request. */
function withDefaultsOf(container: ContainerData, limit: Limit): ContainerData {
  const { requests, limits } = container.resources ?? {};
  const defaultLimits = { ...limit.max, ...limit.default };
  return {
    ...container,
    resources: {
      limits: { ...defaultLimits, ...limits },
      requests: { ...limit.min, ...defaultLimits, ...limit.defaultRequest, ...limits, ...requests },
    },
  };
}

function breachOf(
  { min = {}, max = {}, maxLimitRequestRatio = {} }: Limit,
  requests: Amounts,
  limits: Amounts,
): string | undefined {
  const requested = (resource: string): number => requests.get(resource) ?? 0;
  const limited = (resource: string): number => limits.get(resource) ?? Infinity;
  for (const [resource, least] of amountsOf(min))
    if (requested(resource) < least) return `${resource} request is below the minimum`;
  for (const [resource, most] of amountsOf(max))
    if (limited(resource) > most) return `${resource} limit is missing or above the maximum`;
  for (const [resource, ratio] of Object.entries(maxLimitRequestRatio)) {
    // The API server writes a ratio of 1.5 as 1500m, like an amount of CPU.
    const thousandths = amountsOf({ cpu: ratio }).get('cpu') ?? 0;
    if (1000 * limited(resource) > thousandths * requested(resource))
      return `${resource} limit is too far above its request`;
  }
  const above = [...requests.keys()].find((resource) => requested(resource) > limited(resource));
  return above && `${above} request is above the default limit`;
}
