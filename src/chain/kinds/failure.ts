import type { Health } from '../../api/feedback.ts';
import { judgeResource } from '../../health/judge.ts';
import { statusOf } from '../../kube/object.ts';
import { digestOf } from '../../util/digest.ts';
import type { Hash, OpenChange } from '../change.ts';
import { type Stop, stop, type Timing, type Wait, waitFor } from '../reasons.ts';
import type { Existing } from '../resource.ts';

// A failure stands until the controller has tried again, so after an edit it is at first that of the spec before.

/** A controller that has seen the change has cleared the old failure by then, if the change mends it. */
const CLEARING_SECONDS = 60;

/** The failure that the built-in health rules see, whatever the user's rules say. */
export function unruledFailureOf({ name, observed }: Existing, now: Date): Health | undefined {
  const health = judgeResource(name, observed, [], undefined, now);
  return health.healthy === 'False' ? health : undefined;
}

/** Names whatever makes the resource unhealthy, so that a later call can tell whether it is still the same. */
export function failureNamesOf({ observed, health: { healthy, reason, quote = '', at } }: Existing): Hash[] {
  if (healthy !== 'False') return [];
  const status = statusOf(observed);
  const undated = digestOf([reason, quote, status.atProvider ?? status], 8);
  // A failure that has a time of its own stays the same while the rest of the status moves.
  return at === undefined ? [undated] : [digestOf([reason, quote, at], 8), undated];
}

/** Whether the resource shows the very failure that stood when the change was written. */
export const showsEarlierFailure = ({ earlier }: OpenChange, names: readonly (Hash | undefined)[]): boolean =>
  earlier.is !== 'Idle' && earlier.failure !== undefined && names.includes(earlier.failure);

/** Silence proves nothing, so this wait never ends in Failed. */
export const waitForRetry = ({ quote }: Stop, timing: Timing): Wait => ({
  quote,
  ...waitFor('AwaitingRetry', '', { quote, ...stop('RetryUnseen') }, timing),
});

/** For a controller that has seen the change, but may not have got round to the old failure yet. */
export const waitForClearing = (failure: Stop, { since }: OpenChange): Wait => ({
  ...waitForRetry(failure, { since, grace: CLEARING_SECONDS }),
  end: failure,
});
