import type { Feedback } from '../../api/feedback.ts';
import { countersOf } from '../../api/present-edit.ts';
import {
  conditionOf,
  generationOf,
  isPaused,
  type KubeObject,
  kindOf,
  metadataOf,
  nameOf,
  resourceVersionOf,
} from '../../kube/object.ts';
import { timeOf } from '../../util/duration.ts';
import { asNumber } from '../../util/json.ts';
import { describeCommand } from '../suggest.ts';
import { ACCEPTED, withAcceptance } from './acceptance.ts';
import type { Assessment } from './assessment.ts';
import { type Goal, hasReached, includesGoal, isGoal, missesLabels } from './goal.ts';
import { claimRefOf, feedbackOf, type Pair, refTo, topOf, xrRefOf } from './pair.ts';
import { timesOf } from './times.ts';

const NEW_FOR_SECONDS = 10;
/** Crossplane v2 moves XRs to a new revision before it has checked it, and says this until their next reconcile. */
const REVISION_UNCHECKED = /: pipeline status unknown$/;
const LABELS_UNCHECKED =
  'Labels and annotations are not checked: the report has no digest that this release can compare.';

const titleOf = (object: KubeObject): string => `${kindOf(object)} ${nameOf(object)}`;

const lookAt = (object: KubeObject): string => describeCommand(xrRefOf(object) ?? refTo(object));

/** Why Crossplane is not keeping this object's status up to date, if it is not. */
function haltOf(object: KubeObject): Assessment | undefined {
  if (isPaused(object)) {
    const message = `${titleOf(object)} is paused; remove its crossplane.io/paused annotation`;
    return { state: 'Paused', reason: 'ReconcilePaused', message };
  }
  const synced = conditionOf(object, 'Synced');
  const outdated = (asNumber(synced?.observedGeneration) ?? Infinity) < (generationOf(object) ?? 0);
  if (synced?.status === 'False' && synced.reason !== 'ReconcilePaused' && !outdated) {
    if (REVISION_UNCHECKED.test(`${synced.message}`)) {
      const message = `Crossplane has not checked the new revision of ${titleOf(object)} yet`;
      return { state: 'Pending', reason: 'RevisionUnchecked', message, hints: [`It says: ${synced.message}`] };
    }
    const message = `the status is frozen, as ${titleOf(object)} has Synced=False: ${synced.message ?? synced.reason}`;
    return { state: 'Failed', reason: 'NotSynced', message };
  }
  return undefined;
}

/** A Claim stays Synced when its XR's pipeline fails. It shows only on our conditions. */
function pipelineFailureOf(object: KubeObject): Assessment | undefined {
  const reason = conditionOf(object, 'Applied')?.reason;
  const feedback = feedbackOf(object);
  // A response that is too large does not always leave the report behind.
  const isOurs = reason === 'InvalidInput' || (reason === 'ResponseTooLarge' && feedback && feedback.reason !== reason);
  if (!isOurs && reason !== 'FatalError') return undefined;
  const cause = isOurs ? `: ${conditionOf(object, 'FeedbackConfigured')?.message}` : `; see: ${lookAt(object)}`;
  return { state: 'Failed', reason, message: `the status is frozen, as the Composition's pipeline fails${cause}` };
}

function withoutReport(object: KubeObject, now: Date): Assessment {
  const configured = conditionOf(object, 'FeedbackConfigured');
  if (configured?.reason === 'ResponseTooLarge' || configured?.reason === 'SchemaUnavailable') {
    const [message, hints] = ['the function cannot write status.feedback', [`${configured.message}`]];
    return { state: 'Misconfigured', reason: configured.reason, message, hints, graceSeconds: 5 };
  }
  if (configured && configured.status !== 'True') {
    return {
      state: 'Misconfigured',
      reason: 'FeedbackNotDeclared',
      message: 'the XRD does not declare status.feedback',
      hints: [
        `${configured.message ?? configured.reason}`,
        '`function-feedback schema --write FILES` adds the lines to the XRD.',
      ],
      graceSeconds: 5,
    };
  }
  const hints = [`Is function-feedback the last step of the Composition? If so, see: ${lookAt(object)}`];
  const ageSeconds = (now.getTime() - timeOf(metadataOf(object).creationTimestamp)) / 1000;
  if (ageSeconds < NEW_FOR_SECONDS)
    return { state: 'Pending', reason: 'New', message: 'no status.feedback yet', hints };
  return {
    state: 'Misconfigured',
    reason: 'NotInPipeline',
    message: 'no status.feedback: the function is not in the pipeline, or the pipeline has never run to its end',
    hints,
    // An object that is not Ready may still be queueing for its first reconcile.
    graceSeconds: conditionOf(object, 'Ready')?.status === 'True' ? 15 : 120,
  };
}

function whyBehind({ object, partner }: Pair, { reason, message }: Feedback): string {
  if (reason === 'AwaitingClaim' || reason === 'ClaimNotFound') return `The function says: ${message}`;
  if ([object, partner ?? {}].some((one) => conditionOf(one, 'Responsive')?.status === 'False')) {
    return "The XR has Responsive=False: Crossplane's circuit breaker is open, and holds edits back for some minutes. If that happens often, raise Crossplane's --circuit-breaker-burst.";
  }
  return `The status may be frozen, by a status field that the XRD does not declare or by an error on the XR. See: ${lookAt(object)}`;
}

function notSeen(pair: Pair, feedback: Feedback, goal: Goal): Assessment {
  const { object } = pair;
  if (!includesGoal(object, goal)) {
    const at = `generation ${generationOf(object)}, resourceVersion ${resourceVersionOf(object)}`;
    return { state: 'Pending', reason: 'NoSuchEdit', message: `there is no such edit yet; the object is at ${at}` };
  }
  const seen = countersOf(feedback.observed ?? {}, object).generation;
  const about = seen === undefined || seen >= (generationOf(object) ?? 0) ? 'an earlier edit' : `generation ${seen}`;
  return {
    state: 'Pending',
    reason: 'NotSeen',
    message: `Crossplane has not reported on this edit yet; the status is about ${about}`,
    hints: [whyBehind(pair, feedback)],
  };
}

function applied(pair: Pair, feedback: Feedback, goal: Goal): Assessment {
  const { generation } = countersOf(feedback.applied ?? {}, pair.object);
  const isAccepted = feedback.reason === 'Accepted';
  const grounds = isAccepted ? ACCEPTED : feedback.applied?.evidence;
  const evidence = grounds ? ` (${grounds})` : '';
  const overtook = goal.generation !== undefined && (generation ?? 0) > goal.generation;
  const message = `generation ${generation} is applied${evidence}${overtook ? `, and came after ${goal.generation}` : ''}`;
  const { phase, resources, summary } = feedback;
  const times = timesOf(feedback.applied, topOf(pair));
  const reason = isAccepted ? 'Accepted' : 'Applied';
  return { state: 'Applied', reason, message, times, ...(phase === 'Applied' && { resources, summary }) };
}

/** The report as it is stored, for one that is known to be about the edit in question. */
export function asReported(feedback: Feedback, top?: KubeObject): Assessment {
  const { phase, reason, message, summary, resources } = feedback;
  const times = timesOf(phase === 'Applied' ? feedback.applied : feedback.observed, top);
  const blocker = resources.find((resource) => resource.phase === phase && phase !== 'Applied');
  const fallback = blocker ? `${blocker.name}: ${blocker.message || blocker.reason}` : summary;
  return {
    state: phase,
    reason: reason ?? blocker?.reason ?? phase,
    message: message ?? fallback,
    times,
    resources,
    summary,
  };
}

export function assess(pair: Pair, goal: Goal, now: Date): Assessment {
  const { object, partner } = pair;
  if (metadataOf(object).deletionTimestamp)
    return { state: 'Deleted', reason: 'Deleting', message: 'is being deleted' };

  // That a named edit was applied stays true, whatever has happened since.
  const feedback = feedbackOf(object);
  if (feedback && hasReached(feedback.applied, pair, goal)) return applied(pair, feedback, goal);

  const halt = haltOf(object);
  const partnerHalt = partner && haltOf(partner);
  const frozen = pipelineFailureOf(object);
  const claimIsPaused = claimRefOf(object) && partner && isPaused(partner);
  if (!halt && !frozen && !claimIsPaused && feedback?.phase === 'Applied' && isGoal(feedback.applied, pair, goal)) {
    const hints = missesLabels(feedback.applied ?? {}, pair) ? [LABELS_UNCHECKED] : undefined;
    return { ...applied(pair, feedback, goal), hints };
  }

  const isCurrent = feedback && (isGoal(feedback.observed, pair, goal) || hasReached(feedback.observed, pair, goal));
  const report =
    isCurrent && feedback.phase !== 'Applied' ? withAcceptance(asReported(feedback, topOf(pair)), pair) : undefined;
  // A rejected resource gives Synced=False too, and the report says more about it.
  if (report?.state === 'Failed' && !frozen && halt?.state !== 'Paused') return report;
  return (
    halt ?? partnerHalt ?? frozen ?? report ?? (feedback ? notSeen(pair, feedback, goal) : withoutReport(object, now))
  );
}
