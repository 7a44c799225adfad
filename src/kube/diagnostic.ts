// The one shape of a problem. Code decides by its fields, and never by reading its message.

export type Severity = 'error' | 'warning' | 'info';

/** A key, a list index, or a list item by its name, where its index would tell the user nothing. */
export type PathStep = string | number | { readonly name: string };
export type FieldPath = readonly PathStep[];
/** A path of keys and list indexes alone. */
export type KeyPath = readonly (string | number)[];

export interface FileSource {
  /** As the user gave it. */
  readonly file: string;
  readonly line?: number;
  /** The place in a List, from 1. */
  readonly item?: number;
}

export interface ConstructSource {
  /** Its path. */
  readonly construct: string;
  /** The part of a service that the construct belongs to, that part's stage, and its key where there are several. */
  readonly part?: string;
  readonly stage?: string;
  readonly key?: string;
}

/** Where the user wrote something: a file, a construct by its path, or a flag or a function's argument. */
export type Source = FileSource | ConstructSource | { readonly argument: string };

export interface ObjectReference {
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespace?: string;
  readonly name?: string;
}

export interface Diagnostic {
  /** Stable, in kebab case. Waivers and reports name it. */
  readonly code: string;
  readonly severity: Severity;
  /** With an object, `path` lies in its manifest. With none, it leads to a prop or a value. */
  readonly object?: ObjectReference;
  readonly path: FieldPath;
  readonly source?: Source;
  /** What is wrong at `path`. It never repeats a value that may be a password. */
  readonly message: string;
  readonly fix: string;
  /** The values that are allowed at `path`, where they can be listed. */
  readonly allowed?: readonly string[];
  /** On an error for which the API server itself refuses the object, or each of its pods. */
  readonly refused?: true;
}

export function isError({ severity }: Pick<Diagnostic, 'severity'>): boolean {
  return severity === 'error';
}

/** `spec.containers[0].env[HOME]`, or `metadata.labels[helm.sh/chart]`. */
export function formatFieldPath(path: FieldPath): string {
  const steps = path.map((step, depth) => {
    if (typeof step === 'object') return `[${step.name}]`;
    if (typeof step === 'number' || !/^\w+$/.test(step)) return `[${step}]`;
    return depth === 0 ? step : `.${step}`;
  });
  return steps.join('');
}

export function formatSource(source: Source): string {
  if ('construct' in source) return source.construct;
  if ('argument' in source) return source.argument;
  const { file, line, item } = source;
  return `${file}${line === undefined ? '' : `:${line}`}${item === undefined ? '' : ` (item ${item})`}`;
}

/** `source: path: message. Fix: fix.` A file holds many objects, so after one comes the object's kind and name. */
export function formatDiagnostic({ source, object, path, message, fix }: Diagnostic): string {
  const about = object && source && 'file' in source ? `${object.kind} ${object.name ?? ''}`.trim() : '';
  const parts = [source ? formatSource(source) : '', about, formatFieldPath(path), message];
  return `${parts.filter((part) => part !== '').join(': ')}. Fix: ${fix}.`;
}
