// What holds for many objects, said once.
import { groupBy } from '../../kube/collections';
import { unique } from '../collections';
import type { Level } from './gate';
import { EVENTS, IN_BASELINE } from './phrases';
import { type Problem, isAccepted } from './problems';
import { type FileLine, SCENARIOS } from './types';
import { nameIn, plural } from './words';

export interface ProblemGroup extends Pick<Problem, 'level' | 'fails' | 'waived' | 'inBaseline'> {
  /** The scenarios, or the finding's id. */
  readonly title: string;
  readonly objects: readonly string[];
  /** The same, as short as they can be and still tell the report's objects apart. */
  readonly names: readonly string[];
  /** Where there is one object. */
  readonly source: FileLine | undefined;
  /** What happens, why, and the fix, by label. The first has none. */
  readonly notes: readonly (readonly [label: string, text: string])[];
  readonly problems: readonly Problem[];
}

const NEED_NO_CHANGE: readonly Level[] = ['needs-nodes', 'inherent'];

type Problems = readonly [Problem, ...Problem[]];

/**
 * How far the problems that do not fail the check are joined, with one that stands for all: `never` unless they say the
 * same, `by-rule` for findings and for verdicts that ask for no change, or also `by-scenario`.
 */
export type Folding = 'never' | 'by-rule' | 'by-scenario';

export interface Grouping {
  readonly folding: Folding;
  /** Leaves out verdicts and downtime, for a report that has each workload's own part. */
  readonly onlyFindings: boolean;
}

/** Joins problems of one cause and one fix, and keeps their order. */
export function groupsOf(all: readonly Problem[], { folding, onlyFindings }: Grouping): ProblemGroup[] {
  const problems = withoutRepeatedFixes(folding === 'never' ? all : underStuckDeploys(all)).filter(
    ({ scenario }) => !(onlyFindings && scenario),
  );
  const likeness = (problem: Problem): string =>
    JSON.stringify([problem.level, problem.waived, problem.inBaseline, causeOf(problem, folding)]);
  const byObject = groupBy(problems, (problem) => `${problem.object} ${likeness(problem)}`).values();
  const alike = groupBy(byObject, (ofObject) => {
    const [first] = ofObject;
    return `${isFolded(first, folding) ? '' : titleOf(ofObject)} ${likeness(first)}`;
  });
  const workloadNames = shortNames(problems.filter(({ scenario }) => scenario));
  const objectNames = shortNames(problems);
  return [...alike.values()].map(([[first, ...more], ...others]) =>
    groupOf([first, ...more, ...others.flat()], first.scenario ? workloadNames : objectNames),
  );
}

function isFolded({ fails, scenario, level }: Problem, folding: Folding): boolean {
  if (fails || folding === 'never') return false;
  return folding === 'by-scenario' || !scenario || NEED_NO_CHANGE.includes(level);
}

function causeOf(problem: Problem, folding: Folding): unknown[] {
  const { level, scenario, rule, message, reason, fix } = problem;
  if (isFolded(problem, folding)) return NEED_NO_CHANGE.includes(level) ? [] : [rule];
  return scenario ? [reason, fix] : [rule, message, fix];
}

/** What follows a stuck deploy is stuck for the same reason, and its downtime says nothing more. */
function underStuckDeploys(problems: readonly Problem[]): Problem[] {
  return problems.flatMap((problem) => {
    const { stuckDeploy, level, fails } = problem;
    if (stuckDeploy && level === 'stuck') return { ...problem, reason: stuckDeploy.reason, fix: stuckDeploy.fix };
    return stuckDeploy && level === 'downtime' && !fails ? [] : problem;
  });
}

/** Gives a key's name alone, where no other of these objects has that name. */
function shortNames(problems: readonly Problem[]): (key: string) => string {
  const keysByName = groupBy(unique(problems.map(({ object }) => object)), nameIn);
  return (key) => (keysByName.get(nameIn(key))?.length === 1 ? nameIn(key) : key);
}

/** The last line of a report: whether the check fails, and on how many objects. */
export function conclusionOf(problems: readonly Problem[]): string {
  const failing = problems.filter(({ fails }) => fails);
  const known = problems.filter(({ inBaseline }) => inBaseline).length;
  const baseline = known > 0 ? ` The baseline accepts ${plural(known, 'result')}.` : '';
  const hasDowntime = problems.some((problem) => problem.level === 'downtime' && !isAccepted(problem));
  if (failing.length === 0) return `The check passes${hasDowntime ? ', with downtime' : ''}.${baseline}`;
  const counts = [...groupBy(failing, ({ level }) => level)].map(([level, ofLevel]) => {
    const { length } = unique(ofLevel.map(({ object }) => object));
    if (level === 'error' || level === 'warning') return `${plural(length, 'object')} with ${level}s`;
    return `${plural(length, 'workload')} ${level === 'downtime' ? 'with downtime' : level}`;
  });
  return `The check fails: ${counts.join(', ')}.${baseline}`;
}

/** A finding does not repeat the fix of its workload's scenario. */
function withoutRepeatedFixes(problems: readonly Problem[]): Problem[] {
  const fixOf = ({ object, fix }: Problem): string => `${object} ${fix ?? ''}`;
  const given = new Set(problems.filter(({ scenario }) => scenario).map(fixOf));
  return problems.map((problem) =>
    !problem.scenario && !problem.fails && given.has(fixOf(problem)) ? { ...problem, fix: undefined } : problem,
  );
}

function titleOf(problems: Problems): string {
  const scenarios = SCENARIOS.filter((name) => problems.some(({ scenario }) => scenario === name));
  return scenarios.join(', ') || problems[0].rule;
}

function groupOf(problems: Problems, shorten: (key: string) => string): ProblemGroup {
  const example = commonest(problems);
  const { level, fails, waived, inBaseline, source, reason, fix } = example;
  const objects = unique(problems.map(({ object }) => object));
  const notes: (readonly [string, string | undefined])[] = [
    ['', whatHappens(problems, example, shorten)],
    ['why', reason],
    ['fix', fix],
    ['waived', waived],
    ['baseline', inBaseline && IN_BASELINE],
  ];
  return {
    level,
    fails,
    waived,
    inBaseline,
    title: titleOf(problems),
    objects,
    names: objects.map(shorten),
    source: objects.length === 1 ? source : undefined,
    notes: notes.flatMap(([label, text]) => (text ? [[label, text] as const] : [])),
    problems,
  };
}

/** The first problem of the cause that most have; one with a fix, if any has one. */
function commonest(problems: Problems): Problem {
  const withFix = problems.filter(({ fix }) => fix);
  const byCause = groupBy(withFix.length > 0 ? withFix : problems, ({ reason, fix }) => `${reason ?? ''} ${fix ?? ''}`);
  return [...byCause.values()].reduce((most, other) => (other.length > most.length ? other : most))[0];
}

function whatHappens(problems: Problems, example: Problem, shorten: (key: string) => string): string {
  const { level, object, message, reason, fix } = example;
  const { length } = unique(problems.map((problem) => problem.message));
  const isOneObject = problems.every((problem) => problem.object === object);
  const isOneCause = problems.every((problem) => problem.reason === reason && problem.fix === fix);
  if (level === 'downtime' && !(isOneObject && length === 1)) {
    const events = unique(problems.flatMap(({ scenario }) => (scenario ? EVENTS[scenario] : [])));
    const left = problems.every(({ lowestReady }) => lowestReady === 0) ? 'no pod' : 'too few pods';
    const whose = isOneCause || isOneObject ? '' : `; for example, in ${shorten(object)}`;
    return `${events.join(events.length > 2 ? ', or ' : ' or ')} can leave ${left} ready${whose}`;
  }
  if (isOneObject) return length === 1 ? message : `${message} (and ${length - 1} more like it)`;
  return length === 1 && isOneCause ? message : `for example, ${shorten(object)}: ${message}`;
}
