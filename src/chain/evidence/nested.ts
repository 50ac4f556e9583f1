import type { Feedback } from '../../api/feedback.ts';
import { isPresentEdit } from '../../api/present-edit.ts';
import { hasChangedSince, lastWriteOf } from '../../health/changed.ts';
import { conditionOf, generationOf } from '../../kube/object.ts';
import { storedFeedbackOf } from '../../memory/feedback.ts';
import { asString } from '../../util/json.ts';
import { applied, type Outcome, outcome, weakestOf } from '../reasons.ts';
import type { Existing } from '../resource.ts';
import type { EvidenceRule } from './rule.ts';

const MERE_LACKS = new Set(['NoEvidence', 'WrappedIsSilent', 'OnlyStarted', 'ReadUnseen']);

/** An XR or Claim that runs this function too speaks for all that it composes. Synced says only that its pipeline ran. */
export const nestedEvidence: EvidenceRule = (nested) => {
  const feedback = storedFeedbackOf(nested);
  if (!feedback) return undefined;
  const { phase } = feedback;
  if (phase === 'Applied' && isPresentEdit(feedback.applied, nested))
    return applied(weakestOf([feedback.applied?.evidence]) ?? 'Acknowledged');
  const isSeen = isPresentEdit(feedback.observed, nested);
  if (isSeen && (phase === 'Failed' || phase === 'Paused' || phase === 'Unverified')) {
    const quote = asString(feedback.message);
    return { ...outcome(`Nested${phase}`, '', 'Acknowledged'), quote, isMereLack: lacksOnlyEvidence(feedback) };
  }
  return { endsWith: isSeen ? 'OwnDeadline' : 'AnyReport', ...outcome('AwaitingNested', '', 'Written') };
};

/** A blocker of the XR itself is in no resource's report, but would be the first, and so give the reason. */
const lacksOnlyEvidence = ({ reason = '', resources }: Feedback): boolean =>
  MERE_LACKS.has(reason) && resources.every((it) => it.phase === 'Applied' || MERE_LACKS.has(it.reason));

/** Where its status.feedback is missing, or a rule passes that over, a nested XR's condition still ends the wait for it. */
export function unverifiedByCondition({ observed, health, rules }: Existing, evidence?: Outcome): Outcome | undefined {
  if (evidence && (health.healthy === 'True' || evidence.phase !== 'Applied')) return undefined;
  const verdict = conditionOf(observed, 'Applied');
  if (verdict?.reason !== 'Unverified') return undefined;
  // Only Crossplane v2 says which generation the conditions are for.
  const seen = conditionOf(observed, 'Synced')?.observedGeneration;
  // A verdict that an edit leaves as it was keeps its time.
  const seemsOld = hasChangedSince(observed, verdict.lastTransitionTime) && !rules.isOverdue(lastWriteOf(observed));
  const isOld = seen === undefined ? seemsOld : seen !== generationOf(observed);
  return isOld ? undefined : { ...outcome('NestedUnverified'), quote: asString(verdict.message) };
}
