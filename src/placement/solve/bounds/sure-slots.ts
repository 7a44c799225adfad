import { cached } from '../../../kube/collections';
import { idOf, maxOf, sumOf } from '../../collections';
import type { SharedRoom } from '../shared-room';
import type { KnownPrices } from '../slots/contested-nodes';
import type { NodeClass, Problem } from './problem';

/** A class of nodes, and the pods at which a rule closes each of them whatever its room. */
export interface ClassPart {
  readonly nodeClass: NodeClass;
  readonly cap: number;
}

/** How many of the members' pods it takes, at the least, to fill classes of nodes in one event. */
export class SureSlots {
  private readonly ofLeaves = new Map<NodeClass, number>();
  private readonly ofParts = new Map<string, number>();
  /** More than the members ever have. */
  private readonly enough: number;

  constructor(
    private readonly problem: Problem,
    readonly shared: SharedRoom,
    private readonly prices?: KnownPrices,
  ) {
    this.enough = 2 * sumOf(problem.members, ({ size }) => size) + 1;
  }

  get hasRivals(): boolean {
    return this.shared.demands.length > 0;
  }

  /** To fill a leaf of the tree, which is one node or a whole class. */
  toFill(nodeClass: NodeClass): number {
    return cached(this.ofLeaves, nodeClass, () => {
      if (!this.problem.perNode) return this.toFillAll([{ nodeClass, cap: nodeClass.usableSlots }]);
      const slots = this.shared.slotsOnEach(nodeClass.nodes);
      return slots >= nodeClass.usableSlots ? Infinity : slots;
    });
  }

  /** Whether some node keeps a slot. The bounds prove that sometimes for the first slot of each, and sometimes for all. */
  keepAny(parts: readonly ClassPart[]): boolean {
    const firstSlots = parts.map(({ nodeClass }) => ({ nodeClass, cap: 1 }));
    return this.toFillAll(firstSlots, 1) > 0 || this.toFillAll(parts, 1) > 0;
  }

  /** The rivals cannot be everywhere at once, so several classes together can take more than each is sure of. */
  toFillAll(parts: readonly ClassPart[], enough = this.enough): number {
    const nameOf = ({ nodeClass: { nodes, lessOneOf }, cap }: ClassPart): string =>
      `${idOf(nodes)} ${lessOneOf ? idOf(lessOneOf) : ''} ${cap}`;
    return cached(this.ofParts, `${enough} ${parts.map(nameOf).join()}`, () => {
      const { room } = this.problem;
      const drained = new Set(
        parts.flatMap(({ nodeClass: { lessOneOf } }) => (lessOneOf?.length === 1 ? lessOneOf : [])),
      );
      const mayBeDrained = sumOf(parts, ({ nodeClass: { lessOneOf = [] }, cap }) =>
        lessOneOf.length > 1
          ? Math.min(
              cap,
              maxOf(lessOneOf, (node) => room.leastSlots(node)),
            )
          : 0,
      );
      const contested = this.shared.contestOn(
        parts.map(({ nodeClass: { nodes }, cap }) => ({
          nodes: drained.size > 0 ? nodes.filter((node) => !drained.has(node)) : nodes,
          cap,
        })),
      );
      const slots = Math.max(0, contested.slotsKept(enough + mayBeDrained) - mayBeDrained);
      return this.prices && slots < enough ? Math.max(slots, contested.slotsKeptBySize(this.prices)) : slots;
    });
  }
}
