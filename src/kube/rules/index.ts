import { groupBy, groupByEach, memoized } from '../collections';
import type { Diagnostic, Source } from '../diagnostic';
import { Field } from '../field';
import { objectReferenceOf } from '../manifest';
import type { Manifest } from '../types';
import { checkManifest } from './manifest';
import { Inventory, Neighbours, type Surroundings, kindKeysOf } from './neighbours';
import type { Rule } from './rule';
import { manifestReader } from './shape/read';

export { mayBreakRules } from './edits';
export { RULE_CODES, SCHEDULING_FIELDS, SCHEDULING_RULES } from './list';
export type { Edit } from './rule';

export interface JudgeOptions {
  /** Of the objects that name none. */
  readonly namespace: string;
  readonly sourceOf?: (manifest: Manifest) => Source | undefined;
  /** Judges only these. The other manifests are still there to be referred to. */
  readonly only?: (manifest: Manifest) => boolean;
  /** Only these rules, besides the shapes of the fields. */
  readonly rules?: readonly Rule[];
}

/** What the one set of rules finds in manifests from any tool, which go to one cluster. */
export function judgeManifests(manifests: readonly Manifest[], options: JudgeOptions): Diagnostic[] {
  return judgeEach(manifests, options).flatMap(({ diagnostics }) => diagnostics);
}

/** The same, with the manifest in which they were found. */
export function judgeEach(
  manifests: readonly Manifest[],
  { namespace, sourceOf, only, rules }: JudgeOptions,
): { manifest: Manifest; diagnostics: Diagnostic[] }[] {
  const surroundings = surroundingsOf(manifests, namespace);
  return (only ? manifests.filter(only) : manifests).map((manifest) => {
    const object = objectReferenceOf(surroundings.read(manifest).manifest, namespace);
    const field = new Field();
    checkManifest(field, manifest, new Neighbours(surroundings, object.namespace), rules);
    const diagnostics = field.diagnostics.map((diagnostic) => ({
      ...diagnostic,
      object,
      source: sourceOf?.(manifest),
    }));
    return { manifest, diagnostics };
  });
}

function surroundingsOf(manifests: readonly Manifest[], defaultNamespace: string): Surroundings {
  const read = manifestReader(false);
  const inventoryOf = (members: readonly Manifest[]): Inventory[] => {
    const byKind = groupByEach(members, kindKeysOf);
    return [
      new Inventory(byKind, (groupKind) => (byKind.get(groupKind) ?? []).map((manifest) => read(manifest).manifest)),
    ];
  };
  const members = groupBy(manifests, ({ metadata }) => metadata?.namespace || defaultNamespace);
  const inNamespace = memoized((namespace: string) => {
    const inIt = members.get(namespace);
    return inIt ? inventoryOf(inIt) : [];
  });
  let everywhere: Inventory[] | undefined;
  return {
    ours: false,
    defaultNamespace,
    read,
    inNamespace: (namespace = defaultNamespace) => inNamespace(namespace),
    everywhere: () => (everywhere ??= inventoryOf(manifests)),
  };
}
