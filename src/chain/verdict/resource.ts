import type { Hold, Phase } from '../../api/feedback.ts';
import { workInProgressOf } from '../../health/busy.ts';
import { NO_SIGNAL } from '../../health/general/convention.ts';
import { conditionOf, isPaused, metadataOf } from '../../kube/object.ts';
import type { ChangeRecord } from '../../memory/record.ts';
import { timeOf } from '../../util/duration.ts';
import type { Call } from '../call.ts';
import type { CurrentEdit } from '../claim/edit.ts';
import { unverifiedByCondition } from '../evidence/nested.ts';
import { applied, type Outcome, outcome } from '../reasons.ts';
import { showsEarlierFailure } from '../record/failure.ts';
import { type Existing, waitingSince } from '../resource.ts';
import type { State } from '../state/state.ts';
import { evidenceByDeadline, silenceByDeadline } from './deadline.ts';

/** A controller that reports at all has done so by then. */
const FIRST_STATUS_MS = 120_000;

const UNWRITTEN = {
  Creating: outcome('AwaitingApply', 'it has not been created'),
  Writing: outcome('AwaitingApply', 'the change has not been written'),
  Rejected: outcome('ApplyRejected'),
  Flapping: outcome('NeverSettles', 'its desired content'),
};

const PHASE_OF_HOLD: Record<Hold['cause'], Phase> = {
  Awaited: 'Progressing',
  NotYet: 'Progressing',
  Broken: 'Failed',
  NotWanted: 'Unverified',
  Kept: 'Applied',
};

/** The verdict on a resource, a status field or a connection key that is not as the Input asks. */
export function outcomeOfHold({ cause, reason, message }: Hold, edit: CurrentEdit): Outcome {
  const phase = PHASE_OF_HOLD[cause];
  return { phase: phase === 'Progressing' && edit.isOverdue() ? 'Unverified' : phase, reason, message };
}

/** The verdict on a resource that the API server does not hold as it is desired. */
export function outcomeOfState(state: Exclude<State, { is: 'Written' }>, edit: CurrentEdit): Outcome {
  if (state.is === 'Removing') return state.stays ? outcome('ComposedLater') : outcome('Removing', 'being deleted');
  return state.is === 'Held' ? outcomeOfHold(state.hold, edit) : UNWRITTEN[state.is];
}

interface Facts {
  resource: Existing;
  record: ChangeRecord;
  /** What the rule of its family says. */
  evidence: Outcome | undefined;
  /** Its last change has been Applied. */
  isOver: boolean;
  call: Call;
}

function byHealth(phase: Outcome['phase'], { health: { reason, message, quote } }: Existing): Outcome {
  return { phase, reason, message, quote };
}

/** The verdict on a resource that is written is that of the first row which gives one. */
const ROWS: readonly ((facts: Facts) => Outcome | false | undefined)[] = [
  (facts) => isPausedByCrossplane(facts) && outcome('Paused', 'it'),
  (facts) => hasEarlierFailure(facts) && { ...outcome('AwaitingRetry'), quote: facts.resource.health.quote },
  ({ resource: it }) => it.health.healthy === 'False' && byHealth('Failed', it),
  ({ resource: it }) => it.health.healthy !== 'True' && it.health.reason === 'Paused' && byHealth('Paused', it),
  // A nested XR that has given up waiting still looks unhealthy, or at work.
  ({ evidence, resource }) =>
    evidence?.reason === 'NestedUnverified' ? evidence : unverifiedByCondition(resource, evidence),
  (facts) => hasNoHealthSignal(facts) && byHealth('Unverified', facts.resource),
  ({ resource: it, call }) =>
    it.health.healthy !== 'True' && (silenceByDeadline(it, call) || byHealth('Progressing', it)),
  ({ evidence, resource, call }) =>
    evidence &&
    evidence.phase !== 'Applied' &&
    evidence.phase !== 'Unverified' &&
    evidenceByDeadline(evidence, resource, call),
  (facts) => !facts.isOver && byOwnWord(facts),
  ({ record }) => record.inert && record.inert !== 'NoUpdatePolicy' && outcome(record.inert),
  ({ record, evidence }) => evidence ?? (record.unproven && outcome('NoEvidence')),
];

export function outcomeOfWritten(facts: Facts): Outcome {
  const result =
    ROWS.reduce<Outcome | false | undefined>((found, row) => found || row(facts), false) || applied('Written');
  if (result.evidence) return result;
  // Nothing is in effect for as long as something holds it back. Beside a failure, Synced flips at every retry.
  const evidence = (facts.resource.health.healthy !== 'False' && facts.evidence?.evidence) || 'Written';
  return { ...result, evidence: evidence === 'Confirmed' ? 'Acknowledged' : evidence };
}

function isPausedByCrossplane({ resource: { observed } }: Facts): boolean {
  return isPaused(observed) || conditionOf(observed, 'Synced')?.reason === 'ReconcilePaused';
}

/** A failure stands until the next operation ends, which for an edit that mends it can take an hour. */
function hasEarlierFailure({ resource, record }: Facts): boolean {
  if (resource.health.healthy !== 'False') return false;
  return showsEarlierFailure(resource, record) && !resource.rules.isOverdue(record.since);
}

/** A resource can be healthy, and show every new value, while it says that work on it is still running. */
function byOwnWord({ resource, call }: Facts): Outcome | undefined {
  const work = workInProgressOf(resource.observed);
  if (!work) return undefined;
  const isLate = resource.rules.isOverdue(waitingSince(resource, call));
  return { ...outcome(isLate ? 'StillBusy' : 'WorkInProgress', work.message), quote: work.quote };
}

function hasNoHealthSignal({ resource: { observed, health }, evidence, call }: Facts): boolean {
  if (health.reason !== NO_SIGNAL || evidence?.phase === 'Progressing') return false;
  const age = call.now.getTime() - timeOf(metadataOf(observed).creationTimestamp);
  return !(call.isLive && age < FIRST_STATUS_MS);
}
