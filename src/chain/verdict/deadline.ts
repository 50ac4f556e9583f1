import { timeOf } from '../../util/duration.ts';
import type { Call, Clock } from '../call.ts';
import { latestOf, type Origin, type Time } from '../change.ts';
import type { CurrentEdit } from '../edit/edit.ts';
import type { Finding, Outcome } from '../reasons.ts';

export const isOverdue = (since: Time | undefined, seconds: number, { now, isLive }: Clock): boolean =>
  isLive && now.getTime() - timeOf(since) > seconds * 1000;

/**
 * The one place that gives Progressing, so that no wait is without an end. `deadline` is in seconds, and `editSince`
 * is when the edit began to wait.
 */
export function withDeadline(finding: Finding, deadline: number, editSince: Time, clock: Clock): Outcome {
  if (finding.phase) return finding;
  const { end, since, notBefore, grace, patience = 0, reason, message, quote } = finding;
  const seconds = Math.min(Math.max(deadline, patience), grace ?? Infinity);
  const start = since ?? editSince;
  const isPast = isOverdue(start, seconds, clock) && isOverdue(latestOf(start, notBefore?.()), seconds, clock);
  // Under render no time passes, so a grace would never end.
  const isOver = isPast || (grace !== undefined && !clock.isLive);
  const isTimedByEdit = since === undefined;
  return isOver ? { isTimedByEdit, ...end } : { phase: 'Progressing', reason, message, quote, isTimedByEdit };
}

/** Whether something that is stored belongs to the present generation. Earlier formats stored the key of the edit. */
export const isOwnGeneration = ({ edit: key }: Pick<Origin, 'edit'>, edit: CurrentEdit): boolean =>
  key === edit.generation || key === edit.key;

/**
 * A change that nothing shows may still be running, so until its deadline it counts against every later edit too.
 * After that it counts only against its own generation. Whatever is more than a doubt counts for as long as it stands.
 */
export function blocksEdit({ phase, doubt }: Outcome, deadline: number, call: Call): boolean {
  if (phase !== 'Unverified' || !doubt) return phase !== 'Applied';
  return isOwnGeneration(doubt, call.edit) || !isOverdue(doubt.since, deadline, call);
}
