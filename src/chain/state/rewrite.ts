import { differsPlainly, effectOfApplying, holdsSecretData } from '../../kube/apply.ts';
import { generationOf, isManaged, nameOf, namespaceOf } from '../../kube/object.ts';
import { hasSameBody } from '../../memory/digest.ts';
import { type ChangeRecord, isOpen } from '../../memory/record.ts';
import { timestampOf } from '../../util/duration.ts';
import { isSameEdit } from '../claim/edit.ts';
import { acknowledgementOf } from '../evidence/generation.ts';
import { isOvertakenUnseen } from '../evidence/provider.ts';
import { isSilent } from '../evidence/table.ts';
import { type Call, type Existing, isOverdue } from '../resource.ts';
import { confirmPaths } from '../witness/confirm.ts';
import { noteWitnesses } from '../witness/note.ts';
import { pathRulesFor } from '../witness/rules.ts';

/** Content that changes this often in a row, with nothing else going on, differs on every call. */
export const MOST_REWRITES = 3;

/** The record to send along with a change to an existing resource. */
export function recordRewrite(resource: Existing, call: Call): ChangeRecord {
  const { name, stamps, record: last, rules, observed } = resource;
  const isRepeat =
    stamps.digest !== undefined && isSameEdit(stamps.edit, call.edit) && call.memory.wasOnlyWriting(name);
  const rewrites = isRepeat ? Math.min((last.rewrites ?? 0) + 1, MOST_REWRITES) : undefined;
  if (rules.some(({ accept }) => accept)) return { rewrites };

  const isBodyChange = changesBody(resource);
  const isKept = isOpen(last) || last.inert || last.generation;
  const record = isBodyChange ? recordBodyChange(resource, call) : isKept ? { ...last } : {};
  const renamed = isRenamed(resource, call);
  if (isBodyChange || renamed) {
    record.edit = call.edit.key;
    record.since = timestampOf(call.now);
  }
  // The unseen write may still be running, so the next change cannot be verified either.
  if (isOvertakenUnseen(last, observed) && !isOverdue(last.since, rules, call)) {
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
  return { ...record, edit: edit.key, since: timestampOf(now), generation };
}

function changesBody({ desired, observed, stamps }: Existing): boolean {
  if (!holdsSecretData(desired.object, observed)) return true;
  if (stamps.digest !== undefined && hasSameBody(stamps.digest, desired.digest)) return false;
  if (differsPlainly(desired.object, observed)) return true;
  const { body, ownersKnown } = effectOfApplying(desired.object, observed);
  return body === 'Change' || (body === 'Unsure' && (stamps.digest !== undefined || ownersKnown));
}

function recordBodyChange({ name, desired, observed, record, health, rules }: Existing, call: Call): ChangeRecord {
  // One that is not healthy yet can still show the change by becoming so.
  if (!isManaged(observed))
    return { unproven: (isSilent(observed) && (health.healthy === 'True' || record.unproven)) || undefined };
  const last = confirmPaths(record, observed, observed, health.healthy);
  // What was Unverified has had its verdict, and matters now only where the same path changes again.
  const isOver = isOverdue(last.since, rules, call) && last.inert !== 'NoUpdatePolicy';
  const paths = isOver ? last.paths?.map((it) => ({ ...it, earlier: undefined, doubtful: true as const })) : last.paths;
  const unproven = acknowledgementOf(observed)?.phase === 'Progressing' ? last.unproven : undefined;
  return noteWitnesses({
    desired: desired.object,
    observed,
    last: { paths, unproven, inert: last.inert, failure: last.failure },
    rules: pathRulesFor(name, desired.object, rules),
  });
}

/** Crossplane gives a desired resource the name and namespace of the observed one. */
export function isRenamed({ desired, observed, stamps }: Existing, { xr, isLive }: Call): boolean {
  if (stamps.digest === undefined && !isLive) return false;
  const differs = (want?: string, held?: string) => !!want && !!held && want !== held;
  const movesNamespace = !namespaceOf(xr) && differs(namespaceOf(desired.object), namespaceOf(observed));
  return movesNamespace || differs(nameOf(desired.object), nameOf(observed));
}
