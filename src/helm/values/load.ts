import { type KeyPath, formatSource } from '../../kube/diagnostic';
import { MIB, displayPath, readText } from '../../kube/read-text';
import { parseValues } from './parse';
import { type SetFlag, assign, parseAssignments } from './set';
import { type KeyDiagnostic, type MapNode, type ValueNode, emptyMap, isNull, mergeInto } from './tree';

const MAX_VALUES_BYTES = MIB;

export interface ValuesFile {
  /** How messages name the file. */
  readonly name: string;
  readonly text: string;
}

export interface ValuesSources {
  readonly files: readonly ValuesFile[];
  readonly set?: readonly string[];
  readonly setString?: readonly string[];
}

export interface MergedValues {
  /** Nulls are still in it: a schema reads them as removed keys. */
  readonly root: MapNode;
  /** Keys that do not reach the chart. */
  readonly ignored: readonly KeyDiagnostic[];
  readonly warnings: readonly KeyDiagnostic[];
}

export function readValuesFile(path: string): ValuesFile {
  return { name: displayPath(path), text: readText(path, MAX_VALUES_BYTES) };
}

/**
 * Merges in Helm's order: the files, then every `--set`, then every `--set-string`.
 * Any of them may nest its values under the name of the `chart`, as for a dependency of an umbrella chart.
 */
export function mergeValues({ files, set = [], setString = [] }: ValuesSources, chart: string): MergedValues {
  const root = emptyMap(files[0] ? { file: files[0].name } : { argument: '--set' });
  const ignored: KeyDiagnostic[] = [];
  const warnings: KeyDiagnostic[] = [];

  for (const { name, text } of files) {
    const documents = parseValues(text, name);
    if (documents[1]) {
      warnings.push({
        code: 'second-document',
        severity: 'warning',
        path: [],
        source: documents[1].source,
        message: 'starts a second document, which is merged as in Helm 4; Helm 3 reads only the first',
        fix: 'remove the --- line, or the document',
      });
    }
    for (const document of documents) {
      mergeInto(root, unnest(document, chart, ignored), (path, earlier, later) => {
        if (isBareKey(later) && !isEmpty(earlier)) warnings.push(wipedByBareKey(path, earlier, later));
      });
    }
  }

  const apply = (flag: SetFlag, argument: string): void => {
    for (const { path, value } of parseAssignments(argument, flag)) {
      assign(root, { path: path[0] === chart && typeof path[1] === 'string' ? path.slice(1) : path, value });
    }
  };
  for (const argument of set) apply('--set', argument);
  for (const argument of setString) apply('--set-string', argument);
  return { root, ignored, warnings };
}

function isBareKey(node: ValueNode): boolean {
  return node.shape === 'scalar' && node.value === null && node.text === '';
}

function isEmpty(node: ValueNode): boolean {
  return node.shape === 'scalar' ? isNull(node) : (node.shape === 'map' ? node.entries.size : node.items.length) === 0;
}

/** That happens when the last key below it is commented out. */
function wipedByBareKey(path: KeyPath, earlier: ValueNode, bare: ValueNode): KeyDiagnostic {
  return {
    code: 'bare-key',
    severity: 'warning',
    path,
    source: bare.source,
    message: `has nothing after it, which Helm reads as null, so it removes what ${formatSource(earlier.source)} sets`,
    fix: 'delete the line to keep that, or write null to remove it',
  };
}

/** The part of a document that reaches the chart. */
function unnest(document: MapNode, chart: string, ignored: KeyDiagnostic[]): MapNode {
  const nested = document.entries.get(chart);
  if (nested?.shape !== 'map') return document;
  for (const [key, node] of document.entries) {
    if (node === nested || isNull(node)) continue;
    ignored.push({
      code: 'no-effect',
      severity: 'warning',
      path: [key],
      source: node.source,
      message: `is beside ${chart}, not under it, so it has no effect`,
      fix: `move it under ${chart}, or remove it`,
    });
  }
  return nested;
}
