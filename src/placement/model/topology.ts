// How a workload's topology keys divide the nodes.
import { cached, groupBy } from '../../kube/collections';
import { labelValue } from '../../kube/selector';
import { type Pod, termMatches, topologyKeysOf } from './pod';
import type { NodeGroup } from '../report/types';
import { nearestLabel } from './nearest-label';
import type { NodeTraits } from './node';

export class Topology<Node extends Pick<NodeTraits, 'name' | 'labels'>> {
  private readonly domains = new Map<string, Map<string | undefined, Node[]>>();
  private readonly groups = new Map<string, NodeGroup[]>();

  constructor(readonly nodes: readonly Node[]) {}

  /** The nodes of each value of a label, in order; those that lack it come last, under undefined. */
  domainsOf(key: string): Map<string | undefined, Node[]> {
    return cached(this.domains, key, () => {
      const groups = groupBy(this.nodes, ({ labels }) => labelValue(labels, key));
      return new Map([...groups.keys()].sort().map((value) => [value, groups.get(value) ?? []]));
    });
  }

  /** The label by which pictures group the nodes, and why no zone can be lost when that is not the one asked for. */
  zoning(asked: string): { zoneLabel: string; noZones?: string } {
    if (this.hasLabel(asked)) return { zoneLabel: asked };
    const near = nearestLabel(asked, this.nodes);
    const fix = near ? `pass --zone-label ${near}` : 'pass --zone-label, or leave this scenario out with --scenario';
    return { zoneLabel: near?.endsWith('zone') ? near : asked, noZones: `no node has the zone label ${asked}; ${fix}` };
  }

  private hasLabel(key: string): boolean {
    return (this.domainsOf(key).get(undefined)?.length ?? 0) < this.nodes.length;
  }

  nodeGroups(pod: Pod): NodeGroup[] {
    const keys = topologyKeysOf(pod.spec).map((key) => ({
      key,
      capacity: pod.antiAffinity.some((term) => term.topologyKey === key && termMatches(term, pod)) ? 1 : null,
    }));
    // Workloads share these lists, since one on the hostname is as long as the cluster.
    return cached(this.groups, JSON.stringify(keys), () =>
      keys.flatMap(({ key, capacity }) =>
        [...this.domainsOf(key)].flatMap(([value, nodes]) =>
          value === undefined ? [] : [{ name: `${key}=${value}`, nodes: nodes.map(({ name }) => name), capacity }],
        ),
      ),
    );
  }
}
