import { effectOfApplying, holdsSecretData } from '../../kube/apply.ts';
import { isManaged } from '../../kube/object.ts';
import { haveRoom } from '../../memory/stamps.ts';
import { isSameEdit } from '../claim/edit.ts';
import type { Call, Existing } from '../resource.ts';

/** Whether the API server holds what is desired. Stamp and spec are written together, so the digest proves it. */
export function isWritten(resource: Existing, call: Call): boolean {
  const { desired, observed, stamps } = resource;
  if (!holdsSecretData(desired.object, observed)) return false;
  return stamps.digest === undefined ? isAdoptable(resource, call) : stamps.digest === desired.digest;
}

/** Stamping a resource wakes its controller, so one that is already as desired stays unstamped until it changes. */
function isAdoptable({ name, desired, observed, counts }: Existing, call: Call): boolean {
  const { body, metadata, ownersKnown } = effectOfApplying(desired.object, observed);
  if (!ownersKnown || body === 'Change' || metadata === 'Change') return false;
  const hasRoom = () =>
    haveRoom({ edit: call.edit.stamp, digest: desired.digest, ...counts }, desired.object, observed);
  if (body === 'None' && !counts.reads) return true;
  if (!hasRoom()) return true;
  // A default inside a list looks like a field that was removed from it. Only a change of digest tells them apart.
  // A managed resource is not given the benefit of the doubt: it would lose its witnesses, and waking it does no harm.
  if (isManaged(observed)) return false;
  const adopted = call.memory.notes.recall('adopted', name);
  const isUnchanged = adopted.is === 'Overflowed' ? !call.desiresAnew() : adopted.value === desired.digest;
  if (call.memory.feedback && !isUnchanged) return false;
  call.next.add('adopted', name, desired.digest);
  return true;
}

/** Whether a resource that is as desired needs this edit's stamps all the same. */
export function needsRestamp({ stamps: { edit: stamped, digest } }: Existing, { edit, restampsAll }: Call): boolean {
  if (restampsAll && !edit.open) {
    const versions = edit.hasStableVersions ? (['claimResourceVersion', 'compositeResourceVersion'] as const) : [];
    return (['claimGeneration', 'compositeGeneration', ...versions] as const).some(
      (it) => stamped[it] !== edit.stamp[it],
    );
  }
  const lacksClaim = digest !== undefined && stamped.claimGeneration === undefined;
  return lacksClaim && edit.stamp.claimGeneration !== undefined && isSameEdit(stamped, edit);
}
