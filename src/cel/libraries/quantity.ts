import type { Run } from '../run.ts';
import { Double, fitsInt, magnitudeOf, Ordered, signOf } from '../scalars.ts';
import { Mistake } from '../values.ts';
import { type Library, parsed } from './library.ts';
import { comparisonsOf } from './ordered.ts';

const ONE = 10n ** 9n;
const DECIMAL = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const BINARY = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];

/** Kubernetes caps a quantity with a binary suffix at the greatest int. */
const GREATEST_BINARY = (2n ** 63n - 1n) * ONE;

/** Keeps the arithmetic on any quantity quick. */
const MAX_LENGTH = 100;

class Quantity extends Ordered {
  constructor(
    /** In billionths, to which Kubernetes rounds up. */
    readonly nanos: bigint,
    readonly isBinary: boolean,
  ) {
    super();
  }

  get type(): string {
    return 'quantity';
  }

  override get identity(): string {
    return String(this.nanos);
  }

  get integer(): bigint | undefined {
    return this.nanos % ONE === 0n && fitsInt(this.nanos / ONE) ? this.nanos / ONE : undefined;
  }

  compareTo(other: this): number {
    return signOf(this.nanos - other.nanos);
  }

  plus(other: Quantity | bigint, sign: 1n | -1n): Quantity {
    const { nanos, isBinary } = typeof other === 'bigint' ? new Quantity(other * ONE, false) : other;
    return new Quantity(this.nanos + sign * nanos, this.nanos === 0n ? isBinary : this.isBinary);
  }

  /** With the largest suffix that leaves a whole number. */
  toString(): string {
    if (this.nanos === 0n) return '0';
    const isBinary = this.isBinary && this.nanos % ONE === 0n && magnitudeOf(this.nanos) >= 1024n * ONE;
    const [base, suffixes] = isBinary ? [1024n, BINARY] : [1000n, DECIMAL];
    let [amount, place] = [isBinary ? this.nanos / ONE : this.nanos, 0];
    for (; amount % base === 0n && place < suffixes.length - 1; place++) amount /= base;
    return `${amount}${suffixes[place]}`;
  }
}

function parseQuantity(run: Run, text: string): Quantity | undefined {
  run.spend(10);
  const form = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:([KMGTPE]i)|([numkMGTPE])|[eE]([+-]?\d{1,3}))?$/;
  const match = text.length <= MAX_LENGTH && form.exec(text);
  if (!match) return undefined;
  const [, sign, whole = '', fraction = '', binary = '', decimal = '', exponent = 0] = match;
  const power = 3 * DECIMAL.indexOf(decimal) + Number(exponent) - fraction.length;
  const scaled = BigInt(whole + fraction) * 1024n ** BigInt(BINARY.indexOf(binary)) * 10n ** BigInt(Math.max(0, power));
  const divisor = 10n ** BigInt(Math.max(0, -power));
  const roundedUp = (scaled + divisor - 1n) / divisor;
  const nanos = binary && roundedUp > GREATEST_BINARY ? GREATEST_BINARY : roundedUp;
  return new Quantity(sign === '-' ? -nanos : nanos, binary !== '');
}

const quantity = (run: Run, text: string): Quantity =>
  parsed(parseQuantity(run, text), 'a quantity is needed, such as 500m or 1.5Gi');

const operand = (run: Run, value: Quantity | bigint | string) =>
  typeof value === 'string' ? quantity(run, value) : value;

export const QUANTITY: Library = {
  ...comparisonsOf('quantity'),
  'quantity(string): quantity': quantity,
  'isQuantity(string): bool': (run, text: string) => parseQuantity(run, text) !== undefined,
  'sign(quantity): int': (_, { nanos }: Quantity) => BigInt(signOf(nanos)),
  'isInteger(quantity): bool': (_, { integer }: Quantity) => integer !== undefined,
  'asInteger(quantity): int': (_, { integer }: Quantity) => {
    if (integer === undefined) throw new Mistake('the quantity has a fraction, or is out of the range of an int');
    return integer;
  },
  'asApproximateFloat(quantity): double': (_, { nanos }: Quantity) => new Double(Number(`${nanos}e-9`)),
  'add(quantity, quantity|int|string): quantity': (run, a: Quantity, b) => a.plus(operand(run, b), 1n),
  'sub(quantity, quantity|int|string): quantity': (run, a: Quantity, b) => a.plus(operand(run, b), -1n),
};
