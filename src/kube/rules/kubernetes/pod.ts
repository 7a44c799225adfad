// Follows `ValidatePodSpec` in Kubernetes' pkg/apis/core/validation. Where a pod may run has rules of its own.
import { type Field, show } from '../../field';
import type { Manifest, PodSpec, StatefulSetSpec } from '../../types';
import { podTemplateOf, podTemplatePath } from '../../workloads';
import { PROBE_NAMES, checkContainer } from './container';
import { checkDnsLabel, checkDnsSubdomain, checkLabelKey, isDnsSubdomain, isVariableName } from '../names';
import { checkAddress } from '../networking';
import { POD_KINDS, forEachContainer, podRule } from '../pods';
import { type Edit, type Rule, specOf } from '../rule';
import { breaksLabel, checkLabelsAndAnnotations } from './metadata';
import { checkPodSecurity } from './security';
import { checkVolumes } from './volumes';

const OBJECT_NAMES = ['serviceAccountName', 'priorityClassName', 'nodeName'] as const;

export const invalidPodMetadata: Rule = {
  code: 'invalid-metadata',
  kinds: POD_KINDS.filter((kind) => kind !== 'Pod'),
  refused: true,
  minds: breaksLabel,
  check: (field, workload) => {
    checkLabelsAndAnnotations(field.at(...podTemplatePath(workload), 'metadata'), podTemplateOf(workload)?.metadata);
  },
};

function breaksImage({ of, after }: Edit): boolean {
  return of === 'image' && !/^\S+$/.test(after);
}

/** Only an empty value may stand beside a `valueFrom`. */
function fillsVariable({ of, before }: Edit): boolean {
  return of === 'variable' && before === '';
}

export const invalidPod = podRule(
  { code: 'invalid-pod', refused: true, minds: (edit) => breaksImage(edit) || fillsVariable(edit) },
  (field, pod, _neighbours, workload) => {
    checkPod(field, pod, claimNamesOf(workload));
    if (workload.kind !== 'Pod' && pod.ephemeralContainers?.length) {
      field.forbid(pod, ['ephemeralContainers'], 'are not allowed in a template');
    }
  },
);

/** Each of a StatefulSet's claim templates is a volume of its pods. */
function claimNamesOf(workload: Manifest): string[] {
  const claims = workload.kind === 'StatefulSet' ? specOf<StatefulSetSpec>(workload).volumeClaimTemplates : undefined;
  return claims?.map(({ metadata }) => metadata?.name ?? '') ?? [];
}

export function checkPod(field: Field, pod: PodSpec, claimNames: readonly string[] = []): void {
  const { volumes = [] } = pod;
  checkVolumes(field.at('volumes'), volumes);
  checkContainers(field, pod, new Set([...volumes.map(({ name }) => name), ...claimNames]));
  for (const key of OBJECT_NAMES) if (pod[key]) checkDnsSubdomain(field.at(key), pod[key]);
  if (!pod.serviceAccountName && pod.serviceAccount) checkDnsSubdomain(field.at('serviceAccount'), pod.serviceAccount);
  if (pod.runtimeClassName !== undefined) checkDnsSubdomain(field.at('runtimeClassName'), pod.runtimeClassName);
  for (const key of ['hostname', 'subdomain'] as const) if (pod[key]) checkDnsLabel(field.at(key), pod[key]);
  field.range(pod, ['activeDeadlineSeconds'], 1, 2 ** 31 - 1);
  if (pod.securityContext) checkPodSecurity(field.at('securityContext'), pod.securityContext, pod);
  if (pod.os) field.at('os', 'name').oneOf(pod.os.name, ['linux', 'windows']);
  if (pod.hostPID && pod.shareProcessNamespace) field.atMostOne(pod, ['hostPID', 'shareProcessNamespace']);
  for (const key of pod.hostUsers === false ? (['hostNetwork', 'hostPID', 'hostIPC'] as const) : []) {
    if (pod[key]) field.at(key).error('does not go with hostUsers: false', 'remove one of the two');
  }
  if (pod.dnsPolicy === 'None' || pod.dnsConfig || pod.hostAliases) checkNameLookups(field, pod);
  pod.readinessGates?.forEach(({ conditionType }, index) => {
    checkLabelKey(field.at('readinessGates', index, 'conditionType'), conditionType);
  });
  field.at('schedulingGates').unique(pod.schedulingGates ?? [], 'gate', ({ name }) => name);
  pod.schedulingGates?.forEach(({ name }, index) => {
    checkLabelKey(field.at('schedulingGates', index, 'name'), name);
  });
  pod.resourceClaims?.forEach((claim, index) => {
    checkDnsLabel(field.at('resourceClaims', index, 'name'), claim.name);
    field.at('resourceClaims', index).exactlyOne(claim, ['resourceClaimName', 'resourceClaimTemplateName']);
  });
}

function checkContainers(field: Field, pod: PodSpec, volumeNames: ReadonlySet<string>): void {
  const names = new Set<string>();
  const hostPorts = new Set<string>();
  forEachContainer(field, pod, (at, container, isInit) => {
    checkContainer(at, container, pod, volumeNames);
    if (names.has(container.name))
      at.error(`repeats the container name ${container.name}`, 'change or remove one of the two');
    names.add(container.name);
    if (isInit && container.restartPolicy !== 'Always') {
      for (const key of [...PROBE_NAMES, 'lifecycle'] as const) {
        if (container[key])
          at.at(key).error('is not allowed in an init container', 'remove it, or set restartPolicy Always');
      }
    }

    if (isInit) return;
    container.ports?.forEach(({ containerPort, hostPort, hostIP = '', protocol }, index) => {
      const onHost = hostPort || (pod.hostNetwork ? containerPort : 0);
      const key = `${hostIP}:${onHost}/${protocol || 'TCP'}`;
      if (onHost && hostPorts.has(key))
        at.at('ports', index).error(`repeats the host port ${onHost}`, 'change one of the two');
      hostPorts.add(key);
    });
  });
}

function checkNameLookups(field: Field, { dnsPolicy, dnsConfig, hostAliases }: PodSpec): void {
  const { nameservers = [], searches = [], options = [] } = dnsConfig ?? {};
  const dns = field.at('dnsConfig');
  if (dnsPolicy === 'None' && nameservers.length === 0) {
    dns.at('nameservers').error('is empty, but dnsPolicy is None', 'name a server');
  }
  if (nameservers.length > 3) dns.at('nameservers').error('are more than 3', 'remove some');
  nameservers.forEach((address, index) => {
    checkAddress(dns.at('nameservers', index), address);
  });
  if (searches.length > 32) dns.at('searches').error('are more than 32', 'remove some');
  searches.forEach((domain, index) => {
    if (domain === '.' || isDnsSubdomain(domain.replace(/\.$/, '').replaceAll('_', 'a'))) return;
    dns.at('searches', index).error(`is ${show(domain)}, which is no domain`, 'write it like svc.cluster.local');
  });
  options.forEach(({ name }, index) => {
    if (!name) dns.at('options', index, 'name').error('is missing', 'name the option, such as ndots');
  });
  hostAliases?.forEach(({ ip, hostnames }, index) => {
    checkAddress(field.at('hostAliases', index, 'ip'), ip);
    hostnames?.forEach((hostname, position) => {
      checkDnsSubdomain(field.at('hostAliases', index, 'hostnames', position), hostname);
    });
  });
}

/** Follows `warningsForPodSpecAndMeta` in Kubernetes' pkg/api/pod. Server-side apply refuses these. */
export const repeatedEntry = podRule({ code: 'repeated-entry' }, (field, pod) => {
  forEachContainer(field, pod, (at, { env = [], ports = [] }) => {
    at.at('env').unique(env, 'variable', ({ name }) => (isVariableName(name) ? name : undefined), 'warning');
    at.at('ports').unique(
      ports,
      'port',
      ({ containerPort, protocol }) => `${containerPort}/${protocol || 'TCP'}`,
      'warning',
    );
  });
});

/** What the API server takes, and the kubelet cannot run. */
export const podCannotStart = podRule({ code: 'pod-cannot-start', minds: breaksImage }, (field, pod) => {
  if ((pod.terminationGracePeriodSeconds ?? 0) < 0) {
    field.at('terminationGracePeriodSeconds').warn('is below zero, and counts as 1', 'use a number from 0 up');
  }
  forEachContainer(field, pod, (at, { image = '', securityContext }) => {
    if (/\S\s+\S/.test(image)) at.at('image').error(`is ${show(image)}`, 'name an image, such as nginx:1.27');
    const runAsNonRoot = securityContext?.runAsNonRoot ?? pod.securityContext?.runAsNonRoot;
    const runAsUser = securityContext?.runAsUser ?? pod.securityContext?.runAsUser;
    // Follows `verifyRunAsNonRoot` in the kubelet.
    if (runAsNonRoot && runAsUser === 0) {
      at.at('securityContext').error('has runAsNonRoot, but runs as user 0', 'change one of the two');
    }
  });
});
