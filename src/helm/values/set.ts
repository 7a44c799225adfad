import { type KeyPath, formatSource } from '../../kube/diagnostic';
import { InputError } from '../../kube/input-error';
import type { Scalar } from '../../kube/yaml/scalars';
import { type MapNode, type ValueNode, childOf, describeShape, emptyMap, formatPath, isNull } from './tree';

// Helm's own limits.
const MAX_INDEX = 65_536;
const MAX_KEYS = 31;

export type SetFlag = '--set' | '--set-string';

export interface Assignment {
  readonly path: KeyPath;
  readonly value: ValueNode;
}

/** Reads the argument of one flag, such as `a.b=1,c[0].d={x,y},e\.f=g\,h`. */
export function parseAssignments(argument: string, flag: SetFlag): Assignment[] {
  const source = { argument: flag };
  const assignments: Assignment[] = [];
  let position = 0;

  function fail(message: string, fix: string): never {
    throw new InputError({ code: 'invalid-flag', source, message, fix });
  }

  /** After a comma, what looks like a key may be the rest of a password, so it is not repeated. */
  function failInKey(message: string, fix: string): never {
    const previous = assignments.at(-1);
    if (!previous) fail(message, fix);
    fail(
      `the value of ${formatPath(previous.path)} ends at a comma that no key=value follows`,
      'write a comma inside a value as \\,',
    );
  }

  /** The text up to the next of `stops` that has no backslash before it, and that stop; empty at the end. */
  function until(stops: string): [text: string, stop: string] {
    let text = '';
    while (position < argument.length) {
      const char = argument.charAt(position++);
      if (stops.includes(char)) return [text, char];
      text += char === '\\' ? argument.charAt(position++) : char;
    }
    return [text, ''];
  }

  function readPath(): KeyPath {
    const path: (string | number)[] = [];
    for (let stop = '.'; stop !== '=';) {
      if (path.length >= MAX_KEYS) failInKey(`a key is nested deeper than ${MAX_KEYS} levels`, 'shorten it');
      const afterIndex = stop === '[';
      if (afterIndex) path.push(readIndex(path));
      let key: string;
      [key, stop] = until('.[=,');
      if (afterIndex && key !== '') failInKey(`${formatPath(path)} is followed by ${key}`, 'put a dot after the index');
      if (!afterIndex && key === '') failInKey('a key is empty', 'write key=value');
      if (key === '__proto__') failInKey('__proto__ is not allowed as a key', 'rename or remove it');
      if (!afterIndex) path.push(key);
      if (stop === '' || stop === ',') {
        failInKey(`${formatPath(path)} has no value`, 'write key=value, and a comma inside a value as \\,');
      }
    }
    return path;
  }

  function readIndex(list: KeyPath): number {
    const [index, stop] = until(']');
    if (stop !== '' && /^\+?\d+$/.test(index) && Number(index) <= MAX_INDEX) return Number(index);
    return failInKey(`${formatPath(list)} has a bad list index`, `write a number from 0 to ${MAX_INDEX} in brackets`);
  }

  function readValue(path: KeyPath): ValueNode {
    const scalar = (text: string): ValueNode => {
      return { shape: 'scalar', source, text, value: flag === '--set' ? typed(text) : text };
    };
    if (argument[position] !== '{') return scalar(until(',')[0]);
    position++;
    const items: ValueNode[] = [];
    for (let stop = ','; stop === ',';) {
      let text: string;
      [text, stop] = until(',}');
      if (stop === '') fail(`the list of ${formatPath(path)} is not closed`, 'end it with }, or write \\{ for a brace');
      items.push(scalar(text));
    }
    if (argument[position] === ',') position++;
    return { shape: 'list', source, items };
  }

  while (position < argument.length) {
    const path = readPath();
    assignments.push({ path, value: readValue(path) });
  }
  return assignments;
}

// Unlike a file, --set knows no fractions, no yes or no, and no number with a leading zero.
function typed(text: string): Scalar {
  if (/^(true|false|null)$/i.test(text)) return JSON.parse(text.toLowerCase()) as Scalar;
  return /^(0|[1-9]\d*|[-+]\d+)$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : text;
}

/** Puts the value into `root`, and makes the maps and lists on its way. */
export function assign(root: MapNode, { path, value }: Assignment): void {
  const { source } = value;
  let parent: ValueNode = root;
  for (const [depth, key] of path.entries()) {
    const nextKey = path[depth + 1];
    let child = value;
    if (nextKey !== undefined) {
      const fresh: ValueNode = typeof nextKey === 'number' ? { shape: 'list', source, items: [] } : emptyMap(source);
      const existing = childOf(parent, key);
      // Helm turns any list item into a map when a key is set in it.
      const replaceable = !existing || isNull(existing) || (typeof key === 'number' && fresh.shape === 'map');
      if (existing?.shape !== fresh.shape && !replaceable) {
        const holder = formatPath(path.slice(0, depth + 1));
        throw new InputError({
          code: 'invalid-flag',
          source,
          message: `cannot set ${formatPath(path)}, because ${holder} is ${describeShape(existing)} (${formatSource(existing.source)})`,
          fix: `correct the key, or clear it first with --set ${holder}=null`,
        });
      }
      child = existing?.shape === fresh.shape ? existing : fresh;
    }
    if (parent.shape === 'map') parent.entries.set(String(key), child);
    else if (parent.shape === 'list') parent.items[Number(key)] = child;
    parent = child;
  }
}
