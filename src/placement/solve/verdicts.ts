// A family's outcomes once its autoscalers are allowed for.
import { cached } from '../../kube/collections';
import { at, maxOf } from '../collections';
import { type Setup, workloadOf } from '../model/setup';
import { BEST_TO_WORST, type Scenario, completes } from '../report/types';
import { unmodelledRisk } from './blind-spots';
import { FamilyJudge } from './family-judge';
import { type Autoscalers, Growth } from './growth';
import { BRIEF, THOROUGH } from './judge';
import { type Outcome, type Targeted, sideBySide } from './outcome';

export class Verdicts {
  /** On the nodes that are there. */
  readonly base: FamilyJudge;
  /** Undefined unless a pool can add a node for the family. */
  readonly growth: Growth | undefined;
  private readonly outcomes = new Map<string, Targeted[]>();

  constructor(
    readonly setup: Setup,
    readonly keys: readonly string[],
    autoscalers: Autoscalers,
  ) {
    const growth = autoscalers.pools.length > 0 ? new Growth(setup, keys, autoscalers) : undefined;
    this.growth = growth?.addsNodes ? growth : undefined;
    this.base = new FamilyJudge(setup, keys, this.growth ? BRIEF : THOROUGH);
  }

  outcomesOf(scenario: Scenario, key: string): Targeted[] {
    return cached(this.outcomes, `${scenario} ${key}`, () =>
      this.withGrowth(scenario, key).map(({ targets, result }) => ({
        targets,
        result: this.withBlindSpots(scenario, key, result),
      })),
    );
  }

  completes(scenario: Scenario, key: string): boolean {
    return this.outcomesOf(scenario, key).every(({ result }) => completes(result));
  }

  private withGrowth(scenario: Scenario, key: string): Targeted[] {
    const { base, growth } = this;
    const asIs = base.casesOf(scenario, key);
    if (!growth || asIs.every(({ result }) => result().verdict === 'ok')) return base.outcomesOf(scenario, key);
    const limited = growth.limited.length > 0 && !growth.limitsAreAmple(scenario) ? growth.judgesWithinLimits() : [];
    const grewBefore = !base.isOk('deploy', key);
    return sideBySide([asIs, growth.unlimited.casesOf(scenario, key)]).map(({ targets, result: [now, later] }) => {
      const [given, grown] = [now?.() as Outcome, later as () => Outcome];
      if (given.verdict === 'ok') return { targets, result: given };
      const worstOf = (judge: FamilyJudge): Outcome =>
        worst(judge.casesFor(scenario, key, targets).map((outcome) => outcome()));
      // When the deploy itself needs nodes, the event takes place on the cluster that has them.
      if (grown().verdict !== 'ok')
        return {
          targets,
          result:
            grewBefore ||
            given.gaveUp ||
            (grown().inherent && !given.inherent) ||
            (given.isShort && isBetter(grown(), given))
              ? grown()
              : given,
        };
      if (limited.length > 0 && !limited.some((judge) => judge.isOk(scenario, key, targets))) {
        const best = worstOf(at(limited, 0));
        return { targets, result: { ...best, fullPools: growth.limited.map(({ name }) => name) } };
      }
      return { targets, result: needingNodes(given, grown(), grewBefore, workloadOf(this.setup, key).size) };
    });
  }

  private withBlindSpots(scenario: Scenario, key: string, outcome: Outcome): Outcome {
    if (scenario === 'zone-loss' && this.growth?.guessesZones && outcome.verdict === 'stuck' && outcome.isShort) {
      const reason =
        'it completes only if Karpenter can open yet another zone, which the dump cannot show; add nodepools that list their zones';
      return {
        ...outcome,
        verdict: 'unknown',
        placed: { ...outcome.placed, max: workloadOf(this.setup, key).size },
        reason,
      };
    }
    const risk = unmodelledRisk(this.setup, workloadOf(this.setup, key), scenario);
    if (!risk || !completes(outcome) || (scenario !== 'rollout' && scenario !== 'deploy' && outcome.mostDown === 0))
      return outcome;
    const placed = { min: outcome.surviving?.min ?? 0, max: outcome.placed.max };
    return { ...outcome, verdict: 'unknown', placed, reason: risk };
  }
}

function needingNodes(given: Outcome, grown: Outcome, grewBefore: boolean, size: number): Outcome {
  const reason = given.gaveUp ? 'it is proved to complete only with more nodes' : given.reason;
  const needs = {
    ...given,
    verdict: 'needs-nodes' as const,
    reason,
    example: undefined,
    gaveUp: false,
    inherent: false,
  };
  if (!grewBefore || grown.lowestReady === undefined) return needs;
  // Pods may be closer together on the nodes that are there than they would be with new ones from the start.
  const mostDown = maxOf([given, grown], (outcome) => outcome.mostDown);
  const lowestReady = Math.max(0, Math.min(grown.lowestReady, size - mostDown - grown.mostPreempted));
  return { ...needs, surviving: grown.surviving, lowestReady, mostDown, mostPreempted: grown.mostPreempted };
}

function isBetter(one: Outcome, other: Outcome): boolean {
  return BEST_TO_WORST.indexOf(one.verdict) < BEST_TO_WORST.indexOf(other.verdict);
}

function worst(outcomes: readonly Outcome[]): Outcome {
  return outcomes.reduce((found, other) => (isBetter(found, other) ? other : found));
}
