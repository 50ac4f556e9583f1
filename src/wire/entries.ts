import {
  afterVarint,
  DELIMITED,
  fieldAt,
  fieldsOf,
  messageIn,
  NOTHING,
  type Span,
  scalarIn,
  tagOf,
  varintAt,
} from './fields.ts';
import { textAt } from './text.ts';

/** One entry of a protobuf map. The span is its value. */
export interface Entry extends Span {
  key: string;
}

const KEY = tagOf(1, DELIMITED);
const VALUE = tagOf(2, DELIMITED);
/** Up to here, sorting by insertion beats the built-in sort. */
const FEW = 24;

/**
 * The entries of a message's map field; of a key that is sent twice, the last. They are sorted, because Go sends them
 * in random order and no answer may depend on that.
 */
export function entriesIn({ buffer, start, end }: Span = NOTHING, number = 1, valueIn = messageIn): Entry[] {
  const tag = tagOf(number, DELIMITED);
  const entries: Entry[] = [];
  for (let at = start; at < end; ) {
    const field = fieldAt(buffer, at);
    if (field.tag === tag)
      entries.push(usualEntry(buffer, field.start, field.end) ?? anyEntry(fieldAt(buffer, at), valueIn));
    at = field.end;
  }
  if (entries.length <= FEW && sortDistinct(entries)) return entries;
  entries.sort((a, b) => (a.key < b.key ? -1 : Number(a.key !== b.key)));
  return entries.filter((entry, i) => entry.key !== entries[i + 1]?.key);
}

/** A key and then a value, which is how every known encoder writes an entry. */
function usualEntry(buffer: Buffer, start: number, end: number): Entry | undefined {
  if (start === end || buffer[start] !== KEY) return undefined;
  const keyStart = afterVarint(buffer, start + 1);
  const keyEnd = keyStart + varintAt(buffer, start + 1);
  if (keyEnd === end || buffer[keyEnd] !== VALUE) return undefined;
  const valueStart = afterVarint(buffer, keyEnd + 1);
  if (valueStart + varintAt(buffer, keyEnd + 1) !== end) return undefined;
  return { buffer, start: valueStart, end, key: textAt(buffer, keyStart, keyEnd) };
}

function anyEntry(entry: Span, valueIn: typeof messageIn): Entry {
  const fields = fieldsOf(entry);
  const key = scalarIn(fields, 1) ?? NOTHING;
  const { buffer, start, end } = valueIn(fields, 2) ?? NOTHING;
  return { buffer, start, end, key: textAt(key.buffer, key.start, key.end) };
}

/** A stable sort, which gives false if a key is there twice. */
function sortDistinct(entries: Entry[]): boolean {
  let distinct = true;
  for (let i = 1; i < entries.length; i++) {
    const entry = entries[i] as Entry;
    let place = i;
    for (; place > 0 && precedes(entry.key, (entries[place - 1] as Entry).key); place--)
      entries[place] = entries[place - 1] as Entry;
    entries[place] = entry;
    if (place > 0 && entries[place - 1]?.key === entry.key) distinct = false;
  }
  return distinct;
}

/** `a < b`. The first letter mostly decides, and is much cheaper to compare. */
function precedes(a: string, b: string): boolean {
  const difference = a.charCodeAt(0) - b.charCodeAt(0);
  return difference < 0 || (!(difference > 0) && a < b);
}
