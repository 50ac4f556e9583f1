import { steadied } from '../../health/steady.ts';
import { annotationsOf, conditionOf, type KubeObject } from '../../kube/object.ts';
import type { ChangeRecord } from '../../memory/record.ts';
import { timeOf, timestampOf } from '../../util/duration.ts';
import { asString } from '../../util/json.ts';
import { failedOperationOf, failureOf, hasJustSucceeded, successOf } from '../provider/failures.ts';
import { isOvertakenUnseen } from '../provider/updates.ts';
import type { Existing } from '../resource.ts';

const CREATE_PENDING = 'crossplane.io/external-create-pending';

/** From the time that a waking names until the provider has surely answered it. */
export const ANSWER_MS = 8000;

/** Synced, if it is False beside the failure from before the change, and another failure could read just the same. */
function unsyncedOf({ observed }: Existing, { failure }: ChangeRecord) {
  const operation = failedOperationOf(observed);
  if (failure === undefined || !operation || failure !== failureOf(observed)) return undefined;
  const [message, synced] = [asString(operation.message) ?? '', conditionOf(observed, 'Synced')];
  return steadied(message) === message && synced?.status === 'False' ? synced : undefined;
}

/** Whether the provider has been woken since it tried the change. It answers with Synced=True if that is still running. */
export const awaitsAnswer = (resource: Existing, record: ChangeRecord): boolean =>
  timeOf(resource.stamps.woken) > timeOf(record.tried) && unsyncedOf(resource, record) !== undefined;

/** The first failure after a change may be that of an operation which was running already. */
function isEarlierOver({ observed, record, stamps }: Existing, turned: number): boolean {
  // A creation is not tried again for 30 seconds, however often the provider looks, but each attempt leaves its time.
  if (conditionOf(observed, 'LastAsyncOperation')?.reason === 'AsyncCreateFailure')
    return timeOf(annotationsOf(observed)[CREATE_PENDING]) > timeOf(record.since);
  // After a write that the cache hid, `since` can be the time of an earlier change.
  const hasFailedSince = turned > timeOf(record.since) && !isOvertakenUnseen(record, observed);
  return hasFailedSince || timeOf(stamps.woken) > timeOf(record.since);
}

/**
 * When an update fails in the same words as the last, upjet leaves LastAsyncOperation as it is. Only Synced tells: it
 * turns True if the provider looks while an update runs, and False, with no generation, when that fails.
 */
export function withRepeatedFailure(resource: Existing, now: Date): ChangeRecord {
  const { record, stamps } = resource;
  const synced = unsyncedOf(resource, record);
  if (!synced) return record;
  const turned = timeOf(synced.lastTransitionTime);
  if (record.tried === undefined) {
    if (!isEarlierOver(resource, turned)) return record;
    const paths = record.paths?.map((it) =>
      it.earlier && it.is !== 'Creation' ? { ...it, stalled: true as const } : it,
    );
    return { ...record, paths, racing: undefined, tried: timestampOf(now) };
  }
  const hasFailed = synced.observedGeneration === undefined && turned > timeOf(record.tried);
  const isIdle = awaitsAnswer(resource, record) && now.getTime() - timeOf(stamps.woken) >= ANSWER_MS;
  return hasFailed || isIdle ? { ...record, failure: undefined, tried: undefined } : record;
}

/** Whether a retry of an overtaken edit may just have succeeded, while atProvider still shows the value before it. */
export const mayShowOldRead = ({ racing }: ChangeRecord, managed: KubeObject, now: Date): boolean =>
  racing !== undefined && hasJustSucceeded(managed, now);

/**
 * Whether the retry of an overtaken edit is over, and atProvider has had time to show its value. If it has not, either
 * the retry failed unseen, or the one write that showed the value was lost.
 */
export const hasRetryPassed = (record: ChangeRecord, managed: KubeObject, now: Date): boolean =>
  !!record.racing && successOf(managed) !== undefined && !hasJustSucceeded(managed, now);
