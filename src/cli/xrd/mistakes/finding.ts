import { distance } from 'fastest-levenshtein';
import type { Path } from '../../../util/json.ts';
import { nearest } from '../../../util/nearest.ts';

export const REASONS = [
  'BrokenFile',
  'InvalidInput',
  'UnknownField',
  'UnknownResource',
  'RefusedValue',
  'WrongScope',
  'UnmatchedRule',
  'CircularOrder',
  'UndeclaredField',
  'MistypedField',
  'BlocksFlux',
  'UnpublishedDetails',
  'MissingRights',
  'NotRolled',
  'ReleaseWithoutWait',
  'NoWhenFalse',
  'NameFromIndex',
  'NotAPipeline',
  'LaterStep',
  'NoReadiness',
] as const;

export interface Remark {
  reason: (typeof REASONS)[number];
  message: string;
  /** The author may have meant it, so it leaves the exit code alone. */
  isWarning?: boolean;
}

/** A remark on a place in a manifest, or in an Input. */
export interface Finding extends Remark {
  path: Path;
  /** In text of several lines, what stands on the line in question. */
  words?: string;
}

export const isSlipOf = (name: string, meant: string): boolean =>
  distance(name.toLowerCase(), meant.toLowerCase()) <= Math.min(2, name.length * 0.7);

/** A name that is none of the `known` ones. A slip of one of them is a problem even where the name may be absent. */
export function unknownName(
  reason: Remark['reason'],
  statement: string,
  { name, known, mayBeAbsent }: { name: string; known: Iterable<string>; mayBeAbsent: boolean },
): Remark {
  const near = nearest(name, known);
  const isSlip = near !== undefined && isSlipOf(name, near);
  const message = near === undefined ? statement : `${statement}; the nearest is ${near}`;
  return { reason, message, isWarning: mayBeAbsent && !isSlip };
}
