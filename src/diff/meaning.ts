// What Kubernetes makes of a field: which spellings are the same value, and where order counts.
import { cached } from '../kube/collections';
import { apiGroupOf, groupKindOf, isRecord, startsWith } from '../kube/manifest';
import { parseQuantity } from '../kube/quantity';
import { type Default, defaultOfField, defaultsOf, isDefault } from '../kube/server-fields';
import type { Manifest } from '../kube/types';
import { type Path, fieldName } from './path';
import { Hidden } from './secrets';

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

const QUANTITY_MAPS = words('limits requests hard capacity overhead podFixed minAllowed maxAllowed');
const QUANTITY_FIELDS = words('sizeLimit divisor averageValue targetAverageValue');
const STRING_MAPS = words('labels annotations matchLabels nodeSelector data stringData binaryData');
/** An empty map says something elsewhere: `emptyDir: {}` is a volume, and `podSelector: {}` is every pod. */
const NOTHING_WHEN_EMPTY = new Set([...STRING_MAPS, 'metadata', 'resources', 'limits', 'requests']);
/** In these, empty text is a value like any other, and so it is in the fields that follow. */
const TEXT_MAPS = new Set([...STRING_MAPS, 'selector', 'parameters', 'volumeAttributes', 'options']);
const KEEPS_EMPTY_TEXT = words('storageClassName volumeAttributesClassName ingressClassName');
/** How the quantities of a pod are spelled, which is all that can be told apart in a custom resource. */
const POD_QUANTITY =
  /^(?:resources (?:limits|requests) (?:cpu|memory|(?:ephemeral-)?storage|hugepages-.*|.*\/.*)|.* (?:emptyDir sizeLimit|resourceFieldRef divisor))$/;
const UNORDERED_LISTS = words(`
  containers volumes volumeMounts volumeDevices ports imagePullSecrets hostAliases options add drop
  topologySpreadConstraints tolerations nodeSelectorTerms matchExpressions matchFields values namespaces
  matchLabelKeys mismatchLabelKeys
  requiredDuringSchedulingIgnoredDuringExecution preferredDuringSchedulingIgnoredDuringExecution
  hosts hostnames gateways subsets servers listeners exportTo parentRefs metrics tags
  finalizers accessModes policyTypes loadBalancerSourceRanges subjects verbs apiGroups resources resourceNames
`);
const UNORDERED_IN_KIND: Readonly<Record<string, ReadonlySet<string>>> = {
  Role: words('rules'),
  ClusterRole: words('rules'),
  NetworkPolicy: words('ingress egress from to'),
};
const BUILT_IN_GROUP = /^(?:|apps|batch|policy|autoscaling|(?!gateway\.)[\w.]+\.k8s\.io)$/;
/** These carry a schema or a proxy's configuration, whose field names mean something else. */
const FREE_FORM_KINDS = words('CustomResourceDefinition EnvoyFilter WasmPlugin');
const KNOWN_CUSTOM_KIND = /\.(?:istio\.io|gateway\.networking\.k8s\.io|datadoghq\.com)$|^Rollout\.argoproj\.io$/;
/** The API server compares their pod specs item by item, and refuses any other order. */
const FIXED_POD_KINDS = words('Pod Job.batch');

/** The rules of one kind. What is not known about a custom resource is taken to matter. */
export class Meaning {
  private readonly kind: string;
  private readonly builtIn: boolean;
  private readonly known: boolean;
  private readonly fixedPod: boolean;
  private readonly defaults: Default | undefined;

  private static readonly byKind = new Map<string, Meaning>();

  static of(manifest: Manifest): Meaning {
    return cached(Meaning.byKind, `${manifest.apiVersion} ${manifest.kind}`, () => new Meaning(manifest));
  }

  private constructor(manifest: Manifest) {
    this.kind = manifest.kind;
    const freeForm = FREE_FORM_KINDS.has(manifest.kind);
    this.builtIn = !freeForm && BUILT_IN_GROUP.test(apiGroupOf(manifest));
    this.known = this.builtIn || (!freeForm && KNOWN_CUSTOM_KIND.test(groupKindOf(manifest)));
    this.fixedPod = FIXED_POD_KINDS.has(groupKindOf(manifest));
    this.defaults = defaultsOf(groupKindOf(manifest));
  }

  /** What the API server makes of the field at `path` where it is left out. */
  defaultAt(path: Path): Default | undefined {
    return path.reduce(
      (found, step) => (typeof step === 'string' ? defaultOfField(found, step) : found),
      this.defaults,
    );
  }

  /** Whether writing `value` at `path` is the same as leaving the field out. */
  isNothing(value: unknown, path: Path): boolean {
    if (value === undefined) return true;
    if (!this.builtIn && path[0] !== 'metadata' && !this.inPodTemplate(path)) return false;
    // A key with a null value is stored with empty text.
    if (value === null) return fieldName(path) !== '' && !isStringMap(path.slice(0, -1));
    if (value === '') {
      const name = fieldName(path);
      return this.builtIn && name !== '' && !KEEPS_EMPTY_TEXT.has(name) && !TEXT_MAPS.has(fieldName(path, 1));
    }
    if (Array.isArray(value)) return value.length === 0;
    if (!isMap(value) || !NOTHING_WHEN_EMPTY.has(fieldName(path))) return false;
    return Object.entries(value).every(([key, child]) => this.isNothing(child, [...path, key]));
  }

  /** Whether the keys of the map at `path` are named by users, or by an operator that we do not know. */
  hasUsersKeys(path: Path): boolean {
    const name = fieldName(path);
    if (name === 'labels' || name === 'matchLabels') return false;
    return TEXT_MAPS.has(name) || !(this.builtIn || this.inPodTemplate(path));
  }

  orderMatters(path: Path): boolean {
    if (this.fixedPod ? path[0] === 'spec' : startsWith(path, ['spec', 'selector'])) return true;
    if (startsWith(path, ['spec', 'volumeClaimTemplates'])) return true;
    const name = fieldName(path);
    if (this.builtIn && Object.hasOwn(UNORDERED_IN_KIND, this.kind) && UNORDERED_IN_KIND[this.kind]?.has(name)) {
      return false;
    }
    return !(UNORDERED_LISTS.has(name) && (this.known || this.inPodTemplate(path)));
  }

  /** Equal for two values exactly when they mean the same at `path`. */
  fingerprint(value: unknown, path: Path): string {
    if (value instanceof Hidden) return value.fingerprint();
    if (Array.isArray(value)) {
      const itemPath = [...path, { name: '' }];
      const items = value.map((item) => this.fingerprint(item, itemPath));
      return `[${(this.orderMatters(path) ? items : items.sort()).join()}]`;
    }
    if (isRecord(value)) {
      const fields = Object.entries(value).flatMap(([key, child]) => {
        const childPath = [...path, key];
        const isUnsaid = this.isNothing(child, childPath) || isDefault(this.defaultAt(childPath), child, value);
        return isUnsaid ? [] : [`${JSON.stringify(key)}:${this.fingerprint(child, childPath)}`];
      });
      return `{${fields.sort().join()}}`;
    }
    if (value === null && this.builtIn && isStringMap(path.slice(0, -1))) return '""';
    const quantity = this.isQuantity(path) ? parseQuantity(value) : undefined;
    if (quantity !== undefined) return `${quantity}n`;
    return typeof value === 'string' ? JSON.stringify(value) : String(value);
  }

  isQuantity(path: Path): boolean {
    const [name, parent] = [fieldName(path), fieldName(path, 1)];
    if (TEXT_MAPS.has(parent)) return false;
    if (!this.builtIn) return POD_QUANTITY.test(`${fieldName(path, 2)} ${parent} ${name}`);
    if (QUANTITY_FIELDS.has(name) || QUANTITY_MAPS.has(parent)) return true;
    if (this.kind === 'LimitRange') return path.length === 5;
    return this.kind === 'HorizontalPodAutoscaler' && parent === 'target' && name === 'value';
  }

  private inPodTemplate(path: Path): boolean {
    return startsWith(path, ['spec', 'template']) && (path[2] === 'spec' || path[2] === 'metadata');
  }
}

/** A map of fields, as opposed to a list, a scalar or a hidden value. */
export function isMap(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && !(value instanceof Hidden);
}

/** Whether the keys at `path` are the user's own, as those of labels are. */
export function isStringMap(path: Path): boolean {
  return STRING_MAPS.has(fieldName(path));
}
