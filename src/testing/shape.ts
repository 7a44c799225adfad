import { inline } from '../diff/field-lines';
import { naturalKeys } from '../diff/list-keys';
import { Meaning } from '../diff/meaning';
import { type Path, formatPath } from '../diff/path';
import { isRecord, valueAt } from '../kube/manifest';
import { nearest } from '../kube/nearest';
import type { Manifest } from '../kube/types';

/** One field in which an object is not as expected. */
export interface Mismatch {
  readonly path: string;
  readonly expected: string;
  readonly received: string;
}

/** Jest's own comparison, which knows `expect.any` and its like. */
export type Equals = (received: unknown, expected: unknown) => boolean;

const ABSENT = '(absent)';

/** Where `manifest` departs from the partial `shape`. */
export function mismatches(manifest: Manifest, shape: object, equals: Equals): Mismatch[] {
  const meaning = Meaning.of(manifest);

  function compare(received: unknown, expected: unknown, path: Path): Mismatch[] {
    if (isShape(expected) && isRecord(received)) {
      return Object.entries(expected).flatMap(([key, child]) => field(received, key, child, path));
    }
    if (Array.isArray(expected) && Array.isArray(received) && expected.some(isShape)) {
      return someItems(received, expected, path);
    }
    const isData = !isRecord(expected) && expected !== undefined;
    if (equals(received, expected)) return [];
    if (isData && meaning.fingerprint(received, path) === meaning.fingerprint(expected, path)) return [];
    return [{ path: formatPath(path), expected: show(expected), received: show(received) }];
  }

  function field(received: Record<string, unknown>, key: string, expected: unknown, path: Path): Mismatch[] {
    const value = valueAt(received, [key]);
    const found = compare(value, expected, [...path, key]);
    const slipFor = value === undefined && found.length > 0 ? nearest(key, Object.keys(received)) : undefined;
    return slipFor ? found.map((one) => ({ ...one, received: `${ABSENT}, but there is ${slipFor}` })) : found;
  }

  function someItems(received: readonly unknown[], expected: readonly unknown[], path: Path): Mismatch[] {
    const names = naturalKeys(received, [])?.[0] ?? received.map((_, index) => String(index));
    const tries = expected.map((wanted) =>
      received.map((item, index) => compare(item, wanted, [...path, { name: names[index] ?? '' }])),
    );
    const fits = tries.map((row) => row.flatMap((found, index) => (found.length === 0 ? [index] : [])));
    const whole = (wanted: string): Mismatch[] => [
      { path: formatPath(path), expected: wanted, received: inline(names.every(isIndex) ? received : names) },
    ];
    const missing = expected.flatMap((wanted, row) => {
      if (fits[row]?.length) return [];
      const keys = naturalKeys(received, [wanted]);
      if (keys) return tries[row]?.[keys[0].indexOf(keys[1][0] ?? '')] ?? whole(`an item ${show(wanted)}`);
      return tries[row]?.toSorted((a, b) => a.length - b.length)[0] ?? whole(`an item ${show(wanted)}`);
    });
    if (missing.length > 0) return missing;
    if (!canAllBeSeated(fits)) return whole(`a separate item for each of ${show(expected)}`);
    return meaning.orderMatters(path) && !canKeepOrder(fits) ? whole(`in this order: ${show(expected)}`) : [];
  }

  return compare(manifest, shape, []);
}

function isIndex(name: string, index: number): boolean {
  return name === String(index);
}

function isAsymmetricMatcher(value: unknown): value is { toAsymmetricMatcher?(): string; sample?: unknown } {
  return isRecord(value) && typeof value.asymmetricMatch === 'function';
}

// The tag is read because jest runs tests in a realm of their own, where prototypes differ.
function isShape(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]' && !isAsymmetricMatcher(value);
}

function show(value: unknown): string {
  if (value === undefined) return ABSENT;
  if (Array.isArray(value)) return `[${value.map(show).join(', ')}]`;
  if (isShape(value)) {
    const fields = Object.entries(value).map(([key, child]) => `${key}: ${show(child)}`);
    return `{${fields.join(', ')}}`;
  }
  if (isAsymmetricMatcher(value)) {
    return value.toAsymmetricMatcher?.() ?? `${(value as { toString(): string }).toString()} ${show(value.sample)}`;
  }
  return isRecord(value) ? (value as { toString(): string }).toString() : inline(value);
}

/** `fits` lists, for each expected item, the items that match it. Whether each can have one to itself. */
function canAllBeSeated(fits: readonly (readonly number[])[]): boolean {
  const takenBy = new Map<number, number>();
  const seat = (row: number, tried: Set<number>): boolean =>
    (fits[row] ?? []).some((item) => {
      if (tried.has(item)) return false;
      tried.add(item);
      const holder = takenBy.get(item);
      if (holder !== undefined && !seat(holder, tried)) return false;
      takenBy.set(item, row);
      return true;
    });
  return fits.every((_, row) => seat(row, new Set()));
}

function canKeepOrder(fits: readonly (readonly number[])[]): boolean {
  return fits.reduce((last, items) => items.find((item) => item > last) ?? Infinity, -1) !== Infinity;
}
