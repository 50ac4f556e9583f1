import { DELIMITED, type Field, fieldsOf, messageIn, NOTHING, type Span, scalarIn, tagOf } from './fields.ts';
import { textAt } from './text.ts';

/** One entry of a protobuf map. The span is its value. */
export interface Entry extends Span {
  key: string;
}

/**
 * The entries of a map field; of a key that is sent twice, the last. They are sorted, because Go sends them in random
 * order and no answer may depend on that.
 */
export function entriesIn(fields: Field[], number: number, valueIn = messageIn): Entry[] {
  const entries: Entry[] = [];
  for (const field of fields) {
    if (field.tag !== tagOf(number, DELIMITED)) continue;
    const parts = fieldsOf(field);
    const key = scalarIn(parts, 1) ?? NOTHING;
    const { buffer, start, end } = valueIn(parts, 2) ?? NOTHING;
    entries.push({ buffer, start, end, key: textAt(key.buffer, key.start, key.end) });
  }
  entries.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)));
  return entries.filter((entry, i) => entry.key !== entries[i + 1]?.key);
}
