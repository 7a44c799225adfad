// Works out, from the leaves of the tree up, which states agree with one guess of the levels.
import { at, minOf } from '../../collections';
import type { PodRange } from '../../report/types';
import { type Box, type Measure, hull, plus, rangeOf } from './box';
import type { Cohort } from './cohorts';
import { type Domain, type RuleInDomain, classOf } from './domains';
import type { ClassTest, Prepared } from './phase-facts';
import type { Rule } from './rules';
import type { ClassPart } from './sure-slots';

export interface Guess {
  /** The cohort of the pod that may be pending. */
  readonly pending: Cohort | undefined;
  /** For a spread, the count of its emptiest domain. For an affinity, 1 if any pod attracts, and else 0. */
  readonly levels: ReadonlyMap<Rule, PodRange>;
  /** Whether a class is sure to pass whatever is not guessed. */
  readonly passes: ClassTest;
}

/** The states of the cluster under one guess. */
export interface Cover {
  readonly reachable: Box;
  /** Those in which no node takes the pending pod. */
  readonly blocked: Box | undefined;
  /** For each domain, its own states, and those of its children added up. */
  readonly parts: ReadonlyMap<Domain, { readonly own: Box; readonly ofChildren: Box }>;
}

/** States of a domain. A guessed level must be met somewhere, so they also say where that happens inside it. */
interface States {
  readonly all: Box;
  /** For each guessed rule, those in which one of its domains is at the level. */
  readonly atLevel: readonly (Box | undefined)[];
}

interface DomainStates {
  readonly any: States;
  /** Those in which none of its nodes takes the pending pod. */
  readonly closed: States | undefined;
  /** The fewest pods of the members with which it is closed for another reason than room. */
  readonly closedAt: number;
  /** Of a domain just above the leaves: those that the pending pod could use. */
  readonly usable?: readonly ClassPart[];
}

const MOST_PAIRED = 4;

export function coverOf(prepared: Prepared, guess: Guess): Cover | undefined {
  return new Evaluation(prepared, guess).cover();
}

class Evaluation {
  private readonly parts = new Map<Domain, { own: Box; ofChildren: Box }>();
  private readonly guessed: readonly Rule[];
  private readonly nowhereAtLevel: readonly undefined[];

  constructor(
    private readonly prepared: Prepared,
    private readonly guess: Guess,
  ) {
    this.guessed = [...guess.levels.keys()];
    this.nowhereAtLevel = this.guessed.map(() => undefined);
  }

  cover(): Cover | undefined {
    const { facts, spans } = this.prepared;
    const states = this.statesOf(facts.root);
    const withLevelsMet = (some: States | undefined): Box | undefined =>
      this.guessed.reduce((box, rule, index) => {
        const needsNoDomain = rule.kind === 'spread' ? spans.get(rule)?.unmet : this.guess.levels.get(rule)?.max === 0;
        return needsNoDomain ? box : facts.cohorts.measures.intersect(box, some?.atLevel[index]);
      }, some?.all);
    const reachable = withLevelsMet(states?.any);
    return reachable && { reachable, blocked: withLevelsMet(states?.closed), parts: this.parts };
  }

  private statesOf(domain: Domain): DomainStates | undefined {
    const { measures, ofMembers } = this.prepared.facts.cohorts;
    const limit = this.prepared.limits.get(domain);
    const inner = classOf(domain) ? this.statesOfNodes(domain, limit) : this.statesOfChildren(domain);
    const obeying = (states: States | undefined): States | undefined =>
      narrowed(states, (box) =>
        domain.rules.reduce(
          (kept, rule) => kept && this.obey(kept, domain, rule),
          classOf(domain) ? box : measures.intersect(box, limit),
        ),
      );
    const any = obeying(inner?.any);
    if (!inner || !any) return undefined;
    this.parts.set(domain, { own: any.all, ofChildren: inner.any.all });

    const closedByRules = domain.rules.flatMap((inDomain) => {
      const closed = this.withLevels(
        narrowed(any, (box) => this.close(box, inDomain)),
        domain,
      );
      // The domain that is at a rule's level is never one that the same rule closes.
      const own = this.guessed.indexOf(inDomain.rule);
      return closed ? [own < 0 ? closed : { ...closed, atLevel: closed.atLevel.with(own, undefined) }] : [];
    });
    return {
      any: this.withLevels(any, domain) as States,
      usable: inner.usable,
      closed: closedByRules.reduce(either, this.withLevels(obeying(inner.closed), domain)),
      closedAt: Math.min(
        inner.closedAt,
        minOf(closedByRules, ({ all }) => rangeOf(all, ofMembers).min),
      ),
    };
  }

  private statesOfNodes(leaf: Domain, limit: Box | undefined): DomainStates | undefined {
    const { cohorts, canUse, slots } = this.prepared.facts;
    const { pending, passes } = this.guess;
    const nodeClass = at(leaf.classes, 0);
    if (!limit) return undefined;
    const any = { all: limit, atLevel: this.nowhereAtLevel };
    if (!pending || !passes(nodeClass) || !canUse(pending, nodeClass)) return { any, closed: any, closedAt: 0 };
    const full = narrowed(any, (box) =>
      cohorts.measures.within(box, cohorts.ofMembers, slots.toFill(nodeClass), Infinity),
    );
    return { any, closed: full, closedAt: nodeClass.usableSlots };
  }

  private statesOfChildren({ children }: Domain): DomainStates | undefined {
    const { cohorts, slots, problem } = this.prepared.facts;
    const none: States = { all: cohorts.measures.upTo(0), atLevel: this.nowhereAtLevel };
    let any = none;
    // The leaves that the pod could use are added up apart, since it takes a number of pods to fill them all.
    const closed: Record<'usable' | 'rest', States | undefined> = { usable: none, rest: none };
    const usable: ClassPart[] = [];
    const openWhileEmpty: (readonly ClassPart[])[] = [];
    for (const child of children) {
      const states = this.statesOf(child);
      if (!states) return undefined;
      any = join(any, states.any, child.copies);
      const nodeClass = classOf(child);
      if (states.usable && states.closedAt > 0) openWhileEmpty.push(states.usable);
      const side = nodeClass && states.closedAt > 0 ? 'usable' : 'rest';
      if (nodeClass && side === 'usable') usable.push({ nodeClass, cap: states.closedAt });
      closed[side] = closed[side] && states.closed && join(closed[side], states.closed, child.copies);
    }
    if (closed.usable && closed.rest && slots.hasRivals && usable.length > (problem.perNode ? 0 : 1)) {
      closed.usable = narrowed(closed.usable, (box) =>
        cohorts.measures.within(box, cohorts.ofMembers, slots.toFillAll(usable), Infinity),
      );
    }
    const all = this.unlessTwoAreFull(
      closed.usable && closed.rest && join(closed.usable, closed.rest, 1),
      openWhileEmpty,
    );
    return children.every(classOf)
      ? { any, closed: all, closedAt: Infinity, usable }
      : { any, closed: all, closedAt: 0 };
  }

  /** If the rivals can fill any one zone but no two, then all the others are closed by a pod of their own. */
  private unlessTwoAreFull(closed: States | undefined, zones: readonly (readonly ClassPart[])[]): States | undefined {
    const { cohorts, slots } = this.prepared.facts;
    const least = zones.length - 1;
    if (
      !closed ||
      !slots.hasRivals ||
      least < 2 ||
      least > MOST_PAIRED ||
      rangeOf(closed.all, cohorts.ofMembers).min >= least
    )
      return closed;
    const noTwo = zones.every((one, index) =>
      zones.slice(0, index).every((other) => slots.keepAny([...one, ...other])),
    );
    return noTwo ? narrowed(closed, (box) => cohorts.measures.within(box, cohorts.ofMembers, least, Infinity)) : closed;
  }

  /** Keeps the states of a domain that agree with the guess, and that the rule could have let come about. */
  private obey(box: Box, domain: Domain, { rule, fixedPods }: RuleInDomain): Box | undefined {
    const { facts, spans } = this.prepared;
    const { measures } = facts.cohorts;
    const counted = facts.cohorts.countedBy(rule);
    const level = this.guess.levels.get(rule);
    const span = spans.get(rule);
    // Either no pod that obeys the rule came here, or the last one that did was let in.
    const ifAnyCame = (some: Box | undefined, measure: Measure, most: number): Box | undefined =>
      counted.placed === undefined
        ? some
        : hull(measures.within(some, counted.placed, 0, 0), measures.within(some, measure, 0, most));
    if (rule.kind === 'anti-affinity') return ifAnyCame(box, counted.obeying, 1);
    if (rule.kind === 'affinity') return level?.max === 0 ? measures.within(box, counted.all, 0, -fixedPods) : box;
    if (!span) return box;
    const aboveLevel = measures.within(box, counted.all, (level?.min ?? 0) - fixedPods, Infinity);
    const highestLevel = Math.min(span.peak, (level?.max ?? Infinity) + facts.laterRemovals(rule));
    return ifAnyCame(
      aboveLevel,
      counted.limited,
      highestLevel + rule.maxSkew - fixedPods + this.prepared.straysOf(domain, rule),
    );
  }

  /** Keeps the states in which the rule closes its domain to the pending pod. */
  private close(box: Box, { rule, fixedPods }: RuleInDomain): Box | undefined {
    const { pending, levels } = this.guess;
    if (!pending || !rule.binds.has(pending.pod)) return undefined;
    const { cohorts, lostPodsAttract } = this.prepared.facts;
    const within = (least: number, most: number): Box | undefined =>
      cohorts.measures.within(box, cohorts.countedBy(rule).all, least, most);
    if (rule.kind === 'anti-affinity') return within(1, Infinity);
    const selfMatch = rule.counts.has(pending.pod) ? 1 : 0;
    if (rule.kind === 'spread')
      return within((levels.get(rule)?.min ?? 0) + rule.maxSkew + 1 - selfMatch - fixedPods, Infinity);
    const isFirst =
      selfMatch &&
      !lostPodsAttract &&
      [...levels].every(([other, level]) => other.kind === 'spread' || level.max === 0);
    return isFirst ? undefined : within(0, -fixedPods);
  }

  /** Notes the states in which this very domain is at a guessed level. */
  private withLevels(states: States | undefined, domain: Domain): States | undefined {
    if (!states || domain.rules.length === 0) return states;
    const { cohorts } = this.prepared.facts;
    const atLevel = [...states.atLevel];
    for (const { rule, fixedPods } of domain.rules) {
      const level = this.guess.levels.get(rule);
      if (!level) continue;
      const most = rule.kind === 'spread' ? level.max - fixedPods + this.prepared.straysOf(domain, rule) : Infinity;
      atLevel[this.guessed.indexOf(rule)] = cohorts.measures.within(
        states.all,
        cohorts.countedBy(rule).all,
        level.min - fixedPods,
        most,
      );
    }
    return { all: states.all, atLevel };
  }
}

function narrowed(states: States | undefined, narrow: (box: Box) => Box | undefined): States | undefined {
  const all = states && narrow(states.all);
  return all && { all, atLevel: states.atLevel.map((box) => box && narrow(box)) };
}

function either(one: States | undefined, other: States): States {
  if (!one) return other;
  return {
    all: hull(one.all, other.all) as Box,
    atLevel: one.atLevel.map((box, index) => hull(box, other.atLevel[index])),
  };
}

/** Adds `copies` of a child to its siblings. A level is met among the siblings, or by one of the copies. */
function join(siblings: States, child: States, copies: number): States {
  return {
    all: plus(siblings.all, child.all, copies),
    atLevel: siblings.atLevel.map((amongSiblings, index) => {
      const inChild = child.atLevel[index];
      return hull(
        amongSiblings && plus(amongSiblings, child.all, copies),
        inChild && plus(plus(siblings.all, child.all, copies - 1), inChild, 1),
      );
    }),
  };
}
