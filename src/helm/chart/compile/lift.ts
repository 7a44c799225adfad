import type { KeyPath } from '../../../kube/diagnostic';
import { InputError } from '../../../kube/input-error';
import { isRecord, startsWith } from '../../../kube/manifest';
import type { TopologySpreadConstraint } from '../../../kube/types';
import { formatPath } from '../../values/tree';
import { VALUES, valueProblem } from '../declare/shape';
import { isFilled, not } from '../tree/conditions';
import {
  EACH,
  type Entry,
  type Expression,
  type Field,
  type Node,
  type Value,
  type ValuePath,
  call,
  constant,
  field,
  fingerprint,
  item,
  loop,
  map,
  same,
  splice,
  value,
  valuesIn,
  withPaths,
} from '../tree/tree';
import type { Run } from './run';
import type { Tokens } from './tokens';

const PASS_IT_WHOLE = 'pass it on whole, to a field that takes a value of its type';

/** The tree of manifests that were built from stand-ins. */
export function liftObjects({ manifests, keys }: Run, tokens: Tokens): Field[] {
  return manifests.map((manifest, index) => {
    const node = new Lifter(tokens, manifest.kind).lift(manifest, []);
    const [looseList] = listsOfItemsIn(node);
    if (looseList) {
      const message = `single items of it go into the ${manifest.kind}, and Helm may give it any number`;
      const fix = 'map the whole list to a list inside one object';
      throw new InputError(valueProblem('computed-value', looseList, message, fix));
    }
    return field(keys[index] ?? '', node);
  });
}

class Lifter {
  constructor(
    private readonly tokens: Tokens,
    private readonly kind: string,
  ) {}

  lift(data: unknown, path: KeyPath): Node {
    if (Array.isArray(data))
      return { is: 'list', entries: withLoops(data.map((one, at) => this.item(one, [...path, at]))) };
    if (isRecord(data))
      return { is: 'map', entries: Object.entries(data).map(([key, one]) => this.field(key, one, path)) };
    if (typeof data !== 'string') return this.tokens.find(data) ?? constant(data);
    const text = this.tokens.parse(data);
    const parts = text.is === 'call' && text.operation === 'join' ? text.args : [text];
    const misplaced = parts.find(
      (part) => part.is === 'value' && part.type !== 'text' && (part.type !== 'boolean' || part !== text),
    );
    return misplaced ? this.refuse(misplaced, 'is no text, and ends up in the text of', path, PASS_IT_WHOLE) : text;
  }

  private field(key: string, data: unknown, path: KeyPath): Entry {
    const keyText = this.tokens.parse(key);
    if (keyText.is === 'value' && keyText.type === 'map' && data === key) return splice(keyText);
    if (keyText.is !== 'constant') {
      return this.refuse(
        keyText,
        'ends up in a key of',
        path,
        'make it a constant, or declare the whole map with live.map',
      );
    }
    const node = this.lift(data, [...path, key]);
    const [optional] = node.is === 'call' && node.operation === 'optional' ? node.args : [];
    return optional ? field(key, optional, isFilled(optional)) : field(key, node);
  }

  private item(data: unknown, path: KeyPath): Entry {
    const found = this.tokens.findList(data) as Value | undefined;
    if (!found) return item(this.lift(data, path));
    return found.type === 'env' ? splice(found) : this.constraints(found, data as TopologySpreadConstraint, path);
  }

  /** Does to each constraint what a `Spread` did to the stand-in. */
  private constraints(spread: Value, given: TopologySpreadConstraint, path: KeyPath): Entry {
    const own = value([...spread.path, EACH], 'map');
    if ('perRevision' in given) return loop(spread, item(map(splice(own))));
    const [revisionLabel] = given.matchLabelKeys ?? [];
    const constraint = map(
      splice(call('constraint', own, constant(revisionLabel ?? ''))),
      field('labelSelector', this.lift(given.labelSelector ?? {}, path), not(call('hasSelector', own))),
    );
    return loop(spread, item(constraint));
  }

  private refuse(expression: Expression, what: string, path: KeyPath, fix: string): never {
    const message = `${what} ${formatPath(path)} of the ${this.kind}`;
    throw new InputError(valueProblem('computed-value', valuesIn(expression)[0]?.path ?? VALUES, message, fix));
  }
}

/** The lists whose stand-in items `part` reads, outermost first. */
function listsOfItemsIn(part: unknown): ValuePath[] {
  const lists = valuesIn(part).flatMap(({ path }) =>
    path.flatMap((step, depth) => (typeof step === 'number' && step !== EACH ? [path.slice(0, depth)] : [])),
  );
  return [...new Map(lists.map((path) => [fingerprint(path), path])).values()].sort((a, b) => a.length - b.length);
}

/** Entries that come once for each stand-in item of a list become a loop over it. */
function withLoops(entries: readonly Entry[]): Entry[] {
  for (const over of listsOfItemsIn(entries)) {
    const reads = (entry: Entry, index: number): boolean =>
      valuesIn(entry).some(({ path }) => startsWith(path, [...over, index]));
    const bound = (start: number, length: number, index: number): Entry[] =>
      withPaths(entries.slice(start, start + length), (path) =>
        startsWith(path, [...over, index]) ? [...over, EACH, ...path.slice(over.length + 1)] : path,
      );
    const first = entries.findIndex((entry) => reads(entry, 0));
    const length = entries.findIndex((entry) => reads(entry, 1)) - first;
    // The body may start with entries that read no item, as `--host` does in `['--host', host]`.
    for (let start = first; first >= 0 && start >= 0 && start > first - length; start--) {
      const body = bound(start, length, 0);
      if (!same(body, bound(start + length, length, 1))) continue;
      const repeated = loop(value(over, 'list'), ...withLoops(body));
      return withLoops([...entries.slice(0, start), repeated, ...entries.slice(start + 2 * length)]);
    }
  }
  return [...entries];
}
