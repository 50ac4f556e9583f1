import { hasChangedSince } from '../../health/changed.ts';
import { conditionOf, isManaged, type KubeObject, statusOf } from '../../kube/object.ts';
import { type ChangeRecord, RACING, type Witness } from '../../memory/record.ts';
import { digestOf } from '../../util/digest.ts';
import { causeOf, failedOperationOf, failureOf, isRetrying } from '../provider/failures.ts';
import { acknowledgementOf, isAsynchronous } from '../provider/updates.ts';
import type { Existing } from '../resource.ts';
import { mayStandFor } from '../witness/compare.ts';
import type { Values, ValuesOf } from '../witness/values.ts';

/** Names whatever makes the resource unhealthy, so that a later call can tell whether it is still the same. */
export function standingFailureOf({ observed, health }: Existing): string | undefined {
  const named = isManaged(observed) ? failureOf(observed) : undefined;
  if (named || health.healthy !== 'False') return named;
  return digestOf([health.reason, health.quote ?? '', statusOf(observed).atProvider ?? statusOf(observed)], 8);
}

/** Whether the failure that the resource shows is, for all that is known, still the one from before its last change. */
export function showsEarlierFailure(resource: Existing, record: ChangeRecord): boolean {
  const { observed } = resource;
  if (record.failure === undefined || record.failure !== standingFailureOf(resource)) return false;
  if (record.read || !isManaged(observed) || acknowledgementOf(observed) !== 'Seen') return !record.confirmed;
  // The provider has acted on the change. Only an update in the background can still mend the failure.
  const hasTriedAgain = conditionOf(observed, 'Synced')?.status === 'False' && !failedOperationOf(observed);
  return isAsynchronous(observed) && !hasTriedAgain;
}

/** What a failure, or a retry, since the change was written says of the record. */
export function withNewFailure(record: ChangeRecord, managed: KubeObject, valuesOf: ValuesOf): ChangeRecord {
  const { paths = [], racing } = record;
  if (paths.length === 0 && racing === undefined) return record;
  const failure = failureOf(managed);
  const changed = (change: (witness: Witness) => Witness[]) => {
    const next = paths.flatMap(change);
    const isSame = next.length === paths.length && next.every((witness, i) => witness === paths[i]);
    return isSame ? record : { ...record, paths: next.length > 0 ? next : undefined };
  };
  if (failure === undefined || failure === record.failure) {
    // The overtaken edit is not over after all.
    const isRunning = racing !== undefined && isRetrying(managed);
    return isRunning
      ? changed((it) => [it.stalled && restsOnStall(it, valuesOf(it)) ? { ...it, stalled: undefined } : it])
      : record;
  }

  const isOvertakenOnes = racing !== undefined && mayBeOvertakenOnes(racing, managed);
  const next = changed((it) => {
    // A provider that restarts publishes a refused password as if the cloud had taken it.
    if (it.is === 'Move' && !isOvertakenOnes) return [];
    return [it.earlier?.length === 1 && it.is !== 'Creation' && !it.stalled ? { ...it, stalled: true } : it];
  });
  if (!isOvertakenOnes) return next;
  // A failure that the cache hid when the change was written is not the end of what was running then.
  const wasHidden = hasChangedSince(managed, failedOperationOf(managed)?.lastTransitionTime);
  // Only once: writing this record wakes the provider, and if its clock is behind, each new failure looks hidden too.
  return { ...next, failure, racing: wasHidden && racing !== RACING.OnceMore ? RACING.OnceMore : undefined };
}

/** A new value that nothing else could be taken for proves itself, and its record need not be written again. */
const restsOnStall = ({ earlier = [], loose, at, by }: Witness, { want, shown }: Values): boolean =>
  want === undefined || earlier.length > 1 || !!(loose ?? at ?? by) || mayStandFor(want, shown);

/** An update that was running when the change came can fail once more, and that may not be seen before the next begins. */
function mayBeOvertakenOnes(racing: string, managed: KubeObject): boolean {
  if (failedOperationOf(managed)?.message === undefined) return false;
  return Object.values(RACING).includes(racing) || racing === causeOf(managed);
}
