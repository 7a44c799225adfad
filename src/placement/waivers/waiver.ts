import { groupBy } from '../../kube/collections';
import { downtimeId } from '../report/problems';
import {
  BEST_TO_WORST,
  type FileLine,
  type Finding,
  type PlacementReport,
  SCENARIOS,
  type Scenario,
  type ScenarioResult,
  type Verdict,
} from '../report/types';
import { ANY_DOWNTIME, UNUSED_WAIVER } from './names';

/** Accepts a result, so that it is still shown and does not fail the check. */
export interface Waiver {
  /** `kind/namespace/name`, in which `*` stands for any text. */
  readonly object: string;
  /** A scenario, its downtime, or a finding. */
  readonly name: string;
  /** For a scenario: the worst verdict that it accepts. */
  readonly verdict?: Verdict | undefined;
  readonly reason: string;
  readonly writtenAs: 'annotation' | 'entry';
  readonly source?: FileLine;
}

const TAKES_ALL_PODS = 'zone-loss-takes-all-pods';

/** `report` with each waived result marked, and a finding for each waiver that matches nothing. */
export function withWaivers(
  report: PlacementReport,
  waivers: readonly Waiver[],
  scenariosRun: readonly Scenario[] = SCENARIOS,
): PlacementReport {
  if (waivers.length === 0) return report;
  const byName = groupBy(waivers, ({ name }) => name);
  const used = new Set<string>();
  const waiverOf = (object: string, names: readonly string[], verdict?: Verdict): { waived?: string } => {
    const named = names.flatMap((name) => byName.get(name) ?? []).filter((one) => matches(one.object, object));
    const accepting = named.filter((waiver) => !verdict || accepts(waiver, verdict));
    for (const waiver of accepting) used.add(identityOf(waiver));
    return accepting[0] ? { waived: accepting[0].reason } : {};
  };
  const waive = (key: string, result: ScenarioResult): ScenarioResult => {
    const { scenario, verdict, downtime } = result;
    return {
      ...result,
      ...(verdict !== 'ok' && waiverOf(key, [scenario], verdict)),
      ...(downtime && { downtime: { ...downtime, ...waiverOf(key, downtimeNames(scenario)) } }),
    };
  };

  const workloads = report.workloads.map((workload) => ({
    ...workload,
    scenarios: workload.scenarios.map((result) => waive(workload.key, result)),
  }));
  const findings = report.findings.map((finding) => {
    // That finding is the downtime of a zone loss under another name.
    const names = [finding.rule, ...(finding.rule === TAKES_ALL_PODS ? downtimeNames('zone-loss') : [])];
    return { ...finding, ...waiverOf(finding.object, names) };
  });
  const unused = waivers.filter((waiver) => !used.has(identityOf(waiver)) && wasTried(waiver, scenariosRun));
  const distinct = [...groupBy(unused, identityOf).values()].map(([first]) => first);
  return { ...report, workloads, findings: [...findings, ...distinct.map(unusedFinding)] };
}

function downtimeNames(scenario: Scenario): string[] {
  return [downtimeId(scenario), ANY_DOWNTIME];
}

function accepts({ verdict: accepted = 'stuck' }: Waiver, verdict: Verdict): boolean {
  return BEST_TO_WORST.indexOf(verdict) <= BEST_TO_WORST.indexOf(accepted);
}

function matches(pattern: string, key: string): boolean {
  if (!pattern.includes('*')) return pattern === key;
  const [first = '', ...parts] = pattern.split('*');
  const last = parts.pop() ?? '';
  let end = first.length;
  for (const part of parts) {
    const start = key.indexOf(part, end);
    if (start === -1) return false;
    end = start + part.length;
  }
  return key.startsWith(first) && key.slice(end).endsWith(last);
}

/** Charts and platforms put one annotation on many objects, and it is in use if any of them needs it. */
function identityOf({ writtenAs, object, name, verdict, reason }: Waiver): string {
  return JSON.stringify([writtenAs === 'entry' && object, name, verdict, reason]);
}

/** A waiver cannot match a scenario that was left out. */
function wasTried({ name }: Waiver, scenariosRun: readonly Scenario[]): boolean {
  return SCENARIOS.filter((scenario) => !scenariosRun.includes(scenario)).every(
    (scenario) => name !== ANY_DOWNTIME && !name.startsWith(scenario),
  );
}

function unusedFinding({ object, name, verdict, writtenAs, source }: Waiver): Finding {
  return {
    rule: UNUSED_WAIVER,
    // An annotation goes with its object to other clusters, where it may be needed.
    severity: writtenAs === 'entry' ? 'warning' : 'info',
    object,
    ...(source && { source }),
    message: `the waiver of ${name}${verdict ? ` up to ${verdict}` : ''} matches no result`,
    fix: writtenAs === 'entry' ? 'correct its object or verdict, or remove it' : 'remove it, if no cluster needs it',
  };
}
