import { DELIMITED, type Field, type Span, tagOf, VARINT } from './fields.ts';

const MAX_VARINT_BYTES = 5;
/** Below this, a loop is quicker than a call into Node. */
const SHORT = 48;

/** Writes a protobuf message into one growing buffer. */
export class Writer {
  private buffer: Buffer;
  private at = 0;

  constructor(expectedBytes = 1024) {
    this.buffer = Buffer.allocUnsafe(expectedBytes);
  }

  /** Begins a nested message. Give the result to `close` when its fields are written. */
  open(field: number): number {
    this.varint(tagOf(field, DELIMITED));
    this.varint(0);
    return this.at;
  }

  /** `open` left one byte for the length, so a longer message moves up to make room. */
  close(start: number): void {
    const length = this.at - start;
    if (length < 0x80) {
      this.buffer[start - 1] = length;
      return;
    }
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
    const start = this.open(field);
    this.reserve(text.length * 3);
    if (text.length > SHORT || !this.ascii(text)) this.at += this.buffer.write(text, this.at);
    this.close(start);
  }

  bytes(field: number, bytes: Uint8Array): void {
    this.varint(tagOf(field, DELIMITED));
    this.varint(bytes.length);
    this.append(bytes, 0, bytes.length);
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
    return this.buffer.subarray(0, this.at);
  }

  private append(source: Uint8Array, start: number, end: number): void {
    this.reserve(end - start);
    const { buffer, at } = this;
    if (end - start > SHORT) buffer.set(new Uint8Array(source.buffer, source.byteOffset + start, end - start), at);
    else for (let i = start; i < end; i++) buffer[at + i - start] = source[i] as number;
    this.at += end - start;
  }

  /** Writes the text and gives true, unless it has other characters. */
  private ascii(text: string): boolean {
    const { buffer, at } = this;
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (code >= 0x80) return false;
      buffer[at + i] = code;
    }
    this.at += text.length;
    return true;
  }

  private varint(value: number): void {
    this.reserve(MAX_VARINT_BYTES);
    let rest = value;
    for (; rest >= 0x80; rest >>>= 7) this.buffer[this.at++] = (rest & 0x7f) | 0x80;
    this.buffer[this.at++] = rest;
  }

  private reserve(bytes: number): void {
    if (this.at + bytes <= this.buffer.length) return;
    const larger = Buffer.allocUnsafe(2 * this.buffer.length + bytes);
    this.buffer.copy(larger, 0, 0, this.at);
    this.buffer = larger;
  }
}
