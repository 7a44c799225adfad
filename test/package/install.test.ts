import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Consumer, devDependencies, packTarball } from '../support/consumer';
import { ROOT, yamlDocuments } from '../support/files';
import { codeBlocks } from '../support/manual';

const service = codeBlocks('README.md').find(({ language }) => language === 'ts')!.code;
const ENTRY_POINTS = ['cdk8s-flow', 'cdk8s-flow/helm', 'cdk8s-flow/placement', 'cdk8s-flow/testing'];
const VALUES =
  'nameOverride: web\nfullnameOverride: web\nteam: a\nimage: { repository: a/web }\ndeployments: { live: { version: 1.10 } }\n';

let tarball: string;
beforeAll(() => {
  tarball = packTarball();
});

test('the tarball holds only what runs and its manual, and publint finds nothing', () => {
  const files = execFileSync('tar', ['-tzf', tarball], { encoding: 'utf8' }).trim().split('\n');
  const expected =
    /^package\/(lib\/(package\.json|src\/.+\.(js|d\.ts)|imports\/\w+\.(d\.ts|json)|bin\/((cdk8s-flow|bundle|render|check|diff)\.js|LICENSES\.txt))|docs\/[\w-]+\.md|examples\/.+\.ts|package\.json|values\.schema\.json|README\.md|LICENSE)$/;
  expect(files.filter((file) => !expected.test(file))).toEqual([]);
  expect(execFileSync('npx', ['publint', 'run', tarball, '--strict'], { cwd: ROOT, encoding: 'utf8' })).toContain(
    'All good',
  );
});

describe('in a project that has cdk8s', () => {
  const user = new Consumer();
  const kibibytes = () => parseInt(user.run('du', '-sk', 'node_modules'));
  let before: number;

  beforeAll(() => {
    user.install(`cdk8s@${devDependencies.cdk8s}`);
    before = kibibytes();
    user.install(tarball);
  }, 900_000);

  test('it adds at most 20 MiB', () => {
    expect((kibibytes() - before) / 1024).toBeLessThanOrEqual(20);
  });

  test('every link of the manual leads to a file', () => {
    const folder = join(user.folder, 'node_modules/cdk8s-flow');
    const pages = ['README.md', ...readdirSync(join(folder, 'docs')).map((name) => `docs/${name}`)];
    const links = pages.flatMap((page) =>
      [...readFileSync(join(folder, page), 'utf8').matchAll(/\]\((?!https?:)([^)#\s]+)/g)].map(([, link]) =>
        join(dirname(page), link),
      ),
    );
    expect(links).toContain('docs/services.md');
    expect(links.filter((link) => !existsSync(join(folder, link)))).toEqual([]);
  });
});

describe.each([
  ['20', 'the tarball', process.env.NODE20_BIN],
  ['20', 'a git URL', process.env.NODE20_BIN],
  ['24', 'the tarball', process.env.NODE24_BIN],
  ['24', 'a git URL', process.env.NODE24_BIN],
])('on Node %s, from %s', (major, source, nodeFolder) => {
  const user = new Consumer(nodeFolder);

  beforeAll(() => {
    const from = source === 'the tarball' ? tarball : `git+${pathToFileURL(ROOT)}`;
    user.install(from, 'cdk8s-cli', 'tsx', 'typescript', '@types/node', 'jest', '@types/jest');
    expect(user.run('node', '--version')).toMatch(`v${major}.`);
  }, 900_000);

  test.each([
    ['TypeScript', 'main.ts', 'npx tsx', service],
    ['an ES module', 'main.mjs', 'node', service],
    ['CommonJS', 'main.cjs', 'node', service.replace(/import (.*) from (.*);/g, 'const $1 = require($2);')],
  ])("the README's service synthesizes from %s", (_kind, file, runner, code) => {
    user.write(file, code);
    user.run('npx', 'cdk8s', 'synth', '--app', `${runner} ${file}`, '--no-check-upgrade');
    const [, deployment] = yamlDocuments(user.read('dist/web.k8s.yaml'));
    expect(deployment.spec.template.spec.topologySpreadConstraints).toMatchObject([
      { topologyKey: 'topology.kubernetes.io/zone', labelSelector: deployment.spec.selector },
    ]);
  });

  test('there is one copy of cdk8s, and placement loads none', () => {
    expect(user.run('npm', 'ls', 'cdk8s', '--all', '--parseable').trim().split('\n')).toHaveLength(1);
    const loaded = user.run('node', '-p', "require('cdk8s-flow/placement'), Object.keys(require.cache).join('\\n')");
    expect(loaded).not.toMatch(/node_modules\/(cdk8s|constructs)\//);
  });

  test('types resolve for all four entry points', () => {
    const code = [
      ...ENTRY_POINTS.map((name, index) => `import * as entry${index} from '${name}';`),
      ...ENTRY_POINTS.map((_name, index) => `// @ts-expect-error\nentry${index}.missing;`),
      '// @ts-expect-error',
      "export const props: entry0.MicroserviceProps = { image: 'a', tolerations: [{ effect: 'Never' }] };",
    ].join('\n');
    user.write('types.mts', code);
    user.write('types.cts', code);
    expect(
      user.run('tsc', '--noEmit', '--strict', '--module', 'node16', '--types', 'node,jest', 'types.mts', 'types.cts'),
    ).toBe('');
  });

  test('the jest helpers load', () => {
    user.write(
      'web.test.js',
      `require('cdk8s-flow/testing');
      const web = new (require('cdk8s-flow').Microservice)(require('cdk8s').Testing.chart(), 'web', { image: 'nginx' });
      test('web', () => expect(web).toHaveObject('Service', 'web'));`,
    );
    expect(JSON.parse(user.run('jest', '--json', 'web.test.js'))).toMatchObject({ numPassedTests: 1, success: true });
  });

  test('every command runs, also from its code cache', () => {
    const flow = (...args: string[]) => user.run('npx', 'cdk8s-flow', ...args);
    const release = ['web', '-n', 'shop', '-f', 'values.yaml'];
    user.write('values.yaml', VALUES);
    user.write('nodes.yaml', '{ apiVersion: v1, kind: Node, metadata: { name: a, annotations: { secret: b } } }');
    const rendered = flow('render', ...release);
    expect(rendered).toContain('a/web:1.10');
    expect(readdirSync(join(user.folder, 'node_modules/cdk8s-flow/lib/bin'))).toContainEqual(
      expect.stringMatching(/^render-.*\.cache$/),
    );
    expect(flow('render', ...release)).toBe(rendered);
    user.write('rendered.yaml', rendered);

    flow('import', ...release, '-o', 'imported.ts');
    user.run('npx', 'cdk8s', 'synth', '--app', 'npx tsx imported.ts', '--no-check-upgrade');
    expect(JSON.parse(flow('diff', 'rendered.yaml', 'dist', '--format', 'json')).changes).toEqual([]);
    flow('helm', ...release, '-o', 'chart');
    expect(user.read('chart/Chart.yaml')).toContain('apiVersion: v2');
    expect(JSON.parse(flow('check', 'dist', '--format', 'json')).workloads).toHaveLength(1);
    expect(flow('trim', 'nodes.yaml')).not.toContain('secret');
    expect(user.exec(['npx', 'cdk8s-flow', 'check', 'missing']).status).toBe(2);
  });
});
