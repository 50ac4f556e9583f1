import { isPresentEdit } from '../../api/present-edit.ts';
import { storedFeedbackOf } from '../../memory/feedback.ts';
import { asString } from '../../util/json.ts';
import { applied, outcome, weakestOf } from '../reasons.ts';
import type { EvidenceRule } from './rule.ts';

/** An XR or Claim that runs this function too speaks for all that it composes. Synced says only that its pipeline ran. */
export const nestedEvidence: EvidenceRule = (nested) => {
  const feedback = storedFeedbackOf(nested);
  if (!feedback) return undefined;
  const { phase } = feedback;
  if (phase === 'Applied' && isPresentEdit(feedback.applied, nested))
    return applied(weakestOf([feedback.applied?.evidence]) ?? 'Acknowledged');
  const isSeen = isPresentEdit(feedback.observed, nested);
  if (isSeen && (phase === 'Failed' || phase === 'Paused' || phase === 'Unverified'))
    return { ...outcome(`Nested${phase}`, '', 'Acknowledged'), quote: asString(feedback.message) };
  return { endsWith: isSeen ? 'OwnDeadline' : 'AnyReport', ...outcome('AwaitingNested', '', 'Written') };
};
