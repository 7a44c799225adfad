// The tree: manifests with expressions where values go. It is printed as templates, and evaluated without Helm.
import type { KeyPath } from '../../../kube/diagnostic';

/** `Values` or `Release`, then keys. Below a list stands `EACH`, or the index of a stand-in item. */
export type ValuePath = KeyPath;

/** In a path, the item that a loop over the list is at. */
export const EACH = -1;

export type ValueType = 'text' | 'number' | 'boolean' | 'map' | 'list' | 'env' | 'spread';

export type Operation =
  | 'all'
  | 'any'
  | 'not'
  | 'equals'
  | 'isOneOf'
  | 'isMissing'
  | 'contains'
  | 'hasKey'
  | 'hasVariable'
  | 'hasSelector'
  | 'either'
  | 'textOr'
  | 'numberOr'
  | 'optional'
  | 'join'
  | 'digits'
  | 'shorten'
  | 'list'
  | 'concat'
  | 'keys'
  | 'only'
  | 'inner'
  | 'omit'
  | 'constraint';

export interface Constant {
  readonly is: 'constant';
  readonly value: unknown;
}

export interface Value {
  readonly is: 'value';
  readonly path: ValuePath;
  readonly type: ValueType;
}

export interface Call {
  readonly is: 'call';
  readonly operation: Operation;
  readonly args: readonly Expression[];
}

/** Text that the chart defines once, as a named template. */
export interface Named {
  readonly is: 'named';
  readonly name: string;
  readonly text: Expression;
}

/** The checksum of ConfigMaps, which are named by their keys in the tree. */
export interface Checksum {
  readonly is: 'checksum';
  readonly objects: readonly string[];
}

export type Expression = Constant | Value | Call | Named | Checksum;

export interface Collection {
  readonly is: 'map' | 'list';
  readonly entries: readonly Entry[];
}

export interface Branch {
  readonly is: 'branch';
  readonly test: Expression;
  readonly ifTrue: Node;
  readonly ifFalse: Node;
}

export type Node = Expression | Collection | Branch;

interface Conditional {
  /** The entry is there only if this holds. */
  readonly when: Expression;
}

export interface Field extends Conditional {
  readonly is: 'field';
  readonly key: string;
  readonly node: Node;
}

export interface Item extends Conditional {
  readonly is: 'item';
  readonly node: Node;
}

/** All the keys of a map, or all the items of a list. */
export interface Splice extends Conditional {
  readonly is: 'splice';
  readonly of: Expression;
}

/** Entries of a list that are repeated for each item of a value. */
export interface Loop extends Conditional {
  readonly is: 'loop';
  readonly over: Value;
  readonly body: readonly Entry[];
}

export type Entry = Field | Item | Splice | Loop;

/** A check that makes Helm fail on values that would give wrong manifests. */
export interface Guard extends Conditional {
  /** The conditions and loops around the place that it guards, from the outside in. */
  readonly within: readonly ({ readonly when: Expression } | { readonly over: Value })[];
  readonly check: string;
  /** What the message calls the values that are checked. */
  readonly subject: string;
  readonly args: readonly Expression[];
  /** The name of a template that holds all but the first of `args`, where they are long. */
  readonly alias?: string;
  /** The only texts that pass, where they can be listed. */
  readonly allowed?: readonly string[];
}

export interface Tree {
  /** Each object's key is its kind and its construct's path. */
  readonly objects: readonly Field[];
  readonly guards: readonly Guard[];
}

export const constant = (value: unknown): Constant => ({ is: 'constant', value });
export const value = (path: ValuePath, type: ValueType): Value => ({ is: 'value', path, type });
export const call = (operation: Operation, ...args: Expression[]): Call => ({ is: 'call', operation, args });
export const ALWAYS = constant(true);
export const NEVER = constant(false);
export const field = (key: string, node: Node, when: Expression = ALWAYS): Field => ({ is: 'field', when, key, node });
export const item = (node: Node, when: Expression = ALWAYS): Item => ({ is: 'item', when, node });
export const splice = (of: Expression): Splice => ({ is: 'splice', when: ALWAYS, of });
export const loop = (over: Value, ...body: Entry[]): Loop => ({ is: 'loop', when: ALWAYS, over, body });
export const map = (...entries: Entry[]): Collection => ({ is: 'map', entries });

/** Pieces of text as one, with no needless step. */
export function joined(pieces: readonly Expression[]): Expression {
  const parts: Expression[] = [];
  for (const part of pieces.flatMap((piece) =>
    piece.is === 'call' && piece.operation === 'join' ? piece.args : piece,
  )) {
    const last = parts.at(-1);
    if (part.is !== 'constant') parts.push(part);
    else if (last?.is === 'constant') parts.splice(-1, 1, constant(`${String(last.value)}${String(part.value)}`));
    else if (part.value !== '') parts.push(part);
  }
  return parts.length > 1 ? call('join', ...parts) : (parts[0] ?? constant(''));
}

export function isCollection(node: Node): node is Collection {
  return node.is === 'map' || node.is === 'list';
}

export function isExpression(node: Node): node is Expression {
  return node.is !== 'branch' && !isCollection(node);
}

/** The node of a map's field. */
export function fieldOf(node: Node | undefined, ...keys: readonly string[]): Node | undefined {
  return keys.reduce((parent, key) => {
    const fields = parent?.is === 'map' ? parent.entries.filter((entry) => entry.is === 'field') : [];
    return fields.find((one) => one.key === key)?.node;
  }, node);
}

export function constantText(node: Node | undefined): string | undefined {
  return node?.is === 'constant' && typeof node.value === 'string' ? node.value : undefined;
}

/** What a map holds if it is one value, whole. */
export function soleSplice(node: Node | undefined): Expression | undefined {
  const [entry, other] = node && isCollection(node) ? node.entries : [];
  return entry?.is === 'splice' && !other && same(entry.when, ALWAYS) ? entry.of : undefined;
}

const fingerprints = new WeakMap<object, string>();

/** Text that is equal for equal parts of a tree. */
export function fingerprint(part: object): string {
  // Lists are mostly paths, which are short and made anew.
  if (Array.isArray(part)) return JSON.stringify(part);
  let text = fingerprints.get(part);
  if (text === undefined) fingerprints.set(part, (text = JSON.stringify(part)));
  return text;
}

export function same(one: object, other: object): boolean {
  return one === other || ((one as Node).is === (other as Node).is && fingerprint(one) === fingerprint(other));
}

/** Every value that a part of a tree reads. */
export function valuesIn(part: unknown, found: Value[] = []): Value[] {
  if (typeof part !== 'object' || part === null) return found;
  const { is } = part as Partial<Node>;
  if (is === 'value') found.push(part as Value);
  else if (is !== 'constant') for (const child of Object.values(part)) valuesIn(child, found);
  return found;
}

/** A copy of a part of a tree, in which each value has the path that `change` gives. */
export function withPaths<Part>(part: Part, change: (path: ValuePath) => ValuePath): Part {
  if (typeof part !== 'object' || part === null) return part;
  if (Array.isArray(part)) return part.map((child: unknown) => withPaths(child, change)) as Part;
  const node = part as unknown as Node;
  if (node.is === 'constant') return part;
  if (node.is === 'value') return value(change(node.path), node.type) as Part;
  return Object.fromEntries(Object.entries(part).map(([key, child]) => [key, withPaths(child, change)])) as Part;
}
