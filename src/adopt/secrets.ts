import { groupKindOf, isRecord } from '../kube/manifest';
import { isSecret } from '../kube/secret';
import type { Manifest } from '../kube/types';

/** Whether an object is a Secret, or has one inside it, as an OpenShift Template or a Crossplane Object can. */
export function holdsSecret(manifest: Manifest): boolean {
  return groupKindOf(manifest) === 'Secret' || hasSecretValues(manifest);
}

/** The template of a SealedSecret is a Secret with no values. */
function hasSecretValues(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(hasSecretValues);
  if (!isRecord(value)) return false;
  if (isSecret(value) && [value.data, value.stringData].some((data) => Object.keys(data ?? {}).length > 0)) return true;
  return Object.values(value).some(hasSecretValues);
}
