import { remembered } from '../collections';
import { type Taint, UNREACHABLE_TAINT, untoleratedTaint } from '../model/node';
import type { Filter, Refusal } from './filter';

const LOST = { cause: 'the loss of their zone' };
const refusals = new WeakMap<Taint, Refusal>();

export const taintToleration: Filter =
  ({ spec }, cluster) =>
  (node) => {
    const { taints } = cluster.traitsOf(node);
    const taint = taints.length > 0 ? untoleratedTaint(spec, taints) : undefined;
    if (taint === UNREACHABLE_TAINT) return LOST;
    return taint && remembered(refusals, taint, () => refusalBy(taint));
  };

function refusalBy({ key, value, effect }: Taint): Refusal {
  return { cause: `the taint ${key}${value ? `=${value}` : ''}:${effect}` };
}
