// One page that needs no script and no other file, since CI servers show attachments with both turned off.
import { groupBy } from '../../../kube/collections';
import { formatSource } from '../../../kube/diagnostic';
import { unique } from '../../collections';
import { type ProblemGroup, conclusionOf, groupsOf } from '../groups';
import type { ClusterFacts } from '../judgement';
import { summaryOf } from '../phrases';
import { type Problem, isAccepted, problemsOf } from '../problems';
import { type Row, type Table, legendOf, tableOf } from '../table';
import type { PlacementReport } from '../types';
import type { View } from '../view';
import { plural } from '../words';
import { eventsSection } from './events';
import { type Content, Markup, markup } from './markup';
import { type Anchors, badge, keyName, noteList } from './parts';
import { STYLE } from './style';
import { workloadDetails } from './workload';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const LISTED_OBJECTS = 6;

export function formatHtml(
  report: PlacementReport,
  cluster: ClusterFacts | undefined,
  { gate, verbose }: View,
): string {
  const problems = problemsOf(report, gate);
  const table = tableOf(report, problems);
  const anchors: Anchors = new Map(table.rows.map(({ workload }, index) => [workload.key, `workload-${index + 1}`]));
  const fails = problems.some((problem) => problem.fails);
  const title = fails ? 'The check fails' : 'The check passes';
  const isOpen = verbose || table.rows.length === 1;
  const sections: readonly (readonly [id: string, heading: string, content: Content])[] = [
    ['overview', 'Overview', table.rows.length > 0 && overview(table, anchors)],
    [
      'problems',
      'Problems',
      problemList(groupsOf(problems, { folding: 'never', onlyFindings: false }), anchors, verbose),
    ],
    ['nodes', 'Nodes', eventsSection(cluster, report)],
    ['workloads', 'Workloads', table.rows.length > 0 && table.rows.map((row) => workloadDetails(row, anchors, isOpen))],
    ['assumptions', 'Assumptions', report.assumptions.length > 0 && assumptionList(report.assumptions)],
  ];
  const shown = sections.filter(([, , content]) => content !== false);
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title} · cdk8s-flow</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<header class="${fails ? 'error' : 'ok'}">
<p class="product">cdk8s-flow check</p>
<h1>${conclusionOf(problems)}</h1>
<p>${summaryOf(report)}</p>
${figures(table, problems, cluster)}
</header>
<nav>${shown.map(([id, heading]) => markup`<a href="#${id}">${heading}</a>`)}</nav>
<main>
${shown.map(([id, heading, content]) => markup`<section id="${id}"><h2>${heading}</h2>\n${content}</section>\n`)}
</main>
</body>
</html>
`.source;
}

function figures({ rows }: Table, problems: readonly Problem[], cluster: ClusterFacts | undefined): Markup {
  const objectsWith = (test: (problem: Problem) => boolean): number =>
    unique(problems.filter(test).map(({ object }) => object)).length;
  const counts = [
    ['Workloads', rows.length],
    ['Ok throughout', rows.filter(({ isFine }) => isFine).length],
    ['With downtime', objectsWith(({ level }) => level === 'downtime')],
    ['Failing objects', objectsWith(({ fails }) => fails)],
    ['Nodes', cluster?.nodes.length ?? 'imagined'],
  ] as const;
  return markup`<dl class="figures">${counts.map(([name, count]) => markup`<div><dt>${name}</dt><dd>${count}</dd></div>`)}</dl>`;
}

function overview(table: Table, anchors: Anchors): Markup {
  const rowOf = ({ workload, replicas, cells }: Row): Markup =>
    markup`<tr><th scope="row">${keyName(workload.key, anchors)}</th><td class="number">${replicas}</td>${cells.map(
      ({ marks, lowestReady = 0 }) =>
        markup`<td>${marks.length > 0 ? marks.map(badge) : markup`<small>&ndash;</small>`}${
          lowestReady > 0 && markup`<small>&ge;&nbsp;${lowestReady}</small>`
        }</td>`,
    )}</tr>\n`;
  const legend = [['≥ 2', 'so many pods are ready at every moment'] as const, ...legendOf(table)];
  return markup`<div class="panel scrolls"><table>
<thead><tr><th>Workload</th><th class="number">Replicas</th>${table.columns.map((name) => markup`<th>${name}</th>`)}</tr></thead>
<tbody>${table.rows.map(rowOf)}</tbody>
</table></div>
<p class="legend">${legend.map(([word, meaning]) => markup`<span><b>${word}</b> ${meaning}</span>`)}</p>`;
}

function problemList(groups: readonly ProblemGroup[], anchors: Anchors, verbose: boolean): Markup {
  if (groups.length === 0) return markup`<p class="muted">None.</p>`;
  const byStanding = groupBy(groups, (group) => (group.fails ? 'failing' : isAccepted(group) ? 'accepted' : 'other'));
  const cards = (standing: 'failing' | 'accepted' | 'other'): Markup[] =>
    (byStanding.get(standing) ?? []).map((group) => problemCard(group, anchors));
  const folded = (standing: 'accepted' | 'other', what: string, isOpen: boolean): Content =>
    byStanding.has(standing) &&
    markup`<details class="more"${isOpen && ' open'}><summary>${plural(cards(standing).length, 'problem')} ${what}</summary>${cards(standing)}</details>`;
  return markup`${cards('failing')}
${folded('other', 'that the check lets pass', true)}
${folded('accepted', 'that a waiver or the baseline accepts', verbose)}`;
}

function problemCard(group: ProblemGroup, anchors: Anchors): Markup {
  const { level, title, objects, source, notes, problems } = group;
  const subject =
    objects.length === 1
      ? markup`${objects.map((key) => keyName(key, anchors))}${source && markup` <small>${formatSource(source)}</small>`}`
      : markup`${objects.length} objects`;
  const items = [...groupBy(problems, ({ object }) => object)].map(
    ([key, [first]]) =>
      markup`<li>${keyName(key, anchors)} <small>${[first.scenario && first.message, first.source && formatSource(first.source)].filter(Boolean).join(' · ')}</small></li>`,
  );
  const list = markup`<ul class="objects">${items}</ul>`;
  return markup`<article class="panel problem ${level}">
<h3>${badge({ level, accepted: isAccepted(group) })}<code>${title}</code> <span class="subject">${subject}</span></h3>
${noteList(notes)}
${objects.length > LISTED_OBJECTS ? markup`<details><summary>Which objects</summary>${list}</details>` : objects.length > 1 && list}
</article>\n`;
}

function assumptionList(assumptions: readonly string[]): Markup {
  return markup`<ul class="panel assumptions">${assumptions.map((text) => markup`<li>${text}</li>`)}</ul>`;
}
