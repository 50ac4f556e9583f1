import { NO_SIGNAL } from '../../health/general/convention.ts';
import type { Call } from '../call.ts';
import { isSameEdit } from '../claim/edit.ts';
import { isOvertakenUnseen } from '../provider/updates.ts';
import type { Outcome } from '../reasons.ts';
import type { Existing } from '../resource.ts';

const NOT_IN_EFFECT = new Set(['ControllerSilent', 'StillBusy', 'NestedUnverified', 'ReferenceAlreadyResolved']);

/** A mere lack of evidence blocks only the edit that it has been the verdict of. A spec that is known not to be in effect blocks all. */
export function blocksEdit(
  { phase, reason, isMereLack }: Outcome,
  resource: Existing,
  isContradicted: () => boolean,
  call: Call,
): boolean {
  if (phase !== 'Unverified') return phase !== 'Applied';
  // No fact about one edit, but a rule that is missing.
  if (reason === NO_SIGNAL || isChangedByEdit(resource, call)) return true;
  const { record, observed, rules } = resource;
  const isNotInEffect = reason === 'RolloutLeftToUser' ? !record.inert : NOT_IN_EFFECT.has(reason) && !isMereLack;
  if (isNotInEffect || isContradicted()) return true;
  const mayBeUpdating = isOvertakenUnseen(record, observed) || record.paths?.some(({ earlier }) => earlier);
  return (mayBeUpdating && !rules.isOverdue(record.since)) || turnedDuringEdit(resource.name, call);
}

function isChangedByEdit({ stamps, record }: Existing, { edit, memory }: Call): boolean {
  if ((memory.feedback?.applied?.compositeGeneration ?? 0) > (stamps.edit.compositeGeneration ?? 0)) return false;
  if (record.edit !== undefined) return isSameEdit(record.edit, edit);
  return stamps.digest !== undefined && (!memory.feedback || isSameEdit(stamps.edit, edit));
}

/** Whether it became Unverified while this edit was waiting for it, although an earlier one changed it. */
function turnedDuringEdit(name: string, { edit, memory, next }: Call): boolean {
  const report = memory.reportOn(name);
  // Those that the list leaves out are no worse off than any in it.
  const wasUnverified =
    report.is === 'Overflowed'
      ? memory.feedback?.resources.some(({ phase }) => phase === 'Unverified')
      : (report.value?.phase ?? 'Unverified') === 'Unverified';
  const inherited = memory.notes.recall('inherited', name);
  const isSameAsLast = () => isSameEdit(memory.feedback?.observed, edit);
  const wasInherited = inherited.is === 'Overflowed' ? isSameAsLast() : isSameEdit(inherited.value, edit);
  if (wasUnverified && !wasInherited) return false;
  next.add('inherited', name, edit.key);
  return true;
}
