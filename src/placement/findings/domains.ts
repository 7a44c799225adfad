import { cached, groupBy } from '../../kube/collections';
import { labelValue } from '../../kube/selector';
import type { NodeFacts } from '../report/judgement';

export interface Domain {
  /** `key=value`. */
  readonly name: string;
  readonly nodes: readonly NodeFacts[];
  readonly hasCordon: boolean;
}

/** How topology keys divide the nodes. Each key is worked out once, as many workloads share it. */
export class Domains {
  private readonly byKey = new Map<string, { domains: Domain[]; keyless: NodeFacts[] }>();

  constructor(private readonly nodes: readonly NodeFacts[]) {}

  of(key: string): readonly Domain[] {
    return this.divide(key).domains;
  }

  nodesWithout(key: string): readonly NodeFacts[] {
    return this.divide(key).keyless;
  }

  private divide(key: string): { domains: Domain[]; keyless: NodeFacts[] } {
    return cached(this.byKey, key, () => {
      const groups = groupBy(this.nodes, ({ labels }) => labelValue(labels, key));
      const values = [...groups.keys()].filter((value) => value !== undefined).sort();
      const domains = values.map((value) => {
        const nodes = groups.get(value) ?? [];
        return { name: `${key}=${value}`, nodes, hasCordon: nodes.some(({ cordoned }) => cordoned) };
      });
      return { domains, keyless: groups.get(undefined) ?? [] };
    });
  }
}
