// The pods that a proof follows, in groups that the scheduler cannot tell apart.
import { groupBy } from '../../../kube/collections';
import { sumOf, unique } from '../../collections';
import { attracts } from '../../filters/inter-pod-affinity';
import { staysOnLostNode } from '../../model/node';
import { type Pod, termMatches, termsOf } from '../../model/pod';
import { clashingPort } from '../../model/resources';
import type { Setup } from '../../model/setup';
import { type BoundPod, type Node, canBeDisplaced } from '../../model/snapshot';
import type { Claim } from '../../model/storage';
import { distinctPodsOf, ordinalOf, podOfWorkload, runningPodsOf } from '../../model/workload-pods';
import type { Workload } from '../../model/workloads';

export interface Group {
  readonly size: number;
  /** One of its pods, and what a rollout replaces it with. */
  readonly pod: Pod;
  readonly newPod: Pod;
  /** Those that run before the deploy. */
  readonly running: readonly BoundPod[];
  /** Its pods are only counted by the rules of others. They may go anywhere, and need not all find a node. */
  readonly isBystander: boolean;
}

/** What a proof is about: one workload, or several that look alike to the scheduler, as if they were one. */
export interface Member {
  readonly workloads: readonly Workload[];
  /** One, unless the volumes of a StatefulSet's ordinals lie in different places. */
  readonly groups: readonly Group[];
  readonly size: number;
}

/** Stands for the topology key of a host port, which keeps pods off one node. */
export const HOST_PORT = 'host port';

export function memberOf(workloads: readonly [Workload, ...Workload[]], { snapshot }: Setup): Member {
  const [first] = workloads;
  const size = sumOf(workloads, (workload) => workload.size);
  const [oldPods, newPods] = [distinctPodsOf(first, snapshot), distinctPodsOf(first, snapshot, 'new')];
  const running = runningPodsOf(first);
  const placeOf = ({ claims }: Pod): string => JSON.stringify(claims.map(whereAbouts));
  const byPlace = [...groupBy(oldPods, placeOf)];
  const groups = byPlace.map(([place, pods]): Group => {
    const [pod] = pods;
    const isHere = (one: BoundPod): boolean => placeOf(podOfWorkload(first, snapshot, 'old', ordinalOf(one))) === place;
    const part = byPlace.length === 1 ? { size, running } : { size: pods.length, running: running.filter(isHere) };
    return { ...part, pod, newPod: newPods[oldPods.indexOf(pod)] as Pod, isBystander: false };
  });
  return { workloads, groups, size };
}

/** The family's other workloads, and the pods of the dump that can move and that bear on the members' rules. */
export function bystandersOf(members: readonly Member[], family: readonly Workload[], setup: Setup): Group[] {
  const { snapshot } = setup;
  const pods = members.flatMap(({ groups }) => groups.flatMap(({ pod, newPod }) => [pod, newPod]));
  const own = new Set(family.flatMap(({ ownPods }) => ownPods));
  const candidates = [
    ...family
      .filter((workload) => workload.size > 0 && !members.some(({ workloads }) => workloads.includes(workload)))
      .flatMap((workload) => {
        // What runs may differ from the template that replaces it.
        const running = runningPodsOf(workload);
        const pod = podOfWorkload(workload, snapshot);
        const unlike = running.filter((one) => relationOf(one, pods) !== relationOf(pod, pods));
        return [
          { pod, size: workload.size, running: running.filter((one) => !unlike.includes(one)) },
          ...unlike.map((one) => ({ pod: one, size: 1, running: [one] })),
        ];
      }),
    ...relatedPods(pods, setup)
      .filter((pod) => canBeDisplaced(pod) && !own.has(pod))
      .map((pod) => ({ pod, size: 1, running: [pod] })),
  ];
  const likenessOf = ({ pod }: { pod: Pod }): string =>
    `${relationOf(pod, pods)} ${staysOnLostNode(pod.spec)} ${JSON.stringify(pod.spec.tolerations)}`;
  return [...groupBy(candidates, likenessOf).values()].map((alike) => ({
    size: sumOf(alike, ({ size }) => size),
    pod: alike.reduce((lowest, { pod }) => (pod.priority < lowest.priority ? pod : lowest), alike[0].pod),
    newPod: alike[0].pod,
    running: alike.flatMap(({ running }) => running),
    isBystander: true,
  }));
}

/** The pods of the dump that these pods' rules count, or that keep them away. */
export function relatedPods(pods: readonly Pod[], { snapshot }: Setup): BoundPod[] {
  return unique(
    pods.flatMap((pod) => [
      ...termsOf(pod).flatMap((term) => snapshot.podsMatching(term)),
      ...snapshot.index.repelling(pod).map((found) => found.pod),
      ...(pod.hostPorts.length > 0
        ? snapshot.pods.filter(({ hostPorts }) => clashingPort(pod.hostPorts, hostPorts))
        : []),
    ]),
  );
}

/** The same for two pods if the rules of `pods` treat them the same. */
export function relationOf(other: Pod, pods: readonly Pod[]): string {
  return pods
    .map((pod) =>
      [
        ...pod.spread.map((term) => termMatches(term, other)),
        attracts(other, pod),
        ...repellingKeys(pod, other),
      ].join(),
    )
    .join(';');
}

/** The topology keys by which two pods cannot share a domain. Anti-affinity works both ways. */
export function repellingKeys(one: Pod, other: Pod): string[] {
  const terms = [
    ...one.antiAffinity.filter((term) => termMatches(term, other)),
    ...other.antiAffinity.filter((term) => termMatches(term, one)),
  ];
  const ports = clashingPort(one.hostPorts, other.hostPorts) ? [HOST_PORT] : [];
  return unique([...terms.map(({ topologyKey }) => topologyKey), ...ports]).sort();
}

export function runningOn({ running }: Group): Map<Node, number> {
  return new Map([...groupBy(running, ({ node }) => node)].map(([node, { length }]) => [node, length]));
}

function whereAbouts({ volume, refusal, candidates, provisioner, selectedNode, bindsImmediately }: Claim): unknown {
  const free = candidates.map(({ name }) => name);
  return [
    volume?.nodeAffinity,
    volume?.labels,
    volume?.driver,
    refusal !== undefined,
    free,
    provisioner,
    selectedNode,
    bindsImmediately,
  ];
}
