import type { KeyPath } from '../../kube/diagnostic';
import { LIVE_STAGE } from '../../platform/context';
import type { Values } from './schema/values';

export interface Reporter {
  readonly error: (path: KeyPath, message: string, fix: string) => void;
  readonly noEffect: (path: KeyPath, message: string, fix: string) => void;
}

/** Reports what is wrong with values whose keys each have the right type. */
export function findConflicts(values: Values, hasNamespace: boolean, { error, noEffect }: Reporter): void {
  const { image, deployments = {}, applicationSecrets, rollout } = values;
  if (!image?.repository) error(['image', 'repository'], 'is missing', 'name the image, without its tag');
  else if (/@|:[^/]*$/.test(image.repository)) {
    error(['image', 'repository'], 'has a tag or a digest', `move the tag to deployments.${LIVE_STAGE}.version`);
  }
  if (applicationSecrets?.paths?.length) {
    error(
      ['applicationSecrets'],
      'is not supported: what the chart makes of it is not known, and the service does not start without it',
      'pass --set applicationSecrets=null, and mount /opt/play/application-secrets.conf with an add-on of your own',
    );
  }
  for (const [name, stage] of Object.entries(deployments)) {
    const at = (key: string): KeyPath => ['deployments', name, key];
    const derivesName = stage.AWSRole ?? (stage.serviceAccountName ? undefined : stage.serviceAccountIamRole);
    if (derivesName && !hasNamespace) {
      const key = stage.AWSRole ? 'AWSRole' : 'serviceAccountIamRole';
      error(at(key), 'gives a ServiceAccount that is named after the namespace', 'pass -n <namespace>');
    }
    for (const key of ['serviceAccountName', 'serviceAccountIamRole'] as const) {
      if (stage.AWSRole && stage[key]) noEffect(at(key), 'has no effect beside AWSRole', 'keep one of the two');
    }
    if (name !== LIVE_STAGE && stage.maxSurge !== undefined) {
      noEffect(at('maxSurge'), `has no effect, since only ${LIVE_STAGE} gets a Rollout`, 'remove it');
    }
    if (name !== LIVE_STAGE && stage.rateLimit) {
      error(at('rateLimit'), 'would limit the pods of every stage', `move it to deployments.${LIVE_STAGE}`);
    }
  }
  if (!rollout?.enabled) return;
  for (const [name, metric] of Object.entries(rollout.defaultAnalysis ?? {})) {
    if (metric.enabled !== undefined || metric.successCondition || Object.keys(metric).length === 0) continue;
    const message = 'has no successCondition, so it is not measured';
    noEffect(['rollout', 'defaultAnalysis', name], message, 'add one, or set enabled: false');
  }
  for (const [index, step] of (rollout.steps ?? []).entries()) {
    if (Object.keys(step).length === 1) continue;
    error(['rollout', 'steps', index], 'must be one step', 'give one of setWeight, pause: {} and setCanaryScale');
  }
}
