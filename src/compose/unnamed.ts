import type { Resource } from '../api/call.ts';
import type { Hold } from '../api/feedback.ts';
import { matchesGlob } from '../api/match.ts';
import type { Budget } from '../input/cel/run.ts';
import type { ResourceEntry } from '../input/program.ts';
import { formatPath } from '../kube/field-path.ts';
import { kindOf } from '../kube/object.ts';
import { CONNECTION_SECRET, type Draft, isTaken } from './draft.ts';
import { hold } from './hold.ts';
import type { Unnamed } from './plan.ts';
import { Shortfalls } from './shortfalls.ts';

/** Where an entry's names are not all known, whatever may be one of its resources is kept. */
export function keepUnnamed(draft: Draft, incomplete: Unnamed[], shortfalls: Shortfalls): void {
  if (incomplete.length === 0) return;
  const isOurSecret = (name: string) => name === CONNECTION_SECRET && draft.program.connection?.secretRef;
  const spare = new Map(
    [...draft.request.observed.resources].filter(([name]) => !isTaken(draft, name) && !isOurSecret(name)),
  );
  for (const { entry, failures, wanted } of incomplete) {
    const why = (wanted ? shortfalls : new Shortfalls(draft)).holdFor(failures) as Hold;
    const kept = namesThatMayBe(entry, why, spare, draft.budget);
    if (kept.length === 0 && wanted)
      draft.holds.set(isTaken(draft, entry.glob) ? formatPath(entry.at) : entry.glob, why);
    for (const name of kept) {
      spare.delete(name);
      draft.own.add(name);
      draft.secretPaths.set(name, entry.secretPaths);
      hold(draft, name, why);
    }
  }
}

function namesThatMayBe(entry: ResourceEntry, why: Hold, spare: ReadonlyMap<string, Resource>, budget: Budget) {
  budget.steps -= 4 * spare.size;
  if (budget.steps < 0) return [...spare.keys()];
  // The name itself may be what is broken.
  const glob = why.cause === 'Broken' ? '*' : entry.glob;
  return [...spare]
    .filter(([name, { object }]) => (entry.kind ?? kindOf(object)) === kindOf(object) && matchesGlob(glob, name))
    .map(([name]) => name);
}
