import { getKey, isObject, type Json, type JsonObject } from '../util/json.ts';
import { entryOf } from './entries.ts';
import { fieldsOf, type Span } from './fields.ts';
import { contentOf, NUMBER } from './value.ts';
import type { Writer } from './writer.ts';

/** An object of the request, and the bytes that it was decoded from. */
export interface Original {
  object: JsonObject;
  span: Span | undefined;
}

/** Writes the fields of a Struct. A value that is the very same as the original's is copied, not encoded. */
export function writeStruct(writer: Writer, object: JsonObject, original?: Original): void {
  const known = original && splice(writer, object, original) ? original.object : undefined;
  for (const key in object) if (!known || !Object.hasOwn(known, key)) writeEntry(writer, key, object[key]);
}

/** Writes the keys that the original has. It gives false instead if a key came twice, or an unknown field. */
function splice(writer: Writer, object: JsonObject, original: Original): boolean {
  const fields = fieldsOf(original.span);
  if (fields.length !== Object.keys(original.object).length) return false;
  for (const field of fields) {
    const entry = entryOf(field);
    const [value, before] = [getKey(object, entry.key), original.object[entry.key]];
    if (Object.is(value, before)) writer.copy(field);
    else
      writeEntry(writer, entry.key, value, isObject(before) ? { object: before, span: contentOf(entry) } : undefined);
  }
  return true;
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
