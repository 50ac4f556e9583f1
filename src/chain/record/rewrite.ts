import { differsPlainly, effectOfApplying, firstUnheld, holdsSecretData } from '../../kube/apply.ts';
import { EXTERNAL_NAME } from '../../kube/crossplane-keys.ts';
import {
  annotationsOf,
  conditionOf,
  generationOf,
  isBuiltIn,
  isManaged,
  kindOf,
  nameOf,
  namespaceOf,
  specOf,
} from '../../kube/object.ts';
import { type ChangeRecord, isPending, RACING, type Witness } from '../../memory/record.ts';
import { timestampOf } from '../../util/duration.ts';
import type { Call } from '../call.ts';
import { isSameEdit } from '../claim/edit.ts';
import { isSilent } from '../evidence/table.ts';
import { causeOf, retriesUnrecordedFailure } from '../provider/failures.ts';
import { acknowledgementOf, isAsynchronous, isOvertakenUnseen } from '../provider/updates.ts';
import { changedReadsOf } from '../readers.ts';
import type { Existing } from '../resource.ts';
import { contradicts, valuesFor } from '../witness/values.ts';
import { confirmPaths } from './confirm.ts';
import { standingFailureOf } from './failure.ts';
import { noteWitnesses } from './note.ts';
import { isAtWork } from './reaction.ts';

/** Content that changes this often in a row, with nothing else going on, differs on every call. */
export const MOST_REWRITES = 3;

/** The record to send along with a change to an existing resource. */
export function recordRewrite(resource: Existing, call: Call): ChangeRecord {
  const { name, stamps, record: last, rules, observed } = resource;
  const isRepeat =
    stamps.digest !== undefined && isSameEdit(stamps.edit, call.edit) && call.memory.wasOnlyWriting(name);
  const rewrites = isRepeat ? Math.min((last.rewrites ?? 0) + 1, MOST_REWRITES) : undefined;
  if (rules.accepts('Written')) return { rewrites };

  const isBodyChange = changesBody(resource) || changedReadsOf(resource).length > 0;
  const recordChange = isManaged(observed) ? recordManagedChange : recordOtherChange;
  const record = isBodyChange ? recordChange(resource, call) : isPending(last) ? { ...last } : {};
  const renamed = isRenamed(resource, call);
  const isRepointed = changesExternalName(resource);
  if (isRepointed) record.inert = 'ExternalNameChanged';
  if (isBodyChange || renamed || isRepointed) {
    record.edit = call.edit.key;
    record.since = timestampOf(call.now);
  }
  // The unseen write may still be running, so the next change cannot be verified either.
  if (isOvertakenUnseen(last, observed) && !rules.isOverdue(last.since)) {
    record.generation = last.generation;
    if (!renamed) record.since = last.since;
  }
  if (renamed) record.inert = 'NameIgnored';
  else if (record.inert === 'NameIgnored') record.inert = undefined;
  record.rewrites = rewrites;
  return record;
}

/** Notes the generation that would rule out a write which the cache has not shown. */
export function withHiddenWrite(record: ChangeRecord, resource: Existing, { edit, now }: Call): ChangeRecord {
  const expected = (generationOf(resource.observed) ?? 0) + (changesBody(resource) ? 1 : 0);
  const generation = isOvertakenUnseen(record, resource.observed) ? record.generation : expected;
  // If it was made, the next failure may be its own, in whatever words.
  const ifMade = causeOf(resource.observed) ? RACING.AnyCause : RACING.NoFailure;
  const racing = isAsynchronous(resource.observed) ? ifMade : record.racing;
  return { ...record, edit: edit.key, since: timestampOf(now), generation, racing };
}

function changesBody({ desired, hasSameBody, observed, stamps }: Existing): boolean {
  if (!holdsSecretData(desired, observed)) return true;
  if (hasSameBody) return false;
  if (differsPlainly(desired, observed)) return true;
  const { body, ownersKnown } = effectOfApplying(desired, observed);
  return body === 'Change' || (body === 'Unsure' && (stamps.digest !== undefined || ownersKnown));
}

function recordOtherChange(resource: Existing, { edit }: Call): ChangeRecord {
  const { desired, observed, stamps, record, health } = resource;
  const keepsPods = isBuiltIn(observed) && /^Replica(Set|tionController)$/.test(kindOf(observed));
  if (keepsPods && firstUnheld(specOf(desired).template, specOf(observed).template, []))
    return { inert: 'RolloutLeftToUser' };
  if (!isSilent(observed)) return {};
  // Becoming healthy shows the change, unless that may be the end of the work on an earlier edit.
  const isAtEarlierWork =
    health.healthy === 'Unknown' && observed.status !== undefined && !isSameEdit(stamps.edit, edit);
  if (health.healthy !== 'True' && !isAtEarlierWork && (!record.unproven || record.reacted))
    return { failure: standingFailureOf(resource) };
  return { unproven: true, racing: isAtWork(resource) ? RACING.NoFailure : undefined };
}

function recordManagedChange(resource: Existing, call: Call): ChangeRecord {
  const { observed, rules } = resource;
  const valuesOf = valuesFor(resource, observed);
  const last = confirmPaths(resource, valuesOf, call.now);
  // What was Unverified has had its verdict. It matters now only where it is wrong, or the same path changes again.
  const isOver = rules.isOverdue(last.since) && last.inert !== 'NoUpdatePolicy';
  const givenUp = (it: Witness): Witness => {
    const differs = contradicts(it, valuesOf(it)) || undefined;
    return { ...it, earlier: undefined, doubtful: true, differs };
  };
  const paths = isOver ? last.paths?.map(givenUp) : last.paths;
  const unproven = (acknowledgementOf(observed) === 'Behind' && last.unproven) || undefined;
  const record = noteWitnesses({ ...resource, record: { ...last, paths, unproven } });
  const mayBeRunning = !isOver && ((last.unproven && !last.local) || last.paths?.some(({ doubtful }) => !doubtful));
  // Work that is running matters only to a change that has no sure witness, and looking for it walks the status.
  const needsReaction = !record.paths?.some(({ optional }) => !optional);
  const isRacing =
    retriesUnrecordedFailure(observed) ||
    (needsReaction && isAtWork(resource)) ||
    (isAsynchronous(observed) && (mayBeRunning || causeOf(observed)));
  record.failure = standingFailureOf(resource);
  if (isRacing) record.racing = causeOf(observed);
  // The failure stood before the last change too, so it says nothing of how that one would fail.
  if (record.racing && last.failure === record.failure) record.racing = RACING.AnyCause;
  return record;
}

function changesExternalName({ desired, observed }: Existing): boolean {
  const [want, held] = [desired, observed].map((object) => annotationsOf(object)[EXTERNAL_NAME]);
  return !!want && !!held && want !== held && isManaged(observed) && conditionOf(observed, 'Ready')?.status === 'True';
}

/** Crossplane gives a desired resource the name and namespace of the observed one. */
export function isRenamed({ desired, observed, stamps }: Existing, { xr, isLive }: Call): boolean {
  if (stamps.digest === undefined && !isLive) return false;
  const differs = (want?: string, held?: string) => !!want && !!held && want !== held;
  const movesNamespace = !namespaceOf(xr) && differs(namespaceOf(desired), namespaceOf(observed));
  return movesNamespace || differs(nameOf(desired), nameOf(observed));
}
