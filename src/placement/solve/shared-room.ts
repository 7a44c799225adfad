// The slots that a family can count on, when rivals may take room too.
import { cached } from '../../kube/collections';
import { at, idOf, maxOf, minOf, sumOf, unique } from '../collections';
import type { Reach } from '../model/reach';
import { type Setup, zoneOf } from '../model/setup';
import type { Node } from '../model/snapshot';
import type { Demand } from './rivals';
import { type Room, type Vector, slotsIn } from './room';
import type { Rivals, Supply } from './slots/contest';
import { type AnyDrain, ContestedNodes } from './slots/contested-nodes';

/** Nodes, and the most slots that are of use on each. */
export interface Part {
  readonly nodes: readonly Node[];
  readonly cap: number;
}

/** In the drain of any one of several nodes: the rivals that are always there, and those that each node adds. */
interface DrainDemands {
  readonly nodes: readonly Node[];
  readonly common: readonly Demand[];
  readonly displacedFrom: (node: Node) => readonly Demand[];
}

export class SharedRoom {
  private readonly rivalsByReach = new Map<string, Rivals[]>();
  private reaches: Reach[] | undefined;
  private readonly displacedByReach = new Map<string, AnyDrain['displacedFrom']>();
  private displaced: (readonly Demand[])[] | undefined;
  private displacedReaches: Reach[] | undefined;
  private growth: boolean | undefined;
  private readonly anyIsDisplaced: boolean;

  constructor(
    private readonly setup: Setup,
    readonly room: Room,
    readonly demands: readonly Demand[],
    private readonly drain?: DrainDemands,
  ) {
    this.anyIsDisplaced = demands.some(({ workload }) => workload === undefined);
  }

  /** The fewest slots that these nodes have left together, or any number from `enough` up. */
  slotsOn(parts: readonly Part[], enough: number): number {
    return this.contestOn(parts).slotsKept(enough);
  }

  contestOn(parts: readonly Part[]): ContestedNodes {
    const { setup, room, demands, drain } = this;
    const [supplies, contested]: [Supply[], Node[]] = [[], []];
    let safe = 0;
    for (const { nodes, cap } of parts) {
      for (const node of nodes) {
        const free = room.freeOn(node);
        const least = slotsIn(free, room.slot);
        const slots = Math.min(cap, least);
        if (node.reserved || least === Infinity || demands.length === 0) safe += slots;
        else if (slots > 0) {
          supplies.push({ free, slots, zone: zoneOf(setup, node) });
          contested.push(node);
        }
      }
    }
    const zones = zonesAmong(supplies);
    return new ContestedNodes({
      contest: { slot: room.slot, supplies, rivals: this.rivalsOn(contested, zones) },
      nodes: contested,
      safe,
      kind: `${maxOf(parts, ({ cap }) => cap)} ${this.anyIsDisplaced}`,
      anyDrain: drain && (() => this.anyDrainOn(contested, zones, drain)),
    });
  }

  /** The fewest that any one of them has left. */
  slotsOnEach(nodes: readonly Node[]): number {
    const open = nodes.filter(({ reserved }) => !reserved);
    const rivals = this.rivalsOn(open, zonesAmong(open.map((node) => ({ zone: zoneOf(this.setup, node) }))));
    const taken = this.room.slot.map((_, resource) =>
      sumOf(rivals, ({ demand, count }) => count * at(demand, resource)),
    );
    return minOf(nodes, (node) =>
      slotsIn(
        this.room.freeOn(node).map((free, resource) => free - at(taken, resource)),
        this.room.slot,
      ),
    );
  }

  private rivalsOn(nodes: readonly Node[], zones: number, demands = this.demands): Rivals[] {
    if (nodes.length === 0 || demands.length === 0) return [];
    const { key, admitted } = admissionTo(nodes, (this.reaches ??= reachesOf(this.demands)));
    return cached(this.rivalsByReach, `${idOf(demands)} ${zones} ${key}`, () =>
      this.asRivals(admitted(demands), zones),
    );
  }

  private anyDrainOn(nodes: readonly Node[], zones: number, drain: DrainDemands): AnyDrain {
    const lists = (this.displaced ??= drain.nodes.map(drain.displacedFrom));
    const { key, admitted } = admissionTo(nodes, (this.displacedReaches ??= reachesOf(lists.flat())));
    return {
      common: this.rivalsOn(nodes, zones, drain.common),
      displacedFrom: cached(
        this.displacedByReach,
        key,
        () => new Map(drain.nodes.map((node, index) => [node, this.asRivals(admitted(at(lists, index)), 1)])),
      ),
    };
  }

  private asRivals(demands: readonly Demand[], zones: number): Rivals[] {
    const rivals = new Map<Vector, { demand: Vector; isExact: boolean; count: number; byZone: number[] }>();
    for (const { pod, amounts, count, perZone } of demands) {
      const demand = this.room.vectorOf(amounts);
      const alike = cached(rivals, demand, () => ({ demand, isExact: !this.roomMayGrow(), count: 0, byZone: [] }));
      // Where pods stand for others, or may share volumes, their amounts are only the most that they take.
      alike.isExact &&= amounts === pod?.requests;
      for (let rank = 0, left = count; rank < zones && left > 0; rank++, left -= perZone) {
        alike.count += Math.min(left, perZone);
        alike.byZone[rank] = (alike.byZone[rank] ?? 0) + Math.min(left, perZone);
      }
    }
    return [...rivals.values()];
  }

  /** Whether a pod may leave a node that is counted as staying, and so let in a rival that does not fit there now. */
  private roomMayGrow(): boolean {
    const { setup, room, demands } = this;
    const highest = (): number => maxOf(demands, ({ priority }) => priority, room.mayOutrank);
    return (this.growth ??=
      highest() > Math.max(room.outranks, setup.snapshot.lowestPriority) ||
      setup.snapshot.hasTerminatingPods ||
      [...setup.workloads.values()].some(({ ownPods }) => ownPods.length > 0));
  }
}

function reachesOf(demands: readonly Demand[]): Reach[] {
  return unique(demands.map(({ reach }) => reach)).filter((reach) => reach !== undefined);
}

/** Which pods some nodes admit. The key is the same for nodes that admit the same of these reaches. */
function admissionTo(
  nodes: readonly Node[],
  reaches: readonly Reach[],
): { key: string; admitted: (demands: readonly Demand[]) => Demand[] } {
  const shutOut = new Set(reaches.filter((reach) => !nodes.some((node) => reach.admits(node))));
  return {
    key: [...shutOut].map(idOf).join(),
    admitted: (demands) => demands.filter(({ reach }) => !reach || !shutOut.has(reach)),
  };
}

function zonesAmong(places: readonly Pick<Supply, 'zone'>[]): number {
  const zones = new Set<string | undefined>();
  for (const { zone } of places) zones.add(zone);
  return zones.size;
}
