import { cached, groupBy } from '../../kube/collections';
import { type Pod, termsOf } from './pod';
import { PodIndex } from './pod-index';
import { clashingPort } from './resources';
import type { Snapshot } from './snapshot';
import { podOfWorkload } from './workload-pods';
import type { Workload } from './workloads';

/**
 * The workloads in families, which must be judged together: their rules count each other's pods, or they share a host
 * port, a claim or a template. Workloads of different families only compete for room.
 */
export function familiesOf(workloads: readonly Workload[], snapshot: Snapshot): Workload[][] {
  const owners = new Map(workloads.map((workload) => [podOfWorkload(workload, snapshot), workload]));
  const index = new PodIndex<Pod>(owners.keys());
  const withPorts = index.pods.filter(({ hostPorts }) => hostPorts.length > 0);
  const byKey = new Map(workloads.map((workload) => [workload.key, workload]));
  const leaders = new Map<Workload, Workload>();
  const leaderOf = (workload: Workload): Workload => {
    const next = cached(leaders, workload, () => workload);
    return next === workload ? workload : leaderOf(next);
  };
  for (const [pod, workload] of owners) {
    const related = [
      ...termsOf(pod).flatMap((term) => index.matching(term)),
      ...withPorts.filter((other) => clashingPort(pod.hostPorts, other.hostPorts)),
      ...pod.claims
        .filter(({ access, volume }) => access !== 'many-nodes' || !volume)
        .flatMap((claim) => index.using(claim)),
    ];
    for (const other of [...related.map((one) => owners.get(one)), byKey.get(workload.template?.key ?? '')]) {
      if (other) leaders.set(leaderOf(other), leaderOf(workload));
    }
  }
  return [...groupBy(workloads, leaderOf).values()];
}
