import { isManaged } from '../kube/object.ts';
import { holdsSecretData } from './content.ts';
import { likenessOf } from './likeness.ts';
import { nameSameComposite, nameSameEdit } from './stamps.ts';
import type { Round, Subject } from './subject.ts';

/**
 * The second link: whether the API server holds what is desired. Apply writes stamp and spec together, so the digest
 * on the observed copy proves it.
 */
export function isWritten(subject: Subject, round: Round): boolean {
  const { content, observed, seen } = subject;
  if (!holdsSecretData(content.object, observed)) return false;
  return seen.digest === undefined ? isAdoptable(subject, round) : seen.digest === content.digest;
}

/** Stamping a resource wakes its controller, so one that is already as desired stays unstamped until it changes. */
function isAdoptable({ name, content, observed }: Subject, { memory }: Round): boolean {
  const { body, metadata, ownersKnown } = likenessOf(content.object, observed);
  if (!ownersKnown || body === 'Different' || metadata === 'Different') return false;
  if (body === 'Same') return true;
  // A default inside a list looks like a field that was removed from it. Only a change of digest tells them apart.
  // A managed resource is not given the benefit of the doubt: it would lose its witnesses, and waking it does no harm.
  if (isManaged(observed) || !memory.mayAdopt(name, content.digest)) return false;
  memory.remember('adopted', name, content.digest);
  return true;
}

/** Whether a resource that is as desired needs this edit's stamps all the same. */
export function needsRestamp({ seen }: Subject, round: Round): boolean {
  const { edit, stamps } = round;
  const remembered = edit.previous !== undefined;
  if (round.restampsAll && !edit.open) return !nameSameEdit(seen, stamps, remembered);
  const lacksClaim = seen.digest !== undefined && seen.claimGeneration === undefined;
  return lacksClaim && stamps.claimGeneration !== undefined && nameSameComposite(seen, stamps, remembered);
}
