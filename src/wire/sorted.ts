import { KEY, VALUE } from './entries.ts';
import { lengthOf, payloadOf, type Span } from './fields.ts';
import { viewOf } from './text.ts';
import { LIST, MEMBER, STRUCT } from './value.ts';

/** Starting the built-in sort costs more than putting this many in order by hand. */
const FEW = 8;

/** The positions of a member's field, and of the fields in it. An item of a list is its own `value`, and has no key. */
interface Member {
  start: number;
  key: number;
  value: number;
  end: number;
}

/**
 * The bytes of a Struct with the entries of each object in one order, however Go has shuffled them. An Input is known
 * again by these in half the time that it would take to decode it and spell it as JSON.
 */
export function sortedCopyOf({ buffer, start, end }: Span): Buffer {
  const sorter = new Sorter(buffer, end - start);
  sorter.appendMembers(STRUCT, start, end);
  return sorter.copy;
}

class Sorter {
  readonly copy: Buffer;
  private readonly buffer: Buffer;
  private readonly source: DataView;
  private readonly target: DataView;
  private size = 0;

  constructor(buffer: Buffer, length: number) {
    this.buffer = buffer;
    this.copy = Buffer.allocUnsafe(length);
    this.source = viewOf(buffer);
    this.target = new DataView(this.copy.buffer, this.copy.byteOffset, length);
  }

  appendMembers(kind: number, from: number, to: number): void {
    const { buffer } = this;
    const members = membersIn(buffer, kind, from, to);
    if (!members) {
      this.append(from, to);
      return;
    }
    for (const { start, value, end } of kind === STRUCT ? sortedByKey(buffer, members) : members) {
      const field = payloadOf(buffer, value);
      const tag = lengthOf(buffer, value) > 0 ? buffer[field] : 0;
      if (tag === STRUCT || tag === LIST) {
        const content = payloadOf(buffer, field);
        const contentEnd = content + lengthOf(buffer, field);
        this.append(start, content);
        this.appendMembers(tag, content, contentEnd);
        this.append(contentEnd, end);
      } else this.append(start, end);
    }
  }

  /** Most runs are too short for `Buffer.copy` to pay. */
  private append(start: number, end: number): void {
    const { source, target, copy, buffer } = this;
    const shift = this.size - start;
    let at = start;
    for (; at <= end - 4; at += 4) target.setUint32(at + shift, source.getUint32(at, true), true);
    for (; at < end; at++) copy[at + shift] = buffer[at] as number;
    this.size += end - start;
  }
}

/** Undefined if any is spelt in another way than Go's. */
function membersIn(buffer: Buffer, kind: number, from: number, to: number): Member[] | undefined {
  const members: Member[] = [];
  for (let start = from; start < to; ) {
    if (buffer[start] !== MEMBER) return undefined;
    const key = payloadOf(buffer, start);
    const end = key + lengthOf(buffer, start);
    const value = kind === LIST ? start : payloadOf(buffer, key) + lengthOf(buffer, key);
    const isUsual =
      kind === LIST ||
      (buffer[key] === KEY && buffer[value] === VALUE && payloadOf(buffer, value) + lengthOf(buffer, value) === end);
    if (!isUsual) return undefined;
    members.push({ start, key, value, end });
    start = end;
  }
  return members;
}

/** Equal keys keep their order, since the last one counts. */
function sortedByKey(buffer: Buffer, members: Member[]): Member[] {
  if (members.length > FEW) return members.sort((a, b) => compare(buffer, a, b));
  for (let next = 1; next < members.length; next++) {
    const member = members[next] as Member;
    let i = next;
    for (; i > 0 && compare(buffer, members[i - 1] as Member, member) > 0; i--) members[i] = members[i - 1] as Member;
    members[i] = member;
  }
  return members;
}

/** A key's field begins with its length, so two of them differ before either ends. */
function compare(buffer: Buffer, a: Member, b: Member): number {
  let difference = 0;
  for (let i = 1; difference === 0 && a.key + i < a.value; i++)
    difference = (buffer[a.key + i] as number) - (buffer[b.key + i] as number);
  return difference;
}
