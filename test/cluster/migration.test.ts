import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundleCommand } from '../../scripts/bundle';
import { toYamlDocuments } from '../../src/kube/yaml/write';
import { cli } from '../support/cli';
import { ControlPlane } from '../support/control-plane';
import { ROOT, shared, tempFolder, yamlDocuments } from '../support/files';
import { realValuesFiles } from '../support/flow-values';
import { HELMS } from '../support/helm-values';
import { pageText } from '../support/manual';
import { object, workload } from '../support/plain-manifests';

const plane = ControlPlane.forTests('--no-scheduler');
const BIN = tempFolder();
const VERSION = ['--set', 'deployments.live.version=0.7.36'];

beforeAll(async () => {
  await bundleCommand(BIN);
  plane.installCrds();
  for (const name of ['production', 'apicollective', 'datadog', 'istio-system', 'shop'])
    plane.kubectl(['create', 'namespace', name]);
});

describe('the API server accepts', () => {
  const everyKey = ['shop', '-n', 'production', '-f', join(ROOT, 'test/fixtures/every-key.values.yaml')];
  const cases = [...realValuesFiles(), { title: 'every key', namespace: 'production', args: everyKey }];

  async function expectAccepted(object: any, namespace: string, yaml: string) {
    const { apiVersion, kind, metadata } = object;
    const plural = `${kind.toLowerCase().replace(/cy$/, 'cie')}s`;
    const path = `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}/namespaces/${metadata.namespace ?? namespace}/${plural}`;
    const { status, body } = await plane.request(
      'POST',
      `${path}?dryRun=All&fieldValidation=Strict`,
      yaml,
      'application/yaml',
    );
    expect([kind, status, body.message]).toEqual([kind, 201, undefined]);
  }

  test.each(cases)('$title, and a pod of it', async ({ args, namespace }) => {
    const { code, stdout } = await cli('render', ...args, '--set', 'deployments.live.version=1.10');
    expect(code).toBe(0);
    for (const yaml of stdout.split(/^---\n/m).slice(1)) {
      const [object] = yamlDocuments(yaml);
      await expectAccepted(object, namespace, yaml);
      if (object.kind !== 'Deployment') continue;
      const { metadata, spec } = object.spec.template;
      const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { ...metadata, name: 'pod' }, spec };
      await expectAccepted(pod, namespace, JSON.stringify(pod));
    }
  });
});

/** The first shell block under a heading of the manual. */
function commandsUnder(heading: string, page = 'migrating-from-helm') {
  const text = pageText(`docs/${page}.md`);
  return /```sh\n([^`]*)```/.exec(text.slice(text.indexOf(`# ${heading}\n`)))![1]!;
}

/** A shell in `folder` in which the manual's commands run, with this checkout as the installed package. */
function shellIn(folder: string, helm: string) {
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  const shell = (commands: string) => {
    const script = `cd "$1"; CHART=./chart; HELM=$2; ROOT=$3; BIN=$4
      helm() { command "$HELM" "$@"; }
      cdk8s-flow() { node "$BIN/cdk8s-flow.js" "$@"; }
      npx() { "$@"; }
      npm() { if [ "$*" = 'run synth' ]; then "$ROOT/node_modules/.bin/tsx" --tsconfig "$ROOT/tsconfig.json" main.ts; fi; }
      ${commands}`;
    const { status, stdout, stderr } = plane.exec('bash', ['-ec', script, 'guide', folder, helm, ROOT, BIN]);
    if (status !== 0) throw new Error(`${commands}\n${stdout}${stderr}`);
    return stdout;
  };
  const live = (file: string) =>
    JSON.parse(shell(`kubectl get -f ${file} -o json`)).items.map(({ kind, metadata, spec, data }: any) => ({
      kind,
      uid: metadata.uid,
      spec,
      data,
    }));
  const deployment = (file: string) => live(file).find(({ kind }: any) => kind === 'Deployment').spec;
  return { shell, live, deployment };
}

/** What `helm create` scaffolds, with a Secret besides, installed as `web` and imported. */
function importedRelease(helm: string) {
  const folder = tempFolder({
    'secret.yaml': 'apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {password: hunter2}',
  });
  const { shell, live, deployment } = shellIn(folder, helm);
  shell(`helm create chart; mv secret.yaml chart/templates
    helm install web chart -n shop --set replicaCount=3,ingress.enabled=true,nodeSelector.pool=web`);
  shell(commandsUnder('Import the release'));
  const edit = (file: string, from: RegExp, to: string) => {
    const text = readFileSync(join(folder, file), 'utf8');
    expect(text).toMatch(from);
    writeFileSync(join(folder, file), text.replace(from, to));
  };
  return { shell, edit, live: () => live('live.yaml'), deployment: () => deployment('live.yaml') };
}

const wayBack = (title: string) =>
  commandsUnder('The way back').replace(title === 'Helm 3' ? '--force-conflicts' : '', '');

describe.each(HELMS)('a release of %s', (title, helm) => {
  test("moves to TypeScript and back in place, by the guide's commands", () => {
    const { shell, edit, live, deployment } = importedRelease(helm);
    const releases = () => shell('helm list -q -n shop');
    const installed = live();
    expect(shell('cat main.ts')).not.toMatch(/ApiObject|JsonPatch|hunter2|targetPort|selector|labels/);
    const { changes } = JSON.parse(shell(`${commandsUnder('Compare').trim()} --format json`));
    expect(changes.map(({ object }: any) => object)).toEqual(['Secret/shop/db']);

    shell(commandsUnder('Hand over'));
    expect([live(), releases()]).toEqual([installed, '']);
    expect(() => shell('helm uninstall web')).toThrow('not found');

    edit('main.ts', /replicas: 3/, 'replicas: 4');
    shell('npm run synth; kubectl apply -f dist');
    expect(deployment().replicas).toBe(4);

    shell(wayBack(title));
    expect([live(), releases()]).toEqual([installed, 'web\n']);
    expect(shell('helm uninstall web >&2; kubectl get -f live.yaml --ignore-not-found -o name')).toBe('');
  });

  test('loses at the handover a field that Helm set and the program lacks, and keeps its count of pods', () => {
    const { shell, edit, deployment } = importedRelease(helm);
    edit('main.ts', /nodeSelector: .*\n/, '');
    edit('main.ts', /replicas: 3/, 'autoscaling: { maxReplicas: 5 }');
    shell('npm run synth');
    const pools = "-o jsonpath='{..nodeSelector.pool}'";
    expect(shell(`kubectl apply --dry-run=server -f dist ${pools}`)).toBe('web');

    edit('live.yaml', /^ *replicas: 3\n/m, '');
    shell(commandsUnder('Hand over'));
    expect([deployment().template.spec.nodeSelector, deployment().replicas]).toEqual([undefined, 3]);
    shell('kubectl delete -f live.yaml; kubectl delete hpa --all; kubectl delete secret -l owner=helm-retired');
  });

  test('keeps the keys that its chart gave no value', () => {
    const folder = tempFolder({
      'chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
      'chart/templates/all.yaml': toYamlDocuments([
        object('v1', 'ConfigMap', 'web', { data: { OPTIONAL: null } }),
        workload('web', { pod: { nodeSelector: { infra: null } } }),
      ]),
    });
    const { shell, live } = shellIn(folder, helm);
    shell('helm install web chart -n shop');
    shell(commandsUnder('Import the release'));
    const installed = live('live.yaml');
    expect(installed[0].data).toEqual({ OPTIONAL: '' });
    shell(`${commandsUnder('Compare').trim()} --exit-code`);
    shell(commandsUnder('Hand over'));
    expect(live('live.yaml')).toEqual(installed);
    shell('kubectl delete -f live.yaml; kubectl delete secret -l owner=helm-retired');
  });
});

/** Installs Flow's registry with Helm. */
async function flowRelease(helm: string) {
  const values = shared('flow-generic/registry/after.values.yaml');
  const ours = yamlDocuments((await cli('render', 'registry', '-n', 'production', '-f', values, ...VERSION)).stdout);
  // The chart is private. Its stand-in has the four objects that it was seen to render, and ours for the rest.
  const observed = yamlDocuments(readFileSync(shared('flow-generic/registry/after.expected.yaml'), 'utf8'));
  const objects = ours.map((object) => observed.find(({ kind }) => kind === object.kind) ?? object);
  const folder = tempFolder({
    'services/registry/values.yaml': readFileSync(values),
    'chart/Chart.yaml': 'apiVersion: v2\nname: flow-generic\nversion: 1.5.53\n',
    'chart/objects.yaml': toYamlDocuments(objects),
    'chart/templates/all.yaml': '{{ .Files.Get "objects.yaml" }}',
  });
  const { shell, live, deployment } = shellIn(folder, helm);
  shell('helm install registry chart -n production');
  shell(commandsUnder('Move a live release', 'flow-values'));
  return { shell, live: () => live('live.yaml'), pod: () => deployment('live.yaml').template.spec };
}

const ofRegistry = (commands: string) => commands.replaceAll('web', 'registry');

test.each(HELMS)("a release of Flow's chart moves from %s and back, in place", async (title, helm) => {
  const { shell, live } = await flowRelease(helm);
  const installed = live();
  shell(ofRegistry(commandsUnder('Hand over')));
  expect([live(), shell('helm list -q')]).toEqual([installed, '']);
  shell(ofRegistry(wayBack(title)));
  expect([live(), shell('helm list -q')]).toEqual([installed, 'registry\n']);
  shell('helm uninstall registry');
});

test.each(HELMS)("the guide's cautions hold for a release of %s", async (_, helm) => {
  const { shell, pod } = await flowRelease(helm);
  expect(() => shell('kubectl apply --dry-run=server -n production -f dist')).toThrow(
    'the namespace from the provided object "datadog" does not match',
  );
  const serverSide = 'kubectl apply --server-side --force-conflicts -f dist\n';
  const render = commandsUnder('Move a live release', 'flow-values').match(/cdk8s-flow render[^]*?-o dist/)![0];
  shell(`${serverSide}${render} --set nodeSelector=null\n${serverSide}`);
  expect(pod().nodeSelector).toEqual({ 'karpenter/role': 'workers' });
  shell('helm uninstall registry');
});
