// What findings and pictures may ask of the solver's model.
import { cached } from '../../kube/collections';
import type { LabelSelector } from '../../kube/types';
import { countsForSpread } from '../filters/pod-topology-spread';
import { allowedDisruptions, coveredPods } from '../model/budgets';
import { nodesOfPool } from '../model/new-nodes';
import { admits, matchesNodeAffinity } from '../model/node';
import { type Pod, selecting, spreadTermOf, termMatches } from '../model/pod';
import { formatAmount } from '../model/resources';
import type { Node } from '../model/snapshot';
import { podOfWorkload } from '../model/workload-pods';
import type { ConstraintData } from '../input/schema';
import type { ClusterFacts, ControllerFacts, Judgement } from '../report/judgement';
import { playExample } from './example';
import type { Input } from './input';

export function factsOf(input: Input): Pick<Judgement, 'controllers' | 'budgets' | 'cluster'> {
  const { setup, others, cluster } = input;
  const pods = new Map<ControllerFacts, Pod>();
  for (const workload of [...setup.workloads.values(), ...others]) {
    const { key, kind, namespace, annotations, revisionLabel, replicas, spec } = workload;
    const pod = podOfWorkload({ ...workload, revision: `${key}@old` }, setup.snapshot);
    const facts = {
      key,
      kind,
      namespace,
      annotations,
      revisionLabel,
      podLabels: pod.labels,
      podSpec: spec as ControllerFacts['podSpec'],
    };
    pods.set(setup.workloads.has(key) ? { ...facts, replicas } : facts, pod);
  }
  // A budget must work for good, so a Deployment that Argo scales down does not count.
  const lastingSizeOf = (key: string): number => {
    const workload = setup.workloads.get(key);
    return !workload || workload.scaleDown ? 0 : workload.replicas.min;
  };
  const budgets = setup.budgets
    .filter(({ workloads }) => workloads.length > 0)
    .map((budget) => {
      const { key, annotations, limits, workloads } = budget;
      const covered = coveredPods(budget, lastingSizeOf);
      return {
        key,
        annotations,
        ...limits,
        workloads,
        coveredPods: covered,
        allowedEvictions: allowedDisruptions(budget, covered),
      };
    });
  return {
    controllers: [...pods.keys()],
    budgets,
    cluster: cluster && clusterFactsOf(input, (controller) => pods.get(controller) as Pod),
  };
}

function clusterFactsOf(input: Input, podOf: (controller: ControllerFacts) => Pod): ClusterFacts {
  const { setup, podsToday, autoscalers } = input;
  const { snapshot } = setup;
  const own = new Set([...podsToday.values()].flat());
  const hasOtherPodMatching = (namespace: string, selector: LabelSelector): boolean =>
    snapshot.podsMatching(selecting(namespace, selector)).some((pod) => !own.has(pod));
  const terms = new Map<object, ReturnType<typeof spreadTermOf>>();
  return {
    nodes: snapshot.nodes,
    isDump: snapshot.nodes.some(({ allocatable }) => allocatable),
    hasOtherPodMatching,
    hasPodMatching: (namespace, selector) =>
      hasOtherPodMatching(namespace, selector) ||
      [...own].some((pod) => termMatches(selecting(namespace, selector), pod)),
    mayAddLabel: (key) =>
      autoscalers.pools.some(
        ({ template }) =>
          Object.hasOwn(template?.metadata?.labels ?? {}, key) ||
          template?.spec.requirements?.some((requirement) => requirement.key === key),
      ),
    selects: (controller, node) => matchesNodeAffinity(podOf(controller).spec, node as Node),
    admits: (controller, node) => admits(node as Node, podOf(controller).spec),
    countsForSpread: (controller, constraint, node) =>
      countsForSpread(
        podOf(controller),
        cached(terms, constraint, () => spreadTermOf(constraint as ConstraintData, podOf(controller))),
        node as Node,
      ),
    tooLargeFor: (controller, node) => {
      const { allocatable } = node as Node;
      const [resource, amount = 0] =
        [...podOf(controller).requests].find(([name, wanted]) => wanted > (allocatable?.get(name) ?? 0)) ?? [];
      if (!allocatable || !resource) return undefined;
      return `${resource}: ${formatAmount(resource, amount)} requested, ${formatAmount(resource, allocatable.get(resource) ?? 0)} allocatable`;
    },
    fitsNewNode: (controller) =>
      autoscalers.pools.some((pool) => nodesOfPool(pool, [podOf(controller)], setup, [], true).length > 0),
    playExample: (scenario, target) => playExample(input, scenario, target),
  };
}
