import { type Run, stepsOf } from './run.ts';
import { attempt, type Gap, isFailure, Mistake, typeOf, type Value } from './values.ts';

export function truthOf(value: Value): boolean {
  if (typeof value === 'boolean') return value;
  throw new Mistake(`a bool is needed where there is a value of type ${typeOf(value)}`);
}

/** As CEL has it, one decisive operand settles `||`, `&&`, `exists` and `all`, even if another fails. */
export function decide<T>(run: Run, decisive: boolean, operands: readonly T[], test: (operand: T) => Value): boolean {
  let failure: Gap | Mistake | undefined;
  for (const operand of operands) {
    const result = attempt(() => truthOf(test(operand)));
    if (result === decisive) return decisive;
    if (result instanceof Mistake && result.reason === 'LimitExceeded') throw result;
    if (!isFailure(result)) continue;
    run.spend(stepsOf(result));
    failure ??= result;
  }
  if (failure) throw failure;
  return !decisive;
}
