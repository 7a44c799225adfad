// What the benchmarks of `check` and `trim` share.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT, scratchFolder } from './fleet';
import type { Contender } from './measure';

export interface Generated {
  readonly cluster: string;
  readonly workloads: string;
}

/** An uneven cluster and workloads for it, from the generator in ../shared. */
export function generate(nodes: number, workloads: number, ...flags: string[]): Generated {
  const folder = scratchFolder();
  const generator = join(ROOT, '../shared/clusters/generate.mjs');
  execFileSync(process.execPath, [generator, `${nodes}`, `${workloads}`, folder, ...flags]);
  return { cluster: join(folder, 'cluster.json'), workloads: join(folder, 'workloads.json') };
}

export function parse(path: string): Omit<Contender, 'name'> {
  return { command: [process.execPath, '-e', "JSON.parse(fs.readFileSync(process.argv[1], 'utf8'))", path] };
}

/** Some workload fails a scenario in each benchmark, so the exit code is 1. */
export function check(manifests: string, cluster: string): Omit<Contender, 'name'> {
  const command = [process.execPath, join(ROOT, 'lib/bin/cdk8s-flow.js'), 'check', manifests, '--cluster', cluster];
  return { command: [...command, '--format', 'json'], exitCodes: [1] };
}
