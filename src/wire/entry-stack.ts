import { usualValueIn } from './entries.ts';
import { afterVarint, DELIMITED, tagOf, varintAt } from './fields.ts';
import { textAt } from './text.ts';

const ENTRY = tagOf(1, DELIMITED);
/** Up to here, sorting by insertion beats the built-in sort. */
const MOST_ENTRIES = 64;

/**
 * The sorted entries of the Structs that are being decoded, innermost on top. It does the work of `entriesIn` without
 * an object for each entry, which would be half of all that a call allocates.
 */
export class EntryStack {
  readonly keys: string[] = [];
  /** The position of each value's field. */
  readonly values: number[] = [];
  top = 0;

  /** Pushes a Struct's entries. Gives false, and pushes none, if there are many or any is unusual. */
  push(buffer: Buffer, start: number, end: number): boolean {
    const base = this.top;
    let top = base;
    for (let at = start; at < end; top++) {
      if (buffer[at] !== ENTRY || top - base === MOST_ENTRIES) return false;
      const entry = afterVarint(buffer, at + 1);
      at = entry + varintAt(buffer, at + 1);
      const value = usualValueIn(buffer, entry, at);
      if (value === 0 || !this.insert(textAt(buffer, entry + 2, value), value, top)) return false;
    }
    this.top = top;
    return true;
  }

  /** Gives false if the key is there already. */
  private insert(key: string, value: number, last: number): boolean {
    const { keys, values, top: base } = this;
    let place = last;
    for (; place > base && !precedes(keys[place - 1] as string, key); place--) {
      if (keys[place - 1] === key) return false;
      keys[place] = keys[place - 1] as string;
      values[place] = values[place - 1] as number;
    }
    keys[place] = key;
    values[place] = value;
    return true;
  }
}

/** `a < b`. The first letter mostly decides, and is much cheaper to compare. */
function precedes(a: string, b: string): boolean {
  const difference = a.charCodeAt(0) - b.charCodeAt(0);
  return difference < 0 || (!(difference > 0) && a < b);
}
