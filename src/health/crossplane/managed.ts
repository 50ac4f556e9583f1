import type { Health } from '../../api/feedback.ts';
import {
  conditionOf,
  conditionsOf,
  generationOf,
  groupOf,
  isComposite,
  type KubeObject,
  specOf,
  statusOf,
} from '../../kube/object.ts';
import { asList, asString, type JsonObject } from '../../util/json.ts';
import { failedBy, isFalse, isStale, isTrue, pendingOn } from '../condition.ts';
import { failed, healthy, pending, STALE, safeWord, worstOf } from '../verdict.ts';
import { judgeNestedFeedback } from './nested.ts';

const READY = healthy('Available', 'Ready is True');
const CORE_GROUPS = new Set(['ops.crossplane.io', 'pkg.crossplane.io']);
const TELLING_TYPES = new Set<unknown>(['LastAsyncOperation', 'ResourcesHealthy']);
const SYNCED_REASONS = new Set<unknown>(['ReconcileSuccess', 'ReconcileError', 'ReconcilePaused']);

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
  const verdict = judgeReconciling(object, synced) ?? readiness;
  // Only failures go stale. Were health to lapse as well, the XR would turn unready at every edit.
  return verdict.healthy === 'False' && isStale(synced, generationOf(object)) ? STALE : verdict;
}

function judgeReadiness(object: KubeObject): Health {
  const own = judgeReady(object);
  return worstOf([judgeNestedFeedback(object), own]) ?? own;
}

export function judgeReady(object: KubeObject): Health {
  const ready = conditionOf(object, 'Ready');
  if (isTrue(ready)) return READY;
  if (ready?.reason === 'Unavailable') return isStale(ready, generationOf(object)) ? STALE : failedBy(ready);
  if (ready) return pendingOn(ready);
  // Some providers set Ready only on what they created.
  if (isTrue(conditionOf(object, 'Synced')) && isObserveOnly(object)) return healthy('Observed', 'it was observed');
  return pending('Creating', 'it has no Ready condition yet');
}

function isObserveOnly(object: KubeObject): boolean {
  const policies = asList(specOf(object).managementPolicies);
  return policies.includes('Observe') && !policies.includes('Create') && !policies.includes('*');
}

function judgeReconciling(object: KubeObject, synced: JsonObject | undefined): Health | undefined {
  const operation = judgeLastOperation(object);
  if (isFalse(synced)) return judgeUnsynced(synced, operation);
  const upToDate = conditionOf(object, 'UpToDate');
  if (operation || upToDate?.reason !== 'UpdateFailed') return operation;
  return isStale(upToDate, generationOf(object)) ? STALE : failedBy(upToDate, 'its last update failed');
}

function judgeUnsynced(synced: JsonObject, operation: Health | undefined): Health {
  const text = asString(synced.message) ?? '';
  if (/cannot resolve (resource )?references|referenced field was empty/.test(text) && !text.includes('is forbidden')) {
    return pending('AwaitingReference', 'a resource that it refers to is not ready yet', text);
  }
  if (text.includes('external resource does not exist')) {
    return failed('ExternalResourceMissing', 'the resource that it is to observe does not exist', text);
  }
  if (operation?.healthy !== 'False') return failed(safeWord(synced.reason, 'ReconcileError'), 'Synced is False', text);
  const cause = operation.quote ?? '';
  return failed(operation.reason, operation.message, text.includes(cause) ? text : `${cause} ${text}`.trim());
}

/** Upjet leaves a failed LastAsyncOperation in place, so only the times tell whether it still counts. */
function judgeLastOperation(object: KubeObject): Health | undefined {
  const last = conditionOf(object, 'LastAsyncOperation');
  if (!isFalse(last)) return undefined;
  const current = conditionOf(object, 'AsyncOperation');
  if (timeOf(current) > timeOf(last)) {
    return isTrue(current)
      ? undefined
      : pending('Retrying', 'an operation is running after a failed one', last.message);
  }
  return isStale(last, generationOf(object)) ? STALE : failedBy(last, 'its last operation failed');
}

const timeOf = (condition: JsonObject | undefined): number => Date.parse(asString(condition?.lastTransitionTime) ?? '');
