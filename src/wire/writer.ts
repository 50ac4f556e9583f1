import { DELIMITED, type Field, type Span, tagOf, VARINT } from './fields.ts';

const MAX_VARINT_BYTES = 5;
/** Below this, a loop is quicker than a call into Node. */
const SHORT = 32;

/** No write reserves more than this beyond what it uses. */
const SLACK_BYTES = 16;

export class LimitPassed extends Error {}

/** Writes a protobuf message into one growing buffer. Throws LimitPassed as soon as it is larger than `mostBytes`. */
export class Writer {
  private buffer: Buffer;
  private at = 0;
  private readonly mostBytes: number;

  constructor(expectedBytes = 1024, mostBytes = Infinity) {
    this.buffer = Buffer.allocUnsafe(Math.min(expectedBytes, mostBytes));
    this.mostBytes = mostBytes;
  }

  /** Begins a nested message, in a field below 16. Give the result to `close` when its fields are written. */
  open(field: number): number {
    this.reserve(2);
    this.buffer[this.at] = tagOf(field, DELIMITED);
    this.at += 2;
    return this.at;
  }

  close(start: number): void {
    const length = this.at - start;
    if (length < 0x80) this.buffer[start - 1] = length;
    else this.closeLong(start, length);
  }

  /** `open` left one byte for the length, so a longer message moves up to make room. */
  private closeLong(start: number, length: number): void {
    const extra = Math.floor((31 - Math.clz32(length)) / 7);
    this.reserve(extra + MAX_VARINT_BYTES);
    this.buffer.copyWithin(start + extra, start, this.at);
    this.at = start - 1;
    this.varint(length);
    this.at += length;
  }

  integer(field: number, value: number): void {
    this.varint(tagOf(field, VARINT));
    this.varint(value);
  }

  double(tag: number, value: number): void {
    this.varint(tag);
    this.reserve(8);
    this.at = this.buffer.writeDoubleLE(value, this.at);
  }

  text(field: number, text: string): void {
    const { length } = text;
    const start = this.open(field);
    if (length > SHORT || !this.ascii(text, length)) {
      // Counting the bytes takes a pass over the text, so it is left out where even the worst case has room.
      if (this.at + length * 3 > this.buffer.length) this.reserve(Buffer.byteLength(text));
      this.at += this.buffer.write(text, this.at);
    }
    this.close(start);
  }

  bytes(field: number, bytes: Uint8Array): void {
    const start = this.open(field);
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.at);
    this.at += bytes.length;
    this.close(start);
  }

  /** Writes bytes of the request as the payload of a field. */
  span(field: number, { buffer, start, end }: Span): void {
    this.varint(tagOf(field, DELIMITED));
    this.varint(end - start);
    this.append(buffer, start, end);
  }

  /** Hands on a field of the request as it came. */
  copy({ buffer, tagStart, end }: Field): void {
    this.append(buffer, tagStart, end);
  }

  finish(): Buffer {
    if (this.at > this.mostBytes) throw new LimitPassed();
    return this.buffer.subarray(0, this.at);
  }

  private append(source: Buffer, start: number, end: number): void {
    this.reserve(end - start);
    const { buffer, at } = this;
    if (end - start > 2 * SHORT) source.copy(buffer, at, start, end);
    else for (let i = start; i < end; i++) buffer[at + i - start] = source[i] as number;
    this.at += end - start;
  }

  /** Writes the text and gives true, unless it has other characters. */
  private ascii(text: string, length: number): boolean {
    this.reserve(length);
    const { buffer, at } = this;
    for (let i = 0; i < length; i++) {
      // `text.charCodeAt` would be looked up for each character, as strings come in too many inner forms.
      const code = String.prototype.charCodeAt.call(text, i);
      if (code >= 0x80) return false;
      buffer[at + i] = code;
    }
    this.at += length;
    return true;
  }

  private varint(value: number): void {
    this.reserve(MAX_VARINT_BYTES);
    let rest = value;
    for (; rest >= 0x80; rest >>>= 7) this.buffer[this.at++] = (rest & 0x7f) | 0x80;
    this.buffer[this.at++] = rest;
  }

  private reserve(bytes: number): void {
    if (this.at + bytes > this.buffer.length) this.grow(bytes);
  }

  private grow(bytes: number): void {
    const most = this.mostBytes + SLACK_BYTES;
    if (this.at + bytes > most) throw new LimitPassed();
    const larger = Buffer.allocUnsafe(Math.min(2 * this.buffer.length + bytes, most));
    this.buffer.copy(larger, 0, 0, this.at);
    this.buffer = larger;
  }
}
