import type { Hold } from '../api/feedback.ts';
import { matches } from '../api/match.ts';
import { formatPath } from '../kube/field-path.ts';
import type { KubeObject } from '../kube/object.ts';
import { type Draft, isOurSecret, isTaken, mayBeOf } from './draft.ts';
import { hold } from './hold.ts';

/**
 * The one gate for deletion. Crossplane deletes whatever it observes and nothing desires, and each such resource passes
 * here. It is let go only if no entry of the Input can be its origin, so that an author or another step has taken it out,
 * or if each entry that can has a cause to delete it (`Gate.causeOfDeletion`). The other entries are in `draft.unnamed`.
 */
export function gateDeletion(draft: Draft): void {
  const { request, program, budget, unnamed, refusal } = draft;
  if (unnamed.length === 0 && !refusal) return;
  const undesired = new Map<string, KubeObject>();
  for (const [name, { object }] of request.observed.resources)
    if (!isTaken(draft, name) && !isOurSecret(draft, name)) undesired.set(name, object);

  const keep = (why: Hold, fits: (name: string, object: KubeObject) => boolean): string[] => {
    budget.steps -= 4 * undesired.size;
    // Once telling whose a resource is would cost too much, all are kept.
    const names = [...undesired].flatMap(([name, object]) => (budget.steps < 0 || fits(name, object) ? [name] : []));
    for (const name of names) {
      undesired.delete(name);
      draft.own.add(name);
      hold(draft, name, why);
    }
    return names;
  };

  for (const doubtful of unnamed) {
    const { entry, why, isOff } = doubtful;
    const kept = keep(why, (name, object) => mayBeOf(doubtful, name, object));
    for (const name of kept) draft.secretPaths.set(name, entry.secretPaths);
    if (kept.length === 0 && !isOff)
      draft.holds.set(isTaken(draft, entry.glob) ? formatPath(entry.at) : entry.glob, why);
  }
  // An earlier step knows nothing of our asserts, and may have dropped a resource for the very edit that they refuse.
  if (refusal) for (const { match } of program.patches) keep(refusal, (name, object) => matches(match, name, object));
}
