import { ACCEPT_UNVERIFIED } from '../../api/feedback.ts';
import { annotationsOf } from '../../kube/object.ts';
import { annotateCommand } from '../suggest.ts';
import type { Assessment } from './assessment.ts';
import { claimRefOf, feedbackOf, type Pair, refTo, topOf } from './pair.ts';

/** How long the function is given to see the annotation. */
const GRACE_SECONDS = 30;

export const ACCEPTED = 'a person has accepted it, though it is unverified';

/** Tells the user how to accept an Unverified edit, or that someone just has. */
export function withAcceptance(assessment: Assessment, pair: Pair): Assessment {
  if (assessment.state !== 'Unverified') return assessment;
  const { claimGeneration, compositeGeneration } = feedbackOf(pair.object)?.observed ?? {};
  const generation = `${claimGeneration ?? compositeGeneration}`;
  if (annotationsOf(topOf(pair) ?? {})[ACCEPT_UNVERIFIED] === generation) {
    const hints = [`A person has accepted generation ${generation}, but the function has not reported that yet.`];
    return { ...assessment, hints, graceSeconds: GRACE_SECONDS };
  }
  const command = annotateCommand(claimRefOf(pair.object) ?? refTo(pair.object), `${ACCEPT_UNVERIFIED}=${generation}`);
  return { ...assessment, hints: ['Once you have checked the change yourself, you can accept it:', command] };
}
