// The one simulator: a concrete cluster, its controllers, and the steps that can happen next.
// It decides nothing. A strategy picks one step at a time, and a search tries them all.
import { cached } from '../../kube/collections';
import { distinctBy, minOf, sumOf } from '../collections';
import { attracts } from '../filters/inter-pod-affinity';
import { volumesFor } from '../filters/volume-binding';
import type { DisruptionBudget } from '../model/budgets';
import { ClusterState, type Journal } from '../model/cluster-state';
import { matchesNodeSelector, staysOnLostNode } from '../model/node';
import type { Pod } from '../model/pod';
import { type Quota, appliesTo, describeExcess, podsAllowed, usageOf } from '../model/quotas';
import { type Amounts, addAmounts } from '../model/resources';
import { type Setup, budgetsCovering, evictionsAllowed } from '../model/setup';
import { type BoundPod, type Node, canBeDisplaced } from '../model/snapshot';
import { type Claim, type Volume, volumeLike } from '../model/storage';
import { ordinalOf, podOfWorkload, runningPodsOf } from '../model/workload-pods';
import { type Workload, isStatefulSet, startsInOrder } from '../model/workloads';
import type { Controller, NewPod, Replica } from './controller';
import { DeploymentController } from './deployment-controller';
import { type Event, struckNodes } from './event';
import { NeighbourController } from './neighbour-controller';
import type { Preemption } from './preemption';
import { StatefulSetController } from './stateful-set-controller';

export type Step =
  /** The scheduler tries a pending pod. */
  | { readonly kind: 'schedule'; readonly replica: Replica }
  | { readonly kind: 'remove' | 'other'; readonly node?: Node; readonly take: () => void };

export class Simulator {
  readonly cluster: ClusterState;
  readonly journal: Journal;
  readonly controllers = new Set<Controller>();
  readonly byWorkload = new Map<string, Controller>();
  /** The controllers' pods on each node. */
  readonly replicasOn = new Map<Node, Set<Replica>>();
  private readonly lowestPriority: number;
  private readonly budgets = new Map<Controller, DisruptionBudget[]>();

  /** Of the setup's workloads it runs those that are given. With `movesNeighbours` off, a drain or a zone loss leaves the dump's other pods where they are. */
  constructor(
    readonly setup: Setup,
    workloads: readonly Workload[],
    readonly movesNeighbours = true,
  ) {
    const { snapshot, nodes } = setup;
    this.cluster = new ClusterState(snapshot, nodes, (pod) => assumesAffinity(setup, pod));
    this.journal = this.cluster.journal;
    for (const workload of workloads) {
      const controller = isStatefulSet(workload)
        ? new StatefulSetController(workload, snapshot)
        : new DeploymentController(workload, snapshot);
      this.controllers.add(controller);
      this.byWorkload.set(workload.key, controller);
      const running = new Set(runningPodsOf(workload));
      for (const pod of workload.ownPods) {
        if (running.has(pod)) this.adopt(controller, pod);
        else this.cluster.unbind(pod, pod.node);
      }
      this.reconcile(controller);
    }
    this.lowestPriority = Math.min(
      snapshot.lowestPriority,
      minOf([...this.controllers], ({ template }) => template.priority),
    );
  }

  /** Starts an event, once the deploy has come to rest. */
  begin(event: Event, movesNeighbours = this.movesNeighbours): void {
    if (event.scenario === 'rollout') {
      const controller = this.byWorkload.get(event.workload) as Controller;
      this.journal.set(controller, 'isRolling', true);
      this.reconcile(controller);
    } else if (event.scenario !== 'deploy') {
      const nodes = struckNodes(this.setup, event);
      this.cluster.disrupt(nodes, event.scenario === 'drain' ? 'drained' : 'lost');
      for (const replica of nodes.flatMap((node) => this.displaceableOn(node, movesNeighbours))) {
        if (event.scenario === 'drain') this.journal.set(replica, 'awaitsEviction', true);
        else this.lose(replica);
      }
    }
  }

  /** What can happen next to the pods of one controller. Of the pods that it may retire, it lists the first `mostRetired`. */
  stepsOf(controller: Controller, mostRetired = Infinity): Step[] {
    const steps: Step[] = [];
    const other = (take: () => void, node?: Node): number => steps.push({ kind: 'other', take, node });
    for (const wanted of distinctBy(controller.podsToCreate(), ({ pod, ordinal }) => ordinal ?? pod)) {
      if (!this.refusalToCreate(controller, wanted.pod)) other(() => this.add(controller, wanted));
    }
    // Pending pods are interchangeable, unless they have ordinals.
    const tried = new Set<Pod | number>();
    for (const replica of controller.replicas) {
      const { pod, ordinal, node, phase, awaitsEviction } = replica;
      if (phase === 'ready' && !awaitsEviction) continue;
      if (phase === 'pending' && !tried.has(ordinal ?? pod)) {
        tried.add(ordinal ?? pod);
        const claim = pod.claims.find((one) => one.bindsImmediately && !one.ephemeral && !this.cluster.volumeOf(one));
        if (!claim) steps.push({ kind: 'schedule', replica });
        else
          for (const { volume, near } of this.volumesAnywhereFor(claim))
            other(() => {
              this.cluster.bindClaim(claim, volume);
            }, near);
      }
      if (phase === 'attaching' && !this.claimHeldElsewhere(replica))
        other(() => {
          this.setPhase(replica, 'ready');
        });
      if (awaitsEviction && (phase !== 'ready' || this.mayEvict(controller)))
        steps.push({
          kind: 'remove',
          node,
          take: () => {
            this.remove(replica);
          },
        });
    }
    for (const replica of controller.podsToRetire().slice(0, mostRetired))
      steps.push({
        kind: 'remove',
        node: replica.node,
        take: () => {
          this.retire(controller, replica);
        },
      });
    if (controller instanceof DeploymentController && controller.mayRetireUncreated())
      other(() => {
        this.retire(controller);
      });
    return steps;
  }

  /** Binds a pending pod to a node that has passed the filters, and its claims to volumes there. */
  bind(replica: Replica, node: Node): void {
    const unbound = replica.pod.claims.filter((claim) => !claim.ephemeral && !this.cluster.volumeOf(claim));
    const volumes = unbound.length > 0 ? volumesFor(unbound, node, this.cluster) : undefined;
    for (const [claim, volume] of volumes ?? []) this.cluster.bindClaim(claim, volume);
    this.cluster.bind(replica.pod, node);
    this.putOn(replica, node);
    this.journal.set(replica, 'phase', 'attaching');
    if (this.cluster.isLost(node)) this.setPhase(replica, 'lost');
    else if (!this.claimHeldElsewhere(replica)) this.setPhase(replica, 'ready');
  }

  preempt(replica: Replica, { node, victims }: Preemption): void {
    for (const pod of victims) {
      const victim = [...(this.replicasOn.get(node) ?? [])].find((other) => other.pod === pod);
      this.remove(victim ?? this.adoptNeighbour(pod as BoundPod));
    }
    this.bind(replica, node);
  }

  /** Takes the step that retires an old pod for as long as there is one. */
  retireAll(controller: Controller): void {
    for (let old; (old = controller.podsToRetire()[0]);) this.retire(controller, old);
  }

  /** Whether any pod could have a lower priority. */
  mayPreempt({ priority, preempts }: Pod): boolean {
    return preempts && this.lowestPriority < priority;
  }

  budgetsOf(controller: Controller): DisruptionBudget[] {
    return cached(this.budgets, controller, () => budgetsCovering(this.setup, controller.template));
  }

  /** Why the API server refuses a controller's next pod. A displaced neighbour was admitted before, and is again. */
  refusalToCreate({ workload }: Controller, pod: Pod): string | undefined {
    if (!workload) return undefined;
    const full = this.setup.quotas.find(
      (quota) => appliesTo(quota, pod) && podsAllowed(quota, pod, this.usedOf(quota)) === 0,
    );
    return (
      this.setup.snapshot.admission.refusalOf(pod.namespace, pod.spec) ??
      (full && describeExcess(full, pod, this.usedOf(full)))
    );
  }

  /** A ReadWriteOnce claim of the pod that is attached to another node. A lost node is made to give it up. */
  claimHeldElsewhere({ pod, node }: Replica): Claim | undefined {
    const holds = (user: Pod, other: Node): boolean =>
      other !== node &&
      !this.cluster.isLost(other) &&
      ![...(this.replicasOn.get(other) ?? [])].some((replica) => replica.pod === user && replica.phase === 'attaching');
    return pod.claims.find(
      (claim) =>
        claim.access === 'one-node' &&
        !claim.ephemeral &&
        this.cluster.podsUsing(claim).some((user) => holds(user.pod, user.node)),
    );
  }

  private usedOf(quota: Quota): Amounts {
    const used = new Map(quota.used);
    for (const { workload, template, replicas } of this.controllers) {
      // A neighbour is counted already, as the dump has it.
      if (!workload && appliesTo(quota, template)) addAmounts(used, usageOf(template), -1);
      for (const { pod, phase } of replicas)
        if (phase !== 'lost' && appliesTo(quota, pod)) addAmounts(used, usageOf(pod));
    }
    return used;
  }

  private mayEvict(controller: Controller): boolean {
    const budgets = this.budgetsOf(controller);
    const [budget] = budgets;
    if (!budget) return true;
    const covered = [...this.controllers].filter((other) => this.budgetsOf(other).includes(budget));
    return sumOf(covered, (other) => other.size - other.readyPods()) < evictionsAllowed(this.setup, budgets);
  }

  /** The volumes that a claim can get with no pod to go by, each with a node that it reaches. */
  private volumesAnywhereFor({ name, candidates, provisioner }: Claim): { volume: Volume; near?: Node }[] {
    const free = candidates.filter((volume) => ![...this.cluster.bindings.values()].includes(volume));
    if (free.length > 0 || !provisioner) return free.map((volume) => ({ volume }));
    const { allowedTopologies, topologyKeys, driver } = provisioner;
    const allowed = this.setup.nodes.filter((node) => matchesNodeSelector(allowedTopologies, node));
    return distinctBy(allowed, ({ labels }) => topologyKeys.map((key) => labels[key]).join()).map((near) => ({
      volume: volumeLike(name, topologyKeys, near, driver),
      near,
    }));
  }

  /** Creating pods early only adds to what can happen, unless they must wait for each other or share a quota. */
  private reconcile(controller: Controller): void {
    const { workload, template } = controller;
    if ((workload && startsInOrder(workload)) || this.setup.quotas.some((quota) => appliesTo(quota, template))) return;
    const wanted = controller.podsToCreate();
    if (wanted.length > 0 && !this.refusalToCreate(controller, template))
      for (const pod of wanted) this.add(controller, pod);
  }

  private add(controller: Controller, { pod, revision, ordinal }: NewPod): Replica {
    const replica: Replica = {
      pod,
      revision,
      ordinal,
      controller,
      node: undefined,
      phase: 'pending',
      awaitsEviction: false,
    };
    this.journal.add(controller.replicas, replica);
    return replica;
  }

  /** Takes charge of a pod of the dump. */
  private adopt(controller: Controller, pod: BoundPod): Replica {
    const replica = this.add(controller, {
      pod,
      revision: 'old',
      ordinal: controller.waitsForLostPods ? ordinalOf(pod) : undefined,
    });
    this.putOn(replica, pod.node);
    replica.phase = 'ready';
    return replica;
  }

  private adoptNeighbour(pod: BoundPod): Replica {
    const controller = new NeighbourController(pod);
    this.journal.add(this.controllers, controller);
    this.journal.record(() => this.budgets.delete(controller));
    return this.adopt(controller, pod);
  }

  private displaceableOn(node: Node, withNeighbours: boolean): Replica[] {
    const known = [...(this.replicasOn.get(node) ?? [])];
    const neighbours = node.pods.filter(
      (pod) =>
        withNeighbours && canBeDisplaced(pod) && this.cluster.isInPlace(pod) && !known.some((one) => one.pod === pod),
    );
    return [...known, ...neighbours.map((pod) => this.adoptNeighbour(pod))];
  }

  private putOn(replica: Replica, node: Node): void {
    this.journal.set(replica, 'node', node);
    this.journal.add(
      cached(this.replicasOn, node, () => new Set()),
      replica,
    );
  }

  private setPhase(replica: Replica, phase: Replica['phase']): void {
    this.journal.set(replica, 'phase', phase);
    if (replica.controller.isRolling) this.reconcile(replica.controller);
  }

  /** The pod stays bound to its lost node either way. A ReplicaSet stops counting it once it is deleted. */
  private lose(replica: Replica): void {
    const { controller, pod } = replica;
    this.journal.set(replica, 'phase', 'lost');
    if (controller.waitsForLostPods || staysOnLostNode(pod.spec)) return;
    this.journal.delete(controller.replicas, replica);
    this.reconcile(controller);
  }

  private retire(controller: Controller, replica?: Replica): void {
    controller.onRetire?.(this.journal);
    if (replica) this.remove(replica);
    else this.reconcile(controller);
  }

  private remove(replica: Replica): void {
    const { controller, pod, node } = replica;
    this.journal.delete(controller.replicas, replica);
    if (node) {
      this.cluster.unbind(pod, node);
      this.journal.delete(this.replicasOn.get(node) as Set<Replica>, replica);
    }
    this.reconcile(controller);
  }
}

export function assumesAffinity({ podsUnknown, workloads, snapshot }: Setup, pod: Pod): boolean {
  return (
    podsUnknown &&
    ![...workloads.values()].some((workload) => workload.size > 0 && attracts(podOfWorkload(workload, snapshot), pod))
  );
}
