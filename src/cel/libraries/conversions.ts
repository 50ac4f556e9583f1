import { amountIn, Double, type Numeric } from '../scalars.ts';
import type { Timestamp } from '../time.ts';
import { bytesOf, checkedInt, checkedUint, Mistake, textOf, type Value } from '../values.ts';
import { type Library, parsed } from './library.ts';

const BOOLS = new Map([
  ...['1', 't', 'T', 'true', 'True', 'TRUE'].map((word) => [word, true] as const),
  ...['0', 'f', 'F', 'false', 'False', 'FALSE'].map((word) => [word, false] as const),
]);

export const CONVERSIONS: Library = {
  'int(int|uint|double): int': (_, value: Numeric) => checkedInt(wholePartOf(value)),
  'int(string): int': (_, text: string) => checkedInt(parseWhole('int', text)),
  'int(timestamp): int': (_, time: Timestamp) => time.seconds,
  'uint(int|uint|double): uint': (_, value: Numeric) => checkedUint(amountIn(value) < 0 ? -1n : wholePartOf(value)),
  'uint(string): uint': (_, text: string) => checkedUint(parseWhole('uint', text)),
  'double(int|uint|double): double': (_, value: Numeric) => new Double(Number(amountIn(value))),
  'double(string): double': (_, text: string) => new Double(parseDouble(text)),
  'bool(bool): bool': (_, value: boolean) => value,
  'bool(string): bool': (_, text: string) => parsed(BOOLS.get(text), 'bool() needs text such as "true" or "false"'),
  'bytes(string|bytes): bytes': (_, value: Value) => bytesOf(value),
  'string(any): string': (_, value: Value) => textOf(value),
};

function wholePartOf(value: Numeric): bigint {
  const amount = amountIn(value);
  if (typeof amount === 'bigint') return amount;
  // The least int is excluded, as many numbers below it round to the same double.
  if (amount > -(2 ** 63) && amount < 2 ** 64) return BigInt(Math.trunc(amount));
  throw new Mistake('the double is out of the range of an integer');
}

function parseWhole(name: string, text: string): bigint {
  const [, sign, digits] = /^([+-]?)0*(\d{1,20})$/.exec(text) ?? [];
  if (digits === undefined || (sign && name === 'uint'))
    throw new Mistake(`${name}() was given text that is no whole number, or is out of range`);
  return BigInt(sign + digits);
}

function parseDouble(text: string): number {
  if (/^nan$/i.test(text)) return Number.NaN;
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  if (/^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(text) && Number.isFinite(Number(text))) return Number(text);
  throw new Mistake('double() was given text that is no number, or is out of range');
}
