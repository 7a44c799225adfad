// Changes in the terms in which the rules say what they mind.
import { startsWith } from '../../kube/manifest';
import { type Edit, SCHEDULING_FIELDS, mayBreakRules } from '../../kube/rules';
import { type Path, fieldName } from '../path';
import type { FieldChange } from '../report';
import type { Side } from '../side';

const POD = ['spec', 'template', 'spec'];

export function isScheduling({ path }: FieldChange): boolean {
  return startsWith(path, POD) && SCHEDULING_FIELDS.includes(path[POD.length] as string);
}

/** Whether these changes can make no rule find anything new in `side`, apart from those on scheduling. */
export function areHarmless(fields: readonly FieldChange[], side: Side): boolean {
  const edits: Edit[] = [];
  for (const field of fields) {
    if (isScheduling(field)) continue;
    const { path, before, after } = field;
    const of = editedAt(path);
    if (!of || typeof before !== 'string' || typeof after !== 'string') return false;
    edits.push({ of, key: fieldName(path), before, after });
  }
  return !mayBreakRules(
    edits,
    side.entries.map(({ manifest }) => manifest),
  );
}

function editedAt(path: Path): Edit['of'] | undefined {
  const owner = fieldName(path, 2);
  if (owner === 'metadata' && fieldName(path, 1) === 'labels') return 'label';
  if (owner === 'containers' && fieldName(path) === 'image') return 'image';
  return owner === 'env' && fieldName(path) === 'value' ? 'variable' : undefined;
}
