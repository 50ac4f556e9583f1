import {
  DELIMITED,
  type Field,
  fieldsOf,
  lengthOf,
  messageIn,
  NOTHING,
  payloadOf,
  repeatedIn,
  type Span,
  scalarIn,
  tagOf,
} from './fields.ts';
import { textAt } from './text.ts';

/** One entry of a protobuf map. The span is its value. */
export interface Entry extends Span {
  key: string;
}

export const KEY = tagOf(1, DELIMITED);
export const VALUE = tagOf(2, DELIMITED);

/**
 * The entries of a message's map field; of a key that is sent twice, the last. They are sorted, because Go sends them
 * in random order and no answer may depend on that.
 */
export function entriesIn(fields: Field[], number: number, valueIn = messageIn): Entry[] {
  const entries = repeatedIn(fields, number).map((field) => entryOf(field, valueIn));
  entries.sort((a, b) => (a.key < b.key ? -1 : Number(a.key !== b.key)));
  return entries.filter((entry, i) => entry.key !== entries[i + 1]?.key);
}

export function entryOf(entry: Span, valueIn = messageIn): Entry {
  const { buffer, start, end } = entry;
  const value = usualValueIn(buffer, start, end);
  if (value > 0) return { buffer, start: payloadOf(buffer, value), end, key: textAt(buffer, start + 2, value) };
  const fields = fieldsOf(entry);
  const key = scalarIn(fields, 1) ?? NOTHING;
  const span = valueIn(fields, 2) ?? NOTHING;
  return { buffer: span.buffer, start: span.start, end: span.end, key: textAt(key.buffer, key.start, key.end) };
}

/**
 * Nearly every entry is a short key, which begins at `start + 2`, and then a value that fills the rest. Gives the
 * position of that value's field, where the key ends, or 0 for an entry of any other kind.
 */
export function usualValueIn(buffer: Buffer, start: number, end: number): number {
  if (start === end || buffer[start] !== KEY) return 0;
  const keyLength = buffer[start + 1] as number;
  const value = start + 2 + keyLength;
  if (keyLength >= 0x80 || value === end || buffer[value] !== VALUE) return 0;
  return payloadOf(buffer, value) + lengthOf(buffer, value) === end ? value : 0;
}
