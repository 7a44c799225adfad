import {
  containerOf,
  deployment,
  destinationRule,
  diff,
  edited,
  object,
  podOf,
  rollout,
  service,
  virtualService,
} from '../../support/diff';

const web = deployment();
const idle = edited(web, (d) => (d.spec.replicas = 0));
const autoscaled = edited(web, (d) => delete d.spec.replicas);
const RESTARTS = 'info restarts-pods';
const REMOVED = 'warning object-removed';
const webWith = (change: (copy: any) => unknown) => edited(web, change);
const antiAffinity = (podAntiAffinity: object) => webWith((d) => (podOf(d).affinity = { podAntiAffinity }));
const term = { topologyKey: 'kubernetes.io/hostname' };
const hardened = webWith((d) => (podOf(d).topologySpreadConstraints[0].whenUnsatisfiable = 'DoNotSchedule'));
const job = (image: string, annotations = {}) => ({
  ...object('batch/v1', 'Job', 'migrate', { spec: { template: { spec: { containers: [{ name: 'a', image }] } } } }),
  metadata: { name: 'migrate', annotations },
});
const withoutSubset = (name: string) =>
  edited(destinationRule(), (r) => (r.spec.subsets = r.spec.subsets.filter((subset: any) => subset.name !== name)));
const withHosts = (name: string, ...hosts: string[]) => edited(virtualService(name), (v) => (v.spec.hosts = hosts));
const reading = (change: (pod: any) => unknown) => webWith((d) => change(podOf(d)));
const fromKey = (key: string) =>
  reading((pod) => {
    pod.volumes.pop();
    pod.containers[0].env.push({ name: 'A', valueFrom: { configMapKeyRef: { name: 'web', key } } });
  });
const mounting = (mount: object) =>
  reading((pod) => pod.containers[0].volumeMounts.push({ name: 'config', mountPath: '/etc/a', ...mount }));
const config = (a: string) => object('v1', 'ConfigMap', 'web', { data: { a, b: 'b' } });
const exposed = (type: string) => edited(service(), (s) => (s.spec.type = type));
const budget = (minAvailable: number) =>
  object('policy/v1', 'PodDisruptionBudget', 'web', { spec: { minAvailable, selector: web.spec.selector } });
const database = (name: string, storage = '1Gi') =>
  edited(deployment(), (d) => {
    Object.assign(d, { kind: 'StatefulSet', metadata: { name } });
    d.spec.volumeClaimTemplates = [
      { metadata: { name: 'data' }, spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage } } } },
    ];
  });
const steering = edited(
  rollout(),
  (r) => (r.spec.strategy.canary.trafficRouting = { istio: { virtualService: { name: 'web' } } }),
);
const slowRoute = edited(virtualService(), (v) => (v.spec.http[1].timeout = '9s'));
const application = (option: string) =>
  object('argoproj.io/v1alpha1', 'Application', 'web', { spec: { syncPolicy: { syncOptions: [option] } } });
const sending = (...ports: [number, string | number][]) =>
  edited(
    service(),
    (s) => (s.spec.ports = ports.map(([port, targetPort]) => ({ name: `p${port}`, port, targetPort }))),
  );
const listening = (port: object) => reading((pod) => Object.assign(pod.containers[0].ports[0], port));
const chartTest = {
  ...object('v1', 'Pod', 'test', { spec: { restartPolicy: 'Never', containers: [{ name: 'a', image: 'a' }] } }),
  metadata: { name: 'test', labels: web.spec.template.metadata.labels },
};
const worker = webWith((d) => {
  d.metadata.name = 'worker';
  containerOf(d).ports.pop();
});
const badToleration = webWith((d) => (podOf(d).tolerations[0].value = 'a'));

test.each<[string, any[], any[], string[]]>([
  ['scaling', [web], [webWith((d) => (d.spec.replicas = 5))], []],
  ['a new object', [], [web], []],
  ['a new variable', [web], [webWith((d) => containerOf(d).env.push({ name: 'A' }))], [RESTARTS]],
  ['a default written out', [web], [webWith((d) => (containerOf(d).ports[0].protocol = 'TCP'))], []],
  ['a selector', [web], [webWith((d) => (d.spec.selector.matchLabels.tier = 'front'))], ['error immutable-field']],
  ["a Job's image", [job('a:1')], [job('a:2')], ['error immutable-field']],
  ["a hook's image", [job('a:1', { 'helm.sh/hook': 'x' })], [job('a:2', { 'helm.sh/hook': 'x' })], []],
  ['soft to hard', [web], [hardened], ['warning rule-hardened', RESTARTS]],
  ['hard to soft', [hardened], [web], [RESTARTS]],
  [
    'preferred to required',
    [antiAffinity({ preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, podAffinityTerm: term }] })],
    [antiAffinity({ requiredDuringSchedulingIgnoredDuringExecution: [term] })],
    ['warning rule-hardened', RESTARTS],
  ],
  [
    'a first hard rule',
    [web],
    [antiAffinity({ requiredDuringSchedulingIgnoredDuringExecution: [term] })],
    ['warning hard-rule-added', RESTARTS],
  ],
  [
    'a node label that is named like a field',
    [webWith((d) => (podOf(d).nodeSelector = { pool: 'a' }))],
    [webWith((d) => (podOf(d).nodeSelector = { pool: 'a', metadata: 'a', containers: 'a' }))],
    ['warning hard-rule-added', 'warning hard-rule-added', RESTARTS],
  ],
  [
    'a spread removed',
    [web],
    [webWith((d) => podOf(d).topologySpreadConstraints.pop())],
    ['warning spread-removed', RESTARTS],
  ],
  [
    'a spread that becomes an anti-affinity',
    [web],
    [
      edited(
        antiAffinity({ preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, podAffinityTerm: term }] }),
        (d) => podOf(d).topologySpreadConstraints.pop(),
      ),
    ],
    [RESTARTS],
  ],
  ['Recreate', [web], [webWith((d) => (d.spec.strategy = { type: 'Recreate' }))], ['warning becomes-recreate']],
  [
    'a readiness probe removed',
    [reading((pod) => (pod.containers[0].readinessProbe = { tcpSocket: { port: 80 } }))],
    [web],
    ['warning readiness-probe-removed', RESTARTS],
  ],
  ['a load balancer removed', [exposed('LoadBalancer')], [service()], ['warning service-loses-reach']],
  ['a load balancer added', [service()], [exposed('LoadBalancer')], []],
  [
    "a Service's port",
    [service()],
    [edited(service(), (s) => (s.spec.ports[0].port = 81))],
    ['warning service-loses-reach'],
  ],
  [
    'config in a variable',
    [fromKey('a'), config('1')],
    [fromKey('a'), config('2')],
    ['warning config-without-restart'],
  ],
  ['config that is not read', [fromKey('b'), config('1')], [fromKey('b'), config('2')], []],
  ['config in a volume', [mounting({}), config('1')], [mounting({}), config('2')], ['info config-without-restart']],
  [
    'config under a subPath',
    [mounting({ subPath: 'a' }), config('1')],
    [mounting({ subPath: 'a' }), config('2')],
    ['warning config-without-restart'],
  ],
  [
    'config with a restart',
    [fromKey('a'), config('1')],
    [edited(fromKey('a'), (d) => (d.spec.template.metadata.annotations = { sum: '2' })), config('2')],
    [RESTARTS],
  ],
  ['config that is removed', [fromKey('a'), config('1')], [fromKey('a')], [REMOVED, 'warning still-in-use']],
  [
    'optional config that is removed',
    [reading((pod) => (pod.volumes[1].configMap.optional = true)), config('1')],
    [reading((pod) => (pod.volumes[1].configMap.optional = true))],
    [REMOVED],
  ],
  [
    'an account that is removed',
    [reading((pod) => (pod.serviceAccountName = 'a')), object('v1', 'ServiceAccount', 'a')],
    [reading((pod) => (pod.serviceAccountName = 'a'))],
    [REMOVED, 'warning still-in-use'],
  ],
  [
    "a port renamed on both sides, beside a chart's test",
    [web, sending([80, 'http']), chartTest],
    [listening({ name: 'web' }), sending([80, 'web']), chartTest],
    [RESTARTS],
  ],
  [
    'a new port for some of the pods',
    [web, worker, sending([80, 'http'])],
    [web, worker, sending([80, 'http'], [90, 'admin'])],
    [],
  ],
  [
    'a new name for a port that led nowhere',
    [web, sending([80, 'http'], [90, 'metrics'])],
    [web, sending([80, 'http'], [90, 'http-metrics'])],
    [],
  ],
  [
    'a port number that moves in the pods alone',
    [web, sending([80, 8080])],
    [listening({ containerPort: 8081 }), sending([80, 8080])],
    ['warning service-loses-port', RESTARTS],
  ],
  [
    'a wrong name for a port number',
    [web, sending([80, 70])],
    [web, sending([80, 'htp'])],
    ['error service-loses-port'],
  ],
  ['a renamed StatefulSet', [database('a')], [database('b')], [REMOVED, 'warning claims-left-behind']],
  [
    'a route that a Rollout steers',
    [steering, virtualService()],
    [steering, slowRoute],
    ['warning held-back-by-argo-cd'],
  ],
  [
    'the same, under settings that work',
    [steering, virtualService(), application('ApplyOutOfSyncOnly=true')],
    [steering, slowRoute, application('ApplyOutOfSyncOnly=true')],
    [],
  ],
  ['a route that no Rollout steers', [virtualService()], [slowRoute], []],
  ['a rule newly broken', [web], [badToleration], ['error invalid-scheduling', RESTARTS]],
  [
    'a rule that was broken before',
    [badToleration],
    [edited(badToleration, (d) => podOf(d).tolerations.unshift({ key: 'b', operator: 'Exists' }))],
    [RESTARTS],
  ],
  [
    'a budget that starts to block',
    [web, budget(2)],
    [webWith((d) => (d.spec.replicas = 2)), budget(2)],
    ['warning budget-allows-no-eviction'],
  ],
  [
    'a chart version that is no label',
    [web],
    [webWith((d) => (d.metadata.labels['helm.sh/chart'] = 'generic-1.0.0+1'))],
    ['error invalid-metadata'],
  ],
  ['replicas appears', [autoscaled], [web], ['warning replicas-added']],
  ['replicas disappears', [web], [autoscaled], ['warning replicas-removed']],
  ['scaling to 0', [web], [idle], ['warning scaled-to-zero']],
  ['0 as the Rollout appears', [web], [idle, rollout()], ['error zero-before-rollout']],
  ['the Rollout first', [web], [web, rollout()], []],
  ['0 once the Rollout is there', [web, rollout()], [idle, rollout()], []],
  ['0 as the Rollout goes', [idle, rollout()], [idle], ['error zero-after-rollout', REMOVED]],
  ['scaled up before the Rollout goes', [web, rollout()], [web], [REMOVED]],
  [
    'scaled down by Argo as the Rollout goes',
    [autoscaled, edited(rollout(), (r) => (r.spec.workloadRef.scaleDown = 'onsuccess'))],
    [autoscaled],
    ['error zero-after-rollout', REMOVED],
  ],
  [
    "the Service's selector",
    [web, service()],
    [web, edited(service(), (s) => (s.spec.selector.tier = 'back'))],
    ['error service-loses-pods'],
  ],
  [
    "the pods' labels",
    [web, service()],
    [webWith((d) => delete d.spec.template.metadata.labels.tier), service()],
    ['error service-loses-pods', RESTARTS],
  ],
  ['the workload of a Service goes', [web, service()], [service()], ['error service-loses-pods', REMOVED]],
  [
    'the workload of a Service is renamed',
    [web, service()],
    [webWith((d) => (d.metadata.name = 'site')), service()],
    [REMOVED],
  ],
  ['a wider selector', [web, service()], [web, edited(service(), (s) => delete s.spec.selector.tier)], []],
  [
    'a renamed port',
    [web, service()],
    [webWith((d) => (containerOf(d).ports[0].name = 'h2')), service()],
    ['error service-loses-port', RESTARTS],
  ],
  ['a host', [virtualService()], [withHosts('web', 'web')], ['warning host-removed']],
  ['a host under a wildcard', [virtualService()], [withHosts('web', 'web', '*.example.com')], []],
  [
    'a moved host',
    [service(), destinationRule(), virtualService()],
    [
      service(),
      destinationRule(),
      withHosts('web', 'web'),
      edited(withHosts('web', 'web.example.com'), (v) => (v.metadata.name = 'b')),
    ],
    ['info host-removed'],
  ],
  [
    'an idle subset',
    [destinationRule(), virtualService()],
    [withoutSubset('idle'), virtualService()],
    ['warning subset-removed'],
  ],
  [
    'a subset in use',
    [destinationRule(), virtualService()],
    [withoutSubset('canary'), virtualService()],
    ['error subset-removed'],
  ],
])('%s', (_, before, after, consequences) => {
  expect(diff(before, after).consequences).toEqual(consequences);
});

test("one cluster's Rollout does not cover for another's Deployment", () => {
  const after = { 'eu/web.yaml': [idle], 'eu/argo.yaml': [rollout()], 'us/web.yaml': [idle] };
  const before = { ...after, 'us/argo.yaml': [rollout()] };
  expect(diff(before, after).json.changes).toMatchObject([
    { file: 'us/argo.yaml', consequences: [{ rule: 'zero-after-rollout' }, { rule: 'object-removed' }] },
  ]);
});

test('advice on a StatefulSet keeps its name, and so its data', () => {
  const { text } = diff([database('a')], [database('a', '2Gi')]);
  expect(text).toMatch(/--cascade=orphan.*under the same name.*new, empty claims/);
});

test('skipping the rules for a release misses nothing', () => {
  const versioned = edited(destinationRule(), (r) => (r.spec.subsets[0].labels = { version: '1.4.0' }));
  const places = (value: any, path: string[] = []): string[][] =>
    typeof value === 'object' ? Object.keys(value).flatMap((key) => places(value[key], [...path, key])) : [path];
  // Any added object has every rule run on all the others.
  const bystander = object('v1', 'ConfigMap', 'bystander');
  for (const path of places(web).filter((one) => !/^(apiVersion|kind|metadata,name)$/.test(one.join()))) {
    for (const value of ['other', 'other:latest', 'two words', '$(DD_VERSION)']) {
      const before = [web, service(), budget(1), versioned];
      const after = edited(
        before,
        ([copy]) => (path.slice(0, -1).reduce((node, key) => node[key], copy)[path.at(-1)!] = value),
      );
      expect(diff(before, after).consequences).toEqual(diff(before, [...after, bystander]).consequences);
    }
  }
});
