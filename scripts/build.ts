// Writes lib/: the library as tsc compiles it, and the command.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exports as entries, name, version } from '../package.json';
import { bundleCommand } from './bundle';
import { removeUnreachedDeclarations } from './declarations';

const ROOT = join(__dirname, '..');

rmSync(join(ROOT, 'lib'), { recursive: true, force: true });
execFileSync(process.execPath, [require.resolve('typescript/bin/tsc'), '-p', 'tsconfig.build.json'], {
  cwd: ROOT,
  stdio: 'inherit',
});
// tsc copies package.json, of which the library reads these. Tools would take the rest for a second package.
writeFileSync(join(ROOT, 'lib/package.json'), JSON.stringify({ name, version }));
removeUnreachedDeclarations(
  join(ROOT, 'lib'),
  Object.values(entries).flatMap((entry) => (typeof entry === 'string' ? [] : join(ROOT, entry.types))),
);
void bundleCommand(join(ROOT, 'lib/bin'));
