import type { ValuesSources } from '../../helm/values/load';
import { type KeyDiagnostic, formatPath } from '../../helm/values/tree';
import type { KeyPath, Severity, Source } from '../../kube/diagnostic';
import { InputError, type Notify } from '../../kube/input-error';
import { startsWith } from '../../kube/manifest';
import { isDnsLabel, isDnsSubdomain } from '../../kube/rules/names';
import { LIVE_STAGE } from '../../platform/context';
import { checkValues } from './check';
import { type Reporter, findConflicts } from './conflicts';
import { CHART_NAME, type Values } from './schema/values';

const MAX_RELEASE_LENGTH = 53;
const VERIFIED_CHART_VERSIONS = ['1.5.52', '1.5.53'];
const CHART_VERSION = /^v?\d+\.\d+\.\d+([-+][\w.+-]*[A-Za-z\d])?$/;

/** What the command line says of a release, besides its name. */
export interface ReleaseInput extends ValuesSources {
  readonly namespace?: string;
  readonly chartVersion?: string;
  readonly strict?: boolean;
  /** Whether a stage may lack its version, which then comes from elsewhere. */
  readonly versionOptional?: boolean;
  /** Whether the namespace may come from elsewhere. */
  readonly namespaceOptional?: boolean;
}

/** A release with checked values. It is plain data, so `{ ...release, values }` is one with other values. */
export interface Release {
  readonly name: string;
  readonly namespace?: string;
  readonly chartVersion?: string;
  readonly values: Values;
  /** Keys that have no effect. */
  readonly ignored: readonly KeyDiagnostic[];
  /** Where a key was written. */
  readonly sourceOf: (path: KeyPath) => Source;
}

/** Merges and checks a release's values. Throws an `InputError` with every error, after it has given the warnings. */
export function readRelease(name: string, input: ReleaseInput, warn: Notify): Release {
  if (name.length > MAX_RELEASE_LENGTH || !isDnsSubdomain(name)) {
    throw new InputError({
      code: 'invalid-name',
      source: { argument: 'release name' },
      message: `${JSON.stringify(name)} is not a name that Helm allows`,
      fix: `use at most ${MAX_RELEASE_LENGTH} lower-case letters, digits, '-' and '.', with a letter or digit at each end`,
    });
  }
  checkFlags(input, warn);
  const { namespace, chartVersion, strict = false } = input;
  const { values, warnings, sourceOf, ...checked } = checkValues(input);
  const [errors, ignored] = [[...checked.errors], [...checked.ignored]];
  const reportTo =
    (problems: KeyDiagnostic[], code: string, severity: Severity): Reporter['error'] =>
    (path, message, fix) => {
      // A value that was refused is absent here, and must not be reported again as missing.
      if (checked.errors.some((error) => overlaps(error.path, path))) return;
      problems.push({ code, severity, path, source: sourceOf(path), message, fix });
    };
  const error = reportTo(errors, 'invalid-value', 'error');
  for (const stage of input.versionOptional ? [] : stagesWithoutVersion(values)) {
    const path = ['deployments', stage, 'version'];
    error(path, 'is missing', `pass --set ${formatPath(path)}=<image tag>`);
  }
  findConflicts(values, namespace !== undefined || input.namespaceOptional === true, {
    error,
    noEffect: reportTo(ignored, 'no-effect', 'warning'),
  });

  for (const warning of [...warnings, ...(strict ? [] : ignored)]) warn(warning);
  const problems = [...errors, ...(strict ? ignored : [])];
  if (problems.length > 0) throw new InputError(problems);
  return { name, namespace, chartVersion, values, ignored, sourceOf };
}

export function stagesWithoutVersion({ deployments = {} }: Values): string[] {
  return [...new Set([LIVE_STAGE, ...Object.keys(deployments)])].filter((stage) => !deployments[stage]?.version);
}

/** Checks the flags that hold for every release of a run. */
export function checkFlags({ namespace, chartVersion }: ReleaseInput, warn: Notify): void {
  if (namespace !== undefined && !isDnsLabel(namespace)) {
    throw new InputError({
      code: 'invalid-name',
      source: { argument: '--namespace' },
      message: `${JSON.stringify(namespace)} is no namespace`,
      fix: "use at most 63 lower-case letters, digits and '-', with a letter or digit at each end",
    });
  }
  if (chartVersion === undefined || VERIFIED_CHART_VERSIONS.includes(chartVersion)) return;
  const source = { argument: '--chart-version' };
  if (!CHART_VERSION.test(chartVersion)) {
    throw new InputError({
      code: 'invalid-value',
      source,
      message: `${JSON.stringify(chartVersion)} is no version`,
      fix: 'write it like 1.5.53',
    });
  }
  warn({
    code: 'unverified-chart-version',
    severity: 'warning',
    path: [],
    source,
    message: `${CHART_NAME} ${chartVersion} is not verified: it sets the label, and the objects are those of 1.5.53`,
    fix: 'compare the output with `helm get manifest` before you apply it',
  });
}

function overlaps(one: KeyPath, other: KeyPath): boolean {
  return startsWith(one, other) || startsWith(other, one);
}
