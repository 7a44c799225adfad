// What a simulator that has come to rest shows of a workload.
import { labelValue } from '../../kube/selector';
import { sumOf, unique } from '../collections';
import { NODE_FILTERS, ROOM_FILTERS, RULE_FILTERS, nodeTestFor } from '../filters';
import type { Refusal } from '../filters/filter';
import { tallyOf } from '../filters/pod-topology-spread';
import { describeRefusal } from '../model/budgets';
import type { ClusterState } from '../model/cluster-state';
import { matchesNodeSelector, staysOnLostNode } from '../model/node';
import type { Pod, SpreadTerm } from '../model/pod';
import type { Node } from '../model/snapshot';
import type { Controller, Replica } from './controller';
import type { Simulator } from './simulator';

export interface Failure {
  readonly reason: string;
  /** A pod has no node, or was never created. */
  readonly isShort: boolean;
  /** Room is among the causes. */
  readonly lacksRoom?: boolean;
  /** Its pods are a StatefulSet's on lost nodes, or their volumes lie there. */
  readonly isInherent?: boolean;
}

export function completes(simulator: Simulator, controller: Controller): boolean {
  const isSettled = ({ phase, node }: Replica): boolean =>
    phase === 'ready' && !simulator.cluster.disrupted.has(node as Node);
  return (
    controller.count(isSettled) === controller.size &&
    controller.replicas.size === controller.size &&
    controller.isUpToDate()
  );
}

export function isShort(controller: Controller): boolean {
  return controller.count(({ phase }) => phase === 'pending') > 0 || controller.podsToCreate().length > 0;
}

/** Why a workload has not completed. */
export function failureOf(simulator: Simulator, controller: Controller): Failure {
  const replicas = [...controller.replicas];
  const inPhase = (phase: Replica['phase']): Replica[] => replicas.filter((replica) => replica.phase === phase);
  const [pending, [attaching], [lost]] = [inPhase('pending').at(-1), inPhase('attaching'), inPhase('lost')];
  const holdsOld = (revision: string): string =>
    revision === 'new' && replicas.some((replica) => replica.revision === 'old') && !controller.waitsForLostPods
      ? ', and no old one may go before it runs'
      : '';
  const aPod = (revision: string): string => (holdsOld(revision) ? 'a new pod' : 'a pod');

  if (lost && controller.waitsForLostPods && !staysOnLostNode(lost.pod.spec) && !pending) {
    const andVolume = volumeIsLost(lost.pod, simulator.cluster) ? ', and its volume lies in the lost zone' : '';
    const reason = `a StatefulSet's pod on a lost node stays Terminating, so it is never replaced${andVolume}`;
    return { reason, isShort: false, isInherent: true };
  }
  if (pending && volumeIsLost(pending.pod, simulator.cluster))
    return { reason: 'a pod stays Pending, because its volume lies in the lost zone', isShort: true, isInherent: true };
  if (pending) {
    const { causes, lacksRoom } = causesOf(pending.pod, simulator.cluster);
    const heldBack =
      controller.waitsForLostPods && replicas.length < controller.size ? ', and holds back the ordinals after it' : '';
    const what = `${aPod(pending.revision)} stays Pending${holdsOld(pending.revision)}${heldBack}`;
    return { reason: `${what}. Nodes are ruled out by ${causes.join('; and by ')}`, isShort: true, lacksRoom };
  }
  const wanted = controller.podsToCreate().at(-1);
  if (wanted) {
    const refusal = simulator.refusalToCreate(controller, wanted.pod) ?? '';
    return {
      reason: `${aPod(wanted.revision)} is never created${holdsOld(wanted.revision)}: ${refusal}`,
      isShort: true,
    };
  }
  if (attaching) {
    const claim = simulator.claimHeldElsewhere(attaching)?.name ?? '';
    const what = `${aPod(attaching.revision)} is scheduled but never starts${holdsOld(attaching.revision)}`;
    return { reason: `${what}: the claim ${claim} is ReadWriteOnce, and is attached to another node`, isShort: false };
  }
  if (lost)
    return {
      reason: 'the pods tolerate node.kubernetes.io/unreachable, so they stay on, or are put on, the lost nodes',
      isShort: false,
    };
  const reason = replicas.some(({ awaitsEviction }) => awaitsEviction)
    ? describeRefusal(simulator.budgetsOf(controller))
    : 'the pods tolerate node.kubernetes.io/unschedulable, so they come back to the drained node';
  return { reason, isShort: false };
}

/** Whether some workload is short of a pod that it would have, but for the other workloads' pods. */
export function crowdsAnyOut(simulator: Simulator): boolean {
  const { cluster, replicasOn, byWorkload } = simulator;
  return [...byWorkload.values()].some((controller) => {
    const pod = [...controller.replicas].find(({ phase }) => phase === 'pending')?.pod;
    if (!pod) return controller.replicas.size > 0 && controller.podsToCreate().length > 0;
    const refusalOf = nodeTestFor(pod, cluster, [...NODE_FILTERS, ...RULE_FILTERS]);
    return [...replicasOn].some(([node, replicas]) => {
      const rivals = [...replicas].filter((other) => other.controller.workload && other.controller !== controller);
      const freeWithout = (resource: string): number =>
        cluster.freeOn(node, resource) + sumOf(rivals, (other) => other.pod.requests.get(resource) ?? 0);
      return !refusalOf(node) && [...pod.requests].every(([resource, amount]) => amount <= freeWithout(resource));
    });
  });
}

function volumeIsLost({ claims }: Pod, cluster: ClusterState): boolean {
  return (
    cluster.disruption === 'lost' &&
    claims.some((claim) => {
      const reached = cluster.nodes.filter((node) => matchesNodeSelector(cluster.volumeOf(claim)?.nodeAffinity, node));
      return (
        reached.length > 0 && reached.length < cluster.nodes.length && reached.every((node) => cluster.isLost(node))
      );
    })
  );
}

/** Everything that rules out a node, those causes first that a change to the rules could lift. */
function causesOf(pod: Pod, cluster: ClusterState): { causes: string[]; lacksRoom: boolean } {
  const [unusable, breaksRule, isFull] = [
    nodeTestFor(pod, cluster, NODE_FILTERS),
    nodeTestFor(pod, cluster, RULE_FILTERS),
    nodeTestFor(pod, cluster, ROOM_FILTERS),
  ];
  const usable = cluster.nodes.filter((node) => !unusable(node));
  const describe = (refusals: (Refusal | undefined)[]): string[] =>
    unique(
      unique(refusals).flatMap((refusal) => {
        if (!refusal) return [];
        return refusal.spread
          ? `${refusal.cause}, ${explainSkew(pod, refusal.spread, cluster, usable)}`
          : refusal.cause;
      }),
    ).sort();
  const ofRoom = describe(usable.filter((node) => !breaksRule(node)).map(isFull));
  // Beside a cause that could be lifted, the drain or the lost zone itself goes without saying.
  const closed = cluster.nodes.filter((node) => usable.length === 0 || !cluster.disrupted.has(node));
  const causes = [...describe(usable.map(breaksRule)).reverse(), ...ofRoom, ...describe(closed.map(unusable))];
  return { causes, lacksRoom: ofRoom.length > 0 };
}

function explainSkew(pod: Pod, term: SpreadTerm, cluster: ClusterState, usable: readonly Node[]): string {
  const { nodes, domains, matching, globalMinimum } = tallyOf(pod, term, cluster);
  if (domains.size < term.minDomains) return `whose minDomains of ${term.minDomains} is not met`;
  const isEmptiest = ({ labels }: Node): boolean =>
    (matching.get(labelValue(labels, term.topologyKey)) ?? 0) === globalMinimum;
  const emptiest = [...nodes.keys()].filter(isEmptiest);
  if (emptiest.some((node) => cluster.isLost(node))) return 'which still counts the lost zone as the emptiest';
  if (emptiest.every((node) => cluster.disrupted.has(node)))
    return 'which still counts the drained node as the emptiest';
  return `whose emptiest domain ${usable.some(isEmptiest) ? 'takes no more pods' : 'has no usable node'}`;
}
