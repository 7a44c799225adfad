// The workloads of a cluster, from its dump alone.
import { groupBy } from '../../kube/collections';
import { objectKey } from '../../kube/manifest';
import type { Manifest, StringMap } from '../../kube/types';
import { ALL_REVISION_LABELS, ROLLOUT_KIND, revisionLabelOf, workloadKindOf } from '../../kube/workloads';
import type { ClusterObjects } from '../input/cluster';
import type { BoundPodData } from '../input/schema';
import { controllerOfReplicaSet } from './own-pods';

/** The labels that a StatefulSet gives each of its pods. */
export const PER_POD_LABELS = ['statefulset.kubernetes.io/pod-name', 'apps.kubernetes.io/pod-index'];

export interface DumpControllers {
  /** The workloads and their autoscalers. */
  readonly manifests: readonly Manifest[];
  /** How many of the workloads the dump shows only through their pods. */
  readonly inferred: number;
}

export function controllersOfDump({ objects, pods }: ClusterObjects): DumpControllers {
  // A DaemonSet's pods are on the nodes already.
  const given = objects.filter((object) => workloadKindOf(object)?.runs !== 'per-node');
  const keys = new Set(given.map((object) => objectKey(object, 'default')));
  const byController = groupBy(pods, (pod) => {
    const controller = controllerOf(pod);
    return controller && !pod.metadata.deletionTimestamp ? objectKey(controller, 'default') : undefined;
  });
  const inferred = [...byController].flatMap(([key, own]) =>
    key === undefined || keys.has(key) ? [] : [workloadOf(own)],
  );
  return { manifests: [...given, ...inferred], inferred: inferred.length };
}

function controllerOf({
  metadata: { namespace, labels = {}, ownerReferences = [] },
}: BoundPodData): Manifest | undefined {
  const { kind, name = '' } = ownerReferences[0] ?? {};
  if (kind === 'StatefulSet') return { apiVersion: 'apps/v1', kind, metadata: { name, namespace } };
  if (kind !== 'ReplicaSet') return undefined;
  const metadata = { name: controllerOfReplicaSet(name), namespace };
  return Object.hasOwn(labels, revisionLabelOf(ROLLOUT_KIND) ?? '')
    ? { apiVersion: 'argoproj.io/v1alpha1', kind: 'Rollout', metadata }
    : { apiVersion: 'apps/v1', kind: 'Deployment', metadata };
}

/** A controller that would make these pods, with the default strategy. */
function workloadOf(pods: readonly [BoundPodData, ...BoundPodData[]]): Manifest {
  const [pod] = pods;
  const controller = controllerOf(pod) as Manifest;
  const isOwnLabel = ([key, value]: [string, string]): boolean =>
    !ALL_REVISION_LABELS.has(key) &&
    !PER_POD_LABELS.includes(key) &&
    pods.every(({ metadata }) => metadata.labels?.[key] === value);
  const labels: StringMap = Object.fromEntries(Object.entries(pod.metadata.labels ?? {}).filter(isOwnLabel));
  const volumeClaimTemplates = (pod.spec.volumes ?? [])
    .filter(({ name, persistentVolumeClaim }) => persistentVolumeClaim?.claimName === `${name}-${pod.metadata.name}`)
    .map(({ name }) => ({ metadata: { name } }));
  const spec = withoutRevisions({ ...pod.spec, nodeName: undefined });
  return {
    ...controller,
    spec: {
      replicas: pods.length,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec },
      ...(controller.kind === 'StatefulSet' && { volumeClaimTemplates }),
    },
  };
}

/** The API server merges `matchLabelKeys` into a pod's selectors. Left there, they would select the old revision for good. */
function withoutRevisions(spec: object): unknown {
  const isMerged = (item: unknown): boolean => ALL_REVISION_LABELS.has((item as { key?: string }).key ?? '');
  return JSON.parse(JSON.stringify(spec), (key, value: unknown) =>
    key === 'matchExpressions' ? (value as unknown[]).filter((item) => !isMerged(item)) : value,
  );
}
