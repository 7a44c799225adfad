import { cached } from '../../kube/collections';
import { labelValue } from '../../kube/selector';
import type { ClusterState } from '../model/cluster-state';
import { type Pod, type PodIdentity, type Term, termMatches } from '../model/pod';
import type { Node } from '../model/snapshot';
import type { Filter, NodeTest } from './filter';

export const interPodAffinity: Filter = (pod, cluster) => {
  const [repels, attracts] = [antiAffinityTest(pod, cluster), affinityTest(pod, cluster)];
  return repels && attracts ? (node) => repels(node) ?? attracts(node) : (repels ?? attracts);
};

/** One pod must match all the terms of a required affinity. */
export function attracts(other: PodIdentity, { affinity }: Pod): boolean {
  return affinity.length > 0 && affinity.every((term) => termMatches(term, other));
}

/** Anti-affinity works both ways. A node that lacks the key is in no domain, so it passes. */
export function antiAffinityTest(pod: Pod, cluster: ClusterState): NodeTest | undefined {
  const taken = new Map<string, Set<string | undefined>>();
  const take = ({ topologyKey }: Term, { labels }: Node): void => {
    const domain = labelValue(labels, topologyKey);
    if (domain !== undefined) cached(taken, topologyKey, () => new Set()).add(domain);
  };
  for (const term of pod.antiAffinity) for (const { node } of cluster.podsMatching(term)) take(term, node);
  for (const { term, node } of cluster.termsAgainst(pod)) take(term, node);
  if (taken.size === 0) return undefined;
  const rules = [...taken].map(([key, domains]) => ({ key, domains, cause: `the required anti-affinity on ${key}` }));
  return ({ labels }) => rules.find(({ key, domains }) => domains.has(labelValue(labels, key)));
}

export function affinityTest(pod: Pod, cluster: ClusterState): NodeTest | undefined {
  const [first] = pod.affinity;
  if (!first) return undefined;
  const attracting = cluster.podsMatching(first).filter((other) => attracts(other.pod, pod));
  const rules = pod.affinity.map(({ topologyKey: key }) => ({
    key,
    domains: new Set(attracting.flatMap(({ node }) => labelValue(node.labels, key) ?? [])),
    cause: `the required pod affinity on ${key}`,
  }));
  // The first of a group of pods that attract each other may go to any node that has the keys.
  const isFirst = rules.every(({ domains }) => domains.size === 0) && attracts(pod, pod);
  const goesAnywhere = isFirst || cluster.assumesAffinity(pod);
  return ({ labels }) =>
    rules.find(({ key, domains }) => {
      const domain = labelValue(labels, key);
      return domain === undefined || !(goesAnywhere || domains.has(domain));
    });
}
