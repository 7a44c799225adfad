// Settles each event by proof where it can, and by running the simulator where it must.
import { cached } from '../../kube/collections';
import { isSameRange } from '../model/range';
import { isLarge, workloadOf } from '../model/setup';
import { planOf } from '../model/workload-pods';
import { type Workload, isStatefulSet } from '../model/workloads';
import type { PodRange, Scenario } from '../report/types';
import { Effort } from '../scenarios/effort';
import { DEPLOY, type Event } from '../scenarios/event';
import { mostPreempted } from './bounds/caveats';
import type { Problem } from './bounds/problem';
import type { Proof } from './bounds/refill';
import { Evidence, type Seen } from './evidence';
import type { Outcome, Targeted } from './outcome';
import { overflows } from './overflow';
import { Plays } from './plays';
import { Prover } from './prover';
import { lowestReadyOf, mostDownOf, unreadyPodsOf } from './readiness';
import { type Endings, Searches } from './searches';
import type { KnownPrices } from './slots/contested-nodes';

/** How hard to try. All is counted in steps of the simulator. */
export interface Care {
  /** For a whole family. */
  readonly total: number;
  /** For one event: on steered runs, on a search that only makes ranges exact, and on one that decides the verdict. */
  readonly plays: number;
  readonly narrowing: number;
  readonly deciding: number;
}

export const THOROUGH: Care = { total: 8_000_000, plays: 700_000, narrowing: 100_000, deciding: 1_500_000 };
/** Where an autoscaler makes the answer matter less. */
export const BRIEF: Care = { total: 120_000, plays: 20_000, narrowing: 10_000, deciding: 0 };
/** For a fix, which is not offered unless it is proved. */
export const VETTING: Care = { total: 300_000, plays: 0, narrowing: 0, deciding: 60_000 };

const EFFORT_OF_ONE_RUN = 2_000_000;
/** A fix is proved already, so a run that is too long to finish counts for it. */
const EFFORT_TO_CONFIRM = 15_000;
const STEERED_PLANS = 12;

/** All that is known of one event. */
interface Inquiry {
  readonly event: Event;
  readonly workloads: readonly Workload[];
  readonly proofs: Map<Workload, Proof>;
  readonly evidence: Evidence;
  neverTogether: boolean;
  endings?: Endings;
  readonly overflows: (workload: Workload) => boolean;
}

export class Judge {
  readonly prover: Prover;
  /** Made for the first event that is left in doubt, and then asked first. */
  private finerProver: Prover | undefined;
  private readonly prices: KnownPrices = new Map();
  private readonly plays: Plays;
  private readonly searches: Searches;
  private readonly settled = new Map<Event, Map<string, Outcome>>();
  private readonly isSmall: () => boolean;

  constructor(
    private readonly problem: Problem,
    private readonly care: Care,
    private readonly effort: Effort,
  ) {
    this.prover = new Prover(problem);
    this.plays = new Plays(problem, this.prices);
    this.searches = new Searches(problem, this.plays);
    let isSmall: boolean | undefined;
    this.isSmall = () => (isSmall ??= this.searches.isSmall());
  }

  /** Each is settled only when it is asked for. */
  casesOf(scenario: Scenario, key: string): Targeted<() => Outcome>[] {
    return this.prover
      .eventsOf(scenario, key)
      .map((event) => ({ targets: targetsOf(event), result: () => this.outcomeOf(event, key) }));
  }

  podsInZone(zone: string | undefined, key: string): PodRange {
    return this.prover.podsInZone(zone, workloadOf(this.problem.setup, key));
  }

  /** Whether one run of the simulator, with the family alone, completes the first of a scenario's events on a target. */
  playsThrough(scenario: Scenario, key: string, target: string | undefined): boolean {
    const events = this.prover.eventsOf(scenario, key);
    const event = events.find((one) => target === undefined || targetsOf(one).includes(target)) ?? DEPLOY;
    const evidence = new Evidence([key]);
    this.plays.runAlone(event, evidence, new Effort(EFFORT_TO_CONFIRM));
    return !evidence.of(key).failure;
  }

  private outcomeOf(event: Event, key: string): Outcome {
    return cached(this.settled, event, () => this.settle(event)).get(key) as Outcome;
  }

  private settle(event: Event): Map<string, Outcome> {
    const { problem } = this;
    const prover = this.finerProver ?? this.prover;
    const workloads = event.scenario === 'rollout' ? [workloadOf(problem.setup, event.workload)] : problem.workloads;
    const [rolling] = workloads;
    if (event.scenario === 'rollout' && rolling && planOf(rolling).steps.every(({ newPods }) => newPods === 0))
      return new Map([[rolling.key, this.rolloutOfNothing(rolling)]]);
    const overflowing = new Map<Workload, boolean>();
    const inquiry: Inquiry = {
      overflows: (workload) => cached(overflowing, workload, () => overflows(problem.setup, workload, event)),
      event,
      workloads,
      proofs: new Map(workloads.map((workload) => [workload, prover.proofOf(event, workload)])),
      evidence: new Evidence(workloads.map(({ key }) => key)),
      neverTogether: prover.neverTogether(event),
    };
    // A family that never all fits does not start to in a rollout or a drain. On a large cluster that is left at that.
    const followsStuckDeploy =
      (event.scenario === 'rollout' || event.scenario === 'drain') &&
      isLarge(problem.setup) &&
      problem.workloads.length > 1 &&
      prover.neverTogether(DEPLOY);
    if (followsStuckDeploy) {
      inquiry.neverTogether = true;
      for (const { key } of workloads) {
        const { reason, isShort = false, lacksRoom } = this.outcomeOf(DEPLOY, key);
        if (reason) inquiry.evidence.of(key).failure = { reason, isShort, lacksRoom, example: '' };
      }
    } else if (![...inquiry.proofs.values()].every(({ always }) => always)) this.investigate(inquiry);
    return new Map(workloads.map((workload) => [workload.key, this.conclude(inquiry, workload)]));
  }

  private investigate(inquiry: Inquiry): void {
    const { care, plays } = this;
    const { event, evidence, proofs } = inquiry;
    const isRefuted = inquiry.neverTogether || [...proofs.values()].every(({ always, never }) => always || never);
    if (care.plays === 0) {
      if (!isRefuted && this.isSmall()) this.search(inquiry, care.deciding);
      return;
    }
    // The first run is free, so that the last of many nodes gets its reason as well as the first.
    if (isRefuted) plays.runAlone(event, evidence, new Effort(EFFORT_OF_ONE_RUN));
    else plays.runCommon(event, evidence, new Effort(EFFORT_OF_ONE_RUN));
    const plans = plays.plansFor(event);
    const playUpTo = (count: number, effort: Effort): void => {
      for (let played = 0; played < count && !effort.isSpent && !this.isDecided(inquiry);) {
        const next = plans.next();
        if (next.done) return;
        const open = inquiry.workloads
          .filter((workload) => !proofs.get(workload)?.always)
          .map(({ key }) => evidence.of(key));
        if (next.value.seeks === 'success' && evidence.together) continue;
        if (next.value.seeks === 'failure' && open.every(({ failure }) => failure)) continue;
        plays.run(next.value, event, evidence, effort);
        played++;
      }
    };
    const onPlays = new Effort(care.plays, this.effort);
    playUpTo(STEERED_PLANS, onPlays);
    if (!this.finerProver && !this.isDecided(inquiry) && plays.mayBeStarved(event)) {
      this.finerProver = new Prover(this.problem, this.prices);
      for (const workload of inquiry.workloads) proofs.set(workload, this.finerProver.proofOf(event, workload));
      if ([...proofs.values()].every(({ always }) => always)) return;
    }
    const isExact = [...proofs].every(([{ key }, { placed, surviving, never }]) => {
      const seen = evidence.of(key);
      return never && isSameRange(placed, seen.placed) && isSameRange(surviving, seen.surviving);
    });
    if (!this.isDecided(inquiry) || (!isExact && !isLarge(this.problem.setup) && this.isSmall()))
      this.search(inquiry, care.narrowing);
    if (this.isDecided(inquiry)) return;
    // Chance finds no way to fill a large cluster, so it is of use only if the rules alone are in doubt.
    if (inquiry.endings?.fit !== 'exact' && !(isLarge(this.problem.setup) && plays.mayBeStarved(event)))
      playUpTo(Infinity, onPlays);
    if (!inquiry.endings && !this.isDecided(inquiry)) this.search(inquiry, care.deciding);
  }

  /** What a search that ends has found is as good as a proof. */
  private search(inquiry: Inquiry, allowed: number): void {
    const { event, evidence, proofs } = inquiry;
    if (this.effort.isSpent || allowed === 0) return;
    const othersRecover = this.problem.members.every((member) => this.prover.othersRecover(member, event));
    const endings = this.searches.endingsOf(
      event,
      othersRecover,
      this.care === THOROUGH && [...evidence.seen.values()].some(({ failure }) => failure),
      () => new Effort(allowed, this.effort),
    );
    if (!endings) return;
    inquiry.endings = endings;
    if (endings.fit === 'exact') evidence.add(endings.evidence);
    if (event.scenario !== 'rollout') inquiry.neverTogether ||= !endings.evidence.together;
    for (const [workload, proof] of proofs) {
      const { completes, failure, placed = proof.placed, surviving } = endings.evidence.of(workload.key);
      const never = proof.never || !completes;
      const both = (one: PodRange, other: PodRange): PodRange => ({
        min: Math.max(one.min, other.min),
        max: Math.min(one.max, other.max),
      });
      const narrowed = {
        always: proof.always || !failure,
        placed: both(placed, proof.placed),
        surviving: surviving && both(surviving, proof.surviving ?? surviving),
      };
      proofs.set(workload, { ...proof, never, ...(endings.fit !== 'unsafe' && narrowed) });
      if (never) evidence.of(workload.key).failure ??= failure;
    }
  }

  private isDecided(inquiry: Inquiry): boolean {
    const { workloads, proofs, evidence, neverTogether } = inquiry;
    if (neverTogether && workloads.some(({ key }) => evidence.of(key).failure)) return true;
    return [...proofs].every(([workload, { always, never }]) => {
      const { failure, completes, wasShort } = evidence.of(workload.key);
      return (
        always || (failure && (never || (completes && evidence.together) || (wasShort && inquiry.overflows(workload))))
      );
    });
  }

  private conclude(inquiry: Inquiry, workload: Workload): Outcome {
    const { proofs, evidence, endings } = inquiry;
    const proof = proofs.get(workload) as Proof;
    const seen = evidence.of(workload.key);
    const { placed, surviving } = proof;
    const numbers = { placed, ...(surviving && { surviving }), ...this.readinessOf(inquiry, workload) };
    if (proof.always) return { verdict: 'ok', ...numbers };

    const failure =
      seen.failure ??
      (inquiry.neverTogether ? [...evidence.seen.values()].find((other) => other.failure)?.failure : undefined);
    const why = { reason: failure?.reason, isShort: failure?.isShort, lacksRoom: failure?.lacksRoom };
    const neverAllFit = (): boolean =>
      (endings?.fit === 'exact' && !endings.evidence.allFit) || inquiry.overflows(workload);
    if (proof.never || inquiry.neverTogether) {
      const inherent =
        proof.never &&
        !!seen.failure?.isInherent &&
        this.outcomeOf(DEPLOY, workload.key).verdict === 'ok' &&
        (numbers.mostPreempted === 0 || this.problem.setup.nodes.some(({ reserved }) => reserved));
      const unexplained = proof.never
        ? 'its rules and the room on the nodes leave a pod without a node'
        : 'the pods of the workloads that are judged together never all fit';
      return { verdict: 'stuck', ...numbers, ...why, reason: why.reason ?? unexplained, ...(inherent && { inherent }) };
    }
    if (failure && seen.wasShort && neverAllFit())
      return {
        verdict: 'stuck',
        ...numbers,
        ...why,
        reason: `the workloads never all fit, and this one can be left short: ${failure.reason}`,
      };
    if (failure && seen.completes) return { verdict: 'at-risk', ...numbers, ...why, example: failure.example };
    return { verdict: 'unknown', ...numbers, isShort: failure?.isShort, reason: describeGivingUp(seen), gaveUp: true };
  }

  private readinessOf(
    { event, proofs, endings }: Inquiry,
    workload: Workload,
  ): Pick<Outcome, 'lowestReady' | 'mostDown' | 'mostPreempted'> {
    if (event.scenario === 'deploy') return { mostDown: 0, mostPreempted: 0 };
    const { setup } = this.problem;
    const { surviving, mostStruck = workload.size } = proofs.get(workload) as Proof;
    const mostDown = mostDownOf(setup, workload, event, mostStruck);
    const preempted = Math.min(workload.size, mostPreempted(this.problem, event));
    const deployed = this.outcomeOf(DEPLOY, workload.key).placed.min;
    const bound =
      Math.max(
        lowestReadyOf(setup, workload, event, deployed, mostDown),
        (surviving?.min ?? 0) - unreadyPodsOf(workload),
      ) - preempted;
    // The simulator replaces a StatefulSet's pods one at a time, whatever its maxUnavailable.
    const isSimulated =
      endings && endings.fit !== 'unsafe' && !(event.scenario === 'rollout' && isStatefulSet(workload) && mostDown > 1);
    const found = isSimulated ? (endings.evidence.of(workload.key).lowestReady ?? 0) - unreadyPodsOf(workload) : 0;
    return {
      lowestReady: Math.max(0, bound, found),
      mostDown,
      mostPreempted: found > Math.max(0, bound) ? 0 : preempted,
    };
  }

  private rolloutOfNothing(workload: Workload): Outcome {
    const deployed = this.outcomeOf(DEPLOY, workload.key);
    const cause =
      workload.controller.updateStrategy?.type === 'OnDelete'
        ? 'the updateStrategy is OnDelete'
        : 'the partition covers every ordinal';
    const lowestReady = Math.max(0, deployed.placed.min - unreadyPodsOf(workload));
    return { ...deployed, lowestReady, reason: deployed.reason ?? `${cause}, so a new revision replaces no pod` };
  }
}

function targetsOf(event: Event): string[] {
  if (event.scenario === 'drain') return event.nodes.map(({ name }) => name);
  return event.scenario === 'zone-loss' ? [event.zone] : [];
}

function describeGivingUp({ failure }: Seen): string {
  return failure
    ? `the search gave up before it found picks that complete. In all that it tried, ${failure.reason}`
    : 'the search gave up: all the picks that it tried complete, but there are too many to try, and no proof covers them';
}
