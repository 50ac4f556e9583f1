/** A value that is neither a list nor a map, and that JavaScript has no type for. */
export abstract class Scalar {
  /** Its name in signatures and messages. */
  abstract get type(): string;

  /** The same for equal values of one type, and for no others. */
  get identity(): string {
    return this.toString();
  }

  abstract toString(): string;
}

/** A scalar that can be sorted among those of its own type. */
export abstract class Ordered extends Scalar {
  /** -1, 0 or 1. */
  abstract compareTo(other: this): number;
}

export class Uint extends Scalar {
  constructor(readonly value: bigint) {
    super();
  }

  get type(): string {
    return 'uint';
  }

  toString(): string {
    return String(this.value);
  }
}

/** A bare number is JSON data, where 3.0 is read as the integer 3. In this wrapper it stays a double. */
export class Double extends Scalar {
  constructor(readonly value: number) {
    super();
  }

  get type(): string {
    return 'double';
  }

  toString(): string {
    return Object.is(this.value, -0) ? '-0' : String(this.value);
  }
}

/** What `type()` gives. */
export class Type extends Scalar {
  constructor(readonly name: string) {
    super();
  }

  get type(): string {
    return 'type';
  }

  toString(): string {
    return this.name;
  }
}

class OptionalNull extends Scalar {
  get type(): string {
    return 'null';
  }

  toString(): string {
    return 'null';
  }
}

/** `optional.of(null)`. Any other optional is its own value, but a bare null counts as an empty one. */
export const OPTIONAL_NULL: Scalar = new OptionalNull();

export type Numeric = bigint | Uint | Double;

export const isNumeric = (value: unknown): value is Numeric =>
  typeof value === 'bigint' || value instanceof Double || value instanceof Uint;

export const amountIn = (value: Numeric): bigint | number => (typeof value === 'bigint' ? value : value.value);

export const fitsInt = (value: bigint): boolean => BigInt.asIntN(64, value) === value;
export const fitsUint = (value: bigint): boolean => BigInt.asUintN(64, value) === value;

export const signOf = (difference: bigint | number): number => (difference > 0 ? 1 : difference < 0 ? -1 : 0);
export const magnitudeOf = (value: bigint): bigint => (value < 0n ? -value : value);
