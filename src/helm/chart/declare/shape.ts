import type { KeyPath } from '../../../kube/diagnostic';
import type { InputDiagnostic } from '../../../kube/input-error';
import type { JsonSchema } from '../../values/schema';
import { formatPath } from '../../values/tree';
import { EACH, type Value, type ValuePath, type ValueType, value } from '../tree/tree';

// What is known of each declared value.

interface Described {
  /** The comment in values.yaml, and the row in the README. */
  readonly description?: string;
}

export interface FlagShape extends Described {
  readonly is: 'flag';
  readonly default: boolean;
  /** What null gives. Without it, the schema refuses null. */
  readonly whenRemoved?: boolean;
}

/** Unlike a flag, it is no switch: the factory only passes it on. */
export interface BooleanShape extends Omit<FlagShape, 'is'> {
  readonly is: 'boolean';
}

export interface ChoiceShape extends Described {
  readonly is: 'choice';
  readonly default: string;
  readonly choices: readonly string[];
}

export interface TextShape extends Described {
  readonly is: 'text';
  readonly default: string;
  /** What it must match, unless it is empty. */
  readonly pattern?: string;
  readonly required?: boolean;
  /** The only texts that it may be. */
  readonly allowed?: readonly string[];
  /** What null gives, if not empty text. */
  readonly whenRemoved?: string;
}

export interface NumberShape extends Described {
  readonly is: 'number';
  readonly default: number | undefined;
  readonly whole: boolean;
  readonly optional?: boolean;
  readonly whenRemoved?: number;
  readonly minimum?: number;
  readonly maximum?: number;
}

/** Data that the chart copies, and does not look into. */
export interface Copied extends Described {
  readonly schema: JsonSchema;
  /** Matches the keys whose values keep the type that Helm read. All other values are text. */
  readonly typedKeys: string;
}

/** A map of text, a Kubernetes structure, or any map. */
export interface MapShape extends Copied {
  readonly is: 'map';
  readonly default: Readonly<Record<string, unknown>>;
  /** Whether an empty one stands for none at all, as an empty probe does. */
  readonly emptyIsUnset?: boolean;
  /** Content to try the factory with, where a made-up key would not do. */
  readonly sample?: Readonly<Record<string, unknown>>;
}

/** The factory gets a list or a map, as the default is. The templates always get a list. */
export interface EnvShape extends Copied {
  readonly is: 'env';
  readonly default: object;
}

export interface SpreadShape extends Copied {
  readonly is: 'spread';
  readonly default: readonly object[];
  /** Whether the factory gets the constraints, and not a `Spread`. */
  readonly asList?: boolean;
}

export interface ListShape extends Described {
  readonly is: 'list';
  readonly default: readonly unknown[];
  readonly item: Shape;
}

export interface GroupShape extends Described {
  readonly is: 'group';
  readonly fields: Readonly<Record<string, Shape>>;
  /** Whether it may be null as a whole. */
  readonly isRemovable?: boolean;
}

export type LeafShape =
  FlagShape | BooleanShape | ChoiceShape | TextShape | NumberShape | MapShape | EnvShape | SpreadShape | ListShape;
export type Shape = LeafShape | GroupShape;

export interface Declaration {
  readonly path: ValuePath;
  readonly shape: LeafShape;
}

export const VALUES: ValuePath = ['Values'];
export const RELEASE_NAME: Declaration = { path: ['Release', 'Name'], shape: { is: 'text', default: 'release-name' } };
export const RELEASE_NAMESPACE: Declaration = {
  path: ['Release', 'Namespace'],
  shape: { is: 'text', default: 'default' },
};

/** The values in a shape, but not those in the items of its lists. */
export function declarationsIn(shape: Shape, path: ValuePath = VALUES): Declaration[] {
  if (shape.is !== 'group') return [{ path, shape }];
  return Object.entries(shape.fields).flatMap(([key, field]) => declarationsIn(field, [...path, key]));
}

/** A value, and then those in its items, at any depth. */
export function withItems(declaration: Declaration): Declaration[] {
  const { path, shape } = declaration;
  const inItems = shape.is === 'list' ? declarationsIn(shape.item, [...path, EACH]) : [];
  return [declaration, ...inItems.flatMap(withItems)];
}

export function mapFields<Result>(
  { fields }: GroupShape,
  convert: (field: Shape, key: string) => Result,
): Record<string, Result> {
  return Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, convert(field, key)]));
}

/** As values.yaml has them. */
export function defaultsOf(shape: Shape): unknown {
  return shape.is === 'group' ? mapFields(shape, defaultsOf) : shape.default;
}

/** The only texts that a value may be, where its author has listed them. */
export function listedTexts(shape: Shape): readonly string[] | undefined {
  if (shape.is === 'choice') return shape.choices;
  return shape.is === 'text' ? shape.allowed : undefined;
}

export function valueOf({ path, shape }: Declaration): Value {
  const type: ValueType = shape.is === 'choice' ? 'text' : shape.is === 'flag' ? 'boolean' : shape.is;
  return value(path, type);
}

/** A key as `--set` spells it, with `[]` for any item. */
export function keyName(path: ValuePath): string {
  if (path[0] === 'Release') return `the release's ${String(path[1]).toLowerCase()}`;
  const keys: KeyPath = path.slice(1).map((key) => (typeof key === 'number' ? EACH : key));
  return formatPath(keys).replaceAll(`[${EACH}]`, '[]');
}

/** A problem with a value, at its path as the factory spells it. */
export function valueProblem(code: string, path: ValuePath, message: string, fix: string): InputDiagnostic {
  const steps = path.map((key, depth) => {
    if (typeof key === 'number') return { name: '' };
    return depth === 0 || path[0] === 'Release' ? key.toLowerCase() : key;
  });
  return { code, path: steps, message, fix };
}
