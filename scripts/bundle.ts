import { createHash } from 'node:crypto';
import { chmodSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, type Metafile, type Plugin, build, buildSync, transformSync } from 'esbuild';
import { assignSpreads } from './assign-spreads';

const ROOT = join(__dirname, '..');
const FOR_NODE = { absWorkingDir: ROOT, bundle: true, platform: 'node', target: 'node20' } satisfies BuildOptions;
// Names stay, for stack traces and for cdk8s, which tells objects apart by them.
const MINIFIED = { minifyWhitespace: true, minifySyntax: true, lineLimit: 200, legalComments: 'none' } as const;

/** js-yaml spreads only its options, into the parser's state. Node 20 reads an object that was made so a third slower. */
const FASTER_JS_YAML: Plugin = {
  name: 'faster-js-yaml',
  setup: (builder) => {
    builder.onLoad({ filter: /js-yaml\.mjs$/ }, ({ path }) => ({
      contents: assignSpreads(readFileSync(path, 'utf8')),
    }));
  },
};

/** Writes the command into a folder: its bundles, which start several times faster than its files, and their launcher. */
export async function bundleCommand(folder: string): Promise<void> {
  const [whole, render] = [join(folder, 'bundle.js'), join(folder, 'render.js')];
  const [check, diff] = [join(folder, 'check.js'), join(folder, 'diff.js')];
  // One copy, and not cdk8s' own as well: every start pays for the bundle's size.
  const metafile = await bundle('src/cli/main.ts', whole, { yaml: require.resolve('yaml') });
  await bundle('src/cli/main-check.ts', check);
  await bundle('src/cli/main-diff.ts', diff);
  await bundle('src/cli/main-render.ts', render, { yaml: './scripts/no-yaml.ts' });
  // All that `render` reads is values, which refuse the key `__proto__`.
  const assigning = assignSpreads(readFileSync(render, 'utf8'));
  writeFileSync(render, transformSync(assigning, { ...MINIFIED, target: FOR_NODE.target }).code);
  writeFileSync(join(folder, 'LICENSES.txt'), licences(metafile));

  const hash = createHash('sha256');
  for (const file of [whole, render, check, diff]) hash.update(readFileSync(file));
  const launcher = join(folder, 'cdk8s-flow.js');
  buildSync({
    ...FOR_NODE,
    entryPoints: ['src/cli/launcher.ts'],
    outfile: launcher,
    define: { BUNDLE_HASH: JSON.stringify(hash.digest('hex').slice(0, 16)) },
  });
  chmodSync(launcher, 0o755);
}

async function bundle(entryPoint: string, outfile: string, alias?: Record<string, string>): Promise<Metafile> {
  const options = { ...FOR_NODE, ...MINIFIED, entryPoints: [entryPoint], outfile, alias, plugins: [FASTER_JS_YAML] };
  return (await build({ ...options, metafile: true })).metafile;
}

/** The licences of the packages in the bundle, which must travel with their code. */
function licences({ inputs }: Metafile): string {
  const folders = Object.keys(inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  return [...new Set(folders)]
    .sort()
    .flatMap((folder) =>
      readdirSync(join(ROOT, folder))
        .filter((name) => /^(licen[cs]e|notice)/i.test(name))
        .map(
          (name) => `# ${folder.replace(/.*node_modules\//, '')}\n\n${readFileSync(join(ROOT, folder, name), 'utf8')}`,
        ),
    )
    .join('\n');
}
