// The nodes that an autoscaler, or a person, could add for some pods.
import { groupBy } from '../../kube/collections';
import { labelValue } from '../../kube/selector';
import type { StringMap } from '../../kube/types';
import { HOSTNAME_LABEL } from '../../kube/workloads';
import { at, distinctBy, maxOf, minOf, remembered, unique } from '../collections';
import { daemonPodsOn } from './daemon-sets';
import { allowedValues } from './imagined-nodes';
import { NOT_READY_KEY, type Requirement, UNREACHABLE_KEY, admits, meets } from './node';
import type { NodePool } from './node-pools';
import { type Pod, termsOf } from './pod';
import type { Amounts } from './resources';
import { type Setup, zoneOf } from './setup';
import { type Node, addPod, belongsToNode } from './snapshot';
import type { Workload } from './workloads';

/** Taints of a moment in a node's life, which a new one does not have. */
const PASSING_TAINT = /^node\.kubernetes\.io\/|ClusterAutoscaler$|^karpenter\.sh\/disrupt/;
/** Karpenter sets these labels by the machine that it picks, so a pod may ask for any value that the pool allows. */
const WELL_KNOWN_LABEL = /(^|\.)kubernetes\.io\/|^karpenter\./;
const SIZE_LABEL = /\/(instance-type|instance-size|sku-name)$/;
const LOCATION_LABEL = /(zone|zone-id|region)$/;
/** Begins the name of a zone that the input does not show. No real one has a space. */
export const UNSEEN_ZONE = 'another zone ';
const GIB = 2 ** 30;
/** What a machine of Karpenter's choice has at the least, and at the most. */
const SMALL_MACHINE: Amounts = new Map([
  ['cpu', 4000],
  ['memory', 16 * GIB],
  ['pods', 58],
  ['ephemeral-storage', 17 * GIB],
]);
const LARGEST_MACHINE: Amounts = new Map([
  ['cpu', 192_000],
  ['memory', 1536 * GIB],
]);

const emptied = new WeakMap<Node, Node>();

/** An empty node like each kind among `nodes` that takes any of the pods: the largest of each place. They keep their DaemonSets' pods. */
export function nodesLike(nodes: readonly Node[], pods: readonly Pod[], setup: Setup): Node[] {
  const keys = unique([setup.zoneLabel, ...pods.flatMap(termsOf).map(({ topologyKey }) => topologyKey)]).filter(
    (key) => key !== HOSTNAME_LABEL,
  );
  const live = nodes.filter(
    ({ taints }) => !taints.some(({ key }) => key === NOT_READY_KEY || key === UNREACHABLE_KEY),
  );
  const useful = live
    .map((node) => remembered(emptied, node, () => emptyCopyOf(node)))
    .filter((node) => pods.some((pod) => takes(node, pod)));
  const sizeOf = ({ allocatable }: Node): number => allocatable?.get('cpu') ?? 0;
  const placeOf = (node: Node): string =>
    JSON.stringify([keys.map((key) => node.labels[key]), pods.map((pod) => takes(node, pod))]);
  return distinctBy(
    useful.sort((one, other) => sizeOf(other) - sizeOf(one)),
    placeOf,
  );
}

/** What a pool would add for the pods. With `inNewZones`, also in zones where the cluster has no node yet. */
export function nodesOfPool(
  pool: NodePool,
  pods: readonly Pod[],
  setup: Setup,
  daemonSets: readonly Workload[],
  inNewZones: boolean,
): Node[] {
  const requirements = pool.template?.spec.requirements ?? [];
  const isAllowed = ({ labels }: Node): boolean =>
    requirements.every(
      (requirement) => !Object.hasOwn(labels, requirement.key) || meets(labels[requirement.key], requirement),
    );
  const likeLive = nodesLike(pool.nodes.filter(isAllowed), pods, setup);
  if (pool.grownBy !== 'Karpenter') return likeLive;

  const known = unique(setup.snapshot.nodes.flatMap((node) => zoneOf(setup, node) ?? []));
  const ofZone = requirements.filter(({ key }) => key === setup.zoneLabel);
  const listed = ofZone.find(({ operator }) => operator === 'In')?.values;
  // The dump cannot show a zone that has no node. minDomains makes Karpenter open one.
  const unseen = Array.from(
    {
      length: Math.max(
        0,
        maxOf(
          pods.flatMap(({ spread }) => spread),
          (term) => (term.topologyKey === setup.zoneLabel ? term.minDomains : 0),
        ) - known.length,
      ),
    },
    (_, index) => `${UNSEEN_ZONE}${index + 1}`,
  );
  const asked = pods.flatMap(({ spec }) => allowedValues(spec).get(setup.zoneLabel) ?? []);
  const zones = (
    inNewZones ? unique([...known, ...(listed ?? [...unseen, ...(pool.template ? asked : [])])]) : known
  ).filter((zone) => ofZone.every((requirement) => meets(zone, requirement)));
  const made = [...likeLive];
  for (const zone of zones) {
    for (const pod of pods) {
      if (made.some((node) => zoneOf(setup, node) === zone && takes(node, pod))) continue;
      const node = pool.template
        ? madeFor(pod, zone, pool, setup, daemonSets)
        : movedTo(
            zone,
            likeLive.find((like) => takes(like, pod)),
            known,
            setup,
          );
      if (node && takes(node, pod)) made.push(node);
    }
  }
  return made;
}

/** `count` nodes like a template, to be added to a cluster. */
export function copiesOf(template: Node, count: number, reserved = false): Node[] {
  return Array.from({ length: count }, (_, index) => {
    const name = `new-${template.name}-${index + 1}`;
    const labels = Object.hasOwn(template.labels, HOSTNAME_LABEL)
      ? { ...template.labels, [HOSTNAME_LABEL]: name }
      : template.labels;
    return { ...template, name, labels, added: true, reserved };
  });
}

/** How many of the pods an empty node like this takes. */
export function podsFitting({ allocatable, requested }: Node, { requests }: Pod): number {
  if (!allocatable) return Infinity;
  let fitting = Infinity;
  requests.forEach((amount, resource) => {
    fitting = Math.min(
      fitting,
      Math.floor(((allocatable.get(resource) ?? 0) - (requested.get(resource) ?? 0)) / amount),
    );
  });
  return fitting;
}

function takes(node: Node, pod: Pod): boolean {
  // A new node has a hostname that no selector names.
  const unnamed = (): Node => ({ ...node, name: '', labels: { ...node.labels, [HOSTNAME_LABEL]: '' } });
  return (
    podsFitting(node, pod) > 0 &&
    admits(pod.spec.nodeSelector || pod.spec.affinity?.nodeAffinity ? unnamed() : node, pod.spec)
  );
}

function emptyCopyOf(node: Node): Node {
  const taints = node.taints.filter(({ key }) => !PASSING_TAINT.test(key));
  const copy: Node = { ...node, taints, cordoned: false, pods: [], requested: new Map() };
  for (const pod of node.pods.filter(belongsToNode)) addPod(copy, pod);
  return copy;
}

/** With no NodePool to go by, a pool is taken to reach only the zones that it is in, and those that have no node. */
function movedTo(
  zone: string,
  like: Node | undefined,
  known: readonly string[],
  { zoneLabel }: Setup,
): Node | undefined {
  return like && !known.includes(zone)
    ? { ...like, name: `${like.name}-${zone}`, labels: { ...like.labels, [zoneLabel]: zone } }
    : undefined;
}

/** The node that Karpenter would make for a pod that no live one of the pool suits. */
function madeFor(
  pod: Pod,
  zone: string,
  pool: NodePool,
  setup: Setup,
  daemonSets: readonly Workload[],
): Node | undefined {
  const { snapshot, zoneLabel } = setup;
  const { metadata, spec: { requirements = [], taints = [] } = {} } = pool.template ?? {};
  const inZone = snapshot.nodes.find((node) => zoneOf(setup, node) === zone);
  const labels: StringMap = {
    'kubernetes.io/os': 'linux',
    ...Object.fromEntries(Object.entries(inZone?.labels ?? {}).filter(([key]) => LOCATION_LABEL.test(key))),
    ...chosenLabels(pod, requirements),
    ...metadata?.labels,
    [zoneLabel]: zone,
    [HOSTNAME_LABEL]: '',
  };
  const name = `${labelValue(labels, 'karpenter.sh/nodepool') ?? ''}-${zone}-${pod.requests.get('cpu') ?? 0}`;
  const allocatable = new Map<string, number>();
  const attachLimits = (pool.nodes[0] ?? inZone)?.attachLimits ?? new Map<string, number>();
  const node: Node = {
    name,
    labels,
    taints,
    cordoned: false,
    allocatable: undefined,
    attachLimits,
    pods: [],
    requested: new Map(),
  };
  // The DaemonSets that run on every node will run on this one.
  const daemons = groupBy(snapshot.pods.filter(belongsToNode), ({ namespace, owner }) => `${namespace}/${owner?.name}`);
  const everywhere = [...daemons.values()]
    .filter((pods) => pods.length === snapshot.nodes.length || admits(node, pods[0].spec))
    .map(([first]) => first);
  for (const daemon of distinctBy(
    [...daemonPodsOn(node, daemonSets, snapshot), ...everywhere],
    ({ owner }) => owner?.name,
  ))
    addPod(node, daemon);

  const mayHaveDevices =
    pool.nodes.length === 0 && /gpu|accelerator|neuron|"[gp]\d?\w*"/i.test(JSON.stringify(pool.template));
  for (const resource of unique([...SMALL_MACHINE.keys(), ...pod.requests.keys()])) {
    const needed = (node.requested.get(resource) ?? 0) + (pod.requests.get(resource) ?? 0);
    const live = maxOf(pool.nodes, (one) => one.allocatable?.get(resource) ?? 0);
    const most =
      largestOf(resource, requirements, live) ?? (SMALL_MACHINE.has(resource) || mayHaveDevices ? Infinity : live);
    const usual = Math.min(SMALL_MACHINE.get(resource) ?? 0, pool.headroom.get(resource) ?? Infinity);
    allocatable.set(resource, Math.min(most, Math.max(needed, usual)));
  }
  return { ...node, allocatable };
}

/** For each label that the pool or the pod asks for, a value that suits both. */
function chosenLabels(pod: Pod, requirements: readonly Requirement[]): StringMap {
  const wanted = allowedValues(pod.spec);
  const keys = unique([
    ...requirements.map(({ key }) => key),
    ...[...wanted.keys()].filter((key) => WELL_KNOWN_LABEL.test(key)),
  ]);
  return Object.fromEntries(
    keys.flatMap((key) => {
      const own = requirements.filter((requirement) => requirement.key === key);
      const offered = own.find(({ operator }) => operator === 'In')?.values ?? [];
      const suitable = [...(wanted.get(key) ?? []), ...offered].filter((value) =>
        own.every((requirement) => meets(value, requirement)),
      );
      return suitable.length > 0 ? [[key, at(suitable, 0)]] : [];
    }),
  );
}

/** The most CPU or memory that a pool's requirements let one machine have. */
function largestOf(resource: string, requirements: readonly Requirement[], live: number): number | undefined {
  const largest = LARGEST_MACHINE.get(resource);
  if (largest === undefined) return undefined;
  const unit = resource === 'cpu' ? 1000 : 2 ** 20;
  return minOf([{ key: '', operator: '' }, ...requirements], ({ key, operator, values = [] }: Requirement) => {
    // The names of machine types are not read, so the live ones stand for those that the pool lists.
    if (SIZE_LABEL.test(key) && operator === 'In' && live > 0) return live;
    if (!key.endsWith(`/instance-${resource}`) && !key.endsWith(`/sku-${resource}`)) return largest;
    if (operator === 'Lt') return unit * (Number(values[0]) - 1);
    return operator === 'In' ? unit * maxOf(values, Number) : largest;
  });
}
