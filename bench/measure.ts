import { spawnSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';

/** A whole process to time. */
export interface Contender {
  readonly name: string;
  readonly command: readonly string[];
  /** Exit codes that mean it did its job. @default [0] */
  readonly exitCodes?: readonly number[];
  /** A file for what it prints, where that is too long for a string. */
  readonly stdoutFile?: string;
}

export interface Measurement {
  /** Median wall time. */
  readonly seconds: number;
  /** Median user and system time. */
  readonly cpuSeconds: number;
  readonly peakMib: number;
  /** What the last round printed, so that callers can check that the contenders agree. */
  readonly stdout: string;
}

/** Runs every contender once a round, in rotating order, so that all of them meet the same load. */
export function measure<Name extends string>(
  contenders: Readonly<Record<Name, Omit<Contender, 'name'>>>,
  rounds: number,
): Record<Name, Measurement> {
  const names = Object.keys(contenders) as Name[];
  const runs = new Map<Name, Measurement[]>(names.map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    const first = round % names.length;
    for (const name of [...names.slice(first), ...names.slice(0, first)]) {
      runs.get(name)?.push(runOnce({ name, ...contenders[name] }));
    }
  }
  return Object.fromEntries([...runs].map(([name, all]) => [name, summarize(all)])) as Record<Name, Measurement>;
}

/** Prints one result beside its target. */
export function report(
  what: string,
  value: number,
  target: { readonly atMost: number } | { readonly atLeast: number },
  unit = '×',
): void {
  const met = 'atMost' in target ? value <= target.atMost : value >= target.atLeast;
  const goal = 'atMost' in target ? `at most ${target.atMost}` : `at least ${target.atLeast}`;
  console.log(
    `${met ? 'met   ' : 'MISSED'} ${what}: ${value.toFixed(value < 100 ? 2 : 0)}${unit} (target: ${goal}${unit})`,
  );
}

function runOnce({ name, command, exitCodes = [0], stdoutFile }: Contender): Measurement {
  // Extra certificates add about 50 ms to every start of Node, and nothing here uses the network.
  const { NODE_EXTRA_CA_CERTS, ...env } = process.env;
  const stdout = stdoutFile === undefined ? 'pipe' : openSync(stdoutFile, 'w');
  const started = performance.now();
  const result = spawnSync('time', ['-f', '\n%U %S %M', ...command], {
    env,
    stdio: ['pipe', stdout, 'pipe'],
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
  });
  const seconds = (performance.now() - started) / 1000;
  if (stdout !== 'pipe') closeSync(stdout);
  if (result.error) throw result.error;
  if (!exitCodes.includes(result.status ?? -1)) throw new Error(`${name} failed:\n${result.stderr}`);
  const [user = 0, system = 0, peakKib = 0] = (result.stderr.trim().split('\n').at(-1) ?? '').split(' ').map(Number);
  return {
    seconds,
    cpuSeconds: user + system,
    peakMib: peakKib / 1024,
    stdout: stdout === 'pipe' ? result.stdout : '',
  };
}

function summarize(runs: readonly Measurement[]): Measurement {
  const median = (values: number[]): number => values.sort((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
  return {
    seconds: median(runs.map((run) => run.seconds)),
    cpuSeconds: median(runs.map((run) => run.cpuSeconds)),
    peakMib: Math.max(...runs.map((run) => run.peakMib)),
    stdout: runs.at(-1)?.stdout ?? '',
  };
}
