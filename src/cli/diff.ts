import { Option } from 'commander';
import { InputError } from '../kube/input-error';
import { type DefineCommand, EXIT_FOUND } from './command';

const FORMATS = ['text', 'json', 'markdown', 'sarif'] as const;

interface DiffFlags {
  readonly cluster?: readonly string[];
  readonly zoneLabel?: string;
  readonly namespace: string;
  readonly exitCode?: true;
  readonly failOn?: 'error' | 'warning';
  readonly format: (typeof FORMATS)[number];
  readonly showPasswords?: true;
}

const EXAMPLES = `
Examples:
  cdk8s-flow diff base/dist dist
  helm get manifest web | cdk8s-flow diff - dist/web.k8s.yaml -n production
  kubectl get deploy,svc,cm -l app=web -o yaml | cdk8s-flow diff - dist/web.k8s.yaml
  cdk8s-flow diff base/dist dist --cluster cluster.json --fail-on error --format markdown`;

export const defineDiff: DefineCommand = (program, terminal) => {
  program
    .command('diff')
    .description('Say what changed between two sets of manifests, and what follows from it.')
    .argument('<old>', 'a file, a folder, or - for standard input')
    .argument('<new>', 'the same, after the change')
    .option(
      '--cluster <path>',
      'add the placement verdicts that change on this cluster, as for check (repeatable)',
      (path: string, paths?: readonly string[]) => [...(paths ?? []), path],
    )
    .option(
      '--zone-label <key>',
      'with --cluster: the node label that names a zone (default: topology.kubernetes.io/zone)',
    )
    .option('-n, --namespace <name>', 'the namespace of objects that name none', 'default')
    .option('--exit-code', 'exit 1 if any object changed')
    .addOption(
      new Option('--fail-on <severity>', 'exit 1 on a consequence this severe, or more').choices(['error', 'warning']),
    )
    .addOption(new Option('--format <format>', 'how to print').choices(FORMATS).default('text'))
    .option('--show-passwords', "print what looks like a password; a Secret's values stay hidden")
    .addHelpText('after', EXAMPLES)
    .action(async (oldPath: string, newPath: string, flags: DiffFlags) => {
      if ([oldPath, newPath, ...(flags.cluster ?? [])].filter((path) => path === '-').length > 1) {
        throw new InputError({
          code: 'bad-usage',
          source: { argument: '-' },
          message: 'standard input can be read only once',
          fix: 'save one input to a file',
        });
      }
      if (flags.zoneLabel !== undefined && !flags.cluster) {
        throw new InputError({
          code: 'bad-usage',
          source: { argument: '--zone-label' },
          message: 'has no effect alone',
          fix: 'add --cluster, or drop it',
        });
      }
      const diff = await import('../diff/index.js');
      const [before, after] = diff.readSides(oldPath, newPath, flags.namespace, terminal.notify);
      let report = diff.compareSides(before, after);
      if (flags.cluster) {
        const { readClusterFiles } = await import('../placement/input/read-cluster.js');
        const { withPlacement } = await import('../diff/placement.js');
        const { namespace, zoneLabel } = flags;
        report = withPlacement(report, before, after, {
          cluster: readClusterFiles(flags.cluster, terminal.notify),
          namespace,
          zoneLabel,
        });
      }

      const { formatText: text, formatJson: json, formatMarkdown: markdown } = diff;
      // SARIF needs node:crypto, which is slow to load.
      const format =
        flags.format === 'sarif'
          ? (await import('../diff/format-sarif.js')).formatSarif
          : { text, json, markdown }[flags.format];
      const shown = flags.format === 'json' || flags.showPasswords ? report : diff.withPasswordsHidden(report);
      terminal.out(format(shown, terminal.colour));
      const { failOn } = flags;
      const failed = failOn && report.changes.some((change) => diff.hasSeverity(change, 'error', failOn));
      if (failed || (flags.exitCode && report.changes.length > 0)) terminal.exitWith(EXIT_FOUND);
    });
};
