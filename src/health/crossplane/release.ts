import type { Health } from '../../api/feedback.ts';
import { type KubeObject, statusOf } from '../../kube/object.ts';
import { asObject } from '../../util/json.ts';
import { failed, pending } from '../verdict.ts';
import { judgeManaged, judgeReady } from './managed.ts';

/** provider-helm says Unavailable for an upgrade as well as for a failure. Only the state tells them apart. */
export const judgeRelease = (release: KubeObject): Health => judgeManaged(release, judgeState(release));

function judgeState(release: KubeObject): Health {
  const { state, releaseDescription } = asObject(statusOf(release).atProvider) ?? {};
  if (state === 'failed') return failed('ReleaseFailed', 'the Helm release failed', releaseDescription);
  const ready = judgeReady(release);
  if (!state || (state === 'deployed' && ready.healthy === 'True')) return ready;
  return pending('ReleasePending', 'the Helm release is not deployed yet', releaseDescription);
}
