import { EVENT_ID, type Event, SCALAR_STYLE, type ScalarEvent, getScalarValue } from 'js-yaml';
import { InputError } from '../input-error';
import { isRecord } from '../manifest';
import { ALIAS_AS_KEY, BAD_TAG_OR_ALIAS, MAX_DEPTH, type YamlEvents, yamlEvents } from './events';
import { type Scalar, resolvePlainScalar } from './scalars';

export { MAX_DEPTH };
/** How many values the aliases of one file may stand for, beyond those that are written out. */
const MAX_ALIASED_VALUES = 100_000;

export interface YamlDocument {
  readonly value: unknown;
  readonly line: number;
  /** The line of each item, if the document is a list or has one under `items`. */
  readonly itemLines?: readonly number[];
}

/** What the parts of one file share, when it is read a part at a time. */
export class Aliases {
  /** Of the document that is being read. */
  readonly anchors = new Map<string, Anchored>();
  expandedValues = 0;
}

export interface YamlReadOptions {
  /** The line of the file at which the text begins. */
  readonly firstLine?: number;
  readonly aliases?: Aliases;
  /**
   * Turns an unquoted scalar into a value; keys then stay as typed. By default both are read as Kubernetes reads
   * them, so that the key `on` is "true".
   */
  readonly plainScalar?: (text: string) => unknown;
  /** Is told the line of every key and list item, and for a key that `<<` brought in, the map that it came from. */
  readonly onEntry?: (parent: object, key: string | number, line: number, mergedFrom?: object) => void;
}

/** The documents of a YAML text that are not empty, with anchors and merge keys resolved as Kubernetes does. */
export function parseYaml(text: string, file: string, options: YamlReadOptions = {}): YamlDocument[] {
  return new Composer(yamlEvents(text, { file, line: options.firstLine ?? 1 }), file, options).documents();
}

function typedScalar(text: string): Scalar {
  const value = resolvePlainScalar(text);
  // A double would round a 64-bit integer, and two different ones would then compare equal.
  return Number.isInteger(value) && !Number.isSafeInteger(value) && /^-?\d+$/.test(text) ? text : value;
}

interface Anchored {
  readonly value: unknown;
  readonly size: number;
  readonly height: number;
}

/** Builds values from the parser's events. */
class Composer {
  private readonly text: string;
  private readonly events: readonly Event[];
  private readonly aliases: Aliases;
  private itemLines: number[] | undefined;
  private next = 0;
  private values = 0;
  private deepest = 0;
  private offset = 0;
  private line: number;
  private lineEnd: number;

  constructor(
    { text, events }: YamlEvents,
    private readonly file: string,
    private readonly options: YamlReadOptions,
  ) {
    this.text = text;
    this.events = events;
    this.aliases = options.aliases ?? new Aliases();
    this.line = options.firstLine ?? 1;
    this.lineEnd = text.indexOf('\n');
  }

  documents(): YamlDocument[] {
    const documents: YamlDocument[] = [];
    while (this.next < this.events.length) {
      if (this.next++ > 0) this.aliases.anchors.clear();
      this.itemLines = undefined;
      if (this.closes()) continue;
      const line = this.nextLine();
      const value = this.node(0, true);
      this.closes();
      if (value !== null) documents.push({ value, line, itemLines: this.itemLines });
    }
    return documents;
  }

  private node(depth: number, holdsItems = false): unknown {
    const event = this.advance();
    if (event.type === EVENT_ID.DOCUMENT || event.type === EVENT_ID.POP) throw new Error('expected a YAML node');
    const anchor = event.anchorStart < 0 ? undefined : this.text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return this.alias(anchor ?? '', depth);

    const valuesBefore = this.values++;
    const deepestBefore = this.deepest;
    this.deepest = depth;
    if (anchor !== undefined) this.aliases.anchors.delete(anchor);
    let value: unknown;
    if (event.type === EVENT_ID.SCALAR) value = this.scalar(event);
    else value = event.type === EVENT_ID.MAPPING ? this.mapping(depth + 1) : this.sequence(depth + 1, holdsItems);
    if (anchor !== undefined) {
      this.aliases.anchors.set(anchor, { value, size: this.values - valuesBefore, height: this.deepest - depth });
    }
    this.deepest = Math.max(this.deepest, deepestBefore);
    return value;
  }

  private alias(name: string, depth: number): unknown {
    const anchored = this.aliases.anchors.get(name);
    if (!anchored) this.fail(...BAD_TAG_OR_ALIAS);
    this.values += anchored.size;
    this.aliases.expandedValues += anchored.size;
    this.deepest = Math.max(this.deepest, depth + anchored.height);
    if (this.aliases.expandedValues > MAX_ALIASED_VALUES || this.deepest > MAX_DEPTH) {
      this.fail(
        `aliases expand past the limit of ${MAX_ALIASED_VALUES} values or ${MAX_DEPTH} levels`,
        'use fewer nested aliases',
      );
    }
    return anchored.value;
  }

  private scalar(event: ScalarEvent): unknown {
    const text = getScalarValue(this.text, event);
    const tag = event.tagStart < 0 ? undefined : this.text.slice(event.tagStart, event.tagEnd);
    if (tag === '!!str' || tag === '!' || (tag === undefined && event.style !== SCALAR_STYLE.PLAIN)) return text;
    if (tag !== undefined && !/^!!(int|float|bool|null)$/.test(tag)) this.fail(...BAD_TAG_OR_ALIAS);
    return (this.options.plainScalar ?? typedScalar)(text);
  }

  private sequence(depth: number, holdsItems: boolean): unknown[] {
    const items: unknown[] = [];
    const lines: number[] | undefined = holdsItems ? (this.itemLines = []) : undefined;
    while (!this.closes()) {
      lines?.push(this.nextLine());
      this.options.onEntry?.(items, items.length, this.nextLine());
      items.push(this.node(depth));
    }
    return items;
  }

  private mapping(depth: number): Record<string, unknown> {
    const map: Record<string, unknown> = {};
    let merged: Set<string> | undefined;
    while (!this.closes()) {
      const event = this.advance();
      if (event.type === EVENT_ID.ALIAS) this.fail(...ALIAS_AS_KEY);
      if (event.type !== EVENT_ID.SCALAR) {
        this.fail('a key is not plain text', 'quote it; a {{ template }} must be rendered before it is read');
      }
      const key = this.key(event);
      const line = this.options.onEntry ? this.currentLine() : 0;
      if (key === '<<' && event.style === SCALAR_STYLE.PLAIN) {
        // As in Go's reader, a merge key overwrites the keys written above it, and the first map of a list wins.
        for (const source of this.mergeSources(this.node(depth)).reverse()) {
          for (const mergedKey of Object.keys(source)) {
            if (!Object.hasOwn(map, mergedKey)) (merged ??= new Set()).add(mergedKey);
            this.options.onEntry?.(map, mergedKey, line, source);
            map[mergedKey] = source[mergedKey];
          }
        }
        continue;
      }
      if (key === '__proto__') this.fail('__proto__ is not allowed as a key', 'rename or remove it');
      if (Object.hasOwn(map, key) && !merged?.delete(key)) this.fail(`duplicate key ${key}`, 'keep one of the two');
      this.options.onEntry?.(map, key, line);
      map[key] = this.node(depth, depth === 1 && key === 'items');
    }
    return map;
  }

  private key(event: ScalarEvent): string {
    const text = getScalarValue(this.text, event);
    if (this.options.plainScalar || event.style !== SCALAR_STYLE.PLAIN || event.tagStart >= 0) return text;
    return String(typedScalar(text) ?? text);
  }

  private mergeSources(value: unknown): Record<string, unknown>[] {
    return [value].flat().map((source) => {
      if (isRecord(source) && Object.getPrototypeOf(source) === Object.prototype) return source;
      return this.fail('<< needs a map, or a list of maps', 'point it at the anchor of a map');
    });
  }

  private closes(): boolean {
    const closes = this.events[this.next]?.type === EVENT_ID.POP;
    if (closes) this.next++;
    return closes;
  }

  private advance(): Event {
    const event = this.peek();
    this.next++;
    return event;
  }

  private peek(): Event {
    const event = this.events[this.next];
    if (!event) throw new Error('the YAML events ended early');
    if (event.type === EVENT_ID.SCALAR) this.offset = Math.max(this.offset, event.valueStart);
    else if (event.type === EVENT_ID.ALIAS) this.offset = event.anchorStart;
    else if ('start' in event) this.offset = event.start;
    return event;
  }

  private nextLine(): number {
    this.peek();
    return this.currentLine();
  }

  private currentLine(): number {
    for (; this.lineEnd !== -1 && this.lineEnd < this.offset; this.line++) {
      this.lineEnd = this.text.indexOf('\n', this.lineEnd + 1);
    }
    return this.line;
  }

  private fail(message: string, fix: string): never {
    throw new InputError({ code: 'invalid-yaml', source: { file: this.file, line: this.currentLine() }, message, fix });
  }
}
