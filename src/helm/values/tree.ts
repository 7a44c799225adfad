import type { Diagnostic, KeyPath, Source } from '../../kube/diagnostic';
import type { Scalar } from '../../kube/yaml/scalars';

/** A problem with one key. */
export interface KeyDiagnostic extends Diagnostic {
  readonly path: KeyPath;
  readonly source: Source;
}

/** A value as the user wrote it. Its source is a line of a file, or the flag that set it. */
export type ValueNode = ScalarNode | ListNode | MapNode;

export interface ScalarNode {
  readonly shape: 'scalar';
  readonly source: Source;
  /** What was typed, such as `1.10`. It is empty for a key with nothing after it. */
  readonly text: string;
  /** What Helm makes of it, such as 1.1. */
  readonly value: Scalar;
}

export interface ListNode {
  readonly shape: 'list';
  readonly source: Source;
  /** `--set` can leave gaps. */
  readonly items: (ValueNode | undefined)[];
}

export interface MapNode {
  readonly shape: 'map';
  readonly source: Source;
  readonly entries: Map<string, ValueNode>;
}

export function emptyMap(source: Source): MapNode {
  return { shape: 'map', source, entries: new Map() };
}

export function isNull(node: ValueNode): boolean {
  return node.shape === 'scalar' && node.value === null;
}

/** Is told of a value that a later one takes the place of. */
export type OnReplace = (path: KeyPath, earlier: ValueNode, later: ValueNode) => void;

/** Merges `later` into `base` as Helm merges values files: maps key by key, and anything else is replaced whole. */
export function mergeInto(base: MapNode, later: MapNode, onReplace?: OnReplace, path: KeyPath = []): void {
  for (const [key, node] of later.entries) {
    const earlier = base.entries.get(key);
    if (earlier?.shape === 'map' && node.shape === 'map') {
      mergeInto(earlier, node, onReplace, [...path, key]);
    } else {
      if (earlier) onReplace?.([...path, key], earlier, node);
      base.entries.set(key, node);
    }
  }
}

export function childOf(node: ValueNode, key: string | number): ValueNode | undefined {
  if (node.shape === 'map') return node.entries.get(String(key));
  return node.shape === 'list' && typeof key === 'number' ? node.items[key] : undefined;
}

/** Where the value at `path` was written, or else the nearest value around it. */
export function sourceOf(root: ValueNode, [key, ...rest]: KeyPath): Source {
  const child = key === undefined ? undefined : childOf(root, key);
  return child ? sourceOf(child, rest) : root.source;
}

/** A path as `--set` spells it, such as `tolerations[0].key`. */
export function formatPath(path: KeyPath): string {
  return path
    .map((key, index) => (typeof key === 'number' ? `[${key}]` : (index > 0 ? '.' : '') + key.replaceAll('.', '\\.')))
    .join('');
}

/** What sort of value it is, for a message that must not repeat it. */
export function describeShape(node: ValueNode): string {
  if (node.shape !== 'scalar') return `a ${node.shape}`;
  if (node.value === null) return 'empty';
  return typeof node.value === 'string' ? 'text' : `a ${typeof node.value}`;
}

/** The value at `path` as a message names it: by its sort alone, where it may be a password. */
export function describe(node: ValueNode, path: KeyPath): string {
  if (node.shape !== 'scalar' || node.value === null || path.some(mayHoldPassword)) return describeShape(node);
  if (typeof node.value !== 'string') return node.text;
  return `the text ${JSON.stringify(node.text.length > 60 ? `${node.text.slice(0, 60)}…` : node.text)}`;
}

function mayHoldPassword(key: string | number): boolean {
  return typeof key === 'string' && /env$|args$|secret|passw|credential|token$/i.test(key);
}
