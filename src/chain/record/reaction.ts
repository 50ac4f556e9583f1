import { workInProgressOf } from '../../health/busy.ts';
import { interruptionOf } from '../../health/crossplane/interruption.ts';
import { isManaged } from '../../kube/object.ts';
import type { ChangeRecord } from '../../memory/record.ts';
import { acknowledgementOf, isAsynchronous, runningUpdateOf } from '../provider/updates.ts';
import type { Existing } from '../resource.ts';

/** A failure is no work on a managed resource, whose provider may give up and turn healthy with nothing done. */
export function isAtWork({ observed, health }: Existing): boolean {
  if (interruptionOf(observed)) return false;
  if (!isManaged(observed)) return health.healthy !== 'True' || !!workInProgressOf(observed);
  return health.healthy !== 'False' && !!(runningUpdateOf(observed) ?? workInProgressOf(observed));
}

/**
 * A change that nothing else can show is over once the resource has been at work on it, and is at rest again. Noting
 * that is a write, so it is done only where it will be needed.
 */
export function withReaction(record: ChangeRecord, resource: Existing): ChangeRecord {
  const { unproven, reacted, racing, paths } = record;
  if (!unproven || reacted || paths?.some(({ optional }) => !optional)) return record;
  const { observed } = resource;
  // Work that was running already proves nothing, but the next after it does.
  if (racing !== undefined)
    return isManaged(observed) || isAtWork(resource) ? record : { ...record, racing: undefined };
  const seen = isManaged(observed) ? acknowledgementOf(observed) : undefined;
  const isAcknowledged = seen === 'Seen' && !isAsynchronous(observed) && !record.read;
  return !isAcknowledged && seen !== 'Behind' && isAtWork(resource) ? { ...record, reacted: true } : record;
}
