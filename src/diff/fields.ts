import { groupByEach } from '../kube/collections';
import { startsWith } from '../kube/manifest';
import { align } from './align';
import { isFilledIn } from './filled-in';
import { naturalKeys } from './list-keys';
import { Meaning, isMap, isStringMap } from './meaning';
import type { Path } from './path';
import type { FieldChange } from './report';
import { Hidden } from './secrets';
import type { Version } from './versions';

export interface Comparison {
  readonly fields: FieldChange[];
  /** Lists whose items changed places, where their order means nothing. */
  readonly shuffled: Path[];
}

/** Every field in which two versions of one object differ. */
export function compareFields(before: Version, after: Version): Comparison {
  const comparer = new Comparer(before, after);
  comparer.compare(before.manifest, after.manifest, []);
  return comparer;
}

/** Whether two values are the same apart from the order of keys. Most are, so this runs first and allocates little. */
export function identical(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    for (let index = 0; index < a.length; index++) if (!identical(a[index], b[index])) return false;
    return true;
  }
  if (a instanceof Hidden || b instanceof Hidden) return false;
  const left = a as Record<string, unknown>;
  const right = b as Record<string, unknown>;
  const keys = Object.keys(left);
  const others = Object.keys(right);
  if (keys.length !== others.length) return false;
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] ?? '';
    if ((key !== others[index] && !Object.hasOwn(right, key)) || !identical(left[key], right[key])) return false;
  }
  return true;
}

class Comparer implements Comparison {
  readonly fields: FieldChange[] = [];
  readonly shuffled: Path[] = [];

  private readonly meaning: Meaning;

  constructor(
    private readonly oldVersion: Version,
    private readonly newVersion: Version,
  ) {
    this.meaning = Meaning.of(newVersion.manifest);
  }

  compare(before: unknown, after: unknown, path: Path): void {
    if (before === after || isIdentity(path)) return;
    if (typeof before === 'string' && typeof after === 'string' && !this.meaning.isQuantity(path)) {
      this.fields.push({ path, before, after });
    } else if (isMap(before) && isMap(after)) {
      this.maps(before, after, path);
    } else if (Array.isArray(before) && Array.isArray(after)) {
      this.lists(before, after, path);
    } else if (this.meaning.isNothing(before, path) || this.meaning.isNothing(after, path)) {
      this.oneSided(before, after, path);
    } else if (this.meaning.fingerprint(before, path) !== this.meaning.fingerprint(after, path)) {
      this.fields.push({ path, before, after });
    }
  }

  // The first label or variable of an object reads like any later one.
  private oneSided(before: unknown, after: unknown, path: Path): void {
    const isNew = this.meaning.isNothing(before, path);
    const value = isNew ? after : before;
    if (this.meaning.isNothing(value, path)) return;
    if (isMap(value) && (isStringMap(path) || path.at(-1) === 'metadata') && Object.keys(value).length > 0) {
      const found = this.fields.length;
      this.maps(isNew ? {} : value, isNew ? value : {}, path);
      if (this.fields.length > found) return;
    } else if (Array.isArray(value) && value.length > 0 && naturalKeys(value, [])) {
      this.lists(isNew ? [] : value, isNew ? value : [], path);
      return;
    }
    this.fields.push({ path, before: isNew ? undefined : before, after: isNew ? after : undefined });
  }

  private maps(before: Record<string, unknown>, after: Record<string, unknown>, path: Path): void {
    for (const key in after) {
      const was = Object.hasOwn(before, key) ? before[key] : undefined;
      if (!identical(was, after[key])) this.field(before, after, key, path);
    }
    for (const key in before) if (!Object.hasOwn(after, key)) this.field(before, after, key, path);
  }

  private field(before: Record<string, unknown>, after: Record<string, unknown>, key: string, ownerPath: Path): void {
    const path = [...ownerPath, key];
    const was = {
      version: this.oldVersion,
      owner: before,
      value: Object.hasOwn(before, key) ? before[key] : undefined,
    };
    const is = { version: this.newVersion, owner: after, value: Object.hasOwn(after, key) ? after[key] : undefined };
    if (!isFilledIn(this.meaning, path, was, is)) this.compare(was.value, is.value, path);
  }

  private lists(before: readonly unknown[], after: readonly unknown[], path: Path): void {
    const keys = naturalKeys(before, after);
    if (keys) {
      this.keyedLists(before, after, keys, path);
      return;
    }
    const itemPath = [...path, { name: '' }];
    const [olds = [], news = []] = [before, after].map((items) =>
      items.map((item) => this.meaning.fingerprint(item, itemPath)),
    );
    const ordered = this.meaning.orderMatters(path);
    const stretches = ordered
      ? orderedStretches(olds, news)
      : [[unmatched(olds, news), unmatched(news, olds)] as const];
    if (stretches.every(([gone, come]) => gone.length + come.length === 0)) {
      if (!identical(olds, news)) this.shuffled.push(path);
    } else if (![...before, ...after].some(isMap)) {
      this.fields.push({ path, before, after });
    } else {
      for (const [gone, come] of stretches) this.stretch(before, after, gone, come, path);
    }
  }

  private keyedLists(
    before: readonly unknown[],
    after: readonly unknown[],
    [beforeKeys, afterKeys]: readonly [string[], string[]],
    path: Path,
  ): void {
    if (identical(beforeKeys, afterKeys)) {
      afterKeys.forEach((item, index) => {
        if (!identical(before[index], after[index]))
          this.compare(before[index], after[index], [...path, { name: item }]);
      });
      return;
    }
    const ordered = this.meaning.orderMatters(path);
    const olds = new Map(beforeKeys.map((key, index) => [key, before[index]]));
    const news = new Set(afterKeys);
    for (const [item, value] of olds) {
      if (!news.has(item)) this.fields.push({ path: [...path, { name: item }], before: value, after: undefined });
    }
    afterKeys.forEach((item, index) => {
      if (identical(olds.get(item), after[index])) return;
      const itemPath = [...path, { name: item }];
      if (olds.has(item)) this.compare(olds.get(item), after[index], itemPath);
      else this.fields.push({ path: itemPath, before: undefined, after: after[index], ...(ordered && { index }) });
    });
    const [oldOrder, newOrder] = [beforeKeys.filter((key) => news.has(key)), afterKeys.filter((key) => olds.has(key))];
    if (identical(oldOrder, newOrder)) return;
    if (ordered) this.fields.push({ path, before: oldOrder, after: newOrder, reordered: true });
    else this.shuffled.push(path);
  }

  // Items that took each other's place are compared field by field, under the new one's index.
  private stretch(
    before: readonly unknown[],
    after: readonly unknown[],
    gone: readonly number[],
    come: readonly number[],
    path: Path,
  ): void {
    for (let place = 0; place < Math.max(gone.length, come.length); place++) {
      const [oldIndex, newIndex] = [gone[place], come[place]];
      const [was, is] = [before[oldIndex ?? -1], after[newIndex ?? -1]];
      const itemPath = [...path, { name: String(newIndex ?? oldIndex) }];
      if (isMap(was) && isMap(is)) this.compare(was, is, itemPath);
      else this.fields.push({ path: itemPath, before: was, after: is });
    }
  }
}

/** The two sides were paired by their namespace, so it differs only in whether it is written out. */
function isIdentity(path: Path): boolean {
  return path.length === 2 && startsWith(path, ['metadata', 'namespace']);
}

function orderedStretches(olds: readonly string[], news: readonly string[]): (readonly [number[], number[]])[] {
  const range = ([start, end]: readonly [number, number]): number[] =>
    Array.from({ length: end - start }, (_, offset) => start + offset);
  return align(olds, news).hunks.map(({ before, after }) => [range(before), range(after)]);
}

/** The indexes of the `items` that are left when each of `others` has cancelled one equal to it. */
function unmatched(items: readonly string[], others: readonly string[]): number[] {
  const available = groupByEach(others, (other) => [other]);
  return items.flatMap((item, index) => (available.get(item)?.pop() === undefined ? [index] : []));
}
