import { isManaged, isWrapper, type KubeObject, specOf, statusOf } from '../kube/object.ts';
import { wrappedSnapshotOf } from '../kube/secrets.ts';
import { workInConditions } from './busy/conditions.ts';
import { workInAtProvider, workInStatus } from './busy/fields.ts';
import type { Activity } from './busy/words.ts';
import { interruptionOf } from './crossplane/interruption.ts';
import { hasOldReplicas } from './general/replicas.ts';
import { judgeVolumeClaim, volumeChangeOf } from './kinds/storage.ts';
import { checkFor } from './kinds/table.ts';
import { existingIsEnough } from './passive-kinds.ts';

export type { Activity };

/**
 * The object's own word that work on it is running or still to come. This holds up an edit but is no part of health,
 * because a resource is usually in service while it is changed. It walks the status, so ask only during a change.
 */
export function workInProgressOf(observed: KubeObject): Activity | undefined {
  const check = checkFor(observed);
  if (check === judgeVolumeClaim) return volumeChangeOf(observed);
  // Other kinds with a check of their own have conditions that stay busy for good, such as a Deployment's Progressing.
  if (existingIsEnough(observed) || check) return undefined;
  return interruptionOf(observed) ?? workInConditions(observed) ?? workInContent(observed);
}

function workInContent(observed: KubeObject): Activity | undefined {
  if (isWrapper(observed)) {
    const snapshot = wrappedSnapshotOf(observed);
    const work = snapshot && workInProgressOf(snapshot);
    return work && { ...work, message: `what it wraps: ${work.message}` };
  }
  if (isManaged(observed)) return workInAtProvider(observed);
  if (hasOldReplicas(statusOf(observed), specOf(observed))) return { message: 'some of its old replicas are left' };
  return workInStatus(observed);
}
