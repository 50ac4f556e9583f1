import { NO_SIGNAL } from '../../health/general/convention.ts';
import { conditionOf, isPaused, metadataOf } from '../../kube/object.ts';
import { type ChangeRecord, isOpen } from '../../memory/record.ts';
import { asString } from '../../util/json.ts';
import { isUnrepeatedFailure } from '../evidence/provider.ts';
import { type Call, type Existing, isOverdue } from '../resource.ts';
import type { State } from '../state/state.ts';
import { applied, type Outcome, outcome } from './reasons.ts';

/** A controller that reports at all has done so by then. */
const FIRST_STATUS_MS = 120_000;

const UNWRITTEN = {
  Creating: outcome('AwaitingApply', 'it has not been created'),
  Writing: outcome('AwaitingApply', 'the change has not been written'),
  Rejected: outcome('ApplyRejected'),
  Flapping: outcome('NeverSettles', 'its desired content'),
};

/** The verdict on a resource that the API server does not hold as it is desired. */
export function outcomeOfState(state: Exclude<State, { is: 'Written' }>): Outcome {
  if (state.is === 'Removing') return outcome(state.stays ? 'ComposedLater' : 'Removing');
  if (state.is !== 'Held') return UNWRITTEN[state.is];
  const { cause, reason, message } = state.hold;
  return { phase: cause === 'Broken' ? 'Failed' : 'Progressing', reason, message };
}

interface Facts {
  resource: Existing;
  record: ChangeRecord;
  /** What the rule of its family says. */
  evidence: Outcome | undefined;
  call: Call;
}

function byHealth(phase: Outcome['phase'], { health: { reason, message, quote } }: Existing): Outcome {
  return { phase, reason, message, quote };
}

/** The verdict on a resource that is written is that of the first row which gives one. */
const ROWS: readonly ((facts: Facts) => Outcome | false | undefined)[] = [
  (facts) => isPausedByCrossplane(facts) && outcome('Paused', 'it'),
  (facts) => hasEarlierFailure(facts) && outcome('AwaitingRetry'),
  ({ resource: it }) => it.health.healthy === 'False' && byHealth('Failed', it),
  ({ resource: it }) => it.health.healthy !== 'True' && it.health.reason === 'Paused' && byHealth('Paused', it),
  (facts) => hasNoHealthSignal(facts) && byHealth('Unverified', facts.resource),
  ({ resource: it }) => it.health.healthy !== 'True' && byHealth('Progressing', it),
  ({ evidence }) => evidence?.phase !== 'Applied' && evidence,
  ({ record }) => record.inert && record.inert !== 'NoUpdatePolicy' && outcome(record.inert),
  ({ record, evidence }) => evidence ?? (record.unproven && outcome('NoEvidence')),
];

export function outcomeOfWritten(facts: Facts): Outcome {
  const result =
    ROWS.reduce<Outcome | false | undefined>((found, row) => found || row(facts), false) || applied('Written');
  if (result.evidence) return result;
  // Nothing is in effect for as long as something holds it back.
  const evidence = facts.evidence?.evidence ?? 'Written';
  return { ...result, evidence: evidence === 'Confirmed' ? 'Acknowledged' : evidence };
}

function isPausedByCrossplane({ resource: { observed } }: Facts): boolean {
  return isPaused(observed) || conditionOf(observed, 'Synced')?.reason === 'ReconcilePaused';
}

/** An asynchronous failure stands until the next operation ends, which for an edit that mends it can take an hour. */
function hasEarlierFailure({ resource: { observed, health, rules }, record, call }: Facts): boolean {
  if (health.healthy !== 'False' || !isOpen(record)) return false;
  return isUnrepeatedFailure(observed, record.failure) && !isOverdue(record.since, rules, call);
}

function hasNoHealthSignal({ resource: { observed, health }, evidence, call }: Facts): boolean {
  if (health.reason !== NO_SIGNAL || evidence?.phase === 'Progressing') return false;
  const age = call.now.getTime() - Date.parse(asString(metadataOf(observed).creationTimestamp) ?? '');
  return !(call.isLive && age < FIRST_STATUS_MS);
}
