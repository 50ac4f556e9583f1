import type { Hold } from '../api/feedback.ts';
import { effectOfApplying, holdsSecretData } from '../kube/apply.ts';
import { metadataOf, nameOf, namespaceOf } from '../kube/object.ts';
import { type Rejections, rejectionsOf } from '../kube/rejections.ts';
import { isOfThisGeneration } from '../memory/condition.ts';
import { ABSENT, isOfSeveral, REMOVED, type Recalled, SEVERAL } from '../memory/notes.ts';
import { haveRoom, type Stamps } from '../memory/stamps.ts';
import { digestOf } from '../util/digest.ts';
import { once } from '../util/once.ts';
import type { Call } from './call.ts';
import { isSameEdit } from './edit/edit.ts';
import { overtakenAt } from './edit/skipped.ts';
import { type Existing, exists, type Resource } from './resource.ts';
import { isOwnGeneration } from './verdict/deadline.ts';

// Does the API server hold a resource as it is desired?

/** `sent` is what the next call has to know was sent, and `adopted` the digest with which it is left unstamped. */
export type Write =
  | { is: 'Held'; hold: Hold }
  | { is: 'Creating'; isRejected: boolean; sent?: string }
  | {
      is: 'Writing';
      resource: Existing;
      isRejected: boolean;
      /** Its content differs, and not only its stamps. */
      isNew: boolean;
      /** Crossplane's cache may hide an earlier write of ours. */
      isHidden: boolean;
      /** The XR's notes had no room to say whether it does. */
      isLost: boolean;
    }
  | { is: 'Written'; resource: Existing; adopted?: string; isLost: boolean }
  | { is: 'Removing'; stays: boolean; sent?: string };

/** What became of the last call's response. */
export interface LastCall {
  rejections: Rejections;
  /** Whether anything is desired otherwise now. Known only once the notes have overflowed. */
  desiresAnew(): boolean;
  /** A digest of all that is desired, by which the next call can tell that. */
  desiredNow(): string;
}

export function lastCallOf(all: readonly Resource[], { xr, edit, memory: { notes, feedback } }: Call): LastCall {
  const digests = () => all.map(({ name, digest }) => `${name}:${digest}`);
  const desiredNow = once(() => digestOf(digests(), 8));
  const desiresAnew = () =>
    notes.desired ? notes.desired !== desiredNow() : !!feedback?.observed && !isSameEdit(feedback.observed, edit);
  return { rejections: rejectionsOf(xr), desiresAnew, desiredNow };
}

export function writeOf(resource: Resource, lastCall: LastCall, call: Call): Write {
  const { name, hold, desired, digest, isSalted } = resource;
  if (hold && !(desired && isKept(hold))) return { is: 'Held', hold };
  if (!desired) return removalOf(resource, call);
  const sent = call.memory.notes.recall('sent', name);
  const wasRefused = wasRejected(name, lastCall, sent);
  const isRejected = wasRefused && isSentAgain(resource, sent, call);
  if (exists(resource))
    return writeOfExisting(
      resource,
      { isRejected, sent: wasRefused && !isOfSeveral(sent.value) ? ABSENT : sent },
      lastCall,
      call,
    );
  // It has no uid yet, and the status may show the XR's, which a digest of secrets is then salted with.
  return { is: 'Creating', isRejected, sent: lastCall.rejections.names.length > 0 && !isSalted ? digest : undefined };
}

/** `sent` is the last write that may be in force. */
function writeOfExisting(
  resource: Existing,
  { isRejected, sent }: { isRejected: boolean; sent: Recalled<string> },
  lastCall: LastCall,
  call: Call,
): Write {
  const { name, observed, digest, kind } = resource;
  const { skip } = call.edit;
  const held = holdingOf(resource, lastCall, call);
  const wasSkipped = overtakenAt(skip, name, observed) !== undefined || (!held && skip?.isOver === false);
  const unseen = wasSkipped ? SEVERAL : sent.value;
  const isHidden = !kind.isPassive && unseen !== undefined && hidesWrite(unseen, resource, call);
  const isLost = !kind.isPassive && sent.is === 'Overflowed' && lastCall.desiresAnew();
  if (!held || isHidden || needsRestamp(resource, call))
    return { is: 'Writing', resource, isRejected, isNew: !held, isHidden, isLost };
  return { is: 'Written', resource, adopted: held === 'Seemingly' ? digest : undefined, isLost };
}

/** A rejection is about what the last call sent, which may have been mended since. */
function isSentAgain(
  { name, digest, isSalted }: Resource,
  sent: Recalled<string>,
  { isLive, memory, edit }: Call,
): boolean {
  if (sent.is === 'Known') return sent.value.endsWith(`${digest}`);
  const cannotBeNoted = !isLive || isSalted || sent.is === 'Overflowed';
  return cannotBeNoted || (memory.wasFailed(name) && isSameEdit(memory.feedback?.observed, edit));
}

/** Such a resource is followed like any other. */
const isKept = ({ cause }: Hold): boolean => cause === 'Kept' || cause === 'NotWanted';

/** Crossplane forgets a resource before it stores the status that says it is going. One that stays is someone else's. */
function removalOf({ name, observed = {} }: Resource, { isLive, memory }: Call): Write {
  if (!isLive || metadataOf(observed).deletionTimestamp) return { is: 'Removing', stays: false };
  return { is: 'Removing', stays: memory.notes.recall('sent', name).value === REMOVED, sent: REMOVED };
}

/** Those that Crossplane does not name sort after those that it does, and were sent by the last call. */
const wasRejected = (name: string, { rejections: { names, hasMore } }: LastCall, sent: Recalled<string>): boolean =>
  names.includes(name) || (hasMore && sent.is === 'Known' && names.every((named) => named < name));

/**
 * Crossplane reads through a cache, so a write of ours may be in force that the observed copy does not show. That
 * matters if the desired content has moved on meanwhile: after A → B → A the cache's A looks as if nothing had happened.
 */
function hidesWrite(sent: string, { digest, stamps, record }: Existing, { edit }: Call): boolean {
  if (sent === stamps.digest || sent === digest) return false;
  const { change } = record;
  const isNoted =
    change.is === 'Open' &&
    isOwnGeneration(change, edit) &&
    change.needs.some((it) => it.is === 'Generation' && !it.from);
  return stamps.digest !== digest || !isNoted;
}

/** Stamp and spec are written together, so the digest proves what the API server holds. */
function holdingOf(resource: Existing, lastCall: LastCall, call: Call): 'Surely' | 'Seemingly' | false {
  const { desired, digest, observed, stamps } = resource;
  if (!holdsSecretData(desired, observed)) return false;
  if (stamps.digest !== undefined) return stamps.digest === digest && 'Surely';

  // Stamping a resource wakes its controller, so one that is already as desired stays unstamped until it changes.
  const { body, metadata, ownersKnown } = effectOfApplying(desired, observed);
  if (!ownersKnown || body === 'Change' || metadata === 'Change') return false;
  if (isRenamed(resource, call) && !wasRenamedBefore(resource, call)) return false;
  if (body === 'None' && !resource.reading.reads) return 'Surely';
  if (!haveRoom(stampsFor(resource, call), desired, observed)) return 'Surely';
  return !resource.kind.wantsStamps && !resource.reading.reads && isAsAdopted(resource, lastCall, call) && 'Seemingly';
}

/** A default inside a list looks like a field that was removed from it. Only a change of digest tells them apart. */
function isAsAdopted({ name, digest }: Existing, lastCall: LastCall, { memory, remembers, xr }: Call): boolean {
  // With nowhere to note the digest it is stamped, but not while its XR is at rest, as after an upgrade.
  if (!remembers) return memory.wasApplied(name) && isOfThisGeneration(xr) !== false;
  const adopted = memory.notes.recall('adopted', name);
  return !memory.feedback || (adopted.is === 'Overflowed' ? !lastCall.desiresAnew() : adopted.value === digest);
}

/** Whether a resource that is as desired needs this edit's stamps all the same. */
function needsRestamp({ stamps: { edit: stamped, digest } }: Existing, { edit, input }: Call): boolean {
  if (input.settings.stamp?.mode === 'All' && !edit.open) {
    const versions = edit.hasStableVersions ? (['claimResourceVersion', 'compositeResourceVersion'] as const) : [];
    return (['claimGeneration', 'compositeGeneration', ...versions] as const).some(
      (it) => stamped[it] !== edit.stamp[it],
    );
  }
  const lacksClaim = digest !== undefined && stamped.claimGeneration === undefined;
  return lacksClaim && edit.stamp.claimGeneration !== undefined && isSameEdit(stamped, edit);
}

/** The stamps of a resource that the present edit writes. */
export function stampsFor({ digest, reading: { changes, reads } }: Resource, { edit }: Call, witness?: string): Stamps {
  return { edit: edit.stamp, digest, witness, changes, reads };
}

/** Crossplane gives a desired resource the name and namespace of the observed one. */
export function isRenamed({ desired, observed, stamps }: Existing, { xr, isLive }: Call): boolean {
  if (stamps.digest === undefined && !isLive) return false;
  const differs = (want?: string, held?: string) => !!want && !!held && want !== held;
  const movesNamespace = !namespaceOf(xr) && differs(namespaceOf(desired), namespaceOf(observed));
  return movesNamespace || differs(nameOf(desired), nameOf(observed));
}

/** Earlier releases left an adopted resource unstamped when its name changed, and only their report says that it did. */
export const wasRenamedBefore = ({ name, stamps }: Existing, { memory }: Call): boolean =>
  stamps.digest === undefined && memory.reportOn(name).value?.reason === 'NameIgnored';
