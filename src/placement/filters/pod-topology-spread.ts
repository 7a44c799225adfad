import { cached } from '../../kube/collections';
import { labelValue } from '../../kube/selector';
import { minOf, remembered } from '../collections';
import type { Change, ClusterState } from '../model/cluster-state';
import { type NodeTraits, matchesNodeAffinity, untoleratedTaint } from '../model/node';
import { type Pod, type SpreadTerm, nodeRulesOf, termMatches } from '../model/pod';
import type { Node } from '../model/snapshot';
import type { Filter, Refusal } from './filter';

/** The nodes that take part in a constraint, and their domains. */
interface Eligible {
  /** Each with its domain. */
  readonly nodes: ReadonlyMap<Node, string>;
  readonly domains: ReadonlySet<string>;
}

/** The pods that a constraint counts. */
export interface Tally extends Eligible {
  /** Only the domains that have any. */
  readonly matching: ReadonlyMap<string | undefined, number>;
  /** The count of the emptiest domain, or 0 while there are fewer domains than minDomains. */
  readonly globalMinimum: number;
}

interface Counts {
  readonly after: Change;
  readonly matching: Map<string, number>;
}

// Which nodes take part changes far less often than where the pods are.
const eligibleAmong = new WeakMap<object, Map<string, Eligible>>();
const lastCounts = new WeakMap<SpreadTerm, Counts>();
const eligibilityKeys = new WeakMap<SpreadTerm, string>();
const refusalsBy = new WeakMap<SpreadTerm, ReturnType<typeof refusalsOf>>();

export const podTopologySpread: Filter = (pod, cluster) => {
  if (pod.spread.length === 0) return undefined;
  const constraints = pod.spread.map((term) => ({
    term,
    tally: tallyOf(pod, term, cluster),
    // A pod that its own selector misses adds nothing to the domain that it joins.
    selfMatch: termMatches(term, pod) ? 1 : 0,
    refusals: remembered(refusalsBy, term, () => refusalsOf(term)),
  }));
  return ({ labels }) => {
    for (const { term, tally, selfMatch, refusals } of constraints) {
      const domain = labelValue(labels, term.topologyKey);
      if (domain === undefined) return refusals.missing;
      const skew = (tally.matching.get(domain) ?? 0) + selfMatch - tally.globalMinimum;
      if (skew > term.maxSkew) return refusals.skewed;
    }
    return undefined;
  };
};

function refusalsOf(term: SpreadTerm): Record<'missing' | 'skewed', Refusal> {
  return {
    missing: { cause: `the missing node label ${term.topologyKey}` },
    skewed: { cause: `the spread on ${term.topologyKey} (maxSkew ${term.maxSkew}, DoNotSchedule)`, spread: term },
  };
}

/** Whether a node and its pods take part in one of the pod's spread constraints. */
export function countsForSpread(pod: Pod, term: SpreadTerm, node: NodeTraits): boolean {
  return (
    pod.spread.every(({ topologyKey }) => labelValue(node.labels, topologyKey) !== undefined) &&
    (!term.honorsAffinity || matchesNodeAffinity(pod.spec, node)) &&
    (!term.honorsTaints || !untoleratedTaint(pod.spec, node.taints))
  );
}

/** It holds until the cluster changes. */
export function tallyOf(pod: Pod, term: SpreadTerm, cluster: ClusterState): Tally {
  const { nodes, domains } = eligibleFor(pod, term, cluster);
  const matching = countsOf(term, nodes, cluster);
  const hasEmptyDomain = matching.size < domains.size || domains.size < term.minDomains;
  return { nodes, domains, matching, globalMinimum: hasEmptyDomain ? 0 : minOf([...matching.values()], Number) };
}

/** Replicas are placed one after the other, so the counts for the last one mostly need just that pod added. */
function countsOf(term: SpreadTerm, nodes: Eligible['nodes'], cluster: ClusterState): Counts['matching'] {
  const { latest } = cluster;
  const known = lastCounts.get(term);
  if (known?.after === latest) return known.matching;
  const step = known && latest.follows === known.after ? latest.presence : undefined;
  const matching = known && step ? known.matching : new Map<string, number>();
  for (const presence of step ? [step].filter(({ pod }) => termMatches(term, pod)) : cluster.podsMatching(term)) {
    const domain = nodes.get(presence.node);
    if (domain === undefined || cluster.isTerminating(presence)) continue;
    const count = (matching.get(domain) ?? 0) + presence.count;
    if (count > 0) matching.set(domain, count);
    else matching.delete(domain);
  }
  lastCounts.set(term, { after: latest, matching });
  return matching;
}

export function eligibleFor(pod: Pod, term: SpreadTerm, cluster: ClusterState): Eligible {
  const { topologyKey, honorsAffinity, honorsTaints } = term;
  const among = honorsTaints && cluster.disruption ? cluster.disrupted : cluster.nodes;
  const key = remembered(eligibilityKeys, term, () => {
    const keys = pod.spread.map((constraint) => constraint.topologyKey).join();
    return `${topologyKey} ${honorsAffinity} ${honorsTaints} ${keys} ${nodeRulesOf(pod)}`;
  });
  const known = remembered(eligibleAmong, among, () => new Map<string, Eligible>());
  return cached(known, key, () => {
    const counted = cluster.nodes.filter((node) => countsForSpread(pod, term, cluster.traitsOf(node)));
    const nodes = new Map(counted.map((node) => [node, labelValue(node.labels, topologyKey) as string]));
    return { nodes, domains: new Set(nodes.values()) };
  });
}
