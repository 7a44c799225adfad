// `import --manifests` of 250, 1,000 and 4,000 services: the time for each further service must not grow.
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { bin } from '../package.json';
import { toYamlDocuments } from '../src/kube/yaml/write';
import { scratchFolder } from './fleet';
import { measure, report } from './measure';

const SIZES = { small: 250, medium: 1000, large: 4000 };
const ROUNDS = 3;

function service(name: string): object[] {
  const selector = { release: 'fleet', app: name };
  const metadata = { name, namespace: 'shop', labels: { ...selector, version: '1.4.0' } };
  const container = {
    name,
    image: `shop/${name}:1.4.0`,
    ports: [{ name: 'http', containerPort: 8080 }],
    envFrom: [{ configMapRef: { name } }],
    readinessProbe: { httpGet: { path: '/ready', port: 'http' } },
  };
  const template = { metadata: { labels: selector }, spec: { serviceAccountName: name, containers: [container] } };
  return [
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: { replicas: 2, selector: { matchLabels: selector }, template },
    },
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata,
      spec: { selector, ports: [{ name: 'http', port: 80, targetPort: 'http' }] },
    },
    {
      apiVersion: 'policy/v1',
      kind: 'PodDisruptionBudget',
      metadata,
      spec: { maxUnavailable: 1, selector: { matchLabels: selector } },
    },
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata },
    { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { NAME: name } },
    { apiVersion: 'example.com/v1', kind: 'Dashboard', metadata, spec: { title: name } },
  ];
}

const folder = scratchFolder();

function importOf(count: number): { command: string[] } {
  const file = join(folder, `${count}.yaml`);
  writeFileSync(file, toYamlDocuments(Array.from({ length: count }, (_, index) => service(`service-${index}`)).flat()));
  return { command: [process.execPath, resolve(bin['cdk8s-flow']), 'import', '--manifests', file] };
}

const results = measure(
  { small: importOf(SIZES.small), medium: importOf(SIZES.medium), large: importOf(SIZES.large) },
  ROUNDS,
);
for (const size of ['small', 'medium', 'large'] as const) {
  const { stdout, cpuSeconds, peakMib } = results[size];
  if (stdout.match(/new Microservice\(/g)?.length !== SIZES[size]) throw new Error('import missed services');
  console.log(`${SIZES[size]} services: ${cpuSeconds.toFixed(2)} CPU seconds, ${peakMib.toFixed(0)} MiB`);
}
report('4,000 services, CPU time to 1,000', results.large.cpuSeconds / results.medium.cpuSeconds, { atMost: 4.4 });
