import * as z from 'zod';
import { asObject, deepEqual, getKey, isObject, type Json, type JsonObject } from '../util/json.ts';

/** Overflowed: there may have been a note, but there was no room for it, or it is damaged. */
export type Recalled<T> = { is: 'Known'; value: T } | { is: 'Absent' | 'Overflowed'; value?: undefined };

export const ABSENT = { is: 'Absent' } as const;
export const OVERFLOWED = { is: 'Overflowed' } as const;

/** Before a digest that was sent, or alone: more than one write is unseen, so no digest can account for them all. */
export const SEVERAL = 'several';
export const isOfSeveral = (sent: Json | undefined): boolean => typeof sent === 'string' && sent.startsWith(SEVERAL);
/** In place of a digest that was sent: the resource was left out. */
export const REMOVED = 'removed';

/** The notes that are kept for single resources, and for how many. */
export const CAPACITY = {
  /** The digest that the last call sent, if it had yet to see it. */
  sent: 100,
  /** The proof of the change in its `witness` annotation. */
  confirmed: 50,
  /** The digest with which a resource that only looks as desired was first left unstamped. */
  adopted: 200,
};
export type Topic = keyof typeof CAPACITY;

/** No more removed resources are followed at once. */
export const MOST_REMOVALS = 100;

const text = z.string();
const removalSchema = z.object({
  name: text,
  ref: z.object({ apiVersion: text, kind: text, name: text, namespace: text.optional() }),
  uid: text.optional(),
  since: z.iso.datetime(),
});
export type Removal = z.infer<typeof removalSchema>;

const noteSchemas = {
  /** A hash of the XR's uid and intent, and the resource version at which they were first seen. */
  composite: z.templateLiteral([z.string(), '@', z.string()]),
  /** A hash of all that was desired, kept while a topic has overflowed. */
  desired: z.string(),
  /** The function lost track of something during the edit with that key. */
  doubt: z.object({
    edit: text,
    since: z.iso.datetime().optional(),
    reason: z.enum(['MemoryOverflowed', 'NotTracked', 'NoRoomForStamps', 'StillExists']),
    resource: text.optional(),
  }),
  /** Since when the edit with that key has waited for something that has no time of its own. */
  waiting: z.object({ edit: text, since: z.iso.datetime() }),
  /** The generation of the XR that the last call saw, where there is no status to say so. */
  generation: z.number(),
  /** The XR skipped a generation then, and its resources were at these. */
  skipped: z.object({ since: z.iso.datetime(), generations: z.record(text, z.number()) }),
  /** Hashes of the XR's selector of Compositions and of what it had selected, when the two last agreed. */
  selected: z.templateLiteral([z.string(), '@', z.string()]),
  /** The resources that Crossplane has been told to delete, until they are gone. */
  removing: z.array(removalSchema),
  /** The names of removed resources that the Input's outputs still read. */
  removed: z.array(text),
  /** A hash of the keys of the pipeline's status. */
  shape: z.string(),
  /** A hash of a status that the schema admitted, where the XR stores more, such as defaults. */
  admitted: z.string(),
  /** For how many calls in a row only that status has held the edit back. */
  unsettled: z.number(),
  /** The ids of the events that have been sent. */
  events: z.array(z.string()),
};
export type XrNotes = { [Key in keyof typeof noteSchemas]?: z.infer<(typeof noteSchemas)[Key]> };

/** `status.feedback.memory`: what the last call told this one. */
export interface Notes extends XrNotes {
  isDamaged: boolean;
  recall(topic: Topic, name: string): Recalled<string>;
}

export function readNotes(stored: Json | undefined): Notes {
  const source = isObject(stored) ? stored : {};
  const damaged = new Set<string>(stored === undefined || isObject(stored) ? [] : Object.keys(CAPACITY));
  const notes: Record<string, unknown> = {};
  const topics = new Map<string, { entries: JsonObject; size: number }>();
  for (const [key, value] of Object.entries(source)) {
    if (value === undefined) continue;
    if (Object.hasOwn(noteSchemas, key)) {
      notes[key] = noteSchemas[key as keyof XrNotes].safeParse(value).data;
      if (notes[key] === undefined) damaged.add(key);
    } else if (Object.hasOwn(CAPACITY, key)) {
      const isSound = isObject(value) && Object.values(value).every((text) => typeof text === 'string');
      if (isSound) topics.set(key, { entries: value, size: Object.keys(value).length });
      else damaged.add(key);
    }
  }
  const recall: Notes['recall'] = (topic, name) => {
    const kept = topics.get(topic);
    const value = kept && getKey(kept.entries, name);
    if (typeof value === 'string') return { is: 'Known', value };
    return damaged.has(topic) || (kept?.size ?? 0) >= CAPACITY[topic] ? OVERFLOWED : ABSENT;
  };
  return { isDamaged: damaged.size > 0, recall, ...notes };
}

/** Notes on single resources, as [name, note]. A topic that is full reads as Overflowed for every name that it lacks. */
export type Topics = Partial<Record<Topic, [name: string, note: string][]>>;

/** What this call tells the next. Undefined if there is nothing to tell. */
export function writeNotes(xr: XrNotes, topics: Topics): JsonObject | undefined {
  const stored: JsonObject = { ...xr };
  for (const [topic, entries] of Object.entries(topics))
    if (entries.length > 0) stored[topic] = Object.fromEntries(entries.slice(0, CAPACITY[topic as Topic]));
  return Object.values(stored).some((value) => value !== undefined) ? stored : undefined;
}

/**
 * Whether the next notes tell the next call anything that it cannot do without. It can work a proof out again, and a
 * note that has served its purpose does no harm for a while, unless it stands for writes that were hidden.
 */
export function isNews(stored: JsonObject = {}, next: JsonObject = {}): boolean {
  const [wasSent, sent] = [asObject(stored.sent) ?? {}, asObject(next.sent) ?? {}];
  const isSentAnew = Object.keys(sent).some((name) => sent[name] !== getKey(wasSent, name));
  const lingers = Object.keys(wasSent).some((name) => isOfSeveral(wasSent[name]) && !Object.hasOwn(sent, name));
  const differs = (key: string) => key !== 'sent' && key !== 'confirmed' && !deepEqual(stored[key], next[key]);
  return isSentAnew || lingers || Object.keys(next).some(differs);
}
