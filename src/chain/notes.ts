import { CAPACITY, type Topics, type XrNotes } from '../memory/notes.ts';
import { proofNoteOf, writeRecord } from '../memory/record.ts';
import { timestampOf } from '../util/duration.ts';
import type { Call } from './call.ts';
import type { Proof } from './change.ts';
import type { Skip } from './edit/skipped.ts';
import type { Followed } from './follow.ts';

/** What one resource has to tell the next call. */
export interface ResourceNotes {
  /** The digest that is sent and not yet seen, or what stands in for it. */
  sent?: string;
  /** No controller acts on that write, so the note is kept only if there is room. */
  isHarmless?: boolean;
  /** It is written late in the edit, whose clock therefore starts again. */
  isNewWrite?: boolean;
  adopted?: string;
  /** Its generation, while the caches may be behind. */
  generation?: number;
  /** Of the change that its record has as open. */
  proof?: Proof;
  /** The function has lost track of it. */
  doubt?: 'MemoryOverflowed' | 'NoRoomForStamps';
  /** Its content has changed twice in a row, so the next call has to know at once whether that has stopped. */
  hasRewrites?: boolean;
}

/** Puts the resources' notes together. A proof that has no room on the XR is written to its resource. */
export function gatherNotes(followed: readonly Followed[], allDesired: () => string, { edit, now, remembers }: Call) {
  const topics: Required<Topics> = { sent: [], adopted: [], confirmed: [] };
  const harmless: [string, string][] = [];
  const resources = followed.map((resource) => {
    const { name, stamps, notes } = resource;
    if (notes.sent)
      (notes.isHarmless || !resource.observed || !resource.desired ? harmless : topics.sent).push([name, notes.sent]);
    if (notes.adopted) topics.adopted.push([name, notes.adopted]);
    if (!notes.proof) return resource;
    if (!remembers || topics.confirmed.length >= CAPACITY.confirmed)
      return {
        ...resource,
        stamps: { ...stamps, witness: writeRecord({ change: { is: 'Proven', by: notes.proof } }) },
      };
    topics.confirmed.push([name, proofNoteOf(stamps.witness, notes.proof)]);
    return resource;
  });
  topics.sent.push(...harmless.slice(0, Math.max(0, CAPACITY.sent - 1 - topics.sent.length)));

  const isFull = topics.sent.length >= CAPACITY.sent || topics.adopted.length >= CAPACITY.adopted;
  const lost = followed.find(({ notes }) => notes.doubt);
  const reason = lost?.notes.doubt;
  const notes: XrNotes = {
    skipped: skipNoteOf(edit.skip, followed),
    desired: isFull ? allDesired() : undefined,
    doubt: reason && {
      edit: edit.generation,
      since: timestampOf(now),
      reason,
      resource: reason === 'NoRoomForStamps' ? lost.name : undefined,
    },
  };
  return { resources, topics, notes };
}

function skipNoteOf(skip: Skip | undefined, followed: readonly Followed[]): XrNotes['skipped'] {
  if (!skip || skip.isOver) return undefined;
  const atRest = followed.flatMap(({ name, notes: { generation } }) =>
    generation === undefined ? [] : [[name, generation] as const],
  );
  const generations = skip.generations ?? Object.fromEntries(atRest.slice(0, CAPACITY.sent));
  return Object.keys(generations).length > 0 ? { since: skip.since, generations } : undefined;
}
