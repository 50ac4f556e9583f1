import { type Json, type JsonObject, setKey } from '../util/json.ts';
import { Deferrals, type Deferred } from './deferred.ts';
import { entriesIn, usualValueIn } from './entries.ts';
import { fieldAt, fieldsOf, lengthOf, NOTHING, payloadOf, type Span, varintAt } from './fields.ts';
import { layoutFor, MOST_KEYS, noteSighting, Scan } from './layout.ts';
import { viewOf } from './text.ts';
import { BOOLEAN, contentOf, LIST, MEMBER, NUMBER, STRING, STRUCT } from './value.ts';

/** A smaller value is cheaper to decode than to defer, even if it is never read. */
const DEFER_FROM_BYTES = 128;

/** Past this size, a request's memory matters more than its CPU. */
export const HUGE_REQUEST_BYTES = 16 * 1024 * 1024;

/** `Lazy` defers each large value until it is read. `Whole` is cheaper for an object that will be walked anyway. */
export type Reading = 'Lazy' | 'Whole';

export const decodeStruct = (span: Span = NOTHING, reading: Reading = 'Whole'): JsonObject =>
  new Decoder(span, reading === 'Lazy').struct(span.start, span.end);

/** Whoever reads the object that holds one of these nearly always reads it too. */
const READ_WITH_PARENT = new Set([
  'metadata',
  'annotations',
  'status',
  'conditions',
  'forProvider',
  'tags',
  'ref',
  'f:spec',
  'f:forProvider',
]);

const scan = new Scan();

/** Decodes the values within one span. */
class Decoder {
  private readonly buffer: Buffer;
  private readonly view: DataView;
  private readonly isLazy: boolean;
  /** The span with a character for each byte. Cutting a string from it is ten times faster than decoding one. */
  private readonly latin1?: string;
  private readonly offset: number;

  constructor({ buffer, start, end }: Span, isLazy: boolean) {
    this.buffer = buffer;
    this.view = viewOf(buffer);
    this.isLazy = isLazy;
    if (buffer.length <= HUGE_REQUEST_BYTES) this.latin1 = buffer.toString('latin1', start, end);
    this.offset = start;
  }

  struct(start: number, end: number): JsonObject {
    if (start === end) return {};
    if (!this.scanEntries(start, end)) return this.anyStruct(start, end);
    const { signature } = scan;
    const layout = layoutFor(signature);
    const fields = layout?.arrange(this.view, scan);
    if (!layout || !fields) {
      const object = this.anyStruct(start, end);
      noteSighting(signature, object);
      return object;
    }

    const { buffer } = this;
    const { keys } = layout;
    const object: JsonObject = {};
    for (let i = 0; i < keys.length; i++) {
      const field = fields[i] as number;
      const from = payloadOf(buffer, field);
      const to = from + lengthOf(buffer, field);
      // The usual value: a short text that fills its field.
      if (buffer[from] === STRING && to - from < 0x80 && buffer[from + 1] === to - from - 2)
        object[keys[i] as string] = this.string(from + 2, to);
      else this.put(object, keys[i] as string, from, to);
    }
    return object;
  }

  value(start: number, end: number): Json {
    const { buffer } = this;
    const tag = start < end ? buffer[start] : 0;
    if (tag === STRING || tag === STRUCT || tag === LIST) {
      const from = payloadOf(buffer, start);
      if (from + lengthOf(buffer, start) === end) return this.content(tag, from, end);
    }
    if ((tag === NUMBER && end - start === 9) || (tag === BOOLEAN && end - start === 2))
      return this.content(tag, start + 1, end);
    const content = contentOf({ buffer, start, end });
    return this.of(content).content(content.tag, content.start, content.end);
  }

  private content(tag: number, start: number, end: number): Json {
    if (tag === STRING) return this.string(start, end);
    if (tag === STRUCT) return this.struct(start, end);
    if (tag === LIST) return this.list(start, end);
    if (tag === NUMBER) return this.view.getFloat64(start, true);
    return tag === BOOLEAN ? varintAt(this.buffer, start) !== 0 : null;
  }

  /** Gives false if there are many entries, or any is unusual. */
  private scanEntries(start: number, end: number): boolean {
    const { buffer, view } = this;
    scan.clear();
    for (let at = start; at < end; ) {
      if (buffer[at] !== MEMBER || scan.size === MOST_KEYS) return false;
      const key = payloadOf(buffer, at);
      at = key + lengthOf(buffer, at);
      const value = usualValueIn(buffer, key, at);
      if (value <= key + 2) return false;
      scan.add(view, key, value);
    }
    return true;
  }

  private anyStruct(start: number, end: number): JsonObject {
    const object: JsonObject = {};
    for (const entry of entriesIn(fieldsOf({ buffer: this.buffer, start, end }), 1))
      this.of(entry).put(object, entry.key, entry.start, entry.end);
    return object;
  }

  private list(start: number, end: number): Json[] {
    const items: Json[] = [];
    for (let at = start; at < end; ) {
      const field = fieldAt(this.buffer, at);
      if (field.tag === MEMBER) items.push(this.value(field.start, field.end));
      at = field.end;
    }
    return items;
  }

  private string(start: number, end: number): string {
    const { buffer, view, offset } = this;
    let bits = 0;
    let at = start;
    for (; at <= end - 4; at += 4) bits |= view.getInt32(at, true);
    if (at > start) bits |= view.getInt32(end - 4, true);
    else for (; at < end; at++) bits |= buffer[at] as number;
    const isAscii = (bits & 0x80808080) === 0;
    return isAscii && this.latin1
      ? this.latin1.slice(start - offset, end - offset)
      : buffer.toString('utf8', start, end);
  }

  private put(object: JsonObject, key: string, start: number, end: number): void {
    const isDeferred = this.mayWait(key, start, end) && Deferrals.add(object, key, new Later(this, start, end));
    if (!isDeferred) setKey(object, key, this.value(start, end));
  }

  private mayWait(key: string, start: number, end: number): boolean {
    return (
      end - start >= DEFER_FROM_BYTES && this.isLazy && !READ_WITH_PARENT.has(key) && this.buffer[start] !== STRING
    );
  }

  /** The parts of a message that came split are joined in a buffer of their own. */
  private of(span: Span): Decoder {
    return span.buffer === this.buffer ? this : new Decoder(span, this.isLazy);
  }
}

class Later implements Deferred {
  private readonly decoder: Decoder;
  private readonly start: number;
  private readonly end: number;
  private value: Json | undefined;

  constructor(decoder: Decoder, start: number, end: number) {
    this.decoder = decoder;
    this.start = start;
    this.end = end;
  }

  read(): Json {
    this.value ??= this.decoder.value(this.start, this.end);
    return this.value;
  }
}
