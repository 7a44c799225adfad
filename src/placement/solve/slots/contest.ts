// The packing problem behind shared room: how many slots do some nodes keep, however the rivals land on them?
// Each other file here bounds the answer from below. docs/solver.md has the arguments.
import { at, maxOf, sumOf } from '../../collections';
import type { Vector } from '../room';

/** A node with what is free on it, and the most slots that are of any use there. */
export interface Supply {
  readonly free: Vector;
  readonly slots: number;
  readonly zone: string | undefined;
}

/** Pods of one size that may land on the same nodes. */
export interface Rivals {
  readonly demand: Vector;
  /** Otherwise a pod may take less than that, and may land where less is free. */
  readonly isExact: boolean;
  readonly count: number;
  /** The same pods, as unevenly as their spreads let them lie: those in their first zone, their second, and so on. */
  readonly byZone: readonly number[];
}

export interface Contest {
  readonly slot: Vector;
  readonly supplies: readonly Supply[];
  readonly rivals: readonly Rivals[];
}

const ROUNDING_ERROR = 1e-6;

export function slotsOf({ supplies }: Contest): number {
  return sumOf(supplies, ({ slots }) => slots);
}

/** For a pod of each of the rivals: its size in slots, rounded up, but only those of one node. */
export function mostTakenBy({ slot, supplies, rivals }: Contest): number[] {
  const mostOnNode = maxOf(supplies, ({ slots }) => slots);
  const sizeOf = (demand: Vector): number =>
    slot.reduce((most, amount, resource) => Math.max(most, at(demand, resource) / amount), 0);
  return rivals.map(({ demand }) => Math.min(mostOnNode, Math.ceil(sizeOf(demand))));
}

/** The quickest bound. It may be below 0. */
export function slotsKeptByCount(contest: Contest): number {
  const mostTaken = mostTakenBy(contest);
  return slotsOf(contest) - sumOf(contest.rivals, ({ count }, index) => count * at(mostTaken, index));
}

/** Slots are whole, so a bound on them can be rounded up. */
export function inWholeSlots(bound: number): number {
  return Math.max(0, Math.ceil(bound - ROUNDING_ERROR));
}
