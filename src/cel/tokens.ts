import { fitsUint, Uint } from './scalars.ts';
import { Mistake } from './values.ts';

export type Literal = null | boolean | bigint | number | string | Uint8Array | Uint;

export type Token = { start: number; end: number; text: string } & (
  | { kind: 'literal'; value: Literal }
  | { kind: 'name' | 'quoted name' | 'symbol' | 'end' }
);

export const notCel = (problem: string, at: number): Mistake =>
  new Mistake(`it is not valid CEL: ${problem} at character ${at + 1}`);

const BLANKS = /(?:[ \t\n\f\r]+|\/\/[^\n]*)*/y;

const TOKEN = new RegExp(
  [
    /([bB]?[rR]?)("""|'''|"|')/,
    /(\d*\.\d+(?:[eE][+-]?\d+)?|\d+[eE][+-]?\d+)/,
    /(0[xX][\da-fA-F]+|\d+)([uU]?)/,
    /([A-Za-z_]\w*)/,
    /`([\w./ -]+)`/,
    /[=!<>]=|&&|\|\||[-+*/%<>!()[\]{}.,:?]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'y',
);

const WORDS = new Map<string, Literal>(Object.entries({ true: true, false: false, null: null }));

/** The first token at or after an offset. */
export function tokenAt(source: string, offset: number): Token {
  BLANKS.lastIndex = offset;
  BLANKS.test(source);
  const start = BLANKS.lastIndex;
  if (start === source.length) return { kind: 'end', start, end: start, text: '' };
  TOKEN.lastIndex = start;
  const match = TOKEN.exec(source);
  if (!match) throw notCel(`unexpected ${String.fromCodePoint(source.codePointAt(start) ?? 0)}`, start);
  const [text, prefix = '', quote, double, digits, unsigned, name, quotedName] = match;
  const end = start + text.length;
  if (quote) return quoted(source, start, prefix, quote);
  if (quotedName) return { kind: 'quoted name', start, end, text: quotedName };
  const value = double ? Number(double) : digits ? BigInt(digits) : WORDS.get(text);
  if (value === undefined) return { kind: name && name !== 'in' ? 'name' : 'symbol', start, end, text };
  if (typeof value === 'bigint' ? !fitsUint(value) : value === Infinity)
    throw notCel('a number is out of range', start);
  return { kind: 'literal', start, end, text, value: unsigned ? new Uint(value as bigint) : value };
}

function quoted(source: string, start: number, prefix: string, quote: string): Token {
  const [isRaw, isBytes] = [/r/i.test(prefix), /b/i.test(prefix)];
  const from = start + prefix.length + quote.length;
  let to = from;
  for (; !source.startsWith(quote, to); to += !isRaw && source[to] === '\\' ? 2 : 1) {
    const endsLine = quote.length === 1 && (source[to] === '\n' || source[to] === '\r');
    if (to >= source.length || endsLine) throw notCel('a string is never closed', start);
  }
  const written = source.slice(from, to).replace(/\r\n?/g, '\n');
  // With one character for each byte, text and bytes take the same escapes.
  const units = isBytes ? Buffer.from(written).toString('latin1') : written;
  const text = isRaw ? units : units.replace(ESCAPE, (_, code) => unescaped(code, isBytes, start));
  const value = isBytes ? Uint8Array.from(text, (char) => char.charCodeAt(0)) : text;
  return { kind: 'literal', start, end: to + quote.length, text: 'string', value };
}

const ESCAPE = /\\([0-3][0-7]{2}|[xX][\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)/gs;

/** By the letter that follows the backslash. */
export const CONTROLS: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

function unescaped(code: string, isBytes: boolean, at: number): string {
  const char = '\\?"\'`'.includes(code) && code.length === 1 ? code : CONTROLS[code];
  if (char) return char;
  const point = /^\d/.test(code) ? Number.parseInt(code, 8) : Number.parseInt(code.slice(1), 16);
  const isCharacter = point <= 0x10ffff && (point < 0xd800 || point > 0xdfff);
  if (code.length > 1 && isCharacter && !(isBytes && /^u/i.test(code))) return String.fromCodePoint(point);
  throw notCel(`\\${code} is no escape (write \\\\ for a backslash) in the string`, at);
}
