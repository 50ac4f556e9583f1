import type { Hold } from '../../api/feedback.ts';
import { existingIsEnough } from '../../health/passive-kinds.ts';
import { type KubeObject, metadataOf } from '../../kube/object.ts';
import { REMOVED, SEVERAL } from '../../memory/notes.ts';
import { writeRecord } from '../../memory/record.ts';
import type { Stamps } from '../../memory/stamps.ts';
import type { Call } from '../call.ts';
import { isSameEdit } from '../claim/edit.ts';
import { MOST_REWRITES, recordRewrite, withHiddenWrite } from '../record/rewrite.ts';
import { type Candidate, type Existing, exists } from '../resource.ts';
import { isWritten, type LastCall, needsRestamp, stampsFor } from './written.ts';

/** The second link. `stamps` are those to send, and `sent` is what the next call has to know was sent. */
export type State =
  | { is: 'Held'; hold: Hold; stamps: Stamps; sent?: undefined }
  | { is: 'Creating' | 'Writing' | 'Rejected' | 'Flapping'; stamps: Stamps; sent?: string }
  | { is: 'Written'; resource: Existing; stamps: Stamps; sent?: undefined }
  | { is: 'Removing'; stays: boolean; stamps: Stamps; sent?: string };

export function stateOf(resource: Candidate, lastCall: LastCall, call: Call): State {
  const { name, hold, stamps, desired, digest, isSalted } = resource;
  if (hold && !(desired && isKept(hold))) return { is: 'Held', hold, stamps };
  if (!desired) return removalOf(name, resource.observed ?? {}, stamps, call);
  const wasRefused = wasRejected(name, lastCall, call);
  // A rejection is about what the last call sent, which may have been mended since.
  const isRejected = wasRefused && (call.memory.notes.recall('sent', name).value ?? digest) === digest;
  if (!exists(resource)) {
    const is = isRejected ? 'Rejected' : 'Creating';
    // It has no uid yet, and the status may show the XR's, which a digest of secrets is then salted with.
    const sent = lastCall.rejections.names.length > 0 && !isSalted ? digest : undefined;
    return { is, stamps: stampsFor(resource, call), sent };
  }

  const isHidden = !wasRefused && mayHideWrite(resource, lastCall, call);
  const written = isWritten(resource, lastCall, call);
  if (written && !isHidden && !needsRestamp(resource, call)) return { is: 'Written', resource, stamps };

  let record = written ? resource.record : recordRewrite(resource, call);
  if (isHidden) record = withHiddenWrite(record, resource, call);
  const flaps = !written && record.rewrites === MOST_REWRITES;
  return {
    is: isRejected ? 'Rejected' : flaps ? 'Flapping' : 'Writing',
    stamps: stampsFor(resource, call, writeRecord(record)),
    // A note that differs on every call would be a write to the XR at every call.
    sent: flaps ? undefined : isHidden ? SEVERAL : digest,
  };
}

/** Such a resource is followed like any other. */
export const isKept = ({ cause }: Hold): boolean => cause === 'Kept' || cause === 'NotWanted';

/** Crossplane forgets a resource before it stores the status that says it is going. One that stays is someone else's. */
function removalOf(name: string, observed: KubeObject, stamps: Stamps, { isLive, memory }: Call): State {
  if (!isLive || metadataOf(observed).deletionTimestamp) return { is: 'Removing', stays: false, stamps };
  return { is: 'Removing', stays: memory.notes.recall('sent', name).value === REMOVED, stamps, sent: REMOVED };
}

/** Those that Crossplane does not name sort after those that it does, and were sent by the last call. */
const wasRejected = (name: string, { rejections: { names, hasMore } }: LastCall, { memory }: Call): boolean =>
  names.includes(name) ||
  (hasMore && memory.notes.recall('sent', name).is === 'Known' && names.every((named) => named < name));

/**
 * Crossplane reads through a cache, so a write of ours may be in force that the observed copy does not show. That
 * matters if the desired content has moved on meanwhile.
 */
function mayHideWrite({ name, digest, observed, stamps, record }: Existing, lastCall: LastCall, call: Call): boolean {
  const sent = call.memory.notes.recall('sent', name);
  if (sent.is === 'Absent' || existingIsEnough(observed)) return false;
  if (sent.is === 'Overflowed') {
    if (lastCall.desiresAnew()) call.next.xr.doubt = { edit: call.edit.key, reason: 'MemoryOverflowed' };
    return false;
  }
  if (sent.value === stamps.digest || sent.value === digest) return false;
  return stamps.digest !== digest || record.generation === undefined || !isSameEdit(record.edit, call.edit);
}
