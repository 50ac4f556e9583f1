import { existingIsEnough } from '../health/passive-kinds.ts';
import { generationOf } from '../kube/object.ts';
import { timestampOf } from '../util/duration.ts';
import { followWritten } from './after-write.ts';
import { isOvertakenUnseen } from './evidence.ts';
import { outcome } from './outcome.ts';
import { changesBody, MOST_REWRITES, recordRewrite } from './rewrite.ts';
import { withDigestAndWitness } from './stamps.ts';
import type { Round, Step, Subject } from './subject.ts';
import { writeRecord } from './witness/record.ts';
import { isWritten, needsRestamp } from './written.ts';

/** In place of a digest: more than one write is unseen, so no digest that turns up can account for them all. */
const SEVERAL = 'several';

const CREATING = outcome('Progressing', 'AwaitingApply', 'it has not been created yet');
const REWRITING = outcome('Progressing', 'AwaitingApply', 'the change has not been written yet');
const REJECTED = outcome('Failed', 'ApplyRejected', "the API server rejected it as invalid; the XR's events say why");
const NEVER_SETTLES = outcome(
  'Unverified',
  'NeverSettles',
  'its desired content differs on every call; look for a time or a random value in the step that composes it',
);

export function followCreation(name: string, digest: string, round: Round): Step {
  if (round.memory.hasRejections) round.memory.remember('sent', name, digest);
  return {
    stamps: withDigestAndWitness(round.stamps, digest),
    outcome: isRejected(name, digest, round) ? REJECTED : CREATING,
  };
}

/** A rejection that Crossplane reports is about what the last call sent, which may have been mended since. */
const isRejected = (name: string, digest: string, { memory }: Round): boolean =>
  memory.wasRejected(name) && (memory.sent(name) ?? digest) === digest;

export function followExisting(subject: Subject, round: Round): Step {
  const { name, content, observed, noted } = subject;
  const unseen = mayHideWrite(subject, round);
  const written = isWritten(subject, round);
  if (written && !unseen && !needsRestamp(subject, round)) return followWritten(subject, round);

  let record = written ? noted : recordRewrite(subject, round);
  if (unseen) {
    const expected = (generationOf(observed) ?? 0) + (changesBody(subject) ? 1 : 0);
    const generation = isOvertakenUnseen(record, observed) ? record.generation : expected;
    record = { ...record, edit: round.edit.key, since: timestampOf(round.now), generation };
  }
  const neverSettles = !written && record.rewrites === MOST_REWRITES;
  if (!neverSettles) round.memory.remember('sent', name, unseen ? SEVERAL : content.digest);
  const stamps = withDigestAndWitness(round.stamps, content.digest, writeRecord(record));
  if (isRejected(name, content.digest, round)) return { stamps, outcome: REJECTED };
  return { stamps, outcome: neverSettles ? NEVER_SETTLES : REWRITING };
}

/**
 * Crossplane reads through a cache, so a write of ours may be in force that the observed copy does not show. If the
 * desired content has moved on meanwhile, the next write says which generation would rule that out, and is waited for.
 */
function mayHideWrite({ name, content, observed, seen, noted }: Subject, { memory, edit }: Round): boolean {
  const sent = memory.sent(name);
  if (sent === undefined || sent === seen.digest || sent === content.digest) return false;
  if (memory.wasRejected(name) || existingIsEnough(observed)) return false;
  return seen.digest !== content.digest || noted.generation === undefined || noted.edit !== edit.key;
}
