import { getKey, type JsonObject } from '../util/json.ts';
import { MadeMap, visibleItemsOf, visibleKeysOf } from './collections.ts';
import { type Run, stepsFor } from './run.ts';
import { amountIn, Double, isNumeric, type Numeric, Ordered, Scalar, signOf } from './scalars.ts';
import { cannotTake, isMap, isNull, typeOf, type Value } from './values.ts';

/** Values of different types are unequal rather than a fault, but for numbers. */
export function equal(run: Run, a: Value, b: Value): boolean {
  run.spend(stepsFor(a));
  if (typeof a === 'string' || typeof a === 'boolean') return a === b;
  if (isNumeric(a)) return isNumeric(b) && compareNumbers(a, b) === 0;
  if (isNull(a)) return isNull(b);
  if (Array.isArray(a)) return Array.isArray(b) && equalLists(run, visibleItemsOf(run, a), visibleItemsOf(run, b));
  if (isMap(a)) return isMap(b) && equalMaps(run, a, b);
  return typeOf(a) === typeOf(b) && identityOf(run, a) === identityOf(run, b);
}

const equalLists = (run: Run, a: Value[], b: Value[]): boolean =>
  a.length === b.length && a.every((item, i) => equal(run, run.read(item), run.read(b[i])));

function equalMaps(run: Run, a: JsonObject, b: JsonObject): boolean {
  const keysAndValuesOf = (map: JsonObject): Value[] =>
    visibleKeysOf(run, map).flatMap((key): Value[] => [MadeMap.keyOf(map, key), getKey(map, key)]);
  return equalLists(run, keysAndValuesOf(a), keysAndValuesOf(b));
}

/** The same text for equal values, so that a set is searched in one step. */
export function identityOf(run: Run, value: Value): string {
  const identity = spell(run, value);
  run.spend(1 + stepsFor(identity));
  return identity;
}

function spell(run: Run, value: Value): string {
  const inner = (part: Value) => identityOf(run, run.read(part));
  if (typeof value === 'string') return JSON.stringify(value);
  if (isNull(value)) return 'null';
  if (value instanceof Double) return String(Number.isInteger(value.value) ? BigInt(value.value) : value.value);
  if (isNumeric(value) || typeof value === 'boolean') return String(value);
  if (value instanceof Scalar) return `${value.type}${JSON.stringify(value.identity)}`;
  if (value instanceof Uint8Array) return `b${Buffer.from(value).toString('hex')}`;
  if (Array.isArray(value)) return `[${visibleItemsOf(run, value).map(inner)}]`;
  const map = value as JsonObject;
  return `{${visibleKeysOf(run, map).map((key) => `${inner(MadeMap.keyOf(map, key))}:${inner(getKey(map, key))}`)}}`;
}

/** Negative, zero or positive; NaN if either is. `name` is who asks, for the message. */
export function compare(run: Run, name: string, a: Value, b: Value): number {
  run.spend(stepsFor(a));
  if (isNumeric(a) && isNumeric(b)) return compareNumbers(a, b);
  if (typeof a === 'string' && typeof b === 'string') return compareTexts(a, b);
  if (typeof a === 'boolean' && typeof b === 'boolean') return Number(a) - Number(b);
  if (a instanceof Uint8Array && b instanceof Uint8Array) return Buffer.compare(a, b);
  if (a instanceof Ordered && b instanceof Ordered && a.type === b.type) return a.compareTo(b);
  throw cannotTake(name, [a, b]);
}

function compareNumbers(a: Numeric, b: Numeric): number {
  const [x, y] = [amountIn(a), amountIn(b)];
  if (typeof x === 'bigint' && typeof y === 'bigint') return signOf(x - y);
  return Number(x) === Number(y) ? 0 : Number(x) - Number(y);
}

/** By code point. JavaScript's own order, by UTF-16 unit, puts an emoji before U+FF01. */
function compareTexts(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}
