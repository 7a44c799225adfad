// `check --format json` with 600 workloads on 5,000 nodes, whose report is longer than Node's longest string.
import { strictEqual } from 'node:assert';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MIB } from '../src/kube/read-text';
import { check, generate, parse } from './check-runs';
import { printMeasurements, scratchFolder } from './fleet';
import { measure, report } from './measure';

const WORKLOADS = 600;

function occurrences(bytes: Buffer, text: string): number {
  let count = 0;
  for (let at = bytes.indexOf(text); at >= 0; at = bytes.indexOf(text, at + 1)) count++;
  return count;
}

const { cluster, workloads } = generate(5000, WORKLOADS, '--style', 'lean');
const stdoutFile = join(scratchFolder(), 'report.json');
const runs = measure({ parsing: parse(cluster), check: { ...check(workloads, cluster), stdoutFile } }, 1);
const written = readFileSync(stdoutFile);
strictEqual(occurrences(written, '\n      "scenarios": ['), WORKLOADS);
strictEqual(written.subarray(-3).toString(), '\n}\n');

printMeasurements(runs);
const RESULT = '\n          "verdict": ';
const results = occurrences(written, RESULT);
console.log(`       the report has ${results} results in ${(written.length / MIB).toFixed(0)} MiB`);
report('unknown results', (100 * occurrences(written, `${RESULT}"unknown"`)) / results, { atMost: 2 }, '%');
