// Reading manifests that nothing has validated: a field of the wrong type counts as absent.
import { isRecord, valueAt } from '../kube/manifest';

export function listAt(value: unknown, ...path: readonly string[]): readonly unknown[] {
  const found = valueAt(value, path);
  return Array.isArray(found) ? found : [];
}

export function textAt(value: unknown, ...path: readonly string[]): string | undefined {
  const found = valueAt(value, path);
  return typeof found === 'string' ? found : undefined;
}

export function recordAt(value: unknown, ...path: readonly string[]): Readonly<Record<string, unknown>> {
  const found = valueAt(value, path);
  return isRecord(found) ? found : {};
}

export function texts(values: readonly unknown[]): string[] {
  return values.filter((value) => typeof value === 'string');
}

/** Everything at `path`, in which `*` stands for each item of a list. */
export function everyValueAt(root: unknown, path: readonly string[]): readonly unknown[] {
  let values: readonly unknown[] = [root];
  for (const step of path) {
    values = step === '*' ? values.flatMap((value) => listAt(value)) : values.map((value) => valueAt(value, [step]));
  }
  return values;
}
