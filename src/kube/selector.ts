import type { LabelSelector, StringMap } from './types';

export function labelValue(labels: StringMap, key: string): string | undefined {
  const value = labels[key];
  // No inherited property is text.
  return typeof value === 'string' || Object.hasOwn(labels, key) ? value : undefined;
}

/** Whether every one of `wanted` is among `labels`. */
export function hasLabels(labels: StringMap, wanted: StringMap): boolean {
  for (const key in wanted) if (labelValue(labels, key) !== wanted[key]) return false;
  return true;
}

/** Kubernetes' rule: a missing selector matches nothing, and an empty one everything. */
export function selectorMatches(selector: LabelSelector | null | undefined, labels: StringMap): boolean {
  if (!selector || !hasLabels(labels, selector.matchLabels ?? {})) return false;
  return (selector.matchExpressions ?? []).every(({ key, operator, values }) => {
    const value = labelValue(labels, key);
    const listed = value !== undefined && (values ?? []).includes(value);
    if (operator === 'In') return listed;
    if (operator === 'NotIn') return !listed;
    if (operator === 'Exists') return value !== undefined;
    return operator === 'DoesNotExist' && value === undefined;
  });
}

/** The label keys that a selector names, once for each mention. */
export function selectorKeys(selector: LabelSelector | null | undefined): string[] {
  return [...Object.keys(selector?.matchLabels ?? {}), ...(selector?.matchExpressions ?? []).map(({ key }) => key)];
}

export function isEmptySelector(selector: LabelSelector | null | undefined): boolean {
  return !selector?.matchExpressions?.length && Object.keys(selector?.matchLabels ?? {}).length === 0;
}

/** A selector as `kubectl -l` takes it. */
export function formatSelector(selector: LabelSelector): string {
  const expressions = (selector.matchExpressions ?? []).map(({ key, operator, values }) => {
    if (operator === 'Exists') return key;
    if (operator === 'DoesNotExist') return `!${key}`;
    return `${key} ${operator === 'In' ? 'in' : 'notin'} (${(values ?? []).join(',')})`;
  });
  return [
    ...Object.entries(selector.matchLabels ?? {}).map(([key, value]) => `${key}=${value}`),
    ...expressions,
  ].join();
}
