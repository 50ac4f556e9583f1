import type { Health } from '../../api/feedback.ts';
import { type KubeObject, statusOf } from '../../kube/object.ts';
import { asObject, asString } from '../../util/json.ts';
import { failed, healthy, pending } from '../verdict.ts';
import { judgeManaged, judgeReady } from './managed.ts';

/** provider-helm says Unavailable for an upgrade as well as for a failure. Only the state tells them apart. */
export const judgeRelease = (release: KubeObject): Health => judgeManaged(release, judgeState(release));

function judgeState(release: KubeObject): Health {
  const { atProvider, failed: rollbacks } = statusOf(release);
  const { state, releaseDescription } = asObject(atProvider) ?? {};
  if (state === 'failed') return failed('ReleaseFailed', 'the Helm release failed', releaseDescription);
  const ready = judgeReady(release);
  if (!state || (state === 'deployed' && ready.healthy === 'True')) return ready;
  // From v1.1 the provider sets Unavailable before an upgrade, and takes it back only at its next poll.
  if (state === 'deployed' && releaseDescription === 'Upgrade complete') {
    return healthy('Available', 'the Helm release is deployed');
  }
  // The provider tries the same upgrade again, so a wait here would take turns with the failure.
  if (rollbacks && asString(releaseDescription)?.startsWith('Rollback')) {
    return failed('ReleaseFailed', 'the Helm release failed, and was rolled back');
  }
  return pending('ReleasePending', 'the Helm release is not deployed yet', releaseDescription);
}
