#!/usr/bin/env node
// Starts the bundled command from V8's code cache, which Node 20 does not keep by itself. The cache lies beside the
// bundle, so it can be changed only by those who can change the bundle. Where that is read-only, there is none.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { gunzipSync, gzipSync } from 'node:zlib';

/** Filled in by the build: V8 tells one source from another only by its length. */
declare const BUNDLE_HASH: string;

// The cache holds the functions that ran, so each command has its own.
const command = /^(render|import|helm|check|trim|diff)$/.exec(process.argv[2] ?? '')?.[0] ?? 'other';
const isFleet = command === 'render' && process.argv.some((word) => word.startsWith('--all'));
const filename = join(__dirname, ['render', 'check', 'diff'].includes(command) ? `${command}.js` : 'bundle.js');
const cacheName = isFleet ? 'fleet' : command;
const cacheFile = join(__dirname, `${cacheName}-${BUNDLE_HASH}-${process.version}-${process.arch}.cache`);

// These run much code for a few seconds. Node 20 would spend nearly half of their CPU time on optimising functions
// that are soon done with, so it is told to wait about four times as long. A cache is only valid under its own flags.
if ((isFleet || ['check', 'diff', 'helm'].includes(command)) && process.version.startsWith('v20.')) {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loading it would slow the other commands' start
  (require('node:v8') as typeof import('node:v8')).setFlagsFromString('--interrupt-budget=300000');
}

function ignoringFailure<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

// V8 trusts a cache, and crashes on a damaged one. So it is kept as gzip, uncompressed, for the checksum. That also
// tells one that was cut short, so it is written in place, and leaves no temporary file.
const cachedData = ignoringFailure(() => {
  const stored = readFileSync(cacheFile);
  return gunzipSync(stored, { chunkSize: stored.length });
});
const script = new Script(`(function(require,__dirname){${readFileSync(filename, 'utf8')}\n})`, {
  filename,
  cachedData,
});
if (!cachedData || script.cachedDataRejected) {
  process.on('exit', (code) => {
    if (code > 1 || process.argv.some((word) => word === '--help' || word === '-h')) return;
    ignoringFailure(() => {
      writeFileSync(cacheFile, gzipSync(script.createCachedData(), { level: 0 }));
    });
  });
}
(script.runInThisContext() as (load: NodeJS.Require, folder: string) => void)(require, __dirname);
