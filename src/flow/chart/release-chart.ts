import { some } from '../../codegen/defaults';
import { compile } from '../../helm/chart/compile/compile';
import { type Definition, type Factory, defaultInput } from '../../helm/chart/compile/definition';
import { firstDifference } from '../../helm/chart/compile/difference';
import { RELEASE_NAMESPACE, defaultsOf } from '../../helm/chart/declare/shape';
import type { Files } from '../../helm/chart/folder';
import { releaseGuard } from '../../helm/chart/guards/guard';
import { chartFiles } from '../../helm/chart/print/files';
import { Evaluator } from '../../helm/chart/tree/evaluate';
import type { Tree } from '../../helm/chart/tree/tree';
import { mergeValues } from '../../helm/values/load';
import { type ValueNode, childOf, formatPath, isNull } from '../../helm/values/tree';
import type { KeyPath } from '../../kube/diagnostic';
import type { Notify } from '../../kube/input-error';
import { isRecord, startsWith, valueAt } from '../../kube/manifest';
import { LIVE_STAGE } from '../../platform/context';
import { Microservice } from '../../service/microservice';
import { CHART_VERSION } from '../platform';
import { findConflicts } from '../values/conflicts';
import { releaseProps } from '../values/props/service';
import { type Release, type ReleaseInput, readRelease } from '../values/release';
import { renderRelease } from '../values/render';
import { CHART_NAME, type Values } from '../values/schema/values';
import { BAKED_FILE, BAKED_HELPERS, bakedCheck, bakedDefaults, bakedValues } from './baked';
import { IGNORED_HELPERS, allowingIgnored, dropIgnored, ignoredFields, valuesByKey } from './ignored-fields';
import { LIVE_KEY_HELPERS, type LiveKey, formActions, liveKeys, shapeOfKeys } from './live-keys';

const NOTE =
  'The keys with a comment are live. The others are baked into the templates:\n' +
  'they are accepted as they are here, and to change one you run cdk8s-flow helm again.';

/** The files of the chart for one release of flow-generic values. Throws an `InputError` for what `render` refuses. */
export function releaseChartFiles(name: string, input: ReleaseInput, warn: Notify): Files {
  const release = readRelease(name, { ...input, versionOptional: true }, warn);
  const { root } = mergeValues(input, CHART_NAME);
  const nodeAt = (path: KeyPath): ValueNode | undefined =>
    path.reduce<ValueNode | undefined>((node, key) => node && childOf(node, key), root);
  const isUnquoted = (path: KeyPath): boolean => typeof valueAt(nodeAt(path), ['value']) !== 'string';
  const keys = liveKeys(release.values, isUnquoted);
  const ignored = ignoredFields(root).filter((field) => keys.some(({ path }) => startsWith(field.path, path)));
  const live = keys.map((key) => allowingIgnored(key, ignored));

  // For its errors, which name the lines of the values.
  renderRelease(
    withValues(release, live, ({ shape }) => (shape.default === '' ? 'required' : shape.default)),
    warn,
  );
  for (const { path } of live) warnOfRefusals(release, nodeAt(path), path, warn);

  const values = shapeOfKeys(live);
  const definition = {
    name,
    values,
    factories: [factoryOf(release, live)],
    releaseName: name,
    seesStandIns: true,
    isTrusted: true,
  };
  const baked = bakedValues(root, live);
  const written = live.reduce(
    (all, key) => (key.written ? put(all, key.path, key.written) : all),
    defaultsOf(values) as object,
  );
  const { before, after } = formActions(name, release.values);
  const files = chartFiles({
    metadata: {
      name,
      description: `${name}, with the values of ${CHART_NAME}`,
      version: release.chartVersion ?? CHART_VERSION,
    },
    values,
    tree: inOwnNamespace(definition, compile(definition), release.namespace),
    extension: {
      note: NOTE,
      defaults: merged(written, baked),
      before: [...(ignored.length > 0 ? [dropIgnored(name)] : []), bakedCheck(name, live), before],
      after: [after],
      helpers: new Map([...LIVE_KEY_HELPERS, ...BAKED_HELPERS, ...IGNORED_HELPERS]),
    },
  });
  const stages = Object.keys({ [LIVE_STAGE]: {}, ...release.values.deployments });
  const record = { values: baked, ignored: valuesByKey(ignored), defaults: Object.fromEntries(bakedDefaults(stages)) };
  return new Map([...files, [BAKED_FILE, `${JSON.stringify(record, undefined, 2)}\n`]]);
}

function factoryOf(baked: Release, live: readonly LiveKey[]): Factory {
  return (chart, given: Values, { namespace }) => {
    const release = { ...withValues(baked, live, ({ path }) => valueAt(given, path)), namespace };
    // A switch may bring baked keys into play that `render` would then refuse.
    findConflicts({ rollout: release.values.rollout, image: baked.values.image }, true, {
      error: (path, message, fix) => {
        throw new Error(`${formatPath(path)} ${message}. Fix: ${fix}.`);
      },
      noEffect: () => undefined,
    });
    // The mapping takes `resources` apart, which it cannot do with a stand-in.
    new Microservice(chart, 'service', { ...releaseProps(release), resources: some(given.resources) });
  };
}

/** An IAM role trusts an account's name, so a chart whose names depend on the namespace stays in the one that was given. */
function inOwnNamespace(definition: Definition, tree: Tree, namespace: string | undefined): Tree {
  const [one, other] = ['a', 'b'].map((tried) =>
    new Evaluator(tree.objects, defaultInput({ ...definition, namespace: tried })).manifests(),
  );
  if (namespace === undefined || !firstDifference(one, other)) return tree;
  return { ...tree, guards: [releaseGuard(RELEASE_NAMESPACE, namespace), ...tree.guards] };
}

/** Each live key replaces the checked one whole. */
function withValues(release: Release, live: readonly LiveKey[], dataOf: (key: LiveKey) => unknown): Release {
  return { ...release, values: live.reduce((values, key) => put(values, key.path, dataOf(key)), release.values) };
}

function put(base: object, [key = '', ...rest]: readonly string[], data: unknown): object {
  return { ...base, [key]: rest.length === 0 ? data : put(valueAt(base, [key]) ?? {}, rest, data) };
}

function merged(base: object, over: object): object {
  const entries = Object.entries(over as Record<string, unknown>).map(([key, value]): [string, unknown] => {
    const earlier = valueAt(base, [key]);
    return [key, isRecord(earlier) && isRecord(value) ? merged(earlier, value) : value];
  });
  return { ...base, ...Object.fromEntries(entries) };
}

/** Warns of what `render` can read in a live key, but the chart cannot once Helm has read the same file. */
function warnOfRefusals(release: Release, node: ValueNode | undefined, path: KeyPath, warn: Notify): void {
  const checked = valueAt(release.values, path);
  if (!node || checked === undefined || isNull(node)) return;
  const refused = (reading: string, fix: string): void => {
    const message = `${reading}, so the chart will refuse it from this file`;
    warn({ code: 'retyped-by-helm', severity: 'warning', path, source: node.source, message, fix });
  };
  if (node.shape !== 'scalar') {
    const children = node.shape === 'list' ? node.items.entries() : node.entries;
    for (const [key, child] of children) warnOfRefusals(release, child, [...path, key], warn);
  } else if (typeof checked === 'string' && typeof node.value !== 'string' && 'file' in node.source) {
    refused('Helm does not read it as text', 'quote it');
  } else if (typeof checked === 'boolean' && typeof node.value === 'string') {
    refused('Helm reads it as text', 'write true, without quotes');
  }
}
