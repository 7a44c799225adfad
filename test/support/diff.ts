import { compareSides, formatJson, formatMarkdown, formatText, withPasswordsHidden } from '../../src/diff';
import { formatSarif } from '../../src/diff/format-sarif';
import { toEntries } from '../../src/diff/entry';
import { Side } from '../../src/diff/side';

/** Objects in one file, or by file. */
export type Files = any[] | Record<string, any[]>;

function side(files: Files) {
  const sources = Object.entries(Array.isArray(files) ? { 'app.yaml': files } : files).flatMap(([path, manifests]) =>
    manifests.map((manifest) => ({ manifest, file: { path, relativePath: path }, source: { file: path, line: 1 } })),
  );
  return new Side(toEntries(sources, 'default'), 'default');
}

/** The report in each of its formats. */
export function diff(before: Files, after: Files) {
  const report = compareSides(side(before), side(after));
  const json = JSON.parse(formatJson(report));
  return {
    json,
    get text() {
      return formatText(withPasswordsHidden(report), false);
    },
    get markdown() {
      return formatMarkdown(withPasswordsHidden(report));
    },
    get sarif() {
      return formatSarif(withPasswordsHidden(report));
    },
    fields: json.changes.flatMap((change: any) => change.fields) as any[],
    /** Each as `severity rule`. */
    consequences: json.changes.flatMap((change: any) =>
      change.consequences.map(({ severity, rule }: any) => `${severity} ${rule}`),
    ) as string[],
  };
}

/** A copy of `value` after `change` has had its way with it. */
export function edited<Value>(value: Value, change: (copy: any) => unknown): Value {
  const copy = JSON.parse(JSON.stringify(value));
  change(copy);
  return copy;
}

export const object = (apiVersion: string, kind: string, name: string, rest: object = {}): any => ({
  apiVersion,
  kind,
  metadata: { name },
  ...rest,
});

export const podOf = (workload: any) => workload.spec.template.spec;
export const containerOf = (workload: any) => podOf(workload).containers[0];

export const deployment = (name = 'web', version = '1.4.0'): any => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name, labels: { app: name, version, 'helm.sh/chart': 'generic-1.0.0' } },
  spec: {
    replicas: 3,
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { app: name, tier: 'front', version } },
      spec: {
        initContainers: [
          { name: 'migrate', image: 'migrate:3' },
          { name: 'warm', image: 'warm:5' },
        ],
        containers: [
          {
            name: 'main',
            image: `shop/${name}:${version}`,
            args: ['serve', '--fast'],
            env: [
              { name: 'RATE', value: '0.05' },
              { name: 'DD_VERSION', value: version },
            ],
            ports: [
              { name: 'http', containerPort: 8080 },
              { name: 'admin', containerPort: 9090 },
            ],
            volumeMounts: [
              { name: 'scratch', mountPath: '/tmp' },
              { name: 'scratch', mountPath: '/var/cache' },
            ],
            resources: { requests: { cpu: 0.05, memory: '1Gi' } },
          },
        ],
        tolerations: [{ key: 'role', operator: 'Exists' }],
        topologySpreadConstraints: [
          { maxSkew: 1, topologyKey: 'topology.kubernetes.io/zone', whenUnsatisfiable: 'ScheduleAnyway' },
          { maxSkew: 2, topologyKey: 'kubernetes.io/hostname', whenUnsatisfiable: 'ScheduleAnyway' },
        ].map((constraint) => ({ ...constraint, labelSelector: { matchLabels: { app: name } } })),
        volumes: [
          { name: 'scratch', emptyDir: {} },
          { name: 'config', configMap: { name } },
        ],
      },
    },
  },
});

export const service = (name = 'web') =>
  object('v1', 'Service', name, {
    spec: { selector: { app: name, tier: 'front' }, ports: [{ port: 80, targetPort: 'http' }] },
  });

export const rollout = (name = 'web') =>
  object('argoproj.io/v1alpha1', 'Rollout', name, {
    spec: {
      replicas: 3,
      selector: { matchLabels: { app: name } },
      workloadRef: { apiVersion: 'apps/v1', kind: 'Deployment', name },
      strategy: { canary: { steps: [{ setWeight: 20 }, { pause: {} }, { setWeight: 60 }] } },
    },
  });

export const virtualService = (name = 'web') =>
  object('networking.istio.io/v1', 'VirtualService', name, {
    spec: {
      hosts: [name, `${name}.example.com`],
      http: [
        { match: [{ uri: { prefix: '/beta' } }], route: [{ destination: { host: name, subset: 'canary' } }] },
        { route: [{ destination: { host: name, subset: 'live' } }] },
      ],
    },
  });

export const destinationRule = (name = 'web') =>
  object('networking.istio.io/v1', 'DestinationRule', name, {
    spec: { host: name, subsets: [{ name: 'live' }, { name: 'canary' }, { name: 'idle' }] },
  });
