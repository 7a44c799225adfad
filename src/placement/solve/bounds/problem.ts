// Workloads and a cluster, reduced to counts. This is the only step of a proof whose time grows with the nodes.
import { cached, groupBy } from '../../../kube/collections';
import { labelValue } from '../../../kube/selector';
import { HOSTNAME_LABEL } from '../../../kube/workloads';
import { at, maxOf, sumOf, unique } from '../../collections';
import { NODE_FILTERS, nodeTestFor } from '../../filters';
import { affinityTest, antiAffinityTest } from '../../filters/inter-pod-affinity';
import { nodePorts } from '../../filters/node-ports';
import { ClusterState } from '../../model/cluster-state';
import type { Disruption } from '../../model/node';
import type { Pod } from '../../model/pod';
import { type Setup, zoneOf } from '../../model/setup';
import type { Node } from '../../model/snapshot';
import { tyingKeysOf } from '../../model/storage';
import { podOfWorkload } from '../../model/workload-pods';
import type { Workload } from '../../model/workloads';
import { assumesAffinity } from '../../scenarios/simulator';
import { Room } from '../room';
import { type Group, type Member, bystandersOf, memberOf, runningOn } from './groups';
import { type Rule, type View, rulesOf } from './rules';

/** Nodes that look alike to the members, and so are interchangeable. */
export interface NodeClass {
  readonly id: string;
  readonly nodes: readonly Node[];
  /** Fewer than its nodes when one of them is drained: any one of `lessOneOf`. */
  readonly size: number;
  readonly lessOneOf?: readonly Node[];
  readonly zone: string | undefined;
  readonly views: ReadonlyMap<Rule, View>;
  /** The groups that can use these nodes at all. */
  readonly admits: ReadonlySet<Group>;
  /** The rules and the members' sizes let no more pods onto one node, so more room makes no difference. */
  readonly usableSlots: number;
  readonly disruption?: Disruption;
}

export class Problem {
  readonly members: readonly Member[];
  /** The members' groups, and then the bystanders. */
  readonly groups: readonly Group[];
  readonly memberGroups: readonly Group[];
  readonly rules: readonly Rule[];
  readonly classes: readonly NodeClass[];
  readonly room: Room;
  /** Some rule tells one node from the next. If none does, the nodes of a class act as one large node. */
  readonly perNode: boolean;
  private readonly mostPods = new Map<string, number>();
  private classByNode: ReadonlyMap<Node, NodeClass> | undefined;
  private readonly running: ReadonlyMap<Group, ReadonlyMap<Node, number>>;

  /** `members` lists workloads of the family. Those that are listed together are merged. */
  constructor(
    readonly setup: Setup,
    readonly family: readonly Workload[],
    members: readonly (readonly [Workload, ...Workload[]])[],
  ) {
    const { snapshot, nodes } = setup;
    this.members = members.map((workloads) => memberOf(workloads, setup));
    this.memberGroups = this.members.flatMap(({ groups }) => groups);
    this.groups = [...this.memberGroups, ...bystandersOf(this.members, family, setup)];
    this.running = new Map(this.groups.map((group) => [group, runningOn(group)]));

    const fixed = new ClusterState(snapshot, nodes, (pod) => assumesAffinity(setup, pod));
    const moving = unique([
      ...family.flatMap(({ ownPods }) => ownPods),
      ...this.groups.flatMap(({ running }) => running),
    ]);
    for (const pod of moving) fixed.unbind(pod, pod.node);
    this.rules = rulesOf(this.groups, fixed);
    this.perNode = this.rules.some(({ perNode }) => perNode);
    const templates = this.workloads.map((workload) => podOfWorkload(workload, snapshot));
    const pods = [...templates, ...this.memberGroups.flatMap(({ pod, running }) => [pod, ...running])];
    this.room = new Room(snapshot, pods, new Set(this.workloads.flatMap(({ ownPods }) => ownPods)));
    this.classes = this.classify(fixed);
  }

  get workloads(): Workload[] {
    return this.members.flatMap(({ workloads }) => workloads);
  }

  classOf(node: Node): NodeClass {
    this.classByNode ??= new Map(this.classes.flatMap((nodeClass) => nodeClass.nodes.map((one) => [one, nodeClass])));
    return this.classByNode.get(node) as NodeClass;
  }

  /** The pods of these groups that run on a node before the deploy. */
  runningOn(node: Node, groups: readonly Group[]): number {
    return sumOf(groups, (group) => this.running.get(group)?.get(node) ?? 0);
  }

  /** The most pods of the members that a node ever holds. */
  mostPodsOn(node: Node, { usableSlots }: Pick<NodeClass, 'usableSlots'>): number {
    const running = this.runningOn(node, this.memberGroups);
    return Math.max(running, Math.min(usableSlots + running, this.room.mostSlots(node)));
  }

  /** The same for all the nodes of a class together. */
  mostPodsIn(nodeClass: NodeClass): number {
    return cached(this.mostPods, nodeClass.id, () =>
      sumOf(nodeClass.nodes, (node) => this.mostPodsOn(node, nodeClass)),
    );
  }

  /** The same for nodes of a class that also have the same room and the same pods. */
  roomAndPodsOf(node: Node, { usableSlots }: Pick<NodeClass, 'usableSlots'>): string {
    const running = this.groups.map((group) => this.runningOn(node, [group]));
    return `${Math.min(usableSlots, this.room.leastSlots(node))} ${this.mostPodsOn(node, { usableSlots })} ${running.join()}`;
  }

  private classify(fixed: ClusterState): NodeClass[] {
    const { setup, rules, memberGroups } = this;
    const tests = memberGroups.map(({ pod }) => this.admissionOf(pod, fixed));
    const tyingKeys = tyingKeysOf(memberGroups.flatMap(({ pod }) => pod.claims)).filter(
      (key) => key !== HOSTNAME_LABEL,
    );
    const alike = groupBy(setup.nodes, (node) => {
      let key = `${zoneOf(setup, node)} ${node.added} ${node.reserved}`;
      for (const admits of tests) key += admits(node) ? '+' : '-';
      for (const label of tyingKeys) key += `\n${labelValue(node.labels, label)}`;
      for (const { viewOf } of rules) {
        const { domain, counted, fixedPods } = viewOf(node);
        key += `\n${counted} ${fixedPods} ${domain}`;
      }
      return key;
    });
    const kinds = [...alike].map(([id, nodes]) => ({
      id,
      nodes,
      size: nodes.length,
      zone: zoneOf(setup, nodes[0]),
      views: new Map(rules.map((rule) => [rule, rule.viewOf(nodes[0])])),
      admits: new Set(this.groups.filter((group, index) => group.isBystander || at(tests, index)(nodes[0]))),
    }));
    const ceilings = new Map<Rule, number>();
    return kinds.flatMap((kind) => {
      const usableSlots = this.usableSlotsOf(kind, (rule) => cached(ceilings, rule, () => this.ceilingOf(rule, kinds)));
      const split = groupBy(kind.nodes, (node) => (this.perNode ? this.roomAndPodsOf(node, { usableSlots }) : ''));
      return [...split].map(([room, nodes]) => ({
        ...kind,
        id: `${kind.id}\n${room}`,
        nodes,
        size: nodes.length,
        usableSlots,
      }));
    });
  }

  /** The filters whose answer does not change as the groups' pods come and go. */
  private admissionOf(pod: Pod, fixed: ClusterState): (node: Node) => boolean {
    if (this.setup.snapshot.admission.refusalOf(pod.namespace, pod.spec)) return () => false;
    const hasAffinityRule = this.rules.some(({ kind, binds }) => kind === 'affinity' && binds.has(pod));
    const filters = [...NODE_FILTERS, nodePorts, antiAffinityTest, ...(hasAffinityRule ? [] : [affinityTest])];
    // A claim that binds at once can bind wherever one that waits for its pod can.
    const claims = pod.claims.map((claim) => ({ ...claim, bindsImmediately: false }));
    const refusalOf = nodeTestFor({ ...pod, claims }, fixed, filters);
    const neededKeys = [...pod.spread, ...pod.affinity].map(({ topologyKey }) => topologyKey);
    return (node) => !refusalOf(node) && neededKeys.every((key) => Object.hasOwn(node.labels, key));
  }

  private usableSlotsOf(
    { views, admits }: Pick<NodeClass, 'views' | 'admits'>,
    ceilingOf: (rule: Rule) => number,
  ): number {
    const admitted = this.memberGroups.filter((group) => admits.has(group));
    const revisions = admitted.flatMap(({ size, pod, newPod }) => [pod, newPod].map((one) => ({ size, pod: one })));
    const ceilingFor = (pods: readonly Pod[]): number =>
      Math.min(
        ...this.rules
          .filter(
            (rule) => views.get(rule)?.counted && pods.every((pod) => rule.binds.has(pod) && rule.counts.has(pod)),
          )
          .map(ceilingOf),
      );
    const apart = sumOf(revisions, ({ size, pod }) => Math.min(size, ceilingFor([pod])));
    return Math.min(apart, ceilingFor(revisions.map(({ pod }) => pod)));
  }

  /** The most pods that a rule lets onto one node, of those that it binds and counts. */
  private ceilingOf(rule: Rule, classes: readonly Omit<NodeClass, 'usableSlots'>[]): number {
    if (rule.kind === 'anti-affinity') return 1;
    if (rule.kind === 'affinity' || !rule.perNode) return Infinity;
    const counted = classes.filter(({ views }) => views.get(rule)?.counted);
    const nodesIn = (some: typeof counted): number => sumOf(some, ({ size }) => size);
    const largestLoss = (some: typeof counted): number =>
      rule.stillCounts.drained && rule.stillCounts.lost
        ? 0
        : maxOf(
            [...groupBy(some, ({ zone }) => zone)],
            ([zone, inZone]) => (zone === undefined ? 1 : nodesIn(inZone)),
            1,
          );
    // A node that counts and that no pod can use, such as a tainted one, keeps the emptiest domain at 0.
    const alwaysEmpty = counted.filter(
      ({ admits, views, nodes }) =>
        admits.size === 0 &&
        views.get(rule)?.fixedPods === 0 &&
        nodes.every((node) => this.runningOn(node, this.groups) === 0),
    );
    if (nodesIn(alwaysEmpty) > largestLoss(alwaysEmpty)) return rule.maxSkew;
    const pods =
      2 * sumOf(this.groups, ({ size }) => size) +
      sumOf(counted, ({ views, size }) => size * (views.get(rule)?.fixedPods ?? 0));
    return Math.floor(pods / Math.max(1, nodesIn(counted) - largestLoss(counted))) + rule.maxSkew;
  }
}

export function viewOf({ views }: NodeClass, rule: Rule): View {
  return views.get(rule) as View;
}

/** The class once its nodes are drained or lost. */
export function disrupted(nodeClass: NodeClass, disruption: Disruption): NodeClass {
  const views = [...nodeClass.views].map(([rule, view]): [Rule, View] => [
    rule,
    rule.stillCounts[disruption] ? view : { ...view, counted: false, fixedPods: 0 },
  ]);
  return { ...nodeClass, disruption, views: new Map(views) };
}
