import { effectOfApplying, holdsSecretData } from '../../kube/apply.ts';
import { isManaged } from '../../kube/object.ts';
import type { Rejections } from '../../kube/rejections.ts';
import { haveRoom, type Stamps } from '../../memory/stamps.ts';
import type { Call } from '../call.ts';
import { isSameEdit } from '../claim/edit.ts';
import type { Candidate, Existing } from '../resource.ts';

/** What became of the last call's response. */
export interface LastCall {
  rejections: Rejections;
  /** Whether anything is desired otherwise now. Known only once the notes have overflowed. */
  desiresAnew(): boolean;
}

/** The stamps of a resource that the present edit writes. */
export function stampsFor(
  { digest, reading: { changes, reads } }: Candidate,
  { edit }: Call,
  witness?: string,
): Stamps {
  return { edit: edit.stamp, digest, witness, changes, reads };
}

/** Whether the API server holds what is desired. Stamp and spec are written together, so the digest proves it. */
export function isWritten(resource: Existing, lastCall: LastCall, call: Call): boolean {
  const { desired, digest, observed, stamps } = resource;
  if (!holdsSecretData(desired, observed)) return false;
  return stamps.digest === undefined ? isAdoptable(resource, lastCall, call) : stamps.digest === digest;
}

/** Stamping a resource wakes its controller, so one that is already as desired stays unstamped until it changes. */
function isAdoptable(resource: Existing, lastCall: LastCall, call: Call): boolean {
  const { name, desired, digest, observed, reading } = resource;
  const { body, metadata, ownersKnown } = effectOfApplying(desired, observed);
  if (!ownersKnown || body === 'Change' || metadata === 'Change') return false;
  if (body === 'None' && !reading.reads) return true;
  if (!haveRoom(stampsFor(resource, call), desired, observed)) return true;
  // A default inside a list looks like a field that was removed from it. Only a change of digest tells them apart.
  // A managed resource is not given the benefit of the doubt: it would lose its witnesses, and waking it does no harm.
  if (isManaged(observed)) return false;
  const adopted = call.memory.notes.recall('adopted', name);
  const isUnchanged = adopted.is === 'Overflowed' ? !lastCall.desiresAnew() : adopted.value === digest;
  if (call.memory.feedback && !isUnchanged) return false;
  call.next.add('adopted', name, digest);
  return true;
}

/** Whether a resource that is as desired needs this edit's stamps all the same. */
export function needsRestamp({ stamps: { edit: stamped, digest } }: Existing, { edit, input }: Call): boolean {
  if (input.settings.stamp?.mode === 'All' && !edit.open) {
    const versions = edit.hasStableVersions ? (['claimResourceVersion', 'compositeResourceVersion'] as const) : [];
    return (['claimGeneration', 'compositeGeneration', ...versions] as const).some(
      (it) => stamped[it] !== edit.stamp[it],
    );
  }
  const lacksClaim = digest !== undefined && stamped.claimGeneration === undefined;
  return lacksClaim && edit.stamp.claimGeneration !== undefined && isSameEdit(stamped, edit);
}
