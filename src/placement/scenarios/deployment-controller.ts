import type { Journal } from '../model/cluster-state';
import type { Pod } from '../model/pod';
import { rolloutMoves } from '../model/rollout-plan';
import type { Snapshot } from '../model/snapshot';
import { planOf, podOfWorkload } from '../model/workload-pods';
import type { Workload } from '../model/workloads';
import { Controller, type NewPod, type Replica } from './controller';

/** A Deployment or an Argo Rollout, with its two ReplicaSets. They differ only in their plan. */
export class DeploymentController extends Controller {
  readonly size: number;
  readonly template: Pod;
  /** The size of the old ReplicaSet. */
  oldPods: number;

  constructor(
    readonly workload: Workload,
    private readonly snapshot: Snapshot,
  ) {
    super();
    this.size = this.oldPods = workload.size;
    this.template = podOfWorkload(workload, snapshot);
  }

  podsToCreate(): NewPod[] {
    const { old, fresh, freshAndReady } = this.census();
    const pods = Array<NewPod>(Math.max(0, this.oldPods - old)).fill({ pod: this.template, revision: 'old' });
    if (!this.isRolling) return pods;
    const plan = planOf(this.workload);
    for (let created = fresh; rolloutMoves(plan, this.oldPods, freshAndReady, created).mayAdd; created++)
      pods.push({ pod: podOfWorkload(this.workload, this.snapshot, 'new'), revision: 'new' });
    return pods;
  }

  /** A ReplicaSet that shrinks first deletes the pods that have no node, and then those that are not ready. */
  override podsToRetire(): Replica[] {
    if (this.nextToRetire() !== 'created') return [];
    const old = [...this.replicas].filter(({ revision }) => revision === 'old');
    const first = old.find(({ phase }) => phase === 'pending') ?? old.find(({ phase }) => phase !== 'ready');
    return first ? old.filter(({ phase }) => phase === first.phase) : old;
  }

  /** Whether the old ReplicaSet may shrink by a pod that it has not been allowed to create. */
  mayRetireUncreated(): boolean {
    return this.nextToRetire() === 'uncreated';
  }

  override onRetire(journal: Journal): void {
    journal.set(this as DeploymentController, 'oldPods', this.oldPods - 1);
  }

  override isUpToDate(): boolean {
    return !this.isRolling || rolloutMoves(planOf(this.workload), this.oldPods, this.census().freshAndReady).finished;
  }

  override memory(): string {
    return String(this.oldPods);
  }

  /** Which old pod goes if the old ReplicaSet may shrink: one that exists, or one that it lacks. */
  private nextToRetire(): 'created' | 'uncreated' | undefined {
    if (!this.isRolling) return undefined;
    const { old, freshAndReady } = this.census();
    if (!rolloutMoves(planOf(this.workload), this.oldPods, freshAndReady).mayRetire) return undefined;
    return old < this.oldPods ? 'uncreated' : 'created';
  }

  private census(): { old: number; fresh: number; freshAndReady: number } {
    let old = 0;
    let freshAndReady = 0;
    for (const { revision, phase } of this.replicas) {
      if (revision === 'old') old++;
      else if (phase === 'ready') freshAndReady++;
    }
    return { old, fresh: this.replicas.size - old, freshAndReady };
  }
}
