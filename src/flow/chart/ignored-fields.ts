import type { LeafShape } from '../../helm/chart/declare/shape';
import { parseHelpers } from '../../helm/chart/print/helpers';
import type { JsonSchema, Schema } from '../../helm/values/schema';
import { type ValueNode, formatPath } from '../../helm/values/tree';
import type { KeyPath } from '../../kube/diagnostic';
import { startsWith } from '../../kube/manifest';
import { valuesSchema } from '../values/schema/values';
import { BAKED_FILE, asHelmReads } from './baked';
import type { LiveKey } from './live-keys';

// A file may hold an unknown field inside a live key. Render ignores it, so the chart does too, with that one value.

export interface IgnoredField {
  readonly path: KeyPath;
  readonly value: unknown;
}

/** Every key of the values that the chart does not have, even one that is null. */
export function ignoredFields(
  node: ValueNode | undefined,
  schema: Schema<unknown> = valuesSchema,
  path: KeyPath = [],
): IgnoredField[] {
  if (!node || node.shape === 'scalar') return [];
  const fields = new Map(Object.entries(schema.children ?? {}));
  return [...(node.shape === 'list' ? node.items.entries() : node.entries)].flatMap(([key, child]) => {
    const field = fields.get(typeof key === 'number' || (fields.size === 1 && fields.has('*')) ? '*' : key);
    return field ? ignoredFields(child, field, [...path, key]) : { path: [...path, key], value: asHelmReads(child) };
  });
}

/** The values of each field by its key, with `[]` for any list index. */
export function valuesByKey(fields: readonly IgnoredField[]): Record<string, unknown[]> {
  const values: Record<string, unknown[]> = {};
  for (const { path, value } of fields) (values[formatPath(path).replace(/\[\d+\]/g, '[]')] ??= []).push(value);
  return values;
}

/** With a schema that lets the ignored fields inside the key through, since the templates remove them. */
export function allowingIgnored(key: LiveKey, fields: readonly IgnoredField[]): LiveKey {
  const inside = fields.filter(({ path }) => startsWith(path, key.path)).map(({ path }) => path.slice(key.path.length));
  const allow = (shape: LeafShape, path: KeyPath): LeafShape => {
    if (shape.is === 'list') return { ...shape, item: allow(shape.item as LeafShape, path.slice(1)) };
    return 'schema' in shape ? { ...shape, schema: allowing(shape.schema, path) } : shape;
  };
  return { ...key, shape: inside.reduce(allow, key.shape) };
}

/** A schema that also takes any value at `path`, in every item of the lists on the way. */
function allowing(schema: JsonSchema, [key, ...rest]: KeyPath): JsonSchema {
  if (key === undefined) return {};
  if (typeof key === 'number') return { ...schema, items: allowing(schema.items as JsonSchema, rest) };
  const properties = new Map(Object.entries(schema.properties as Record<string, JsonSchema>));
  return { ...schema, properties: Object.fromEntries(properties.set(key, allowing(properties.get(key) ?? {}, rest))) };
}

export function dropIgnored(chart: string): string {
  return `{{- include "${chart}.dropIgnored" (list "" .Values (.Files.Get "${BAKED_FILE}" | fromJson).ignored) }}`;
}

export const IGNORED_HELPERS = parseHelpers(String.raw`
{{/* (key, value, baked values by key): removes the unknown fields that live keys held when this chart was generated. */}}
{{- define "CHART.dropIgnored" -}}
{{- $key := index . 0 }}{{ $value := index . 1 }}{{ $ignored := index . 2 }}
{{- if kindIs "slice" $value }}
  {{- range $value }}{{ include "CHART.dropIgnored" (list (printf "%s[]" $key) . $ignored) }}{{ end }}
{{- else if kindIs "map" $value }}
  {{- range $name, $item := $value }}
    {{- $at := printf "%s.%s" $key (replace "." "\\." $name) | trimPrefix "." }}
    {{- if hasKey $ignored $at }}
      {{- $baked := list "null" }}{{ range get $ignored $at }}{{ $baked = append $baked (toJson .) }}{{ end }}
      {{- if not (has (toJson $item) $baked) }}
        {{- fail (printf "%s was changed, but it is not a key of flow-generic, and has no effect. Fix: remove it." $at) }}
      {{- end }}
      {{- $_ := unset $value $name }}
    {{- else }}
      {{- include "CHART.dropIgnored" (list $at $item $ignored) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}
`);
