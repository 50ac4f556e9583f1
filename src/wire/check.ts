import { DELIMITED, FIXED32, FIXED64, VARINT } from './fields.ts';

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

class Checker {
  private readonly buffer: Buffer;
  private at = 0;

  constructor(buffer: Buffer) {
    this.buffer = buffer;
  }

  message(shape: Shape, end: number, outerLevels: number): void {
    const levels = shape === STRUCT || shape === LIST ? outerLevels + 1 : outerLevels;
    if (levels > MAX_NESTING) throw new WireError(`an object is nested more than ${MAX_NESTING} levels deep`);
    if (shape === PACKED_VARINTS) while (this.at < end) this.varint();
    if (shape === STRUCT) this.usualEntries(end, levels);
    while (this.at < end) {
      const tag = this.varint();
      if (tag < 8 || tag > 0xffffffff) throw this.malformed('a field has an impossible number');
      const length = this.payloadLength(tag & 7);
      if (length > end - this.at) throw this.malformed('a field is cut off');
      const inner = (tag & 7) === DELIMITED ? shape[tag >>> 3] : undefined;
      if (inner) this.message(inner, this.at + length, levels);
      else this.at += length;
    }
    if (this.at > end) throw this.malformed('a field is cut off');
  }

  /**
   * Most of a request is small Struct entries that hold a string or an empty Struct. This takes each of those in one
   * step, and stops at the first field that is not an entry.
   */
  private usualEntries(end: number, levels: number): void {
    const { buffer } = this;
    let at = this.at;
    while (at < end && buffer[at] === 0x0a) {
      const length = buffer[at + 1] as number;
      const next = at + 2 + length;
      const value = at + 4 + (buffer[at + 3] as number);
      const isSimple =
        length < 0x80 &&
        next <= end &&
        value + 4 <= next &&
        buffer[at + 2] === 0x0a &&
        buffer[value] === 0x12 &&
        buffer[value + 1] === next - value - 2 &&
        buffer[value + 3] === next - value - 4 &&
        (buffer[value + 2] === 0x1a || (buffer[value + 2] === 0x2a && value + 4 === next && levels < MAX_NESTING));
      if (isSimple) at = next;
      else {
        this.at = at + 1;
        const size = this.varint();
        if (size > end - this.at) throw this.malformed('a field is cut off');
        this.message(ENTRY, this.at + size, levels);
        at = this.at;
      }
    }
    this.at = at;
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
      if (byte < 0x80) return value;
    }
    throw this.malformed('a number is too long');
  }

  private malformed(fault: string): WireError {
    return new WireError(`${fault} at byte ${Math.min(this.at, this.buffer.length)} of ${this.buffer.length}`);
  }
}
