/** A value that is neither a list nor a map, and that JavaScript has no type for. */
export abstract class Scalar {
  /** Its name in CEL. */
  abstract get type(): string;

  /** The same for equal values of one type, and for no others. */
  get identity(): string {
    return this.toString();
  }

  abstract toString(): string;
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
    return String(this.value);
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

export const fitsInt = (value: bigint): boolean => BigInt.asIntN(64, value) === value;
export const fitsUint = (value: bigint): boolean => BigInt.asUintN(64, value) === value;
