import { abridged, oneLine } from '../secrets/quote.ts';
import { listOf } from '../util/words.ts';
import type { Wording } from './messages.ts';

const MOST_CLAUSES = 5;
const MOST_NAMES = 5;
export const LONGEST_MESSAGE = 800;

/** The stages of every edit. Naming each in a condition would cost the XR a write for each. */
const ROUTINE = new Set([
  'AwaitingApply',
  'AwaitingController',
  'AwaitingProvider',
  'AwaitingRetry',
  'AwaitingCache',
  'AwaitingNested',
  'AwaitingRollout',
  'WorkInProgress',
  'Creating',
  'Missing',
]);

export interface Trouble {
  /** The resource's name. Absent where the XR or the Claim itself is the cause. */
  name?: string;
  cause: { reason: string; message: string; quote?: string };
}

/**
 * One line that names the troubled resources in the order given, those with one cause together. `isBrief` leaves the
 * routine stages to status.feedback.
 */
export function describeTrouble(troubles: readonly Trouble[], word: Wording, isBrief: boolean): string {
  const groups = new Map<string, { cause?: Trouble['cause']; names: string[] }>();
  for (const { name, cause } of troubles) {
    const isLeftOut = isBrief && ROUTINE.has(cause.reason);
    const key = isLeftOut ? '' : `${cause.message}\n${cause.quote}`;
    const group = groups.get(key) ?? { cause: isLeftOut ? undefined : cause, names: [] };
    groups.set(key, group);
    if (name !== undefined) group.names.push(name);
  }
  const all = [...groups.values()];
  const clauses = all.slice(0, MOST_CLAUSES).map(({ cause, names }) => {
    const who = listOf(names, MOST_NAMES);
    return abridged(oneLine(cause ? `${who}${who && ': '}${word(cause)}` : `waiting for ${who}`), LONGEST_MESSAGE);
  });
  const others = all.slice(MOST_CLAUSES).flatMap(({ names }) => names).length;
  return [...clauses, ...(others > 0 ? [`and ${others} more`] : [])].join('; ');
}
