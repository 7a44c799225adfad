import { memoized } from '../collections';

const MILLISECONDS: Readonly<Record<string, number>> = {
  ns: 1e-6,
  us: 1e-3,
  µs: 1e-3,
  ms: 1,
  s: 1e3,
  m: 6e4,
  h: 3.6e6,
};
const PART = /(\d+(?:\.\d*)?|\.\d+)(ns|us|\u00b5s|ms|s|m|h)/g;
const DURATION = new RegExp(`^(0|(${PART.source})+)$`);

export const DURATION_FIX = 'write it like 30s, 5m or 1h30m';

/** The milliseconds of a duration as Go writes it; undefined when it is none. */
export function parseDuration(duration: unknown): number | undefined {
  return typeof duration === 'string' ? millisecondsOf(duration) : undefined;
}

const millisecondsOf = memoized((duration: string): number | undefined => {
  if (!DURATION.test(duration)) return undefined;
  const parts = [...duration.matchAll(PART)];
  return parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (MILLISECONDS[unit] ?? 0), 0);
});
