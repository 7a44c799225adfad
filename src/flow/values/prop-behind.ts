// Which prop of a service a problem of synth is about. Props use Kubernetes' own words, so few need a table.
import type { Diagnostic, FieldPath, KeyPath, PathStep } from '../../kube/diagnostic';
import { startsWith, valueAt } from '../../kube/manifest';
import { LIVE_STAGE } from '../../platform/context';
import type { MicroserviceProps } from '../../service/microservice-props';
import { STANDARD_METRICS } from '../../service/rollout/analysis';
import type { Origin } from './props/origins';

/** The prop that makes each kind of object. The Deployment and the Service are made of the service's own props. */
const PROP_OF_KIND: Readonly<Record<string, KeyPath>> = {
  AnalysisTemplate: ['rollout', 'analysis'],
  AuthorizationPolicy: ['istio', 'authorization'],
  DatadogMonitor: ['monitors'],
  DestinationRule: ['istio'],
  EnvoyFilter: ['istio', 'rateLimits'],
  Gateway: ['istio', 'gateways'],
  HorizontalPodAutoscaler: ['autoscaling'],
  PodDisruptionBudget: ['disruptionBudget'],
  Rollout: ['rollout'],
  ServiceAccount: ['serviceAccount'],
  VirtualService: ['istio', 'virtualService'],
};

/** As much of the prop's path as the problem tells. A list item may be given by its name. */
export function propBehind(problem: Diagnostic, props: MicroserviceProps, origins: readonly Origin[]): FieldPath {
  const { object, path, source } = problem;
  const { part, stage: ofPart } = source && 'construct' in source ? source : {};
  const maker = object ? (PROP_OF_KIND[object.kind] ?? []) : path;
  const stage = ofPart ?? stageThatSets(props, maker[0], object?.name);
  const isProp = (prop: KeyPath): boolean =>
    valueAt(props, prop) !== undefined || origins.some((origin) => startsWith(origin.prop, prop));
  const inStage = (prop: FieldPath): FieldPath =>
    typeof prop[0] === 'string' && isProp(['stages', stage, prop[0]]) ? ['stages', stage, ...prop] : prop;

  if (!object) {
    if (path[0] === 'stage') return ['stages', stage];
    return part === 'rollout' ? ['rollout', ...path] : inStage(path);
  }
  if (startsWith(path, ['metadata', 'name'])) {
    if (object.kind === 'Service') return ['serviceName'];
    const isNamedByItsProp = object.kind === 'ServiceAccount' || Array.isArray(valueAt(props, maker as KeyPath));
    return isNamedByItsProp ? inStage([...maker, 'name']) : ['name'];
  }
  const fields = inPropWords(object.kind, path);
  const first = fields.findIndex((step) => typeof step === 'string' && isProp(inStage([...maker, step]) as KeyPath));
  return inStage(first < 0 ? maker : [...maker, ...fields.slice(first)]);
}

/** The fields of a manifest whose props have another name. */
function inPropWords(kind: string, path: FieldPath): FieldPath {
  const [, list, metric, ...rest] = path;
  const isMetric = kind === 'AnalysisTemplate' && list === 'metrics' && typeof metric === 'object';
  const standard = isMetric && Object.entries(STANDARD_METRICS).find(([, name]) => name === metric.name);
  if (standard) return [standard[0], ...rest];
  return path.flatMap((step, index): PathStep | FieldPath => {
    if (step === 'topologySpreadConstraints') return 'spread';
    if (step === 'serviceAccountName') return ['serviceAccount', 'name'];
    if (step === 'securityContext' && path[index - 1] === 'spec') return 'podSecurityContext';
    if (step === 'ports' && path[index + 1] === 0) return 'port';
    // The Rollout's own `strategy` holds what the props have at their top.
    return kind === 'Rollout' && step === 'strategy' ? [] : step;
  });
}

/** The stage whose prop has that name, or else the last that sets it: where stages clash, the later is refused. */
function stageThatSets({ stages = {} }: MicroserviceProps, prop: PathStep | undefined, name?: string): string {
  if (typeof prop !== 'string') return LIVE_STAGE;
  const setting = Object.keys(stages).filter((stage) => valueAt(stages, [stage, prop]) !== undefined);
  const named = setting.find((stage) => name !== undefined && valueAt(stages, [stage, prop, 'name']) === name);
  return named ?? setting.at(-1) ?? LIVE_STAGE;
}
