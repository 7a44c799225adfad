import type { Source } from '../kube/diagnostic';
import { InputError } from '../kube/input-error';
import { isRecord } from '../kube/manifest';
import { isSecret } from '../kube/secret';
import type { Manifest } from '../kube/types';
import { MAX_DEPTH } from '../kube/yaml/read';
import { recordAt, texts } from './values';

export const HIDDEN = '(hidden)';

/** Annotations in which tools keep a copy of the whole object, or of a token. */
const COPY_ANNOTATION = /(?:last-applied[\w-]*|\/applied|\/original|\/token-secret\.value)$/;
const PUBLIC_SECRET_FIELDS: ReadonlySet<string> = new Set(['apiVersion', 'kind', 'metadata', 'type', 'immutable']);
/** A shorter value turns up in other text by chance. */
const MIN_TRACED_LENGTH = 6;

/** A value that can be compared and never printed: it takes a Secret's place before anything else sees it. */
export class Hidden {
  readonly #value: unknown;

  constructor(value: unknown) {
    this.#value = value;
  }

  /** For comparing only. */
  fingerprint(): string {
    return JSON.stringify(this.#value, function (this: Record<string, unknown>, key, shown: unknown) {
      const value = this[key];
      return value instanceof Hidden ? value.#value : shown;
    });
  }

  toJSON(): string {
    return HIDDEN;
  }
}

/** `manifest` with every Secret value `Hidden`, also in a Secret that another object holds. The input is not changed. */
export function conceal(manifest: Manifest, source: Source): Manifest {
  return (mayHoldSecret(manifest, 0, source) ? concealAll(manifest) : manifest) as Manifest;
}

// Every value of every object passes through here, so it only looks. It is also where the depth of JSON is limited.
function mayHoldSecret(value: unknown, depth: number, source: Source): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (depth > MAX_DEPTH) {
    throw new InputError({
      code: 'nested-too-deeply',
      source,
      message: 'is nested too deeply',
      fix: `nest no deeper than ${MAX_DEPTH} levels`,
    });
  }
  let found = false;
  if (Array.isArray(value)) {
    for (const item of value) if (mayHoldSecret(item, depth + 1, source)) found = true;
    return found;
  }
  const record = value as Record<string, unknown>;
  for (const key in record) {
    const child = record[key];
    if (typeof child === 'object') {
      if (mayHoldSecret(child, depth + 1, source)) found = true;
      if (key === 'annotations' && Object.keys(child ?? {}).some(isCopyKey)) found = true;
    } else if (key === 'kind' && isSecret(record)) {
      found = true;
    }
  }
  return found;
}

function concealAll(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(concealAll);
  if (!isRecord(value)) return value;
  const copy = mapValues(value, (child, key) => (isCopyKey(key) ? new Hidden(child) : concealAll(child)));
  return isSecret(copy) ? concealSecret(copy) : copy;
}

/** What a Secret stores, in base64, whether it was written under `data` or `stringData`. */
export function storedSecretData(secret: Manifest): Record<string, unknown> {
  const written = mapValues(recordAt(secret, 'stringData'), (text) => Buffer.from(String(text)).toString('base64'));
  return { ...recordAt(secret, 'data'), ...written };
}

function isCopyKey(key: string): boolean {
  return key.includes('/') && COPY_ANNOTATION.test(key);
}

// Any field that a Secret should not have is hidden too, since it is most likely `stringData`, misspelled or
// indented too far.
function concealSecret(secret: Record<string, unknown>): Record<string, unknown> {
  const valuesOf = (data: unknown): string[] => texts(isRecord(data) ? Object.values(data) : [data].flat());
  const encoded = valuesOf(secret.data);
  const values = [
    ...encoded,
    ...encoded.map((text) => Buffer.from(text, 'base64').toString()),
    ...valuesOf(secret.stringData),
  ].filter((text) => text.length >= MIN_TRACED_LENGTH);
  const concealAnnotation = (text: unknown): unknown =>
    typeof text === 'string' && (/^\s*\{/.test(text) || values.some((value) => text.includes(value)))
      ? new Hidden(text)
      : text;

  const concealMetadata = (value: unknown, field: string): unknown => {
    if (field === 'annotations' && isRecord(value)) return mapValues(value, concealAnnotation);
    return field === 'data' || field === 'stringData' ? hideEach(value) : value;
  };

  return mapValues(secret, (value, field) => {
    if (field === 'metadata' && isRecord(value)) return mapValues(value, concealMetadata);
    return PUBLIC_SECRET_FIELDS.has(field) ? value : hideEach(value);
  });
}

function hideEach(data: unknown): unknown {
  if (data === null) return data;
  return isRecord(data) && !(data instanceof Hidden) ? mapValues(data, hide) : hide(data);
}

function hide(value: unknown): Hidden {
  return value instanceof Hidden ? value : new Hidden(value);
}

function mapValues(
  record: Readonly<Record<string, unknown>>,
  change: (value: unknown, key: string) => unknown,
): Record<string, unknown> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}
