import { NO_SIGNAL } from '../health/general/convention.ts';
import { conditionOf, isPaused, metadataOf } from '../kube/object.ts';
import { asString } from '../util/json.ts';
import { evidenceOf, isOverdue, isOvertakenUnseen } from './evidence.ts';
import { type Outcome, outcome } from './outcome.ts';
import { isRenamed } from './rewrite.ts';
import { nameSameComposite, withDigestAndWitness } from './stamps.ts';
import type { Round, Step, Subject } from './subject.ts';
import { confirmPaths } from './witness/confirm.ts';
import { isUnrepeatedFailure } from './witness/provider-state.ts';
import { type ChangeRecord, CONFIRMED, isOpen, writeRecord } from './witness/record.ts';

/** A controller that reports at all has done so by then. */
const FIRST_STATUS_MS = 120_000;

const MENDING = outcome('Progressing', 'AwaitingRetry', 'the failure that it shows is from before this change');

/** A resource that the API server holds as desired: its evidence, its health, and the progress to note on it. */
export function followWritten(subject: Subject, round: Round): Step {
  const { name, content, observed, seen, noted, health } = subject;
  let record: ChangeRecord = confirmPaths(noted, content.object, observed, health.healthy);
  // An adopted resource has no record to say so.
  const isIgnored = seen.digest === undefined && isRenamed(subject, round);
  const links = evidenceOf(subject, isIgnored ? { inert: 'NameIgnored' } : record, round);
  let result = withHealth(links, subject, round);
  if (result.phase === 'Failed' && isEarlierFailure(subject, record, round))
    result = { ...MENDING, evidence: links.evidence };
  // Evidence comes and goes: a provider's own writes drop Synced's generation, and values drift.
  const isOver = result.phase === 'Applied' && (isOpen(noted) || noted.generation !== undefined);
  if (isOver) record = record.confirmed ? CONFIRMED : {};
  const isNoted = record === CONFIRMED ? round.memory.noteConfirmed(name, seen.witness) : record === noted;
  const stamps = isNoted ? seen : withDigestAndWitness(seen, seen.digest, writeRecord(record));
  return { stamps, outcome: result, isPast: result.phase === 'Unverified' && isPast(result, subject, noted, round) };
}

/** An asynchronous failure stands until the next operation ends, which for an edit that mends it can take an hour. */
const isEarlierFailure = ({ observed, rules }: Subject, record: ChangeRecord, round: Round): boolean =>
  isOpen(record) && isUnrepeatedFailure(observed, record.failure) && !isOverdue(record.since, rules, round);

/** An Unverified does not block later edits, once it has been the verdict of one. */
function isPast({ reason }: Outcome, subject: Subject, record: ChangeRecord, round: Round): boolean {
  // Not a fact about one edit, but a rule that is missing.
  if (reason === NO_SIGNAL || !isFromEarlierEdit(subject, record, round)) return false;
  const mayBeUpdating = isOvertakenUnseen(record, subject.observed) || record.paths?.some(({ earlier }) => earlier);
  if (mayBeUpdating && !isOverdue(record.since, subject.rules, round)) return false;
  return !round.memory.inherits(subject.name, round.edit.key);
}

function isFromEarlierEdit({ seen }: Subject, record: ChangeRecord, { edit, stamps }: Round): boolean {
  if ((edit.previous?.applied?.compositeGeneration ?? 0) > Number(seen.compositeGeneration ?? 0)) return true;
  if (record.edit !== undefined) return record.edit !== edit.key;
  return seen.digest === undefined || (edit.previous !== undefined && !nameSameComposite(seen, stamps, true));
}

function withHealth(links: Outcome, { observed, health }: Subject, { clock }: Round): Outcome {
  const { healthy } = health;
  // A workload that has seen the change has it in effect only once it is healthy.
  const evidence = healthy !== 'True' && links.evidence === 'Confirmed' ? 'Acknowledged' : links.evidence;
  if (isPaused(observed) || conditionOf(observed, 'Synced')?.reason === 'ReconcilePaused') {
    return outcome('Paused', 'Paused', 'it is paused: remove crossplane.io/paused', evidence);
  }
  if (healthy === 'True') return links;
  const words = { reason: health.reason, message: health.message, quote: health.quote };
  if (healthy === 'False') return { ...words, phase: 'Failed', evidence };
  if (health.reason === 'Paused') return { ...words, phase: 'Paused', evidence };
  const age = (clock?.getTime() ?? Number.NaN) - Date.parse(asString(metadataOf(observed).creationTimestamp) ?? '');
  const isHopeless = health.reason === NO_SIGNAL && !(age < FIRST_STATUS_MS) && links.phase !== 'Progressing';
  return { ...words, phase: isHopeless ? 'Unverified' : 'Progressing', evidence };
}
