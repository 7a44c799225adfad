// How full one zone's nodes are, at one side of an event.
import { groupBy } from '../../../kube/collections';
import { sumOf } from '../../collections';
import type { NodeLoad } from '../judgement';
import { plural } from '../words';
import { type Markup, markup } from './markup';

const MAX_COLUMNS = 48;

export interface NodeChange {
  /** Absent for a node that the autoscaler added. */
  readonly before: NodeLoad | undefined;
  readonly after: NodeLoad;
}

type When = keyof NodeChange;

/** `3 nodes · 41 pods · CPU 62% · memory 40%`, as a mean over the nodes that run. */
export function zoneTotals(nodes: readonly NodeLoad[]): string {
  const live = nodes.filter(({ state }) => state !== 'lost');
  if (live.length === 0) return nodes.length > 0 ? `${plural(nodes.length, 'node')} lost` : 'no node';
  const sized = live.filter(({ cpu }) => cpu !== undefined);
  const shares = [
    `CPU ${percent(mean(sized, ({ cpu = 0 }) => cpu))}%`,
    `memory ${percent(mean(sized, ({ memory = 0 }) => memory))}%`,
  ];
  const pods = sumOf(live, (node) => node.pods);
  return [plural(live.length, 'node'), plural(pods, 'pod'), ...(sized.length > 0 ? shares : [])].join(' · ');
}

/** A line for each node, with its name. */
export function nodeRows(nodes: readonly NodeChange[], when: When): Markup {
  return markup`${nodes.map((change) => {
    const node = change[when];
    if (!node) return markup`<div class="node"></div>`;
    const bars = (['cpu', 'memory'] as const).map((resource) =>
      bar(change.before?.[resource] ?? 0, node[resource] ?? 0, 'width'),
    );
    const label =
      node.state === 'ready'
        ? plural(node.pods, 'pod')
        : node.state === 'added'
          ? `new, ${plural(node.pods, 'pod')}`
          : node.state;
    return markup`<div class="node ${node.state}" title="${node.name}: ${zoneTotals([node])}"><span class="name">${node.name}</span><span class="bars">${node.cpu !== undefined && bars}</span><small>${label}</small></div>`;
  })}`;
}

/** A column for each node, or for several that are alike, from the fullest to the emptiest. */
export function nodeGauges(nodes: readonly NodeChange[], when: When): Markup {
  const mostPods = nodes.reduce((most, { before, after }) => Math.max(most, after.pods, before?.pods ?? 0), 1);
  const fullness = (node: NodeLoad | undefined): number =>
    node?.cpu === undefined ? (node?.pods ?? 0) / mostPods : Math.max(node.cpu, node.memory ?? 0);
  const perColumn = Math.ceil(nodes.length / MAX_COLUMNS);
  const sorted = nodes.toSorted((one, other) => fullness(other.before) - fullness(one.before));
  const columns = [...groupBy(sorted, ({ after }) => after.state).values()].flatMap((alike) => [
    ...groupBy(alike.entries(), ([index]) => Math.floor(index / perColumn)).values(),
  ]);
  return markup`<div class="gauges">${columns.map((entries) => {
    const changes = entries.map(([, change]) => change);
    const loads = changes.flatMap((change) => change[when] ?? []);
    const [first] = loads;
    if (!first) return markup`<span class="gauge"></span>`;
    const title = `${loads.length === 1 ? `${first.name}: ` : ''}${zoneTotals(loads)}`;
    const fill = bar(
      mean(changes, ({ before }) => fullness(before)),
      mean(loads, fullness),
      'height',
    );
    return markup`<span class="gauge ${first.state}" title="${title}">${fill}</span>`;
  })}</div>`;
}

/** What was there before, and in another colour what came. */
function bar(earlier: number, share: number, side: 'width' | 'height'): Markup {
  const kept = percent(Math.min(earlier, share));
  const gained = percent(share) - kept;
  return markup`<span class="bar"><i class="used" style="${side}:${kept}%"></i>${gained > 0 && markup`<i class="gained" style="${side}:${gained}%"></i>`}</span>`;
}

function mean<Item>(items: readonly Item[], valueOf: (item: Item) => number): number {
  return sumOf(items, valueOf) / Math.max(1, items.length);
}

function percent(share: number): number {
  return Math.round(100 * share);
}
