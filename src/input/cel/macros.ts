import { compileAccess, isAccess } from './access.ts';
import type { Compiler } from './compile.ts';
import type { ASTNode } from './parse.ts';
import { type Evaluate, type Run, stepsOf } from './run.ts';
import { attempt, Gap, isEmpty, isFailure, isMap, Mistake, typeOf, type Value } from './values.ts';

/** Forms that decide for themselves which arguments to evaluate. A method's receiver is the first argument. */
type Macro = (compiler: Compiler, ...args: ASTNode[]) => Evaluate;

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

function itemsOf(run: Run, range: Value): Value[] {
  if (Array.isArray(range)) return range;
  if (isMap(range)) return run.keysOf(range);
  throw new Mistake(`a list or map is needed where there is a value of type ${typeOf(range)}`);
}

type Body = (item: Value) => Value;

function comprehension(combine: (run: Run, items: Value[], first: Body, second?: Body) => Value): Macro {
  return (compiler, range, variable, ...bodies) => {
    const evaluateRange = compiler.present(range);
    const [first, second] = bodies.map((body) => compiler.withLocal(variable, body));
    return (run) =>
      combine(run, itemsOf(run, evaluateRange(run)), (item) => first?.(run, item), second?.bind(null, run));
  };
}

const filter = (items: Value[], test: Body): Value[] => items.filter((item) => truthOf(test(item)));

/** For a form that goes on from an optional; null counts as empty. */
function optional(finish: (value: Value, other: () => Value) => Value): Macro {
  return (compiler, receiver, argument) => {
    const [value, other] = [compiler.compile(receiver), argument && compiler.compile(argument)];
    return (run) => finish(value(run) ?? undefined, () => other?.(run));
  };
}

const has: Macro = (compiler, field) => {
  if (!isAccess(field)) throw new Mistake('has() needs a field, as in has(xr.spec.port)');
  const read = compileAccess(field, compiler, true);
  return (run) => (read(run) ?? undefined) !== undefined;
};

const coalesce: Macro = (compiler, ...args) => {
  const candidates = args.map((arg) => compiler.compile(arg));
  const last = candidates.pop();
  return (run) => {
    for (const candidate of candidates) {
      const value = attempt(() => candidate(run));
      if (value instanceof Mistake) throw value;
      if (value instanceof Gap) run.spend(stepsOf(value));
      else if (!isEmpty(value)) return value;
    }
    return last?.(run);
  };
};

function binding(compiler: Compiler, value: ASTNode, variable: ASTNode, body: ASTNode, always: boolean): Evaluate {
  const [evaluateValue, evaluateBody] = [compiler.compile(value), compiler.withLocal(variable, body)];
  return (run) => {
    const bound = evaluateValue(run);
    return always || (bound ?? undefined) !== undefined ? evaluateBody(run, bound) : undefined;
  };
}

/** By name, with the least and the most arguments. */
export const MACROS: ReadonlyMap<string, [number, number, Macro]> = new Map<string, [number, number, Macro]>([
  ['has', [1, 1, has]],
  ['coalesce', [1, Infinity, coalesce]],
  ['all', [3, 3, comprehension((run, items, test) => decide(run, false, items, test))]],
  ['exists', [3, 3, comprehension((run, items, test) => decide(run, true, items, test))]],
  ['exists_one', [3, 3, comprehension((_, items, test) => filter(items, test).length === 1)]],
  ['filter', [3, 3, comprehension((_, items, test) => filter(items, test))]],
  ['map', [3, 4, comprehension((_, items, a, b) => (b ? filter(items, a) : items).map((item) => (b ?? a)(item)))]],
  ['orValue', [2, 2, optional((value, other) => value ?? other())]],
  ['or', [2, 2, optional((value, other) => value ?? other())]],
  ['hasValue', [1, 1, optional((value) => value !== undefined)]],
  ['value', [1, 1, (compiler, receiver) => compiler.present(receiver)]],
  ['optMap', [3, 3, (compiler, receiver, variable, body) => binding(compiler, receiver, variable, body, false)]],
  ['optional.of', [1, 1, (compiler, value) => compiler.compile(value)]],
  ['optional.none', [0, 0, () => () => undefined]],
  ['cel.bind', [3, 3, (compiler, variable, value, body) => binding(compiler, value, variable, body, true)]],
]);
