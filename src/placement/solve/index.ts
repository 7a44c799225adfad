import { groupBy } from '../../kube/collections';
import type { Manifest } from '../../kube/types';
import { unique } from '../collections';
import { imaginedNodes } from '../model/imagined-nodes';
import { admits } from '../model/node';
import { widen } from '../model/range';
import { type Setup, zoneOf } from '../model/setup';
import type { Node } from '../model/snapshot';
import { Topology } from '../model/topology';
import { podOfWorkload } from '../model/workload-pods';
import type { Workload } from '../model/workloads';
import type { CheckOptions } from '../options';
import type { Judgement } from '../report/judgement';
import {
  type PodRange,
  SCENARIOS,
  type Scenario,
  type ScenarioResult,
  type WorkloadReport,
  type ZoneReport,
} from '../report/types';
import { assumptionsOf } from './assumptions';
import { unmodelledRule } from './blind-spots';
import { type Circumstance, circumstancesOf, resultsOver, sizeIn } from './circumstances';
import { factsOf } from './facts';
import { type Input, inputOf } from './input';
import { sharingQuotas } from './quota-room';

export interface SolveRun {
  /** By key, the workloads whose placement the API server refuses, and why. */
  readonly refused: ReadonlyMap<string, string>;
  /** Judges every controller of the cluster. */
  readonly wholeCluster?: boolean;
  readonly onProgress?: (done: number, total: number) => void;
}

/** Works out the verdicts, one family of workloads at a time. */
export function solve(
  manifests: readonly Manifest[],
  options: CheckOptions,
  { refused, wholeCluster = false, onProgress }: SolveRun,
): Judgement {
  const input = inputOf(manifests, options, wholeCluster);
  const { cluster, setup, families, autoscalers } = input;
  const scenarios = SCENARIOS.filter((scenario) => options.scenarios?.includes(scenario) ?? true);
  const given = new Topology(setup.nodes);
  const idle = [...setup.workloads.values()].filter(({ replicas }) => replicas.max === 0);
  const reports = new Map<string, WorkloadReport>();

  for (const family of [...families, ...idle.map((workload) => [workload])]) {
    const own = cluster ? setup : imagined(setup, family);
    const topology = cluster ? given : new Topology(own.nodes);
    const obstacle = family
      .map(
        (workload) =>
          refused.get(workload.key) ??
          unmodelledRule(workload, setup.snapshot, !cluster || cluster.namespaces.length > 0),
      )
      .find(Boolean);
    const circumstances = obstacle ? [] : circumstancesOf(own, family, autoscalers);
    for (const workload of family) {
      const withSize = (size: number): Circumstance[] =>
        circumstances.filter((circumstance) => size > 0 && sizeIn(circumstance, workload.key) === size);
      const results = unique([workload.size, workload.replicas.max])
        .filter((size) => size > 0)
        .flatMap((size) =>
          scenarios.flatMap((scenario) => {
            onProgress?.(reports.size, setup.workloads.size);
            const reason = obstacle ?? (scenario === 'zone-loss' ? input.noZones : undefined);
            return reason
              ? [unknownResult(scenario, size, reason)]
              : resultsOver(withSize(size), scenario, workload.key);
          }),
        );
      reports.set(workload.key, {
        key: workload.key,
        replicas: workload.replicas.max,
        ...(workload.autoscaled && { autoscaled: workload.replicas }),
        judgedWith: family.filter((other) => other !== workload).map(({ key }) => key),
        injectedSidecars: workload.sidecars,
        zones: zonesOf(workload, input, topology, withSize(workload.replicas.max)),
        nodeGroups: topology.nodeGroups(podOfWorkload(workload, setup.snapshot)),
        scenarios: results,
      });
    }
  }
  return {
    workloads: [...setup.workloads.keys()].flatMap((key) => reports.get(key) ?? []),
    assumptions: assumptionsOf(input, scenarios),
    ...factsOf(input),
  };
}

/** Each family gets nodes of its own, which only the workloads under its quotas share. */
function imagined(setup: Setup, family: readonly Workload[]): Setup {
  const sharing = unique([...family, ...sharingQuotas(setup, family)]);
  const budgeted = setup.budgets
    .filter(({ workloads }) => family.some(({ key }) => workloads.includes(key)))
    .flatMap(({ workloads }) => workloads);
  const workloads = [...setup.workloads].filter(
    ([key, workload]) => sharing.includes(workload) || budgeted.includes(key),
  );
  return {
    ...setup,
    nodes: imaginedNodes(
      workloads
        .map(([, workload]) => workload)
        .sort((one, other) => Number(family.includes(other)) - Number(family.includes(one))),
      setup.zoneLabel,
    ),
    workloads: new Map(workloads),
  };
}

function unknownResult(scenario: Scenario, replicas: number, reason: string): ScenarioResult {
  const any = { min: 0, max: scenario === 'rollout' ? 2 * replicas : replicas };
  return {
    scenario,
    replicas,
    targets: [],
    verdict: 'unknown',
    placed: any,
    ...(scenario === 'zone-loss' && { surviving: any }),
    ...(scenario !== 'deploy' && { lowestReady: 0 }),
    reason,
  };
}

function zonesOf(
  { key, spec, replicas }: Workload,
  { setup, podsToday }: Input,
  topology: Topology<Node>,
  circumstances: readonly Circumstance[],
): ZoneReport[] {
  const running = (podsToday.get(key) ?? []).filter(({ terminating }) => !terminating);
  const today = groupBy(running, ({ node }) => zoneOf(setup, node));
  return [...topology.domainsOf(setup.zoneLabel)].map(([zone, nodes]) => ({
    name: zone ?? '',
    nodes: nodes.length,
    usableNodes: nodes.filter((node) => admits(node, spec)).length,
    pods: circumstances.reduce<PodRange | undefined>(
      (range, { verdicts }) => widen(range, verdicts.base.podsInZone(zone, key)),
      undefined,
    ) ?? { min: 0, max: replicas.max },
    ...(running.length > 0 && { today: today.get(zone)?.length ?? 0 }),
  }));
}
