import { ApiObject, type Chart } from 'cdk8s';
import { type Diagnostic, type FieldPath, type KeyPath, formatFieldPath } from '../../kube/diagnostic';
import { isRecord, valueAt } from '../../kube/manifest';
import { propBehind } from './prop-behind';
import { keysOfProp } from './props/origins';
import { tracedProps } from './props/service';
import type { Release } from './release';
import type { Values } from './schema/values';

/** A problem that synth found in `chart`, told in terms of the values and at their line. */
export function locate(problem: Diagnostic, release: Release, chart: Chart): Diagnostic {
  const { values } = release;
  const { props, origins } = tracedProps(release);
  const prop = withIndexes(props, propBehind(problem, props, origins));
  const unwritten = (key: KeyPath): number => key.length - writtenPart(values, key).length;
  const key = keysOfProp(origins, prop).reduce((best, other) => (unwritten(other) < unwritten(best) ? other : best));
  const written = writtenPart(values, key);
  const { object, message } = problem;
  // The cause may be the default of a key that the values leave out.
  const path =
    keyHolding(values, written, refusedValue(problem, chart)) ?? (object && written.length > 0 ? written : key);
  const field = object && `${object.kind} ${formatFieldPath(problem.path)}`.trim();
  return {
    ...problem,
    object: undefined,
    path,
    source: release.sourceOf(path),
    message: field ? `${message} (${field})` : message,
  };
}

/** What the manifest has at the problem's path. */
function refusedValue({ source, path }: Diagnostic, chart: Chart): unknown {
  const place = source && 'construct' in source ? source.construct : undefined;
  const object = chart.node.findAll().find(({ node }) => node.path === place);
  if (!ApiObject.isApiObject(object)) return undefined;
  const manifest: unknown = object.toJson();
  return valueAt(manifest, withIndexes(manifest, path));
}

/** The one key below `path` that holds the text, or the end of it, as in an object's name. */
function keyHolding(values: Values, path: KeyPath, text: unknown): KeyPath | undefined {
  if (typeof text !== 'string') return undefined;
  const holders = (node: unknown, at: KeyPath): KeyPath[] => {
    if (at.at(-1) === text) return [at];
    if (typeof node === 'string') return node === text || text.endsWith(`-${node}`) ? [at] : [];
    if (Array.isArray(node)) return node.flatMap((item, index) => holders(item, [...at, index]));
    return isRecord(node) ? Object.entries(node).flatMap(([key, item]) => holders(item, [...at, key])) : [];
  };
  const found = holders(valueAt(values, path), path);
  return found.length === 1 ? found[0] : undefined;
}

/** `path` in `data`, with each item that is given by its name found in its list or map. */
function withIndexes(data: unknown, path: FieldPath): KeyPath {
  const plain: (string | number)[] = [];
  for (const step of path) {
    const parent = valueAt(data, plain);
    if (typeof step !== 'object') plain.push(step);
    else if (Array.isArray(parent)) plain.push(parent.findLastIndex((item) => valueAt(item, ['name']) === step.name));
    else plain.push(step.name);
  }
  return plain;
}

/** As much of `path` as the values have. */
function writtenPart(values: Values, path: KeyPath): KeyPath {
  const missing = path.findIndex((_, index) => valueAt(values, path.slice(0, index + 1)) === undefined);
  return missing < 0 ? path : path.slice(0, missing);
}
