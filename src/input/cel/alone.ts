import { LRUCache } from 'lru-cache';
import { LIMITS } from '../limits.ts';
import { compileExpression, type Expression } from './compile.ts';
import { type Bindings, Run, type World } from './run.ts';
import { Mistake, type Value } from './values.ts';

const expressions = new LRUCache<string, Expression>({
  max: 300,
  maxSize: 50_000,
  sizeCalculation: (_, source) => source.length + 1,
  memoMethod: (source) => compileExpression(source),
});

/** Evaluates an expression that is no part of an Input, such as a rule of a schema. It sees only `bindings`. */
export function evaluateAlone(source: string, bindings: Bindings): Value {
  const world: World = {
    budget: { steps: LIMITS.stepsPerExpression, patterns: new Set() },
    lookUp(name) {
      if (!Object.hasOwn(bindings, name)) throw new Mistake(`nothing is named ${name}`);
      return bindings[name];
    },
    select: () => [],
    redact: (message) => message,
    nameOf: () => undefined,
  };
  return expressions.memo(source).evaluate(new Run(world, bindings, true));
}
