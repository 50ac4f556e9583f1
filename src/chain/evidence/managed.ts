import { isOpen, type Witness } from '../../memory/record.ts';
import { asString } from '../../util/json.ts';
import { listOf } from '../../util/words.ts';
import { applied, outcome } from '../verdict/reasons.ts';
import { acknowledgementOf } from './generation.ts';
import { cloudIsUpdating, isOvertakenUnseen, runningUpdateOf } from './provider.ts';
import type { EvidenceRule } from './table.ts';

/** A provider acknowledges an update when it starts, so the witnesses come first. */
export const managedEvidence: EvidenceRule = (managed, { record, isOverdue }) => {
  const acknowledgement = acknowledgementOf(managed);
  const evidence = acknowledgement?.evidence ?? 'Written';
  const awaiting = (what: string, since = record.since) =>
    outcome(isOverdue(since) ? 'DeadlinePassed' : 'AwaitingProvider', what, evidence);
  const paths = record.paths?.filter(({ optional }) => !optional) ?? [];
  const expected = paths.filter(({ doubtful }) => !doubtful);
  const running = runningUpdateOf(managed);

  if (record.inert === 'NoUpdatePolicy' && isOpen(record)) return outcome('NoUpdatePolicy', '', evidence);
  if (expected.length > 0) return awaiting(notShown(expected));
  if (running || (isOpen(record) && cloudIsUpdating(managed)))
    return awaiting('the update has not finished', record.since ?? asString(running?.lastTransitionTime));
  if (isOvertakenUnseen(record, managed)) return outcome('OvertakenUnseen', '', 'Written');
  if (record.confirmed && paths.length === 0) return applied('Confirmed');
  if (paths.length > 0 && acknowledgement?.phase !== 'Progressing')
    return outcome('NotShown', notShown(paths), evidence);
  return acknowledgement;
};

const notShown = (witnesses: readonly Witness[]): string =>
  `${listOf(witnesses.map(({ path, at }) => `atProvider.${at ?? path}`))} ${witnesses.length > 1 ? 'do' : 'does'} not show the new value`;
