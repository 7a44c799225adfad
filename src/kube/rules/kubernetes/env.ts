// Follows `ValidateEnv` and `ValidateEnvFrom` in Kubernetes' pkg/apis/core/validation.
import { type Field, show } from '../../field';
import type { Container, EnvVar, ObjectFieldSelector, ResourceFieldSelector } from '../../types';
import { parseQuantity } from '../../quantity';
import { checkDataKey, checkDnsSubdomain, checkLabelKey, isVariableName } from '../names';
import { forEachContainer, podRule } from '../pods';
import type { Edit } from '../rule';
import { variableStep } from '../shape/read';

const ENV_SOURCES = ['secretKeyRef', 'configMapKeyRef', 'fieldRef', 'resourceFieldRef', 'fileKeyRef'];
const ENV_POD_FIELDS = [
  ...['metadata.name', 'metadata.namespace', 'metadata.uid', 'spec.nodeName', 'spec.serviceAccountName'],
  ...['status.hostIP', 'status.hostIPs', 'status.podIP', 'status.podIPs'],
];
const CONTAINER_RESOURCE = /^(limits|requests)\.(cpu|memory|ephemeral-storage|hugepages-.+)$/;
const BYTE_DIVISORS = [
  '1',
  ...['k', 'M', 'G', 'T', 'P', 'E', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'].map((unit) => `1${unit}`),
];
const NAME_FIX = "use printable ASCII without '='";
/** `$(NAME)`, or the escape `$$`. */
const REFERENCE = /\$\$|\$\(([^)]{1,256})\)/g;

export function checkEnv(field: Field, { env = [], envFrom = [] }: Container): void {
  env.forEach((variable, index) => {
    if (variable.valueFrom || !isVariableName(variable.name)) {
      checkVariable(field.at('env', variableStep(variable, index)), variable);
    }
  });
  envFrom.forEach((source, index) => {
    const at = field.at('envFrom', index);
    at.exactlyOne(source, ['secretRef', 'configMapRef']);
    if (source.prefix && !isVariableName(source.prefix)) at.at('prefix').error('is no start of a name', NAME_FIX);
    for (const key of ['secretRef', 'configMapRef'] as const) {
      if (source[key]) checkDnsSubdomain(at.at(key, 'name'), source[key].name);
    }
  });
}

function checkVariable(field: Field, { name, value, valueFrom }: EnvVar): void {
  // Not repeated, since it may well be `PASSWORD=secret`.
  if (!isVariableName(name)) field.at('name').error('is no variable name', NAME_FIX);
  if (!valueFrom) return;
  if (value) field.error('has both value and valueFrom', 'keep one of the two');
  const source = field.at('valueFrom');
  source.exactlyOne(valueFrom, ENV_SOURCES);
  for (const key of ['secretKeyRef', 'configMapKeyRef'] as const) {
    if (!valueFrom[key]) continue;
    checkDnsSubdomain(source.at(key, 'name'), valueFrom[key].name);
    checkDataKey(source.at(key, 'key'), valueFrom[key].key);
  }
  if (valueFrom.fieldRef) checkFieldRef(source.at('fieldRef'), valueFrom.fieldRef, ENV_POD_FIELDS);
  if (valueFrom.resourceFieldRef) checkResourceFieldRef(source.at('resourceFieldRef'), valueFrom.resourceFieldRef);
}

/** Besides `allowed`, it may name one label or annotation. */
export function checkFieldRef(
  field: Field,
  { apiVersion, fieldPath }: ObjectFieldSelector,
  allowed: readonly string[],
): void {
  if (apiVersion) field.at('apiVersion').oneOf(apiVersion, ['v1']);
  const [, map, key] = /^metadata\.(labels|annotations)\['(.*)'\]$/.exec(fieldPath) ?? [];
  if (key !== undefined) checkLabelKey(field.at('fieldPath'), map === 'labels' ? key : key.toLowerCase());
  // An old name of spec.nodeName, which the API server still takes.
  else field.at('fieldPath').oneOf(fieldPath === 'spec.host' ? 'spec.nodeName' : fieldPath, allowed);
}

export function checkResourceFieldRef(field: Field, { resource, divisor = 0 }: ResourceFieldSelector): void {
  if (!CONTAINER_RESOURCE.test(resource)) {
    field.at('resource').error(`is ${show(resource)}`, 'write it like limits.cpu or requests.memory');
  }
  const allowed = resource.endsWith('.cpu') ? ['1m', '1'] : BYTE_DIVISORS;
  if (!['0', ...allowed].some((one) => parseQuantity(one) === parseQuantity(divisor))) {
    field.at('divisor').oneOf(divisor, allowed);
  }
}

/** The variables whose values Kubernetes would put into this one. */
export function namesReferredTo({ value }: Pick<EnvVar, 'value'>): string[] {
  if (typeof value !== 'string' || !value.includes('$(')) return [];
  return [...value.matchAll(REFERENCE)].flatMap(([, name]) => name ?? []);
}

export function refersTo(variable: Pick<EnvVar, 'value'>, name: string): boolean {
  return namesReferredTo(variable).includes(name);
}

function mayReferToVariable({ of, after }: Edit): boolean {
  return of === 'variable' && after.includes('$(');
}

/** Follows `makeEnvironmentVariables` in the kubelet, which fills in only the variables that came before. */
export const envOrder = podRule({ code: 'env-order', minds: mayReferToVariable }, (field, pod) => {
  forEachContainer(field, pod, (at, { env = [] }) => {
    let firstIndexes: Map<string, number> | undefined;
    env.forEach((variable, index) => {
      const names = namesReferredTo(variable);
      if (names.length === 0) return;
      for (const name of new Set(names)) {
        firstIndexes ??= new Map(env.map((each, position) => [each.name, position] as const).reverse());
        if ((firstIndexes.get(name) ?? 0) <= index) continue;
        at.at('env', variableStep(variable, index)).warn(
          `refers to ${name}, which comes after it, so Kubernetes does not fill that in`,
          `set it after ${name}`,
        );
      }
    });
  });
});
