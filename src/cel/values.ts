import { isUtf8 } from 'node:buffer';
import type { ProblemReason } from '../api/reasons.ts';
import { isObject, type Json, type JsonObject, type Path } from '../util/json.ts';
import { Double, fitsInt, fitsUint, OPTIONAL_NULL, Scalar, Uint } from './scalars.ts';

/**
 * What an expression computes with. Maps and lists are the request's own, unconverted, so a number in them is bare
 * until it is read: then it is a bigint or a Double. Undefined is the empty optional.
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
    readonly reason: ProblemReason = 'BrokenExpression',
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

export const isMap = (value: Value): value is JsonObject =>
  isObject(value) && !(value instanceof Scalar || value instanceof Uint8Array || value instanceof Table);

export const isNull = (value: Value): boolean => value === undefined || value === null || value === OPTIONAL_NULL;

export function typeOf(value: Value): string {
  if (typeof value === 'string') return 'string';
  if (typeof value === 'bigint') return 'int';
  if (typeof value === 'boolean') return 'bool';
  if (typeof value === 'number') return typeOf(numberFromData(value));
  if (value === undefined || value === null) return 'null';
  if (value instanceof Scalar) return value.type;
  return Array.isArray(value) ? 'list' : value instanceof Uint8Array ? 'bytes' : 'map';
}

export const cannotTake = (name: string, values: Value[]): Mistake =>
  new Mistake(`${name} cannot take ${values.map(typeOf).join(' and ')}`);

export function checkedInt(value: bigint): bigint {
  if (fitsInt(value)) return value;
  throw new Mistake('the result is out of the range of an int');
}

export function checkedUint(value: bigint): Uint {
  if (fitsUint(value)) return new Uint(value);
  throw new Mistake('the result is out of the range of a uint');
}

export const wrongType = (wanted: string, value: Value): Mistake =>
  new Mistake(`must give ${wanted}, but gives a value of type ${typeOf(value)}`);

export function textOf(value: Value): string {
  if (typeof value === 'string') return value;
  if (value instanceof Uint8Array) {
    if (isUtf8(value)) return Buffer.from(value).toString();
    throw new Mistake('bytes that are not UTF-8 are not text; use base64Encode()');
  }
  if (isNull(value) || Array.isArray(value) || isMap(value))
    throw new Mistake(`a ${typeOf(value)} is not text; use toJson() or join()`);
  return String(value);
}

export const bytesOf = (value: Value): Buffer => Buffer.from(value instanceof Uint8Array ? value : textOf(value));

/** Text where the bytes are UTF-8, so that a binary key survives being passed on. */
export const decoded = (bytes: Uint8Array): Value => (isUtf8(bytes) ? Buffer.from(bytes).toString() : bytes);

export const isEmpty = (value: Value): boolean => isNull(value) || value === '';

/** JSON has one kind of number, so a whole one is read as an integer. */
export const numberFromData = (value: number): Value =>
  Number.isSafeInteger(value) ? BigInt(value) : new Double(value);

/** Any value but a list or a map. */
export function scalarToJson(value: Value): Json | undefined {
  if (value instanceof Uint8Array) return Buffer.from(value).toString('base64');
  if (value instanceof Double || value instanceof Uint) return scalarToJson(value.value);
  if (value instanceof Scalar) return value === OPTIONAL_NULL ? null : value.toString();
  if (typeof value === 'number' && !Number.isFinite(value)) throw new Mistake('the number is not finite');
  if (typeof value !== 'bigint') return value as Json | undefined;
  if (!Number.isSafeInteger(Number(value))) throw new Mistake('the integer is too large for JSON; use string()');
  return Number(value);
}
