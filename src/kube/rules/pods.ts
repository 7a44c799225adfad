// The pods that manifests would run, and which of them a selector selects.
import type { Field } from '../field';
import { groupKindOf } from '../manifest';
import type { Container, ContainerPort, LabelSelector, Manifest, PodSpec, StringMap } from '../types';
import {
  ALL_REVISION_LABELS,
  AUTOSCALER_KINDS,
  type Autoscaling,
  ROLLOUT_KIND,
  type ResolvedWorkload,
  WORKLOAD_KINDS,
  autoscalingOf,
  podTemplateOf,
  podTemplatePath,
  resolveWorkload,
  revisionLabelOf,
  workloadKindOf,
  workloadRefOf,
  workloadSelectorOf,
} from '../workloads';
import { firstSelected, labelIndex, selected } from './label-index';
import { type Index, type Neighbours, OTHER_KINDS } from './neighbours';
import { type AboutRule, type Rule, nameOf } from './rule';

export const POD_KINDS: readonly string[] = WORKLOAD_KINDS.map(({ groupKind }) => groupKind);
const CONTAINER_LISTS = ['containers', 'initContainers'] as const;

/** Labels that controllers give to pods, and that no template shows. */
const CONTROLLER_LABELS: ReadonlySet<string> = new Set([
  ...ALL_REVISION_LABELS,
  ...['statefulset.kubernetes.io/pod-name', 'apps.kubernetes.io/pod-index', 'pod-template-generation'],
  ...['batch.kubernetes.io/job-name', 'batch.kubernetes.io/job-completion-index', 'job-name', 'controller-uid'],
]);

/** A rule on the pod of each kind that has one. `field` starts at the pod's `spec`. */
export function podRule(
  { code, refused, minds }: Omit<AboutRule, 'kinds'>,
  check: (field: Field, pod: PodSpec, neighbours: Neighbours, workload: Manifest) => void,
): Rule {
  return {
    code,
    kinds: POD_KINDS,
    refused,
    minds,
    check: (field, workload, neighbours) => {
      const pod = podTemplateOf(workload)?.spec;
      if (pod) check(field.at(...podTemplatePath(workload), 'spec'), pod, neighbours, workload);
    },
  };
}

export function containersOf({ containers, initContainers }: PodSpec): readonly Container[] {
  return initContainers ? containers.concat(initContainers) : containers;
}

/** `field` is at the pod's `spec`. */
export function forEachContainer(
  field: Field,
  pod: PodSpec,
  visit: (field: Field, container: Container, isInit: boolean) => void,
): void {
  for (const list of CONTAINER_LISTS) {
    pod[list]?.forEach((container, index) => {
      visit(field.at(list, index), container, list === 'initContainers');
    });
  }
}

/** A Rollout whose template lies elsewhere is known to give its pods the labels of its selector. */
function templateLabelsOf(workload: Manifest): StringMap | undefined {
  if (workloadRefOf(workload)) return workloadSelectorOf(workload)?.matchLabels;
  const template = podTemplateOf(workload);
  return template && (template.metadata?.labels ?? {});
}

export const WORKLOADS = labelIndex(POD_KINDS, templateLabelsOf);
const CUSTOM_WORKLOADS = labelIndex([OTHER_KINDS], templateLabelsOf);

/** The workloads of which a selector may select pods. */
export function workloadsSelected(selector: LabelSelector, neighbours: Neighbours): Manifest[] {
  return selected(WORKLOADS, withoutControllerLabels(selector), neighbours);
}

/** Whether a selector may select any pod, of custom resources with a pod template too. */
export function selectsPods(selector: LabelSelector, neighbours: Neighbours): boolean {
  const plain = withoutControllerLabels(selector);
  return [WORKLOADS, CUSTOM_WORKLOADS].some((index) => firstSelected(index, plain, neighbours));
}

function withoutControllerLabels(selector: LabelSelector): LabelSelector {
  const { matchLabels = {}, matchExpressions } = selector;
  if (!matchExpressions && !Object.keys(matchLabels).some((key) => CONTROLLER_LABELS.has(key))) return selector;
  return {
    matchLabels: Object.fromEntries(Object.entries(matchLabels).filter(([key]) => !CONTROLLER_LABELS.has(key))),
    matchExpressions: matchExpressions?.filter(({ key }) => !CONTROLLER_LABELS.has(key)),
  };
}

/** A workload's pod template and selector, also through a `workloadRef`. */
export function resolved(workload: Manifest, neighbours: Neighbours): ResolvedWorkload | undefined {
  return resolveWorkload(workload, (groupKind, name) => neighbours.named(groupKind, name));
}

const BORROWERS: Index = {
  kinds: [ROLLOUT_KIND],
  keysOf: (rollout) => {
    const reference = workloadRefOf(rollout);
    return reference ? [`${reference.groupKind ?? ''}/${reference.name}`] : [];
  },
};

/** The Rollout that takes its pod template from a workload. */
export function borrowerOf(workload: Manifest, neighbours: Neighbours): Manifest | undefined {
  return neighbours.find(BORROWERS, `${groupKindOf(workload)}/${nameOf(workload)}`)[0];
}

/** The revision label of the controller that really owns a workload's pods. */
export function revisionLabelOfPods(workload: Manifest, neighbours: Neighbours): string | undefined {
  return revisionLabelOf(groupKindOf(borrowerOf(workload, neighbours) ?? workload));
}

/** The labels of a workload's pods, with some value for the revision label. */
export function podLabelsOf(workload: Manifest, neighbours: Neighbours): StringMap {
  const revisionLabel = revisionLabelOfPods(workload, neighbours);
  return Object.assign(revisionLabel ? { [revisionLabel]: 'revision' } : {}, templateLabelsOf(workload));
}

const AUTOSCALERS: Index = {
  kinds: AUTOSCALER_KINDS,
  keysOf: (autoscaler) => {
    const target = autoscalingOf(autoscaler)?.target;
    return target ? [`${target.kind}/${target.name}`] : [];
  },
};

export function autoscalingOfWorkload(workload: Manifest, neighbours: Neighbours): Autoscaling | undefined {
  const [autoscaler] = neighbours.find(AUTOSCALERS, `${workload.kind}/${nameOf(workload)}`);
  return autoscaler && autoscalingOf(autoscaler);
}

/** Whether a controller made the object, as it made the ReplicaSets and pods that `kubectl get` lists. */
export function isOwned({ metadata }: Manifest): boolean {
  return metadata?.ownerReferences?.some(({ controller }) => controller) ?? false;
}

/** The ports of the pods that a selector selects; undefined where the pods that are meant are not all known. */
export function containerPortsSelected(selector: LabelSelector, neighbours: Neighbours): ContainerPort[] | undefined {
  const plain = withoutControllerLabels(selector);
  const workloads = selected(WORKLOADS, plain, neighbours).concat(selected(CUSTOM_WORKLOADS, plain, neighbours));
  // A chart's jobs and tests often share the labels of pods that an operator makes.
  if (workloads.every(endsByItself)) return undefined;
  const ports: ContainerPort[] = [];
  for (const workload of workloads) {
    const pod = resolved(workload, neighbours)?.template.spec;
    if (!pod) return undefined;
    for (const container of containersOf(pod)) for (const port of container.ports ?? []) ports.push(port);
  }
  return ports;
}

/** Whether its pods run to completion, as those of a Job do. */
export function endsByItself(workload: Manifest): boolean {
  const runs = workloadKindOf(workload)?.runs;
  if (runs !== 'itself') return runs === 'to-completion';
  return (podTemplateOf(workload)?.spec?.restartPolicy || 'Always') !== 'Always';
}
