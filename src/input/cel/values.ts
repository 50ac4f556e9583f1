import { isObject, type Json, type JsonObject, type Path } from '../../util/json.ts';

/**
 * What an expression computes with. Maps and lists are the request's own, unconverted; integers are bigints once read.
 * Undefined is the empty optional. Other objects are the CEL library's: timestamps, durations, types and uints.
 */
export type Value = undefined | null | boolean | bigint | number | string | Uint8Array | Value[] | ValueMap | object;
export type ValueMap = { [key: string]: Value };

/** Data that is not there yet. Thrown, but no Error: gaps are routine, and a stack trace is costly. */
export class Gap {
  /** `data` is what is awaited, as a user would write it. `path` is the same, where it starts at a variable. */
  constructor(
    readonly data: string,
    readonly path?: Path,
  ) {}
}

/** A fault of the Input. Its message never quotes a value, which could be a secret. */
export class Mistake {
  constructor(
    readonly message: string,
    readonly reason = 'BrokenExpression',
  ) {}
}

export const isFailure = (thrown: unknown): thrown is Gap | Mistake =>
  thrown instanceof Gap || thrown instanceof Mistake;

/** The value, or the failure in its place. */
export function attempt<T>(compute: () => T): T | Gap | Mistake {
  try {
    return compute();
  } catch (thrown) {
    if (isFailure(thrown)) return thrown;
    if (thrown instanceof RangeError) return new Mistake('it is too large or nested too deeply', 'LimitExceeded');
    throw thrown;
  }
}

/** A map whose entries are only worked out when read. */
export class Table {
  constructor(
    readonly get: (key: string) => Value,
    readonly keys: () => Iterable<string>,
  ) {}
}

/** Stands where a resource holds a value that came from a secret. */
export const CONCEALED: JsonObject = Object.freeze({});

export const SECRET_OUT_OF_SCOPE = new Mistake(
  'connection details and Secret data may be read only in connectionDetails and in the template of a resource, outside its metadata',
  'SecretOutOfScope',
);

export function isMap(value: Value): value is JsonObject {
  if (!isObject(value) || value instanceof Uint8Array || value instanceof Date || value instanceof Table) return false;
  // The library's own types have a tag or a spelling; a user's keys hold no functions.
  return typeof value.toString !== 'function' || value.toString === Object.prototype.toString;
}

export function typeOf(value: Value): string {
  if (value === undefined || value === null) return 'null';
  if (Array.isArray(value)) return 'list';
  if (value instanceof Uint8Array) return 'bytes';
  if (value instanceof Date) return 'timestamp';
  if (typeof value === 'object') return isMap(value) ? 'map' : 'value';
  return SCALAR_TYPES[typeof value] ?? 'string';
}

const SCALAR_TYPES: Record<string, string> = { boolean: 'bool', bigint: 'int', number: 'double' };

export const wrongType = (wanted: string, value: Value): Mistake =>
  new Mistake(`must give ${wanted}, but gives a value of type ${typeOf(value)}`);

export function textOf(value: Value): string {
  if (typeof value === 'string') return value;
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  if (value instanceof Date) return value.toISOString().replace('.000Z', 'Z');
  if (value === undefined || value === null || Array.isArray(value) || isMap(value))
    throw new Mistake(`a ${typeOf(value)} is not text; use toJson() or join()`);
  return String(value);
}

export const bytesOf = (value: Value): Buffer => Buffer.from(value instanceof Uint8Array ? value : textOf(value));

/** Text where the bytes are UTF-8, so that a binary key survives being passed on. */
export function decoded(bytes: Uint8Array): Value {
  const text = Buffer.from(bytes).toString();
  return text.includes('\uFFFD') ? bytes : text;
}

export const isEmpty = (value: Value): boolean => value === undefined || value === null || value === '';

/** JSON has one kind of number, so a whole one is read as an integer. */
export const numberFromData = (value: number): Value => (Number.isSafeInteger(value) ? BigInt(value) : value);

/** Any value but a list or a map. */
export function scalarToJson(value: Value): Json | undefined {
  if (value instanceof Uint8Array) return Buffer.from(value).toString('base64');
  if (typeof value === 'object' && value !== null)
    return typeof value.valueOf() === 'bigint' ? scalarToJson(value.valueOf()) : textOf(value);
  if (typeof value === 'number' && !Number.isFinite(value)) throw new Mistake('the number is not finite');
  if (typeof value !== 'bigint') return value as Json | undefined;
  if (!Number.isSafeInteger(Number(value))) throw new Mistake('the integer is too large for JSON; use string()');
  return Number(value);
}
