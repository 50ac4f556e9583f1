import { type Json, type JsonObject, setKey } from '../model/json.ts';
import { Deferrals, type Deferred } from './deferred.ts';
import { type Entry, entriesIn } from './entries.ts';
import {
  DELIMITED,
  FIXED64,
  fieldAt,
  fieldsOf,
  messageIn,
  NOTHING,
  repeatedIn,
  type Span,
  tagOf,
  VARINT,
  varintAt,
} from './fields.ts';
import { textAt } from './text.ts';

/** The fields of google.protobuf.Value. */
export const NULL = tagOf(1, VARINT);
export const NUMBER = tagOf(2, FIXED64);
export const STRING = tagOf(3, DELIMITED);
export const BOOLEAN = tagOf(4, VARINT);
export const STRUCT = tagOf(5, DELIMITED);
export const LIST = tagOf(6, DELIMITED);
const KINDS = [NULL, NUMBER, STRING, BOOLEAN, STRUCT, LIST];

/** A smaller value is cheaper to decode than to defer. */
const DEFER_FROM_BYTES = 128;

/** `Lazy` defers each large value until it is read. `Whole` is cheaper for an object that will be walked anyway. */
export type Reading = 'Lazy' | 'Whole';

export function decodeStruct(span: Span | undefined, reading: Reading): JsonObject {
  const object: JsonObject = {};
  for (const entry of entriesIn(span)) {
    const deferred =
      reading === 'Lazy' && isWorthDeferring(entry) && Deferrals.add(object, entry.key, new Later(entry));
    if (!deferred) setKey(object, entry.key, decodeValue(entry, reading));
  }
  return object;
}

/** The keys named here are read of every resource, in every call. */
const isWorthDeferring = ({ key, start, end }: Entry): boolean =>
  end - start >= DEFER_FROM_BYTES &&
  key !== 'metadata' &&
  key !== 'annotations' &&
  key !== 'status' &&
  key !== 'conditions';

class Later implements Deferred {
  private readonly span: Span;
  private value: Json | undefined;

  constructor(span: Span) {
    this.span = span;
  }

  read(): Json {
    this.value ??= decodeValue(this.span, 'Lazy');
    return this.value;
  }
}

/** The field that a Value holds: the last kind that was sent, merged with the parts of it just before. */
export function contentOf(value: Span): Span & { tag: number } {
  const fields = fieldsOf(value).filter((field) => KINDS.includes(field.tag));
  const last = fields.at(-1) ?? { ...NOTHING, tag: NULL };
  if (fields.length < 2 || (last.tag !== STRUCT && last.tag !== LIST)) return last;
  const parts = fields.slice(fields.findLastIndex((field) => field.tag !== last.tag) + 1);
  return { ...(messageIn(parts, last.tag >>> 3) ?? NOTHING), tag: last.tag };
}

function decodeValue(value: Span, reading: Reading): Json {
  const first = value.start < value.end ? fieldAt(value.buffer, value.start) : undefined;
  const content = first?.end === value.end ? first : contentOf(value);
  switch (content.tag) {
    case STRING:
      return textAt(content.buffer, content.start, content.end);
    case STRUCT:
      return decodeStruct(content, reading);
    case LIST:
      return repeatedIn(fieldsOf(content), 1).map((item) => decodeValue(item, reading));
    case NUMBER:
      return content.buffer.readDoubleLE(content.start);
    case BOOLEAN:
      return varintAt(content.buffer, content.start) !== 0;
    default:
      return null;
  }
}
