import { fitsInt, magnitudeOf, Ordered, signOf } from './scalars.ts';
import { Mistake } from './values.ts';

export const MILLISECOND = 1_000_000n;
export const SECOND = 1_000n * MILLISECOND;
export const MINUTE = 60n * SECOND;
export const HOUR = 60n * MINUTE;

const FIRST_SECOND = -62_135_596_800n;
const LAST_SECOND = 253_402_300_799n;

/** `.25` for a quarter of a second, and nothing for none. */
const fractionOf = (nanos: bigint): string => `.${String(nanos).padStart(9, '0')}`.replace(/\.?0*$/, '');

abstract class Nanoseconds extends Ordered {
  constructor(readonly nanos: bigint) {
    super();
  }

  compareTo(other: this): number {
    return signOf(this.nanos - other.nanos);
  }
}

export class Duration extends Nanoseconds {
  constructor(nanos: bigint) {
    super(nanos);
    if (!fitsInt(nanos)) throw new Mistake('the duration is out of range, which is 292 years either way');
  }

  get type(): string {
    return 'duration';
  }

  toString(): string {
    const nanos = magnitudeOf(this.nanos);
    return `${this.nanos < 0n ? '-' : ''}${nanos / SECOND}${fractionOf(nanos % SECOND)}s`;
  }
}

export class Timestamp extends Nanoseconds {
  /** Since 1970, rounded down. */
  readonly seconds: bigint;

  constructor(nanos: bigint) {
    super(nanos);
    this.seconds = nanos / SECOND - (nanos % SECOND < 0n ? 1n : 0n);
    if (this.seconds < FIRST_SECOND || this.seconds > LAST_SECOND)
      throw new Mistake('the timestamp is out of range, which is the years 1 to 9999');
  }

  get type(): string {
    return 'timestamp';
  }

  get nanosOfSecond(): bigint {
    return this.nanos - this.seconds * SECOND;
  }

  toString(): string {
    return `${new Date(Number(this.seconds) * 1000).toISOString().slice(0, 19)}${fractionOf(this.nanosOfSecond)}Z`;
  }
}
