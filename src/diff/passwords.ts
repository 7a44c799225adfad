// A report is posted on pull requests, so what looks like a password outside a Secret is hidden in it too.
import { valueAt } from '../kube/manifest';
import type { Manifest } from '../kube/types';
import type { Entry } from './entry';
import { identical } from './fields';
import { Meaning, isMap } from './meaning';
import { type Hide, hideInText, hideInUrls, hideValue } from './password-text';
import { type Path, fieldName } from './path';
import type { Change, Consequence, DiffReport, FieldChange } from './report';
import { isSecretBelow, isSecretName } from './secret-names';
import { HIDDEN, Hidden } from './secrets';

/** In the place of a password that the old side did not have, so that its line shows as changed. */
const HIDDEN_AND_NEW = '(hidden, new)';
const hideAll: Hide = () => HIDDEN;

export function withPasswordsHidden(report: DiffReport): DiffReport {
  return {
    ...report,
    changes: report.changes.map(hiddenInChange),
    notes: report.notes.map((note) => hideInUrls(note, hideAll)),
  };
}

function hiddenInChange(change: Change): Change {
  const { before, after, fields } = change;
  const consequences = change.consequences.map(hiddenInConsequence);
  if (!before || !after) return { ...change, consequences, before: hiddenInEntry(before), after: hiddenInEntry(after) };
  const meaning = Meaning.of(after.manifest);
  return { ...change, consequences, fields: fields.map((field) => hiddenInPath(hiddenInField(field, meaning))) };
}

/** A message may quote a value that is out of place, such as a URL that stands for a host. */
function hiddenInConsequence({ code, severity, message, fix }: Consequence): Consequence {
  return { code, severity, message: hideInUrls(message, hideAll), fix: fix && hideInUrls(fix, hideAll) };
}

/** The item of a list is named by one of its values. */
function hiddenInPath(field: FieldChange): FieldChange {
  if (!field.path.some((step) => typeof step !== 'string' && /[@=]/.test(step.name))) return field;
  const path = field.path.map((step) => (typeof step === 'string' ? step : { name: hideInText(step.name, hideAll) }));
  return { ...field, path };
}

function hiddenInEntry(entry: Entry | undefined): Entry | undefined {
  if (!entry) return undefined;
  return { ...entry, manifest: hidden(entry.manifest, [], Meaning.of(entry.manifest), hideAll) as Manifest };
}

function hiddenInField(field: FieldChange, meaning: Meaning): FieldChange {
  if (field.reordered) return field;
  const known = new Set<string>();
  const before = hidden(field.before, field.path, meaning, (password) => {
    known.add(password);
    return HIDDEN;
  });
  const after = hidden(field.after, field.path, meaning, (password) =>
    known.size === 0 || known.has(password) ? HIDDEN : HIDDEN_AND_NEW,
  );
  if (before === field.before && after === field.after) return field;
  const isWhole = before === HIDDEN && after === HIDDEN_AND_NEW;
  // Passwords that only change places would print as no change.
  if (isWhole || identical(before, after))
    return { ...field, before: new Hidden(field.before), after: new Hidden(field.after) };
  return { ...field, before, after };
}

function hidden(value: unknown, path: Path, meaning: Meaning, hide: Hide): unknown {
  if (Array.isArray(value)) {
    return value.map((item: unknown, index) => {
      const flag: unknown = value[index - 1];
      const followsFlag = typeof flag === 'string' && /^-[\w.-]+$/.test(flag) && isSecretName(flag);
      if (followsFlag && typeof item === 'number') return hide(String(item));
      if (followsFlag && typeof item === 'string' && !item.startsWith('--')) return hideValue(item, hide);
      const name = valueAt(item, ['name']) ?? valueAt(item, ['key']);
      return hidden(
        item,
        isMap(item) ? [...path, { name: typeof name === 'string' ? name : '' }] : path,
        meaning,
        hide,
      );
    });
  }
  if (isMap(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, child]) => [key, hidden(child, [...path, key], meaning, hide)]),
    );
  }
  if (typeof value === 'number') return holdsSecret(path, meaning) ? hide(String(value)) : value;
  if (typeof value !== 'string') return value;
  return holdsSecret(path, meaning) ? hideValue(value, hide) : hideInText(value, hide);
}

function holdsSecret(path: Path, meaning: Meaning): boolean {
  const [name, item] = [fieldName(path), path.at(-2)];
  // Variables that repeat a name are told apart by their index, which does not say whether they are secret.
  if (name === 'value' && typeof item === 'object') {
    if (isSecretName(item.name) || (fieldName(path, 2) === 'env' && /^\d+$/.test(item.name))) return true;
  }
  const parent = fieldName(path, typeof item === 'object' ? 2 : 1);
  if (!isSecretName(name) && !isSecretBelow(parent, name)) return false;
  // A variable that is written as `NAME: value` is a mistake, and its value a password all the same.
  return parent === 'env' || meaning.hasUsersKeys(path.slice(0, -1));
}
