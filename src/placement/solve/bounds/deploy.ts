import { cached } from '../../../kube/collections';
import { sumOf } from '../../collections';
import { exactly, without } from '../../model/range';
import { isLarge } from '../../model/setup';
import type { Node } from '../../model/snapshot';
import type { PodRange } from '../../report/types';
import { DEPLOY, type Event } from '../../scenarios/event';
import { sharedRoomOf } from '../event-room';
import type { KnownPrices } from '../slots/contested-nodes';
import { type Box, hull, minus, plus, rangeOf } from './box';
import { bindsImmediately, mayBeHeldUp, mostPreempted, possibleTies } from './caveats';
import { Cohorts } from './cohorts';
import { type Domain, type Tier, domainsIn, tiersOf, treeOf } from './domains';
import type { Group, Member } from './groups';
import type { Cover } from './guess';
import { NO_CLASS, Phase } from './phase';
import type { ClassTest } from './phase-facts';
import type { NodeClass, Problem } from './problem';
import { type Proof, type Proofs, admitsGroup, coversOf, keeping, proveRefill } from './refill';
import { SureSlots } from './sure-slots';

/** What a deploy proves, and what it can leave in each domain for the events that follow. */
export class DeployBounds {
  readonly root: Domain;
  readonly proofs: Proofs;
  readonly alwaysCompletes: boolean;
  readonly mayAllComplete: boolean;
  readonly slots: SureSlots;
  private slotsInAnyDrain: SureSlots | undefined;
  private readonly tiers: readonly Tier[];
  private readonly cohorts: Cohorts;
  private readonly heldUp: ReadonlySet<Group>;
  private readonly outcomes = new Map<string, Box | undefined>();
  private readonly ranges = new Map<readonly Group[], Map<string, PodRange>>();

  constructor(
    readonly problem: Problem,
    private readonly prices?: KnownPrices,
  ) {
    this.tiers = tiersOf(problem);
    this.root = this.treeOf(problem.classes);
    this.slots = this.slotsIn(DEPLOY);
    this.heldUp = new Set(
      problem.members.filter((member) => mayBeHeldUp(problem, member)).flatMap(({ groups }) => groups),
    );
    const mayBePreempted = mostPreempted(problem, DEPLOY) > 0;
    const cohorts = (this.cohorts = new Cohorts(problem, ({ size, running }, role) =>
      role === 'kept' ? running.length > 0 : role === 'placed' && (running.length < size || mayBePreempted),
    ));
    const whole = cohorts.upToSizes();
    const limitOf = keeping(problem, cohorts, whole, (domain, groups) => {
      const pods = this.runningIn(domain, groups);
      return { min: mayBePreempted ? 0 : pods, max: pods };
    });
    const phase = new Phase({
      problem,
      root: this.root,
      cohorts,
      slots: this.slots,
      whole,
      limitOf,
      limitIsFinal: false,
      canUse: ({ group }, nodeClass) => admitsGroup(nodeClass, group),
      confinementsOf: ({ group }) => this.confinementsOf(group, mayBePreempted),
      laterRemovals: () => (mayBePreempted ? Infinity : 0),
    });
    const covers = coversOf(phase);
    this.proofs = proveRefill(problem, cohorts, covers);
    this.alwaysCompletes = [...this.proofs.members.values()].every(({ always }) => always);
    this.mayAllComplete = !this.proofs.neverTogether && [...this.proofs.members.values()].every(({ never }) => !never);

    const atRest = [...this.proofs.members].reduce(
      (box, [{ groups }, { placed }]) => cohorts.measures.within(box, cohorts.of(groups), placed.min, placed.max),
      whole,
    );
    for (const domain of domainsIn(this.root)) this.outcomes.set(domain.id, phase.limits.get(domain));
    for (const ofCohort of covers.values()) {
      const shares = new Map<string, Box | undefined>();
      for (const cover of ofCohort)
        this.shareOut(this.root, cohorts.measures.intersect(cover.reachable, atRest), cover, shares);
      for (const [id, box] of shares)
        this.outcomes.set(id, cohorts.measures.intersect(box, this.outcomes.get(id) ?? box));
    }
  }

  proofOf(member: Member): Proof {
    return this.proofs.members.get(member) as Proof;
  }

  /** Whether the deploy can leave a pod of the group without a node, which may then find one later. */
  mayLeaveShort(group: Group): boolean {
    const member = this.problem.members.find(({ groups }) => groups.includes(group));
    return member
      ? !this.proofOf(member).always
      : group.running.length < group.size || mostPreempted(this.problem, DEPLOY) > 0;
  }

  /** The nodes of which a pending pod can be sure, by one of these tests. If it `mayHaveRun`, its claims have volumes. */
  confinementsOf(group: Group, mayHaveRun: boolean): ClassTest[] {
    if (this.heldUp.has(group)) return [NO_CLASS];
    return mayHaveRun || bindsImmediately(group) ? possibleTies(this.problem, group) : [() => true];
  }

  isHeldUp(group: Group): boolean {
    return this.heldUp.has(group);
  }

  treeOf(classes: readonly NodeClass[]): Domain {
    return treeOf(this.problem, this.tiers, classes);
  }

  slotsIn(event: Event): SureSlots {
    const { setup, room, workloads } = this.problem;
    return new SureSlots(this.problem, sharedRoomOf(setup, room, workloads, event), this.prices);
  }

  /**
   * If the deploy itself may fall short, no drain will be proved to complete. On a large cluster, the drains of all
   * classes then share one count, which takes the largest pods of any node.
   */
  slotsInDrainOf(nodes: readonly Node[]): SureSlots {
    const { setup } = this.problem;
    if (this.alwaysCompletes || !isLarge(setup) || this.prices) return this.slotsIn({ scenario: 'drain', nodes });
    return (this.slotsInAnyDrain ??= this.slotsIn({ scenario: 'drain', nodes: setup.snapshot.nodes }));
  }

  /** The pods of some groups that the deploy leaves in one copy of a domain. */
  podsAt(id: string, groups: readonly Group[]): PodRange {
    return cached(
      cached(this.ranges, groups, () => new Map<string, PodRange>()),
      id,
      () => {
        const box = this.outcomes.get(id);
        if (!box) throw new Error(`no deploy reaches ${id}`);
        return rangeOf(box, this.cohorts.of(groups));
      },
    );
  }

  /** Those of them that are in a zone. */
  podsInZone(zone: string | undefined, groups: readonly Group[], domain = this.root): PodRange {
    const inside = this.podsWhere((nodeClass) => nodeClass.zone === zone, groups, domain);
    const outside = this.podsWhere((nodeClass) => nodeClass.zone !== zone, groups, domain);
    const all = this.podsAt(domain.id, groups);
    return { min: Math.max(inside.min, all.min - outside.max), max: Math.min(inside.max, all.max - outside.min) };
  }

  /** Those that are not. */
  podsOutsideZone(zone: string, groups: readonly Group[], domain: Domain): PodRange {
    const rest = without(this.podsAt(domain.id, groups), this.podsInZone(zone, groups, domain));
    // Worked out guess by guess, it also knows that the other zones hold few pods when this one does.
    const [inZone, second] = domain.children.filter(({ classes }) =>
      classes.some((nodeClass) => nodeClass.zone === zone),
    );
    const isZone =
      inZone && !second && inZone.copies === 1 && inZone.classes.every((nodeClass) => nodeClass.zone === zone);
    if (!isZone || !this.outcomes.get(beside(inZone))) return rest;
    const { min, max } = this.podsAt(beside(inZone), groups);
    return { min: Math.max(min, rest.min), max: Math.min(max, rest.max) };
  }

  private podsWhere(isIn: ClassTest, groups: readonly Group[], domain: Domain): PodRange {
    if (domain.classes.every(isIn)) return this.podsAt(domain.id, groups);
    return domain.children.reduce((sum, child) => {
      const { min, max } = this.podsWhere(isIn, groups, child);
      return { min: sum.min + child.copies * min, max: sum.max + child.copies * max };
    }, exactly(0));
  }

  private runningIn({ classes, copies }: Domain, groups: readonly Group[]): number {
    const ids = new Set(classes.map(({ id }) => id));
    return (
      sumOf(groups, ({ running }) => running.filter(({ node }) => ids.has(this.problem.classOf(node).id)).length) /
      copies
    );
  }

  /** A child holds what its parent does, less what its siblings can. */
  private shareOut(domain: Domain, box: Box | undefined, cover: Cover, shares: Map<string, Box | undefined>): void {
    const ofChildren = cover.parts.get(domain)?.ofChildren;
    if (!box || !ofChildren) return;
    shares.set(domain.id, hull(shares.get(domain.id), box));
    for (const child of domain.children) {
      const own = cover.parts.get(child)?.own;
      if (!own) continue;
      const { measures } = this.cohorts;
      const siblings = plus(ofChildren, own, -1);
      this.shareOut(child, measures.intersect(own, minus(box, siblings)), cover, shares);
      if (domain === this.root)
        shares.set(beside(child), hull(shares.get(beside(child)), measures.intersect(siblings, minus(box, own))));
    }
  }
}

/** The id of all that lies outside a child of the root. */
function beside({ id }: Domain): string {
  return `beside ${id}`;
}
