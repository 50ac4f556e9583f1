import { deepEqual, getKey } from '../../util/json.ts';
import { cannotTake, standard } from './library.ts';
import { type Run, stepsFor } from './run.ts';
import { isMap, textOf, typeOf, type Value } from './values.ts';

export type Operator = (run: Run, a: Value, b: Value) => Value;

/** A call into the CEL library takes about as long as this many steps of our own. */
export const LIBRARY_STEPS = 4;

const isNumber = (value: Value): value is number | bigint => typeof value === 'number' || typeof value === 'bigint';
const isContainer = (value: Value): boolean => Array.isArray(value) || isMap(value);

/** Values of different types are unequal rather than a fault, as they are in JSON. */
function equal(run: Run, a: Value, b: Value): boolean {
  run.spend(stepsFor(a));
  if (isNumber(a) && isNumber(b)) return a <= b && a >= b;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return (a ?? null) === (b ?? null);
  if (typeOf(a) !== typeOf(b)) return false;
  return isContainer(a) ? deepEqual(run.toJson(a), run.toJson(b)) : standard('a == b', '==')(a, b) === true;
}

function contains(run: Run, item: Value, container: Value): boolean {
  if (Array.isArray(container)) return container.some((other) => equal(run, item, run.read(other)));
  if (isMap(container)) return getKey(container, textOf(item)) !== undefined;
  throw cannotTake('in', [typeOf(item), typeOf(container)]);
}

function arithmetic(op: string): Operator {
  const operation = standard(`a ${op} b`, op);
  return (run, a, b) => {
    if (op === '+' && Array.isArray(a) && Array.isArray(b)) {
      run.spend(a.length + b.length);
      return a.concat(b);
    }
    run.spend(LIBRARY_STEPS + stepsFor(a) + stepsFor(b));
    // JSON does not tell 2 from 2.0, so a double on either side makes both doubles.
    const mixed = isNumber(a) && isNumber(b) && typeof a !== typeof b;
    return mixed ? operation(Number(a), Number(b)) : operation(a, b);
  };
}

export function operatorFor(op: string): Operator {
  if (op === '==') return equal;
  if (op === '!=') return (run, a, b) => !equal(run, a, b);
  return op === 'in' ? contains : arithmetic(op);
}
