import { deepStrictEqual, ok } from 'node:assert';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { objectKey } from '../src/kube/manifest';
import type { SourcedManifest } from '../src/kube/read-manifests';
import type { Measurement } from './measure';

export const ROOT = join(__dirname, '..');

const scratch = mkdtempSync(join(tmpdir(), 'cdk8s-flow-bench-'));
process.on('exit', () => {
  rmSync(scratch, { recursive: true, force: true });
});

/** A folder that is removed when the benchmark ends. */
export function scratchFolder(): string {
  return mkdtempSync(join(scratch, 'folder-'));
}

/** Throws unless both hold the same objects, in any order. */
export function assertAgree(ours: readonly SourcedManifest[], theirs: readonly SourcedManifest[]): void {
  const byKey = (side: readonly SourcedManifest[]): Map<string, unknown> =>
    new Map(side.map(({ manifest }) => [objectKey(manifest, ''), manifest]));
  ok(ours.length > 0);
  deepStrictEqual(byKey(ours), byKey(theirs));
}

export function printMeasurements(measurements: Readonly<Record<string, Measurement>>): void {
  for (const [name, { seconds, cpuSeconds, peakMib }] of Object.entries(measurements)) {
    console.log(
      `       ${name}: ${seconds.toFixed(3)} s, ${cpuSeconds.toFixed(2)} s of CPU, ${peakMib.toFixed(0)} MiB`,
    );
  }
}
