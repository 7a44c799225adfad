// A tab for each event, with each zone's nodes before and after it.
import { groupBy } from '../../../kube/collections';
import { sumOf } from '../../collections';
import { LEVELS } from '../gate';
import type { ClusterFacts, ExampleRun, NodeLoad } from '../judgement';
import { verdictOf } from '../phrases';
import type { PlacementReport } from '../types';
import { plural, someOf } from '../words';
import { type Content, type Markup, markup } from './markup';
import { type NodeChange, nodeGauges, nodeRows, zoneTotals } from './nodes';

const MAX_ZONE_LOSSES = 6;
const MAX_DRAINS = 2;
/** Up to this many nodes, each has a line with its name. */
const MAX_NAMED_NODES = 24;
const MAX_ZONES = 24;

type Disruption = 'drain' | 'zone-loss';

export function eventsSection(cluster: ClusterFacts | undefined, report: PlacementReport): Content {
  if (!cluster) return markup`<p class="muted">Pass <code>--cluster</code> to see how full each zone's nodes are.</p>`;
  const deploy = cluster.playExample('deploy');
  const podsOn = new Map(deploy.after.map(({ name, pods }) => [name, pods]));
  const tabs = [
    { label: 'Deploy', run: deploy },
    ...worstTargets(report, 'zone-loss', podsOn)
      .slice(0, MAX_ZONE_LOSSES)
      .map((zone) => ({ label: `Loss of ${zone}`, run: cluster.playExample('zone-loss', zone) })),
    ...worstTargets(report, 'drain', podsOn)
      .slice(0, MAX_DRAINS)
      .map((node) => ({ label: `Drain of ${node}`, run: cluster.playExample('drain', node) })),
  ];
  const firstPending = tabs.findIndex(({ run }) => run.pending.size > 0);
  const selected = firstPending === -1 ? Math.min(1, tabs.length - 1) : firstPending;
  return markup`<p class="muted">Each picture is one of the ways in which the event can go. The verdicts cover all of them.</p>
<div class="tabs">${tabs.map(
    ({ label, run }, index) =>
      markup`<input type="radio" name="event" id="event-${index}"${index === selected && ' checked'}><label for="event-${index}"${run.pending.size > 0 && markup` class="pending"`}>${label}</label><div class="panel event">${picture(run)}</div>\n`,
  )}</div>`;
}

/** The zones or nodes by the worst verdict that any workload has there, and then by their pods. */
function worstTargets(
  { workloads }: PlacementReport,
  event: Disruption,
  podsOn: ReadonlyMap<string, number>,
): string[] {
  const ranks = new Map<string, number>();
  for (const result of workloads.flatMap(({ scenarios }) => scenarios).filter(({ scenario }) => scenario === event)) {
    const level = verdictOf(result);
    const rank = level === 'ok' ? LEVELS.length : LEVELS.indexOf(level);
    for (const target of result.targets) ranks.set(target, Math.min(rank, ranks.get(target) ?? rank));
  }
  const pods = (target: string): number => podsOn.get(target) ?? 0;
  return [...ranks]
    .sort(
      ([one, oneRank], [other, otherRank]) =>
        oneRank - otherRank || pods(other) - pods(one) || one.localeCompare(other),
    )
    .map(([target]) => target);
}

function picture({ before, after, pending }: ExampleRun): Markup {
  const earlier = new Map(before.map((node) => [node.name, node]));
  const changes = after.map((node): NodeChange => ({ before: earlier.get(node.name), after: node }));
  const zones = [...groupBy(changes, (change) => change.after.zone)].sort(([one], [other]) => one.localeCompare(other));
  const draw = after.length <= MAX_NAMED_NODES ? nodeRows : nodeGauges;
  const side = (nodes: readonly NodeChange[], when: 'before' | 'after'): Markup =>
    markup`<div class="side"><h4>${when} <small>${zoneTotals(nodes.flatMap((node) => node[when] ?? []))}</small></h4>${draw(nodes, when)}</div>`;
  const shown = zones.length > MAX_ZONES ? zones.toSorted(changedFirst).slice(0, MAX_ZONES) : zones;
  return markup`${pendingLine(pending, after)}
${shown.map(([zone, nodes]) => markup`<div class="zone"><h3>${zone || 'no zone'}</h3>${side(nodes, 'before')}${side(nodes, 'after')}</div>\n`)}
${zones.length > shown.length && markup`<p class="muted">And ${plural(zones.length - shown.length, 'more zone')}.</p>`}
<p class="legend"><span><i class="swatch used"></i>requested</span><span><i class="swatch gained"></i>added by the event</span><span><i class="swatch out"></i>lost or cordoned</span><span>${
    draw === nodeRows
      ? 'The upper bar is CPU, and the lower one memory.'
      : 'A column shows CPU or memory, whichever is fuller. In a large zone it stands for several nodes.'
  }</span></p>`;
}

function changedFirst([, one]: [string, NodeChange[]], [, other]: [string, NodeChange[]]): number {
  const moved = (nodes: NodeChange[]): number =>
    sumOf(nodes, ({ before, after }) => Math.abs(after.pods - (before?.pods ?? 0)));
  return moved(other) - moved(one);
}

function pendingLine(pending: ExampleRun['pending'], after: readonly NodeLoad[]): Markup {
  const added = after.filter(({ state }) => state === 'added').length;
  const grown = added > 0 && ` The autoscaler adds ${plural(added, 'node')}.`;
  if (pending.size === 0) return markup`<p class="outcome ok">No pod is left pending.${grown}</p>`;
  const total = sumOf([...pending.values()], (count) => count);
  const owners = someOf([...pending].map(([key, count]) => `${count} of ${key}`));
  return markup`<p class="outcome error">${plural(total, 'pod')} left pending: ${owners}.${grown}</p>`;
}
