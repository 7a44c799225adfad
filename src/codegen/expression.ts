import type { KeyPath } from '../kube/diagnostic';
import { callOf } from './calls';
import { quote, templateText } from './text';

export type Expression = Atom | Collection | CallExpression;

interface Atom {
  readonly kind: 'atom';
  readonly code: string;
  readonly isVariable?: true;
}

export interface Collection {
  readonly kind: 'array' | 'object';
  readonly members: readonly Member[];
}

export interface CallExpression {
  readonly kind: 'call';
  readonly callee: string;
  /** What `callee` is a method of. */
  readonly on?: Expression;
  readonly args: readonly Expression[];
}

export interface Member {
  /** Absent in an array, and where another object is spread into this one. */
  readonly key?: string;
  readonly value: Expression;
  /** Lines of comment above it. */
  readonly comments: string[];
}

/**
 * Gives the code for a value that is not to be written out, such as one that a variable holds. In the arguments of a
 * call, the path starts anew.
 */
export type Substitute = (value: unknown, path: KeyPath) => Expression | undefined;

export function atom(code: string): Expression {
  return { kind: 'atom', code };
}

export function variable(name: string): Expression {
  return { kind: 'atom', code: name, isVariable: true };
}

export function member(key: string | undefined, value: Expression): Member {
  return { key, value, comments: [] };
}

/** The code that gives `value`. The names that it needs from the package are added to `imports`. */
export function toExpression(
  value: unknown,
  imports: Set<string>,
  substitute?: Substitute,
  path: KeyPath = [],
): Expression {
  const substituted = substitute?.(value, path);
  if (substituted) return substituted;
  if (typeof value === 'string') return atom(/\n./.test(value) ? `\`${templateText(value)}\`` : quote(value));
  if (typeof value !== 'object' || value === null) return atom(String(value).replace('e+', 'e'));
  const of = (item: unknown, at: KeyPath): Expression => toExpression(item, imports, substitute, at);
  const call = callOf(value);
  if (call) {
    if (!call.on) imports.add(call.callee.replace(/\..*/, ''));
    const args = call.args.map((arg) => of(arg, []));
    return { kind: 'call', callee: call.callee, on: call.on && of(call.on, []), args };
  }
  if (Array.isArray(value)) {
    return { kind: 'array', members: value.map((item, index) => member(undefined, of(item, [...path, index]))) };
  }
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return { kind: 'object', members: entries.map(([key, item]) => member(key, of(item, [...path, key]))) };
}

/** The deepest member of `expression` on `path`, if there is any. */
export function memberAt(expression: Expression, [step, ...rest]: KeyPath): Member | undefined {
  if (step === undefined || expression.kind === 'atom' || expression.kind === 'call') return undefined;
  const found = expression.members.find(({ key }, index) => (key ?? index) === step);
  return found && (memberAt(found.value, rest) ?? found);
}
