import type { Health } from '../../api/feedback.ts';
import {
  conditionOf,
  conditionsOf,
  generationOf,
  groupOf,
  isComposite,
  isManaged,
  type KubeObject,
  specOf,
  statusOf,
} from '../../kube/object.ts';
import { timeOf } from '../../util/duration.ts';
import { asList, asNumber, asObject, asString, type JsonObject } from '../../util/json.ts';
import { routineWorkOf } from '../busy/fields.ts';
import { failedBy, isFalse, isStale, isTrue, pendingOn } from '../condition.ts';
import { judgeAtRest } from '../general/at-rest.ts';
import { passingTroubleIn } from '../transient.ts';
import { awaitingReference, failed, healthy, pending, STALE, safeWord, worstOf } from '../verdict.ts';
import { judgeCloudFailure } from './cloud-failure.ts';
import { interruptionOf, isAboutReading, RETRYING } from './interruption.ts';
import { judgeNestedFeedback } from './nested.ts';

const READY = healthy('Available', 'Ready is True');
const CORE_GROUPS = new Set(['ops.crossplane.io', 'pkg.crossplane.io']);
const TELLING_TYPES = new Set<unknown>(['LastAsyncOperation', 'ResourcesHealthy']);
const SYNCED_REASONS = new Set<unknown>(['ReconcileSuccess', 'ReconcileError', 'ReconcilePaused', 'ReconcilePending']);

/** A managed resource, XR, Claim or Usage. The status is asked first, as it spares decoding the spec. */
export function isReconciledByCrossplane(object: KubeObject): boolean {
  if ('atProvider' in statusOf(object)) return true;
  if (CORE_GROUPS.has(groupOf(object))) return false;
  return conditionsOf(object).some(isCrossplanes) || 'forProvider' in specOf(object) || isComposite(object);
}

const isCrossplanes = ({ type, reason }: JsonObject): boolean =>
  TELLING_TYPES.has(type) || (type === 'Synced' && SYNCED_REASONS.has(reason));

/** `readiness` is what the kind has to say when nothing is wrong with reconciling it. */
export function judgeManaged(object: KubeObject, readiness: Health = judgeReadiness(object)): Health {
  const synced = conditionOf(object, 'Synced');
  if (isFalse(synced) && synced.reason === 'ReconcilePaused') {
    return { healthy: readiness.healthy, reason: 'Paused', message: 'its reconciliation is paused' };
  }
  const verdict = judgeReconciling(object, synced, readiness) ?? readiness;
  // Only failures go stale. Were health to lapse as well, the XR would turn unready at every edit.
  return verdict.healthy === 'False' && isStale(synced, generationOf(object)) ? STALE : verdict;
}

function judgeReadiness(object: KubeObject): Health {
  const own = judgeReady(object);
  return worstOf([judgeNestedFeedback(object), judgeFailureCount(object), own]) ?? own;
}

/** provider-http returns no error for a refused request, so Ready and Synced stay True. A success resets its count. */
function judgeFailureCount(object: KubeObject): Health | undefined {
  const { failed: count, error, response } = statusOf(object);
  if (!asNumber(count) || !isManaged(object)) return undefined;
  const code = asNumber(asObject(response)?.statusCode) ?? 0;
  return failed('RequestFailed', 'its last request failed', error || (code >= 400 ? `HTTP status ${code}` : undefined));
}

export function judgeReady(object: KubeObject): Health {
  const ready = conditionOf(object, 'Ready');
  if (isTrue(ready)) return READY;
  if (ready?.reason === 'Unavailable')
    return isStale(ready, generationOf(object)) ? STALE : judgeUnavailable(object, ready);
  if (ready) return judgeCloudFailure(object) ?? pendingOn(ready);
  // Some providers set Ready only on what they created.
  if (isTrue(conditionOf(object, 'Synced')) && isObserveOnly(object)) return healthy('Observed', 'it was observed');
  return pending('Creating', 'it has no Ready condition yet');
}

/** Native providers say Unavailable for every state that they have no name for, an update or a backup included. */
function judgeUnavailable(object: KubeObject, ready: JsonObject): Health {
  const failure = judgeCloudFailure(object);
  if (failure) return failure;
  const work = routineWorkOf(object, ready);
  if (work) return pending('Busy', 'it is unavailable while the cloud works on it', work.quote);
  const [asked, shown] = [asObject(specOf(object).forProvider), asObject(statusOf(object).atProvider)];
  return (asked && shown && judgeAtRest(asked, shown)) ?? failedBy(ready);
}

function isObserveOnly(object: KubeObject): boolean {
  const policies = asList(specOf(object).managementPolicies);
  return policies.includes('Observe') && !policies.includes('Create') && !policies.includes('*');
}

function judgeReconciling(object: KubeObject, synced: JsonObject | undefined, readiness: Health): Health | undefined {
  const operation = judgeLastOperation(object);
  if (isFalse(synced)) return judgeUnsynced(object, synced, operation, readiness);
  const upToDate = conditionOf(object, 'UpToDate');
  if (operation || upToDate?.reason !== 'UpdateFailed') return operation;
  return isStale(upToDate, generationOf(object)) ? STALE : failedBy(upToDate, 'its last update failed');
}

function judgeUnsynced(
  object: KubeObject,
  synced: JsonObject,
  operation: Health | undefined,
  readiness: Health,
): Health {
  const text = asString(synced.message) ?? '';
  if (/cannot resolve (resource )?references|referenced field was empty/.test(text) && !text.includes('is forbidden')) {
    return awaitingReference(text);
  }
  if (text.includes('external resource does not exist')) {
    return failed('ExternalResourceMissing', 'the resource that it is to observe does not exist', text);
  }
  const interruption = interruptionOf(object);
  // While upjet retries, Synced flips beside the failed operation. A verdict that followed it would be a write each time.
  if (operation && (interruption || (operation.healthy === 'False' && !isAboutReading(text)))) return operation;
  if (!interruption) return failed(safeWord(synced.reason, 'ReconcileError'), 'Synced is False', text);
  if (readiness.healthy !== 'Unknown' || !interruption.quote) return readiness;
  return pending('Interrupted', interruption.message, interruption.quote);
}

/** Upjet leaves a failed LastAsyncOperation in place, so only the times tell whether it still counts. */
function judgeLastOperation(object: KubeObject): Health | undefined {
  const last = conditionOf(object, 'LastAsyncOperation');
  if (!isFalse(last)) return undefined;
  const current = conditionOf(object, 'AsyncOperation');
  if (timeOf(current?.lastTransitionTime) > timeOf(last.lastTransitionTime)) {
    return isTrue(current)
      ? undefined
      : pending('Retrying', 'an operation is running after a failed one', last.message);
  }
  if (isStale(last, generationOf(object))) return STALE;
  const trouble = passingTroubleIn(asString(last.message) ?? '');
  return trouble ? pending('Interrupted', RETRYING, trouble) : failedBy(last, 'its last operation failed');
}
