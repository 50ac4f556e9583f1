import type { Condition } from '../api/call.ts';
import type { Feedback, Phase, ResourceReport } from '../api/feedback.ts';
import type { Call } from '../chain/call.ts';
import { isSameEdit } from '../chain/edit/edit.ts';
import type { Followed } from '../chain/follow.ts';
import { conditionOf, type KubeObject } from '../kube/object.ts';
import { isNews } from '../memory/notes.ts';
import { timeOf, timestampOf } from '../util/duration.ts';
import { deepEqual } from '../util/json.ts';

// Each change of the status or of a condition costs the XR's circuit breaker two tokens, and an open breaker holds back
// the user's edits. So a phase, a failure and an edit are reported at once, and the details of a wait only now and then.

export const REFRESH_SECONDS = 10;

/** An error that passes within this time fails nothing in a GitOps tool. */
export const FAILING_SECONDS = 30;

/** Whether the edit was Progressing at the last call, and still is. */
export function staysProgressing(phase: Phase, { xr, edit, memory, isLive }: Call): boolean {
  if (phase !== 'Progressing' || !isLive) return false;
  return (
    memory.feedback?.phase === phase &&
    isSameEdit(memory.feedback.observed, edit) &&
    conditionOf(xr, 'Applied')?.reason === phase
  );
}

/** The feedback to store: the last one again, if all that has changed can wait. */
export function rationed(feedback: Feedback, resources: readonly Followed[], call: Call): Feedback {
  const { memory, now, isLive } = call;
  if (feedback.phase !== 'Progressing' || !isLive) return feedback;
  const refreshed = { ...feedback, refreshedTime: timestampOf(now) };
  const last = memory.feedback;
  if (last?.phase !== feedback.phase || !isSameEdit(last.observed, call.edit)) return refreshed;
  if (deepEqual({ ...last, refreshedTime: undefined }, feedback)) return last;

  const told = new Set(last.resources.map(({ name, reason }) => `${name} ${reason}`));
  const isTroubleUntold = ({ name, outcome }: Followed) =>
    outcome.quote !== undefined && outcome.reason !== 'AwaitingRetry' && !told.has(`${name} ${outcome.reason}`);
  const isUrgent =
    isNews(last.memory, feedback.memory) ||
    resources.some(({ notes }) => notes.hasRewrites) ||
    !deepEqual(last.observed, feedback.observed) ||
    (feedback.resources.length === resources.length && resources.some(isTroubleUntold));
  return isUrgent || now.getTime() - (timeOf(last.refreshedTime) || 0) >= REFRESH_SECONDS * 1000 ? refreshed : last;
}

/** A condition as the XR has it. */
export function heldStill(condition: Condition, xr: KubeObject): Condition {
  const { status, reason, message } = conditionOf(xr, condition.type) ?? {};
  const isKnown =
    (status === 'True' || status === 'False' || status === 'Unknown') &&
    typeof reason === 'string' &&
    typeof message === 'string';
  return isKnown && (status === 'False') === (condition.status === 'False')
    ? { ...condition, status, reason, message }
    : condition;
}

/** Whether the present edit has been Failed for long enough that the error is no passing one. */
export function isFailing(
  phase: Phase,
  resources: readonly ResourceReport[],
  { xr, edit, memory, now, isLive }: Pick<Call, 'xr' | 'edit' | 'memory' | 'now' | 'isLive'>,
): boolean {
  if (phase !== 'Failed') return false;
  const last = memory.feedback;
  if (!isLive) return true;
  if (last?.phase !== 'Failed' || !isSameEdit(last.observed, edit)) return false;
  const times = resources.filter((it) => it.phase === 'Failed').map((it) => timeOf(it.lastTransitionTime));
  const failed = times.length > 0 ? Math.min(...times) : timeOf(conditionOf(xr, 'Applied')?.lastTransitionTime);
  return (
    last.failing === true ||
    now.getTime() - Math.max(failed || 0, timeOf(edit.observed.observedTime) || 0) >= FAILING_SECONDS * 1000
  );
}
