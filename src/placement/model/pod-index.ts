import { cached } from '../../kube/collections';
import type { LabelSelector } from '../../kube/types';
import { remembered } from '../collections';
import { type Pod, type PodIdentity, type Term, termMatches } from './pod';
import type { Claim } from './storage';

const ANY_LABEL = '';
const labelLists = new WeakMap<object, string[]>();
const neededBy = new WeakMap<Term, string[][]>();

/** Pods, indexed for the questions that the filters ask. */
export class PodIndex<Indexed extends Pod> {
  readonly pods: Indexed[] = [];
  private readonly byLabel = new Map<string, Indexed[]>();
  private readonly byClaim = new Map<Claim, Indexed[]>();
  /** Anti-affinity terms, by a label that a pod must have to match. */
  private readonly termsByLabel = new Map<string, { term: Term; pod: Indexed }[]>();

  constructor(pods: Iterable<Indexed> = []) {
    for (const pod of pods) this.add(pod);
  }

  add(pod: Indexed): void {
    this.pods.push(pod);
    for (const label of labelsOf(pod)) cached(this.byLabel, label, () => []).push(pod);
    for (const claim of pod.claims) cached(this.byClaim, claim, () => []).push(pod);
    for (const term of pod.antiAffinity) {
      const [labels = [ANY_LABEL]] = neededLabels(term.selector);
      for (const label of labels) cached(this.termsByLabel, label, () => []).push({ term, pod });
    }
  }

  matching(term: Term): Indexed[] {
    if (!term.selector) return [];
    let candidates = this.pods;
    for (const labels of remembered(neededBy, term, () => neededLabels(term.selector))) {
      const lists = labels.map((label) => this.byLabel.get(label) ?? []);
      const labelled = lists.length === 1 ? (lists[0] ?? []) : lists.flat();
      if (labelled.length < candidates.length) candidates = labelled;
    }
    return candidates.filter((pod) => termMatches(term, pod));
  }

  /** The pods whose anti-affinity matches `incoming`, each with the term that does. */
  repelling(incoming: PodIdentity): { term: Term; pod: Indexed }[] {
    if (this.termsByLabel.size === 0) return [];
    const found: { term: Term; pod: Indexed }[] = [];
    for (const label of [ANY_LABEL, ...labelsOf(incoming)])
      for (const held of this.termsByLabel.get(label) ?? []) if (termMatches(held.term, incoming)) found.push(held);
    return found;
  }

  using(claim: Claim): readonly Indexed[] {
    return this.byClaim.get(claim) ?? [];
  }
}

function labelsOf({ labels }: PodIdentity): string[] {
  return remembered(labelLists, labels, () => Object.keys(labels).map((key) => `${key}=${labels[key]}`));
}

/** Lists of labels. A pod that matches the selector has one of each list. */
function neededLabels(selector: LabelSelector | undefined): string[][] {
  const { matchLabels = {}, matchExpressions = [] } = selector ?? {};
  return [
    ...Object.entries(matchLabels).map(([key, value]) => [`${key}=${value}`]),
    ...matchExpressions
      .filter(({ operator }) => operator === 'In')
      .map(({ key, values = [] }) => [...new Set(values)].map((value) => `${key}=${value}`)),
  ];
}
