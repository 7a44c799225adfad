// `diff` of 1,000 services a side, against a process that only parses both sides: with the same reader,
// which the target is set against, and with plain js-yaml.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { toYamlDocuments } from '../src/kube/yaml/write';
import { scratchFolder } from './fleet';
import { measure, report } from './measure';

const SERVICES = 1000;
const ROUNDS = 9;
const OUR_READER = `
  const { readManifests } = require(${JSON.stringify(resolve('lib/src/kube/read-manifests.js'))});
  console.log(process.argv.slice(1).flatMap((side) => readManifests(side)).length);`;
const JS_YAML = `
  const { readdirSync, readFileSync } = require('node:fs');
  const { loadAll } = require(${JSON.stringify(require.resolve('js-yaml'))});
  const sides = process.argv.slice(1).map((side) =>
    readdirSync(side).flatMap((file) => loadAll(readFileSync(side + '/' + file, 'utf8'))));
  console.log(sides.flat().length);`;

interface Variant {
  readonly chart: string;
  readonly version: string;
  readonly whenUnsatisfiable: string;
}

function service(name: string, { chart, version, whenUnsatisfiable }: Variant): object[] {
  const selector = { 'app.kubernetes.io/name': name, 'app.kubernetes.io/instance': name };
  const metadata = { name, labels: { ...selector, app: name, 'helm.sh/chart': chart } };
  const probe = (path: string): object => ({ httpGet: { path, port: 'http' }, failureThreshold: 6, periodSeconds: 10 });
  const container = {
    name,
    image: `shop/${name}:${version}`,
    env: [
      ...Array.from({ length: 15 }, (_, index) => ({ name: `SETTING_${index}`, value: `${name}-${index}` })),
      { name: 'DD_VERSION', value: version },
    ],
    ports: [{ name: 'http', containerPort: 9000 }],
    volumeMounts: [{ name: 'dumps', mountPath: '/dumps' }],
    startupProbe: probe('/startup'),
    livenessProbe: probe('/live'),
    readinessProbe: probe('/ready'),
    resources: { requests: { cpu: '50m', memory: '1Gi' }, limits: { memory: '1Gi' } },
  };
  const spread = { maxSkew: 1, topologyKey: 'topology.kubernetes.io/zone', labelSelector: { matchLabels: selector } };
  const template = {
    metadata: { labels: { ...selector, app: name, version } },
    spec: {
      containers: [container],
      topologySpreadConstraints: [{ ...spread, whenUnsatisfiable }],
      volumes: [{ name: 'dumps', emptyDir: {} }],
    },
  };
  const hosts = [`${name}.example.com`];
  const servers = [80, 443].map((number) => ({ port: { number, name: `port-${number}`, protocol: 'HTTP2' }, hosts }));
  const route = ['live', 'canary'].map((subset) => ({ destination: { host: name, subset }, weight: 50 }));
  return [
    ['v1', 'Service', { selector, ports: [{ name: 'http', port: 80, targetPort: 'http' }] }],
    ['apps/v1', 'Deployment', { replicas: 2, selector: { matchLabels: selector }, template }],
    ['networking.istio.io/v1', 'Gateway', { selector: { istio: 'ingressgateway' }, servers }],
    ['networking.istio.io/v1', 'VirtualService', { hosts, gateways: [name], http: [{ name: 'primary', route }] }],
  ].map(([apiVersion, kind, spec]) => ({ apiVersion, kind, metadata, spec }));
}

const folder = scratchFolder();

function writeSide(side: string, variantOf: (index: number) => Variant): string {
  mkdirSync(join(folder, side));
  for (let index = 0; index < SERVICES; index++) {
    const name = `service-${index}`;
    writeFileSync(join(folder, side, `${name}.yaml`), toYamlDocuments(service(name, variantOf(index))));
  }
  return join(folder, side);
}

const base = { chart: 'generic-1.0.0', version: '1.4.0', whenUnsatisfiable: 'ScheduleAnyway' };
const next = { chart: 'generic-1.0.1', version: '1.5.0', whenUnsatisfiable: 'DoNotSchedule' };
const before = writeSide('before', () => base);
const cases = {
  few: { what: '10 services changed', changed: 10, rest: base },
  chart: { what: '100 changed, and a new chart label on all', changed: 100, rest: { ...base, chart: next.chart } },
  all: { what: 'all changed', changed: SERVICES, rest: next },
};
const { bin } = JSON.parse(readFileSync('package.json', 'utf8')) as { bin: { 'cdk8s-flow': string } };
const diff = (name: keyof typeof cases): { command: string[] } => {
  const after = writeSide(name, (index) => (index < cases[name].changed ? next : cases[name].rest));
  return { command: [process.execPath, resolve(bin['cdk8s-flow']), 'diff', before, after] };
};
const parse = (script: string): { command: string[] } => ({
  command: [process.execPath, '-e', script, before, join(folder, 'all')],
});
const results = measure(
  { few: diff('few'), chart: diff('chart'), all: diff('all'), reader: parse(OUR_READER), jsYaml: parse(JS_YAML) },
  ROUNDS,
);

const { reader, jsYaml } = results;
if ([reader, jsYaml].some(({ stdout }) => Number(stdout) !== SERVICES * 8)) throw new Error('parsing missed objects');
console.log(
  `parsing both sides: ${reader.cpuSeconds.toFixed(2)} CPU seconds (js-yaml: ${jsYaml.cpuSeconds.toFixed(2)})`,
);
for (const [name, { what, changed }] of Object.entries(cases)) {
  const { stdout, seconds, cpuSeconds, peakMib } = results[name as keyof typeof cases];
  if (!stdout.endsWith(`${changed} objects changed; ${changed} warnings.\n`)) throw new Error('diff missed changes');
  const detail = `${(cpuSeconds / jsYaml.cpuSeconds).toFixed(2)}× js-yaml, ${peakMib.toFixed(0)} MiB`;
  report(`${what} (${detail}), CPU time to parsing`, cpuSeconds / reader.cpuSeconds, { atMost: 1.5 });
  report(`${what}, wall time to parsing`, seconds / reader.seconds, { atMost: 1.5 });
}
