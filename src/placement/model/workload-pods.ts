// The pods that a workload's controller makes.
import { cached } from '../../kube/collections';
import { HOSTNAME_LABEL } from '../../kube/workloads';
import { distinctBy, remembered } from '../collections';
import { type Pod, selecting } from './pod';
import { type RolloutPlan, planRollout } from './rollout-plan';
import type { BoundPod, Snapshot } from './snapshot';
import { type Workload, isStatefulSet } from './workloads';

/** `old` is what is deployed, and `new` what a rollout replaces it with. */
export type Revision = 'old' | 'new';

const made = new WeakMap<Workload, Map<string, Pod>>();
const plans = new WeakMap<Workload, RolloutPlan>();

/** One of its pods. Replicas that do not differ share one object; those of a StatefulSet can differ in their claims. */
export function podOfWorkload(
  workload: Workload,
  snapshot: Snapshot,
  revision: Revision = 'old',
  ordinal = firstOrdinalOf(workload),
): Pod {
  const known = made.get(workload)?.get(revision);
  if (known) return known;
  const { key, name, namespace, labels, spec, controller, revisionLabel } = workload;
  const templates = controller.volumeClaimTemplates ?? [];
  const pods = remembered(made, workload, () => new Map<string, Pod>());
  return cached(pods, templates.length > 0 ? `${revision} ${ordinal}` : revision, () => {
    const hash = revision === 'old' ? workload.revision : `${key}@new`;
    const ofRevision = revisionLabel && hash !== undefined ? { [revisionLabel]: hash } : {};
    const claims = templates.map(({ metadata }) =>
      snapshot.storage.claimNamed(namespace, `${metadata.name}-${name}-${ordinal}`),
    );
    // A claim template replaces the volume of its name.
    const volumes = spec.volumes?.filter((volume) => !templates.some(({ metadata }) => metadata.name === volume.name));
    const pod = snapshot.podOf(
      namespace,
      { ...labels, ...ofRevision },
      templates.length > 0 ? { ...spec, volumes } : spec,
      claims,
    );
    const { canary, blueGreen } = controller.strategy ?? {};
    if (revision === 'old' || !(canary ?? blueGreen)?.antiAffinity?.requiredDuringSchedulingIgnoredDuringExecution)
      return pod;
    // Argo keeps the new pods off the nodes of the stable ones.
    const stable = selecting(namespace, { matchLabels: { [revisionLabel ?? '']: workload.revision ?? '' } });
    return { ...pod, antiAffinity: [...pod.antiAffinity, { ...stable, topologyKey: HOSTNAME_LABEL }] };
  });
}

/** One pod of each shape that it has at its size. */
export function distinctPodsOf(workload: Workload, snapshot: Snapshot, revision: Revision = 'old'): Pod[] {
  if (!workload.controller.volumeClaimTemplates?.length || workload.size === 0)
    return [podOfWorkload(workload, snapshot, revision)];
  return ordinalsOf(workload).map((ordinal) => podOfWorkload(workload, snapshot, revision, ordinal));
}

export function ordinalsOf(workload: Workload): number[] {
  return Array.from({ length: workload.size }, (_, index) => firstOrdinalOf(workload) + index);
}

export function ordinalOf({ name }: BoundPod): number {
  return Number(/-(\d+)$/.exec(name)?.[1]);
}

/** Its pods in the dump that an event starts from. Those beyond its size are scaled away. */
export function runningPodsOf(workload: Workload): readonly BoundPod[] {
  const { ownPods, keepsPods, size } = workload;
  if (!keepsPods) return [];
  if (!isStatefulSet(workload)) return ownPods.slice(0, size);
  const first = firstOrdinalOf(workload);
  return distinctBy(ownPods, ordinalOf).filter((pod) => ordinalOf(pod) >= first && ordinalOf(pod) < first + size);
}

/** How many pods the deploy creates. */
export function missingPodsOf(workload: Workload): number {
  return workload.size - runningPodsOf(workload).length;
}

export function planOf(workload: Workload): RolloutPlan {
  return remembered(plans, workload, () => planRollout(workload.kind, workload.controller, workload.size));
}

function firstOrdinalOf({ controller }: Workload): number {
  return controller.ordinals?.start ?? 0;
}
