// Spread, affinity, anti-affinity and host ports, as counts of groups in domains.
import { cached, groupBy } from '../../../kube/collections';
import { labelValue } from '../../../kube/selector';
import { HOSTNAME_LABEL } from '../../../kube/workloads';
import { idOf, remembered, unique } from '../../collections';
import { attracts } from '../../filters/inter-pod-affinity';
import { eligibleFor } from '../../filters/pod-topology-spread';
import type { ClusterState, Presence } from '../../model/cluster-state';
import { CORDON_TAINT, type Disruption, UNREACHABLE_TAINT, tolerates } from '../../model/node';
import { type Pod, termMatches } from '../../model/pod';
import type { Node } from '../../model/snapshot';
import { type Group, HOST_PORT, repellingKeys } from './groups';

/** A rule that depends on where the groups' pods are. */
export interface Rule {
  readonly kind: 'spread' | 'affinity' | 'anti-affinity';
  readonly topologyKey: string;
  /** Every node is a domain of its own. */
  readonly perNode: boolean;
  /** The pods that must obey it, and those that it counts. Each stands for a revision of its group. */
  readonly binds: Set<Pod>;
  readonly counts: ReadonlySet<Pod>;
  readonly maxSkew: number;
  readonly minDomains: number;
  /** Whether a node that takes part still does once it is drained, or lost. */
  readonly stillCounts: Readonly<Record<Disruption, boolean>>;
  readonly viewOf: (node: Node) => View;
}

/** A node as one rule sees it. */
export interface View {
  /** Undefined when the node lacks the key; empty for a rule that is per node. */
  readonly domain: string | undefined;
  /** False where a spread leaves the node out, although it is in a domain. */
  readonly counted: boolean;
  /** The pods on it that the rule counts and that never move. */
  readonly fixedPods: number;
}

type Draft = Pick<Rule, 'kind' | 'topologyKey'> &
  Partial<Pick<Rule, 'maxSkew' | 'minDomains' | 'stillCounts'>> & {
    readonly counts: readonly Pod[];
    readonly fixed?: readonly Presence[];
    readonly eligible?: ReadonlyMap<Node, string>;
  };

const haveOwnHostnames = new WeakMap<readonly Node[], boolean>();

/** The members' rules; equal ones become one. `fixed` is the cluster without the groups' pods. */
export function rulesOf(groups: readonly Group[], fixed: ClusterState): Rule[] {
  const pods = groups.flatMap(({ pod, newPod, isBystander }) => (isBystander ? [pod] : [pod, newPod]));
  const rules = new Map<string, Rule>();
  for (const pod of groups.flatMap((group) => (group.isBystander ? [] : [group.pod, group.newPod]))) {
    for (const draft of draftsFor(pod, pods, fixed)) {
      const { counts, fixed: present = [], eligible, ...settings } = draft;
      if (counts.length + present.length === 0) continue;
      const key = JSON.stringify([
        settings,
        counts.map(idOf),
        present.map((one) => idOf(one.pod)),
        eligible && idOf(eligible),
      ]);
      cached(rules, key, () => ruleOf(draft, fixed.nodes)).binds.add(pod);
    }
  }
  return [...rules.values()];
}

function draftsFor(pod: Pod, pods: readonly Pod[], fixed: ClusterState): Draft[] {
  const spreads = pod.spread.map((term): Draft => ({
    kind: 'spread',
    topologyKey: term.topologyKey,
    counts: pods.filter((other) => termMatches(term, other)),
    maxSkew: term.maxSkew,
    minDomains: term.minDomains,
    stillCounts: {
      drained: !term.honorsTaints || tolerates(pod.spec, CORDON_TAINT),
      lost: !term.honorsTaints || tolerates(pod.spec, UNREACHABLE_TAINT),
    },
    fixed: fixed.podsMatching(term).filter((presence) => !fixed.isTerminating(presence)),
    eligible: eligibleFor(pod, term, fixed).nodes,
  }));
  // An affinity that only fixed pods can satisfy is no rule here: it just rules nodes out.
  const attracting = pods.filter((other) => attracts(other, pod));
  const affinities = (attracting.length > 0 ? pod.affinity : []).map((term): Draft => ({
    kind: 'affinity',
    topologyKey: term.topologyKey,
    counts: attracting,
    fixed: fixed.podsMatching(term).filter((presence) => attracts(presence.pod, pod)),
  }));
  const antiAffinities = unique(pods.flatMap((other) => repellingKeys(pod, other))).map((topologyKey): Draft => ({
    kind: 'anti-affinity',
    topologyKey,
    counts: pods.filter((other) => repellingKeys(pod, other).includes(topologyKey)),
  }));
  return [...spreads, ...affinities, ...antiAffinities];
}

function ruleOf({ counts, fixed = [], eligible, ...settings }: Draft, nodes: readonly Node[]): Rule {
  const { topologyKey } = settings;
  const perNode = topologyKey === HOST_PORT || (topologyKey === HOSTNAME_LABEL && hostnamesDiffer(nodes));
  const fixedOn = groupBy(fixed, ({ node }) => node);
  const viewOf = (node: Node): View => {
    const value = topologyKey === HOST_PORT ? '' : labelValue(node.labels, topologyKey);
    const counted = value !== undefined && (eligible?.has(node) ?? true);
    return {
      domain: perNode && value !== undefined ? '' : value,
      counted,
      fixedPods: counted ? (fixedOn.get(node)?.length ?? 0) : 0,
    };
  };
  const defaults = { maxSkew: 1, minDomains: 1, stillCounts: { drained: true, lost: true } };
  return { ...defaults, ...settings, perNode, binds: new Set(), counts: new Set(counts), viewOf };
}

function hostnamesDiffer(nodes: readonly Node[]): boolean {
  return remembered(haveOwnHostnames, nodes, () => {
    const hostnames = nodes.flatMap(({ labels }) => labelValue(labels, HOSTNAME_LABEL) ?? []);
    return new Set(hostnames).size === hostnames.length;
  });
}
