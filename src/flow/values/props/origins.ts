import type { KeyPath } from '../../../kube/diagnostic';
import { startsWith } from '../../../kube/manifest';

/** A prop, and a key of the values that it is made from. What lies below them has the same names in both. */
export interface Origin {
  readonly prop: KeyPath;
  readonly key: KeyPath;
}

/** A path, or its names joined by dots. */
type Steps = string | KeyPath;

/** Notes where props come from, as the mapping makes them. A prop that is named like its key needs no note. */
export class Origins {
  constructor(
    /** Undefined where nobody will ask. */
    private readonly noted?: Origin[],
    private readonly prop: KeyPath = [],
    private readonly key: KeyPath = [],
  ) {}

  /** Notes that each of `props` comes from the keys, the main one first. It holds for those that are left out too. */
  from<Props extends object>(keys: string | readonly Steps[], props: Props): Props {
    if (!this.noted) return props;
    for (const prop of Object.keys(props)) for (const key of [keys].flat()) this.of([prop], key);
    return props;
  }

  /** Notes that `prop` comes from `key`, and goes on below both. */
  of(prop: Steps, key: Steps): Origins {
    if (!this.noted) return this;
    const origin = { prop: [...this.prop, ...pathOf(prop)], key: [...this.key, ...pathOf(key)] };
    this.noted.push(origin);
    return new Origins(this.noted, origin.prop, origin.key);
  }

  /** Goes on below a prop whose keys lie in several places. */
  inProp(prop: Steps): Origins {
    return this.noted ? new Origins(this.noted, [...this.prop, ...pathOf(prop)], this.key) : this;
  }

  /** Goes on below a key whose props lie in several places. */
  inKey(key: Steps): Origins {
    return this.noted ? new Origins(this.noted, this.prop, [...this.key, ...pathOf(key)]) : this;
  }
}

/** The prop that a key became, or would have become. */
export function propOfKey(origins: readonly Origin[], key: KeyPath): KeyPath {
  return translate(origins, key, 'key', 'prop')[0] ?? key;
}

/** The keys that a prop may come from, the main one first. */
export function keysOfProp(origins: readonly Origin[], prop: KeyPath): KeyPath[] {
  const keys = translate(origins, prop, 'prop', 'key');
  return keys.length > 0 ? keys : [prop];
}

/** By the origins that cover the most of `path`. */
function translate(origins: readonly Origin[], path: KeyPath, from: keyof Origin, to: keyof Origin): KeyPath[] {
  const covering = origins.filter((origin) => startsWith(path, origin[from]));
  const depth = covering.reduce((deepest, origin) => Math.max(deepest, origin[from].length), 0);
  return covering
    .filter((origin) => origin[from].length === depth)
    .map((origin) => [...origin[to], ...path.slice(depth)]);
}

function pathOf(steps: Steps): KeyPath {
  return typeof steps === 'string' ? steps.split('.') : steps;
}
