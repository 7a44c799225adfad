// The pools of nodes that an autoscaler can grow.
import { groupBy } from '../../kube/collections';
import { InputError } from '../../kube/input-error';
import { labelValue, selectorMatches } from '../../kube/selector';
import type { LabelSelector } from '../../kube/types';
import { sumOf } from '../collections';
import type { NodePoolData } from '../input/cluster-schema';
import type { Objects } from './load-snapshot';
import { type Amounts, amountsOf } from './resources';
import type { Node, Snapshot } from './snapshot';

export interface NodePool {
  /** As a message names it. */
  readonly name: string;
  readonly grownBy: 'Karpenter' | 'cluster-autoscaler' | '--autoscaled';
  readonly nodes: readonly Node[];
  /** What Karpenter may make, where the NodePool is given. */
  readonly template?: NodePoolData['spec']['template'];
  /** What it may still add, by resource or in `nodes`. Empty when it has no limit. */
  readonly headroom: Amounts;
}

export const KARPENTER_POOL_LABEL = 'karpenter.sh/nodepool';
const KARPENTER_LABELS = [KARPENTER_POOL_LABEL, 'karpenter.sh/provisioner-name'];
const GROUP_LABELS = [
  'eks.amazonaws.com/nodegroup',
  'alpha.eksctl.io/nodegroup-name',
  'cloud.google.com/gke-nodepool',
  'kubernetes.azure.com/agentpool',
  'agentpool',
  'kops.k8s.io/instancegroup',
  'doks.digitalocean.com/node-pool',
];
const AUTOSCALER_LABEL = /^(cluster-autoscaler\.kubernetes\.io|k8s\.io\/cluster-autoscaler)\//;
const REQUIREMENT =
  /^(?:(!?)\s*([\w./-]+)|([\w./-]+)\s*(==?|!=)\s*([\w.-]*)|([\w./-]+)\s+(in|notin)\s*\(([\w.,\s-]+)\))$/;

/** `autoscaled` has label selectors of more nodes whose pools can grow. */
export function nodePoolsOf(objects: Objects, snapshot: Snapshot, autoscaled: readonly string[]): NodePool[] {
  const byKarpenterPool = groupBy(snapshot.nodes, (node) => firstLabel(node, KARPENTER_LABELS));
  const written = new Map(objects.ofKind('NodePool.karpenter.sh').map(({ metadata, spec }) => [metadata.name, spec]));
  const names = new Set([...written.keys(), ...byKarpenterPool.keys()].filter((name) => name !== undefined));
  const karpenter = [...names].map((name): NodePool => {
    const [nodes, spec] = [byKarpenterPool.get(name) ?? [], written.get(name)];
    const template = spec && {
      ...spec.template,
      metadata: { labels: { ...spec.template.metadata?.labels, [KARPENTER_POOL_LABEL]: name } },
    };
    const headroom = Object.entries(spec?.limits ?? {}).map(([resource, limit]): [string, number] => [
      resource,
      (amountsOf({ [resource]: limit }).get(resource) ?? 0) - sumOf(nodes, (node) => capacityOf(node, resource)),
    ]);
    return { name: `the NodePool ${name}`, grownBy: 'Karpenter', nodes, template, headroom: new Map(headroom) };
  });

  const rest: readonly Node[] = byKarpenterPool.get(undefined) ?? [];
  const named = autoscaled.map((text) => {
    const selector = parseSelector(text);
    const nodes = snapshot.nodes.filter(({ labels }) => selectorMatches(selector, labels));
    if (nodes.length === 0)
      throw badSelector(`${text} matches no node`, 'use a label that kubectl get nodes --show-labels shows');
    return {
      name: `the pool ${text}`,
      grownBy: '--autoscaled' as const,
      nodes: nodes.filter((node) => rest.includes(node)),
      headroom: new Map(),
    };
  });
  const unnamed = rest.filter((node) => !named.some(({ nodes }) => nodes.includes(node)));
  return [...karpenter, ...named, ...clusterAutoscalerPools(objects, snapshot, unnamed)];
}

/** What a node counts towards a pool's limit. Its allocatable CPU is a little less than its whole cores. */
export function capacityOf({ allocatable }: Pick<Node, 'allocatable'>, resource: string): number {
  const amount = resource === 'nodes' ? 1 : (allocatable?.get(resource) ?? 0);
  return resource === 'cpu' ? 1000 * Math.ceil(amount / 1000) : amount;
}

/** cluster-autoscaler shows in a dump by its status ConfigMap or its pod. The names of its groups hold those of the pools. */
function clusterAutoscalerPools(objects: Objects, { pods }: Snapshot, nodes: readonly Node[]): NodePool[] {
  const [status] = objects.live('ConfigMap');
  const isRunning =
    status !== undefined ||
    pods.some(({ owner }) => owner?.kind === 'ReplicaSet' && owner.name?.includes('cluster-autoscaler'));
  // Its status is YAML since 1.30, and was text for people before.
  const groups = [...(status?.data?.status ?? '').matchAll(/\bname:\s*(\S+)[^]*?\bmaxSize[:=]\s*(\d+)/gi)].map(
    ([, name = '', maxSize]) => ({
      name,
      maxSize: Number(maxSize),
    }),
  );
  const pools = [...groupBy(nodes, (node) => firstLabel(node, GROUP_LABELS))];
  const poolOf = (group: string): string | undefined =>
    pools
      .flatMap(([name]) => (name && group.includes(name) ? name : []))
      .sort((one, other) => other.length - one.length)[0];
  const byPool = groupBy(groups, ({ name }) => poolOf(name));
  const namesAnyPool = [...byPool.keys()].some((name) => name !== undefined);
  return pools.flatMap(([name, all]): NodePool[] => {
    const own = name === undefined ? undefined : byPool.get(name);
    const isGrown = own !== undefined || (isRunning && !namesAnyPool && name !== undefined);
    const grown = isGrown
      ? all
      : all.filter(({ labels }) => Object.keys(labels).some((key) => AUTOSCALER_LABEL.test(key)));
    const headroom = new Map(own ? [['nodes', sumOf(own, ({ maxSize }) => maxSize) - all.length]] : []);
    return grown.length > 0
      ? [{ name: `the node group ${name ?? 'with no name'}`, grownBy: 'cluster-autoscaler', nodes: grown, headroom }]
      : [];
  });
}

function firstLabel({ labels }: Node, keys: readonly string[]): string | undefined {
  return keys.map((key) => labelValue(labels, key)).find((value) => value !== undefined);
}

/** A selector as `kubectl -l` takes it. */
function parseSelector(text: string): LabelSelector {
  const matchExpressions = text.split(/,(?![^(]*\))/).map((part) => {
    const match = REQUIREMENT.exec(part.trim());
    if (!match)
      throw badSelector(
        `${text} is no label selector`,
        'write it as for kubectl -l, such as pool=workers or "pool in (a,b)"',
      );
    const [, not, bareKey, key, comparison, value = '', setKey = '', setOperator, values = ''] = match;
    if (bareKey) return { key: bareKey, operator: not ? 'DoesNotExist' : 'Exists' };
    if (key) return { key, operator: comparison === '!=' ? 'NotIn' : 'In', values: [value] };
    return {
      key: setKey,
      operator: setOperator === 'in' ? 'In' : 'NotIn',
      values: values.split(',').map((one) => one.trim()),
    };
  });
  return { matchExpressions };
}

function badSelector(message: string, fix: string): InputError {
  return new InputError({ code: 'invalid-selector', source: { argument: '--autoscaled' }, message, fix });
}
