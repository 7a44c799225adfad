// What the one set of rules finds, which synth and diff report too.
import { groupBy } from '../../kube/collections';
import { type Diagnostic, formatFieldPath, isError } from '../../kube/diagnostic';
import { objectKey, valueAt } from '../../kube/manifest';
import { type JudgeOptions, RULE_CODES, judgeManifests } from '../../kube/rules';
import { INVALID_SHAPE, UNKNOWN_FIELD } from '../../kube/rules/shape/read';
import type { LabelSelector, Manifest, StringMap } from '../../kube/types';
import { workloadKindOf, workloadRefOf } from '../../kube/workloads';
import type { Evidence, Finder } from './finding';

/** With one of these errors, the fields that a verdict would rest on are not valid. */
export const BARS_A_VERDICT = ['invalid-constraint', 'invalid-scheduling', 'invalid-strategy'];

/** The id of a fault in the shape of one of those fields, by a step of its path. */
const RULE_BY_FIELD = new Map<unknown, string>([
  ['topologySpreadConstraints', 'invalid-constraint'],
  ['podAffinity', 'invalid-constraint'],
  ['podAntiAffinity', 'invalid-constraint'],
  ['nodeAffinity', 'invalid-scheduling'],
  ['nodeSelector', 'invalid-scheduling'],
  ['tolerations', 'invalid-scheduling'],
]);

/** Other findings say these, for the objects that were judged, and they also know the cluster's pods and budgets. */
const SAID_WITH_THE_CLUSTER = ['selector-misses-own-pods', 'budget-allows-no-eviction', 'overlapping-budgets'];

const POD_SELECTORS: Readonly<Record<string, (selector: unknown) => LabelSelector>> = {
  'service-selects-nothing': (selector) => ({ matchLabels: selector as StringMap }),
  'budget-selects-nothing': (selector) => selector as LabelSelector,
};

export const manifestRules: Finder = {
  rules: [...RULE_CODES],
  find: (evidence) => {
    const judged = new Set([...evidence.controllers, ...evidence.budgets].map(({ key }) => key));
    const borrowersOf = templateBorrowers(evidence.manifests);
    return evidence.diagnostics.flatMap((diagnostic) => {
      const { code, severity, source, path, message, fix } = diagnostic;
      const writtenIn = keyOf(diagnostic);
      // A Deployment that only holds a template runs no pod: the fault is its Rollout's.
      const borrowers = judged.has(writtenIn) ? [] : borrowersOf(diagnostic);
      return (borrowers.length > 0 ? borrowers : [writtenIn])
        .filter((object) => !(judged.has(object) && SAID_WITH_THE_CLUSTER.includes(code)))
        .filter(() => !selectsClusterPods(diagnostic, evidence))
        .map((object) => ({
          rule: code,
          severity,
          object,
          source: source && 'file' in source ? source : undefined,
          path,
          message: path.length > 0 ? `${formatFieldPath(path)}: ${message}` : message,
          fix,
        }));
    });
  },
};

/** The rules' diagnostics, with every fault in a workload's placement fields under one of the ids above. */
export function judgeInput(manifests: readonly Manifest[], options: JudgeOptions): Diagnostic[] {
  return judgeManifests(manifests, options).map((diagnostic) => {
    const { code, object, path } = diagnostic;
    const rule = object && workloadKindOf(object) && RULE_BY_FIELD.get(path.find((step) => RULE_BY_FIELD.has(step)));
    if (rule && code === INVALID_SHAPE) return { ...diagnostic, code: rule };
    // The API server drops a misspelt key, and a spread then does something else than it says.
    const isSlip = code === UNKNOWN_FIELD && rule === 'invalid-constraint';
    return isSlip ? { ...diagnostic, code: rule, severity: 'error' } : diagnostic;
  });
}

/** The workloads that can get no verdict, each with the reason. */
export function refusedWorkloads(
  manifests: ReadonlyMap<string, Manifest>,
  diagnostics: readonly Diagnostic[],
): Map<string, string> {
  const borrowersOf = templateBorrowers(manifests);
  return new Map(
    diagnostics
      .filter((diagnostic) => isError(diagnostic) && BARS_A_VERDICT.includes(diagnostic.code))
      .flatMap((diagnostic) =>
        [keyOf(diagnostic), ...borrowersOf(diagnostic)].map((key) => [
          key,
          `the API server refuses a rule of ${key}; see the finding ${diagnostic.code}`,
        ]),
      ),
  );
}

function keyOf({ object }: Diagnostic): string {
  return object ? objectKey({ ...object, metadata: object }, '') : '';
}

/** Finds the Rollouts that take the pod template or the selector which a diagnostic is about. */
function templateBorrowers(manifests: ReadonlyMap<string, Manifest>): (diagnostic: Diagnostic) => string[] {
  const byLender = groupBy(manifests, ([key, manifest]) => {
    const reference = workloadRefOf(manifest);
    return reference && `${reference.kind}/${key.split('/')[1] ?? ''}/${reference.name}`;
  });
  return (diagnostic) =>
    diagnostic.path.slice(0, 2).some((step) => step === 'template' || step === 'selector')
      ? (byLender.get(keyOf(diagnostic)) ?? []).map(([key]) => key)
      : [];
}

function selectsClusterPods(diagnostic: Diagnostic, { manifests, cluster }: Evidence): boolean {
  const selector = valueAt(manifests.get(keyOf(diagnostic)), ['spec', 'selector']);
  const asLabelSelector = POD_SELECTORS[diagnostic.code];
  if (!cluster || !selector || !asLabelSelector) return false;
  return cluster.hasOtherPodMatching(diagnostic.object?.namespace ?? '', asLabelSelector(selector));
}
