// The fewest nodes whose addition is proved to complete a scenario.
import { cached, groupBy } from '../../kube/collections';
import { at, remembered, sumOf } from '../collections';
import { copiesOf, nodesLike } from '../model/new-nodes';
import { type Setup, isLarge, withNodes, workloadOf, zoneOf } from '../model/setup';
import type { Node, Snapshot } from '../model/snapshot';
import type { Scenario } from '../report/types';
import { Effort } from '../scenarios/effort';
import { plural } from '../report/words';
import { FamilyJudge } from '../solve/family-judge';
import { podsOf, withoutLimit } from '../solve/growth';
import { VETTING } from '../solve/judge';

type Works = (judge: FamilyJudge) => boolean;

const MOST_TRIES = 24;
/** On a large cluster, a whole check spends this many proofs on more nodes. Each takes time by the node. */
const NODES_TO_PROVE = 50_000;

/** What the workloads of a large cluster share: the effort, and the nodes per zone from which each scenario's tries start. */
const ofLargeClusters = new WeakMap<Snapshot, { effort: Effort; needed: Map<Scenario, number> }>();

export class MoreNodes {
  private readonly judges = new Map<string, FamilyJudge>();
  private kinds: readonly Node[] | undefined;

  constructor(
    private readonly setup: Setup,
    private readonly keys: readonly string[],
  ) {}

  /** One kind of node for each zone. */
  private get templates(): readonly Node[] {
    const { setup, keys } = this;
    const family = keys.map((key) => workloadOf(setup, key));
    return (this.kinds ??= nodesLike(setup.snapshot.nodes, podsOf(family, setup), setup).sort((one, other) =>
      one.name < other.name ? -1 : 1,
    ));
  }

  /** Whether any number of nodes would do. */
  wouldDo(works: Works): boolean {
    if (this.shared().effort.isSpent) return false;
    const { setup, keys, templates } = this;
    const family = keys.map((key) => workloadOf(setup, key));
    return (
      templates.length > 0 &&
      this.mayProve() &&
      works(cached(this.judges, 'any', () => new FamilyJudge(withoutLimit(setup, templates, family), keys, VETTING)))
    );
  }

  /** `add 2 nodes like b1 in zone b`. */
  fewest(scenario: Scenario, works: Works): string | undefined {
    const { setup, templates } = this;
    const isSmall = !isLarge(setup);
    const { needed } = this.shared();
    const most = setup.snapshot.pods.length + 2 * sumOf([...setup.workloads.values()], ({ size }) => size);
    let tries = isSmall ? MOST_TRIES : 0;
    const tryOut = (counts: readonly number[]): boolean => works(this.judgeWith(counts));

    let each = needed.get(scenario) ?? 1;
    for (; ; each *= 2) {
      if (!this.mayProve() || each > 2 * most) return undefined;
      if (tryOut(templates.map(() => each))) break;
    }
    if (!isSmall && !needed.has(scenario)) needed.set(scenario, Math.ceil(each / 2));
    let counts = templates.map(() => each);
    for (const index of [...templates.keys()].reverse()) {
      for (let tooFew = -1; at(counts, index) - tooFew > 1 && tries > 0; tries--) {
        const tried = tooFew < 0 ? 0 : Math.floor((tooFew + at(counts, index)) / 2);
        if (tryOut(counts.with(index, tried))) counts = counts.with(index, tried);
        else tooFew = tried;
      }
    }
    return this.describe(counts);
  }

  private shared(): { effort: Effort; needed: Map<Scenario, number> } {
    return remembered(ofLargeClusters, this.setup.snapshot, () => ({
      effort: new Effort(NODES_TO_PROVE),
      needed: new Map(),
    }));
  }

  private mayProve(): boolean {
    const { effort } = this.shared();
    if (effort.isSpent) return false;
    if (isLarge(this.setup)) effort.spend(Math.min(this.setup.nodes.length, NODES_TO_PROVE / MOST_TRIES));
    return true;
  }

  private judgeWith(counts: readonly number[]): FamilyJudge {
    const added = (): Node[] => this.templates.flatMap((template, index) => copiesOf(template, at(counts, index)));
    return cached(
      this.judges,
      counts.join(),
      () => new FamilyJudge(withNodes(this.setup, added()), this.keys, VETTING),
    );
  }

  private describe(counts: readonly number[]): string {
    const used = this.templates
      .map((node, index) => ({ node, count: at(counts, index) }))
      .filter(({ count }) => count > 0);
    const typeOf = ({ labels }: Node): string | undefined => labels['node.kubernetes.io/instance-type'];
    const sizeOf = (node: Node): string => typeOf(node) ?? [...(node.allocatable ?? [])].join();
    const parts = [...groupBy(used, ({ node, count }) => `${count} ${sizeOf(node)}`).values()].map((alike) => {
      const [{ node: model, count }] = alike;
      const nodes = `${plural(count, 'node')} like ${model.name}${typeOf(model) ? ` (${typeOf(model)})` : ''}`;
      const zones = alike.flatMap(({ node }) => zoneOf(this.setup, node) ?? []).sort();
      if (zones.length === 0) return nodes;
      return `${nodes} in ${zones.length > 1 ? 'each of the zones' : 'zone'} ${zones.join(', ')}`;
    });
    return `add ${parts.join(', and ')}`;
  }
}
