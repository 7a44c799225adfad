// Judging every object takes as long as reading it, and most changes are releases, which few rules can mind.
import { isRecord } from '../manifest';
import type { Manifest } from '../types';
import { RULES } from './list';
import type { Edit } from './rule';

const MINDS = RULES.flatMap(({ minds }) => minds ?? []);

/** Whether these edits may make a rule find something new in `manifests`, which already have them. */
export function mayBreakRules(edits: readonly Edit[], manifests: readonly Manifest[]): boolean {
  if (edits.some((edit) => MINDS.some((minds) => minds(edit)))) return true;
  const labelKeys = new Set<unknown>();
  for (const { of, key } of edits) if (of === 'label') labelKeys.add(key);
  return labelKeys.size > 0 && manifests.some(({ spec }) => mentions(spec, labelKeys));
}

/** Whether a selector of any sort may name one of these labels. */
function mentions(value: unknown, keys: ReadonlySet<unknown>): boolean {
  if (Array.isArray(value)) return value.some((item) => mentions(item, keys));
  if (!isRecord(value)) return keys.has(value);
  for (const key in value) {
    if (key !== 'metadata' && key !== 'containers' && (keys.has(key) || mentions(value[key], keys))) return true;
  }
  return false;
}
