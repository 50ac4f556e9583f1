import { workInProgressOf } from '../../health/busy.ts';
import { interruptionOf } from '../../health/crossplane/interruption.ts';
import { isManaged } from '../../kube/object.ts';
import type { ChangeRecord } from '../../memory/record.ts';
import type { Existing } from '../resource.ts';
import { acknowledgementOf } from './generation.ts';
import { isAsynchronous, runningUpdateOf } from './provider.ts';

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
  const canAcknowledge =
    isManaged(observed) && !isAsynchronous(observed) && !record.read && acknowledgementOf(observed);
  const isUnseen = isManaged(observed) && acknowledgementOf(observed)?.phase === 'Progressing';
  return !canAcknowledge && !isUnseen && isAtWork(resource) ? { ...record, reacted: true } : record;
}
