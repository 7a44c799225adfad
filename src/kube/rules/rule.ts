import type { Field } from '../field';
import type { Manifest } from '../types';
import type { Neighbours } from './neighbours';

/** A rule's manifests have been read, so their fields have the types that their schemas give them. */
export interface Rule {
  /** Stable, in kebab case: waivers and reports name it. Several rules may share one. */
  readonly code: string;
  /** Group kinds, such as `Deployment.apps`. */
  readonly kinds: readonly string[] | 'all';
  /** Whether its errors are those for which the API server refuses the object, or each of its pods. */
  readonly refused?: true;
  /**
   * Whether an edit may make it find something new. `diff` skips the rules for edits that none of them minds. A label
   * that a selector names is always minded.
   */
  readonly minds?: (edit: Edit) => boolean;
  /** `field` is the manifest's root. */
  readonly check: (field: Field, manifest: Manifest, neighbours: Neighbours) => void;
}

/** One text in the place of another, where a release puts its version: an image, a variable's value or a label's. */
export interface Edit {
  readonly of: 'image' | 'variable' | 'label';
  /** The key that holds the text: a label's own, or else `image` or `value`. */
  readonly key: string;
  readonly before: string;
  readonly after: string;
}

/** What Kubernetes 1.34 refuses, and older releases take. */
export const REFUSED_BY_NEWER = 'refused-by-newer-kubernetes';

export type AboutRule = Omit<Rule, 'check'>;

/** A rule on `spec`, where `field` starts. It passes over an object that has none. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller names the spec's type
export function specRule<Spec>(
  { code, kinds, refused, minds }: AboutRule,
  check: (field: Field, spec: Spec, neighbours: Neighbours, manifest: Manifest) => void,
): Rule {
  return {
    code,
    kinds,
    refused,
    minds,
    check: (field, manifest, neighbours) => {
      if (manifest.spec) check(field.at('spec'), manifest.spec as Spec, neighbours, manifest);
    },
  };
}

/** The spec of a neighbour, which may have none. */
export function specOf<Spec>(manifest: Manifest | undefined): Partial<Spec> {
  return manifest?.spec ?? {};
}

export function nameOf({ metadata }: Manifest): string {
  return metadata?.name ?? '';
}

/** `Deployment web`, for a message about another object. */
export function titleOf(manifest: Manifest): string {
  return `${manifest.kind} ${nameOf(manifest)}`;
}
