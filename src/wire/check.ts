import { KEY as KEY_TAG, VALUE as VALUE_TAG } from './entries.ts';
import { DELIMITED, FIXED32, FIXED64, VARINT } from './fields.ts';
import { BOOLEAN, MEMBER, NUMBER, STRING, STRUCT as STRUCT_TAG } from './value.ts';

/** Levels of objects and lists within one object. The stages recurse, and must not run out of stack. */
export const MAX_NESTING = 256;

export class WireError extends Error {}

/** For each field number of a message, the shape of the message that it holds. Other fields are opaque. */
type Shape = (Shape | undefined)[];

const shape = (fields: Record<number, Shape> = {}): Shape => Object.assign([], fields);
const mapOf = (value?: Shape): Shape => shape(value && { 2: value });

const VALUE = shape();
const ENTRY = mapOf(VALUE);
const STRUCT = shape({ 1: ENTRY });
const LIST = shape({ 1: VALUE });
Object.assign(VALUE, { 5: STRUCT, 6: LIST });
const PACKED_VARINTS = shape();
const RESOURCE = shape({ 1: STRUCT, 2: mapOf() });
const STATE = shape({ 1: RESOURCE, 2: mapOf(RESOURCE) });
const REQUIRED = mapOf(shape({ 1: RESOURCE }));
const REQUEST = shape({
  1: shape({ 2: PACKED_VARINTS }),
  2: STATE,
  3: STATE,
  4: STRUCT,
  5: STRUCT,
  6: REQUIRED,
  7: mapOf(shape({ 1: shape({ 1: mapOf() }) })),
  8: REQUIRED,
  9: mapOf(shape({ 1: STRUCT })),
});

/**
 * Throws a WireError unless the bytes are a well-formed RunFunctionRequest. This one pass allocates nothing, and is why
 * reading later, inside a stage that might catch the error, cannot fail.
 */
export function checkRequest(buffer: Buffer): void {
  new Checker(buffer).message(REQUEST, buffer.length, 0);
}

const tooDeep = () => new WireError(`an object is nested more than ${MAX_NESTING} levels deep`);

/** Of a field with a one-byte tag, if its length takes one or two bytes. */
const shortPayloadOf = (buffer: Buffer, field: number): number => field + 2 + ((buffer[field + 1] as number) >> 7);

/** A length of more than two bytes counts as the whole buffer, which fits nowhere. */
function shortLengthOf(buffer: Buffer, field: number): number {
  const first = buffer[field + 1] as number;
  if (first < 0x80) return first;
  const second = buffer[field + 2] as number;
  return second < 0x80 ? (first & 0x7f) | (second << 7) : buffer.length;
}

class Checker {
  private readonly buffer: Buffer;
  private at = 0;

  constructor(buffer: Buffer) {
    this.buffer = buffer;
  }

  message(shape: Shape, end: number, levels: number): void {
    if (levels > MAX_NESTING) throw tooDeep();
    if (shape === PACKED_VARINTS) while (this.at < end) this.varint();
    while (this.at < end) {
      const tag = this.varint();
      if (tag < 8 || tag > 0xffffffff) throw this.malformed('a field has an impossible number');
      const length = this.payloadLength(tag & 7);
      if (length > end - this.at) throw this.malformed('a field is cut off');
      const inner = (tag & 7) === DELIMITED ? shape[tag >>> 3] : undefined;
      if (inner === STRUCT) this.struct(this.at, this.at + length, levels + 1);
      else if (inner) this.message(inner, this.at + length, inner === LIST ? levels + 1 : levels);
      else this.at += length;
    }
    if (this.at > end) throw this.malformed('a field is cut off');
  }

  /**
   * Nearly all of a request is Struct entries with a short key and then a scalar or a Struct that fills the rest. These
   * are recognised in one step, and `message` takes whatever else there is.
   */
  private struct(start: number, end: number, levels: number): void {
    if (levels > MAX_NESTING) throw tooDeep();
    const { buffer } = this;
    let at = start;
    while (at < end && buffer[at] === MEMBER) {
      const key = shortPayloadOf(buffer, at);
      const next = key + shortLengthOf(buffer, at);
      const keyLength = buffer[key + 1] as number;
      const value = key + 2 + keyLength;
      const kind = shortPayloadOf(buffer, value);
      const content = shortPayloadOf(buffer, kind);
      const isUsual =
        next <= end &&
        buffer[key] === KEY_TAG &&
        keyLength < 0x80 &&
        buffer[value] === VALUE_TAG &&
        kind + shortLengthOf(buffer, value) === next;
      const tag = isUsual ? buffer[kind] : 0;
      if (tag === STRING && content + shortLengthOf(buffer, kind) === next) at = next;
      else if (tag === STRUCT_TAG && content + shortLengthOf(buffer, kind) === next) {
        if (content < next || levels === MAX_NESTING) this.struct(content, next, levels + 1);
        at = next;
      } else if (tag === BOOLEAN && next === kind + 2 && content === next) at = next;
      else if (tag === NUMBER && next === kind + 9) at = next;
      else at = this.anyEntry(at, end, levels);
    }
    this.at = at;
    if (at < end) this.message(STRUCT, end, levels);
  }

  /** Gives the end of the entry. */
  private anyEntry(start: number, end: number, levels: number): number {
    this.at = start + 1;
    const length = this.varint();
    if (length > end - this.at) throw this.malformed('a field is cut off');
    this.message(ENTRY, this.at + length, levels);
    return this.at;
  }

  private payloadLength(wireType: number): number {
    if (wireType === DELIMITED) return this.varint();
    if (wireType === FIXED64) return 8;
    if (wireType === FIXED32) return 4;
    if (wireType !== VARINT) throw this.malformed(`a field has wire type ${wireType}`);
    this.varint();
    return 0;
  }

  private varint(): number {
    const byte = this.buffer[this.at] as number;
    if (!(byte < 0x80)) return this.longVarint();
    this.at++;
    return byte;
  }

  private longVarint(): number {
    let value = 0;
    for (let scale = 1; scale <= 2 ** 63; scale *= 0x80) {
      const byte = this.buffer[this.at++];
      if (byte === undefined) throw this.malformed('a field is cut off');
      value += (byte & 0x7f) * scale;
      // As an integer where it fits, or V8 would keep every position as a float.
      if (byte < 0x80) return value < 2 ** 30 ? value | 0 : value;
    }
    throw this.malformed('a number is too long');
  }

  private malformed(fault: string): WireError {
    return new WireError(`${fault} at byte ${Math.min(this.at, this.buffer.length)} of ${this.buffer.length}`);
  }
}
