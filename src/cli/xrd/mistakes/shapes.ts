import type { JsonType } from '../../../cel/static-type.ts';
import { ANY, fieldOf, itemsOf, propertiesOf, type Schema } from '../../../schema/structure.ts';
import { asObject, deepEqual, type JsonObject } from '../../../util/json.ts';
import { type Remark, unknownName } from './finding.ts';

// What is known of a value without data is its shape, which is written as a schema.

export const TEXT: Schema = { type: 'string' };
export const INTEGER: Schema = { type: 'integer' };

export const ofType = (type: JsonType | undefined): Schema =>
  type === undefined ? ANY : type === 'object' ? { ...ANY, type } : { type };

export const listOf = (items: Schema): Schema => ({ type: 'array', items });
export const mapOf = (values: Schema): Schema => ({ type: 'object', additionalProperties: values });
export const withFields = (properties: JsonObject): Schema => ({ type: 'object', properties });

export const EMPTY_LIST = listOf(ANY);
export const EMPTY_MAP = ofType('object');
/** A map whose keys an expression works out. They need not be text. */
export const COMPUTED_MAP = mapOf(ANY);

export const isScalar = ({ type }: Schema): boolean => type !== undefined && type !== 'object' && type !== 'array';

/** What holds for a value that has one of these shapes. An empty list or map fits any other. */
export function either(shapes: readonly Schema[]): Schema {
  const [first = ANY, ...others] = shapes;
  if (!others.every(({ type }) => type === first.type)) return ANY;
  const [full = first, ...rest] = shapes.filter((shape) => shape !== EMPTY_LIST && shape !== EMPTY_MAP);
  return rest.every((shape) => deepEqual(shape, full)) ? full : ofType(first.type as JsonType | undefined);
}

/** The items of a list, or the values of a map. */
export function valuesOf(shape: Schema): Schema {
  if (shape.type === 'array') return itemsOf(shape);
  const fields = Object.values(propertiesOf(shape)).map((field) => asObject(field) ?? ANY);
  const others = fieldOf(shape, '');
  return either(others ? [...fields, others] : fields);
}

/** The indexes of a list, or the keys of a map. */
export const keysOf = (shape: Schema): Schema =>
  shape.type === 'array' ? INTEGER : shape.type === 'object' && shape !== COMPUTED_MAP ? TEXT : ANY;

/** What `merge()` gives. It is known only where all the fields of both maps are. */
export function merged(a: Schema, b: Schema): Schema {
  if (a === EMPTY_MAP || b === EMPTY_MAP) return either([a, b]);
  if (![a, b].every((shape) => shape.properties && !fieldOf(shape, ''))) return ofType('object');
  const fields = Object.keys({ ...propertiesOf(a), ...propertiesOf(b) }).map((key) => {
    const layers = [fieldOf(a, key), fieldOf(b, key)].filter((layer) => layer !== undefined);
    const [first = ANY, second] = layers;
    return [key, first.type === 'object' && second?.type === 'object' ? merged(first, second) : either(layers)];
  });
  return withFields(Object.fromEntries(fields));
}

/** Undefined if there can be no such member. A block reads alike as an object and as a list of one. */
export function memberOf(shape: Schema, key: string | number): Schema | undefined {
  if (isScalar(shape)) return undefined;
  if (shape.type === 'array') return typeof key === 'number' ? itemsOf(shape) : memberOf(itemsOf(shape), key);
  if (key === 0) return shape.additionalProperties ? ANY : shape;
  return fieldOf(shape, String(key)) ?? (shape.type === undefined && !shape.properties ? ANY : undefined);
}

const WORDS: Record<string, string> = {
  string: 'text',
  integer: 'an integer',
  number: 'a number',
  boolean: 'a boolean',
  array: 'a list',
  object: 'a map',
};

export const wordFor = ({ type }: Schema): string => WORDS[String(type)] ?? 'an integer or text';

/** Says that `owner`, which has the shape, has no such member. */
export function unknownField(owner: string, shape: Schema, key: string | number, mayBeAbsent: boolean): Remark {
  const block = shape.type === 'array' ? itemsOf(shape) : shape;
  const name = String(key);
  const kind = block === shape ? wordFor(shape) : 'a list of plain values';
  const statement = isScalar(block) ? `${owner} is ${kind}, and has no field ${name}` : `${owner} has no field ${name}`;
  return unknownName('UnknownField', statement, { name, known: Object.keys(propertiesOf(block)), mayBeAbsent });
}
