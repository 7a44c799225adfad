// Which results an earlier report already had.
import { groupBy } from '../../kube/collections';
import { LEVELS, type Level } from './gate';
import { verdictOf } from './phrases';
import type { Finding, PlacementReport, ScenarioResult, WorkloadReport } from './types';

/** What is read of an earlier report. Every release has written these fields, but for the optional ones. */
export interface Baseline {
  readonly workloads: readonly EarlierWorkload[];
  readonly findings: readonly Pick<Finding, 'rule' | 'severity' | 'object' | 'path' | 'message'>[];
}

interface EarlierWorkload extends Pick<WorkloadReport, 'key' | 'replicas' | 'autoscaled'> {
  readonly scenarios: readonly EarlierResult[];
}

type EarlierResult = Pick<
  ScenarioResult,
  'scenario' | 'replicas' | 'targets' | 'verdict' | 'inherent' | 'placed' | 'surviving' | 'lowestReady'
> & { readonly downtime?: { readonly minReady: number } };

const KNOWN = { inBaseline: true } as const;

/** `report` with `inBaseline` on all that is neither new nor worse. */
export function withBaseline(report: PlacementReport, baseline: Baseline): PlacementReport {
  const earlier = new Map(baseline.workloads.map((workload) => [workload.key, workload]));
  return {
    ...report,
    workloads: report.workloads.map((workload) => {
      const before = earlier.get(workload.key);
      if (!before) return workload;
      return {
        ...workload,
        scenarios: workload.scenarios.map((result) => markResult(result, counterparts(result, workload, before))),
      };
    }),
    findings: markFindings(report.findings, baseline.findings),
  };
}

/** Whether the baseline is too old to tell the downtime of rollouts and drains. */
export function lacksDowntime({ workloads }: Baseline): boolean {
  return workloads.some(({ scenarios }) =>
    scenarios.some(({ scenario, lowestReady }) => scenario !== 'deploy' && lowestReady === undefined),
  );
}

/**
 * The earlier results that `result` must be no worse than: one list for each set of its targets, of which any result
 * will do. Nodes come and go, so one that the baseline does not name is compared with all that it does.
 */
function counterparts(result: ScenarioResult, workload: WorkloadReport, before: EarlierWorkload): EarlierResult[][] {
  const size = result.replicas === workload.replicas ? before.replicas : (before.autoscaled?.min ?? before.replicas);
  const earlier = before.scenarios.filter(
    ({ scenario, replicas }) => scenario === result.scenario && replicas === size,
  );
  const byTarget = new Map(earlier.flatMap((one) => one.targets.map((target) => [target, one])));
  const matched = new Set(result.targets.map((target) => byTarget.get(target)));
  return matched.size === 0 ? [earlier] : [...matched].map((one) => (one ? [one] : earlier));
}

function markResult(result: ScenarioResult, earlier: readonly (readonly EarlierResult[])[]): ScenarioResult {
  const was = (test: (before: EarlierResult) => boolean): boolean => earlier.every((any) => any.some(test));
  const { verdict, downtime, lowestReady = 0 } = result;
  const hadDowntime = (before: EarlierResult): boolean => {
    const lowest = before.lowestReady ?? before.surviving?.min;
    const needed = before.downtime?.minReady ?? 1;
    return lowest !== undefined && lowest < needed && lowest <= lowestReady;
  };
  return {
    ...result,
    ...(verdict !== 'ok' && was((before) => isNoWorse(result, before)) && KNOWN),
    ...(downtime && was(hadDowntime) && { downtime: { ...downtime, ...KNOWN } }),
  };
}

function isNoWorse(result: ScenarioResult, before: EarlierResult): boolean {
  const [level, earlierLevel] = [verdictOf(result), verdictOf(before)];
  if (level === 'ok' || earlierLevel === 'ok') return level === 'ok';
  if (level !== earlierLevel || level !== 'stuck') return isAtMost(level, earlierLevel);
  // Ranges may be wider than the truth, so it is worse only if its best case misses more pods than the earlier worst.
  return result.replicas - result.placed.max <= Math.max(0, before.replicas - before.placed.min);
}

function isAtMost(level: Level, limit: Level): boolean {
  return LEVELS.indexOf(level) >= LEVELS.indexOf(limit);
}

/** Each earlier finding accepts one of today's. Wording changes between releases, so it only breaks ties. */
function markFindings(findings: readonly Finding[], earlier: Baseline['findings']): Finding[] {
  const idOf = ({ rule, object }: Pick<Finding, 'rule' | 'object'>): string => `${rule} ${object}`;
  const unclaimed = groupBy(earlier, idOf);
  const known = new Set<Finding>();
  for (const sameWords of [true, false]) {
    for (const finding of findings.filter((one) => !known.has(one))) {
      const candidates = unclaimed.get(idOf(finding));
      const index = candidates?.findIndex(
        ({ severity, path = finding.path, message }) =>
          isAtMost(finding.severity, severity) && path === finding.path && (!sameWords || message === finding.message),
      );
      if (index === undefined || index === -1) continue;
      candidates?.splice(index, 1);
      known.add(finding);
    }
  }
  return findings.map((finding) => (known.has(finding) ? { ...finding, ...KNOWN } : finding));
}
