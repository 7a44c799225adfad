// A family is judged at both ends of its autoscalers, and before and after Argo scales a Deployment down.
import { groupBy } from '../../kube/collections';
import { at, minOf } from '../collections';
import { widen } from '../model/range';
import { type Setup, withWorkloads, workloadOf } from '../model/setup';
import { type Workload, setsReplicas } from '../model/workloads';
import { Fixes } from '../remedies/fixes';
import { BEST_TO_WORST, type Scenario, type ScenarioResult, completes } from '../report/types';
import { plural, someOf } from '../report/words';
import type { Autoscalers } from './growth';
import { type Outcome, type Targeted, sideBySide } from './outcome';
import { minReadyOf } from '../report/min-ready';
import { Verdicts } from './verdicts';

/** One size for each workload of a family. */
export interface Circumstance {
  readonly verdicts: Verdicts;
  readonly fixes: Fixes;
  /** The same sizes, once Argo has scaled down the Deployments that hand their pods over. */
  readonly afterwards?: Circumstance;
}

type Result = Omit<ScenarioResult, 'scenario' | 'replicas' | 'targets'>;

export function circumstancesOf(setup: Setup, family: readonly Workload[], autoscalers: Autoscalers): Circumstance[] {
  const keys = family.map(({ key }) => key);
  const scalable = family.filter(({ size, replicas }) => size < replicas.max);
  const setups = [
    setup,
    ...(scalable.length > 0
      ? [
          withWorkloads(
            setup,
            scalable.map((one) => ({ ...one, size: one.replicas.max })),
          ),
        ]
      : []),
  ];
  const leaving = family.filter(({ scaleDown }) => scaleDown).map((workload) => ({ ...workload, size: 0 }));
  const circumstanceOf = (sized: Setup): Circumstance => {
    const verdicts = new Verdicts(sized, keys, autoscalers);
    return { verdicts, fixes: new Fixes(verdicts) };
  };
  return setups.flatMap((before) => {
    if (leaving.length === 0) return [circumstanceOf(before)];
    const afterwards = circumstanceOf(withWorkloads(before, leaving));
    return [{ ...circumstanceOf(before), afterwards }, afterwards];
  });
}

export function sizeIn({ verdicts }: Circumstance, key: string): number {
  return workloadOf(verdicts.setup, key).size;
}

/** A workload's results in circumstances in which it has one size: for each target, the worst verdict and ranges that cover all. */
export function resultsOver(all: readonly Circumstance[], scenario: Scenario, key: string): ScenarioResult[] {
  const arising = all.filter((circumstance) => arises(circumstance, scenario));
  if (arising.length === 0) return [];
  const replicas = sizeIn(at(arising, 0), key);
  const merged = sideBySide(arising.map((circumstance) => resultsIn(circumstance, scenario, key))).map(
    ({ targets, result }) => ({
      targets,
      result: worstOf(result, arising, scenario),
    }),
  );
  return alike(merged, ({ example, ...rest }) => JSON.stringify(rest)).map(({ targets, result }) => ({
    scenario,
    replicas,
    targets,
    ...result[0],
  }));
}

function arises({ verdicts, afterwards }: Circumstance, scenario: Scenario): boolean {
  // Argo scales a Deployment down once. Its pods outlast the deploy only if something sets its replicas again.
  const comesBack = verdicts.base.family.some((workload) => workload.scaleDown && setsReplicas(workload));
  return !afterwards || scenario === 'deploy' || comesBack;
}

/** `results` has one for each of the circumstances. */
function worstOf(results: readonly Result[], circumstances: readonly Circumstance[], scenario: Scenario): Result {
  const rank = ({ verdict }: Result): number => BEST_TO_WORST.indexOf(verdict);
  const worst = results.reduce((found, other) => (rank(other) > rank(found) ? other : found));
  const inWorst = at(circumstances, results.indexOf(worst));
  const result = { ...worst };
  for (const other of results) {
    result.placed = widen(result.placed, other.placed);
    if (other.surviving) result.surviving = widen(result.surviving, other.surviving);
    if (other.lowestReady !== undefined)
      result.lowestReady = Math.min(other.lowestReady, result.lowestReady ?? Infinity);
    if (other.downtime && result.verdict !== 'unknown') result.downtime ??= other.downtime;
    if (other.verdict !== 'ok' && other.verdict !== 'needs-nodes' && !other.inherent) delete result.inherent;
  }
  const better = results.findIndex((other) => rank(other) < rank(worst));
  if (better >= 0) result.reason = `${contrast(inWorst, at(circumstances, better))}, ${result.reason ?? ''}`;
  const afterwards = inWorst.afterwards && results[circumstances.indexOf(inWorst.afterwards)];
  if (scenario !== 'deploy' && afterwards && completes(afterwards) && !completes(result)) {
    const leaving = inWorst.verdicts.base.family.filter(({ scaleDown }) => scaleDown);
    result.fix = `set replicas: 0 on ${someOf(leaving.map(({ key }) => key))} once the Rollout is healthy. In return, only the Rollout runs pods`;
  }
  return result;
}

function resultsIn({ verdicts, fixes, afterwards }: Circumstance, scenario: Scenario, key: string): Targeted<Result>[] {
  const { family } = verdicts.base;
  const { annotations, size, keepsPods } = workloadOf(verdicts.setup, key);
  const minReady = minReadyOf(annotations, size);
  const deploys = (judged: Verdicts): boolean =>
    judged.base.family.every((workload) => workload.size === 0 || judged.completes('deploy', workload.key));
  const isGradual =
    afterwards &&
    family.some(({ scaleDown }) => scaleDown === 'progressively') &&
    !deploys(verdicts) &&
    deploys(afterwards.verdicts);
  // After a new deploy the nodes differ in how many pods they may have got, which is not worth a result each.
  const likenessOf = ({
    verdict,
    placed,
    surviving,
    reason,
    inherent,
    gaveUp,
    lowestReady = Infinity,
  }: Outcome): string =>
    gaveUp && scenario === 'drain'
      ? 'gave up'
      : JSON.stringify([
          verdict,
          placed,
          surviving,
          reason,
          inherent,
          keepsPods || scenario !== 'drain' ? lowestReady : lowestReady < minReady,
        ]);

  return alike(verdicts.outcomesOf(scenario, key), likenessOf).map(({ targets, result: outcomes }) => {
    const lowest = minOf(outcomes, ({ lowestReady = 0 }) => lowestReady);
    const outcome = outcomes.find(({ lowestReady }) => lowestReady === lowest) ?? outcomes[0];
    const { verdict, surviving, lowestReady, inherent, example } = outcome;
    const placed = outcomes.reduce((range, other) => widen(range, other.placed), outcome.placed);
    const numbers = { placed, ...(surviving && { surviving }), ...(lowestReady !== undefined && { lowestReady }) };
    if (isGradual) {
      const reason =
        'the Deployment and its Rollout may not fit side by side, and scaleDown: progressively, which frees room on the way, is not modelled';
      return {
        targets,
        result: { verdict: 'unknown', ...numbers, placed: { min: 0, max: Math.max(size, placed.max) }, reason },
      };
    }
    const downtime =
      verdict !== 'unknown' &&
      lowestReady !== undefined &&
      lowestReady < minReady &&
      fixes.downtimeOf(scenario, key, targets, outcome);
    const { reason, fix } = fixes.adviceOn(scenario, key, targets, outcome);
    return {
      targets,
      result: {
        verdict,
        ...numbers,
        ...(downtime && { downtime }),
        ...(inherent && { inherent }),
        ...(reason && { reason }),
        ...(example && { example }),
        ...(fix && { fix }),
      },
    };
  });
}

/** Joins the targets whose results are alike. */
function alike<Found>(
  found: readonly Targeted<Found>[],
  likenessOf: (result: Found) => string,
): Targeted<[Found, ...Found[]]>[] {
  return [...groupBy(found, ({ result }) => likenessOf(result)).values()]
    .map(([first, ...rest]): Targeted<[Found, ...Found[]]> => ({
      targets: first.targets.concat(...rest.map(({ targets }) => targets)).sort(),
      result: [first.result, ...rest.map(({ result }) => result)],
    }))
    .sort((one, other) => ((one.targets[0] ?? '') < (other.targets[0] ?? '') ? -1 : 1));
}

/** `with Deployment/default/web at 4 replicas`: what sets one circumstance apart from another. */
function contrast(one: Circumstance, other: Circumstance): string {
  const sizes = one.verdicts.keys.flatMap((key) =>
    sizeIn(one, key) === sizeIn(other, key) ? [] : [`${key} at ${plural(sizeIn(one, key), 'replica')}`],
  );
  return `with ${someOf(sizes)}`;
}
