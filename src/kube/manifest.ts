import { memoized } from './collections';
import type { KeyPath, ObjectReference } from './diagnostic';
import type { Manifest } from './types';

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** `apps` for `apps/v1`; empty for the core group. */
export function apiGroupOf({ apiVersion }: Pick<Manifest, 'apiVersion'>): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}

/** `Deployment.apps`, or `Service`: a kind is only unique within its group. */
export function groupKindOf({ apiVersion, kind }: Pick<Manifest, 'apiVersion' | 'kind'>): string {
  return groupKindsIn(apiVersion)(kind);
}

// A group kind is mostly a key, and a map finds a string that it has seen before much faster than a new one.
const groupKindsIn = memoized((apiVersion: string) => {
  const group = apiGroupOf({ apiVersion });
  return memoized((kind: string) => (group === '' ? kind : `${kind}.${group}`));
});

/** `Deployment` for `Deployment.apps`. */
export function kindOf(groupKind: string): string {
  return groupKind.replace(/\..*/, '');
}

/** `Deployment/default/web`, as reports name an object. */
export function objectKey(manifest: Manifest, defaultNamespace: string): string {
  return `${manifest.kind}/${manifest.metadata?.namespace || defaultNamespace}/${manifest.metadata?.name ?? ''}`;
}

export function objectReferenceOf(
  {
    apiVersion,
    kind,
    metadata,
  }: Pick<ObjectReference, 'apiVersion' | 'kind'> & { readonly metadata?: Pick<ObjectReference, 'name' | 'namespace'> },
  defaultNamespace?: string,
): ObjectReference {
  return { apiVersion, kind, namespace: metadata?.namespace || defaultNamespace, name: metadata?.name };
}

/** What lies at `path` inside `value`, or undefined where the path ends early. */
export function valueAt(value: unknown, path: KeyPath): unknown {
  let current = value;
  for (const key of path) {
    if (typeof current !== 'object' || current === null || !Object.hasOwn(current, key)) return undefined;
    current = (current as Record<string | number, unknown>)[key];
  }
  return current;
}

export function startsWith<Step>(path: readonly Step[], prefix: readonly Step[]): boolean {
  return prefix.every((step, depth) => path[depth] === step);
}

/** A copy that later changes to the original do not reach, without the fields that are null or undefined. */
export function copyData<Data>(data: Data): Data {
  if (Array.isArray(data)) return data.map(copyData) as Data;
  if (typeof data !== 'object' || data === null) return data;
  const entries = Object.entries(data).filter(([, value]) => value !== undefined && value !== null);
  return Object.fromEntries(entries.map(([key, value]) => [key, copyData<unknown>(value)])) as Data;
}
