// `check` on large clusters, against what Node takes to start and parse the same cluster file.
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { PlacementReport } from 'cdk8s-flow/placement';
import { check, generate, parse } from './check-runs';
import { ROOT, scratchFolder } from './fleet';
import { type Measurement, measure, report } from './measure';

const ZONE = 'topology.kubernetes.io/zone';
const HOST = 'kubernetes.io/hostname';
const ROUNDS = 3;
const LAST_SEED = Number(process.env.LAST_SEED ?? 3);
const folder = scratchFolder();

function save(name: string, items: readonly object[]): string {
  const path = join(folder, name);
  writeFileSync(path, JSON.stringify({ apiVersion: 'v1', items, kind: 'List' }, undefined, 4));
  return path;
}

/** Nodes in three zones, in many sizes so that their free room differs. */
function nodes(count: number): object[] {
  return Array.from({ length: count }, (_, index) => ({
    apiVersion: 'v1',
    kind: 'Node',
    metadata: {
      name: `node-${index}`,
      labels: { [HOST]: `node-${index}`, [ZONE]: `zone-${index % 3}`, 'kubernetes.io/os': 'linux' },
    },
    status: { allocatable: { cpu: `${4000 + ((index * 7919) % 28_000)}m`, memory: '64Gi', pods: '110' } },
  }));
}

function template(app: string, hostRule: string): { metadata: object; spec: object } {
  const labelSelector = { matchLabels: { app } };
  const env = Array.from({ length: 20 }, (_, index) => ({ name: `SETTING_${index}`, value: `value-${index}` }));
  return {
    metadata: { labels: { app } },
    spec: {
      containers: [{ name: 'app', image: `${app}:1`, env, resources: { requests: { cpu: '250m', memory: '512Mi' } } }],
      topologySpreadConstraints: [
        { topologyKey: ZONE, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule', labelSelector },
        { topologyKey: HOST, maxSkew: 1, whenUnsatisfiable: hostRule, labelSelector },
      ],
    },
  };
}

function deployment(app: string, replicas: number, hostRule = 'ScheduleAnyway'): object {
  const spec = { replicas, selector: { matchLabels: { app } }, template: template(app, hostRule) };
  return { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: app }, spec };
}

function pods(count: number, apps: number, nodeCount: number): object[] {
  return Array.from({ length: count }, (_, index) => {
    const { metadata, spec } = template(`app-${Math.floor((index * apps) / count)}`, 'ScheduleAnyway');
    return {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: `pod-${index}`, namespace: 'default', ...metadata },
      spec: { ...spec, nodeName: `node-${index % nodeCount}` },
    };
  });
}

/** Prints a measurement, and returns the share of its results that are `unknown`. */
function show(what: string, { seconds, cpuSeconds, peakMib, stdout }: Measurement): number {
  console.log(`       ${what}: ${seconds.toFixed(2)} s, ${cpuSeconds.toFixed(2)} CPU s, ${peakMib.toFixed(0)} MiB`);
  if (stdout === '') return 0;
  const results = (JSON.parse(stdout) as PlacementReport).workloads.flatMap(({ scenarios }) => scenarios);
  if (new Set(results.map(({ scenario }) => scenario)).size !== 4) throw new Error(`${what} left out a scenario`);
  return results.filter(({ verdict }) => verdict === 'unknown').length / results.length;
}

const web = save('web.json', [deployment('web', 300)]);
const large = save('5000.json', nodes(5000));
const fleet = save(
  'fleet.json',
  Array.from({ length: 200 }, (_, index) => deployment(`app-${index}`, 50)),
);
const busy = save('busy.json', [...nodes(500), ...pods(10_000, 200, 500)]);
const results = measure(
  {
    'parse 5,000 nodes': parse(large),
    '300 replicas, 5,000 nodes': check(web, large),
    '300 replicas, 500 nodes': check(web, save('500.json', nodes(500))),
    '300 replicas, hard on hosts too, 5,000 nodes': check(
      save('hosts.json', [deployment('web', 300, 'DoNotSchedule')]),
      large,
    ),
    '200 workloads, 500 nodes, 10,000 pods': check(fleet, busy),
  },
  ROUNDS,
);
for (const [what, result] of Object.entries(results)) {
  if (show(what, result) > 0) throw new Error(`${what} has an unknown verdict`);
}
console.log(`       the dump of 10,000 pods is ${(statSync(busy).size / 2 ** 20).toFixed(0)} MiB`);
const { seconds } = results['300 replicas, 5,000 nodes'];
report('5,000 nodes, against 1 s + 3 × parsing', seconds / (1 + 3 * results['parse 5,000 nodes'].seconds), {
  atMost: 1,
});
report('ten times the nodes', seconds / results['300 replicas, 500 nodes'].seconds, { atMost: 12 });
report(
  '200 workloads, peak memory',
  results['200 workloads, 500 nodes, 10,000 pods'].peakMib,
  { atMost: 1024 },
  ' MiB',
);

const uneven = generate(500, 100);
const {
  parsing,
  fleet: ofFleet,
  family,
} = measure(
  {
    parsing: parse(uneven.cluster),
    fleet: check(uneven.workloads, uneven.cluster),
    family: check(join(ROOT, '../shared/cases/autoscaled-family/app.yaml'), uneven.cluster),
  },
  ROUNDS,
);
show('parse 500 uneven nodes', parsing);
const unknown = show('100 workloads, 500 uneven nodes', ofFleet);
show('an autoscaled family, 500 uneven nodes', family);
report('100 workloads, against parsing', ofFleet.seconds / parsing.seconds, { atMost: 20 });
report('100 workloads, unknown results', 100 * unknown, { atMost: 2 }, '%');
report('an autoscaled family, against parsing', family.seconds / parsing.seconds, { atMost: 20 });

// How many results stay unknown depends on the cluster, so one cluster does not tell.
for (let seed = 2; seed <= LAST_SEED; seed++) {
  const { cluster, workloads } = generate(500, 100, '--seed', `${seed}`);
  const runs = measure({ parsing: parse(cluster), fleet: check(workloads, cluster) }, 1);
  const share = show(`100 workloads, 500 uneven nodes of seed ${seed}`, runs.fleet);
  report(`seed ${seed}, against parsing`, runs.fleet.seconds / runs.parsing.seconds, { atMost: 20 });
  report(`seed ${seed}, unknown results`, 100 * share, { atMost: 2 }, '%');
}
