import { matchesGlob } from '../api/match.ts';
import { READS_DATA } from '../cel/access.ts';
import { RESOURCE_TABLES } from '../cel/compile.ts';
import type { Gap } from '../cel/values.ts';
import type { Leaf } from '../input/template/template.ts';
import { type Draft, isOurSecret, isTaken, mayBeOf } from './draft.ts';

/** The composed resource that a gap is in, if it is in one. */
export const resourceIn = ({ path: [root, name] = [] }: Gap): string | undefined =>
  RESOURCE_TABLES.includes(root) && name !== undefined ? `${name}` : undefined;

export function readsRemoved(draft: Draft, gap: Gap): boolean {
  const name = resourceIn(gap);
  return name !== undefined && isRemoved(draft, name);
}

/**
 * Whether an output goes with the removed resource that it reads. A map, a list or a variable that also draws on other
 * data does not, as it would take that data along.
 */
export function goesWithRemoved(draft: Draft, gap: Gap, leaf?: Leaf, isCollection = false): boolean {
  if (!readsRemoved(draft, gap)) return false;
  if (!leaf || !(isCollection || leaf.reads.has('variables'))) return true;
  return [...leaf.reads].every((read) => {
    const [root, ...name] = read.split('.');
    if (!RESOURCE_TABLES.includes(root)) return read === 'variables' || read === READS_DATA;
    return name.length === 0 || isRemoved(draft, name.join('.'));
  });
}

/**
 * Whether a resource is gone, or going, because it is no longer asked for. Once it is gone, only the memory of having
 * seen it go tells its name from a misspelt one.
 */
export function isRemoved(draft: Draft, name: string): boolean {
  if (isTaken(draft, name) || mayStillCome(draft, name)) return false;
  const { switchedOff, removed, program, request } = draft;
  const object = request.observed.resources.get(name)?.object;
  if (object && draft.unnamed.some((unnamed) => mayBeOf(unnamed, name, object))) return false;
  if (switchedOff.has(name)) return true;
  if (!object) return removed.has(name);
  removed.add(name);
  // Another step's resource can be read for as long as it is observed, since a later step may still desire it.
  return program.resources.some((entry) => mayBeOf({ entry }, name, object));
}

function mayStillCome(draft: Draft, name: string): boolean {
  const { program, planned, unnamed, holds, budget } = draft;
  budget.steps -= program.resources.length;
  const undecided = [...program.resources.slice(planned), ...unnamed.flatMap((it) => (it.isOff ? [] : [it.entry]))];
  return isOurSecret(draft, name) || holds.has(name) || undecided.some(({ glob }) => matchesGlob(glob, name));
}
