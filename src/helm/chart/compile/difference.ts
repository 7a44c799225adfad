import type { KeyPath } from '../../../kube/diagnostic';
import { valueAt } from '../../../kube/manifest';

/** Where two pieces of data first differ. A key that is undefined counts as left out. */
export function firstDifference(one: unknown, other: unknown): KeyPath | undefined {
  if (one === other) return undefined;
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return [];
  if (Array.isArray(one) !== Array.isArray(other)) return [];
  for (const key of new Set([...Object.keys(one), ...Object.keys(other)])) {
    const rest = firstDifference(valueAt(one, [key]), valueAt(other, [key]));
    if (rest) return [Array.isArray(one) ? Number(key) : key, ...rest];
  }
  return undefined;
}
