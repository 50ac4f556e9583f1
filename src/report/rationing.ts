import type { Condition } from '../api/call.ts';
import type { Feedback, Phase } from '../api/feedback.ts';
import type { Call } from '../chain/call.ts';
import { isSameEdit } from '../chain/edit/edit.ts';
import type { Followed } from '../chain/follow.ts';
import { conditionOf, type KubeObject } from '../kube/object.ts';
import { readMemoryCondition } from '../memory/condition.ts';
import { isNews } from '../memory/notes.ts';
import { timeOf, timestampOf } from '../util/duration.ts';
import { asObject, deepEqual, parseJson } from '../util/json.ts';

// Each change of the status or of a condition costs the XR's circuit breaker two tokens, and an open breaker holds back
// the user's edits. So a phase, a failure and an edit are reported at once, and the details of a wait only now and then.

const REFRESH_SECONDS = 10;

interface Occasion extends Call {
  resources: readonly Followed[];
}

/** The feedback to store: the last one again, if all that has changed can wait. */
export function rationedFeedback(feedback: Feedback, occasion: Occasion): Feedback {
  const { resources, now, isLive } = occasion;
  if (feedback.phase !== 'Progressing' || !isLive) return feedback;
  const refreshed = { ...feedback, refreshedTime: timestampOf(now) };
  const last = lastWaitOf(occasion);
  if (!last) return refreshed;
  if (deepEqual(last, feedback)) return last;

  const reasonsIn = ({ resources }: Feedback) => new Map(resources.map(({ name, reason }) => [name, reason]));
  const [told, listed] = [reasonsIn(last), reasonsIn(feedback)];
  const isUrgent =
    isNews(last.memory, feedback.memory) ||
    !deepEqual(last.observed, feedback.observed) ||
    resources.some((it) => it.notes.hasRewrites || (hasError(it) && told.get(it.name) !== listed.get(it.name)));
  return isUrgent || isDue(timeOf(last.refreshedTime), now) ? refreshed : last;
}

/** `memory` is empty, or the condition that carries the notes where status.feedback cannot. */
export function rationedConditions(
  phase: Phase,
  { applied, healthy, memory }: { applied: Condition; healthy: Condition; memory: Condition[] },
  occasion: Occasion,
): Condition[] {
  const { xr, isLive, remembers } = occasion;
  const all = [applied, healthy, ...memory];
  if (phase !== 'Progressing' || !isLive || conditionOf(xr, applied.type)?.reason !== phase) return all;
  const hasFailure = healthy.status === 'False' || conditionOf(xr, healthy.type)?.status === 'False';
  if (remembers)
    return lastWaitOf(occasion) ? [asItIs(applied, xr), hasFailure ? healthy : asItIs(healthy, xr), ...memory] : all;

  // With no status.feedback the conditions hold the details, so they are refreshed as it would be. A new edit is news.
  const { resources, now } = occasion;
  const isUrgent =
    hasFailure ||
    memory.some(({ message = '' }) => isNews(asObject(readMemoryCondition(xr)), asObject(parseJson(message)))) ||
    resources.some((it) => it.notes.hasRewrites || hasError(it));
  const written = Math.max(...all.map(({ type }) => timeOf(conditionOf(xr, type)?.lastTransitionTime)));
  return isUrgent || isDue(written, now) ? all : all.map((it) => asItIs(it, xr));
}

/** The stored feedback, if it says that the present edit is Progressing. */
const lastWaitOf = ({ memory: { feedback }, edit }: Call): Feedback | undefined =>
  feedback?.phase === 'Progressing' && isSameEdit(feedback.observed, edit) ? feedback : undefined;

/** An error from before the latest change has been reported already. */
const hasError = ({ outcome }: Followed): boolean => outcome.quote !== undefined && outcome.reason !== 'AwaitingRetry';

/** A time that is missing or far ahead puts nothing off. */
const isDue = (written: number, now: Date): boolean => !(Math.abs(now.getTime() - written) < REFRESH_SECONDS * 1000);

/** A condition as the XR has it. */
function asItIs(condition: Condition, xr: KubeObject): Condition {
  const { status, reason, message } = conditionOf(xr, condition.type) ?? {};
  const isTruth = status === 'True' || status === 'False' || status === 'Unknown';
  return isTruth && typeof reason === 'string' && typeof message === 'string'
    ? { ...condition, status, reason, message }
    : condition;
}
