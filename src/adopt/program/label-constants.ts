// Gives the labels that many objects carry one place in the program.
import { type Names, camelCase } from '../../codegen/names';
import type { KeyPath } from '../../kube/diagnostic';
import { isRecord } from '../../kube/manifest';
import { hasLabels } from '../../kube/selector';
import type { StringMap } from '../../kube/types';
import { isFixed } from './fixed-fields';

const LABEL_PROPS = ['labels', 'podLabels', 'workloadLabels'];
/** Fewer labels than this are as short to write out. */
const FEWEST = 3;
const SHARES = [1, 0.8, 0.6, 0.4];

/** A constant, and the labels that come on top of it. */
export interface Labels {
  readonly constant: string | undefined;
  readonly own: StringMap;
}

export class LabelConstants {
  private readonly noted: { readonly labels: StringMap; readonly owner: string }[] = [];
  private common: { readonly name: string; readonly labels: StringMap } | undefined;
  private readonly repeated = new Map<string, string>();

  /** Counts a value of the program; `owner` is the name of the object that it belongs to. */
  note(value: unknown, path: KeyPath, owner: string): void {
    if (isLabelMap(value, path)) this.noted.push({ labels: value, owner });
  }

  /** The constants by name, once all values are noted: what most objects have, and what a few have alike. */
  choose(names: Names): Map<string, Labels> {
    const constants = new Map<string, Labels>();
    const maps = this.noted.map(({ labels }) => labels);
    const common = bestToShare(maps);
    if (common) {
      this.common = { name: names.take('labels'), labels: common };
      constants.set(this.common.name, { constant: undefined, own: common });
    }
    const seen = new Map<string, string>();
    for (const { labels, owner } of this.noted) {
      const [key, written] = [keyOf(labels), this.onTopOfCommon(labels)];
      const first = seen.get(key);
      if (first === undefined) seen.set(key, owner);
      if (first === undefined || this.repeated.has(key) || Object.keys(written.own).length < FEWEST) continue;
      const name = names.take(camelCase(`${first} labels`));
      this.repeated.set(key, name);
      constants.set(name, written);
    }
    return constants;
  }

  /** How to write a value; undefined unless it is a map of labels that a constant helps with. */
  of(value: unknown, path: KeyPath): Labels | undefined {
    if (!isLabelMap(value, path)) return undefined;
    const name = this.repeated.get(keyOf(value));
    const labels = name === undefined ? this.onTopOfCommon(value) : { constant: name, own: {} };
    return labels.constant === undefined ? undefined : labels;
  }

  private onTopOfCommon(labels: StringMap): Labels {
    const { common } = this;
    if (!common || !hasLabels(labels, common.labels)) return { constant: undefined, own: labels };
    const own = Object.entries(labels).filter(([key]) => !Object.hasOwn(common.labels, key));
    return { constant: common.name, own: Object.fromEntries(own) };
  }
}

function isLabelMap(value: unknown, path: KeyPath): value is StringMap {
  if (!LABEL_PROPS.includes(String(path.at(-1))) || !isRecord(value) || isFixed(path)) return false;
  const values = Object.values(value);
  return values.length >= FEWEST && values.every((item) => typeof item === 'string');
}

/** Of the labels that all, most or many of the maps have, those that save the most lines as a constant. */
function bestToShare(maps: readonly StringMap[]): StringMap | undefined {
  const counts = new Map<string, { readonly entry: [string, string]; readonly count: number }>();
  for (const entry of maps.flatMap((labels) => Object.entries(labels))) {
    const key = JSON.stringify(entry);
    counts.set(key, { entry, count: (counts.get(key)?.count ?? 0) + 1 });
  }
  const candidates = SHARES.map((share) => {
    const entries = [...counts.values()].filter(({ count }) => count >= maps.length * share).map(({ entry }) => entry);
    const labels = Object.fromEntries(entries);
    const users = maps.filter((map) => hasLabels(map, labels)).length;
    return { labels, saved: entries.length < FEWEST ? 0 : (users - 1) * entries.length };
  });
  const best = candidates.reduce((most, one) => (one.saved > most.saved ? one : most));
  return best.saved > 0 ? best.labels : undefined;
}

function keyOf(labels: StringMap): string {
  return JSON.stringify(Object.entries(labels).sort(([one], [other]) => (one < other ? -1 : 1)));
}
