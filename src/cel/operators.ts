import { hasKey, keyTextOf } from './collections.ts';
import { compare, equal } from './compare.ts';
import { type Run, stepsFor } from './run.ts';
import { amountIn, Double, isNumeric, Ordered, Uint } from './scalars.ts';
import { Duration, Timestamp } from './time.ts';
import { cannotTake, checkedInt, checkedUint, isMap, Mistake, type Value } from './values.ts';

export type Operator = (run: Run, a: Value, b: Value) => Value;

function contains(run: Run, item: Value, container: Value): boolean {
  if (Array.isArray(container)) return container.some((other) => equal(run, item, run.read(other)));
  run.spend(stepsFor(item));
  if (isMap(container)) return hasKey(container, keyTextOf(item));
  throw cannotTake('in', [item, container]);
}

const isTime = (value: Value): boolean => value instanceof Timestamp || value instanceof Duration;

function relation(op: string, holds: (order: number) => boolean): Operator {
  return (run, a, b) => {
    // Kubernetes has no operators for these, and an expression should mean the same here as in an XRD.
    if (a instanceof Ordered && !isTime(a))
      throw new Mistake(`${cannotTake(op, [a, b]).message}; use isLessThan(), isGreaterThan() or compareTo()`);
    run.spend(1);
    return holds(compare(run, op, a, b));
  };
}

interface Arithmetic {
  whole(a: bigint, b: bigint): bigint;
  double?(a: number, b: number): number;
  /** Undefined if it does not take these. */
  other?(run: Run, a: Value, b: Value): Value;
}

function arithmetic(op: string, { whole, double, other }: Arithmetic): Operator {
  return (run, a, b) => {
    run.spend(stepsFor(a) + stepsFor(b));
    if (typeof a === 'bigint' && typeof b === 'bigint') return checkedInt(whole(a, b));
    if (a instanceof Uint && b instanceof Uint) return checkedUint(whole(a.value, b.value));
    // JSON does not tell 2 from 2.0, so a double on either side makes both doubles.
    if (double && isIntOrDouble(a) && isIntOrDouble(b))
      return new Double(double(Number(amountIn(a)), Number(amountIn(b))));
    const result = other?.(run, a, b);
    if (result === undefined) throw cannotTake(op, [a, b]);
    return result;
  };
}

const isIntOrDouble = (value: Value): value is bigint | Double => isNumeric(value) && !(value instanceof Uint);

function divisor(value: bigint): bigint {
  if (value === 0n) throw new Mistake('there is a division by zero');
  return value;
}

function addOther(run: Run, a: Value, b: Value): Value {
  if (typeof a === 'string' && typeof b === 'string') return a + b;
  if (Array.isArray(a) && Array.isArray(b)) {
    run.spend(a.length + b.length);
    return a.concat(b);
  }
  if (a instanceof Uint8Array && b instanceof Uint8Array) return Buffer.concat([a, b]);
  if (a instanceof Duration && b instanceof Duration) return new Duration(a.nanos + b.nanos);
  if ((a instanceof Timestamp && b instanceof Duration) || (a instanceof Duration && b instanceof Timestamp))
    return new Timestamp(a.nanos + b.nanos);
}

function subtractOther(_: Run, a: Value, b: Value): Value {
  if (a instanceof Timestamp && b instanceof Duration) return new Timestamp(a.nanos - b.nanos);
  if ((a instanceof Timestamp && b instanceof Timestamp) || (a instanceof Duration && b instanceof Duration))
    return new Duration(a.nanos - b.nanos);
}

export const BINARY = {
  '==': equal,
  '!=': (run, a, b) => !equal(run, a, b),
  in: contains,
  '<': relation('<', (order) => order < 0),
  '<=': relation('<=', (order) => order <= 0),
  '>': relation('>', (order) => order > 0),
  '>=': relation('>=', (order) => order >= 0),
  '+': arithmetic('+', { whole: (a, b) => a + b, double: (a, b) => a + b, other: addOther }),
  '-': arithmetic('-', { whole: (a, b) => a - b, double: (a, b) => a - b, other: subtractOther }),
  '*': arithmetic('*', { whole: (a, b) => a * b, double: (a, b) => a * b }),
  '/': arithmetic('/', { whole: (a, b) => a / divisor(b), double: (a, b) => a / b }),
  '%': arithmetic('%', { whole: (a, b) => a % divisor(b) }),
} satisfies Record<string, Operator>;

export const UNARY = {
  '!_'(value: Value): Value {
    if (typeof value === 'boolean') return !value;
    throw cannotTake('!', [value]);
  },
  '-_'(value: Value): Value {
    if (typeof value === 'bigint') return checkedInt(-value);
    if (value instanceof Double) return new Double(-value.value);
    if (value instanceof Duration) return new Duration(-value.nanos);
    throw cannotTake('-', [value]);
  },
};
