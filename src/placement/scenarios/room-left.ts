// Tells quickly that a pod fits no node, which is the common answer when a large cluster has lost a zone.
import { cached } from '../../kube/collections';
import type { ClusterState } from '../model/cluster-state';
import { admits } from '../model/node';
import { type Pod, nodeRulesOf } from '../model/pod';
import type { Node } from '../model/snapshot';

/** What was free on a node when it was last looked at. It has no more now, unless a pod has left. */
interface Remainder {
  readonly node: Node;
  free: readonly number[];
}

/** It holds for one run, in which no change is undone. */
export class RoomLeft {
  private readonly remainders = new Map<string, Remainder[]>();
  private unbindings = 0;

  constructor(private readonly cluster: ClusterState) {}

  /** Whether some node that admits the pod has room for its requests. */
  fits(pod: Pod): boolean {
    const { cluster } = this;
    if (this.unbindings !== cluster.unbindings) this.remainders.clear();
    this.unbindings = cluster.unbindings;
    const [resources, amounts] = [[...pod.requests.keys()], [...pod.requests.values()]];
    const freeOn = (node: Node): number[] => resources.map((resource) => cluster.freeOn(node, resource));
    const suffices = (free: readonly number[]): boolean =>
      amounts.every((amount, index) => amount <= (free[index] as number));
    return cached(this.remainders, `${resources.join()} ${nodeRulesOf(pod)}`, () =>
      cluster.nodes
        .filter((node) => admits(cluster.traitsOf(node), pod.spec))
        .map((node) => ({ node, free: freeOn(node) })),
    ).some((remainder) => {
      if (!suffices(remainder.free)) return false;
      remainder.free = freeOn(remainder.node);
      return suffices(remainder.free);
    });
  }
}
