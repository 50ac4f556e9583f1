import { matchesGlob } from '../api/match.ts';
import { type Run, Unavailable } from '../cel/run.ts';
import type { KubeObject } from '../kube/object.ts';
import { type Draft, mayBeOf, namesOf } from './draft.ts';

export interface Selection {
  names: string[];
  /** It is empty for a known cause, and not because the glob is misspelt. */
  isEmptyOnPurpose: boolean;
}

/** Worked out once for all entries, for as long as no name is added. */
export function selectionOf(draft: Draft, glob: string, run: Run): Selection {
  const stage = `${draft.planned} ${draft.own.size} ${draft.unnamed.length}`;
  if (draft.selections.stage !== stage) draft.selections = { stage, byGlob: new Map() };
  let selection = draft.selections.byGlob.get(glob);
  if (!selection) {
    const names = namesFitting(draft, glob, run);
    selection = { names, isEmptyOnPurpose: names.length === 0 && isEmptyOnPurpose(draft, glob) };
    draft.selections.byGlob.set(glob, selection);
  }
  return selection;
}

export function placeholderOf({ placeholders }: Draft, name: string): KubeObject {
  const placeholder = placeholders.get(name) ?? {};
  placeholders.set(name, placeholder);
  return placeholder;
}

/** What would fit has been removed, or the Input has an entry for it that asks for none at present. */
function isEmptyOnPurpose({ request, program, planned, removed, switchedOff }: Draft, glob: string): boolean {
  const leaving = [...request.observed.resources.keys()].filter((name) => matchesGlob(glob, name));
  // Whatever is made from them may outlast them by a call.
  if (leaving[0]) removed.add(leaving[0]);
  if ([...removed, ...switchedOff].some((name) => matchesGlob(glob, name))) return true;
  return program.resources.slice(0, planned).some((entry) => entry.glob !== '*' && overlap(glob, entry.glob));
}

/** The names that `select` gives: those that are desired, and those that exist and may stay. */
function namesFitting(draft: Draft, glob: string, run: Run): string[] {
  const { request, program, unnamed, planned } = draft;
  run.spend(unnamed.length);
  const unknown = unnamed.find(({ entry, isOff }) => !isOff && overlap(glob, entry.glob));
  if (unknown) throw new Unavailable(`the names of the resources ${unknown.entry.glob}`);
  const desired = namesOf(draft);
  const later = program.resources.slice(planned).filter((entry) => overlap(glob, entry.glob));
  run.spend(desired.length + request.observed.resources.size * (1 + later.length + unnamed.length));
  // One that is observed but no longer desired is on its way out.
  const mayStay = (name: string, object: KubeObject) =>
    (desired.length === 0 && program.resources.length === 0) ||
    later.some((entry) => matchesGlob(entry.glob, name)) ||
    unnamed.some((it) => mayBeOf(it, name, object));
  const names = new Set(desired);
  for (const [name, { object }] of request.observed.resources) if (mayStay(name, object)) names.add(name);
  const fitting = [...names].filter((name) => matchesGlob(glob, name));
  run.spend(fitting.length * 4);
  return inNaturalOrder(fitting);
}

/** Whether some name fits both. */
function overlap(a: string, b: string): boolean {
  if (!a.includes('*') || !b.includes('*')) return matchesGlob(a, b) || matchesGlob(b, a);
  const [headA, headB] = [a, b].map((glob) => glob.slice(0, glob.indexOf('*'))) as [string, string];
  const [tailA, tailB] = [a, b].map((glob) => glob.slice(glob.lastIndexOf('*') + 1)) as [string, string];
  return (headA.startsWith(headB) || headB.startsWith(headA)) && (tailA.endsWith(tailB) || tailB.endsWith(tailA));
}

const sortKeyOf = (name: string): string => `${name.replace(/\d+/g, (digits) => digits.padStart(12, '0'))}\0${name}`;

/** subnet-2 comes before subnet-10. */
function inNaturalOrder(names: string[]): string[] {
  return names
    .map((name) => ({ name, key: sortKeyOf(name) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ name }) => name);
}
