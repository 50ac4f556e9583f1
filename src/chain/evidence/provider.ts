import { isStale } from '../../health/condition.ts';
import { conditionOf, generationOf, isManaged, type KubeObject, statusOf } from '../../kube/object.ts';
import type { ChangeRecord } from '../../memory/record.ts';
import { digestOf } from '../../util/digest.ts';
import { asObject, asString, type JsonObject } from '../../util/json.ts';
import { STATE_FIELD, UPDATING_STATE } from '../witness/built-in-rules.ts';

/** Names the standing failure of an update. A failure to observe says nothing of an update that is running. */
export function failureOf(managed: KubeObject): string | undefined {
  const operation = conditionOf(managed, 'LastAsyncOperation');
  const synced = conditionOf(managed, 'Synced');
  const isUpdateFailure =
    synced?.status === 'False' &&
    synced.reason !== 'ReconcilePaused' &&
    !/^(observe|connect) failed/.test(asString(synced.message) ?? '');
  const failure = operation?.status === 'False' ? operation : isUpdateFailure ? synced : undefined;
  return failure && digestOf([failure.lastTransitionTime ?? '', failure.message ?? ''], 8);
}

/**
 * Whether the operation's failure is still the one that was noted. Only a message with a request id can tell: any other
 * would read the same had the operation failed again.
 */
export function isUnrepeatedFailure(managed: KubeObject, noted: string | undefined): boolean {
  const message = asString(conditionOf(managed, 'LastAsyncOperation')?.message) ?? '';
  return noted !== undefined && noted === failureOf(managed) && /request[ _-]?id/i.test(message);
}

/** The condition by which a provider says that an update is running or due. */
export function runningUpdateOf(managed: KubeObject): JsonObject | undefined {
  const conditions = [conditionOf(managed, 'AsyncOperation'), conditionOf(managed, 'UpToDate')];
  return conditions.find((condition) => condition?.status === 'False');
}

export function saysUpToDate(managed: KubeObject): boolean {
  const condition = conditionOf(managed, 'UpToDate');
  const speaksOfNow = condition?.observedGeneration !== undefined && !isStale(condition, generationOf(managed));
  return speaksOfNow && condition.status === 'True';
}

/** Some clouds echo the new value at once, and tell only by their state that it is not in effect. */
export function cloudIsUpdating(managed: KubeObject): boolean {
  const atProvider = asObject(statusOf(managed).atProvider) ?? {};
  return Object.keys(atProvider).some(
    (key) => STATE_FIELD.test(key) && UPDATING_STATE.test(asString(atProvider[key]) ?? ''),
  );
}

/** Other kinds acknowledge a generation only once they have acted on it. */
export const isOvertakenUnseen = ({ generation }: ChangeRecord, observed: KubeObject): boolean =>
  generation !== undefined && isManaged(observed) && (generationOf(observed) ?? 0) > generation;
