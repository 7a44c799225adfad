import { checkPlacement } from 'cdk8s-flow/placement';
import { runCheck } from '../../../src/placement/check';
import {
  DATA_CLAIMS,
  HOST,
  ZONE,
  budget,
  container,
  deployment,
  mounting,
  node,
  object,
  ownedPod,
  priorityClass,
  quota,
  required,
  spread,
  statefulSet,
  storageClass,
  zonalVolume,
  zones,
} from '../../support/placement';

const saying = expect.stringMatching;
const onePerHost = { affinity: { podAntiAffinity: required(HOST) } };
const byZone = { topologySpreadConstraints: [spread(ZONE, { nodeTaintsPolicy: 'Honor' })] };
const small = (sizes: number[], cpu: number, labels = {}) => zones(sizes, () => ({ cpu, labels }));
const api = (replicas: number, podSpec = {}) => deployment(replicas, podSpec, { name: 'api', app: 'api' });
/** The results of the first workload. */
const judge = (scenario: any, manifests, cluster?, options = {}) =>
  checkPlacement(manifests, { cluster, scenarios: [scenario], ...options }).workloads[0].scenarios;

describe('volumes', () => {
  test('with no dump, a claim is zonal, which is listed, and a lost zone is inherent', () => {
    const { workloads, assumptions } = checkPlacement([statefulSet(3, byZone, DATA_CLAIMS)]);
    expect(workloads[0].scenarios.map(({ verdict }) => verdict)).toEqual(['ok', 'ok', 'ok', 'stuck']);
    expect(workloads[0].scenarios[3]).toMatchObject({ inherent: true, lowestReady: 2 });
    expect(workloads[0].scenarios[3].fix).toBeUndefined();
    expect(assumptions.join()).toContain('taken to be zonal');
  });

  test('a bound volume keeps its pod in its zone, and the fix adds a node there', () => {
    const cluster = { nodes: zones([1, 2]), objects: zonalVolume('data-web-0', 'a') };
    expect(judge('drain', [statefulSet(1, {}, DATA_CLAIMS)], cluster)).toMatchObject([
      { targets: ['a1'], verdict: 'stuck', fix: saying(/^add 1 node like a1 in zone a\./) },
      { targets: ['b1', 'b2'], verdict: 'ok' },
    ]);
  });

  test('a class that binds at once can put the volume where the pod cannot go', () => {
    const manifests = [deployment(1, { ...mounting('data'), nodeSelector: { [ZONE]: 'a' } }), ...zonalVolume('data')];
    const verdictUnder = (volumeBindingMode) =>
      judge('deploy', manifests, { nodes: zones([1, 1]), objects: [storageClass({ volumeBindingMode })] })[0].verdict;
    expect(['WaitForFirstConsumer', 'Immediate'].map(verdictUnder)).toEqual(['ok', 'at-risk']);
  });

  test('a new pod on another node cannot attach a ReadWriteOnce claim', () => {
    expect(judge('rollout', [deployment(1, mounting('data')), ...zonalVolume('data')])).toMatchObject([
      { verdict: 'at-risk', example: saying(/its pods are on/), fix: saying(/^use the strategy Recreate/) },
    ]);
  });

  test('attach limits are shared room', () => {
    const csiNode = object('storage.k8s.io/v1', 'CSINode', 'a1', {
      spec: { drivers: [{ name: 'disk.example.com', allocatable: { count: 2 } }] },
    });
    expect(
      judge('deploy', [statefulSet(3, {}, DATA_CLAIMS)], { nodes: zones([1]), objects: [storageClass(), csiNode] }),
    ).toMatchObject([{ verdict: 'stuck', placed: { min: 2, max: 2 }, reason: saying(/limit on volumes/) }]);
  });
});

describe('shared room', () => {
  test.each([
    [40, 'ok'],
    [61, 'stuck'],
  ])('60 pods beside %i others on 120 places are %s', (others, verdict) => {
    expect(judge('deploy', [deployment(60), api(others)], { nodes: small([10, 10, 10], 4) })[0].verdict).toBe(verdict);
  });

  test('rivals that can fill a zone put a hard spread at risk', () => {
    expect(judge('deploy', [deployment(6, byZone), api(40)], { nodes: small([10, 30, 30], 4) })).toMatchObject([
      { verdict: 'at-risk' },
    ]);
  });

  test('a DaemonSet takes its room first', () => {
    const daemonSet = { ...api(1), kind: 'DaemonSet' };
    delete daemonSet.spec.replicas;
    expect(judge('deploy', [deployment(3), daemonSet], { nodes: small([2], 2) })).toMatchObject([
      { verdict: 'stuck', placed: { max: 2 } },
    ]);
  });

  test('a quorum on three nodes is offered a node before it is told to drop its rule', () => {
    expect(judge('drain', [statefulSet(3, onePerHost)], { nodes: zones([1, 1, 1]) })).toMatchObject([
      { verdict: 'stuck', reason: saying(/More nodes would cure it/), fix: saying(/^add 1 node like/) },
    ]);
  });

  test('a family may have more than 15 workloads', () => {
    const family = Array.from({ length: 20 }, (_, index) => deployment(2, onePerHost, { name: `web-${index}` }));
    expect([14, 13].map((size) => judge('deploy', family, { nodes: zones([size, size, 13]) })[0].verdict)).toEqual([
      'ok',
      'stuck',
    ]);
  });
});

describe('a close contest for room on a large cluster', () => {
  // Each node has two slots, and is closed by four rivals of 600m. By CPU alone, 3.2 would do.
  const withRivals = (count: number) => [deployment(3, byZone), api(count, { containers: [container('600m')] })];
  const nodes = small([21, 30, 30], 2.9);
  const verdictsOf = (results) => results.map(({ verdict }) => verdict);

  test('is settled to the pod in a deploy', () => {
    expect(verdictsOf(judge('deploy', withRivals(83), { nodes }))).toEqual(['ok']);
    expect(verdictsOf(judge('deploy', withRivals(84), { nodes }))).toEqual(['at-risk']);
  });

  test("is settled to the pod in a drain, where it takes one node's own pods to fill the zone", () => {
    const cluster = {
      nodes: nodes.map((one) => (one.metadata.name === 'a7' ? node('a7', 'a', { cpu: 4.1 }) : one)),
      pods: ['log-1', 'log-2'].map((name) => ownedPod(name, 'a7', {}, { containers: [container('600m')] })),
    };
    expect(verdictsOf(judge('drain', withRivals(77), cluster))).toEqual(['ok']);
    const atRisk = judge('drain', withRivals(78), cluster).filter(({ verdict }) => verdict !== 'ok');
    expect(atRisk).toMatchObject([{ verdict: 'at-risk', example: saying('drain of a7') }]);
  });
});

test('preemption on a node that holds more than it has room for can take every pod', () => {
  const own = ['web-1', 'web-2'].map((name) => ownedPod(name, 'a1', { app: 'web', name: 'web' }));
  const cluster = {
    nodes: [node('a1', 'a', { cpu: 1 }), node('b1', 'b', { cpu: 1 })],
    pods: [...own, ownedPod('dns-1', 'b1', {}, { priority: 1000 })],
  };
  const drains = judge('drain', [deployment(2)], cluster, { from: 'today' });
  expect(drains.find(({ targets }) => targets.includes('b1'))).toMatchObject({ lowestReady: 0 });
});

describe('admission', () => {
  const full = { nodes: small([1], 1), pods: [ownedPod('batch-1-a', 'a1')], objects: [priorityClass()] };
  const limitRange = (limit: object) =>
    object('v1', 'LimitRange', 'range', { spec: { limits: [{ type: 'Container', ...limit }] } });

  test.each<[string, object[], object, any?]>([
    ['priority makes room', [deployment(1, { priorityClassName: 'high' })], { verdict: 'ok' }, full],
    [
      'a PriorityClass must exist',
      [deployment(1, { priorityClassName: 'hihg' })],
      { verdict: 'stuck', reason: saying(/hihg does not exist/) },
      full,
    ],
    [
      'a quota caps the pods',
      [deployment(4), quota({ 'requests.cpu': '3' })],
      { verdict: 'stuck', placed: { min: 3, max: 3 } },
    ],
    [
      'workloads share a quota',
      [deployment(2), api(2), quota({ pods: 3 })],
      { verdict: 'stuck', placed: { min: 1, max: 2 } },
    ],
    ['a quota has scopes', [deployment(4), quota({ pods: 0 }, { scopes: ['BestEffort'] })], { verdict: 'ok' }],
    [
      'a quota demands limits',
      [deployment(1), quota({ 'limits.memory': '1Gi' })],
      { reason: saying(/sets limits.memory/) },
    ],
    [
      'a LimitRange supplies them',
      [deployment(1), quota({ 'limits.memory': '1Gi' }), limitRange({ default: { memory: '1Gi' } })],
      { verdict: 'ok' },
    ],
    [
      'a LimitRange refuses',
      [deployment(1), limitRange({ min: { cpu: 2 } })],
      { verdict: 'stuck', reason: saying(/below the minimum/) },
    ],
  ])('%s', (_, manifests, expected, ...[cluster]) =>
    expect(judge('deploy', manifests, cluster)).toMatchObject([expected]),
  );
});

describe('autoscalers', () => {
  const nodePool = (limits: object, spec = {}) =>
    object('karpenter.sh/v1', 'NodePool', 'main', { spec: { limits, template: { spec } } });
  const status = (maxSize: number) =>
    object('v1', 'ConfigMap', 'cluster-autoscaler-status', {
      data: { status: `nodeGroups:\n- name: eks-workers-1\n  health:\n    maxSize: ${maxSize}\n` },
    });
  const [karpenter, group] = [{ 'karpenter.sh/nodepool': 'main' }, { 'eks.amazonaws.com/nodegroup': 'workers' }];

  test.each<[string, object, object[], string, object?]>([
    ['a NodePool with room to grow', karpenter, [nodePool({ cpu: 6 })], 'needs-nodes'],
    ['one whose limit is too low', karpenter, [nodePool({ cpu: 4 })], 'stuck'],
    ['one with no nodes yet', {}, [nodePool({})], 'needs-nodes'],
    [
      'one whose taint keeps the pods off',
      {},
      [nodePool({}, { taints: [{ key: 'gpu', effect: 'NoSchedule' }] })],
      'stuck',
    ],
    ['a node group below its maxSize', group, [status(3)], 'needs-nodes'],
    ['one at its maxSize', group, [status(1)], 'stuck'],
    ['a node group with no sign of an autoscaler', group, [], 'stuck'],
    ['--autoscaled', { pool: 'x' }, [], 'needs-nodes', { autoscaled: ['pool in (x, y)'] }],
  ])('five pods on one node of two CPUs, under %s', (_, labels, objects, verdict, ...[options]) => {
    expect(judge('deploy', [deployment(5)], { nodes: small([1], 2, labels), objects }, options)[0].verdict).toBe(
      verdict,
    );
  });

  test.each([
    ['pool=z', 'matches no node'],
    ['pool x', 'is no label selector'],
  ])('--autoscaled %s is refused', (selector, message) => {
    expect(() => judge('deploy', [deployment(1)], { nodes: zones([1]) }, { autoscaled: [selector] })).toThrow(message);
  });
});

describe('downtime', () => {
  const quorum = { ...statefulSet(5), metadata: { name: 'web', annotations: { 'cdk8s-flow/min-ready': 'majority' } } };

  test.each<[string, object[], number, RegExp]>([
    ['rollout', [deployment(3, {}, { strategy: { type: 'Recreate' } })], 0, /^use a RollingUpdate/],
    ['drain', [deployment(3)], 0, /^give the pods one disruption budget/],
    ['drain', [deployment(1)], 0, /^run 2 replicas, and give the pods one disruption budget/],
    ['drain', [quorum, budget({ minAvailable: 2 })], 2, /maxUnavailable: 1/],
    ['zone-loss', [deployment(1)], 0, /^run 2 replicas, and spread/],
  ])('in a %s has a fix that was simulated', (scenario, manifests, lowestReady, fix) => {
    expect(judge(scenario, manifests)).toMatchObject([{ verdict: 'ok', lowestReady, downtime: { fix: saying(fix) } }]);
  });
});

test('a dump alone says which nodes can be drained, and a run of it can be drawn', () => {
  const pods = ['a1', 'b1'].map((name) =>
    ownedPod(`web-1-${name}`, name, { app: 'web' }, { containers: [container(2)] }),
  );
  const cluster = { nodes: [node('a1', 'a', { cpu: 4 }), node('b1', 'b', { cpu: 2 })], pods };
  const checked = runCheck([], { cluster, from: 'today', scenarios: ['drain'] }, { wholeCluster: true });
  expect(checked.report.workloads).toMatchObject([
    {
      key: 'Deployment/default/web',
      scenarios: [
        { targets: ['a1'], verdict: 'stuck' },
        { targets: ['b1'], verdict: 'ok', lowestReady: 1 },
      ],
    },
  ]);
  expect(checked.cluster!.playExample('drain', 'b1').after).toMatchObject([{ cpu: 1 }, { state: 'cordoned', pods: 0 }]);
});
