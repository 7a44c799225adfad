import { seededRandom } from '../../../src/placement/scenarios/chance';
import { slotsIn } from '../../../src/placement/solve/room';
import { priceResources } from '../../../src/placement/solve/slots/by-resource';
import { priceSizes } from '../../../src/placement/solve/slots/by-size';
import { inWholeSlots, slotsKeptByCount } from '../../../src/placement/solve/slots/contest';
import { grainFor } from '../../../src/placement/solve/slots/grain';
import { pack } from '../../../src/placement/solve/slots/packing';

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const rivalsOf = (demand, count, more = {}) => ({ demand, count, isExact: true, byZone: [count], ...more });
const nodesOf = (count, free, zone = 'a') => Array(count).fill({ free, slots: 1, zone });
const byResource = (contest) => priceResources(contest, Infinity).slots;
const bySize = (contest, rounds = 150) =>
  inWholeSlots(priceSizes(contest, priceResources(contest, Infinity).prices, rounds).slotsKept(contest));

describe('the bound by size sees', () => {
  test('that pods are whole', () => {
    // Each node is closed by 101m, and so by two rivals.
    const contest = { slot: [1000], supplies: nodesOf(20, [1100]), rivals: [rivalsOf([100], 20)] };
    expect([byResource(contest), bySize(contest)]).toEqual([1, 10]);
  });

  test('that a large pod does not fit, unless it may be smaller than it says', () => {
    const contest = (isExact) => ({
      slot: [100],
      supplies: nodesOf(10, [900]),
      rivals: [rivalsOf([1000], 50, { isExact })],
    });
    const bound = (one) => inWholeSlots(priceSizes(one, [0.001], 150).slotsKept(one));
    expect([bound(contest(true)), bound(contest(false))]).toEqual([10, 0]);
  });

  test('that a spread cannot bring its pods to the zone that needs them', () => {
    const supplies = [...nodesOf(10, [1000], 'a'), ...nodesOf(2, [1000], 'b')];
    expect(bySize({ slot: [1000], supplies, rivals: [rivalsOf([1000], 12, { byZone: [6, 6] })] })).toBe(4);
  });
});

function randomContest(seed) {
  const random = seededRandom(seed);
  const upTo = (most) => 1 + Math.floor(random() * most);
  const [grain, cap] = [upTo(4), upTo(4)];
  const even = () => [grain * upTo(3), grain * upTo(3)];
  const slot = even();
  const supplies = Array.from({ length: 1 + upTo(2) }, () => {
    const free = slot.map((amount) => amount - 1 + upTo(8 * grain));
    return { free, slots: Math.min(cap, slotsIn(free, slot)), zone: upTo(2) === 1 ? 'a' : 'b' };
  });
  const spread = upTo(2);
  const rivals = [
    rivalsOf(even(), 2 * spread, { byZone: [spread, spread] }),
    rivalsOf(even(), upTo(2)),
    // The real pod may be smaller than this one.
    rivalsOf([upTo(6), upTo(6)], 1, { isExact: upTo(2) === 1 }),
  ];
  const realSize = ({ demand, isExact }) => (isExact ? demand : demand.map((amount) => upTo(amount)));
  const pods = rivals.flatMap((alike, kind) => Array(alike.count).fill({ kind, demand: realSize(alike) }));
  return { slot, supplies, rivals, pods };
}

/** Tries every node, and none, for every pod. */
function fewestSlots({ slot, supplies, rivals, pods }) {
  const fewest = (frees, placed, [pod, ...rest]) => {
    if (!pod) return sum(frees.map((free, node) => Math.min(supplies[node].slots, slotsIn(free, slot))));
    const options = supplies.flatMap(({ zone }, node) => {
      const left = frees[node].map((amount, resource) => amount - pod.demand[resource]);
      const place = `${pod.kind} ${zone}`;
      const isAllowed = placed.filter((other) => other === place).length < rivals[pod.kind].byZone[0];
      return isAllowed && left.every((amount) => amount >= 0)
        ? fewest(frees.with(node, left), [...placed, place], rest)
        : [];
    });
    return Math.min(fewest(frees, placed, rest), ...options);
  };
  return fewest(
    supplies.map(({ free }) => free),
    [],
    pods,
  );
}

test('no packing leaves fewer slots than any bound, and the finest is mostly exact', () => {
  const gaps = Array.from({ length: 500 }, (_, seed) => {
    const contest = randomContest(seed);
    const [fewest, finest] = [fewestSlots(contest), bySize(contest, 40)];
    expect(Math.max(slotsKeptByCount(contest), byResource(contest), finest)).toBeLessThanOrEqual(fewest);
    return fewest - finest;
  });
  expect(gaps.filter((gap) => gap === 0).length).toBeGreaterThan(300);
});

test('the bound by size also holds where amounts are rounded to grains', () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seededRandom(seed);
    const { slot, supplies, rivals } = randomContest(seed);
    const scaled = (amounts, isOdd) => amounts.map((amount) => 250 * amount + (isOdd ? Math.floor(random() * 250) : 0));
    const contest = {
      slot: scaled(slot, false),
      supplies: supplies.map((supply) => ({ ...supply, free: scaled(supply.free, true) })),
      rivals: rivals.map((alike) => ({ ...alike, demand: scaled(alike.demand, random() < 0.5) })),
    };
    const pods = contest.rivals.flatMap(({ demand, count }, kind) => Array(count).fill({ kind, demand }));
    expect(bySize(contest, 20)).toBeLessThanOrEqual(fewestSlots({ ...contest, pods }));
  }
});

test.each([
  ['divides round requests', { 100: 500, 1000: 500 }, 50],
  ['stays so beside two odd pods of one size', { 100: 500, 1000: 500, 314: 2 }, 50],
  ['is cut into parts beside many odd pods', { 1000: 40, 314: 2, 77: 1, 123: 1 }, 25],
  ['is a share of the room when most pods are odd', { 1000: 4, 314: 20, 77: 20 }, 32],
])('the grain %s', (_, counts, grain) => {
  const requests = Object.entries(counts).map(([amount, count]) => ({ amount: Number(amount), count }));
  expect(grainFor(250, requests, [4000, 4000])).toBe(grain);
});

describe('a packing', () => {
  const stockOf = (demand, count, more = {}) => ({
    demand,
    count,
    price: demand[0] / 4000,
    zone: undefined,
    onePerNode: false,
    mayUse: () => true,
    ...more,
  });

  test('fills nodes that need every pod, each in its right place', () => {
    const supplies = [...nodesOf(10, [1250]), ...nodesOf(10, [2500]), ...nodesOf(10, [750])];
    const bins = pack([250], supplies, [stockOf([1000], 30), stockOf([500], 20), stockOf([250], 20)], {
      goal: 1,
      isThorough: true,
    });
    expect(sum(bins.map(({ slots }) => slots))).toBe(0);
  });

  test('keeps to zones, to one pod a node, and to the nodes that a pod may use', () => {
    const supplies = [...nodesOf(3, [3000], 'a'), ...nodesOf(3, [3000], 'b')];
    const stocks = [
      stockOf([1000], 20, { zone: 'a' }),
      stockOf([1000], 20, { onePerNode: true }),
      stockOf([1000], 20, { mayUse: (node) => node === 5 }),
    ];
    const bins = pack([1000], supplies, stocks, { goal: 1, isThorough: true });
    expect(bins.map(({ pods }) => pods.length)).toEqual([3, 3, 3, 1, 1, 3]);
    expect(bins.slice(3).flatMap(({ pods }) => pods)).not.toContain(stocks[0]);
  });
});
