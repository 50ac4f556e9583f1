import { functions } from '../../../cel/functions.ts';
import { JSON_TYPES } from '../../../cel/static-type.ts';
import type { Schema } from '../../../schema/structure.ts';
import { listOf } from '../../../util/words.ts';
import type { Remark } from './finding.ts';
import { wordFor } from './shapes.ts';

// A shape has only JSON's types, in which a timestamp is text and a whole number may be a double. So a remark is made
// only where no value of those types would do.

const familyOf = (type: unknown): string => (type === 'integer' ? 'number' : String(type));

const fits = ({ type }: Schema, families: readonly string[]): boolean =>
  type === undefined || families.includes(familyOf(type));

/** Operators, and the families that they take. All of an operator's operands must be of the same one. */
const OPERATORS: [string[], string[]][] = [
  [['&&', '||', '!'], ['boolean']],
  [['*', '/', '%'], ['number']],
  [['-'], ['number', 'string']],
  [['+'], ['number', 'string', 'array']],
  [
    ['<', '<=', '>', '>='],
    ['number', 'string', 'boolean'],
  ],
];

function cannotTake(name: string, operands: readonly Schema[], fix = ''): Remark {
  const words = operands.map((shape) => (shape.type === undefined ? 'another value' : wordFor(shape)));
  return { reason: 'InvalidInput', message: `${name} cannot take ${listOf(words, 10)}${fix}` };
}

export function remarkOnOperator(op: string, operands: readonly Schema[]): Remark | undefined {
  const known = operands.filter(({ type }) => type !== undefined);
  const families = new Set(known.map(({ type }) => familyOf(type)));
  if ((op === '==' || op === '!=') && families.size > 1)
    return { reason: 'InvalidInput', message: `${known.map(wordFor).join(' never equals ')}`, isWarning: true };
  const taken = OPERATORS.find(([symbols]) => symbols.includes(op))?.[1];
  if (!taken || taken.some((family) => known.every((shape) => fits(shape, [family])))) return undefined;
  const fix = families.has('object') ? '; use merge()' : families.has('string') ? '; use string()' : '';
  return cannotTake(op, operands, op === '+' ? fix : '');
}

export function remarkOnCall(name: string, args: readonly Schema[]): Remark | undefined {
  const isTaken = functions()
    .get(name)
    ?.some(({ takes }) =>
      args.every((shape, i) => {
        const types = takes[i] ?? takes.at(-1) ?? [];
        return (
          types[0] === 'any' ||
          fits(
            shape,
            types.map((type) => familyOf(JSON_TYPES[type])),
          )
        );
      }),
    );
  return isTaken === false ? cannotTake(`${name}()`, args) : undefined;
}

/** For a place that takes only values of these families, which `needs` puts into words. */
export const remarkOnPlace = (shape: Schema, families: readonly string[], needs: string): Remark | undefined =>
  fits(shape, families) ? undefined : { reason: 'InvalidInput', message: `${needs}, but is ${wordFor(shape)}` };
