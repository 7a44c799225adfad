import { groupBy } from '../kube/collections';

export function sumOf<Item>(items: readonly Item[], valueOf: (item: Item, index: number) => number): number {
  return items.reduce((sum, item, index) => sum + valueOf(item, index), 0);
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

/** The item at an index that is known to be in range. */
export function at<Item>(items: ArrayLike<Item>, index: number): Item {
  return items[index] as Item;
}

/** As `cached`, for a cache that must not keep its keys alive. */
export function remembered<Key extends object, Value>(cache: WeakMap<Key, Value>, key: Key, make: () => Value): Value {
  const known = cache.get(key);
  if (known !== undefined || cache.has(key)) return known as Value;
  const made = make();
  cache.set(key, made);
  return made;
}

/** The largest value, or `floor` if none is larger. Unlike `Math.max(...values)`, it takes a list of any length. */
export function maxOf<Item>(items: readonly Item[], valueOf: (item: Item) => number, floor = 0): number {
  return items.reduce((most, item) => Math.max(most, valueOf(item)), floor);
}

/** The smallest value, or Infinity if there is none. */
export function minOf<Item>(items: readonly Item[], valueOf: (item: Item) => number): number {
  return items.reduce((least, item) => Math.min(least, valueOf(item)), Infinity);
}

/** The first item with the largest value, of a list that is not empty. */
export function largestBy<Item>(items: readonly Item[], valueOf: (item: Item) => number): Item {
  const values = items.map(valueOf);
  return at(items, values.indexOf(maxOf(values, (value) => value, -Infinity)));
}

/** The first item of each key. */
export function distinctBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first);
}

/** Every way to take one option from each list. */
export function combinations<Option>(lists: readonly (readonly Option[])[]): Option[][] {
  return lists.reduce<Option[][]>(
    (partial, options) => partial.flatMap((chosen) => options.map((option) => [...chosen, option])),
    [[]],
  );
}

const ids = new WeakMap<object, number>();
let nextId = 0;

/** A number that stands for this very object in a key. */
export function idOf(object: object): number {
  return remembered(ids, object, () => nextId++);
}
