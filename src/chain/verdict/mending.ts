import type { Health } from '../../api/feedback.ts';
import { readRecord } from '../../memory/record.ts';
import { asString } from '../../util/json.ts';
import type { Call } from '../call.ts';
import { hasJustSucceeded } from '../provider/failures.ts';
import type { Outcome } from '../reasons.ts';
import { showsEarlierFailure } from '../record/failure.ts';
import type { Existing } from '../resource.ts';
import type { State } from '../state/state.ts';

// An edit that mends a failure passes through several states within seconds. Each that showed in a condition would
// cost the XR two writes or more, so they all read the same.

const MENDING: Health = {
  healthy: 'Unknown',
  reason: 'AwaitingRetry',
  message: 'its last failure is from before the latest change',
};

/** The last report stands from the provider's success until the read that follows it. */
export function heldThroughRead(outcome: Outcome, { name, observed }: Existing, { memory, now }: Call): Outcome {
  const last = outcome.reason === 'AwaitingProvider' ? memory.reportOn(name).value : undefined;
  const message = last?.reason === 'AwaitingRetry' ? asString(last.message) : undefined;
  if (message === undefined || !hasJustSucceeded(observed, now)) return outcome;
  return { phase: 'Progressing', reason: 'AwaitingRetry', evidence: 'Written', message };
}

/** The health to report. From the call that sends a mending edit, the old failure no longer counts against it. */
export function reportedHealthOf(resource: Existing, state: State, { reason }: Outcome): Health {
  const { health } = resource;
  const isSendingMend =
    state.is === 'Writing' &&
    health.healthy === 'False' &&
    showsEarlierFailure(resource, readRecord(state.stamps.witness));
  return isSendingMend || reason === 'AwaitingRetry' ? MENDING : health;
}
