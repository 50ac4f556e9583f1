import type { Feedback } from '../../api/feedback.ts';
import { isPresentEdit } from '../../api/present-edit.ts';
import { hasChangedSince, lastWriteOf } from '../../health/changed.ts';
import { conditionOf } from '../../kube/object.ts';
import { isOfThisGeneration } from '../../memory/condition.ts';
import { hasFeedback, storedFeedbackOf } from '../../memory/feedback.ts';
import { asString } from '../../util/json.ts';
import type { Call } from '../call.ts';
import { IDLE, LONG_AGO, type Origin } from '../change.ts';
import { isSameEdit } from '../edit/edit.ts';
import { type Stop, stop, type Wait, waitFor, weakestOf, wordsOf } from '../reasons.ts';
import type { Existing } from '../resource.ts';
import { isOverdue } from '../verdict/deadline.ts';
import { controllerWait, type Kind, withCarried } from './kind.ts';
import { other } from './other.ts';

// An XR or Claim. If it runs this function too, it speaks for all that it composes. Synced says only that its pipeline ran.

/** The reasons that are mere doubts there, and so are here. */
const DOUBTS = new Set(['NoEvidence', 'WrappedIsSilent', 'OnlyStarted', 'ReadUnseen', 'NotShown', 'PodsKeepData']);

/** It keeps deadlines of its own, which may be longer than ours. This ends the wait should its function stop. */
const PATIENCE_SECONDS = 4 * 3600;

export const nested: Kind = {
  ...other,
  readsOf: () => [],
  isSilent: (observed) => !hasFeedback(observed),

  open(resource, carried, call) {
    if (!hasFeedback(resource.observed)) return other.open(resource, carried, call);
    return { needs: withCarried([{ is: 'Acknowledgement' }], carried), earlier: IDLE };
  },

  advance(change, resource, call) {
    if (!hasFeedback(resource.observed)) return other.advance(change, resource);
    const isApplied = typeof nested.conclude(resource, { isOver: false }, call) === 'string';
    const needs = change.needs.filter(({ is }) => !isApplied || is === 'Unprovable');
    return { needs, earlier: change.earlier, proof: 'Acknowledged' };
  },

  conclude(resource, { proof }, call) {
    const { observed } = resource;
    const feedback = storedFeedbackOf(observed);
    if (!feedback) return unverifiedByCondition(resource, call) ?? proof ?? 'Written';
    const { phase, applied } = feedback;
    if (phase === 'Applied' && isPresentEdit(applied, observed))
      return weakestOf([applied?.evidence]) ?? 'Acknowledged';
    if (!isPresentEdit(feedback.observed, observed))
      return { ...controllerWait(observed), ...wordsOf('AwaitingNested') };
    if (phase !== 'Failed' && phase !== 'Paused' && phase !== 'Unverified') return waitForOwnDeadline();
    const doubt = phase === 'Unverified' && isMereDoubt(feedback) ? originOf(resource, feedback, call) : undefined;
    return {
      quote: asString(feedback.message),
      doubt,
      outranksHealth: phase === 'Unverified',
      ...stop(`Nested${phase}`),
    };
  },

  whyOpen: (need, resource) =>
    hasFeedback(resource.observed) && need.is !== 'Unprovable'
      ? { reason: 'NoEvidence' }
      : other.whyOpen(need, resource),

  silenceOf(resource) {
    const isTakenUp = isPresentEdit(storedFeedbackOf(resource.observed)?.observed, resource.observed);
    return isTakenUp ? waitForOwnDeadline() : other.silenceOf(resource);
  },
};

const waitForOwnDeadline = (): Wait =>
  waitFor('AwaitingNested', '', stop('StillBusy', wordsOf('AwaitingNested').message), { patience: PATIENCE_SECONDS });

/** A blocker of the XR itself is in no resource's report, but would be the first, and so give the reason. */
const isMereDoubt = ({ reason = '', resources }: Feedback): boolean =>
  DOUBTS.has(reason) && resources.every((it) => it.phase === 'Applied' || DOUBTS.has(it.reason));

/** A creation opens no change, so its stamps have to tell which edit it belongs to. */
function originOf({ change, stamps }: Existing, feedback: Feedback, { edit, memory }: Call): Origin {
  if (change.is === 'Open') return change;
  const isOwn = (memory.feedback?.applied?.compositeGeneration ?? 0) <= (stamps.edit.compositeGeneration ?? 0);
  const since = asString(feedback.observed?.observedTime) ?? LONG_AGO;
  return { since, edit: isOwn && (!memory.feedback || isSameEdit(stamps.edit, edit)) ? edit.generation : undefined };
}

/** Where its XRD has no status.feedback, its condition still ends the wait for it. */
function unverifiedByCondition({ observed, rules }: Existing, call: Call): Stop | undefined {
  const verdict = conditionOf(observed, 'Applied');
  if (verdict?.reason !== 'Unverified') return undefined;
  // A verdict that an edit leaves alone keeps its time.
  const seemsOld = () =>
    hasChangedSince(observed, verdict.lastTransitionTime) && !isOverdue(lastWriteOf(observed), rules.deadline, call);
  if (!(isOfThisGeneration(observed) ?? !seemsOld())) return undefined;
  return { quote: asString(verdict.message), outranksHealth: true, ...stop('NestedUnverified') };
}
