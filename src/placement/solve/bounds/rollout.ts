import { HOSTNAME_LABEL } from '../../../kube/workloads';
import { at, sumOf } from '../../collections';
import { exactly, widen } from '../../model/range';
import { peakOf, rolloutMoves } from '../../model/rollout-plan';
import { tyingKeysOf } from '../../model/storage';
import { planOf } from '../../model/workload-pods';
import { isStatefulSet, startsInOrder } from '../../model/workloads';
import type { PodRange } from '../../report/types';
import { DEPLOY } from '../../scenarios/event';
import { quotaRoomOf } from '../quota-room';
import { othersAllFit } from '../sure-room';
import type { Box } from './box';
import { isExclusive, mostPreempted, possibleTies } from './caveats';
import { Cohorts, OLD } from './cohorts';
import type { DeployBounds } from './deploy';
import type { Member } from './groups';
import type { Cover } from './guess';
import { NO_CLASS, Phase } from './phase';
import { viewOf } from './problem';
import { type Proof, admitsGroup, keeping } from './refill';

/** A rollout can stop only where the controller may retire no more old pods, and the next new one does not start. */
export function proveRollout(deploy: DeployBounds, member: Member): Proof {
  const { problem } = deploy;
  const { size, groups } = member;
  const workload = at(member.workloads, 0);
  const plan = planOf(workload);
  const deployed = deploy.proofOf(member);
  if (eachPodGoesBack(deploy, member)) return { always: true, never: false, placed: exactly(size) };

  const phase = phaseOf(deploy, member);
  const { cohorts } = phase.facts;
  const { measures } = cohorts;
  const [oldPods, newPods] = [cohorts.of(groups, OLD), cohorts.of(groups, ['new'])];
  const fresh = cohorts.select(groups, ['new']);
  // A StatefulSet creates an ordinal's new pod only once its old one has gone.
  const stallsOf = (covers: readonly Cover[], { group }: (typeof fresh)[number]): Box[] =>
    covers.flatMap(
      ({ blocked }) =>
        measures.within(blocked, cohorts.of([group]), 0, isStatefulSet(workload) ? group.size - 1 : Infinity) ?? [],
    );
  const mayStall = fresh.some(
    (cohort) =>
      stallsOf(
        phase.cover(cohort, (cover) => stallsOf([cover], cohort).length > 0),
        cohort,
      ).length > 0,
  );
  const covers = fresh.map((cohort) => phase.cover(cohort, () => mayStall));
  const stalls = mayStall ? fresh.flatMap((cohort, index) => stallsOf(at(covers, index), cohort)) : [];
  const holds = (box: Box, running: number, least: number, most: number): boolean =>
    !!measures.within(measures.within(box, newPods, running, running), oldPods, least, most);

  const quota = quotaRoomOf(problem.setup, workload);
  const mayBePreempted = mostPreempted(problem, { scenario: 'rollout', workload: workload.key }) > 0;
  // A StatefulSet that is short of a pod may stop at any ordinal.
  const waitsForOldPods = isStatefulSet(workload) && (!deployed.always || mayBePreempted);
  let placed: PodRange | undefined;
  for (let running = 0, wanted = size; ; running++) {
    while (rolloutMoves(plan, wanted, running).mayRetire) wanted--;
    const fewest = mayBePreempted ? 0 : Math.min(wanted, deployed.placed.min);
    const here = { min: fewest + running, max: wanted + running };
    const isFinished = rolloutMoves(plan, wanted, running).finished;
    if (
      !isFinished &&
      (wanted + running >= quota.besideOthers || stalls.some((box) => holds(box, running, fewest, wanted)))
    )
      placed = widen(placed, here);
    const isOutOfReach = (): boolean =>
      fewest + running >= quota.alone ||
      !at(covers, 0).some(({ reachable }) => holds(reachable, running + 1, waitsForOldPods ? 0 : fewest, size));
    const never = !isFinished && !!placed && isOutOfReach();
    if (!isFinished && !never) continue;
    if (waitsForOldPods) {
      const min = mayBePreempted ? 0 : Math.max(0, deployed.placed.min - 1);
      return { always: false, never: never || (deployed.never && startsInOrder(workload)), placed: { min, max: size } };
    }
    return { always: !placed && fewest === wanted, never, placed: never && placed ? placed : widen(placed, here) };
  }
}

function phaseOf(deploy: DeployBounds, member: Member): Phase {
  const { problem, root, slots } = deploy;
  const { size, groups } = member;
  const workload = at(member.workloads, 0);
  const plan = planOf(workload);
  const mayBePreempted = mostPreempted(problem, { scenario: 'rollout', workload: workload.key }) > 0;
  const cohorts = new Cohorts(problem, (group, role) =>
    role === 'new' ? groups.includes(group) : role === 'kept' || mayBePreempted || deploy.mayLeaveShort(group),
  );
  const { measures } = cohorts;
  const peak = peakOf(plan, size);
  const whole = (isStatefulSet(workload) ? groups : []).reduce(
    (box, group) => measures.within(box, cohorts.of([group]), 0, group.size),
    measures.within(cohorts.upToSizes(), cohorts.of(groups), 0, peak),
  );
  const retiresEarly = !plan.steps.some(({ newPods, oldPods }) => newPods === size && oldPods === size);
  return new Phase({
    problem,
    root,
    cohorts,
    slots,
    whole,
    limitOf: keeping(problem, cohorts, whole, ({ id }, some) => {
      const { min, max } = deploy.podsAt(id, some);
      return { min: mayBePreempted || some.some((group) => groups.includes(group)) ? 0 : min, max };
    }),
    limitIsFinal: false,
    canUse: ({ group }, nodeClass) => admitsGroup(nodeClass, group),
    // Beside an old pod, a new one may be unable to use the claim that they share.
    confinementsOf: ({ group }) =>
      peak > size && group.pod.claims.some(isExclusive) ? [NO_CLASS] : deploy.confinementsOf(group, true),
    laterRemovals: ({ counts }) => {
      if (mayBePreempted) return Infinity;
      return retiresEarly && groups.some(({ pod }) => counts.has(pod)) ? size : 0;
    },
  });
}

/**
 * Pods whose volumes tie them down are replaced one by one, each in the place of its old one. That place takes the new
 * pod if the rules see no difference between the two, they held when the deploy ended, and no other pod gets there first.
 */
function eachPodGoesBack(deploy: DeployBounds, member: Member): boolean {
  const { problem, slots } = deploy;
  const { setup, groups, rules, classes } = problem;
  const workload = at(member.workloads, 0);
  const isOneByOne = isStatefulSet(workload) || (member.size === 1 && peakOf(planOf(workload), 1) === 1);
  const isTied = member.groups.every(
    ({ pod }) => tyingKeysOf(pod.claims).length > 0 || pod.claims.some(({ volume }) => volume?.nodeAffinity),
  );
  if (
    !isOneByOne ||
    !isTied ||
    !deploy.alwaysCompletes ||
    mostPreempted(problem, { scenario: 'rollout', workload: workload.key }) > 0
  )
    return false;
  if (groups.some(({ running, isBystander }) => isBystander || running.length > 0)) return false;
  const stillHolds = rules.every((rule) => {
    const { kind, binds, counts, maxSkew } = rule;
    const isIndifferent = member.groups.every(
      ({ pod, newPod }) => binds.has(pod) === binds.has(newPod) && counts.has(pod) === counts.has(newPod),
    );
    if (!isIndifferent || kind === 'affinity')
      return !member.groups.some(({ pod, newPod }) => binds.has(pod) || binds.has(newPod));
    const isBalanced =
      mostPreempted(problem, DEPLOY) === 0 &&
      [...counts].every((pod) => binds.has(pod)) &&
      classes.every((nodeClass) => viewOf(nodeClass, rule).fixedPods === 0);
    return kind === 'anti-affinity' || (isBalanced && (maxSkew === 1 || rule.topologyKey === setup.zoneLabel));
  });
  if (!stillHolds) return false;
  if (
    !slots.hasRivals ||
    othersAllFit(
      setup,
      problem.workloads.map(({ key }) => key),
    )
  )
    return true;
  // Or, if a pending rival takes its slot, there is another beside its volume.
  const staysInZone = rules.every(({ topologyKey, perNode }) => perNode || topologyKey === setup.zoneLabel);
  const mostPods = sumOf(problem.members, ({ size }) => size);
  return (
    staysInZone &&
    member.groups.every((group) => {
      const usable = classes.filter(({ admits }) => admits.has(group));
      if (usable.every(({ nodes }) => slots.shared.slotsOnEach(nodes) >= mostPods)) return true;
      if (tyingKeysOf(group.pod.claims).includes(HOSTNAME_LABEL)) return false;
      return possibleTies(problem, group).every((isNear) => {
        const parts = usable
          .filter(isNear)
          .map((nodeClass) => ({ nodeClass, cap: problem.perNode ? 1 : nodeClass.usableSlots }));
        const zones = new Set(parts.map(({ nodeClass }) => nodeClass.zone));
        const [zone] = zones;
        return zones.size === 1 && slots.toFillAll(parts) >= deploy.podsInZone(zone, problem.memberGroups).max;
      });
    })
  );
}
