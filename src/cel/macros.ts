import { compileAccess, isAccess } from './access.ts';
import type { Compiler } from './compile.ts';
import { COMPREHENSIONS } from './comprehensions.ts';
import type { ASTNode } from './parse.ts';
import { type Evaluate, type Run, stepsOf, Unavailable } from './run.ts';
import { amountIn, isNumeric, OPTIONAL_NULL } from './scalars.ts';
import { Duration } from './time.ts';
import { typeValueOf } from './types.ts';
import { attempt, Gap, isEmpty, isMap, Mistake, type Value } from './values.ts';

/** A form that decides for itself which arguments to evaluate, or that takes null. A receiver is the first argument. */
export interface Macro {
  least: number;
  most: number;
  gives: string;
  compile(compiler: Compiler, ...args: ASTNode[]): Evaluate;
}

const macro = (arity: number, gives: string, compile: Macro['compile']): Macro => ({
  least: arity,
  most: arity,
  gives,
  compile,
});

/** A null in data counts as empty, as a null field does for Kubernetes. */
export const hasValue = (optional: Value): boolean => optional !== undefined && optional !== null;
export const valueIn = (optional: Value): Value => (optional === OPTIONAL_NULL ? null : optional);
const optionalOf = (value: Value): Value => (value === null ? OPTIONAL_NULL : value);

function unary(gives: string, finish: (value: Value, run: Run) => Value): Macro {
  return macro(1, gives, (compiler, argument) => {
    const evaluate = compiler.compile(argument);
    return (run) => {
      run.spend(1);
      return finish(evaluate(run), run);
    };
  });
}

function orElse(finish: (optional: Value) => Value): Macro {
  return macro(2, 'any', (compiler, receiver, argument) => {
    const [evaluate, other] = [compiler.compile(receiver), compiler.compile(argument)];
    return (run) => {
      const optional = evaluate(run);
      return hasValue(optional) ? finish(optional) : other(run);
    };
  });
}

const value = macro(1, 'any', (compiler, receiver) => {
  const [evaluate, gap] = [compiler.compile(receiver), compiler.gapAt(receiver)];
  return (run) => {
    const optional = evaluate(run);
    if (!hasValue(optional)) throw gap();
    return valueIn(optional);
  };
});

/** As optionals are not wrapped, `optMap` and `optFlatMap` are one. */
const optMap = macro(3, 'any', (compiler, receiver, variable, body) => {
  const [evaluate, evaluateBody] = [compiler.compile(receiver), compiler.withLocals([variable], body)];
  return (run) => {
    const optional = evaluate(run);
    return hasValue(optional) ? evaluateBody(run, [valueIn(optional)]) : undefined;
  };
});

function isZero(value: Value, run: Run): boolean {
  if (isNumeric(value)) return Number(amountIn(value)) === 0;
  if (value instanceof Duration) return value.nanos === 0n;
  if (Array.isArray(value) || value instanceof Uint8Array) return value.length === 0;
  return isMap(value) ? run.keysOf(value).length === 0 : !value;
}

const has = macro(1, 'bool', (compiler, field) => {
  if (!isAccess(field)) throw new Mistake('has() needs a field, as in has(xr.spec.port)');
  const read = compileAccess(field, compiler, true);
  return (run) => hasValue(read(run));
});

const coalesce: Macro['compile'] = (compiler, ...args) => firstOf(args.map((arg) => compiler.compile(arg)));

function firstOf(candidates: Evaluate[]): Evaluate {
  const last = candidates.pop();
  return (run) => {
    for (const candidate of candidates) {
      const { blankRead } = run;
      const value = attempt(() => candidate(run));
      if (value instanceof Mistake || value instanceof Unavailable) throw value;
      if (value instanceof Gap) run.spend(stepsOf(value));
      else if (!isEmpty(value)) return value;
      run.blankRead = blankRead;
    }
    return last?.(run);
  };
}

const bind = macro(3, 'any', (compiler, variable, value, body) => {
  const [evaluate, evaluateBody] = [compiler.handedOn(value), compiler.withLocals([variable], body)];
  return (run) => evaluateBody(run, [evaluate(run)]);
});

export const MACROS: ReadonlyMap<string, Macro> = new Map(
  Object.entries({
    ...COMPREHENSIONS,
    has,
    coalesce: { least: 1, most: Infinity, gives: 'any', compile: coalesce },
    'cel.bind': bind,
    dyn: unary('any', (value) => value),
    type: unary('type', typeValueOf),
    or: orElse((optional) => optional),
    orValue: orElse(valueIn),
    hasValue: unary('bool', hasValue),
    value,
    optMap,
    optFlatMap: optMap,
    'optional.of': unary('any', optionalOf),
    'optional.ofNonZeroValue': unary('any', (value, run) => (isZero(value, run) ? undefined : value)),
    'optional.none': macro(0, 'any', () => () => undefined),
  }),
);
