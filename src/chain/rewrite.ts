import { conditionOf, isManaged, nameOf, namespaceOf } from '../kube/object.ts';
import { timestampOf } from '../util/duration.ts';
import { asString } from '../util/json.ts';
import { hasSameBody, holdsSecretData } from './content.ts';
import { acknowledgementOf } from './controller.ts';
import { isOverdue, isOvertakenUnseen } from './evidence.ts';
import { differsPlainly, likenessOf } from './likeness.ts';
import { nameSameComposite } from './stamps.ts';
import type { Round, Subject } from './subject.ts';
import { confirmPaths } from './witness/confirm.ts';
import { noteWitnesses } from './witness/note.ts';
import { type ChangeRecord, isOpen } from './witness/record.ts';
import { pathRulesFor } from './witness/rules.ts';

/** Content that changes this often in a row, with nothing else going on, differs on every call. */
export const MOST_REWRITES = 3;

export function changesBody({ content, observed, seen }: Subject): boolean {
  if (!holdsSecretData(content.object, observed)) return true;
  if (seen.digest !== undefined && hasSameBody(seen.digest, content.digest)) return false;
  if (differsPlainly(content.object, observed)) return true;
  const { body, ownersKnown } = likenessOf(content.object, observed);
  return body === 'Different' || (body === 'Alike' && (seen.digest !== undefined || ownersKnown));
}

/** The record to send along with a change to an existing resource. */
export function recordRewrite(subject: Subject, round: Round): ChangeRecord {
  const last = subject.noted;
  const rewrites = isBackToBack(subject, round) ? Math.min((last.rewrites ?? 0) + 1, MOST_REWRITES) : undefined;
  if (subject.rules.some(({ accept }) => accept)) return { rewrites };

  const isBodyChange = changesBody(subject);
  const isKept = isOpen(last) || last.inert || last.generation;
  const record = isBodyChange ? recordBodyChange(subject, round, last) : isKept ? { ...last } : {};
  const renamed = isRenamed(subject, round);
  if (isBodyChange || renamed) {
    record.edit = round.edit.key;
    record.since = timestampOf(round.now);
  }
  // The unseen write may still be running, so the next change cannot be verified either.
  if (isOvertakenUnseen(last, subject.observed) && !isOverdue(last.since, subject.rules, round)) {
    record.generation = last.generation;
    if (!renamed) record.since = last.since;
  }
  if (renamed) record.inert = 'NameIgnored';
  else if (record.inert === 'NameIgnored') record.inert = undefined;
  record.rewrites = rewrites;
  return record;
}

function recordBodyChange(subject: Subject, round: Round, noted: ChangeRecord): ChangeRecord {
  const { name, content, observed, health, rules } = subject;
  const acknowledgement = acknowledgementOf(observed);
  if (!isManaged(observed)) {
    // One that is not healthy yet can still show the change by becoming so.
    return { unproven: (!acknowledgement && (health.healthy === 'True' || noted.unproven)) || undefined };
  }
  const last = confirmPaths(noted, observed, observed, health.healthy);
  // What was Unverified has had its verdict, and matters now only where the same path changes again.
  const isOver = isOverdue(last.since, rules, round) && last.inert !== 'NoUpdatePolicy';
  const paths = isOver
    ? last.paths?.map((witness) => ({ ...witness, earlier: undefined, doubtful: true as const }))
    : last.paths;
  const unproven = acknowledgement?.phase === 'Progressing' ? last.unproven : undefined;
  return noteWitnesses({
    desired: content.object,
    observed,
    last: { paths, unproven, inert: last.inert, failure: last.failure },
    rules: pathRulesFor(name, content.object, rules),
  });
}

/** Crossplane gives a desired resource the name and namespace of the observed one. */
export function isRenamed({ content, observed, seen }: Subject, { xr, clock }: Round): boolean {
  if (seen.digest === undefined && !clock) return false;
  const differs = (want?: string, held?: string) => !!want && !!held && want !== held;
  const movesNamespace = !namespaceOf(xr) && differs(namespaceOf(content.object), namespaceOf(observed));
  return movesNamespace || differs(nameOf(content.object), nameOf(observed));
}

function isBackToBack({ name, seen }: Subject, { xr, edit: { previous }, stamps }: Round): boolean {
  if (seen.digest === undefined || !nameSameComposite(seen, stamps, previous !== undefined)) return false;
  if (!previous) {
    const message = asString(conditionOf(xr, 'Applied')?.message) ?? '';
    return message.includes(name) && /not been written yet$|not been created yet$|differs on every call/.test(message);
  }
  const isRewriting = ({ reason }: { reason: string }) => reason === 'AwaitingApply' || reason === 'NeverSettles';
  // The list is bounded, so it may be full of others that are being rewritten.
  const own = previous.resources.find((report) => report.name === name) ?? previous.resources.at(-1);
  return !!own && isRewriting(own) && previous.resources.every((it) => it.phase !== 'Progressing' || isRewriting(it));
}
