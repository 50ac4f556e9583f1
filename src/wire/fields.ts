/** Reads the fields of a protobuf message. All of it trusts its bytes: they must have passed `checkRequest`. */

export const VARINT = 0;
export const FIXED64 = 1;
export const DELIMITED = 2;
export const FIXED32 = 5;

export const tagOf = (field: number, wireType: number): number => (field << 3) | wireType;

export interface Span {
  buffer: Buffer;
  start: number;
  end: number;
}

/** The span is the payload; the whole field begins at `tagStart`. */
export interface Field extends Span {
  tag: number;
  tagStart: number;
}

export const NOTHING: Span = { buffer: Buffer.alloc(0), start: 0, end: 0 };

/** The low 32 bits of a varint, which is all that tags, lengths and enums have. */
export function varintAt(buffer: Buffer, start: number): number {
  let byte = buffer[start] as number;
  if (byte < 0x80) return byte;
  let value = byte & 0x7f;
  for (let at = start + 1, shift = 7; byte >= 0x80 && shift < 32; at++, shift += 7) {
    byte = buffer[at] as number;
    value |= (byte & 0x7f) << shift;
  }
  return value >>> 0;
}

export function afterVarint(buffer: Buffer, start: number): number {
  let at = start;
  while ((buffer[at] as number) >= 0x80) at++;
  return at + 1;
}

/**
 * These two are of a field that has a one-byte tag and a length. Whether that takes one byte or two is not asked, since
 * in shuffled entries the processor would guess wrong.
 */
export function payloadOf(buffer: Buffer, field: number): number {
  const last = field + 1 + ((buffer[field + 1] as number) >> 7);
  return (buffer[last] as number) < 0x80 ? last + 1 : afterVarint(buffer, last);
}

export function lengthOf(buffer: Buffer, field: number): number {
  const first = buffer[field + 1] as number;
  const last = buffer[field + 1 + (first >> 7)] as number;
  return last < 0x80 ? (first & 0x7f) | (last << (7 * (first >> 7))) : varintAt(buffer, field + 1) | 0;
}

export function fieldAt(buffer: Buffer, tagStart: number): Field {
  const tag = varintAt(buffer, tagStart);
  const afterTag = afterVarint(buffer, tagStart);
  const wireType = tag & 7;
  const start = wireType === DELIMITED ? afterVarint(buffer, afterTag) : afterTag;
  let end: number;
  if (wireType === DELIMITED) end = start + varintAt(buffer, afterTag);
  else if (wireType === VARINT) end = afterVarint(buffer, start);
  else end = start + (wireType === FIXED64 ? 8 : 4);
  return { buffer, start, end, tag, tagStart };
}

export function fieldsOf({ buffer, start, end }: Span = NOTHING): Field[] {
  if (start === end) return [];
  // Most messages have one field, and the first push to an empty array makes room for 17.
  const fields = [fieldAt(buffer, start)];
  for (let at = (fields[0] as Field).end; at < end; ) {
    const field = fieldAt(buffer, at);
    fields.push(field);
    at = field.end;
  }
  return fields;
}

export const bytesOf = ({ buffer, start, end }: Span): Buffer => buffer.subarray(start, end);

export function repeatedIn(fields: Field[], number: number): Field[] {
  const isWanted = (field: Field) => field.tag === tagOf(number, DELIMITED);
  return fields.every(isWanted) ? fields : fields.filter(isWanted);
}

/** Of a scalar that is sent twice, the last counts. */
export function scalarIn(fields: Field[], number: number, wireType = DELIMITED): Span | undefined {
  const tag = tagOf(number, wireType);
  for (let i = fields.length - 1; i >= 0; i--) if (fields[i]?.tag === tag) return fields[i];
  return undefined;
}

/** A message that is sent in parts is their merger, which in protobuf is their concatenation. */
export function messageIn(fields: Field[], number: number): Span | undefined {
  const last = scalarIn(fields, number);
  if (!last || last === fields[0]) return last;
  const parts = repeatedIn(fields, number);
  if (parts.length === 1) return last;
  const buffer = Buffer.concat(parts.map(bytesOf));
  return { buffer, start: 0, end: buffer.length };
}
