import { type ValuesSources, mergeValues } from '../../helm/values/load';
import { type Findings, readNode } from '../../helm/values/schema';
import { type KeyDiagnostic, sourceOf } from '../../helm/values/tree';
import { type MeantKeys, explainUnknownKey } from '../../helm/values/unknown-keys';
import type { Diagnostic, KeyPath, Source } from '../../kube/diagnostic';
import { CHART_NAME, type Values, valuesSchema } from './schema/values';

const MEANT_KEYS: MeantKeys = new Map([
  // Earlier names of today's keys.
  ['canary', 'rollout'],
  ['rolloutResource', 'rollout'],
  ['ingress', 'istioIngress'],
  ['services', 'istioService'],
  ['datadogMonitors.*.alert.alert', 'datadogMonitors[*].alert.threshold'],
  ['datadogMonitors.*.alert.warning', 'datadogMonitors[*].warning.threshold'],
  // What other charts call them.
  ['image.tag', 'deployments.live.version'],
  ['env', 'deployments.live.env'],
  ['replicas', 'deployments.live.minReplicas'],
  ['replicaCount', 'deployments.live.minReplicas'],
  ['deployments.live.replicas', 'deployments.live.minReplicas'],
]);

export interface CheckedValues {
  /** Whole only if there are no errors. */
  readonly values: Values;
  readonly errors: readonly KeyDiagnostic[];
  /** Keys that have no effect. */
  readonly ignored: readonly KeyDiagnostic[];
  readonly warnings: readonly Diagnostic[];
  /** Where a key was written. */
  readonly sourceOf: (path: KeyPath) => Source;
}

/** Merges and checks values. Throws an `InputError` only for what cannot be read at all. */
export function checkValues(sources: ValuesSources): CheckedValues {
  const { root, ignored, warnings } = mergeValues(sources, CHART_NAME);
  const findings: Findings = { errors: [], unknown: [] };
  const values = readNode(valuesSchema, root, [], findings) ?? {};
  return {
    values,
    errors: findings.errors,
    ignored: [...ignored, ...findings.unknown.map((key) => explainUnknownKey(key, valuesSchema, MEANT_KEYS))],
    warnings,
    sourceOf: (path) => sourceOf(root, path),
  };
}
