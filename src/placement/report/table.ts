// Workloads against scenarios.
import { groupBy } from '../../kube/collections';
import { LEVELS, type Level } from './gate';
import { verdictOf } from './phrases';
import { type Problem, isAccepted } from './problems';
import { type PlacementReport, SCENARIOS, type ScenarioResult, type WorkloadReport } from './types';
import { formatRange } from './words';

/** From this many workloads on, a report starts with the table and leaves out each workload's own part. */
const FLEET_SIZE = 5;

export interface Cell {
  /** The worst verdict, then `downtime` if it has any. Empty for a workload that was not judged. */
  readonly marks: readonly Mark[];
  readonly lowestReady?: number | undefined;
}

export interface Mark {
  readonly level: Level | 'ok';
  /** By a waiver or the baseline. */
  readonly accepted: boolean;
}

export interface Row {
  readonly workload: WorkloadReport;
  readonly replicas: string;
  readonly cells: readonly Cell[];
  /** Whether every cell is a plain `ok`. */
  readonly isFine: boolean;
}

export interface Table {
  /** The scenarios, and `findings` if a workload has one that is an error or fails the check. */
  readonly columns: readonly string[];
  /** Worst first. */
  readonly rows: readonly Row[];
}

const MEANINGS: Readonly<Partial<Record<Mark['level'], string>>> = {
  stuck: 'it never completes',
  unknown: 'it could not be decided',
  'at-risk': "it completes for only some of the scheduler's picks",
  downtime: 'fewer pods may be ready on the way than the workload needs',
  inherent: 'pods tied to the lost zone wait for it, which no manifest can change',
  'needs-nodes': 'it completes once the autoscaler adds nodes',
};

export function isFleet({ workloads }: PlacementReport): boolean {
  return workloads.length >= FLEET_SIZE;
}

export function tableOf({ workloads }: PlacementReport, problems: readonly Problem[]): Table {
  const scenarios = SCENARIOS.filter((name) =>
    workloads.some((workload) => workload.scenarios.some(({ scenario }) => scenario === name)),
  );
  const faults = groupBy(
    problems.filter(({ scenario, level, fails }) => !scenario && (fails || level === 'error')),
    ({ object }) => object,
  );
  const hasFaults = workloads.some(({ key }) => faults.has(key));
  const rows = workloads.map((workload): Row => {
    const cells = scenarios.map((name) => cellOf(workload.scenarios.filter(({ scenario }) => scenario === name)));
    const [fault] = faults.get(workload.key) ?? [];
    const faultCell = { marks: fault ? [{ level: fault.level, accepted: isAccepted(fault) }] : [] };
    return {
      workload,
      replicas: workload.autoscaled ? formatRange(workload.autoscaled) : String(workload.replicas),
      cells: hasFaults ? [...cells, faultCell] : cells,
      isFine: !fault && cells.every(({ marks }) => marks.length === 1 && marks[0]?.level === 'ok'),
    };
  });
  const worstProblem = new Map<string, number>();
  for (const { object, scenario } of problems) {
    if ((scenario ?? faults.has(object)) && !worstProblem.has(object)) worstProblem.set(object, worstProblem.size);
  }
  const rank = ({ workload }: Row): number => worstProblem.get(workload.key) ?? worstProblem.size;
  return {
    columns: hasFaults ? [...scenarios, 'findings'] : scenarios,
    rows: rows.sort((one, other) => rank(one) - rank(other)),
  };
}

export function markText({ level, accepted }: Mark): string {
  return accepted ? `(${level})` : level;
}

/** What each word in the table means, for those that it has. */
export function legendOf({ rows }: Table): (readonly [word: string, meaning: string])[] {
  const marks = rows.flatMap(({ cells }) => cells.flatMap((cell) => cell.marks));
  return [
    ...Object.entries(MEANINGS).filter(([word]) => marks.some(({ level }) => level === word)),
    ...(marks.some(({ accepted }) => accepted) ? [['(…)', 'a waiver or the baseline accepts it'] as const] : []),
  ];
}

function cellOf(results: readonly ScenarioResult[]): Cell {
  if (results.length === 0) return { marks: [] };
  const verdicts = results.flatMap((result): Mark[] => {
    const level = verdictOf(result);
    return level === 'ok' ? [] : [{ level, accepted: isAccepted(result) }];
  });
  const downtimes = results.flatMap(({ downtime }): Mark[] =>
    downtime ? [{ level: 'downtime', accepted: isAccepted(downtime) }] : [],
  );
  const marks = [verdicts, downtimes].flatMap((all) => all.sort(worstFirst).slice(0, 1));
  const lowest = results.flatMap(({ lowestReady }) => lowestReady ?? []).sort((one, other) => one - other);
  return { marks: marks.length > 0 ? marks : [{ level: 'ok', accepted: false }], lowestReady: lowest[0] };
}

export function worstFirst(one: Mark, other: Mark): number {
  const rank = ({ level }: Mark): number => LEVELS.indexOf(level as Level);
  return Number(one.accepted) - Number(other.accepted) || rank(one) - rank(other);
}
