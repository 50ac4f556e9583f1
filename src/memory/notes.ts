import * as z from 'zod';
import { getKey, isObject, type Json, type JsonObject } from '../util/json.ts';

/** Overflowed: there may have been a note, but there was no room for it, or it is damaged. */
export type Recalled<T> = { is: 'Known'; value: T } | { is: 'Absent' | 'Overflowed'; value?: undefined };

export const ABSENT = { is: 'Absent' } as const;
export const OVERFLOWED = { is: 'Overflowed' } as const;

/** In place of a digest that was sent: more than one write is unseen, so no digest can account for them all. */
export const SEVERAL = 'several';
/** In place of a digest that was sent: the resource was left out. */
export const REMOVED = 'removed';

/** The notes that are kept for single resources, and for how many. */
export const CAPACITY = {
  /** The digest that the last call sent, if it had yet to see it. */
  sent: 100,
  /** The edit during which it became Unverified, although an earlier one changed it. */
  inherited: 100,
  /** The hash of a `witness` annotation whose every path has been confirmed. */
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
  /** The edit with that key lost track of something, and can be no better than Unverified. */
  doubt: z.object({
    edit: text,
    reason: z.enum(['MemoryOverflowed', 'NotTracked', 'NoRoomForStamps', 'StillExists']),
    resource: text.optional(),
  }),
  /** Since when the edit with that key has waited for something that has no time of its own. */
  waiting: z.object({ edit: text, since: z.iso.datetime() }),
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

/** What this call tells the next. A topic that is full reads as Overflowed for every name that it lacks. */
export class NextNotes {
  readonly xr: XrNotes = {};
  private readonly topics = new Map<Topic, [name: string, value: string][]>();

  add(topic: Topic, name: string, value: string): void {
    if (!this.isFull(topic) && !this.topics.get(topic)?.push([name, value])) this.topics.set(topic, [[name, value]]);
  }

  /** For a note that can be done without: it never makes the topic overflow. */
  addIfRoom(topic: Topic, name: string, value: string): void {
    if ((this.topics.get(topic)?.length ?? 0) < CAPACITY[topic] - 1) this.add(topic, name, value);
  }

  isFull(topic: Topic): boolean {
    return this.topics.get(topic)?.length === CAPACITY[topic];
  }

  /** Undefined if there is nothing to tell. */
  write(): JsonObject | undefined {
    const stored: JsonObject = { ...this.xr };
    for (const [topic, entries] of this.topics) stored[topic] = Object.fromEntries(entries);
    return Object.values(stored).some((value) => value !== undefined) ? stored : undefined;
  }
}
