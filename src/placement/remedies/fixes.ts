// Finds the mildest change after which a scenario completes, or keeps enough pods ready. Each is judged before it is offered.
import { cached } from '../../kube/collections';
import { minOf } from '../collections';
import { isLarge, workloadOf } from '../model/setup';
import { podOfWorkload } from '../model/workload-pods';
import { type Workload, isStatefulSet } from '../model/workloads';
import { minReadyOf } from '../report/min-ready';
import { type Downtime, type Scenario, completes } from '../report/types';
import { someOf } from '../report/words';
import { isExclusive } from '../solve/bounds/caveats';
import { FamilyJudge } from '../solve/family-judge';
import { VETTING } from '../solve/judge';
import type { Outcome } from '../solve/outcome';
import type { Verdicts } from '../solve/verdicts';
import { type Remedy, downtimeRemedies, remediesFor } from './changes';
import { MoreNodes } from './more-nodes';

const PAY_FOR_ROOM = 'you pay for spare room';

export class Fixes {
  private readonly changed = new Map<string, FamilyJudge>();
  private readonly moreNodes = new Map<FamilyJudge, MoreNodes>();
  /** Under an autoscaler, a change may count on more nodes. */
  private readonly unchanged: FamilyJudge;

  constructor(private readonly verdicts: Verdicts) {
    this.unchanged = verdicts.growth?.unlimited ?? verdicts.base;
  }

  /** The reason and the fix that a result gives. */
  adviceOn(
    scenario: Scenario,
    key: string,
    targets: readonly string[],
    outcome: Outcome,
  ): { reason?: string; fix?: string } {
    const { verdict, reason, gaveUp, inherent, fullPools } = outcome;
    if (fullPools) {
      const pools = someOf(fullPools);
      return {
        reason: `${reason}. More nodes would cure it, but the limit of ${pools} allows too few`,
        fix: `raise the limit of ${pools}. In return, you pay for more nodes`,
      };
    }
    if (inherent || (verdict !== 'stuck' && verdict !== 'at-risk' && !gaveUp)) return { reason };
    const workload = workloadOf(this.verdicts.setup, key);
    const works = (judge: FamilyJudge): boolean =>
      judge.isOk('deploy', key) && judge.isOk(scenario, key, targets) && judge.playsThrough(scenario, key, targets[0]);
    const sharesClaim =
      !isStatefulSet(workload) && podOfWorkload(workload, this.verdicts.setup.snapshot).claims.some(isExclusive);
    // On a large cluster, a change of rules is tried alone only where room is not what is missing.
    const needsRoom =
      isLarge(this.verdicts.setup) &&
      (outcome.lacksRoom === true || gaveUp === true || !this.unchanged.isOk('deploy', key));
    const remedies = remediesFor(workload, scenario, sharesClaim);
    const [mild, weakening] = [remedies.filter(({ weakens }) => !weakens), remedies.filter(({ weakens }) => weakens)];
    const byChange = (candidates: readonly Remedy[]): string | undefined => {
      const remedy = needsRoom ? undefined : candidates.find((candidate) => works(this.changedBy(candidate)));
      return (
        remedy &&
        `${this.describe(remedy, scenario, key)}${this.gainOf(remedy, scenario, key, targets)}. In return, ${remedy.givesUp}`
      );
    };
    const ofMild = byChange(mild);
    if (ofMild && isLarge(this.verdicts.setup)) return { reason, fix: ofMild };
    // Where an autoscaler runs, more nodes have been tried already.
    const mayAddNodes = !this.verdicts.growth;
    const nodesWouldDo = mayAddNodes && this.nodesFor(this.unchanged).wouldDo(works);
    const byNodes = (): string | undefined => {
      const nodes = nodesWouldDo ? this.nodesFor(this.unchanged).fewest(scenario, works) : undefined;
      return nodes && `${nodes}. In return, ${PAY_FOR_ROOM}`;
    };
    const byBoth = (candidates: readonly Remedy[]): string | undefined => {
      const remedy = mayAddNodes
        ? candidates.find((candidate) => this.nodesFor(this.changedBy(candidate)).wouldDo(works))
        : undefined;
      const nodes = remedy && this.nodesFor(this.changedBy(remedy)).fewest(scenario, works);
      return (
        nodes &&
        `${this.describe(remedy, scenario, key)}, and ${nodes}. In return, ${remedy.givesUp}, and ${PAY_FOR_ROOM}`
      );
    };
    return {
      reason:
        nodesWouldDo && verdict === 'stuck'
          ? `${reason}. More nodes would cure it; if a pool can grow, pass --autoscaled`
          : reason,
      fix: ofMild ?? byNodes() ?? byBoth(mild) ?? byChange(weakening) ?? byBoth(weakening),
    };
  }

  /** For an outcome whose `lowestReady` is below what the workload needs. */
  downtimeOf(scenario: Scenario, key: string, targets: readonly string[], outcome: Outcome): Downtime {
    const { setup } = this.verdicts;
    const workload = workloadOf(setup, key);
    const { annotations, size } = workload;
    const minReady = minReadyOf(annotations, size);
    if (size - outcome.mostDown >= minReady) {
      const isPreempted = outcome.mostPreempted > 0;
      return {
        minReady,
        reason: isPreempted
          ? 'pods of higher priority may preempt its pods when room runs short'
          : 'it may have too few ready pods before the event begins',
      };
    }
    // What preemption may take on top is another matter, which no such change prevents.
    const keptAfter = (remedy: Remedy): number => {
      const changed = this.changedBy(remedy);
      return minOf(changed.casesFor(scenario, key), (result) => {
        const { lowestReady = 0, mostDown, mostPreempted } = result();
        return mostPreempted > 0 ? workloadOf(changed.setup, key).size - mostDown : lowestReady;
      });
    };
    const works = (remedy: Remedy): boolean => {
      const changed = this.changedBy(remedy);
      // No change brings back a StatefulSet's lost pods, but one can leave it enough.
      const mustComplete = completes(outcome) && !(scenario === 'zone-loss' && isStatefulSet(workload));
      return (
        changed.isOk('deploy', key) &&
        keptAfter(remedy) >= minReadyOf(annotations, workloadOf(changed.setup, key).size) &&
        (!mustComplete || (changed.isOk(scenario, key, targets) && changed.playsThrough(scenario, key, targets[0])))
      );
    };
    const remedies = this.verdicts.completes('deploy', key)
      ? downtimeRemedies(workload, scenario, setup.zoneLabel, (pods) => minReadyOf(annotations, pods))
      : [];
    const remedy = remedies.slice(0, isLarge(setup) && size > minReady ? 1 : undefined).find(works);
    const gain = remedy && scenario === 'zone-loss' ? `, which keeps at least ${keptAfter(remedy)}` : '';
    return {
      minReady,
      reason: downtimeReason(scenario, workload, outcome),
      ...(remedy && { fix: `${this.describe(remedy, 'deploy', key)}${gain}. In return, ${remedy.givesUp}` }),
    };
  }

  private gainOf(remedy: Remedy, scenario: Scenario, key: string, targets: readonly string[]): string {
    if (scenario !== 'zone-loss') return '';
    const changed = this.changedBy(remedy);
    const kept = minOf(changed.casesFor(scenario, key, targets), (result) => result().surviving?.min ?? 0);
    return kept > 0 ? `: it keeps ${kept} and gets back to ${workloadOf(changed.setup, key).size}` : '';
  }

  private describe(remedy: Remedy, scenario: Scenario, key: string): string {
    const { change, only } = remedy;
    const { setup, keys, growth } = this.verdicts;
    const asIs = (): FamilyJudge =>
      cached(
        this.changed,
        `as is ${only ?? ''} ${change}`,
        () => new FamilyJudge(remedy.apply(setup, keys), keys, VETTING),
      );
    const needsNodes =
      growth !== undefined && !(asIs().isOk('deploy', key) && (scenario === 'deploy' || asIs().isOk(scenario, key)));
    const where = keys.length > 1 && !only ? ', in all the workloads judged together' : '';
    return `${change}${where}${needsNodes ? ', and let the autoscaler add nodes' : ''}`;
  }

  private changedBy(remedy: Remedy): FamilyJudge {
    const { setup, keys } = this.unchanged;
    return cached(
      this.changed,
      `${remedy.only ?? ''} ${remedy.change}`,
      () => new FamilyJudge(remedy.apply(setup, keys), keys, VETTING),
    );
  }

  private nodesFor(judge: FamilyJudge): MoreNodes {
    return cached(this.moreNodes, judge, () => new MoreNodes(judge.setup, judge.keys));
  }
}

function downtimeReason(scenario: Scenario, { size }: Workload, { mostDown }: Outcome): string {
  if (mostDown === 0) return 'it has fewer replicas than it needs ready';
  const isAll = mostDown >= size;
  if (scenario === 'rollout')
    return isAll ? 'every old pod may stop before a new one runs' : 'too many old pods may stop before new ones run';
  const pods = size === 1 ? 'its only pod' : `${isAll ? 'all' : 'too many'} of its pods`;
  if (scenario === 'zone-loss') return `${pods} can be in the zone that is lost`;
  return `${pods} can be on the drained node, and no disruption budget keeps ${isAll ? 'one' : 'enough'} running`;
}
