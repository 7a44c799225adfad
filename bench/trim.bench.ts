// `trim` on the dump of the largest cluster that Kubernetes supports, and on a large one in YAML with a comment on top.
import { strictEqual } from 'node:assert';
import { appendFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MIB } from '../src/kube/read-text';
import { toYaml } from '../src/kube/yaml/write';
import { generate, parse } from './check-runs';
import { ROOT, printMeasurements } from './fleet';
import { measure, report } from './measure';

const trim = (dump: string): { command: string[] } => ({
  command: [process.execPath, join(ROOT, 'lib/bin/cdk8s-flow.js'), 'trim', dump],
});
const itemsOf = (json: string): { kind: string }[] => (JSON.parse(json) as { items: { kind: string }[] }).items;

/** As kubectl prints it, with 30 pods a node. */
const jsonDump = (nodes: number): string => generate(nodes, 0, '--only', 'cluster').cluster;

function asYaml(dump: string): string {
  const path = dump.replace(/json$/, 'yaml');
  writeFileSync(path, '# The cluster before its upgrade\napiVersion: v1\nitems:\n');
  for (const item of itemsOf(readFileSync(dump, 'utf8'))) appendFileSync(path, toYaml([item]));
  appendFileSync(path, 'kind: List\n');
  return path;
}

const [small, large] = [jsonDump(500), jsonDump(5000)];
const yaml = asYaml(small);
const runs = measure(
  {
    'parse 500 nodes': parse(small),
    'trim 500 nodes': trim(small),
    'trim 500 nodes in YAML': trim(yaml),
    'trim 5,000 nodes': trim(large),
  },
  1,
);
const kept = itemsOf(runs['trim 5,000 nodes'].stdout);
strictEqual(kept.filter(({ kind }) => kind === 'Node').length, 5000);
strictEqual(runs['trim 500 nodes in YAML'].stdout === runs['trim 500 nodes'].stdout, true);

printMeasurements(runs);
const [largeMib, yamlMib] = [large, yaml].map((path) => (statSync(path).size / MIB).toFixed(0));
console.log(
  `       5,000 nodes and ${kept.length - 5000} pods take ${largeMib ?? ''} MiB, and the YAML ${yamlMib ?? ''} MiB`,
);
report('trim of 5,000 nodes, peak memory', runs['trim 5,000 nodes'].peakMib, { atMost: 1024 }, ' MiB');
report('trim of 500 nodes in YAML, peak memory', runs['trim 500 nodes in YAML'].peakMib, { atMost: 1024 }, ' MiB');
report('trim, 5,000 nodes / 500', runs['trim 5,000 nodes'].seconds / runs['trim 500 nodes'].seconds, { atMost: 12 });
