// How every format words a result.
import { groupBy } from '../../kube/collections';
import { HOSTNAME_LABEL } from '../../kube/workloads';
import { LEVELS } from './gate';
import { isBelowMajority } from './min-ready';
import type { Downtime, PlacementReport, Scenario, ScenarioResult, Verdict, WorkloadReport } from './types';
import { formatRange, plural, someOf } from './words';

const SHOWN_GROUPS = 8;
/** Old pods count as running, so the number does not show that a rollout fails. */
const UNFINISHED: Partial<Record<Verdict, string>> = { stuck: 'never finishes, ', 'at-risk': 'may never finish, ' };
const TALLY_ORDER: readonly string[] = ['ok', ...LEVELS, 'waived'];

export const EVENTS: Readonly<Record<Scenario, string>> = {
  deploy: 'a deploy',
  rollout: 'a rollout',
  drain: 'a drain',
  'zone-loss': 'the loss of a zone',
};

export const IN_BASELINE = 'the earlier report has it too';

export function replicasOf({ replicas, autoscaled }: WorkloadReport): string {
  if (autoscaled) return `${formatRange(autoscaled)} replicas, autoscaled`;
  return replicas === 0 ? '0 replicas: not judged' : plural(replicas, 'replica');
}

/** What self anti-affinity leaves room for. */
export function groupLines({ nodeGroups }: WorkloadReport): string[] {
  const limited = nodeGroups.filter(({ capacity }) => capacity !== null);
  return [...groupBy(limited, ({ name }) => name.slice(0, name.indexOf('=')))].flatMap(([key, groups]) =>
    groups.length > (key === HOSTNAME_LABEL ? 1 : SHOWN_GROUPS)
      ? [`each of the ${groups.length} values of ${key} has room for 1 pod`]
      : groups.map(({ name, nodes }) => `${name} has room for 1 pod: ${someOf(nodes)}`),
  );
}

/** `drain of a1, a2 at 6`. */
export function scenarioName({ scenario, targets, replicas }: ScenarioResult, workload: WorkloadReport): string {
  const target = targets.length > 0 ? ` of ${someOf(targets)}` : '';
  return `${scenario}${target}${workload.autoscaled ? ` at ${replicas}` : ''}`;
}

/** How it ends, and how few pods are ready on the way. */
export function outcomeOf(result: ScenarioResult): string {
  const { placed, surviving, replicas, scenario, verdict, lowestReady = replicas } = result;
  if (verdict === 'unknown')
    return surviving?.min ? `keeps ${formatRange(surviving)}, then not decided` : 'not decided';
  const end = `${formatRange(placed)} of ${replicas} running${verdict === 'needs-nodes' ? ' until nodes are added' : ''}`;
  const minority = isBelowMajority(result) ? ', less than a majority' : '';
  if (!surviving) {
    const fewest = lowestReady === 0 ? 'none may be ready' : `as few as ${lowestReady} of ${replicas} ready`;
    const onTheWay = lowestReady < Math.min(replicas, placed.min) ? `; on the way ${fewest}${minority}` : '';
    return `${(scenario === 'rollout' && UNFINISHED[verdict]) || ''}${end}${onTheWay}`;
  }
  const lost = { min: replicas - placed.max, max: replicas - placed.min };
  const kept = surviving.min === 0 && surviving.max > 0 ? 'may lose all at once' : `keeps ${formatRange(surviving)}`;
  const low = minority && `; as few as ${lowestReady} of ${replicas} ready${minority}`;
  if (verdict === 'ok')
    return surviving.min === replicas ? 'loses no pod' : `${kept}, always back to ${replicas}${low}`;
  return `${kept}, ${verdict === 'stuck' && lost.min > 0 ? `cannot replace ${formatRange(lost)}` : `then ${end}`}${low}`;
}

/** `a drain can leave no pod ready`. */
export function downtimeOf(result: ScenarioResult, { minReady }: Downtime): string {
  const { scenario, replicas, lowestReady = 0 } = result;
  const left = lowestReady === 0 ? 'no pod ready' : `${lowestReady} of ${replicas} pods ready`;
  const minority = isBelowMajority(result) ? ', less than a majority' : '';
  return `${EVENTS[scenario]} can leave ${left}${minority}${minReady > 1 ? `, and it needs ${minReady}` : ''}`;
}

/** The verdict as reports show it. */
export function verdictOf({ verdict, inherent }: Pick<ScenarioResult, 'verdict' | 'inherent'>): Verdict | 'inherent' {
  return inherent ? 'inherent' : verdict;
}

/** What a result's lines say below its outcome, by label. */
export function notesOf(result: ScenarioResult): (readonly [label: string, text: string])[] {
  const { reason, example, fix, waived, inBaseline, downtime } = result;
  const notes: (readonly [string, string | undefined])[] = [
    ['why', reason],
    ['example', example],
    ['fix', fix],
    ['waived', waived],
    ['baseline', inBaseline && IN_BASELINE],
    ['downtime', downtime && `${downtimeOf(result, downtime)}: ${downtime.reason}`],
    ['fix', downtime?.fix],
    ['waived', downtime?.waived],
    ['baseline', downtime?.inBaseline && IN_BASELINE],
  ];
  return notes.flatMap(([label, text]) => (text ? [[label, text] as const] : []));
}

export function summaryOf({ workloads, findings }: PlacementReport): string {
  const judged = workloads.filter(({ scenarios }) => scenarios.length > 0);
  const results = judged.flatMap(({ scenarios }) => scenarios);
  const down = judged.filter(({ scenarios }) => scenarios.some(({ downtime }) => downtime && !downtime.waived));
  const tally = (kinds: string[]): string =>
    [
      ...groupBy(
        kinds.sort((one, other) => TALLY_ORDER.indexOf(one) - TALLY_ORDER.indexOf(other)),
        (kind) => kind,
      ),
    ]
      .map(([kind, { length }]) =>
        kind === 'error' || kind === 'warning' ? plural(length, kind) : `${length} ${kind}`,
      )
      .join(', ') || 'none';
  return [
    `Judged ${judged.length} of ${plural(workloads.length, 'workload')}.`,
    `Results: ${tally(results.map((result) => (result.waived ? 'waived' : verdictOf(result))))}.`,
    ...(down.length > 0 ? [`Downtime: ${plural(down.length, 'workload')}.`] : []),
    `Findings: ${tally(findings.map(({ severity, waived }) => (waived ? 'waived' : severity)))}.`,
  ].join(' ');
}
