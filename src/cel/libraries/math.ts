import { itemsOf } from '../collections.ts';
import type { Run } from '../run.ts';
import { amountIn, Double, isNumeric, magnitudeOf, type Numeric, signOf, Uint } from '../scalars.ts';
import { cannotTake, checkedInt, Mistake, type Value } from '../values.ts';
import type { Implementation, Library } from './library.ts';
import { extreme } from './lists.ts';

type Whole = bigint | Uint;

const ofDouble =
  (compute: (value: number) => number): Implementation =>
  (_, value: Numeric) =>
    new Double(compute(Number(amountIn(value))));

/** Computes on 64 bits, and gives the type of the first argument. */
function bitwise(compute: (a: bigint, b: bigint) => bigint): Implementation {
  return (_, a: Whole, b: Whole = 0n) => {
    const bits = compute(a instanceof Uint ? a.value : a, b instanceof Uint ? b.value : b);
    return a instanceof Uint ? new Uint(BigInt.asUintN(64, bits)) : BigInt.asIntN(64, bits);
  };
}

const [and, or, xor] = [bitwise((a, b) => a & b), bitwise((a, b) => a | b), bitwise((a, b) => a ^ b)];

/** CEL's extension for math. */
export const MATH: Library = {
  'math.greatest(int|uint|double...): any': (run, ...numbers: Value[]) => outermost(run, numbers, 1),
  'math.greatest(list): any': (run, list: Value[]) => outermost(run, list, 1),
  'math.least(int|uint|double...): any': (run, ...numbers: Value[]) => outermost(run, numbers, -1),
  'math.least(list): any': (run, list: Value[]) => outermost(run, list, -1),
  'math.ceil(double): double': ofDouble(Math.ceil),
  'math.floor(double): double': ofDouble(Math.floor),
  'math.round(double): double': ofDouble((value) => Math.sign(value) * Math.round(Math.abs(value))),
  'math.trunc(double): double': ofDouble(Math.trunc),
  'math.sqrt(int|uint|double): double': ofDouble(Math.sqrt),
  'math.abs(int): int': (_, value: bigint) => checkedInt(magnitudeOf(value)),
  'math.abs(uint): uint': (_, value: Uint) => value,
  'math.abs(double): double': ofDouble(Math.abs),
  'math.sign(int|uint): int': bitwise((value) => BigInt(signOf(value))),
  'math.sign(double): double': ofDouble(Math.sign),
  'math.isNaN(double): bool': (_, { value }: Double) => Number.isNaN(value),
  'math.isInf(double): bool': (_, { value }: Double) => Math.abs(value) === Infinity,
  'math.isFinite(double): bool': (_, { value }: Double) => Number.isFinite(value),
  'math.bitAnd(int, int): int': and,
  'math.bitAnd(uint, uint): uint': and,
  'math.bitOr(int, int): int': or,
  'math.bitOr(uint, uint): uint': or,
  'math.bitXor(int, int): int': xor,
  'math.bitXor(uint, uint): uint': xor,
  'math.bitNot(int|uint): int': bitwise((value) => ~value),
  'math.bitShiftLeft(int|uint, int): int': bitwise((value, places) => value << shift(places)),
  'math.bitShiftRight(int|uint, int): int': bitwise((value, places) => BigInt.asUintN(64, value) >> shift(places)),
};

function shift(places: bigint): bigint {
  if (places < 0n) throw new Mistake('bits cannot be shifted by a negative number');
  return places < 64n ? places : 64n;
}

function outermost(run: Run, list: Value[], direction: 1 | -1): Value {
  const [name, items] = [direction > 0 ? 'math.greatest()' : 'math.least()', itemsOf(run, list)];
  for (const item of items) if (!isNumeric(item)) throw cannotTake(name, [item]);
  return extreme(run, name, items, direction);
}
