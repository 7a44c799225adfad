// The objects that make pods, as the manifests describe them.
import { cached } from '../../kube/collections';
import { formatSource } from '../../kube/diagnostic';
import { InputError } from '../../kube/input-error';
import { groupKindOf, objectKey } from '../../kube/manifest';
import { isEmptySelector } from '../../kube/selector';
import type { LabelSelector, Manifest, StringMap } from '../../kube/types';
import {
  AUTOSCALER_KINDS,
  type WorkloadKind,
  autoscalingOf,
  podTemplateOf,
  podTemplatePath,
  scalesDown,
  workloadKindOf,
  workloadRefOf,
} from '../../kube/workloads';
import { trimObject } from '../input/cluster-kinds';
import { type SourceOf, inObject, parseFields } from '../input/parse-fields';
import {
  type ControllerSpec,
  type PodSpecData,
  annotatedSchema,
  controllerSchema,
  podTemplateSchema,
} from '../input/schema';
import { rejectMisspeltKind, rejectStrayRules } from '../input/slips';
import type { PodRange } from '../report/types';
import { NO_PODS, exactly, widen } from './range';
import type { BoundPod } from './snapshot';

export interface Workload {
  /** `kind/namespace/name`. */
  readonly key: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace: string;
  readonly runs: WorkloadKind['runs'];
  readonly annotations: StringMap;
  /** The labels of its pod template. */
  readonly labels: StringMap;
  readonly spec: PodSpecData;
  readonly selector: LabelSelector;
  readonly controller: ControllerSpec;
  readonly revisionLabel: string | undefined;
  /** That label's value on the pods that are deployed. No other workload's pods have it. */
  readonly revision: string | undefined;
  /** Its autoscaler's range, or its one size. */
  readonly replicas: PodRange;
  readonly autoscaled: boolean;
  /** The replicas that it has in the case at hand. */
  readonly size: number;
  /** The object from which a Rollout takes its pod template. */
  readonly template?: { readonly key: string; readonly name: string };
  /** On such a Deployment: how Argo scales it down, if it does. */
  readonly scaleDown?: string;
  /** Its pods in the dump. */
  readonly ownPods: readonly BoundPod[];
  /** Whether events start from those pods, and not from a new deploy. */
  readonly keepsPods: boolean;
  /** The containers that were injected into them, which `spec` includes. */
  readonly sidecars: readonly string[];
}

export interface Inventory {
  /** Deployments, StatefulSets and Rollouts, on which the scenarios are run. */
  readonly workloads: readonly Workload[];
  /** Jobs, DaemonSets and the like. */
  readonly others: readonly Workload[];
}

export interface Reading {
  readonly namespace: string;
  readonly sourceOf?: SourceOf;
  /** In place of each workload's own. */
  readonly replicas?: number;
}

const JUDGED_KINDS = ['Deployment', 'StatefulSet', 'Rollout', 'HorizontalPodAutoscaler', 'PodDisruptionBudget'];
const UNSERVED_KIND = /^(Deployment|StatefulSet)(\.extensions)?$/;

export function makesPods(manifest: Manifest): boolean {
  return hasController(workloadKindOf(manifest)) || UNSERVED_KIND.test(groupKindOf(manifest));
}

export function inventoryOf(manifests: readonly Manifest[], reading: Reading): Inventory {
  const { namespace, sourceOf, replicas } = reading;
  const byKey = new Map<string, Manifest>();
  const autoscalers = new Map<string, PodRange>();
  for (const manifest of manifests) {
    rejectMisspeltKind(manifest, JUDGED_KINDS, sourceOf);
    rejectUnservedKind(manifest, sourceOf);
    if (workloadKindOf(manifest)) {
      const first = cached(byKey, objectKey(manifest, namespace), () => manifest);
      if (isJudged(manifest)) rejectRedefinition(manifest, first, sourceOf);
    } else if (AUTOSCALER_KINDS.includes(groupKindOf(manifest))) {
      const { target, min = 0, max = 0 } = autoscalingOf(trimObject(manifest, sourceOf)?.object ?? manifest) ?? {};
      const key = `${target?.kind}/${manifest.metadata?.namespace || namespace}/${target?.name}`;
      // No scenario needs a workload at 0 pods, so a range starts at 1.
      autoscalers.set(key, widen(autoscalers.get(key), { min: Math.min(max, min || 1), max }));
    }
  }
  const all = [...byKey.values()].filter(isJudged).map((manifest) => judgedWorkloadOf(manifest, byKey, reading));
  const lent = new Map(all.map(({ template, controller }) => [template?.key, controller.workloadRef?.scaleDown]));
  const workloads = all
    .filter(({ key, controller }) => controller.replicas !== 0 || !lent.has(key))
    .map((workload): Workload => {
      const range = replicas === undefined ? autoscalers.get(workload.key) : undefined;
      const sizes = range ?? exactly(replicas ?? workload.controller.replicas ?? 1);
      const scaleDown = scalesDown(lent.get(workload.key)) ? lent.get(workload.key) : undefined;
      return { ...workload, replicas: sizes, size: sizes.min, autoscaled: range !== undefined, scaleDown };
    });
  const others = manifests
    .filter((manifest) => hasController(workloadKindOf(manifest)) && !isJudged(manifest))
    .filter(
      (manifest) => podTemplateOf(manifest) && manifest.metadata?.name && !lent.has(objectKey(manifest, namespace)),
    )
    .map((manifest) => workloadOf(manifest, manifest, reading));
  return { workloads, others };
}

/** Whether a manifest or an autoscaler says how many pods it runs. */
export function setsReplicas({ controller, autoscaled }: Workload): boolean {
  return controller.replicas !== undefined || autoscaled;
}

export function isStatefulSet({ kind }: Workload): boolean {
  return kind === 'StatefulSet';
}

/** Whether a pod that is not ready holds back those with higher ordinals. */
export function startsInOrder(workload: Workload): boolean {
  return isStatefulSet(workload) && workload.controller.podManagementPolicy !== 'Parallel';
}

function hasController(kind: WorkloadKind | undefined): boolean {
  return kind !== undefined && kind.runs !== 'itself' && kind.runs !== 'nothing';
}

function isJudged(manifest: Manifest): boolean {
  const kind = workloadKindOf(manifest);
  return kind?.runs === 'replicas' && kind.rollsOut === true;
}

function judgedWorkloadOf(manifest: Manifest, byKey: ReadonlyMap<string, Manifest>, reading: Reading): Workload {
  const { sourceOf } = reading;
  const { metadata, spec: controller } = parseFields(controllerSchema, manifest, sourceOf);
  const reference = workloadRefOf(manifest);
  const template = reference && {
    name: reference.name,
    key: `${reference.kind}/${metadata.namespace || reading.namespace}/${reference.name}`,
  };
  const holder = template ? byKey.get(template.key) : manifest;
  if (!holder) {
    throw new InputError({
      ...inObject(manifest, sourceOf),
      code: 'missing-object',
      message: `takes its pod template from ${template?.key ?? ''}, which is not among the manifests`,
      fix: `pass that ${reference?.kind ?? ''} too`,
    });
  }
  const workload = workloadOf(manifest, holder, reading);
  if (!workload.spec.containers?.length) {
    throw new InputError({
      ...inObject(manifest, sourceOf),
      code: 'invalid-value',
      message: 'its pod template has no containers',
      fix: 'check the indentation; the file may have been cut short',
    });
  }
  const selector =
    controller.selector ?? (holder.spec ? parseFields(controllerSchema, holder, sourceOf).spec.selector : undefined);
  return { ...workload, controller, template, ...(!isEmptySelector(selector) && { selector }) };
}

/** `holder` has the pod template. */
function workloadOf(manifest: Manifest, holder: Manifest, { namespace, sourceOf }: Reading): Workload {
  const { metadata } = parseFields(annotatedSchema, manifest, sourceOf);
  const template = parseFields(podTemplateSchema, holder, sourceOf, podTemplatePath(holder));
  rejectStrayRules(holder, sourceOf);
  const { runs = 'nothing', revisionLabel } = workloadKindOf(manifest) ?? {};
  const [key, labels] = [objectKey(manifest, namespace), template.metadata?.labels ?? {}];
  return {
    key,
    kind: manifest.kind,
    name: metadata.name,
    namespace: metadata.namespace || namespace,
    runs,
    annotations: { ...parseFields(annotatedSchema, holder, sourceOf).metadata.annotations, ...metadata.annotations },
    labels,
    spec: template.spec,
    selector: { matchLabels: labels },
    controller: {},
    revisionLabel,
    revision: `${key}@old`,
    replicas: NO_PODS,
    autoscaled: false,
    size: 0,
    ownPods: [],
    keepsPods: false,
    sidecars: [],
  };
}

function rejectUnservedKind(manifest: Manifest, sourceOf: SourceOf | undefined): void {
  if (!UNSERVED_KIND.test(groupKindOf(manifest))) return;
  throw new InputError({
    ...inObject(manifest, sourceOf),
    code: 'unserved-api-version',
    message: `has the apiVersion ${manifest.apiVersion}, which no cluster serves it under`,
    fix: 'use apps/v1',
  });
}

function rejectRedefinition(manifest: Manifest, first: Manifest, sourceOf: SourceOf | undefined): void {
  if (manifest === first || JSON.stringify(manifest) === JSON.stringify(first)) return;
  const source = sourceOf?.(first);
  throw new InputError({
    ...inObject(manifest, sourceOf),
    code: 'duplicate-object',
    message: `is defined twice, and the two differ${source ? `; the other is at ${formatSource(source)}` : ''}`,
    fix: 'check the manifests of one cluster at a time',
  });
}
