import type { Ordered } from '../scalars.ts';
import type { Library } from './library.ts';

/** The methods by which Kubernetes compares two values of a type. */
export const comparisonsOf = (type: string): Library => ({
  [`compareTo(${type}, ${type}): int`]: (_: unknown, a: Ordered, b: Ordered) => BigInt(a.compareTo(b)),
  [`isLessThan(${type}, ${type}): bool`]: (_: unknown, a: Ordered, b: Ordered) => a.compareTo(b) < 0,
  [`isGreaterThan(${type}, ${type}): bool`]: (_: unknown, a: Ordered, b: Ordered) => a.compareTo(b) > 0,
});
