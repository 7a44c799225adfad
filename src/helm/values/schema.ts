import type { KeyPath, Source } from '../../kube/diagnostic';
import type { Scalar } from '../../kube/yaml/scalars';
import { type KeyDiagnostic, type MapNode, type ValueNode, describe, describeShape, isNull } from './tree';

// Schemas of our own, because only the schema can say whether `1.10` is text, and it must see each value's line.

export type JsonSchema = Readonly<Record<string, unknown>>;

/** An editor judges a file as it is typed. A chart is stricter, since its templates print what Helm has read. */
export type JsonReader = 'editor' | 'chart';

/** What a value must be: it reads the value, reports what is wrong with it, and describes it to editors. */
export interface Schema<T> {
  readonly shapes: readonly ValueNode['shape'][];
  /** Completes "use …". */
  readonly expected: string;
  /** Is given only a node of one of `shapes`. Undefined means that the node is not what is expected. */
  readonly read: (node: ValueNode, path: KeyPath, findings: Findings) => T | undefined;
  readonly toJson: (reader: JsonReader) => JsonSchema;
  /** The schemas one level down, by key; `*` stands for any key or index. */
  readonly children?: Fields;
  /** What null gives, where that is not the default. */
  readonly whenRemoved?: T;
  /** The value that changes nothing, whatever the other keys are. */
  readonly byDefault?: Scalar;
}

export type Fields = Readonly<Record<string, Schema<unknown>>>;
export type Infer<S> = S extends Schema<infer T> ? T : never;
type ObjectOf<F extends Fields, Required extends keyof F> = { readonly [K in Required]: Infer<F[K]> } & {
  readonly [K in Exclude<keyof F, Required>]?: Infer<F[K]>;
};

export interface UnknownKey {
  readonly path: KeyPath;
  readonly source: Source;
  /** The real keys beside it. */
  readonly siblings: readonly string[];
}

export interface Findings {
  readonly errors: KeyDiagnostic[];
  readonly unknown: UnknownKey[];
}

/** The value of `node`, which is whole only if no error was added to `findings`. */
export function readNode<T>(schema: Schema<T>, node: ValueNode, path: KeyPath, findings: Findings): T | undefined {
  const fits = schema.shapes.includes(node.shape) && !isNull(node);
  const value = fits ? schema.read(node, path, findings) : undefined;
  if (value !== undefined) return value;
  // Text where a map or a list belongs may be anything, such as NAME=password.
  const found = schema.shapes.includes('scalar') ? describe(node, path) : describeShape(node);
  findings.errors.push(errorAt('invalid-value', path, node.source, `is ${found}`, `use ${schema.expected}`));
  return undefined;
}

function errorAt(code: string, path: KeyPath, source: Source, message: string, fix: string): KeyDiagnostic {
  return { code, severity: 'error', path, source, message, fix };
}

/** Adds the text that an editor shows for a key, and its default. */
export function doc<T>(text: string, schema: Schema<T>, byDefault?: Scalar): Schema<T> {
  const description = byDefault === undefined ? text : `${text} Default: ${byDefault}.`.trimStart();
  return { ...withJson(schema, { description, default: byDefault }), byDefault };
}

/** Adds to the JSON schema alone: for what synth checks, and an editor or a chart would not. */
export function withJson<T>(schema: Schema<T>, more: JsonSchema): Schema<T> {
  return { ...schema, toJson: (reader) => ({ ...more, ...schema.toJson(reader) }) };
}

/** In Helm, null also removes a chart's default, so a switch that is on by default goes off. */
export function removable<T>(schema: Schema<T>, whenRemoved: NoInfer<T>): Schema<T> {
  return { ...schema, whenRemoved };
}

/** The first of two schemas that takes the value's shape. */
export function either<A, B>(first: Schema<A>, second: Schema<B>): Schema<A | B> {
  return {
    shapes: [...first.shapes, ...second.shapes],
    expected: `${first.expected}, or ${second.expected}`,
    read: (node, path, findings) => (first.shapes.includes(node.shape) ? first : second).read(node, path, findings),
    toJson: (reader) => ({ anyOf: [first.toJson(reader), second.toJson(reader)] }),
    children: { ...first.children, ...second.children },
  };
}

/** A list. Charts often spell an empty one `{}`. */
export function list<T>(item: Schema<T>): Schema<T[]> {
  return {
    shapes: ['list', 'map'],
    expected: 'a list, with a dash before each item',
    read: (node, path, findings) => {
      if (node.shape !== 'list') return (node as MapNode).entries.size === 0 ? [] : undefined;
      const gap = node.items.findIndex((child) => child === undefined);
      if (gap >= 0) {
        const [message, fix] = ['is missing, though a later item is set', 'count list items from 0, with no gap'];
        findings.errors.push(errorAt('missing-value', [...path, gap], { argument: '--set' }, message, fix));
      }
      return node.items.flatMap((child, index) => {
        const value = child && readNode(item, child, [...path, index], findings);
        return value === undefined ? [] : [value];
      });
    },
    toJson: (reader) => {
      const json = { type: 'array', items: item.toJson(reader) };
      return reader === 'editor' ? orEmpty(json) : json;
    },
    children: { '*': item },
  };
}

/** A map whose keys the user chooses. */
export function mapOf<T>(value: Schema<T>): Schema<Readonly<Record<string, T>>> {
  return {
    shapes: ['map', 'list'],
    expected: 'a map of keys and values',
    read: (node, path, findings) => {
      if (node.shape !== 'map') return node.shape === 'list' && node.items.length === 0 ? {} : undefined;
      const result: Record<string, T> = {};
      for (const [key, child] of node.entries) {
        const read = isNull(child) ? undefined : readNode(value, child, [...path, key], findings);
        if (read !== undefined) result[key] = read;
      }
      return result;
    },
    toJson: (reader) => {
      const json = { type: 'object', additionalProperties: nullable(value.toJson(reader)) };
      return reader === 'editor' ? orEmpty(json) : json;
    },
    children: { '*': value },
  };
}

/** A map of known keys. Require keys only inside lists: elsewhere a later file may add them. */
export function object<F extends Fields, Required extends keyof F & string = never>(
  fields: F,
  required: readonly Required[] = [],
): Schema<ObjectOf<F, Required>> {
  return {
    shapes: ['map'],
    expected: `a map with keys such as ${Object.keys(fields).slice(0, 3).join(', ')}`,
    read: (node, path, findings) => {
      const { entries, source } = node as MapNode;
      const result: Record<string, unknown> = {};
      for (const [key, child] of entries) {
        const field = Object.hasOwn(fields, key) ? fields[key] : undefined;
        let value: unknown;
        if (isNull(child)) value = field?.whenRemoved;
        else if (field) value = readNode(field, child, [...path, key], findings);
        else findings.unknown.push({ path: [...path, key], source: child.source, siblings: Object.keys(fields) });
        if (value !== undefined) result[key] = value;
      }
      for (const key of required) {
        const child = entries.get(key);
        if (child && !isNull(child)) continue;
        const fix = `set it to ${fields[key]?.expected ?? 'a value'}`;
        findings.errors.push(errorAt('missing-value', [...path, key], source, 'is missing', fix));
      }
      return result as ObjectOf<F, Required>;
    },
    toJson: (reader) => ({
      type: 'object',
      properties: Object.fromEntries(
        Object.entries(fields).map(([key, field]) => {
          const json = field.toJson(reader);
          return [key, required.includes(key as Required) ? json : nullable(json)];
        }),
      ),
      ...(required.length > 0 && { required }),
      additionalProperties: false,
    }),
    children: fields,
  };
}

/** Values files spell nothing as {} or [], whichever the key is. */
export function orEmpty(json: JsonSchema): JsonSchema {
  return { ...json, type: ['array', 'object'], ...('items' in json ? { maxProperties: 0 } : { maxItems: 0 }) };
}

export function nullable(json: JsonSchema): JsonSchema {
  if (Array.isArray(json.anyOf)) return { ...json, anyOf: [...(json.anyOf as unknown[]), { type: 'null' }] };
  if (Array.isArray(json.enum)) return { ...json, enum: [...(json.enum as unknown[]), null] };
  return { ...json, type: [json.type, 'null'].flat() };
}
