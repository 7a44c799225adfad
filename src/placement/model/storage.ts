// Claims, and the volumes that they have or can get.
import { cached, groupBy } from '../../kube/collections';
import { labelValue, selectorKeys, selectorMatches } from '../../kube/selector';
import type { StringMap } from '../../kube/types';
import { HOSTNAME_LABEL } from '../../kube/workloads';
import { unique } from '../collections';
import {
  type ClaimData,
  DEFAULT_CLASS,
  SELECTED_NODE,
  type StorageClassData,
  type VolumeData,
} from '../input/cluster-schema';
import type { ClaimSpecData, NodeSelectorData, PodSpecData } from '../input/schema';
import type { NodeTraits } from './node';
import { amountsOf } from './resources';

export interface Volume {
  readonly name: string;
  readonly labels: StringMap;
  readonly nodeAffinity: NodeSelectorData | undefined;
  readonly driver: string | undefined;
}

/** How a class makes a volume. */
export interface Provisioner {
  readonly driver: string | undefined;
  readonly allowedTopologies: NodeSelectorData | undefined;
  /** A new volume reaches the nodes that agree on these labels with the one that it was made for. */
  readonly topologyKeys: readonly string[];
}

export interface Claim {
  readonly name: string;
  /** Who can use it at one time. */
  readonly access: 'one-pod' | 'one-node' | 'many-nodes';
  /** Why no pod can use it. */
  readonly refusal?: string;
  /** The volume that it is bound to. */
  readonly volume?: Volume;
  /** Otherwise: the free volumes that suit it, the smallest first, and how a new one can be made. */
  readonly candidates: readonly Volume[];
  readonly provisioner?: Provisioner;
  /** It gets its volume before any pod is scheduled, and so with no regard for the pod. */
  readonly bindsImmediately?: boolean;
  readonly selectedNode?: string;
  /** Each pod gets one of its own, which ends with the pod. */
  readonly ephemeral?: boolean;
  /** What the input did not say: how far its class's volumes reach, what its class is, or anything at all. */
  readonly unknown?: 'reach' | 'class' | 'claim';
}

export interface StorageInput {
  readonly claims: readonly ClaimData[];
  readonly volumes: readonly VolumeData[];
  readonly classes: readonly StorageClassData[];
  /** The spec of a claim that a StatefulSet would create. */
  readonly templateOf: (namespace: string, name: string) => ClaimSpecData | undefined;
  /** The node of a pod in the dump that uses the claim. */
  readonly nodeUsing: (namespace: string, name: string) => NodeTraits | undefined;
  /** For each kind, whether the cluster's own are given, so that one which is missing does not exist. */
  readonly shows: Readonly<Record<'claims' | 'volumes' | 'classes', boolean>>;
  readonly zoneLabel: string;
}

const NO_PROVISIONER = 'kubernetes.io/no-provisioner';
const NODE_LOCAL_PROVISIONER = /local|hostpath|topolvm|\blvm/i;

export class Storage {
  private readonly claims = new Map<string, Claim>();
  private readonly written: ReadonlyMap<string, ClaimData>;
  private readonly volumes: ReadonlyMap<string, VolumeData>;
  private readonly volumesByClass: ReadonlyMap<string, VolumeData[]>;
  private readonly models = new Map<VolumeData, Volume>();
  private readonly provisioners = new Map<StorageClassData, Provisioner>();

  /** Of two objects with one name, the later counts. */
  constructor(private readonly input: StorageInput) {
    this.written = new Map(input.claims.map((claim) => [`${claim.metadata.namespace}/${claim.metadata.name}`, claim]));
    this.volumes = new Map(input.volumes.map((volume) => [volume.metadata.name, volume]));
    this.volumesByClass = groupBy(this.volumes.values(), ({ spec }) => spec.storageClassName ?? '');
  }

  claimsOf(namespace: string, { volumes = [] }: PodSpecData): Claim[] {
    return unique(
      volumes.map(({ name = '', persistentVolumeClaim, ephemeral }) =>
        persistentVolumeClaim
          ? this.claimNamed(namespace, persistentVolumeClaim.claimName)
          : { ...this.unbound(namespace, name, ephemeral?.volumeClaimTemplate?.spec ?? {}), ephemeral: true },
      ),
    );
  }

  claimNamed(namespace: string, name: string): Claim {
    return cached(this.claims, `${namespace}/${name}`, () => this.resolve(namespace, name));
  }

  private resolve(namespace: string, name: string): Claim {
    const { templateOf, nodeUsing, shows, zoneLabel } = this.input;
    const written = this.written.get(`${namespace}/${name}`);
    const spec = written?.spec ?? templateOf(namespace, name);
    const user = nodeUsing(namespace, name);
    if (!spec) {
      const absent = { name, access: 'many-nodes', candidates: [] } as const;
      return shows.claims && !user
        ? { ...absent, refusal: `the claim ${name}, which does not exist` }
        : { ...absent, volume: volumeLike(name, [], undefined), unknown: 'claim' };
    }
    const claim = { name, access: accessOf(spec), candidates: [] };
    if (written?.metadata.deletionTimestamp) return { ...claim, refusal: `the claim ${name}, which is being deleted` };
    const bound = this.volumes.get(spec.volumeName ?? '');
    if (bound) return { ...claim, volume: this.modelOf(bound) };
    if (spec.volumeName && shows.volumes)
      return { ...claim, refusal: `the claim ${name}, whose volume does not exist` };

    const unbound = this.unbound(namespace, name, spec);
    if (user && (spec.volumeName || !shows.claims)) {
      // A pod runs with it, so it has a volume, and that lies where the pod is.
      const keys = unbound.provisioner?.topologyKeys ?? (claim.access === 'many-nodes' ? [] : [zoneLabel]);
      return { ...claim, volume: volumeLike(name, keys, user, unbound.provisioner?.driver), unknown: 'class' };
    }
    if (spec.volumeName) return this.guessed(name, spec);
    return { ...unbound, selectedNode: written?.metadata.annotations?.[SELECTED_NODE] };
  }

  private unbound(namespace: string, name: string, spec: ClaimSpecData): Claim {
    const { classes, shows } = this.input;
    const className = spec.storageClassName ?? defaultClassOf(classes)?.metadata.name ?? '';
    const storageClass = classes.findLast(({ metadata }) => metadata.name === className);
    const candidates = this.freeVolumesFor(namespace, name, spec, className);
    const provisions = storageClass && storageClass.provisioner !== NO_PROVISIONER;
    if (candidates.length === 0 && !provisions) {
      const needsFreeVolume = storageClass !== undefined || spec.storageClassName === '';
      if (!(needsFreeVolume ? shows.volumes : shows.classes)) return this.guessed(name, spec);
      const lacks = needsFreeVolume ? 'no free volume suits' : 'has no storage class that exists';
      return { name, access: accessOf(spec), candidates, refusal: `the claim ${name}, which ${lacks}` };
    }
    const provisioner = provisions ? this.provisionerOf(storageClass) : undefined;
    const isShared = accessOf(spec) === 'many-nodes';
    return {
      name,
      access: accessOf(spec),
      candidates,
      provisioner: provisioner && isShared ? { ...provisioner, topologyKeys: [] } : provisioner,
      bindsImmediately: storageClass?.volumeBindingMode !== 'WaitForFirstConsumer',
      ...(provisions && !isShared && !this.volumesByClass.has(className) && { unknown: 'reach' }),
    };
  }

  /** With nothing to go by, a claim that one node can mount gets a volume in the zone of its first pod. */
  private guessed(name: string, spec: ClaimSpecData): Claim {
    const access = accessOf(spec);
    const topologyKeys = access === 'many-nodes' ? [] : [this.input.zoneLabel];
    const provisioner = { driver: undefined, allowedTopologies: undefined, topologyKeys };
    return { name, access, candidates: [], provisioner, ...(access !== 'many-nodes' && { unknown: 'class' }) };
  }

  private freeVolumesFor(namespace: string, name: string, claim: ClaimSpecData, className: string): Volume[] {
    const sizeOf = ({ spec }: VolumeData): number => amountsOf(spec.capacity ?? {}).get('storage') ?? 0;
    const wanted = amountsOf(claim.resources?.requests ?? {}).get('storage') ?? 0;
    const isReserved = ({ spec }: VolumeData): boolean =>
      spec.claimRef?.name === name && spec.claimRef.namespace === namespace;
    const isFree = ({ metadata, spec, status }: VolumeData): boolean =>
      !spec.claimRef &&
      (status?.phase ?? 'Available') === 'Available' &&
      (selectorKeys(claim.selector).length === 0 || selectorMatches(claim.selector, metadata.labels ?? {}));
    const suitable = (this.volumesByClass.get(className) ?? []).filter(
      (volume) =>
        (isReserved(volume) || isFree(volume)) &&
        sizeOf(volume) >= wanted &&
        (volume.spec.volumeMode ?? 'Filesystem') === (claim.volumeMode ?? 'Filesystem') &&
        (claim.accessModes ?? []).every((mode) => volume.spec.accessModes?.includes(mode)),
    );
    const reserved = suitable.filter((volume) => isReserved(volume) && volume.status?.phase !== 'Released');
    return (reserved.length > 0 ? reserved : suitable.filter(isFree))
      .sort((one, other) => sizeOf(one) - sizeOf(other))
      .map((volume) => this.modelOf(volume));
  }

  private provisionerOf(storageClass: StorageClassData): Provisioner {
    return cached(this.provisioners, storageClass, () => {
      const { metadata, provisioner: driver, allowedTopologies = [] } = storageClass;
      // The volumes that the class has made show best how far the next one reaches.
      const [made] = this.volumesByClass.get(metadata.name) ?? [];
      const shown = made?.spec.nodeAffinity?.required?.nodeSelectorTerms?.[0]?.matchExpressions?.map(({ key }) => key);
      const terms = allowedTopologies.map(({ matchLabelExpressions = [] }) => ({
        matchExpressions: matchLabelExpressions.map((expression) => ({ ...expression, operator: 'In' as const })),
      }));
      return {
        driver,
        allowedTopologies: terms.length > 0 ? { nodeSelectorTerms: terms } : undefined,
        topologyKeys: shown ?? [NODE_LOCAL_PROVISIONER.test(driver) ? HOSTNAME_LABEL : this.input.zoneLabel],
      };
    });
  }

  private modelOf(volume: VolumeData): Volume {
    const { metadata, spec } = volume;
    return cached(this.models, volume, () => ({
      name: metadata.name,
      labels: metadata.labels ?? {},
      nodeAffinity: spec.nodeAffinity?.required,
      driver: spec.csi?.driver,
    }));
  }
}

/** A volume that reaches the nodes which agree with `node` on `topologyKeys`. */
export function volumeLike(
  name: string,
  topologyKeys: readonly string[],
  node: NodeTraits | undefined,
  driver?: string,
): Volume {
  const matchExpressions = topologyKeys.flatMap((key) => {
    const value = labelValue(node?.labels ?? {}, key);
    return value === undefined ? [] : [{ key, operator: 'In' as const, values: [value] }];
  });
  const nodeAffinity = matchExpressions.length > 0 ? { nodeSelectorTerms: [{ matchExpressions }] } : undefined;
  return { name, labels: {}, nodeAffinity, driver };
}

/** The node labels that will tie the pod to where its claims first get their volumes. */
export function tyingKeysOf(claims: readonly Claim[]): string[] {
  const lasting = claims.filter(({ volume, ephemeral }) => !volume && !ephemeral);
  return unique(lasting.flatMap(({ provisioner }) => provisioner?.topologyKeys ?? []));
}

export function driverOf({ volume, provisioner }: Claim): string | undefined {
  return volume ? volume.driver : provisioner?.driver;
}

function accessOf({ accessModes = [] }: ClaimSpecData): Claim['access'] {
  if (accessModes.includes('ReadWriteOncePod')) return 'one-pod';
  return accessModes.some((mode) => mode.endsWith('Many')) ? 'many-nodes' : 'one-node';
}

/** Of several, the API server takes the newest. */
function defaultClassOf(classes: readonly StorageClassData[]): StorageClassData | undefined {
  const createdAt = ({ metadata }: StorageClassData): number => Date.parse(metadata.creationTimestamp ?? '9999');
  return classes
    .filter(({ metadata }) => metadata.annotations?.[DEFAULT_CLASS] === 'true')
    .sort((one, other) => createdAt(other) - createdAt(one))[0];
}
