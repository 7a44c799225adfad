import { groupBy } from '../../kube/collections';
import { MIN_READY_ANNOTATION, isBelowMajority, majorityOf } from '../report/min-ready';
import { EVENTS } from '../report/phrases';
import type { Scenario } from '../report/types';
import type { Finder, Found } from './finding';

const rule = 'below-majority';

/** A StatefulSet often holds a quorum, but only its owner knows. Once it says what it needs, that is downtime. */
export const belowMajority: Finder = {
  rules: [rule],
  find: ({ workloads, controllers }) => {
    const undeclared = new Set(
      controllers
        .filter(({ kind, annotations }) => kind === 'StatefulSet' && !(MIN_READY_ANNOTATION in annotations))
        .map(({ key }) => key),
    );
    return workloads.flatMap(({ key, scenarios }): Found[] => {
      if (!undeclared.has(key)) return [];
      const below = scenarios.filter((result) => !result.downtime && isBelowMajority(result));
      return [...groupBy(below, ({ scenario }) => scenario).values()].map((results) => {
        const { scenario, replicas, lowestReady } = results.reduce((worst, other) =>
          Number(other.lowestReady) < Number(worst.lowestReady) ? other : worst,
        );
        return {
          rule,
          severity: 'info',
          object: key,
          message: `${EVENTS[scenario]} can leave ${lowestReady ?? 0} of ${replicas} pods ready, less than a majority`,
          fix: `if it needs a quorum, ${remedyFor(scenario, replicas - majorityOf(replicas))}, and annotate it with ${MIN_READY_ANNOTATION}: majority`,
        };
      });
    });
  },
};

function remedyFor(scenario: Scenario, spare: number): string {
  if (scenario === 'drain') return `give it a disruption budget with maxUnavailable: ${spare}`;
  return scenario === 'rollout'
    ? `lower maxUnavailable in its update strategy to ${spare}`
    : 'spread an odd number of replicas evenly over three zones';
}
