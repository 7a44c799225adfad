// The cluster once its autoscalers have added nodes for a family.
import { cached } from '../../kube/collections';
import { at, distinctBy, maxOf, minOf, sumOf, unique } from '../collections';
import { UNSEEN_ZONE, copiesOf, nodesOfPool, podsFitting } from '../model/new-nodes';
import { type NodePool, capacityOf } from '../model/node-pools';
import { type Pod, termsOf } from '../model/pod';
import { type Setup, withNodes, workloadOf, zoneOf } from '../model/setup';
import type { Node } from '../model/snapshot';
import { admits } from '../model/node';
import { peakOf } from '../model/rollout-plan';
import type { Scenario } from '../report/types';
import { planOf, podOfWorkload } from '../model/workload-pods';
import type { Workload } from '../model/workloads';
import { DEPLOY } from '../scenarios/event';
import { sharedRoomOf } from './event-room';
import { FamilyJudge } from './family-judge';
import { BRIEF, THOROUGH, VETTING } from './judge';
import { createdPods, hasHostRule, podsIn } from './rivals';
import { Room } from './room';

export interface Autoscalers {
  readonly pools: readonly NodePool[];
  /** Those of the manifests, which will run on new nodes too. */
  readonly daemonSets: readonly Workload[];
}

interface Offer {
  readonly pool: NodePool;
  readonly templates: readonly Node[];
}

/** Beyond twice the replicas, so that a fix may add a few. */
const SPARE_PODS = 4;

export class Growth {
  /** With all the nodes that the family could use, whatever the pools' limits. */
  readonly unlimited: FamilyJudge;
  /** The pools whose limits may be in the way. */
  readonly limited: readonly NodePool[];
  private readonly family: readonly Workload[];
  private readonly offers: readonly Offer[];
  private readonly ample = new Map<boolean, boolean>();
  private withinLimits: FamilyJudge[] | undefined;

  constructor(
    private readonly setup: Setup,
    private readonly keys: readonly string[],
    { pools, daemonSets }: Autoscalers,
  ) {
    const family = (this.family = keys.map((key) => workloadOf(setup, key)));
    const pods = podsOf(family, setup);
    const offersIn = (inNewZones: boolean): Offer[] =>
      pools
        .map((pool) => ({ pool, templates: nodesOfPool(pool, pods, setup, daemonSets, inNewZones) }))
        .filter(({ templates }) => templates.length > 0);
    const grownBy = (offers: readonly Offer[]): Setup =>
      withoutLimit(
        setup,
        offers.flatMap(({ templates }) => templates),
        family,
      );
    const [near, far] = [offersIn(false), offersIn(true)];
    const count = (offers: readonly Offer[]): number => sumOf(offers, ({ templates }) => templates.length);
    // The scheduler knows nothing of a zone with no node, so one is opened only for pods that have nowhere else to go.
    const deploysOn = (judge: FamilyJudge): boolean =>
      family.every(({ key, size }) => size === 0 || judge.isOk('deploy', key));
    this.offers = count(far) > count(near) && !deploysOn(new FamilyJudge(grownBy(near), keys, VETTING)) ? far : near;
    this.unlimited = new FamilyJudge(grownBy(this.offers), keys, THOROUGH);
    this.limited = this.offers
      .filter((offer) => this.nodesAllowed(offer) < this.nodesOfUse(offer))
      .map(({ pool }) => pool);
  }

  /** Whether it opens zones of which the input does not say how many there are. */
  get guessesZones(): boolean {
    return this.offers.some(({ templates }) =>
      templates.some((node) => zoneOf(this.setup, node)?.startsWith(UNSEEN_ZONE)),
    );
  }

  get addsNodes(): boolean {
    return this.offers.length > 0;
  }

  /**
   * Whether the limits leave enough wherever nodes come to be needed: after all that the rivals can fill, the family's
   * pods still fit, and so do the nodes that other zones can be left with half empty.
   */
  limitsAreAmple(scenario: Scenario): boolean {
    if (scenario === 'zone-loss') return false;
    return cached(this.ample, scenario === 'drain', () => {
      const { setup, family } = this;
      const pods = podsOf(family, setup);
      const added = at(this.judgesWithinLimits(), 0).setup.nodes.filter((node) => node.added);
      const room = new Room(setup.snapshot, pods);
      if (
        added.length === 0 ||
        added.some(
          (node) =>
            node.reserved === true || room.leastSlots(node) === 0 || pods.some(({ spec }) => !admits(node, spec)),
        )
      )
        return false;
      const zones = unique(this.offers.flatMap(({ templates }) => templates.map((node) => zoneOf(setup, node)))).length;
      const shared = sharedRoomOf(
        setup,
        room,
        family,
        scenario === 'drain' ? { scenario, nodes: setup.snapshot.nodes } : DEPLOY,
      );
      const halfEmpty =
        (zones - 1) * maxOf(shared.demands, ({ pod, perZone }) => (pod && hasHostRule(pod) ? perZone : 1), 1);
      const peak = sumOf(family, (workload) => peakOf(planOf(workload), workload.size));
      const cap = pods.some(hasHostRule)
        ? 1
        : Math.min(
            peak,
            minOf(added, (node) => room.leastSlots(node)),
          );
      const needed = peak + halfEmpty * cap;
      return shared.slotsOn([{ nodes: added, cap }], needed) >= needed;
    });
  }

  /** Ways to spend what the limits leave: evenly, all in one zone, or in all zones but one. */
  judgesWithinLimits(): FamilyJudge[] {
    const { setup, keys, family } = this;
    const zones = unique(this.offers.flatMap(({ templates }) => templates.map((node) => zoneOf(setup, node))));
    const choices = [
      zones,
      ...zones.map((zone) => [zone]),
      ...zones.map((zone) => zones.filter((other) => other !== zone)),
    ];
    const nodesIn = (chosen: readonly (string | undefined)[]): Node[] =>
      this.offers.flatMap((offer) => {
        if (!this.limited.includes(offer.pool))
          return offer.templates.flatMap((template) => copiesOf(template, nodesFor(template, family, setup), true));
        const templates = offer.templates.filter((node) => chosen.includes(zoneOf(setup, node)));
        const allowed = this.nodesAllowed(offer);
        return templates.flatMap((template, index) =>
          copiesOf(template, Math.floor((allowed + templates.length - 1 - index) / templates.length)),
        );
      });
    return (this.withinLimits ??= distinctBy(choices.map(nodesIn), (nodes) => nodes.map(({ name }) => name).join()).map(
      (nodes, index) => new FamilyJudge(withNodes(setup, nodes), keys, index === 0 ? BRIEF : VETTING),
    ));
  }

  private nodesAllowed({ pool, templates }: Offer): number {
    const allowed = minOf([...pool.headroom], ([resource, left]) =>
      minOf(templates, (node) =>
        capacityOf(node, resource) > 0 ? Math.floor(left / capacityOf(node, resource)) : Infinity,
      ),
    );
    return Math.max(0, allowed);
  }

  /** Enough for the family, and a node for every other pod that may look for one. */
  private nodesOfUse({ templates }: Offer): number {
    const { setup, family } = this;
    return (
      sumOf(templates, (template) => nodesFor(template, family, setup)) +
      podsIn(createdPods(setup, DEPLOY)) +
      setup.snapshot.pods.length
    );
  }
}

/** The setup with as many nodes like each template as the family could use. */
export function withoutLimit(setup: Setup, templates: readonly Node[], family: readonly Workload[]): Setup {
  return withNodes(
    setup,
    templates.flatMap((template) => copiesOf(template, nodesFor(template, family, setup), true)),
  );
}

export function podsOf(family: readonly Workload[], { snapshot }: Setup): Pod[] {
  return family.filter(({ size }) => size > 0).map((workload) => podOfWorkload(workload, snapshot));
}

function nodesFor(template: Node, family: readonly Workload[], setup: Setup): number {
  const pods = podsOf(family, setup);
  const mayNeedOwnNode = pods.some(
    (pod) =>
      termsOf(pod).some(({ topologyKey }) => topologyKey !== setup.zoneLabel) ||
      pod.hostPorts.length + pod.claims.length > 0,
  );
  const perNode =
    mayNeedOwnNode || pods.length > 1
      ? 1
      : Math.max(
          1,
          minOf(pods, (pod) => podsFitting(template, pod)),
        );
  return 1 + Math.max(1, Math.ceil((2 * sumOf(family, ({ size }) => size) + SPARE_PODS) / perNode));
}
