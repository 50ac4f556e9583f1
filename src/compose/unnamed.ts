import { formatPath } from '../kube/field-path.ts';
import { type Draft, isOurSecret, isTaken, mayBeOf } from './draft.ts';
import { hold } from './hold.ts';

/** Where an entry's names are not all known, whatever may be one of its resources is kept. */
export function keepUnnamed(draft: Draft): void {
  if (draft.unnamed.length === 0) return;
  const spare = new Map(
    [...draft.request.observed.resources].filter(([name]) => !isTaken(draft, name) && !isOurSecret(draft, name)),
  );
  for (const unnamed of draft.unnamed) {
    const { entry, why, isOff } = unnamed;
    draft.budget.steps -= 4 * spare.size;
    // Once telling whose a resource is would cost too much, all are kept.
    const kept = [...spare].filter(([name, { object }]) => draft.budget.steps < 0 || mayBeOf(unnamed, name, object));
    if (kept.length === 0 && !isOff)
      draft.holds.set(isTaken(draft, entry.glob) ? formatPath(entry.at) : entry.glob, why);
    for (const [name] of kept) {
      spare.delete(name);
      draft.own.add(name);
      draft.secretPaths.set(name, entry.secretPaths);
      hold(draft, name, why);
    }
  }
}
