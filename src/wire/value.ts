import { DELIMITED, FIXED64, fieldAt, fieldsOf, messageIn, NOTHING, type Span, tagOf, VARINT } from './fields.ts';

/** The fields of google.protobuf.Value. */
export const NULL = tagOf(1, VARINT);
export const NUMBER = tagOf(2, FIXED64);
export const STRING = tagOf(3, DELIMITED);
export const BOOLEAN = tagOf(4, VARINT);
export const STRUCT = tagOf(5, DELIMITED);
export const LIST = tagOf(6, DELIMITED);
/** An entry of a Struct, or an item of a list. */
export const MEMBER = tagOf(1, DELIMITED);
const KINDS = [NULL, NUMBER, STRING, BOOLEAN, STRUCT, LIST];

/** The field that a Value holds: the last kind that was sent, merged with the parts of it just before. */
export function contentOf(value: Span): Span & { tag: number } {
  const first = value.start < value.end ? fieldAt(value.buffer, value.start) : undefined;
  if (first?.end === value.end) return first;
  const fields = fieldsOf(value).filter((field) => KINDS.includes(field.tag));
  const last = fields.at(-1) ?? { ...NOTHING, tag: NULL };
  if (last.tag !== STRUCT && last.tag !== LIST) return last;
  const parts = fields.slice(fields.findLastIndex((field) => field.tag !== last.tag) + 1);
  return { ...(messageIn(parts, last.tag >>> 3) ?? NOTHING), tag: last.tag };
}
