import type { Health } from '../../api/feedback.ts';
import { conditionOf, generationOf, isLive, type KubeObject, kindOf, metadataOf } from '../../kube/object.ts';
import { wrappedManifestOf, wrappedSnapshotOf } from '../../kube/secrets.ts';
import { getPath } from '../../util/json.ts';
import { isTrue } from '../condition.ts';
import { NO_SIGNAL } from '../general/convention.ts';
import { existingIsEnough } from '../passive-kinds.ts';
import { type Check, pending, safeWord } from '../verdict.ts';
import { judgeManaged, judgeReady } from './managed.ts';

/** A provider-kubernetes Object is Ready as soon as it is written, so what it wraps has to be judged too. */
export function judgeWrapper(wrapper: KubeObject, judgeWrapped: Check): Health {
  return judgeManaged(wrapper, judgeContent(wrapper, judgeWrapped));
}

function judgeContent(wrapper: KubeObject, judgeWrapped: Check): Health {
  // Under a readiness policy, Unavailable is how an Object says "not yet".
  const own = judgeReady(wrapper);
  const ready: Health = own.healthy === 'False' ? { ...own, healthy: 'Unknown' } : own;
  const snapshot = wrappedSnapshotOf(wrapper);
  if (!snapshot?.kind) {
    return awaitsSnapshot(wrapper) ? pending('NotObserved', 'what it wraps has not been observed yet') : ready;
  }
  // The API server gives a status or a generation to all that has a controller, so this one is only a sketch.
  if (!snapshot.status && generationOf(snapshot) === undefined) return ready;
  const wrapped = judgeWrapped(withTimesOf(wrapper, snapshot));
  if (wrapped.healthy === 'True' || (wrapped.reason === NO_SIGNAL && hasReadinessPolicy(wrapper))) return ready;
  return { ...wrapped, message: `the wrapped ${safeWord(kindOf(snapshot), 'object')}: ${wrapped.message}` };
}

/** The provider can be told to strip managedFields. The wrapper's own then tell best when the manifest last changed. */
const withTimesOf = (wrapper: KubeObject, snapshot: KubeObject): KubeObject =>
  isLive(snapshot)
    ? snapshot
    : { ...snapshot, metadata: { ...metadataOf(snapshot), managedFields: metadataOf(wrapper).managedFields } };

/** A file written for `crossplane render` has no managedFields, and seldom a snapshot: it is taken at its word. */
function awaitsSnapshot(wrapper: KubeObject): boolean {
  if (!isTrue(conditionOf(wrapper, 'Ready')) || !isLive(wrapper)) return false;
  const manifest = wrappedManifestOf(wrapper);
  return manifest !== undefined && !existingIsEnough(manifest);
}

const hasReadinessPolicy = (wrapper: KubeObject): boolean =>
  (getPath(wrapper, ['spec', 'readiness', 'policy']) ?? 'SuccessfulCreate') !== 'SuccessfulCreate';
