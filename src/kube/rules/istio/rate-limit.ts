// Envoy's local rate limit, as an EnvoyFilter sets it up.
import type { DatadogMonitorSpec } from '../../../../imports/datadogmonitor';
import type { EnvoyFilterSpec } from '../../../../imports/envoyfilter';
import { Field, show } from '../../field';
import { isRecord, valueAt } from '../../manifest';
import type { Manifest } from '../../types';
import { podTemplateOf } from '../../workloads';
import { DATADOG_MONITOR } from '../datadog-monitor';
import { parseDuration } from '../durations';
import type { Index } from '../neighbours';
import { workloadsSelected } from '../pods';
import { type Rule, nameOf, specOf, specRule, titleOf } from '../rule';

type Patch = NonNullable<EnvoyFilterSpec['configPatches']>[number];

const kinds = ['EnvoyFilter.networking.istio.io'];
const MIN_FILL_MILLISECONDS = 50;
const PER_FILTER_CONFIG = ['typed_per_filter_config', 'typedPerFilterConfig'];

/** The local rate limits in a patch, each with its key if it is a route's or a virtual host's. */
function limitsOf(field: Field, { patch }: Patch): { at: Field; key?: string; limit: unknown; isWrapped: boolean }[] {
  const value = patch?.value ?? {};
  const configs = [
    ...['typed_config', 'typedConfig'].map((name) => ({ at: field.at(name), key: undefined, config: value[name] })),
    ...PER_FILTER_CONFIG.flatMap((name) => {
      const byKey = value[name];
      return Object.entries(isRecord(byKey) ? byKey : {}).map(([key, config]) => ({
        at: field.at(name, key),
        key,
        config,
      }));
    }),
  ];
  return configs.flatMap(({ at, key, config }) => {
    // A TypedStruct wraps the settings.
    const wrapped = valueAt(config, ['type_url']) ?? valueAt(config, ['typeUrl']);
    const type = wrapped ?? valueAt(config, ['@type']);
    if (typeof type !== 'string' || !type.endsWith('.LocalRateLimit')) return [];
    return wrapped
      ? { at: at.at('value'), key, limit: valueAt(config, ['value']), isWrapped: true }
      : { at, key, limit: config, isWrapped: false };
  });
}

function allLimits(
  field: Field,
  { configPatches = [] }: EnvoyFilterSpec,
): (ReturnType<typeof limitsOf>[number] & { patch: Patch })[] {
  return configPatches.flatMap((patch, index) =>
    limitsOf(field.at('configPatches', index, 'patch', 'value'), patch).map((found) => ({ ...found, patch })),
  );
}

/** Follows the constructor of Envoy's `LocalRateLimiterImpl`, and protobuf's JSON form of a duration. */
export const invalidRateLimit = specRule<EnvoyFilterSpec>({ code: 'invalid-rate-limit', kinds }, (field, spec) => {
  for (const { at, limit, isWrapped } of allLimits(field, spec)) {
    for (const path of [
      ['token_bucket', 'fill_interval'],
      ['tokenBucket', 'fillInterval'],
    ]) {
      const interval = valueAt(limit, path);
      if (typeof interval !== 'string') continue;
      const milliseconds = parseDuration(interval);
      if (milliseconds !== undefined && milliseconds < MIN_FILL_MILLISECONDS) {
        at.at(...path).error(
          `is ${interval}, and Envoy refuses less than 50 ms`,
          'fill less often, with more tokens each time',
        );
      } else if (!/^\d+(\.\d{1,9})?s$/.test(interval)) {
        // Settings that are not wrapped are read by istiod first, which may take other units.
        at.at(...path).report(
          isWrapped || milliseconds === undefined ? 'error' : 'warning',
          `is ${show(interval)}, and Envoy reads only seconds`,
          'write it like 60s or 0.5s',
        );
      }
    }
  }
});

/** Where each bucket of a filter goes: the pods, what the patch matches, and the key. */
function bucketsOf(field: Field, filter: Manifest): { at: Field; key: string; place: string }[] {
  const spec = specOf<EnvoyFilterSpec>(filter);
  const pods = Object.entries(spec.workloadSelector?.labels ?? {}).sort();
  return allLimits(field, spec).flatMap(({ at, key, patch: { applyTo, match } }) =>
    key === undefined ? [] : { at, key, place: JSON.stringify([pods, spec.targetRefs, applyTo, match, key]) },
  );
}

const BY_BUCKET: Index = { kinds, keysOf: (filter) => bucketsOf(new Field(), filter).map(({ place }) => place) };

/** Istio merges a patch as protobuf does, where a map's entry replaces the one with its key. */
export const replacedRateLimit: Rule = {
  code: 'replaced-rate-limit',
  kinds,
  check: (field, filter, neighbours) => {
    const places = new Set<string>();
    for (const { at, key, place } of bucketsOf(field.at('spec'), filter)) {
      const other = places.has(place) ? filter : neighbours.findFirst(BY_BUCKET, place, (each) => each !== filter);
      places.add(place);
      if (!other) continue;
      at.warn(
        `${other === filter ? 'another patch' : titleOf(other)} also sets ${key} on these routes, so just one of the limits holds`,
        'give each limit a filter and a key of its own, or keep one',
      );
    }
  },
};

/** Where a pod's `service` tag comes from, in order. */
const SERVICE_NAME_LABELS = ['tags.datadoghq.com/service', 'app.kubernetes.io/name'];

/** The monitors that count limited requests, by the `service` tags of their queries. */
const LIMIT_MONITORS: Index = {
  kinds: [DATADOG_MONITOR],
  keysOf: (monitor) => {
    const { query = '' } = specOf<DatadogMonitorSpec>(monitor);
    return query.includes('local_rate_limit')
      ? [...query.matchAll(/\bservice:([-\w.]+)/g)].map(([, name = '']) => name)
      : [];
  },
};

/** Follows `requiredEnvoyStatsMatcherInclusionPrefixes` in Istio's pkg/bootstrap: a sidecar keeps few statistics. */
export const rateLimitWithoutStats = specRule<EnvoyFilterSpec>(
  { code: 'rate-limit-without-stats', kinds, minds: ({ key }) => SERVICE_NAME_LABELS.includes(key) },
  (field, spec, neighbours) => {
    const matchLabels = spec.workloadSelector?.labels;
    if (!matchLabels || !allLimits(field, spec).some(({ key }) => key !== undefined)) return;
    for (const workload of workloadsSelected({ matchLabels }, neighbours)) {
      const { labels = {}, annotations = {} } = podTemplateOf(workload)?.metadata ?? {};
      const service = SERVICE_NAME_LABELS.map((key) => labels[key]).find((name) => name !== undefined);
      const monitor = service && neighbours.everywhere().findFirst(LIMIT_MONITORS, service, () => true);
      const hasStats =
        annotations['proxy.istio.io/config']?.includes('proxyStatsMatcher') ||
        Object.keys(annotations).some((key) => key.startsWith('sidecar.istio.io/statsInclusion'));
      if (!monitor || hasStats) continue;
      field
        .at('workloadSelector')
        .warn(
          `the monitor ${nameOf(monitor)} counts limited requests, which the sidecars of ${titleOf(workload)} do not report unless the mesh tells them to`,
          "add a proxyStatsMatcher for .*http_local_rate_limit.* to the pods' annotation proxy.istio.io/config",
        );
      return;
    }
  },
);
