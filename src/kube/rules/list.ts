// The one set of rules. A new rule is a file, a line here and a row in docs/rules.md.
import { invalidAnalysis, rolloutAnalyses } from './argo/analysis';
import { frozenList, httpRouteDrift, monitorDrift } from './argo/argo-cd';
import { fragileCondition } from './argo/conditions';
import { deletedDestination, deletedSubset, steeredRouteReferences } from './argo/istio-routing';
import { invalidRollout, migrationLosesCapacity } from './argo/rollout';
import { rolloutServices } from './argo/services';
import { monitorThresholds } from './datadog-monitor';
import { envOrder } from './kubernetes/env';
import { hostBypass, invalidAuthorizationPolicy } from './istio/authorization-policy';
import { destinationRuleHost, invalidDestinationRule } from './istio/destination-rule';
import { invalidGateway, sharedCertificate, sharedHttpsHost } from './istio/gateway';
import { invalidPolicyTarget } from './istio/policy-target';
import { invalidRateLimit, rateLimitWithoutStats, replacedRateLimit } from './istio/rate-limit';
import { invalidVirtualService, virtualServiceDestinations, virtualServiceGateways } from './istio/virtual-service';
import {
  autoscalerTargetGroup,
  autoscalerTargetMissing,
  autoscalerWithoutRequest,
  invalidAutoscaler,
  wrongAutoscalerTarget,
} from './kubernetes/autoscaler';
import { removedApiVersion } from './kubernetes/api-version';
import {
  budgetAllowsNoEviction,
  budgetSelectsNothing,
  budgetWithoutScale,
  invalidBudget,
  overlappingBudgets,
} from './kubernetes/budget';
import { invalidClaim } from './kubernetes/claim';
import { invalidConfigMap, invalidSecret } from './kubernetes/config';
import { invalidCronJob, zoneInSchedule } from './kubernetes/cron-job';
import { httpRouteBackends, invalidHttpRoute } from './kubernetes/http-route';
import { ingressBackends, invalidIngress } from './kubernetes/ingress';
import { invalidJob } from './kubernetes/job';
import { invalidMetadata } from './kubernetes/metadata';
import { invalidNetworkPolicy } from './kubernetes/network-policy';
import { invalidPod, invalidPodMetadata, podCannotStart, repeatedEntry } from './kubernetes/pod';
import { configKey, mountedKey, probePort } from './kubernetes/pod-references';
import { boundRole, invalidBinding, invalidRole } from './kubernetes/rbac';
import { memoryInMillibytes } from './kubernetes/resources';
import { invalidScheduling } from './kubernetes/scheduling';
import { unmaskedProc } from './kubernetes/security';
import { invalidService, serviceSelectsNothing, serviceTargetPort } from './kubernetes/service';
import { daemonSetStrategy, deploymentStrategy, statefulSetStrategy } from './kubernetes/strategy';
import {
  invalidStatefulSet,
  invalidWorkload,
  invalidWorkloadSelector,
  missingTemplate,
  overlappingSelectors,
  withRolloutApart,
  claimTemplates,
} from './kubernetes/workload';
import { invalidMonitor, monitorPort, monitorSelectsNothing } from './prometheus-monitors';
import { BROKEN_REFERENCE, MISSING_OBJECT } from './references';
import { NOT_AN_HTTP_PORT } from './routes';
import type { Rule } from './rule';
import { INVALID_SHAPE, UNKNOWN_FIELD } from './shape/read';
import {
  doubtfulTopologyKey,
  invalidConstraint,
  spreadMissesOwnPods,
  spreadSelectorMissing,
  wrongRevisionKey,
} from './kubernetes/spread';

/** The fields of a pod that only `SCHEDULING_RULES` read, and only in their own workload. */
export const SCHEDULING_FIELDS: readonly string[] = [
  'affinity',
  'nodeSelector',
  'tolerations',
  'topologySpreadConstraints',
];

/** Where a pod may run. These also judge a user's own workload that a `Spread` is applied to. */
export const SCHEDULING_RULES: readonly Rule[] = [
  invalidScheduling,
  invalidConstraint,
  spreadSelectorMissing,
  spreadMissesOwnPods,
  doubtfulTopologyKey,
  wrongRevisionKey,
];

export const RULES: readonly Rule[] = [
  invalidMetadata,
  removedApiVersion,
  // Workloads
  ...[missingTemplate, invalidWorkload, invalidWorkloadSelector].flatMap(withRolloutApart),
  claimTemplates,
  overlappingSelectors,
  invalidStatefulSet,
  deploymentStrategy,
  statefulSetStrategy,
  daemonSetStrategy,
  invalidJob,
  invalidCronJob,
  zoneInSchedule,
  // Pods
  invalidPodMetadata,
  invalidPod,
  unmaskedProc,
  podCannotStart,
  repeatedEntry,
  envOrder,
  memoryInMillibytes,
  probePort,
  configKey,
  mountedKey,
  ...SCHEDULING_RULES,
  // What goes with a workload
  invalidConfigMap,
  invalidSecret,
  invalidClaim,
  invalidRole,
  invalidBinding,
  boundRole,
  invalidBudget,
  budgetSelectsNothing,
  budgetAllowsNoEviction,
  budgetWithoutScale,
  overlappingBudgets,
  invalidAutoscaler,
  autoscalerTargetGroup,
  autoscalerTargetMissing,
  wrongAutoscalerTarget,
  autoscalerWithoutRequest,
  // Traffic
  invalidService,
  serviceSelectsNothing,
  serviceTargetPort,
  invalidIngress,
  ingressBackends,
  invalidHttpRoute,
  httpRouteBackends,
  invalidNetworkPolicy,
  // Istio
  invalidGateway,
  sharedCertificate,
  sharedHttpsHost,
  invalidVirtualService,
  virtualServiceGateways,
  virtualServiceDestinations,
  invalidDestinationRule,
  destinationRuleHost,
  invalidAuthorizationPolicy,
  invalidPolicyTarget,
  hostBypass,
  invalidRateLimit,
  replacedRateLimit,
  rateLimitWithoutStats,
  // Argo
  invalidRollout,
  migrationLosesCapacity,
  rolloutServices,
  steeredRouteReferences,
  deletedSubset,
  deletedDestination,
  rolloutAnalyses,
  invalidAnalysis,
  fragileCondition,
  frozenList,
  monitorDrift,
  httpRouteDrift,
  // Monitoring
  invalidMonitor,
  monitorSelectsNothing,
  monitorPort,
  monitorThresholds,
];

/** Every code that the rules can give. */
export const RULE_CODES: ReadonlySet<string> = new Set([
  ...RULES.map(({ code }) => code),
  ...[INVALID_SHAPE, UNKNOWN_FIELD, BROKEN_REFERENCE, MISSING_OBJECT, NOT_AN_HTTP_PORT],
]);
