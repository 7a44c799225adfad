import { cached } from '../../../kube/collections';
import { at, idOf, maxOf, minOf, sumOf } from '../../collections';
import { exactly, without } from '../../model/range';
import { budgetsCovering, evictionsAllowed } from '../../model/setup';
import type { Node } from '../../model/snapshot';
import type { PodRange } from '../../report/types';
import { DEPLOY, type Event } from '../../scenarios/event';
import { mostPreempted, tiedTo } from './caveats';
import { Cohorts } from './cohorts';
import type { DeployBounds } from './deploy';
import { type Domain, classOf } from './domains';
import type { Group, Member } from './groups';
import { Phase } from './phase';
import { type NodeClass, disrupted, viewOf } from './problem';
import {
  type Covers,
  type Proof,
  type Proofs,
  admitsGroup,
  coversOf,
  keeping,
  nothingProved,
  proveRefill,
} from './refill';
import type { Rule } from './rules';
import type { SureSlots } from './sure-slots';

/**
 * Proves the drain of any one of `nodes`, which are of one class and run the same pods. `othersRecover` says whether
 * the pods outside the problem that share a member's budget are sure to be replaced.
 */
export function proveDrain(
  deploy: DeployBounds,
  nodes: readonly Node[],
  othersRecover: (member: Member) => boolean,
): Proofs {
  const drain = new Drain(deploy, nodes);
  const { problem } = deploy;
  const { members, neverTogether } = drain.prove(othersRecover);
  const completed = problem.members.map((member): [Member, Proof] => {
    const mostStruck = drain.evicted(member.groups).max;
    const isUntouched = mostStruck === 0 && !member.groups.some(drain.mayBeShort);
    const proof = isUntouched
      ? { always: true, never: false, placed: exactly(member.size) }
      : (members.get(member) as Proof);
    return [member, { ...proof, mostStruck }];
  });
  return { members: new Map(completed), neverTogether };
}

class Drain {
  private readonly event: Event;
  private readonly home: NodeClass;
  private readonly drained: NodeClass;
  private readonly mayBePreempted: boolean;
  private readonly evictions = new Map<string, PodRange>();
  private slots: SureSlots | undefined;

  constructor(
    private readonly deploy: DeployBounds,
    private readonly nodes: readonly Node[],
  ) {
    this.event = { scenario: 'drain', nodes };
    this.home = deploy.problem.classOf(at(nodes, 0));
    this.drained = disrupted({ ...this.home, nodes, size: 1 }, 'drained');
    this.mayBePreempted = mostPreempted(deploy.problem, this.event) > 0;
  }

  readonly mayBeShort = (group: Group): boolean => this.mayBePreempted || this.deploy.mayLeaveShort(group);

  /** The pods of some groups that are on the node as the drain begins. */
  evicted(groups: readonly Group[]): PodRange {
    return cached(this.evictions, groups.map(idOf).join(), () => this.countEvicted(groups));
  }

  prove(othersRecover: (member: Member) => boolean): Proofs {
    const { deploy } = this;
    const { problem, alwaysCompletes } = deploy;
    const { members, memberGroups } = problem;
    if (memberGroups.some((group) => admitsGroup(this.drained, group))) return nothingProved(problem);
    // With none of their pods on the node, the members end as the deploy left them, or get further.
    if (this.evicted(memberGroups).max === 0 && !this.mayBePreempted && deploy.mayAllComplete) return deploy.proofs;
    const isFrozen = (member: Member): boolean => this.evictionsAllowed(member) <= 0;
    if (alwaysCompletes && !this.mayBePreempted && members.every(isFrozen)) {
      const proofOf = ({ groups, size }: Member): Proof => ({
        always: false,
        never: this.evicted(groups).min > 0,
        placed: exactly(size),
      });
      return {
        members: new Map(members.map((member) => [member, proofOf(member)])),
        neverTogether: this.evicted(memberGroups).min > 0,
      };
    }

    const cohorts = new Cohorts(
      problem,
      (group, role) =>
        role === 'kept' || (role === 'placed' && (this.mayBeShort(group) || this.evicted([group]).max > 0)),
    );
    const budgeted = members
      .filter((member) => this.evictionsAllowed(member) < Infinity)
      .flatMap(({ groups }) => groups);
    const emptied = this.coversLeaving(cohorts, () => false, 0);
    if (budgeted.length === 0) return proveRefill(problem, cohorts, emptied);
    // After a complete deploy, no pod is pending before one has been evicted.
    const oneHasGone = alwaysCompletes && !this.mayBePreempted && problem.groups.length === 1;
    const underWay = this.coversLeaving(cohorts, (group) => budgeted.includes(group), Number(oneHasGone));
    const proofs = proveRefill(problem, cohorts, underWay, members.length === 1 ? emptied : underWay);
    const nonePending = [...proofs.members.values()].every(({ always }) => always);
    const withBudget = (member: Member, proof: Proof): Proof => {
      const allowed = this.evictionsAllowed(member);
      const { min, max } = this.evicted(member.groups);
      if (allowed === Infinity || max === 0 || (allowed > 0 && nonePending && othersRecover(member))) return proof;
      const before = this.mayBePreempted ? 0 : deploy.proofOf(member).placed.min;
      return {
        always: false,
        never:
          proof.never ||
          (isFrozen(member) &&
            min > 0 &&
            !this.mayBePreempted &&
            !member.groups.some((group) => deploy.isHeldUp(group))),
        placed: {
          min: isFrozen(member) ? before : Math.max(proof.placed.min, Math.min(before, member.size - allowed)),
          max: oneHasGone && !isFrozen(member) && othersRecover(member) ? proof.placed.max : member.size,
        },
      };
    };
    return {
      ...proofs,
      members: new Map([...proofs.members].map(([member, proof]) => [member, withBudget(member, proof)])),
    };
  }

  private evictionsAllowed({ groups }: Member): number {
    const { setup } = this.deploy.problem;
    return evictionsAllowed(setup, budgetsCovering(setup, at(groups, 0).pod));
  }

  private countEvicted(groups: readonly Group[]): PodRange {
    const { deploy, home, nodes } = this;
    const { problem } = deploy;
    const inClass = deploy.podsAt(home.id, groups);
    if (problem.perNode) return inClass;
    // The class is counted as one large node, so one of its nodes holds whatever the others need not.
    const here = problem.runningOn(at(nodes, 0), groups);
    const stay = mostPreempted(problem, DEPLOY) === 0;
    const running = sumOf(groups, (group) => group.running.filter(({ node }) => problem.classOf(node) === home).length);
    const most = inClass.max - (stay ? running - here : 0);
    if (groups.some(({ isBystander }) => isBystander)) return { min: stay ? here : 0, max: most };
    const roomOf = (node: Node): number => problem.mostPodsOn(node, home);
    const roomBeside = problem.mostPodsIn(home) - minOf(nodes, roomOf);
    return { min: Math.max(stay ? here : 0, inClass.min - roomBeside), max: Math.min(most, maxOf(nodes, roomOf)) };
  }

  /** After a complete deploy, a pod is placed only once it has been evicted, so its own eviction is not later. */
  private laterRemovals(rule: Rule): number {
    if (this.mayBePreempted) return Infinity;
    const counted = this.deploy.problem.groups.filter(({ pod }) => rule.counts.has(pod));
    if (!viewOf(this.drained, rule).counted || counted.length === 0) return 0;
    return Math.max(0, this.evicted(counted).max - Number(this.deploy.alwaysCompletes));
  }

  /** Covers the states in which the node still holds pods of the groups that `mayStay`, but for `gone` of them. */
  private coversLeaving(cohorts: Cohorts, mayStay: (group: Group) => boolean, gone: number): Covers {
    const { deploy, home, drained, nodes, mayBePreempted } = this;
    const { problem } = deploy;
    const kept = (domain: Domain, groups: readonly Group[]): PodRange => {
      const evicted = this.evicted(groups);
      const staying = sumOf(groups, (group) => (group.isBystander || mayStay(group) ? this.evicted([group]).max : 0));
      const left = Math.max(0, Math.min(evicted.max, staying) - gone);
      const holdsNode = domain.classes.includes(drained);
      if (holdsNode && classOf(domain)) return { min: 0, max: left };
      const before = deploy.podsAt(domain.id, groups);
      const after = holdsNode || (!problem.perNode && domain.id === home.id) ? without(before, evicted) : before;
      return {
        min: mayBePreempted ? 0 : after.min,
        max: holdsNode ? Math.min(before.max, after.max + left) : after.max,
      };
    };
    const rest = { ...home, size: home.size - 1, lessOneOf: nodes };
    const removals = new Map<Rule, number>();
    const whole = cohorts.upToSizes();
    // A pod that is evicted from this node has its volumes where the node is.
    const tieOf = (group: Group): ReturnType<typeof tiedTo> =>
      group.isBystander || this.mayBeShort(group) ? undefined : tiedTo(group, home);
    return coversOf(
      new Phase({
        problem,
        root: deploy.treeOf([...problem.classes.map((nodeClass) => (nodeClass === home ? rest : nodeClass)), drained]),
        cohorts,
        slots: (this.slots ??= deploy.slotsInDrainOf(nodes)),
        whole,
        limitOf: keeping(problem, cohorts, whole, kept),
        limitIsFinal: true,
        canUse: ({ group }, nodeClass) => admitsGroup(nodeClass, group) && (tieOf(group)?.(nodeClass) ?? true),
        confinementsOf: ({ group }) => (tieOf(group) ? [() => true] : deploy.confinementsOf(group, true)),
        laterRemovals: (rule) => cached(removals, rule, () => this.laterRemovals(rule)),
      }),
    );
  }
}
