import { NO_SIGNAL } from '../health/general/convention.ts';
import { existingIsEnough } from '../health/passive-kinds.ts';
import { asString } from '../model/json.ts';
import { conditionOf, generationOf, isManaged, isPaused, metadataOf } from '../model/kube.ts';
import { evidenceOf } from './evidence.ts';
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
const OVERTAKEN = outcome(
  'Unverified',
  'OvertakenUnseen',
  'it changed again before Crossplane had read the last change back, so what it shows proves nothing',
  'Written',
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
  const doubt = doubtOf(subject, round);
  const written = isWritten(subject, round);
  if (written && !needsRestamp(subject, round, doubt !== undefined)) {
    if (doubt === undefined || !isManaged(observed) || (generationOf(observed) ?? 0) <= doubt)
      return followWritten(subject, round);
    round.memory.remember('doubts', name, [doubt, round.edit.key]);
    return { stamps: seen, outcome: withHealth(OVERTAKEN, subject, round) };
  }

  if (doubt !== undefined) round.memory.remember('doubts', name, [doubt, round.edit.key]);
  const record = written ? undefined : recordRewrite(subject, round);
  const neverSettles = record?.rewrites === MOST_REWRITES;
  if (!neverSettles) round.memory.remember('sent', name, content.digest);
  const stamps = { ...round.stamps, digest: content.digest, witness: record ? writeRecord(record) : seen.witness };
  if (round.memory.wasRejected(name) && isResent(name, content.digest, round)) return { stamps, outcome: REJECTED };
  return { stamps, outcome: neverSettles ? NEVER_SETTLES : REWRITING };
}

/**
 * Crossplane reads through a cache, so a write of ours may be in force that the observed copy does not show. If the
 * desired content moves on meanwhile, this gives the generation that rules such a write out, once new stamps are seen.
 */
function doubtOf(subject: Subject, { memory, edit }: Round): number | undefined {
  const { name, content, observed, seen } = subject;
  const [sent, known] = [memory.sent(name), memory.doubt(name)];
  if (known?.edit === edit.key) return known.generation;
  if (sent === undefined || memory.wasRejected(name) || existingIsEnough(observed)) return undefined;
  if (known) return 0;
  if (sent === seen.digest || sent === content.digest) return undefined;
  return (generationOf(observed) ?? 0) + (changesBody(subject) ? 1 : 0);
}

function followWritten(subject: Subject, round: Round): Step {
  const { content, observed, seen, health } = subject;
  const noted = readRecord(seen.witness);
  let record: ChangeRecord = confirmPaths(noted, content.object, observed, health.healthy);
  const result = withHealth(evidenceOf(subject, record, round), subject, round);
  // Evidence comes and goes: a provider's own writes drop Synced's generation, and values drift.
  if (result.phase === 'Applied' && isOpen(noted)) record = { confirmed: record.confirmed };
  const stamps = record === noted ? seen : { ...seen, witness: writeRecord(record) };
  return { stamps, outcome: result, isPast: result.phase === 'Unverified' && isPast(result, subject, noted, round) };
}

/** An Unverified does not block later edits, once it has been the verdict of one. */
function isPast({ reason }: Outcome, subject: Subject, record: ChangeRecord, round: Round): boolean {
  // Not a fact about one edit, but a rule that is missing.
  if (reason === NO_SIGNAL || !isFromEarlierEdit(subject, record, round)) return false;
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
