import type { Activity } from '../../health/busy/words.ts';
import { workInProgressOf } from '../../health/busy.ts';
import { interruptionOf } from '../../health/crossplane/interruption.ts';
import { NO_SIGNAL } from '../../health/general/convention.ts';
import { conditionOf, isPaused, metadataOf, nameOf } from '../../kube/object.ts';
import { asString } from '../../util/json.ts';
import type { Call } from '../call.ts';
import { LONG_AGO, latestOf, needsOf, type Proof } from '../change.ts';
import type { Progress } from '../kinds/kind.ts';
import { mentionsIn } from '../mentions.ts';
import { type Finding, type Outcome, type Stop, stop, waitFor, waitIn, wordsOf } from '../reasons.ts';
import type { Existing } from '../resource.ts';
import { isOfData } from '../witness/values.ts';
import { withDeadline } from './deadline.ts';
import { findingsOf } from './needs.ts';

// The verdict on a resource that the API server holds as it is desired.

/** A controller that reports at all has done so by then. */
const FIRST_STATUS_SECONDS = 120;

/** The one place that gives Applied. It takes a proof, and checks what has to hold under every kind. */
function applied(proof: Proof, { change }: Existing, failure: Stop | undefined): Outcome {
  if (failure || (change.is === 'Open' && proof !== 'Accepted'))
    throw new Error('a change was called Applied without proof');
  return { phase: 'Applied', evidence: proof === 'Accepted' ? 'Written' : proof, ...wordsOf(proof) };
}

/** `resource.change` has been brought up to date. */
export function verdictOn(resource: Existing, call: Call): Outcome {
  const { change, kind, rules, observed } = resource;
  const progress = { proof: change.is === 'Proven' ? change.by : undefined, isOver: isChangeOver(resource, call) };
  const failure = failureOf(resource, call);
  const word = wordOf(resource, progress, call);
  const obstacle =
    byFailure(failure, resource, call) ?? byHealth(word, resource) ?? byProgress(word, progress, resource, call);
  if (!obstacle)
    return applied(progress.proof === 'Accepted' || typeof word !== 'string' ? 'Accepted' : word, resource, failure);

  // A resource cannot have been waited for before it existed.
  const since = latestOf(call.edit.waitingSince, asString(metadataOf(observed).creationTimestamp));
  // A controller's silence goes back to the change, however often the XR has been edited since.
  const isSilent = !obstacle.phase && obstacle.end.reason === 'ControllerSilent' && change.is === 'Open';
  const outcome = withDeadline(isSilent ? { since: change.since, ...obstacle } : obstacle, rules.deadline, since, call);
  // Beside a failure the change stays open, as its record is what excuses that.
  if (outcome.phase === 'Unverified' && call.edit.isAccepted && !failure)
    return { ...applied('Accepted', resource, failure), isTimedByEdit: outcome.isTimedByEdit };
  // Beside a failure, Synced flips at every retry, and each flip would be a write to the XR.
  const isSeen =
    !failure &&
    !kind.isSilent(observed) &&
    word !== 'Written' &&
    !kind.silenceOf(resource) &&
    !needsOf(change).some(isOfData);
  return { ...outcome, evidence: isSeen ? 'Acknowledged' : 'Written' };
}

/** The status may be older than the resource, so it also has to cover the edit that the stamps name. */
function isChangeOver({ name, stamps, record, rules }: Existing, { memory }: Call): boolean {
  const applied = memory.feedback ? (memory.feedback.applied?.compositeGeneration ?? 0) : Number.POSITIVE_INFINITY;
  const hasVerdict =
    record.change.is !== 'Open' && (stamps.edit.compositeGeneration ?? 0) <= applied && memory.wasApplied(name);
  return hasVerdict || rules.accepts('Written');
}

/** A health rule says whether the resource works. It cannot make a refused change count as applied. */
export function failureOf(resource: Existing, { input, now }: Call): Stop | undefined {
  const { health, kind, rules } = resource;
  const isRuled = input.health.length > 0 && !rules.accepts('Written');
  const failure = health.healthy === 'False' ? health : isRuled && kind.refusalOf(resource, now);
  return failure
    ? { phase: 'Failed', reason: failure.reason, message: failure.message, quote: failure.quote }
    : undefined;
}

/** What the controller says, unless a rule passes that over. */
function wordOf(resource: Existing, progress: Progress, call: Call): Proof | Finding {
  const word = resource.kind.conclude(resource, progress, call);
  if (!resource.rules.accepts('Written')) return word;
  return typeof word !== 'string' && word.phase && word.outranksHealth && resource.health.healthy !== 'True'
    ? word
    : 'Written';
}

function byFailure(failure: Stop | undefined, resource: Existing, call: Call): Finding | undefined {
  const { observed, change, kind } = resource;
  if (isPaused(observed) || conditionOf(observed, 'Synced')?.reason === 'ReconcilePaused') return stop('Paused', 'it');
  return failure && ((change.is === 'Open' && kind.excuse(failure, change, resource, call)) || failure);
}

function byHealth(word: Proof | Finding, resource: Existing): Finding | undefined {
  const { health, kind, observed } = resource;
  const words = { reason: health.reason, message: health.message, quote: health.quote };
  if (health.healthy !== 'True' && health.reason === 'Paused') return { phase: 'Paused', ...words };
  if (typeof word !== 'string' && word.phase && word.outranksHealth) return word;
  if (health.healthy === 'True') return undefined;
  if (health.reason === NO_SIGNAL && (typeof word === 'string' || word.phase)) {
    const since = asString(metadataOf(observed).creationTimestamp) ?? LONG_AGO;
    return { ...waitIn(words), since, grace: FIRST_STATUS_SECONDS };
  }
  const end = { quote: health.quote, ...stop('NeverHealthy', health.message) };
  return { ...(kind.silenceOf(resource) ?? { end }), ...words };
}

/** A wait that is still on comes before any verdict, as it may yet bring the proof. */
function byProgress(word: Proof | Finding, { isOver }: Progress, resource: Existing, call: Call): Finding | undefined {
  const { change, observed } = resource;
  const { awaited, unproven } = change.is === 'Open' ? findingsOf(change, resource, call) : {};
  const said = typeof word === 'string' ? undefined : word;
  const isSilent = said && !said.phase && said.end.reason === 'ControllerSilent';
  if (awaited) {
    const outage = interruptionOf(observed);
    const words = outage?.quote && { quote: outage.quote, ...wordsOf('AwaitingRecovery', outage.message) };
    return { ...awaited, end: isSilent ? said.end : awaited.end, ...words };
  }
  if (said && said.phase !== 'Unverified') return said;

  // A resource can be healthy, and show every new value, while it says that work on it is still running.
  const work = isOver ? undefined : workInProgressOf(observed);
  return work ? findingOfWork(work, resource, call) : (said ?? unproven);
}

function findingOfWork(
  { message, quote, needsMount, endIsNeverShown }: Activity,
  { observed }: Existing,
  { composed }: Call,
): Finding {
  const isNamed = () =>
    [...composed.resources.values()].some(({ object }) =>
      mentionsIn(object).some(({ name, isLoose }) => !isLoose && name === nameOf(observed)),
    );
  if (endIsNeverShown || (needsMount && !isNamed())) return { quote, ...stop('WorkUnseen', message) };
  const reason = interruptionOf(observed)?.quote ? 'AwaitingRecovery' : 'WorkInProgress';
  return { quote, ...waitFor(reason, message, { quote, ...stop('StillBusy', message) }) };
}
