import { isAboutReading } from '../../health/crossplane/interruption.ts';
import { steadied } from '../../health/steady.ts';
import { conditionOf, isWrapper, type KubeObject } from '../../kube/object.ts';
import { digestOf } from '../../util/digest.ts';
import { timeOf } from '../../util/duration.ts';
import { asString, type JsonObject } from '../../util/json.ts';

/** Upjet reports a success one read before atProvider follows. No read takes this long. */
const LONGEST_READ_MS = 15_000;

export function failedOperationOf(managed: KubeObject): JsonObject | undefined {
  const operation = conditionOf(managed, 'LastAsyncOperation');
  return operation?.status === 'False' ? operation : undefined;
}

/** Names the standing failure of an update. A failure to observe is none, but for an Object's, which is a dry run. */
export function failureOf(managed: KubeObject): string | undefined {
  const synced = conditionOf(managed, 'Synced');
  const isUpdateFailure =
    synced?.status === 'False' &&
    !/^Reconcile(Paused|Pending)$/.test(`${synced.reason}`) &&
    (isWrapper(managed) || !isAboutReading(asString(synced.message) ?? ''));
  const failure = failedOperationOf(managed) ?? (isUpdateFailure ? synced : undefined);
  return failure && digestOf([failure.lastTransitionTime ?? '', failure.message ?? ''], 8);
}

/** Upjet says Synced beside a failed operation while it tries that again. */
export const isRetrying = (managed: KubeObject): boolean =>
  !!failedOperationOf(managed) && conditionOf(managed, 'Synced')?.status === 'True';

/** Upjet's write of a failed operation can be lost. It then names the failure in Synced, as it starts the next attempt. */
export const retriesUnrecordedFailure = (managed: KubeObject): boolean =>
  !failedOperationOf(managed) &&
  /async (create|update) failed/.test(asString(conditionOf(managed, 'Synced')?.message) ?? '');

/** What stays the same when the failed operation fails again. Empty if none has failed. */
export function causeOf(managed: KubeObject): string {
  const operation = failedOperationOf(managed);
  return operation ? digestOf(steadied(asString(operation.message) ?? ''), 8) : '';
}

/** When LastAsyncOperation last turned True: at the end of the creation, or at the first success after a failure. */
export function successOf(managed: KubeObject): string | undefined {
  const operation = conditionOf(managed, 'LastAsyncOperation');
  return operation?.status === 'True' ? asString(operation.lastTransitionTime) : undefined;
}

export const hasJustSucceeded = (managed: KubeObject, now: Date): boolean =>
  now.getTime() - timeOf(successOf(managed)) < LONGEST_READ_MS;
