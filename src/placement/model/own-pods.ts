// What the pods in a dump say about the workloads that they belong to.
import { groupBy } from '../../kube/collections';
import { labelValue } from '../../kube/selector';
import { ALL_REVISION_LABELS } from '../../kube/workloads';
import { unique } from '../collections';
import type { ContainerData, PodSpecData } from '../input/schema';
import { selecting } from './pod';
import { requestsOf } from './resources';
import type { BoundPod, Snapshot } from './snapshot';
import type { Workload } from './workloads';

/** The workloads with their pods in the dump, and with specs as the API server and its webhooks would complete them. */
export function withOwnPods(workloads: readonly Workload[], snapshot: Snapshot): Workload[] {
  const owners = new Map<BoundPod, { workload: Workload; strength: number }>();
  for (const workload of workloads) {
    for (const pod of snapshot.podsMatching(selecting(workload.namespace, workload.selector))) {
      const strength = ownershipOf(pod, workload);
      if (strength > (owners.get(pod)?.strength ?? 0)) owners.set(pod, { workload, strength });
    }
  }
  const podsByWorkload = groupBy(owners.keys(), (pod) => owners.get(pod)?.workload);
  return workloads.map((workload) => {
    const ownPods = podsByWorkload.get(workload) ?? [];
    const { spec, sidecars } = withSidecars(workload.spec, ownPods);
    return { ...workload, ownPods, sidecars, spec: snapshot.admission.withDefaults(workload.namespace, spec) };
  });
}

/** The workload as it runs today: it keeps its pods, and its autoscaler stands where they show. */
export function asItRuns(workload: Workload): Workload {
  const { replicas, revisionLabel = '' } = workload;
  const running = workload.ownPods.filter(({ terminating }) => !terminating);
  // A ReplicaSet that shrinks first deletes pods that are not ready, and then those that share a node.
  const turns = new Map(
    [...groupBy(running, ({ node }) => node).values()].flatMap((pods) => pods.map((pod, turn) => [pod, turn])),
  );
  const rank = (pod: BoundPod): number => (pod.ready ? (turns.get(pod) ?? 0) : running.length);
  const ownPods = running.toSorted((one, other) => rank(one) - rank(other));
  const size = Math.min(replicas.max, Math.max(replicas.min, running.length));
  const revision = ownPods[0] ? labelValue(ownPods[0].labels, revisionLabel) : workload.revision;
  return { ...workload, ownPods, keepsPods: true, size, revision };
}

/** A ReplicaSet is named after its Deployment or Rollout, and the hash of its template. */
export function controllerOfReplicaSet(name: string): string {
  return name.replace(/-[^-]*$/, '');
}

/** How sure it is that a pod which a workload selects is its own; 0 when it is another's. */
function ownershipOf(
  { owner, labels }: BoundPod,
  { kind, name, runs, template, revisionLabel = '' }: Workload,
): number {
  if (owner) {
    const names = template ? [name, template.name] : [name];
    const ownerName = owner.name ?? '';
    const ownsDirectly = kind === 'StatefulSet' || runs === 'per-node';
    const controller = ownsDirectly ? ownerName : controllerOfReplicaSet(ownerName);
    if (owner.kind !== (ownsDirectly ? kind : 'ReplicaSet') || !names.includes(controller)) return 0;
  }
  if (Object.hasOwn(labels, revisionLabel)) return 3;
  return Object.keys(labels).some((key) => ALL_REVISION_LABELS.has(key)) ? 1 : 2;
}

function withSidecars(spec: PodSpecData, ownPods: readonly BoundPod[]): Pick<Workload, 'spec' | 'sidecars'> {
  const written = new Set([...(spec.containers ?? []), ...(spec.initContainers ?? [])].map(({ name }) => name));
  const injected = (field: 'containers' | 'initContainers'): ContainerData[] => {
    const extras = ownPods.flatMap((pod) => pod.spec[field] ?? []).filter(({ name }) => !written.has(name));
    // Pods can differ, as during an upgrade of the mesh, so each resource is taken at its largest.
    return [...groupBy(extras, ({ name }) => name).values()].map((versions) => {
      const largest = new Map<string, number>();
      for (const version of new Map(versions.map((one) => [JSON.stringify(one.resources), one])).values()) {
        for (const [resource, amount] of requestsOf({ containers: [version] })) {
          if (resource !== 'pods') largest.set(resource, Math.max(amount, largest.get(resource) ?? 0));
        }
      }
      const requests = [...largest].map(
        ([resource, amount]) => [resource, resource === 'cpu' ? `${amount}m` : amount] as const,
      );
      return { ...versions[0], resources: { requests: Object.fromEntries(requests) } };
    });
  };
  // A pod that shares no container's name with the template tells nothing of which ones were injected.
  const comparable = ownPods.some((pod) => pod.spec.containers?.some(({ name }) => written.has(name)));
  const [containers, initContainers] = comparable ? [injected('containers'), injected('initContainers')] : [[], []];
  return {
    sidecars: unique([...containers, ...initContainers].flatMap(({ name }) => name ?? [])),
    spec: {
      ...spec,
      containers: [...(spec.containers ?? []), ...containers],
      initContainers: [...initContainers, ...(spec.initContainers ?? [])],
      overhead: spec.overhead ?? ownPods.find((pod) => pod.spec.overhead)?.spec.overhead,
    },
  };
}
