// What counts of pods leave out: volumes that tie a pod down, quotas and preemption. Each makes a proof claim less.
import { labelValue } from '../../../kube/selector';
import { HOSTNAME_LABEL } from '../../../kube/workloads';
import { distinctBy, maxOf, minOf, sumOf } from '../../collections';
import type { Pod } from '../../model/pod';
import { canBeDisplaced } from '../../model/snapshot';
import { type Claim, tyingKeysOf } from '../../model/storage';
import { distinctPodsOf, podOfWorkload } from '../../model/workload-pods';
import type { Event } from '../../scenarios/event';
import { quotaRoomOf } from '../quota-room';
import { preemptorsOf } from '../sure-room';
import { type Group, type Member, relatedPods, relationOf } from './groups';
import { NO_CLASS } from './phase';
import type { ClassTest } from './phase-facts';
import type { NodeClass, Problem } from './problem';

const MOST_GROUPS = 16;

/** Whether counts describe the problem at all. */
export function isCountable({ memberGroups, groups, setup, family }: Problem): boolean {
  const pods = memberGroups.flatMap(({ pod, newPod }) => [pod, newPod]);
  const own = new Set(family.flatMap(({ ownPods }) => ownPods));
  const reach = maxOf(pods, ({ priority, preempts }) => (preempts ? priority : -Infinity), -Infinity);
  const runsAsTemplate = ({ pod, running }: Group): boolean =>
    running.every((one) => relationOf(one, pods) === relationOf(pod, pods));
  // A pod that belongs to its node is counted as fixed, which it is not if it can be preempted.
  const staysFixed = relatedPods(pods, setup).every(
    (pod) => own.has(pod) || canBeDisplaced(pod) || pod.priority >= reach,
  );
  return groups.length <= MOST_GROUPS && staysFixed && memberGroups.every(runsAsTemplate);
}

/** Whether a pod of the member may be held up by something that no count shows, so that no node is sure to take it. */
export function mayBeHeldUp(problem: Problem, { workloads, groups, size }: Member): boolean {
  const { setup } = problem;
  const isContested = (claim: Claim): boolean =>
    claim.candidates.length > 0 || (isExclusive(claim) && usersOf(problem, claim) > 1);
  return (
    workloads.some((workload) => quotaRoomOf(setup, workload).besideOthers < workload.size) ||
    (size > 0 && groups.some(({ pod }) => pod.claims.some(isContested)))
  );
}

/** Whether pods of different nodes cannot use the claim at one time. */
export function isExclusive({ access, ephemeral }: Claim): boolean {
  return access !== 'many-nodes' && !ephemeral;
}

function usersOf({ setup: { snapshot }, family }: Problem, claim: Claim): number {
  const inFamily = sumOf(family, (workload) => {
    const pods = distinctPodsOf(workload, snapshot);
    return (pods.filter(({ claims }) => claims.includes(claim)).length * workload.size) / pods.length;
  });
  return (
    inFamily + snapshot.index.using(claim).filter((pod) => !family.some(({ ownPods }) => ownPods.includes(pod))).length
  );
}

/** The nodes to which a group's volumes tie a pod that first ran on one of `home`. Undefined if they tie it to none. */
export function tiedTo({ pod }: Group, home: NodeClass): ClassTest | undefined {
  const keys = tyingKeysOf(pod.claims);
  if (keys.length === 0) return undefined;
  if (keys.includes(HOSTNAME_LABEL)) return NO_CLASS;
  const valueOf = ({ nodes }: NodeClass, key: string): string | undefined => labelValue(nodes[0]?.labels ?? {}, key);
  return (nodeClass) =>
    keys.every((key) => valueOf(home, key) === undefined || valueOf(home, key) === valueOf(nodeClass, key));
}

/** Every place to which its volumes can have tied a pod. */
export function possibleTies({ classes }: Problem, group: Group): ClassTest[] {
  const keys = tyingKeysOf(group.pod.claims).filter((key) => key !== HOSTNAME_LABEL);
  const homes = classes.filter(({ admits }) => bindsImmediately(group) || admits.has(group));
  const ties = distinctBy(homes, ({ nodes }) => keys.map((key) => nodes[0]?.labels[key]).join()).flatMap(
    (home) => tiedTo(group, home) ?? [],
  );
  return ties.length > 0 ? ties : [() => true];
}

export function bindsImmediately({ pod }: Group): boolean {
  return pod.claims.some((claim) => claim.bindsImmediately && !claim.volume);
}

/** The most pods of the groups that preemption can take in an event. */
export function mostPreempted({ setup, groups, family, workloads, memberGroups }: Problem, event: Event): number {
  const lowest = minOf(groups, ({ pod, running }) => minOf([pod, ...running], ({ priority }) => priority));
  const outranks = ({ priority, preempts }: Pod): boolean => preempts && priority > lowest;
  // Within a family, a pod can also preempt to satisfy its rules.
  if (
    family.some(
      (workload) => workload.size > 0 && groups.length > 1 && outranks(podOfWorkload(workload, setup.snapshot)),
    )
  )
    return Infinity;
  if (groups.some(({ isBystander, running }) => isBystander && running.some(outranks))) return Infinity;
  // When a rollout begins, every pod that could preempt has done so.
  if (event.scenario === 'rollout') return 0;
  const preemptors = preemptorsOf(setup, event).filter(
    ({ priority, workload }) => priority > lowest && !workloads.some(({ key }) => key === workload),
  );
  if (preemptors.length === 0) return 0;
  // Victims of a middling priority preempt in turn.
  const highest = maxOf(preemptors, ({ priority }) => priority, -Infinity);
  const all = [
    ...setup.snapshot.pods.filter(canBeDisplaced),
    ...[...setup.workloads.values()].map((one) => podOfWorkload(one, setup.snapshot)),
  ];
  if (all.some((pod) => outranks(pod) && pod.priority < highest) || groups.length > memberGroups.length)
    return Infinity;
  // The scheduler spares every pod that it can, so it takes no more of a resource than it needs, to the next whole pod.
  const podLimitIsNear = setup.snapshot.nodes.some(
    ({ allocatable, pods }) =>
      (allocatable?.get('pods') ?? Infinity) <
      pods.length + all.length + sumOf([...setup.workloads.values()], ({ size }) => size),
  );
  // A node may hold more than it has room for, as when its allocatable has shrunk. That must be freed too.
  const excessOf = (resource: string): number =>
    maxOf(setup.snapshot.nodes, ({ allocatable, requested }) =>
      allocatable ? (requested.get(resource) ?? 0) - (allocatable.get(resource) ?? 0) : 0,
    );
  const victims = memberGroups.flatMap(({ pod, running }) => [pod, ...running]);
  return sumOf(
    preemptors,
    ({ amounts, count }) =>
      count *
      sumOf(
        [...amounts].filter(([resource]) => resource !== 'pods' || podLimitIsNear),
        ([resource, amount]) => {
          const needed = amount + excessOf(resource);
          return maxOf(victims, ({ requests }) =>
            requests.has(resource) ? Math.ceil(needed / (requests.get(resource) ?? 1)) : 0,
          );
        },
      ),
  );
}
