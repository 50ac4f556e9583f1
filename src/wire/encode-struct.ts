import { getKey, isObject, type Json, type JsonObject } from '../model/json.ts';
import { contentOf, NUMBER } from './decode-struct.ts';
import { type Entry, entriesIn } from './entries.ts';
import type { Span } from './fields.ts';
import type { Writer } from './writer.ts';

/** An object of the request, and the bytes that it was decoded from. */
export interface Original {
  object: JsonObject;
  span: Span | undefined;
}

/** Writes the fields of a Struct. A value that is the very same as the original's is copied, not encoded. */
export function writeStruct(writer: Writer, object: JsonObject, original?: Original): void {
  if (original) writeKnownKeys(writer, object, original);
  for (const key of Object.keys(object)) {
    if (!original || !Object.hasOwn(original.object, key)) writeEntry(writer, key, object[key]);
  }
}

function writeKnownKeys(writer: Writer, object: JsonObject, original: Original): void {
  for (const entry of entriesIn(original.span)) {
    const value = getKey(object, entry.key);
    const before = original.object[entry.key];
    if (Object.is(value, before)) copyEntry(writer, entry);
    else
      writeEntry(writer, entry.key, value, isObject(before) ? { object: before, span: contentOf(entry) } : undefined);
  }
}

export function copyEntry(writer: Writer, entry: Entry): void {
  const start = writer.open(1);
  writer.text(1, entry.key);
  writer.span(2, entry);
  writer.close(start);
}

/** A key that holds undefined is absent. */
export function writeEntry(writer: Writer, key: string, value: Json | undefined, original?: Original): void {
  if (value === undefined) return;
  const start = writer.open(1);
  writer.text(1, key);
  writeValue(writer, 2, value, original);
  writer.close(start);
}

function writeValue(writer: Writer, field: number, value: Json | undefined, original?: Original): void {
  const start = writer.open(field);
  if (typeof value === 'string') writer.text(3, value);
  else if (typeof value === 'number') writer.double(NUMBER, value);
  else if (typeof value === 'boolean') writer.integer(4, Number(value));
  else if (value === null || value === undefined) writer.integer(1, 0);
  else if (Array.isArray(value)) {
    const list = writer.open(6);
    for (const item of value) writeValue(writer, 1, item);
    writer.close(list);
  } else if (typeof value === 'object') {
    const struct = writer.open(5);
    writeStruct(writer, value, original);
    writer.close(struct);
  } else throw new TypeError(`cannot encode a ${typeof value} as JSON`);
  writer.close(start);
}
