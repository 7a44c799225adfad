import { cached } from '../../kube/collections';
import { remembered } from '../collections';
import { admits } from './node';
import { type Pod, nodeRulesOf } from './pod';
import type { Node, Snapshot } from './snapshot';

/** The nodes that a pod's selectors and tolerations let it use. Pods with equal ones share the very same reach. */
export interface Reach {
  admits(node: Node): boolean;
}

const reaches = new WeakMap<Snapshot, Map<string, Reach>>();

export function reachOf(pod: Pod, snapshot: Snapshot): Reach {
  const { spec } = pod;
  return cached(
    remembered(reaches, snapshot, () => new Map<string, Reach>()),
    nodeRulesOf(pod),
    () => ({ admits: (node) => admits(node, spec) }),
  );
}
