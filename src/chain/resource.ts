import { NO_SIGNAL } from '../health/general/convention.ts';
import { existingIsEnough } from '../health/passive-kinds.ts';
import { timestampOf } from '../model/duration.ts';
import { asString } from '../model/json.ts';
import { conditionOf, generationOf, isPaused, metadataOf } from '../model/kube.ts';
import { evidenceOf, isOverdue, isOvertakenUnseen } from './evidence.ts';
import { type Outcome, outcome } from './outcome.ts';
import { changesBody, MOST_REWRITES, recordRewrite } from './rewrite.ts';
import { nameSameComposite, type Stamps } from './stamps.ts';
import type { Round, Subject } from './subject.ts';
import { confirmPaths } from './witness/confirm.ts';
import { type ChangeRecord, isOpen, readRecord, writeRecord } from './witness/record.ts';
import { isWritten, needsRestamp } from './written.ts';

/** A controller that reports at all has done so by then. */
const FIRST_STATUS_MS = 120_000;

const CREATING = outcome('Progressing', 'AwaitingApply', 'it has not been created yet');
const REWRITING = outcome('Progressing', 'AwaitingApply', 'the change has not been written yet');
const REJECTED = outcome('Failed', 'ApplyRejected', "the API server rejected it as invalid; the XR's events say why");
const NEVER_SETTLES = outcome(
  'Unverified',
  'NeverSettles',
  'its desired content differs on every call; look for a time or a random value in the step that composes it',
);

export interface Step {
  stamps: Stamps;
  outcome: Outcome;
  /** An Unverified that belongs to an earlier edit. */
  isPast?: boolean;
}

export function followCreation(name: string, digest: string, round: Round): Step {
  const isRejected = round.memory.wasRejected(name);
  if (isRejected) round.memory.remember('sent', name, digest);
  return {
    stamps: { ...round.stamps, digest },
    outcome: isRejected && isResent(name, digest, round) ? REJECTED : CREATING,
  };
}

/** A rejection that Crossplane reports is about what the last call sent, which may have been mended since. */
const isResent = (name: string, digest: string, { memory }: Round): boolean => (memory.sent(name) ?? digest) === digest;

export function followExisting(subject: Subject, round: Round): Step {
  const { name, content, observed, seen } = subject;
  const unseen = unseenWriteOf(subject, round);
  const written = isWritten(subject, round);
  if (written && !unseen && !needsRestamp(subject, round)) return followWritten(subject, round);

  let record = written ? readRecord(seen.witness) : recordRewrite(subject, round);
  if (unseen) {
    const generation = (generationOf(observed) ?? 0) + (changesBody(subject) ? 1 : 0);
    record = { ...record, edit: round.edit.key, since: timestampOf(round.now), generation };
  }
  const neverSettles = !written && record.rewrites === MOST_REWRITES;
  if (!neverSettles) round.memory.remember('sent', name, unseen ?? content.digest);
  const stamps = { ...round.stamps, digest: content.digest, witness: writeRecord(record) };
  if (round.memory.wasRejected(name) && isResent(name, content.digest, round)) return { stamps, outcome: REJECTED };
  return { stamps, outcome: neverSettles ? NEVER_SETTLES : REWRITING };
}

/**
 * Crossplane reads through a cache, so a write of ours may be in force that the observed copy does not show. If the
 * desired content has moved on meanwhile, the next write says which generation would rule that out, and is waited for.
 */
function unseenWriteOf({ name, content, observed, seen }: Subject, { memory, edit }: Round): string | undefined {
  const sent = memory.sent(name);
  if (sent === undefined || sent === seen.digest || sent === content.digest) return undefined;
  if (memory.wasRejected(name) || existingIsEnough(observed)) return undefined;
  const record = readRecord(seen.witness);
  return seen.digest === content.digest && record.generation !== undefined && record.edit === edit.key
    ? undefined
    : sent;
}

function followWritten(subject: Subject, round: Round): Step {
  const { content, observed, seen, health } = subject;
  const noted = readRecord(seen.witness);
  let record: ChangeRecord = confirmPaths(noted, content.object, observed, health.healthy);
  const result = withHealth(evidenceOf(subject, record, round), subject, round);
  // Evidence comes and goes: a provider's own writes drop Synced's generation, and values drift.
  if (result.phase === 'Applied' && (isOpen(noted) || noted.generation)) record = { confirmed: record.confirmed };
  const stamps = record === noted ? seen : { ...seen, witness: writeRecord(record) };
  return { stamps, outcome: result, isPast: result.phase === 'Unverified' && isPast(result, subject, noted, round) };
}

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
  const { healthy, ...words } = health;
  // A workload that has seen the change has it in effect only once it is healthy.
  const evidence = healthy !== 'True' && links.evidence === 'Confirmed' ? 'Acknowledged' : links.evidence;
  if (isPaused(observed) || conditionOf(observed, 'Synced')?.reason === 'ReconcilePaused') {
    return outcome('Paused', 'Paused', 'it is paused: remove crossplane.io/paused', evidence);
  }
  if (healthy === 'True') return links;
  if (healthy === 'False') return { ...words, phase: 'Failed', evidence };
  if (health.reason === 'Paused') return { ...words, phase: 'Paused', evidence };
  const age = (clock?.getTime() ?? Number.NaN) - Date.parse(asString(metadataOf(observed).creationTimestamp) ?? '');
  const isHopeless = health.reason === NO_SIGNAL && !(age < FIRST_STATUS_MS) && links.phase !== 'Progressing';
  return { ...words, phase: isHopeless ? 'Unverified' : 'Progressing', evidence };
}
