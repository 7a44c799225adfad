import { groupBy } from '../../kube/collections';
import type { PodRange, Verdict } from '../report/types';

/** How one event ends for one workload. */
export interface Outcome {
  readonly verdict: Verdict;
  readonly placed: PodRange;
  readonly surviving?: PodRange;
  readonly lowestReady?: number;
  /** The most pods that the event itself takes down at once, and that preemption adds to them. */
  readonly mostDown: number;
  readonly mostPreempted: number;
  readonly inherent?: boolean;
  readonly reason?: string;
  readonly example?: string;
  /** A pod has no node in the run that gave the reason. */
  readonly isShort?: boolean;
  /** Room was among the causes. */
  readonly lacksRoom?: boolean;
  /** The verdict is `unknown` only because the search ran out. */
  readonly gaveUp?: boolean;
  /** More nodes would cure it, but these pools are at their limits. */
  readonly fullPools?: readonly string[];
}

/** What holds for each of some zones or nodes. A deploy and a rollout have no targets. */
export interface Targeted<Result = Outcome> {
  readonly targets: readonly string[];
  readonly result: Result;
}

/** Lays several answers for the same targets side by side. */
export function sideBySide<Result>(lists: readonly (readonly Targeted<Result>[])[]): Targeted<Result[]>[] {
  const [first = []] = lists;
  if (lists.length === 1) return first.map(({ targets, result }) => ({ targets, result: [result] }));
  if (first.every(({ targets }) => targets.length === 0))
    return first.map(() => ({ targets: [], result: lists.flat().map(({ result }) => result) }));
  const places = lists.map(
    (list) => new Map(list.flatMap(({ targets }, place) => targets.map((target) => [target, place]))),
  );
  const alike = groupBy(
    first.flatMap(({ targets }) => targets),
    (target) => places.map((ofList) => ofList.get(target)).join(),
  );
  return [...alike.values()].map((targets) => ({
    targets,
    result: lists.flatMap((list, index) => list[places[index]?.get(targets[0]) ?? -1]?.result ?? []),
  }));
}
