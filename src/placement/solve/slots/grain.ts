// The unit in which a resource is counted. Any gives a true bound, and one that needs little rounding a close one.
import { maxOf, sumOf } from '../../collections';

/** What some pods each ask for of the resource. */
export interface Request {
  readonly amount: number;
  readonly count: number;
}

/** The grains on a node of average room, and on the largest. A grain that needs no rounding may give twice as many. */
const USUAL_GRAINS = 128;
const MOST_GRAINS = 512;
/** From this share of pods that the grain does not divide, it is cut into parts. */
const NOTABLE_SHARE = 0.05;
const MOST_PARTS = 16;

/** `frees` are the amounts that are free on the nodes. */
export function grainFor(ofSlot: number, requests: readonly Request[], frees: readonly number[]): number {
  const [average, most] = [sumOf(frees, (free) => free / frees.length), maxOf(frees, (free) => free)];
  const usual = Math.max(1, Math.ceil(average / USUAL_GRAINS), Math.ceil(most / MOST_GRAINS));
  const finest = usual / 2;

  // Requests are mostly round numbers. A few odd ones must not spoil that for the others.
  const repeated = requests.filter(({ count }) => count > 1).sort((one, other) => other.count - one.count);
  let divisor = ofSlot;
  for (const { amount } of repeated) {
    const common = commonDivisor(divisor, amount);
    if (common >= finest) divisor = common;
  }
  if (divisor < finest || oddShareOf(repeated, divisor) > 1 / 2) return usual;
  if (oddShareOf(requests, divisor) < NOTABLE_SHARE) return divisor;

  // A bound takes each odd pod to be up to a grain larger.
  let parts = Math.min(MOST_PARTS, Math.floor(divisor / finest));
  while (parts > 1 && divisor % parts !== 0) parts--;
  return divisor / parts;
}

function oddShareOf(requests: readonly Request[], divisor: number): number {
  const odd = sumOf(requests, ({ amount, count }) => (amount % divisor === 0 ? 0 : count));
  return odd === 0 ? 0 : odd / sumOf(requests, ({ count }) => count);
}

function commonDivisor(one: number, other: number): number {
  return other > 0 ? commonDivisor(other, one % other) : one;
}
