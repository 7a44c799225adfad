// The judge of the solver: it tries every pick and every order on real objects, and shares only feasibleNodes.
import { feasibleNodes } from 'cdk8s-flow/placement';
import { ZONE, zonalVolume } from './placement';

interface Replica {
  /** An index of the workloads, or past them of the dump's other pods. */
  owner: number;
  revision: 'old' | 'new';
  ordinal?: number;
  node?: string;
  /** Bound, but its claim is attached to another node. */
  waits?: boolean;
  /** It was on the drained node when the drain began. */
  doomed?: boolean;
  /** It is on a lost node. Once `deleted`, its ReplicaSet no longer counts it. */
  lost?: boolean;
  deleted?: boolean;
}

interface World {
  replicas: Replica[];
  /** The zone of each claim's volume. */
  volumes: Record<string, string>;
  /** How many old pods the rolling Deployment wants. */
  wanted?: number;
}

/** For each workload. */
export interface Truth {
  endings: { running: number; completes: boolean; allComplete: boolean }[];
  surviving: number[];
  lowestReady: number;
}

const CORDON = { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' };
const UNREACHABLE = ['NoSchedule', 'NoExecute'].map((effect) => ({ key: 'node.kubernetes.io/unreachable', effect }));

/** Pods whose `name` label is a workload's are its own, and events start from them. Other pods are neighbours. */
export function plainSearch({ nodes, pods, workloads, budgets, objects = [] }: Record<string, any[]>) {
  const ownerOf = (pod) => workloads.findIndex(({ metadata }) => metadata.name === pod.metadata.labels.name);
  const neighbours = pods.filter((pod) => ownerOf(pod) < 0);
  const isSet = (owner: number) => workloads[owner]?.kind === 'StatefulSet';
  const sizeOf = (owner: number) => workloads[owner]?.spec.replicas ?? 1;
  const quota = objects.find(({ kind }) => kind === 'ResourceQuota')?.spec.hard.pods ?? Infinity;

  const podOf = ({ owner, revision, ordinal, node }: Replica) => {
    if (owner >= workloads.length) {
      const { metadata, spec } = neighbours[owner - workloads.length];
      return { metadata, spec: { ...spec, nodeName: node } };
    }
    const { kind, metadata, spec } = workloads[owner];
    const key = { Rollout: 'rollouts-pod-template-hash', StatefulSet: 'controller-revision-hash' }[kind];
    const claimName = `data-${metadata.name}-${ordinal}`;
    return {
      metadata: { labels: { ...spec.template.metadata.labels, [key ?? 'pod-template-hash']: `${revision}${owner}` } },
      spec: {
        ...spec.template.spec,
        ...(spec.volumeClaimTemplates && { volumes: [{ name: 'data', persistentVolumeClaim: { claimName } }] }),
        nodeName: node,
      },
    };
  };
  const claimOf = (replica: Replica) => podOf(replica).spec.volumes?.[0].persistentVolumeClaim.claimName;
  const priorityOf = (replica: Replica) => (podOf(replica).spec.priorityClassName ? 1 : 0);
  const of = ({ replicas }: World, owner: number) => replicas.filter((one) => one.owner === owner && !one.deleted);
  const isReady = (one?: Replica) => !!one?.node && !one.waits && !one.lost;
  const without = (world: World, ...gone: Replica[]) => ({
    ...world,
    replicas: world.replicas.filter((one) => !gone.includes(one)),
  });
  const plus = (world: World, replica: Replica) => ({ ...world, replicas: [...world.replicas, replica] });
  const changed = (world: World, one: Replica, change: object) => plus(without(world, one), { ...one, ...change });
  const isHeld = (world: World, one: Replica, node = one.node) =>
    !!claimOf(one) &&
    world.replicas.some((other) => isReady(other) && other.node !== node && claimOf(other) === claimOf(one));

  const feasible = (cluster: any[], world: World, one: Replica) => {
    const bound = world.replicas.filter(({ node }) => node);
    const claim = claimOf(one);
    const accessModes = objects.find(({ metadata }) => metadata.name === claim)?.spec.accessModes;
    const storage = claim ? zonalVolume(claim, world.volumes[claim], accessModes) : [];
    const asDumped = (other: Replica) => {
      const { metadata, spec } = podOf(other);
      const isTerminating = other.lost && !clings(other);
      return { metadata: { ...metadata, ...(isTerminating && { deletionTimestamp: 'now' }) }, spec };
    };
    const classes = objects.filter(({ kind }) => kind === 'StorageClass');
    return feasibleNodes({ nodes: cluster, pods: bound.map(asDumped), objects: [...classes, ...storage] }, podOf(one));
  };
  const clings = (one: Replica) => podOf(one).spec.tolerations?.some(({ effect }) => !effect);

  function schedulings(cluster: any[], lostNodes: string[], world: World, one: Replica): World[] {
    const bind = (before: World, node: string) => {
      const claim = claimOf(one);
      const zone = nodes.find(({ metadata }) => metadata.name === node).metadata.labels[ZONE] ?? 'any';
      const volumes = claim ? { [claim]: zone, ...before.volumes } : before.volumes;
      const state = lostNodes.includes(node) ? { lost: true } : { waits: isHeld(before, one, node) || undefined };
      return changed({ ...before, volumes }, one, { node, ...state });
    };
    const free = feasible(cluster, world, one);
    if (free.length > 0 || priorityOf(one) === 0) return free.map((node) => bind(world, node));
    // Preemption takes any set of lower pods that makes room, and of which none could be spared.
    return nodes.flatMap(({ metadata: { name } }) => {
      const lower = world.replicas.filter(
        (other) => other.node === name && priorityOf(other) === 0 && (!other.lost || clings(other)),
      );
      const fits = (victims: Replica[]) => feasible(cluster, without(world, ...victims), one).includes(name);
      // The scheduler first takes them all away, so it passes over a node where the pod needs one of them.
      if (!fits(lower)) return [];
      return lower
        .reduce<Replica[][]>((sets, next) => sets.flatMap((set) => [set, [...set, next]]), [[]])
        .filter(
          (victims) => fits(victims) && victims.every((spared) => !fits(victims.filter((other) => other !== spared))),
        )
        .map((victims) => bind(without(world, ...victims), name));
    });
  }

  function creations(world: World, rolling: number): World[] {
    const used = world.replicas.filter(({ lost }) => !lost).length;
    const replaced = neighbours.flatMap(({ metadata }, index): Replica[] => {
      const owner = workloads.length + index;
      return metadata.ownerReferences && of(world, owner).length === 0 ? [{ owner, revision: 'old' }] : [];
    });
    const wanted = workloads.flatMap(({ spec }, owner): Replica[] => {
      const own = of(world, owner);
      if (isSet(owner)) {
        const at = (ordinal: number) => own.find((one) => one.ordinal === ordinal);
        const ordinals = [...Array(spec.replicas).keys()];
        const mayStart = (ordinal: number) =>
          spec.podManagementPolicy === 'Parallel' || ordinals.slice(0, ordinal).every((lower) => isReady(at(lower)));
        const revisionOf = (ordinal: number) => (owner === rolling && ordinal >= partitionOf(spec) ? 'new' : 'old');
        return ordinals
          .filter((ordinal) => !at(ordinal) && mayStart(ordinal))
          .map((ordinal) => ({ owner, ordinal, revision: revisionOf(ordinal) }));
      }
      const [old, fresh] = ['old', 'new'].map((revision) => own.filter((one) => one.revision === revision));
      if (owner !== rolling) return old.length < spec.replicas ? [{ owner, revision: 'old' }] : [];
      const { mayAdd } = controller(spec, world.wanted!, fresh.length, fresh.filter(isReady).length);
      return [...(old.length < world.wanted! ? ['old' as const] : []), ...(mayAdd ? ['new' as const] : [])].map(
        (revision) => ({ owner, revision }),
      );
    });
    return [...replaced, ...(used < quota ? wanted : [])].map((replica) => plus(world, replica));
  }

  function retirements(world: World, owner: number): World[] {
    const { spec } = workloads[owner];
    const own = of(world, owner);
    if (isSet(owner)) {
      if (spec.podManagementPolicy !== 'Parallel' && own.filter(isReady).length < spec.replicas) return [];
      for (let ordinal = spec.replicas - 1; ordinal >= partitionOf(spec); ordinal--) {
        const pod = own.find((one) => one.ordinal === ordinal);
        if (pod?.revision === 'old') return [without(world, pod)];
        if (!isReady(pod)) break;
      }
      return [];
    }
    const [old, fresh] = ['old', 'new'].map((revision) => own.filter((one) => one.revision === revision));
    if (!controller(spec, world.wanted!, fresh.length, fresh.filter(isReady).length).mayRetire) return [];
    const shrunk = { ...world, wanted: world.wanted! - 1 };
    if (old.length < world.wanted!) return [shrunk];
    const first = [old.filter(({ node }) => !node), old.filter(({ waits }) => waits), old].find(
      ({ length }) => length > 0,
    )!;
    return first.map((gone) => without(shrunk, gone));
  }

  function evictions(world: World): World[] {
    const isCovered = (one: Replica) => podOf(one).metadata.labels.app === 'web';
    const owners = [...Array(workloads.length + neighbours.length).keys()].filter((owner) =>
      isCovered({ owner, revision: 'old' }),
    );
    const down = owners.reduce((sum, owner) => sum + sizeOf(owner) - of(world, owner).filter(isReady).length, 0);
    const allowed = budgets.every(({ spec }) => down < spec.maxUnavailable);
    return world.replicas
      .filter((one) => one.doomed && (allowed || !isCovered(one) || !isReady(one)))
      .map((gone) => without(world, gone));
  }

  function run(starts: World[], { cluster = nodes, struck = [] as string[], isLoss = false, rolling = -1 } = {}) {
    return statesFrom(starts, (world) => {
      const created = creations(world, rolling);
      // With no quota and no order to keep, a pod that is created later could only miss chances.
      if (created.length > 0 && quota === Infinity && !isSet(created[0].replicas.at(-1)!.owner)) return [created[0]];
      const pending = new Map(world.replicas.filter(({ node }) => !node).map((one) => [JSON.stringify(one), one]));
      return [
        ...created,
        ...[...pending.values()].flatMap((one) => schedulings(cluster, isLoss ? struck : [], world, one)),
        ...world.replicas
          .filter((one) => one.waits && !one.lost && !isHeld(world, one))
          .map((one) => changed(world, one, { waits: undefined })),
        ...(rolling >= 0 ? retirements(world, rolling) : []),
        ...evictions(world),
      ];
    });
  }

  function truthOf(starts: World[], options: Parameters<typeof run>[1] = {}): Truth[] {
    const { all, resting } = run(starts, options);
    const readyIn = (world: World, owner: number) => of(world, owner).filter(isReady).length;
    const completes = (world: World, owner: number) => {
      const { spec } = workloads[owner];
      const isUpdated = (one: Replica) =>
        owner !== options.rolling || one.revision === 'new' || (isSet(owner) && one.ordinal! < partitionOf(spec));
      const own = of(world, owner);
      return (
        own.length === spec.replicas &&
        own.every((one) => isReady(one) && isUpdated(one) && !options.struck?.includes(one.node!))
      );
    };
    return workloads.map((_, owner) => ({
      endings: resting.map((world) => ({
        running: readyIn(world, owner),
        completes: completes(world, owner),
        allComplete: workloads.every((_, other) => completes(world, other)),
      })),
      surviving: starts.map((world) => readyIn(world, owner)),
      lowestReady: all.reduce((lowest, world) => Math.min(lowest, readyIn(world, owner)), Infinity),
    }));
  }

  const strike = (isStruck: (node) => boolean, taints: object[], unschedulable: boolean) => ({
    struck: nodes.filter(isStruck).map(({ metadata }) => metadata.name),
    cluster: nodes.map((node) =>
      isStruck(node)
        ? {
            ...node,
            spec: {
              unschedulable: unschedulable || node.spec.unschedulable,
              taints: [...(node.spec.taints ?? []), ...taints],
            },
          }
        : node,
    ),
  });
  const today: World = {
    replicas: pods.map((pod) => {
      const owner = ownerOf(pod) < 0 ? workloads.length + neighbours.indexOf(pod) : ownerOf(pod);
      return {
        owner,
        revision: 'old',
        node: pod.spec.nodeName,
        ordinal: isSet(owner) ? Number(pod.metadata.name.at(-1)) : undefined,
      };
    }),
    volumes: Object.fromEntries(
      objects
        .filter(({ kind }) => kind === 'PersistentVolume')
        .map(({ metadata, spec }) => [
          metadata.name,
          spec.nodeAffinity?.required.nodeSelectorTerms[0].matchExpressions[0].values[0] ?? 'any',
        ]),
    ),
  };
  const deployed = run([today]).resting;

  return {
    deploy: () => truthOf(deployed),
    rollout: (rolling: number) =>
      truthOf(
        deployed.map((world) => ({ ...world, wanted: sizeOf(rolling) })),
        { rolling },
      ),
    drain(name: string) {
      const doom = (one: Replica) => (one.node === name ? { ...one, doomed: true } : one);
      const starts = deployed.map((world) => ({ ...world, replicas: world.replicas.map(doom) }));
      return truthOf(
        starts,
        strike(({ metadata }) => metadata.name === name, [CORDON], true),
      );
    },
    zoneLoss(zone: string) {
      const loss = strike(({ metadata }) => metadata.labels[ZONE] === zone, UNREACHABLE, false);
      const lose = (one: Replica) =>
        loss.struck.includes(one.node) ? { ...one, lost: true, deleted: !isSet(one.owner) && !clings(one) } : one;
      return truthOf(
        deployed.map((world) => ({ ...world, replicas: world.replicas.map(lose) })),
        { ...loss, isLoss: true },
      );
    },
  };
}

function partitionOf({ updateStrategy, replicas }) {
  return updateStrategy?.type === 'OnDelete' ? replicas : (updateStrategy?.rollingUpdate?.partition ?? 0);
}

function controller({ replicas, strategy }, old: number, created: number, ready: number) {
  const more = created < replicas;
  if (strategy.type === 'Recreate') return { mayAdd: more && old === 0, mayRetire: old > 0 };
  if (strategy.canary) {
    const half = Math.ceil(replicas / 2);
    const stable = strategy.canary.dynamicStableScale ? half : replicas;
    return {
      mayAdd: more && (created < half || (ready >= half && old <= stable)),
      mayRetire: old > (ready >= replicas ? 0 : ready >= half ? stable : replicas),
    };
  }
  if (!strategy.rollingUpdate) return { mayAdd: more, mayRetire: ready >= replicas && old > 0 };
  const { maxSurge = '25%', maxUnavailable = '25%' } = strategy.rollingUpdate;
  const pods = (value, round) => (typeof value === 'number' ? value : round((parseInt(value) * replicas) / 100));
  return {
    mayAdd: more && old + created < replicas + pods(maxSurge, Math.ceil),
    mayRetire: old > 0 && old + ready > replicas - pods(maxUnavailable, Math.floor),
  };
}

const keyOf = ({ replicas, volumes, wanted }: World) =>
  `${wanted} ${Object.entries(volumes).sort()} ${replicas.map((one) => [one.owner, one.revision, one.ordinal, one.node, !one.waits, !one.doomed, !one.lost, !one.deleted].join()).sort()}`;

/** The case has too many states for a plain search. */
export class TooLarge extends Error {}
const MOST_STATES = 1500;

function statesFrom(starts: World[], next: (world: World) => World[]) {
  const seen = new Map(starts.map((world) => [keyOf(world), world]));
  const resting: World[] = [];
  for (const world of seen.values()) {
    if (seen.size > MOST_STATES) throw new TooLarge();
    const after = next(world);
    if (after.length === 0) resting.push(world);
    for (const other of after) if (!seen.has(keyOf(other))) seen.set(keyOf(other), other);
  }
  return { all: [...seen.values()], resting };
}
