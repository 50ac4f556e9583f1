import { LIMITS } from '../limits.ts';
import { detached } from '../util/detached.ts';
import { compileExpression } from './compile.ts';
import { type Bindings, Run, type World } from './run.ts';
import { Mistake, type Value } from './values.ts';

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
  return compileExpression(detached(source)).evaluate(new Run(world, bindings, true));
}
