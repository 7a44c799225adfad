// Follows `ValidateObjectMeta` in Kubernetes' apimachinery, and each kind's rule for its name.
import type { Field } from '../../field';
import { apiGroupOf, groupKindOf } from '../../manifest';
import type { Manifest, ObjectMeta } from '../../types';
import { ROLLOUT_KIND } from '../../workloads';
import {
  MAX_LABEL_LENGTH,
  checkDnsLabel,
  checkDnsSubdomain,
  checkLabelKey,
  checkLabels,
  checkPathSegment,
  checkServiceName,
  isLabelKey,
  isLabelValue,
} from '../names';
import type { Edit, Rule } from '../rule';
import { hasShape } from '../shape/table';

const MAX_ANNOTATION_BYTES = 256 * 1024;
const NAME_CHECKS = new Map<string, (field: Field, name: string) => void>([
  ['Service', checkServiceName],
  ['Namespace', checkDnsLabel],
  ['StatefulSet.apps', checkDnsLabel],
  ['PodDisruptionBudget.policy', checkPathSegment],
]);
/** Groups in which a name such as `system:reader` is allowed. */
const FREELY_NAMED_GROUPS = /^(rbac\.authorization|certificates|apiregistration|networking)\.k8s\.io$|\.openshift\.io$/;
const STRICTLY_NAMED_KINDS = ['Ingress', 'IngressClass', 'NetworkPolicy'];
/** A name that becomes a label's value, after a suffix for a CronJob's Jobs or a StatefulSet's revisions. */
const MAX_NAME_LENGTHS = new Map([
  ['Service', MAX_LABEL_LENGTH],
  ['Job.batch', MAX_LABEL_LENGTH],
  ['CronJob.batch', 52],
  ['StatefulSet.apps', 53],
]);
/** Beyond these, trouble is likely but not certain. */
const SAFE_NAME_LENGTHS = new Map([
  ['Deployment.apps', MAX_LABEL_LENGTH],
  [ROLLOUT_KIND, MAX_LABEL_LENGTH],
  ['StatefulSet.apps', 52],
]);

export const invalidMetadata: Rule = {
  code: 'invalid-metadata',
  kinds: 'all',
  refused: true,
  minds: breaksLabel,
  check: (root, manifest, { ours }) => {
    const field = root.at('metadata');
    const { name = '', generateName, namespace, finalizers } = manifest.metadata ?? {};
    if (name !== '') checkName(field.at('name'), name, manifest);
    else if (!generateName) {
      // A kind that is not known may be a tool's own file, such as Skaffold's, which no cluster gets.
      const isObject = ours || manifest.spec !== undefined || hasShape(groupKindOf(manifest));
      field.at('name').report(isObject ? 'error' : 'warning', 'is missing', 'name the object');
    }
    if (namespace) checkDnsLabel(field.at('namespace'), namespace);
    finalizers?.forEach((finalizer, index) => {
      checkLabelKey(field.at('finalizers', index), finalizer);
    });
    checkLabelsAndAnnotations(field, manifest.metadata);
  },
};

function checkName(field: Field, name: string, manifest: Manifest): void {
  const groupKind = groupKindOf(manifest);
  const limit = MAX_NAME_LENGTHS.get(groupKind) ?? Infinity;
  const safeLimit = SAFE_NAME_LENGTHS.get(groupKind) ?? Infinity;
  const tooLong = (): string => `${name} is ${name.length} characters long, and a ${manifest.kind}`;
  if (name.length > limit) {
    field.error(
      `${tooLong()} may have ${Math.min(limit, safeLimit)}`,
      `shorten the name by ${name.length - Math.min(limit, safeLimit)}`,
    );
    return;
  }
  const isFree = FREELY_NAMED_GROUPS.test(apiGroupOf(manifest)) && !STRICTLY_NAMED_KINDS.includes(manifest.kind);
  (NAME_CHECKS.get(groupKind) ?? (isFree ? checkPathSegment : checkDnsSubdomain))(field, name);
  if (name.length > safeLimit) {
    field.warn(`${tooLong()} should have at most ${safeLimit}`, `shorten the name by ${name.length - safeLimit}`);
  }
}

export function breaksLabel({ of, after }: Edit): boolean {
  return of === 'label' && !isLabelValue(after);
}

export function checkLabelsAndAnnotations(field: Field, { labels, annotations }: ObjectMeta = {}): void {
  if (labels) checkLabels(field.at('labels'), labels);
  if (!annotations) return;
  let bytes = 0;
  for (const key in annotations) {
    if (!isLabelKey(key)) checkLabelKey(field.at('annotations', key), key.toLowerCase());
    bytes += key.length + Buffer.byteLength(annotations[key] ?? '');
  }
  if (bytes > MAX_ANNOTATION_BYTES) field.at('annotations').error('exceed 256 KiB', 'move the data to a ConfigMap');
}
