import { matchesGlob } from '../api/match.ts';
import { type Run, Unavailable } from '../cel/run.ts';
import type { KubeObject } from '../kube/object.ts';
import { type Draft, mayBeOf, namesOf } from './draft.ts';

/** The names that `select` gives: those that are desired, and those that exist and may stay. */
export function namesFitting(draft: Draft, glob: string, run: Run): string[] | Unavailable {
  const { request, program, unnamed, planned } = draft;
  const unknown = unnamed.find(({ entry, isOff }) => !isOff && overlap(glob, entry.glob));
  if (unknown) return new Unavailable(`the names of the resources ${unknown.entry.glob}`);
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
