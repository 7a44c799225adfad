// Covers every state that an event can reach with a few boxes, without playing it.
//
// A spread rule sees the rest of the cluster only through one number, the count of its emptiest domain, and an affinity
// rule only through whether any pod attracts. Once those levels are guessed, each domain can be judged alone, and the
// counts add up along the tree. The boxes of all guesses together hold every reachable state.
import { cached } from '../../../kube/collections';
import { combinations, maxOf, sumOf, unique } from '../../collections';
import { exactly } from '../../model/range';
import { isLarge } from '../../model/setup';
import type { PodRange } from '../../report/types';
import { type Box, rangeOf } from './box';
import { type Cohort, isPlaced } from './cohorts';
import { type Domain, classOf, domainsIn } from './domains';
import { type Cover, type Guess, coverOf } from './guess';
import type { ClassTest, PhaseFacts, Prepared, Span } from './phase-facts';
import { type NodeClass, viewOf } from './problem';
import type { Rule } from './rules';

export const NO_CLASS: ClassTest = () => false;

/** Guesses are refined until this many domains have been evaluated, and less where each must price a large cluster's room. */
const MOST_WORK = 6000;
const FEWEST_GUESSES = 60;

export class Phase implements Prepared {
  readonly limits = new Map<Domain, Box | undefined>();
  readonly spans = new Map<Rule, Span>();
  private readonly strays = new Map<Domain, Map<Rule, number>>();
  private readonly treeRules: ReadonlySet<Rule>;

  constructor(readonly facts: PhaseFacts) {
    const domains = domainsIn(facts.root);
    this.treeRules = new Set(domains.flatMap(({ rules }) => rules.map(({ rule }) => rule)));
    for (const domain of domains) this.limits.set(domain, this.limitOf(domain));
    const spreads = facts.problem.rules.filter(({ kind }) => kind === 'spread');
    const unguided =
      spreads.length > 0 ? coverOf(this, { pending: undefined, levels: new Map(), passes: NO_CLASS }) : undefined;
    for (const rule of spreads) this.spans.set(rule, this.spanOf(rule, unguided));
  }

  straysOf(domain: Domain, rule: Rule): number {
    return cached(
      cached(this.strays, domain, () => new Map<Rule, number>()),
      rule,
      () => {
        const [nodeClass, limit] = [classOf(domain), this.limits.get(domain)];
        if (!nodeClass) return sumOf(domain.children, (child) => child.copies * this.straysOf(child, rule));
        return viewOf(nodeClass, rule).counted || !limit
          ? 0
          : rangeOf(limit, this.facts.cohorts.countedBy(rule).all).max;
      },
    );
  }

  /**
   * Covers the states in which a pod of a cohort might be pending. A guess starts as a range of levels, and is halved
   * for as long as its cover `matters`.
   */
  cover(pending: Cohort, matters: (cover: Cover) => boolean): Cover[] {
    const own = this.facts.problem.rules.filter(({ binds }) => binds.has(pending.pod));
    const levels = own
      .filter((rule) => this.treeRules.has(rule) && rule.kind !== 'anti-affinity')
      .map((rule): [Rule, PodRange][] => {
        const span = this.spans.get(rule);
        return (span ? [span] : [exactly(0), exactly(1)]).map((level) => [rule, level]);
      });
    const tests = [
      this.facts.confinementsOf(pending),
      ...own.filter((rule) => !this.treeRules.has(rule)).map((rule) => this.sureToPass(rule)),
    ];
    const isCrowded = isLarge(this.facts.problem.setup) && this.facts.slots.hasRivals;
    const most = isCrowded ? FEWEST_GUESSES / 2 : Math.max(FEWEST_GUESSES, MOST_WORK / this.limits.size);
    const isTooMany = tests.reduce((product, { length }) => product * length, 1) > most;
    const guesses = (isTooMany ? [[NO_CLASS]] : combinations(tests)).flatMap((chosen) =>
      combinations(levels).map((guessed): Guess => ({
        pending,
        levels: new Map(guessed),
        passes: (nodeClass) => chosen.every((test) => test(nodeClass)),
      })),
    );
    const covers: Cover[] = [];
    for (const guess of guesses) {
      const cover = coverOf(this, guess);
      const halves = cover && guesses.length < most && matters(cover) ? halvesOf(guess) : [];
      guesses.push(...halves);
      if (cover && halves.length === 0) covers.push(cover);
    }
    return covers;
  }

  /** A spread that cuts across the tree always lets a pod into its emptiest domain, so each is tried as that one. */
  private sureToPass(rule: Rule): ClassTest[] {
    const views = this.facts.root.classes.map((nodeClass) => viewOf(nodeClass, rule));
    const values = unique(views.filter(({ counted }) => counted).map(({ domain }) => domain));
    // Anti-affinity does not hold on a node that lacks its key.
    if (rule.kind === 'anti-affinity') return [(nodeClass) => viewOf(nodeClass, rule).domain === undefined];
    if (rule.kind !== 'spread' || values.length < rule.minDomains) return [NO_CLASS];
    return values.map((value) => (nodeClass) => viewOf(nodeClass, rule).domain === value);
  }

  private limitOf(domain: Domain): Box | undefined {
    const { cohorts, canUse } = this.facts;
    const nodeClass = classOf(domain);
    const limit = this.facts.limitOf(domain);
    if (!nodeClass) return limit;
    const refused = cohorts.list.filter((cohort) => isPlaced(cohort) && !canUse(cohort, nodeClass));
    return refused.reduce(
      (box, cohort) => cohorts.measures.within(box, cohorts.measures.of([cohort]), 0, 0),
      cohorts.measures.within(limit, cohorts.ofMembers, 0, this.mostPodsIn(nodeClass)),
    );
  }

  private mostPodsIn(nodeClass: NodeClass): number {
    const { problem } = this.facts;
    const onNode = (node: NodeClass['nodes'][number]): number => problem.mostPodsOn(node, nodeClass);
    if (problem.perNode) return maxOf(nodeClass.nodes.slice(0, 1), onNode);
    if (nodeClass.disruption === 'drained') return maxOf(nodeClass.nodes, onNode);
    return problem.mostPodsIn(nodeClass) - (nodeClass.lessOneOf?.length === 1 ? sumOf(nodeClass.lessOneOf, onNode) : 0);
  }

  private spanOf(rule: Rule, unguided: Cover | undefined): Span {
    const { cohorts, root, whole, laterRemovals, limitIsFinal } = this.facts;
    const counted = cohorts.countedBy(rule).all;
    let [domains, pods, fixedPods, min, max] = [0, 0, 0, Infinity, Infinity];
    for (const [domain, { own }] of unguided?.parts ?? []) {
      const range = rangeOf(own, counted);
      if (domain === root) pods = range.max;
      const inDomain = domain.rules.find((candidate) => candidate.rule === rule);
      if (!inDomain) continue;
      domains += domain.copies;
      fixedPods += domain.copies * inDomain.fixedPods;
      min = Math.min(min, inDomain.fixedPods + Math.max(0, range.min - this.straysOf(domain, rule)));
      max = Math.min(max, inDomain.fixedPods + range.max);
    }
    if (domains < rule.minDomains || domains === 0) return { min: 0, max: 0, peak: 0, unmet: true };
    const goneSince = limitIsFinal ? laterRemovals(rule) : 0;
    // While a counted pod is being placed, it is not yet among those that are counted.
    const beforeLast = (whole ? rangeOf(whole, counted).max : 0) - 1;
    const peak = Math.min(max + goneSince, Math.floor((fixedPods + beforeLast) / domains));
    return { min, max: Math.min(max, Math.floor((fixedPods + pods) / domains)), peak, unmet: false };
  }
}

/** Splits the widest range of levels. A guess of single levels has no halves. */
function halvesOf(guess: Guess): Guess[] {
  const [widest] = [...guess.levels].sort(([, one], [, other]) => other.max - other.min - (one.max - one.min));
  if (!widest || widest[1].min >= widest[1].max) return [];
  const [rule, { min, max }] = widest;
  const middle = Math.floor((min + max) / 2);
  return [
    { min, max: middle },
    { min: middle + 1, max },
  ].map((half) => ({ ...guess, levels: new Map(guess.levels).set(rule, half) }));
}
