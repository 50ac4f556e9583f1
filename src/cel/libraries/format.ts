import { getKey } from '../../util/json.ts';
import { visibleItemsOf, visibleKeysOf } from '../collections.ts';
import { type Run, stepsFor } from '../run.ts';
import { amountIn, Double, isNumeric, Uint } from '../scalars.ts';
import { bytesOf, cannotTake, isMap, isNull, Mistake, textOf, type Value } from '../values.ts';
import type { Library } from './library.ts';

const MAX_PRECISION = 100;

export const FORMAT: Library = {
  'format(string, list): string': (run, template: string, list: Value[]) => {
    // An empty optional in text is data that has yet to arrive.
    run.spend(list.length);
    if (list.includes(undefined)) return null;
    let used = 0;
    const text = template.replace(/%(?:\.(\d+))?(.?)/gs, (clause, precision = '6', verb: string) => {
      run.spend(2);
      if (clause === '%%') return '%';
      if (!/[sdfebxXo]/.test(verb) || Number(precision) > MAX_PRECISION)
        throw new Mistake(`format() knows %s, %d, %f, %e, %b, %o, %x, %X and %%, to ${MAX_PRECISION} decimal places`);
      if (used === list.length) throw new Mistake('format() has fewer values than clauses');
      const value = run.read(list[used++]);
      const part = formatted(run, verb, Number(precision), value);
      if (part === undefined) throw cannotTake(`%${verb} in format()`, [value]);
      run.spend(stepsFor(part));
      return part;
    });
    if (used < list.length) throw new Mistake('format() has more values than clauses');
    return text;
  },
};

function formatted(run: Run, verb: string, precision: number, value: Value): string | undefined {
  const whole = typeof value === 'bigint' ? value : value instanceof Uint ? value.value : undefined;
  switch (verb) {
    case 's':
      return shown(run, value);
    case 'd':
      return isNumeric(value) ? shown(run, value) : undefined;
    case 'b':
      return typeof value === 'boolean' ? String(Number(value)) : whole?.toString(2);
    case 'o':
      return whole?.toString(8);
    case 'x':
      return typeof value === 'string' || value instanceof Uint8Array
        ? bytesOf(value).toString('hex')
        : whole?.toString(16);
    case 'X':
      return formatted(run, 'x', precision, value)?.toUpperCase();
    default:
      run.spend(20);
      return isNumeric(value) ? rounded(Number(amountIn(value)), precision, verb === 'e') : undefined;
  }
}

function shown(run: Run, value: Value): string {
  const inner = (part: Value) => {
    const text = shown(run, run.read(part));
    run.spend(stepsFor(text));
    return text;
  };
  if (isNull(value)) return 'null';
  if (Array.isArray(value)) return `[${visibleItemsOf(run, value).map(inner).join(', ')}]`;
  if (isMap(value)) {
    const entries = visibleKeysOf(run, value).map((key) => `${inner(key)}: ${inner(getKey(value, key))}`);
    return `{${entries.join(', ')}}`;
  }
  const text = textOf(value);
  return value instanceof Double ? withoutExponent(text) : text;
}

function withoutExponent(number: string): string {
  const [, sign, first, rest = '', exponent] = /^(-?)(\d)(?:\.(\d+))?e(.+)$/.exec(number) ?? [];
  if (exponent === undefined) return number;
  const shift = Number(exponent);
  return shift < 0 ? `${sign}0.${'0'.repeat(-shift - 1)}${first}${rest}` : `${sign}${first}${rest.padEnd(shift, '0')}`;
}

function rounded(value: number, precision: number, isScientific: boolean): string {
  if (!Number.isFinite(value)) return String(value);
  const sign = value < 0 || Object.is(value, -0) ? '-' : '';
  const magnitude = Math.abs(value);
  let exponent = isScientific ? Number(magnitude.toExponential(MAX_PRECISION).split('e')[1]) : 0;
  let digits = String(scaled(magnitude, precision - exponent)).padStart(precision + 1, '0');
  if (isScientific && digits.length > precision + 1) [digits, exponent] = [digits.slice(0, -1), exponent + 1];
  const number = precision > 0 ? `${digits.slice(0, -precision)}.${digits.slice(-precision)}` : digits;
  const suffix = `e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
  return `${sign}${number}${isScientific ? suffix : ''}`;
}

/** The value times a power of ten, to the nearest whole. A tie goes to the even one, where `toFixed` would go up. */
function scaled(value: number, power: number): bigint {
  let [whole, divisor] = [value, 10n ** BigInt(Math.max(0, -power))];
  while (!Number.isInteger(whole)) [whole, divisor] = [whole * 2 ** 64, divisor << 64n];
  const dividend = BigInt(whole) * 10n ** BigInt(Math.max(0, power));
  const [quotient, twiceTheRest] = [dividend / divisor, 2n * (dividend % divisor)];
  return quotient + (twiceTheRest === divisor ? quotient % 2n : twiceTheRest > divisor ? 1n : 0n);
}
