// What the one set of rules finds on the new side and did not on the old.
import { groupByEach } from '../../kube/collections';
import { type Diagnostic, formatFieldPath } from '../../kube/diagnostic';
import { type JudgeOptions, SCHEDULING_RULES, judgeEach } from '../../kube/rules';
import type { Manifest } from '../../kube/types';
import type { Entry } from '../entry';
import { type Consequence, type FieldChange, isChanged } from '../report';
import type { Side } from '../side';
import type { Context } from './context';
import { areHarmless, isScheduling } from './edits';

/** `folded` are the changes that the report leaves out of its objects. */
export function addBrokenRules(context: Context, folded: readonly FieldChange[]): void {
  const changed = context.changes.filter(isChanged);
  const isRelease =
    changed.every(({ before, after }) => before && after) &&
    areHarmless([...changed.flatMap(({ fields }) => fields), ...folded], context.after);
  const subjects = isRelease ? changed.filter(({ fields }) => fields.some(isScheduling)) : context.changes;
  const rules = isRelease ? SCHEDULING_RULES : undefined;
  const is = judge(
    context.after,
    subjects.map(({ after }) => after),
    rules,
    ({ read }) => read.manifest,
  );
  // An object that did not change is judged in the same form on both sides, though one of them may be live.
  const was = judge(
    context.before,
    [...is.keys()].map((entry) => context.changeOf(entry)?.before),
    rules,
    (entry) => {
      const change = context.changeOf(entry);
      return (entry.isLive && change?.after && !isChanged(change) ? change.after : entry).read.manifest;
    },
  );
  for (const [entry, found] of is) {
    const change = context.changeOf(entry);
    const unexplained = found.filter(({ path }) => !context.isExplained(entry, path));
    change?.consequences.unshift(...newAmong(unexplained, (change.before && was.get(change.before)) ?? []));
  }
}

function newAmong(found: readonly Diagnostic[], earlier: readonly Diagnostic[]): Consequence[] {
  const known = groupByEach(earlier, (diagnostic) => [sortOf(diagnostic)]);
  // Those that are word for word as before go first, so that it is the new one of a sort that is left.
  const changed = found.filter((diagnostic) => !takeOut(known.get(sortOf(diagnostic)), diagnostic));
  return changed
    .filter((diagnostic) => !known.get(sortOf(diagnostic))?.pop())
    .map(({ code, severity, path, message, fix }) => ({
      code,
      severity,
      message: path.length > 0 ? `${formatFieldPath(path)}: ${message}` : message,
      fix,
    }));
}

/** The same for one fault on both sides, though its list item moved or its message names another value. */
function sortOf({ code, severity, path }: Diagnostic): string {
  return `${code} ${severity} ${formatFieldPath(path.filter((step) => typeof step !== 'number'))}`;
}

function takeOut(known: Diagnostic[] | undefined, { message }: Diagnostic): boolean {
  const index = known?.findIndex((old) => old.message === message) ?? -1;
  if (index >= 0) known?.splice(index, 1);
  return index >= 0;
}

function judge(
  side: Side,
  entries: readonly (Entry | undefined)[],
  rules: JudgeOptions['rules'],
  manifestOf: (entry: Entry) => Manifest,
): ReadonlyMap<Entry, readonly Diagnostic[]> {
  const subjects = new Set(entries);
  const found = new Map<Entry, Diagnostic[]>();
  for (const cluster of subjects.size > 0 ? side.clusters() : []) {
    const own = cluster.filter((entry) => subjects.has(entry) && !found.has(entry));
    const byManifest = new Map(own.map((entry) => [manifestOf(entry), entry]));
    const judged = judgeEach(cluster.map(manifestOf), {
      namespace: side.defaultNamespace,
      rules,
      only: (manifest) => byManifest.has(manifest),
    });
    for (const { manifest, diagnostics } of judged) {
      const entry = byManifest.get(manifest);
      if (entry && diagnostics.length > 0) found.set(entry, diagnostics);
    }
  }
  return found;
}
