import { Environment, EvaluationError } from '@marcbachmann/cel-js';
import { LIMITS } from '../limits.ts';
import { isMap, Mistake, typeOf, type Value } from './values.ts';

// The library parses CEL, and supplies its operators and standard functions on scalars. Reading from maps and lists is
// done in this folder, as the library cannot tell a gap from a fault, read lazily, or bound its cost.

let environment: Environment | undefined;

function cel(): Environment {
  environment ??= new Environment({
    unlistedVariablesAreDyn: true,
    homogeneousAggregateLiterals: false,
    enableOptionalTypes: true,
    limits: { maxAstNodes: LIMITS.expressionNodes, maxDepth: LIMITS.expressionDepth },
  });
  return environment;
}

export { parse } from './parse.ts';

const TYPE_NAMES = new Set(['bool', 'bytes', 'double', 'int', 'list', 'map', 'null_type', 'string', 'type', 'uint']);

export const typeNamed = (name: string): Value => (TYPE_NAMES.has(name) ? cel().evaluate(name) : undefined);

export interface Signature {
  name: string;
  method: boolean;
  /** A method's receiver counts. */
  arity: number;
}

let signatures: Signature[] | undefined;

export function standardSignatures(): Signature[] {
  signatures ??= cel()
    .getDefinitions()
    .functions.map(({ name, receiverType, params }) => ({
      name,
      method: Boolean(receiverType),
      arity: params.length + (receiverType ? 1 : 0),
    }));
  return signatures;
}

export type Operation = (a: Value, b?: Value, c?: Value) => Value;

const operations = new Map<string, Operation>();

/** An operator or standard function, written over the operands a, b and c: `a + b`, `a.split(b)`. */
export function standard(form: string, name: string): Operation {
  let operation = operations.get(form);
  if (operation) return operation;
  const program = cel().parse(form);
  operation = (a, b, c) => {
    try {
      return program({ a: shallow(a), b: shallow(b), c: shallow(c) });
    } catch (error) {
      // The library's messages quote values.
      const code = error instanceof EvaluationError ? error.code : 'invalid_argument';
      const types = [a, b, c].filter((operand) => operand !== undefined).map(typeOf);
      throw code.endsWith('_overload') ? cannotTake(name, types) : new Mistake(`${name}: ${code.replaceAll('_', ' ')}`);
    }
  };
  operations.set(form, operation);
  return operation;
}

export const cannotTake = (name: string, types: string[]): Mistake =>
  new Mistake(`${name} cannot take ${types.join(' and ')}`);

/** Of a map or list, the library is shown only the type. */
const shallow = (value: Value): Value => (Array.isArray(value) ? [] : isMap(value) ? {} : value);
