// Topology keys nest, as hosts do in zones, so their domains form a tree.
import { groupBy } from '../../../kube/collections';
import { at, sumOf, unique } from '../../collections';
import { type NodeClass, type Problem, viewOf } from './problem';
import type { Rule } from './rules';

/** The whole cluster, the nodes that share a topology value, or, as a leaf, a class of nodes. */
export interface Domain {
  /** The same for the same domain in every event. */
  readonly id: string;
  /** How many domains like it its parent has. Under a rule that is per node, a leaf is one node of its class. */
  readonly copies: number;
  readonly children: readonly Domain[];
  readonly classes: readonly NodeClass[];
  /** The rules of which it is a domain, and the pods that each counts there and that never move. */
  readonly rules: readonly RuleInDomain[];
}

export interface RuleInDomain {
  readonly rule: Rule;
  readonly fixedPods: number;
}

/** The rules on one topology key. */
export type Tier = readonly [Rule, ...Rule[]];

/** The tiers of the tree, from the top. Rules on a key that cuts across them are left out. */
export function tiersOf({ rules, classes }: Problem): Tier[] {
  const valuesOf = ([rule]: Tier): (string | undefined)[] => classes.map((nodeClass) => viewOf(nodeClass, rule).domain);
  const nests = (tier: Tier, depth: number, tiers: readonly Tier[]): boolean => {
    const parents = classes.map((nodeClass) =>
      JSON.stringify(tiers.slice(0, depth).map(([rule]) => viewOf(nodeClass, rule).domain)),
    );
    const parentOf = new Map(valuesOf(tier).map((value, index) => [value, parents[index]]));
    return valuesOf(tier).every((value, index) => value === undefined || parentOf.get(value) === parents[index]);
  };
  const isZones = (tier: Tier): number =>
    Number(valuesOf(tier).every((value, index) => value === at(classes, index).zone));
  // Of two keys that cut across each other, the zones are kept, as the report is about them.
  return [
    ...groupBy(
      rules.filter(({ perNode }) => !perNode),
      ({ topologyKey }) => topologyKey,
    ).values(),
  ]
    .sort((one, other) => isZones(other) - isZones(one))
    .reduce<Tier[]>((tiers, tier) => {
      const widened = [...tiers, tier].sort(
        (one, other) => unique(valuesOf(one)).length - unique(valuesOf(other)).length,
      );
      return widened.every(nests) ? widened : tiers;
    }, []);
}

export function treeOf({ rules, perNode }: Problem, tiers: readonly Tier[], allClasses: readonly NodeClass[]): Domain {
  const rulesIn = (candidates: readonly Rule[], classes: readonly NodeClass[], copies: number): RuleInDomain[] =>
    candidates
      .filter((rule) => classes.some((nodeClass) => viewOf(nodeClass, rule).counted))
      .map((rule) => ({
        rule,
        fixedPods: sumOf(classes, (nodeClass) => viewOf(nodeClass, rule).fixedPods * nodeClass.size) / copies,
      }));
  const leafOf = (nodeClass: NodeClass): Domain => {
    const copies = perNode ? nodeClass.size : 1;
    const ofNodes = rulesIn(
      rules.filter((rule) => rule.perNode),
      [nodeClass],
      copies,
    );
    return { id: nodeClass.id, copies, children: [], classes: [nodeClass], rules: ofNodes };
  };
  const childrenOf = (parent: string, classes: readonly NodeClass[], depth: number): Domain[] => {
    const tier = tiers[depth];
    if (!tier) return classes.map(leafOf);
    return [...groupBy(classes, (nodeClass) => viewOf(nodeClass, tier[0]).domain)].map(([value, inside]) => {
      const id = `${parent}/${JSON.stringify(value ?? null)}`;
      return {
        id,
        copies: 1,
        children: childrenOf(id, inside, depth + 1),
        classes: inside,
        rules: rulesIn(tier, inside, 1),
      };
    });
  };
  const classes = allClasses.filter(({ size }) => size > 0);
  return { id: '', copies: 1, children: childrenOf('', classes, 0), classes, rules: [] };
}

/** A domain and all that lie in it, parents first. */
export function domainsIn(domain: Domain): Domain[] {
  return [domain, ...domain.children.flatMap(domainsIn)];
}

/** The class of a leaf. */
export function classOf({ children, classes }: Domain): NodeClass | undefined {
  return children.length === 0 ? classes[0] : undefined;
}
