import { cached, groupBy } from '../../kube/collections';
import { type Pod, nodeRulesOf, termMatches, termsOf } from '../model/pod';
import { type Setup, budgetsCovering, workloadOf } from '../model/setup';
import { podOfWorkload } from '../model/workload-pods';
import type { Workload } from '../model/workloads';
import type { PodRange, Scenario } from '../report/types';
import { Effort } from '../scenarios/effort';
import { Problem } from './bounds/problem';
import { type Care, Judge } from './judge';
import type { Outcome, Targeted } from './outcome';

type Members = [Workload, ...Workload[]][];

/** In a larger family, workloads that look alike are merged. */
const MOST_UNMERGED = 3;
/** With more members than this, each is judged in turn, with the others as bystanders. */
const MOST_MEMBERS = 6;

/** The scenarios of one family in one setup. */
export class FamilyJudge {
  readonly family: readonly Workload[];
  private readonly effort: Effort;
  private readonly alike: Members;
  private readonly judges = new Map<string, Judge>();

  constructor(
    readonly setup: Setup,
    readonly keys: readonly string[],
    private readonly care: Care,
  ) {
    this.family = keys.map((key) => workloadOf(setup, key));
    this.effort = new Effort(care.total);
    const running = this.family.filter(({ size }) => size > 0);
    this.alike =
      running.length > MOST_UNMERGED
        ? [...groupBy(running, this.likeness(running)).values()]
        : running.map((workload) => [workload]);
  }

  casesOf(scenario: Scenario, key: string): Targeted<() => Outcome>[] {
    return this.judgeOf(scenario, key).casesOf(scenario, key);
  }

  outcomesOf(scenario: Scenario, key: string): Targeted[] {
    return this.casesOf(scenario, key).map(({ targets, result }) => ({ targets, result: result() }));
  }

  /** The cases that hold any of `targets`, or all of them. */
  casesFor(scenario: Scenario, key: string, targets: readonly string[] = []): (() => Outcome)[] {
    const wanted = new Set(targets);
    return this.casesOf(scenario, key)
      .filter((found) => wanted.size === 0 || found.targets.some((target) => wanted.has(target)))
      .map(({ result }) => result);
  }

  isOk(scenario: Scenario, key: string, targets?: readonly string[]): boolean {
    return this.casesFor(scenario, key, targets).every((outcome) => outcome().verdict === 'ok');
  }

  playsThrough(scenario: Scenario, key: string, target: string | undefined): boolean {
    return this.judgeOf(scenario, key).playsThrough(scenario, key, target);
  }

  podsInZone(zone: string | undefined, key: string): PodRange {
    return this.judgeOf('deploy', key).podsInZone(zone, key);
  }

  private judgeOf(scenario: Scenario, key: string): Judge {
    const isIt = (workload: Workload): boolean => workload.key === key;
    const relevant =
      this.alike.length > MOST_MEMBERS ? this.alike.filter((workloads) => workloads.some(isIt)) : this.alike;
    // The one that rolls out is a member of its own.
    const split = (workloads: Members[number]): Members =>
      scenario === 'rollout' ? [...groupBy(workloads, isIt).values()] : [workloads];
    const members = relevant.flatMap(split);
    const name = members
      .map((workloads) => workloads.map((workload) => workload.key).join())
      .sort()
      .join(' ');
    return cached(
      this.judges,
      name,
      () =>
        new Judge(
          new Problem(
            this.setup,
            this.family.filter(({ size }) => size > 0),
            members,
          ),
          this.care,
          this.effort,
        ),
    );
  }

  /** The same for workloads that have the same rules, and that all the family's rules count or pass over together. */
  private likeness(running: readonly Workload[]): (workload: Workload) => string {
    const { setup } = this;
    const podOf = (workload: Workload): Pod => podOfWorkload(workload, setup.snapshot);
    const terms = [...groupBy(running.map(podOf).flatMap(termsOf), (term) => JSON.stringify(term)).values()].map(
      ([term]) => term,
    );
    return (workload) => {
      const pod = podOf(workload);
      const isApart = pod.claims.length > 0 || workload.ownPods.length > 0 || setup.quotas.length > 0;
      const budgets = budgetsCovering(setup, pod).map(({ key }) => key);
      const refusal = setup.snapshot.admission.refusalOf(pod.namespace, pod.spec);
      return JSON.stringify([
        isApart && workload.key,
        [workload.kind, pod.namespace, pod.priority, pod.preempts, nodeRulesOf(pod), refusal, budgets],
        [pod.spread, pod.affinity, pod.antiAffinity, pod.hostPorts],
        terms.map((term) => termMatches(term, pod)),
        setup.snapshot.index.repelling(pod).map(({ term }) => term),
      ]);
    };
  }
}
