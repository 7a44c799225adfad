import type { PathStep } from '../kube/diagnostic';

/** A list item always goes by a name: its natural key, or else its index as text. */
export type Step = Exclude<PathStep, number>;
export type Path = readonly Step[];

/** `spec.containers[web].env[HOME].value`, or `metadata.labels[helm.sh/chart]`. */
export function formatPath(path: Path): string {
  const steps = path.map((step, depth) => {
    if (typeof step === 'string' && /^[A-Za-z_][\w-]*$/.test(step)) return depth === 0 ? step : `.${step}`;
    const key = typeof step === 'string' ? step : step.name;
    return `[${/^[^\s"[\]]+$/.test(key) ? key : JSON.stringify(key)}]`;
  });
  return steps.join('');
}

/** The name of the field `up` steps above the end of `path`; empty for a list item. */
export function fieldName(path: Path, up = 0): string {
  const step = path[path.length - 1 - up];
  return typeof step === 'string' ? step : '';
}
