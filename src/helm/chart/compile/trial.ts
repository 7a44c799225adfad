import type { Diagnostic, KeyPath } from '../../../kube/diagnostic';
import { InputError } from '../../../kube/input-error';
import { objectKey } from '../../../kube/manifest';
import type { Manifest } from '../../../kube/types';
import { formatPath } from '../../values/tree';
import { valueProblem } from '../declare/shape';
import { failuresOf } from '../guards/evaluate';
import { type ChartInput, Evaluator } from '../tree/evaluate';
import { type Field, type Guard, type Tree, fingerprint, valuesIn } from '../tree/tree';
import type { Change, Definition } from './definition';
import { firstDifference } from './difference';
import { withOmissions } from './learn';
import { type Run, trySynthesize } from './run';
import { changed } from './samples';

/** How a synth with real values compares with the tree. */
export interface Outcome {
  readonly run: Run | undefined;
  /** The tree's objects, without the empty fields that this synth left out. */
  readonly objects: readonly Field[];
  /** Where the two differ, if they do. */
  readonly difference: string | undefined;
  /** The same as a path, which starts with an object's index. */
  readonly at?: KeyPath;
  /** Whether synth refuses the changed values, and did not refuse the others for the same reason. */
  readonly isRefused: boolean;
}

export interface Culprit extends Outcome {
  readonly change: Change;
  /** False if it takes other changes as well. */
  readonly isAlone: boolean;
}

export const differs = ({ difference }: Outcome): boolean => difference !== undefined;

/** Synthesizes with real values, to see that the factory and the constructs only pass values on. */
export class Trial {
  /** With no change. */
  readonly baseRun: Run | undefined;
  private readonly knownErrors: ReadonlySet<string>;
  private readonly runs = new WeakMap<readonly Change[], Run | undefined>();

  constructor(
    private readonly definition: Definition,
    readonly base: ChartInput,
  ) {
    this.baseRun = trySynthesize(definition, base);
    this.knownErrors = new Set(this.baseRun?.errors.map(reasonOf));
  }

  run(changes: readonly Change[]): Run | undefined {
    if (changes.length === 0) return this.baseRun;
    if (!this.runs.has(changes)) this.runs.set(changes, trySynthesize(this.definition, changed(this.base, changes)));
    return this.runs.get(changes);
  }

  /** With `learn`, an empty field that the synth leaves out is no difference. */
  outcome(given: readonly Field[], changes: readonly Change[], { learn = false } = {}): Outcome {
    const run = this.run(changes);
    if (!run) return { run, objects: given, difference: 'whether it throws', isRefused: true };
    const input = changed(this.base, changes);
    const canLearn = learn && run.manifests.length === given.length;
    const objects = canLearn ? withOmissions(given, run.manifests, new Evaluator(given, input)) : given;
    const expected = new Evaluator(objects, input).manifests();
    const difference = describeDifference(expected, run.manifests);
    return {
      run,
      objects,
      difference,
      at: difference === undefined ? undefined : firstDifference(expected, run.manifests),
      isRefused: run.errors.some((error) => !this.knownErrors.has(reasonOf(error))),
    };
  }

  /** Without the changes for which a guard would make Helm fail. */
  accepted(tree: Tree, changes: readonly Change[]): Change[] {
    const failing = (input: ChartInput): Guard[] => failuresOf(tree, input).map(({ guard }) => guard);
    const anyway = new Set(failing(this.base));
    const guarded = failing(changed(this.base, changes)).flatMap((guard) =>
      anyway.has(guard) ? [] : valuesIn(guard.args),
    );
    const paths = new Set(guarded.map(({ path }) => fingerprint(path)));
    return changes.filter(({ path }) => !paths.has(fingerprint(path)));
  }
}

/** The changes that `fails` is due to. One synth clears them all, and nearly always does. */
export function culpritsAmong(
  changes: readonly Change[],
  outcomeOf: (some: readonly Change[]) => Outcome,
  fails: (outcome: Outcome) => boolean = differs,
): Culprit[] {
  const [first] = changes;
  const outcome = first && outcomeOf(changes);
  if (!first || !outcome || !fails(outcome)) return [];
  if (changes.length === 1) return [{ ...outcome, change: first, isAlone: true }];
  const middle = Math.ceil(changes.length / 2);
  const found = [changes.slice(0, middle), changes.slice(middle)].flatMap((half) =>
    culpritsAmong(half, outcomeOf, fails),
  );
  if (found.length > 0) return found;
  const last = changes.find((_, index) => index >= middle && fails(outcomeOf(changes.slice(0, index + 1))));
  return [{ ...outcome, change: last ?? first, isAlone: false }];
}

export function refuseCulprits(culprits: readonly Culprit[]): void {
  if (culprits.length === 0) return;
  throw new InputError(
    culprits.map(({ change, difference = '' }) =>
      valueProblem(
        'computed-value',
        change.path,
        `the factory computes with it, or a construct does: it decides ${difference}, which Helm could not follow`,
        "make it a constant, a live.flag or a live.choice, or declare its parts, such as an image's repository and tag",
      ),
    ),
  );
}

/** Indexes and made-up names are left out, since they shift with the values. */
function reasonOf({ code, source, path }: Diagnostic): string {
  return JSON.stringify([code, source, path.filter((step) => typeof step === 'string' && !/\d/.test(step))]);
}

/** Where a synth differs from the manifests of a whole chart, whose objects are in no particular order. */
export function differenceFrom(run: Run, manifests: readonly Manifest[]): string | undefined {
  const sorted = (objects: readonly Manifest[]): Manifest[] =>
    [...objects].sort((one, other) => objectKey(one, '').localeCompare(objectKey(other, '')));
  return describeDifference(sorted(manifests), sorted(run.manifests));
}

function describeDifference(expected: readonly Manifest[], actual: readonly Manifest[]): string | undefined {
  if (expected.length !== actual.length) return 'which objects there are';
  const [index, ...path] = firstDifference(expected, actual) ?? [];
  return index === undefined ? undefined : `${formatPath(path)} of the ${actual[Number(index)]?.kind ?? 'object'}`;
}
