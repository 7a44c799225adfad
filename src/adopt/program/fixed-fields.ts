import type { KeyPath } from '../../kube/diagnostic';

const FIXED = /selector$|^matchLabels$|^claims$|^volumeClaimTemplates$/i;

/** Selectors and claim templates cannot change once they are applied, so they use no constant that somebody may edit. */
export function isFixed(path: KeyPath): boolean {
  return path.some((step) => FIXED.test(String(step)));
}
