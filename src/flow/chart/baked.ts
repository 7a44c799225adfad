import { goConstant } from '../../helm/chart/print/go';
import { parseHelpers } from '../../helm/chart/print/helpers';
import type { Schema } from '../../helm/values/schema';
import { type MapNode, type ValueNode, childOf, formatPath, isNull } from '../../helm/values/tree';
import type { KeyPath } from '../../kube/diagnostic';
import { startsWith } from '../../kube/manifest';
import type { Scalar } from '../../kube/yaml/scalars';
import { CHART_NAME, valuesSchema } from '../values/schema/values';
import type { LiveKey } from './live-keys';

export const BAKED_FILE = 'baked-values.json';

/**
 * The keys that are not live, stale ones included, typed as Helm types them: a pipeline passes the same file again.
 * A default that null would switch off is spelled out, since a template sees a null only as a key that went missing.
 */
export function bakedValues(root: MapNode, live: readonly LiveKey[]): Record<string, unknown> {
  const liveKeys = new Set(['global', ...live.map(({ path }) => formatPath(path))]);

  function bake(node: ValueNode | undefined, schema: Schema<unknown> | undefined, path: KeyPath): unknown {
    if (liveKeys.has(formatPath(path)) || (node && isNull(node))) return undefined;
    if (node && node.shape !== 'map') return asHelmReads(node);
    if (!node && schema?.whenRemoved !== undefined) return schema.byDefault;
    const towardsLive = live.flatMap((value) => (startsWith(value.path, path) ? (value.path[path.length] ?? []) : []));
    // Below the top, a map that is there at all can switch something on, as `rollout.jobAnalysis` does.
    if (!node && path.length > 1 && towardsLive.length === 0) return undefined;
    const fields = schema?.children ?? {};
    const named = Object.keys(fields).filter((key) => key !== '*');
    const keys = new Set([...(node?.entries.keys() ?? []), ...named, ...towardsLive]);
    const entries = [...keys]
      .map((key) => {
        const field = Object.hasOwn(fields, key) ? fields[key] : fields['*'];
        return [key, bake(node && childOf(node, key), field, [...path, key])] as const;
      })
      .filter(([, value]) => value !== undefined);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }
  return (bake(root, valuesSchema, []) ?? {}) as Record<string, unknown>;
}

/** What each key stands for when it is left out, by its name; those that `bakedValues` spells out are not among them. */
export function bakedDefaults(
  stages: readonly string[],
  schema: Schema<unknown> = valuesSchema,
  path: KeyPath = [],
): [string, Scalar][] {
  if (schema.byDefault !== undefined && schema.whenRemoved === undefined) return [[formatPath(path), schema.byDefault]];
  return Object.entries(schema.children ?? {}).flatMap(([key, field]) => {
    const names = key === '*' ? (formatPath(path) === 'deployments' ? stages : []) : [key];
    return names.flatMap((name) => bakedDefaults(stages, field, [...path, name]));
  });
}

export function asHelmReads(node: ValueNode | undefined): unknown {
  if (node?.shape === 'list') return Array.from(node.items, asHelmReads);
  if (node?.shape === 'map')
    return Object.fromEntries([...node.entries].map(([key, item]) => [key, asHelmReads(item)]));
  return node?.value ?? null;
}

export function bakedCheck(chart: string, live: readonly LiveKey[]): string {
  return `{{- include "${chart}.checkBaked" (list . ${goConstant(live.map(({ path }) => formatPath(path)))}) }}`;
}

export const BAKED_HELPERS = parseHelpers(String.raw`
{{/* (map, key, value, keys to skip): puts each leaf of the value into the map, by its key as --set spells it. */}}
{{- define "CHART.flatten" -}}
{{- $leaves := index . 0 }}{{ $key := index . 1 }}{{ $value := index . 2 }}{{ $skipped := index . 3 }}
{{- if has $key $skipped }}
{{- else if and (kindIs "map" $value) $value }}
  {{- range $name, $item := $value }}
    {{- include "CHART.flatten" (list $leaves (printf "%s.%s" $key (replace "." "\\." $name) | trimPrefix ".") $item $skipped) }}
  {{- end }}
{{- else if and (has $key (list "image.args" "imagePullSecrets")) (kindIs "string" $value) }}
  {{- $_ := set $leaves (printf "%s[0]" $key) $value }}
{{- else if and (kindIs "slice" $value) $value }}
  {{- range $index, $item := $value }}
    {{- include "CHART.flatten" (list $leaves (printf "%s[%d]" $key $index) $item $skipped) }}
  {{- end }}
{{- else if or (contains "[" $key) (not (or (kindIs "invalid" $value) (kindIs "map" $value))) }}
  {{- $_ := set $leaves $key (ternary $value (toJson $value) (kindIs "string" $value)) }}
{{- end }}
{{- end }}

{{/* (context, live keys): fails unless every other key has the value that the templates were generated from. */}}
{{- define "CHART.checkBaked" -}}
{{- if hasKey (first .).Values "${CHART_NAME}" }}
  {{- fail "the values are nested under ${CHART_NAME}, as for an umbrella chart. Fix: make this chart its dependency, with alias: ${CHART_NAME}." }}
{{- end }}
{{- $file := (first .).Files.Get "${BAKED_FILE}" | fromJson }}
{{- $skipped := append (last .) "global" }}{{ $baked := deepCopy $file.defaults }}{{ $given := deepCopy $file.defaults }}
{{- include "CHART.flatten" (list $baked "" $file.values $skipped) }}
{{- include "CHART.flatten" (list $given "" (first .).Values $skipped) }}
{{- range $key := concat (keys $given | sortAlpha) (keys $baked | sortAlpha) }}
  {{- $was := ternary (quote (get $baked $key)) "unset" (hasKey $baked $key) }}
  {{- $now := ternary (quote (get $given $key)) "unset" (hasKey $given $key) }}
  {{- if ne $was $now }}
    {{- fail (printf "%s is %s, but it is not live, and was %s when this chart was generated. Fix: run cdk8s-flow helm again with the new value." $key $now $was) }}
  {{- end }}
{{- end }}
{{- end }}
`);
