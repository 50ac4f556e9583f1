import { hash } from 'node:crypto';
import { canonicalJson } from '../../util/digest.ts';
import { parseJson } from '../../util/json.ts';
import type { Run } from '../run.ts';
import { fitsInt, fitsUint, Uint } from '../scalars.ts';
import { bytesOf, decoded, Mistake, type Value } from '../values.ts';
import type { Library } from './library.ts';

export const ENCODINGS: Library = {
  'toJson(any): string': (run, value: Value) => canonicalJson(run.toJson(value)),
  'fromJson(string): any': (run, text: string) => run.read(fromJson(run, text)) ?? undefined,
  'base64.encode(bytes): string': (_, bytes: Uint8Array) => bytesOf(bytes).toString('base64'),
  'base64.decode(string): bytes': (_, text: string) => fromBase64('base64.decode', text.replace(/[\r\n]/g, '')),
  'base64Encode(string|bytes): string': (_, value: Value) => bytesOf(value).toString('base64'),
  'base64Decode(string): string': (_, text: string) =>
    decoded(fromBase64('base64Decode', text.replace(/\s/g, '').replaceAll('-', '+').replaceAll('_', '/'))),
  'urlEncode(string|bytes|int): string': (run, value: Value) => {
    const bytes = bytesOf(value);
    run.spend(bytes.length);
    // All but RFC 3986's unreserved characters, so the result is safe in any part of a URL.
    return percentEncoded(bytes, /[^\w.~-]/g);
  },
  'sha256(string|bytes): string': (run, value: Value) => {
    if (run.hasLeftOutSecret) throw HASH_WITHOUT_DATA;
    return hash('sha256', bytesOf(value));
  },
};

const HASH_WITHOUT_DATA = new Mistake(
  'secret data is left out here, so this hash would never change with it; use checksum(desired.NAME)',
  'SecretOutOfScope',
);

export const percentEncoded = (bytes: Buffer, unsafe: RegExp): string =>
  bytes
    .toString('latin1')
    .replace(unsafe, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);

/** Buffer skips whatever it cannot decode. Padding may be left out. */
function fromBase64(name: string, text: string): Buffer {
  const isWhole = text.endsWith('=') ? text.length % 4 === 0 : text.length % 4 !== 1;
  if (isWhole && /^[A-Za-z\d+/]*={0,2}$/.test(text)) return Buffer.from(text, 'base64');
  throw new Mistake(`${name} was given text that is not base64`);
}

/** A whole number from a document, with all its digits. */
export function exactInteger(value: bigint): Value {
  if (fitsInt(value)) return value;
  if (fitsUint(value)) return new Uint(value);
  throw new Mistake('the document has an integer of more than 64 bits, which cannot be read exactly');
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

function fromJson(run: Run, text: string): Value {
  run.spend(text.length / 8);
  const value = parseJson(text);
  if (value === undefined) throw new Mistake('fromJson was given text that is not JSON');
  if (!/[\s:,[-]\d{16}|^\d{16}/.test(text)) return value;
  // JSON.parse rounds so long an integer before a reviver sees it. So it is shown each number's place in a list.
  const numbers: Value[] = [];
  const numbered = text.replace(STRING_OR_NUMBER, (token) => {
    run.spend(4);
    if (token.startsWith('"')) return token;
    // Any 21 digits are as much too large as a million, and quicker to read.
    return String(numbers.push(/[.eE]/.test(token) ? Number(token) : exactInteger(BigInt(token.slice(0, 22)))) - 1);
  });
  return JSON.parse(numbered, (_, item) => (typeof item === 'number' ? numbers[item] : item));
}
