import { type Json, type JsonObject, setKey } from '../model/json.ts';
import { Deferrals, type Deferred } from './deferred.ts';
import { entriesIn } from './entries.ts';
import { EntryStack } from './entry-stack.ts';
import { afterVarint, endOfField, fieldsOf, NOTHING, repeatedIn, type Span, varintAt } from './fields.ts';
import { textAt } from './text.ts';
import { BOOLEAN, contentOf, LIST, NUMBER, STRING, STRUCT } from './value.ts';

/** A smaller value is cheaper to decode than to defer. */
const DEFER_FROM_BYTES = 128;

/** `Lazy` defers each large value until it is read. `Whole` is cheaper for an object that will be walked anyway. */
export type Reading = 'Lazy' | 'Whole';

export const decodeStruct = ({ buffer, start, end }: Span = NOTHING, reading: Reading = 'Whole'): JsonObject =>
  new Decoder(buffer, reading === 'Lazy').struct(start, end);

/** These are read of every resource, in every call. */
const isAlwaysRead = (key: string): boolean =>
  key === 'metadata' || key === 'annotations' || key === 'status' || key === 'conditions';

const stack = new EntryStack();

class Decoder {
  private readonly buffer: Buffer;
  private readonly isLazy: boolean;

  constructor(buffer: Buffer, isLazy: boolean) {
    this.buffer = buffer;
    this.isLazy = isLazy;
  }

  struct(start: number, end: number): JsonObject {
    const { buffer } = this;
    const object: JsonObject = {};
    const base = stack.top;
    if (stack.push(buffer, start, end)) {
      for (let i = base; i < stack.top; i++) {
        const field = stack.values[i] as number;
        this.put(object, stack.keys[i] as string, afterVarint(buffer, field + 1), endOfField(buffer, field));
      }
      stack.top = base;
    } else {
      for (const entry of entriesIn(fieldsOf({ buffer, start, end }), 1))
        this.of(entry).put(object, entry.key, entry.start, entry.end);
    }
    return object;
  }

  value(start: number, end: number): Json {
    const { buffer } = this;
    const tag = start < end ? buffer[start] : 0;
    if ((tag === STRING || tag === STRUCT) && endOfField(buffer, start) === end) {
      const content = afterVarint(buffer, start + 1);
      return tag === STRING ? textAt(buffer, content, end) : this.struct(content, end);
    }
    const content = contentOf({ buffer, start, end });
    return this.of(content).content(content);
  }

  private put(object: JsonObject, key: string, start: number, end: number): void {
    const mayWait = this.isLazy && end - start >= DEFER_FROM_BYTES && !isAlwaysRead(key);
    if (!mayWait || !Deferrals.add(object, key, new Later(this, start, end)))
      setKey(object, key, this.value(start, end));
  }

  private content(content: Span & { tag: number }): Json {
    const { tag, start, end } = content;
    if (tag === LIST) return repeatedIn(fieldsOf(content), 1).map((item) => this.value(item.start, item.end));
    if (tag === NUMBER) return this.buffer.readDoubleLE(start);
    if (tag === BOOLEAN) return varintAt(this.buffer, start) !== 0;
    if (tag === STRING) return textAt(this.buffer, start, end);
    return tag === STRUCT ? this.struct(start, end) : null;
  }

  /** The parts of a message that came split are joined in a buffer of their own. */
  private of({ buffer }: Span): Decoder {
    return buffer === this.buffer ? this : new Decoder(buffer, this.isLazy);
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
