import {
  annotationsOf,
  conditionsOf,
  isManaged,
  isWrapper,
  type KubeObject,
  kindOf,
  specOf,
  statusOf,
} from '../kube/object.ts';
import { wrappedSnapshotOf } from '../kube/secrets.ts';
import { getPath } from '../util/json.ts';
import { workInConditions } from './busy/conditions.ts';
import { workInAtProvider, workInStatus } from './busy/fields.ts';
import type { Activity } from './busy/words.ts';
import { saysPaused } from './condition.ts';
import { judgeCloudFailure } from './crossplane/cloud-failure.ts';
import { interruptionOf } from './crossplane/interruption.ts';
import { judgeAtRest } from './general/at-rest.ts';
import { hasOldReplicas } from './general/replicas.ts';
import { judgeAutoscaler, workOnAutoscaler } from './kinds/autoscaler.ts';
import { judgePod, workOnPod } from './kinds/pods.ts';
import { judgeVolumeClaim, workOnVolume } from './kinds/storage.ts';
import { checkFor } from './kinds/table.ts';
import { existingIsEnough } from './passive-kinds.ts';
import type { Check } from './verdict.ts';

export type { Activity };

const WORK_BY_CHECK = new Map<Check, (object: KubeObject) => Activity | undefined>([
  [judgeAutoscaler, workOnAutoscaler],
  [judgePod, workOnPod],
  [judgeVolumeClaim, workOnVolume],
]);

/**
 * The object's own word that work on it is running or still to come. This holds up an edit but is no part of health,
 * because a resource is usually in service while it is changed. It walks the status, so ask only during a change.
 */
export function workInProgressOf(observed: KubeObject): Activity | undefined {
  const check = checkFor(observed);
  // Other kinds with a check of their own have conditions that stay busy for good, such as a Deployment's Progressing.
  if (check) return WORK_BY_CHECK.get(check)?.(observed);
  if (existingIsEnough(observed)) return undefined;
  return interruptionOf(observed) ?? workInConditions(observed) ?? workInContent(observed);
}

function workInContent(observed: KubeObject): Activity | undefined {
  if (isWrapper(observed)) {
    const snapshot = wrappedSnapshotOf(observed);
    const work = snapshot && workInProgressOf(snapshot);
    return work && { ...work, message: `what it wraps: ${work.message}` };
  }
  if (isManaged(observed))
    return acceptedRequestOf(observed) ?? workInAtProvider(observed) ?? judgeCloudFailure(observed);
  if (isLeftAlone(observed)) return { message: 'it is paused, so its controller may not have acted on the change' };
  if (hasOldReplicas(statusOf(observed), specOf(observed))) return { message: 'some of its old replicas are left' };
  return workInStatus(observed);
}

/** provider-http takes any 2xx for success. It asks again about a Request, but never about a DisposableRequest. */
function acceptedRequestOf(managed: KubeObject): Activity | undefined {
  if (getPath(managed, ['status', 'response', 'statusCode']) !== 202) return undefined;
  const message = 'the server has only accepted its request (HTTP status 202)';
  return kindOf(managed) === 'DisposableRequest' ? { message, endIsNeverShown: true } : { message };
}

/** Some controllers note each generation even while they are paused, and keep their last Ready. */
const isLeftAlone = (object: KubeObject): boolean =>
  conditionsOf(object).some(saysPaused) && !judgeAtRest(specOf(object), statusOf(object), annotationsOf(object));
