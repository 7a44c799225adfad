// The built command as a process: its streams, its signals and its code cache.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, readdirSync, statSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, tempFolder } from '../support/files';

const RELEASES = 150;
const VALUES = 'team: a\nimage: { repository: a/web }\ndeployments: { live: { version: "1" } }\n';
const folder = tempFolder({
  'values.yaml': VALUES,
  'node.yaml': '{ apiVersion: v1, kind: Node, metadata: { name: a } }',
  ...Object.fromEntries(Array.from({ length: RELEASES }, (_, index) => [`fleet/s${index}/values.yaml`, VALUES])),
});
const [bin, command] = [join(folder, 'bin'), join(folder, 'bin/cdk8s-flow.js')];
const RENDER = 'render web -f values.yaml';

/** Runs a line of bash, in which `flow` is the command. */
const shell = (line: string) =>
  spawnSync('bash', ['-o', 'pipefail', '-c', `flow() { "$0" "$COMMAND" "$@"; }; ${line}`, process.execPath], {
    cwd: folder,
    env: { ...process.env, COMMAND: command },
    encoding: 'utf8',
  });

beforeAll(() => {
  execFileSync('npx', ['tsx', '-e', `require('./scripts/bundle.ts').bundleCommand(${JSON.stringify(bin)})`], {
    cwd: ROOT,
  });
  expect(shell(`flow ${RENDER} > web.yaml`).status).toBe(0);
});

test("render's own bundle, whose spreads are rewritten, prints what the whole bundle prints", () => {
  const settings = [
    'rollout.enabled=true',
    'deployments.live.autoscaleEnabled=true,deployments.live.maxReplicas=3,deployments.live.AWSRole=web',
    'deployments.live.env[0].name=A,deployments.live.env[0].value=b,deployments.dark.version=2',
    'nodeSelector.pool=web,datadogMonitors[0].type=trace.akka_http.request-p95,datadogMonitors[0].alert.threshold=5,typo=1',
  ];
  const args = `${RENDER} -n shop --set '${settings.join(',')}'`;
  const { status, stdout, stderr } = shell(`"$0" bin/bundle.js ${args}`);
  expect(stdout).toContain('kind: Rollout');
  expect(shell(`flow ${args}`)).toMatchObject({ status, stdout, stderr });
});

describe('a write that fails exits 2, with a message and no stack', () => {
  const refused = { status: 2, stderr: expect.stringMatching(/^(warning: .*\n)*error: .*cannot be written.*\n$/) };

  test.each([
    RENDER,
    'import web -f values.yaml',
    'check web.yaml',
    'check web.yaml --format json',
    'diff web.yaml node.yaml --exit-code',
    'trim node.yaml',
    '--help',
  ])('%s > /dev/full', (args) => expect(shell(`flow ${args} > /dev/full`)).toMatchObject(refused));

  test('on a disk that takes only a part', () => {
    expect(shell(`ulimit -f 1; flow ${RENDER} > part.yaml`)).toMatchObject(refused);
    expect(shell(`ulimit -f 1; flow ${RENDER} -o part`)).toMatchObject(refused);
    expect(readdirSync(join(folder, 'part'))).toEqual([]);
  });

  test('of a warning', () => expect(shell(`flow ${RENDER} --set typo=1 2> /dev/full`).status).toBe(2));
});

test('a reader may close the pipe early, or be slow', () => {
  expect(shell('flow render --all fleet | head -c 3')).toMatchObject({ status: 0, stdout: '---', stderr: '' });
  expect(shell('flow render --all fleet | (sleep 2; grep -c "^kind: Deployment")').stdout).toBe(`${RELEASES}\n`);
});

test.each(['SIGINT', 'SIGTERM'] as const)('%s in the midst of writing leaves no temporary file', async (signal) => {
  const out = join(folder, signal);
  mkdirSync(out);
  const child = spawn(process.execPath, [command, 'render', '--all', 'fleet', '-o', out], { cwd: folder });
  const watcher = watch(out, () => child.kill(signal));
  await once(child, 'exit');
  watcher.close();
  expect(readdirSync(out).map((name) => name.replace(/^s\d+/, ''))).toEqual(Array(RELEASES).fill('.k8s.yaml'));
});

test.each<[string, (cache: Buffer) => Buffer]>([
  ['garbled', (cache) => cache.fill(0xff, 2000, 60_000)],
  ['cut short', (cache) => cache.subarray(0, 5000)],
  ['empty', () => Buffer.alloc(0)],
])('a code cache that is %s is replaced', (_, damage) => {
  const file = join(
    bin,
    readdirSync(bin).find((name) => /^render-.*\.cache$/.test(name))!,
  );
  const damaged = damage(readFileSync(file));
  writeFileSync(file, damaged);
  expect(shell(`flow ${RENDER}`)).toMatchObject({ status: 0, stdout: readFileSync(join(folder, 'web.yaml'), 'utf8') });
  expect(readFileSync(file).equals(damaged)).toBe(false);
});

// V8 refuses a cache that was made under other flags, and the launcher sets one for some commands.
test.each([RENDER, 'render --all fleet', 'diff web.yaml node.yaml'])('%s keeps the code caches as they are', (args) => {
  const caches = () => readdirSync(bin).map((name) => [name, statSync(join(bin, name)).mtimeMs]);
  expect(shell(`flow ${args} > /dev/null`).status).toBe(0);
  const written = caches();
  expect(shell(`flow ${RENDER} > /dev/null && flow ${args} > /dev/null`).status).toBe(0);
  expect(caches()).toEqual(written);
});
