import { itemsOf } from '../collections.ts';
import { type Run, stepsFor } from '../run.ts';
import { CONTROLS } from '../tokens.ts';
import { Mistake, textOf, type Value } from '../values.ts';
import type { Library } from './library.ts';

/** CEL's functions on text, its extension for strings, and our own. Positions count code points. */
export const STRINGS: Library = {
  'size(string): int': (_, text: string) => BigInt(lengthOf(text)),
  'size(bytes): int': (_, bytes: Uint8Array) => BigInt(bytes.length),
  'contains(string, string): bool': (run, text: string, part: string) => searched(run, text, part).includes(part),
  'startsWith(string, string): bool': (_, text: string, part: string) => text.startsWith(part),
  'endsWith(string, string): bool': (_, text: string, part: string) => text.endsWith(part),
  'indexOf(string, string, int?): int': (run, text: string, part: string, from = 0n) =>
    positionOf(text, searched(run, text, part).indexOf(part, offsetOf(text, from))),
  'lastIndexOf(string, string, int?): int': (run, text: string, part: string, from?: bigint) =>
    positionOf(text, searched(run, text, part).lastIndexOf(part, from === undefined ? from : offsetOf(text, from))),
  'charAt(string, int): string': (_, text: string, at: bigint) => truncate(text.slice(offsetOf(text, at)), 1n),
  'substring(string, int, int?): string': (_, text: string, from: bigint, to?: bigint) => substring(text, from, to),
  'truncate(string, int): string': (_, text: string, length: bigint) => truncate(text, length),
  'lowerAscii(string): string': (run, text: string) => mapRuns(run, text, /[A-Z]+/g, (part) => part.toLowerCase()),
  'upperAscii(string): string': (run, text: string) => mapRuns(run, text, /[a-z]+/g, (part) => part.toUpperCase()),
  'trim(string): string': trim,
  'trimPrefix(string, string): string': (_, text: string, part: string) =>
    text.startsWith(part) ? text.slice(part.length) : text,
  'trimSuffix(string, string): string': (_, text: string, part: string) =>
    text.endsWith(part) ? text.slice(0, text.length - part.length) : text,
  'reverse(string): string': (run, text: string) => split(run, text, '').reverse().join(''),
  'split(string, string, int?): list': split,
  'replace(string, string, string, int?): string': replace,
  'join(list, string?): string': (run, list: Value[], separator = '') =>
    join(run, itemsOf(run, list).map(textOf), separator),
  'strings.quote(string): string': (run, text: string) => `"${mapRuns(run, text, /["\\\p{Cc}]/gu, escaped)}"`,
};

const HAS_SURROGATE = /[\uD800-\uDFFF]/;

const unitsAt = (text: string, offset: number): number => ((text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1);

function lengthOf(text: string): number {
  if (!HAS_SURROGATE.test(text)) return text.length;
  let length = 0;
  for (let offset = 0; offset < text.length; offset += unitsAt(text, offset)) length++;
  return length;
}

/** From a position in code points to an offset in UTF-16 units. */
function offsetOf(text: string, position: bigint): number {
  if (position < 0n || position > lengthOf(text)) throw new Mistake('a position is outside the text');
  let offset = 0;
  for (let left = Number(position); left > 0; left--) offset += unitsAt(text, offset);
  return offset;
}

const positionOf = (text: string, offset: number): bigint => BigInt(offset < 0 ? -1 : lengthOf(text.slice(0, offset)));

/** At worst, a search compares at every position. */
function searched(run: Run, text: string, part: string): string {
  run.spend(stepsFor(text) * stepsFor(part));
  return text;
}

function substring(text: string, from: bigint, to?: bigint): string {
  if (to !== undefined && to < from) throw new Mistake('substring() is asked to end before it starts');
  return text.slice(offsetOf(text, from), to === undefined ? to : offsetOf(text, to));
}

function truncate(text: string, length: bigint): string {
  if (length < 0n) throw new Mistake('truncate() needs a length that is not negative');
  return length < lengthOf(text) ? text.slice(0, offsetOf(text, length)) : text;
}

function mapRuns(run: Run, text: string, pattern: RegExp, change: (part: string) => string): string {
  return text.replace(pattern, (part) => {
    run.spend(1);
    return change(part);
  });
}

const LETTERS = new Map(Object.entries(CONTROLS).map(([letter, char]) => [char, letter]));

const escaped = (char: string): string =>
  char === '"' || char === '\\' || LETTERS.has(char) ? `\\${LETTERS.get(char) ?? char}` : char;

/** A pattern that is anchored at the end would take quadratic time. */
function trim(run: Run, text: string): string {
  const start = text.search(/\P{White_Space}/u);
  if (start < 0) return '';
  let end = text.length;
  while (/\p{White_Space}/u.test(text.charAt(end - 1))) {
    run.spend(1);
    end--;
  }
  return text.slice(start, end);
}

/** Gives at most `limit` parts, of which the last is the rest. A negative limit is none. */
function split(run: Run, text: string, separator: string, limit = -1n): string[] {
  if (limit === 0n || (text === '' && separator === '')) return [];
  searched(run, text, separator);
  const parts: string[] = [];
  let from = 0;
  while (parts.length + 1 !== Number(limit)) {
    const at = separator === '' ? from + unitsAt(text, from) : text.indexOf(separator, from);
    if (at < 0 || at === text.length) break;
    run.spend(1);
    parts.push(text.slice(from, at));
    from = at + separator.length;
  }
  parts.push(text.slice(from));
  return parts;
}

function replace(run: Run, text: string, old: string, replacement: string, limit = -1n): string {
  if (old !== '') return join(run, split(run, text, old, limit < 0n ? limit : limit + 1n), replacement);
  // The empty text is found before each character, and at the end.
  const parts = ['', ...split(run, text, ''), ''];
  const replaced = limit < 0n ? parts.length : Number(limit) + 1;
  return join(run, parts.slice(0, replaced), replacement) + parts.slice(replaced).join('');
}

function join(run: Run, parts: string[], separator: string): string {
  run.spend(parts.reduce((steps, part) => steps + ((part.length + separator.length) >> 4), parts.length));
  return parts.join(separator);
}
