import { groupBy } from '../../kube/collections';
import { unique } from '../collections';
import type { Scenario } from '../report/types';
import { plural, someOf } from '../report/words';
import { caveatsOf } from './blind-spots';
import type { Input } from './input';

/** Every guess that the verdicts rest on. */
export function assumptionsOf(input: Input, scenarios: readonly Scenario[]): string[] {
  const { setup, cluster, others, families, autoscalers, from, drawnBy, strayPods, inferred, limitsStorage } = input;
  const { snapshot, podsUnknown } = setup;
  const workloads = families.flat();
  const sizeless = snapshot.nodes.filter(({ allocatable }) => !allocatable);
  const caveats = workloads.flatMap((workload) =>
    unique(caveatsOf(workload, snapshot)).map((caveat) => ({ caveat, key: workload.key })),
  );
  const poolsOf = (isOne: (pool: (typeof autoscalers.pools)[number]) => boolean): string =>
    someOf(autoscalers.pools.filter(isOne).map(({ name }) => name));
  const [sized, unsized] = [
    poolsOf(({ template }) => template !== undefined),
    poolsOf(({ template }) => template === undefined),
  ];
  const withoutRoom = unique(others.filter(({ runs }) => runs !== 'per-node').map(({ kind }) => kind));
  return [
    !cluster &&
      'No cluster was given, so one is imagined: three zones of empty, untainted nodes with the labels that each workload asks for, and room and nodes to spare.',
    sizeless.length > 0 &&
      `${plural(sizeless.length, 'node')} came with no capacity, as in a node listing, which shows no taints either. Each is taken to have room for any number of pods, and no taint that the input does not show.`,
    drawnBy && `Zones are drawn by ${drawnBy}, the nearest label that the nodes have.`,
    cluster?.pods.length === 0 && 'The cluster input has no pods, so the nodes are taken to be empty.',
    strayPods > 0 && `${plural(strayPods, 'pod')} on nodes that are not in the input played no part.`,
    podsUnknown &&
      workloads.some(({ spec }) => spec.affinity?.podAffinity) &&
      'Pods that a required affinity asks for, and that the manifests do not hold, are taken to run in every domain.',
    from === 'deploy' &&
      input.podsToday.size > 0 &&
      "A workload's own pods in the dump are being replaced: every scenario starts from a deploy without them. --from today starts from where they are.",
    inferred > 0 &&
      `The dump shows ${plural(inferred, 'workload')} only by its pods. Each is taken to have as many replicas as pods, and the default strategy; add deployments,statefulsets to the dump.`,
    cluster &&
      families.length > 1 &&
      workloads.some(({ autoscaled }) => autoscaled) &&
      `While one workload is at its autoscaler's maximum, those that only share room with it are at ${from === 'today' ? "today's size" : 'their minimum'}.`,
    workloads.length > 1 &&
      (cluster ?? families.some(({ length }) => length > 1)) &&
      scenarios.includes('rollout') &&
      'Workloads roll out one at a time.',
    limitsStorage && "A ResourceQuota's limits on claims and storage are taken to be high enough.",
    sized && `Karpenter is taken to get any machine that ${sized} allows, up to its limits, and none in a lost zone.`,
    unsized &&
      `The node autoscaler is taken to add nodes like the live ones to ${unsized}, up to any limit that the dump shows, and none in a lost zone.`,
    autoscalers.pools.some(({ grownBy }) => grownBy === 'Karpenter') &&
      workloads.some(({ spec }) => spec.topologySpreadConstraints?.some(({ minDomains }) => minDomains)) &&
      'Karpenter is taken to open as many zones as minDomains asks for, unless a NodePool lists fewer.',
    ...[...groupBy(caveats, ({ caveat }) => caveat)].map(
      ([caveat, all]) => `${someOf(all.map(({ key }) => key))}: ${caveat}.`,
    ),
    others.length > 0 &&
      `No scenario is run for a ${unique(others.map(({ kind }) => kind)).join(' or ')}; only the rules are checked.${cluster && withoutRoom.length > 0 ? ` The pods of a ${withoutRoom.join(' or ')} take no room.` : ''}`,
  ].filter((assumption): assumption is string => typeof assumption === 'string' && assumption !== '');
}
