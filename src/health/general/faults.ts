import type { Health } from '../../api/feedback.ts';
import { asString, type JsonObject } from '../../util/json.ts';
import { failedBy, pendingOn } from '../condition.ts';
import { symptom } from '../verdict.ts';
import { meaningOf, tellsOfAttempt, wordsOf } from './vocabulary.ts';

const COMPLAINT =
  /\b(cannot|could not|denied|forbidden|invalid|unable|unauthorized)\b|(?<!\b(0|no|without) )(error|\bfailed|\bfailure)\b/i;

/** Most controllers say Ready=False from the start, so False alone is no failure. */
export function soundsLikeFailure({ reason, severity, message }: JsonObject): boolean {
  const meaning = meaningOf(wordsOf(reason));
  if (meaning === 'failure' || meaning === 'absence' || severity === 'Error') return true;
  return meaning !== 'wait' && (severity === 'Warning' || COMPLAINT.test(asString(message) ?? ''));
}

/** For a condition that sounds like failure: a failed attempt, a symptom or only a wait. `type` is its type's words. */
export function judgeFault(condition: JsonObject, type: readonly string[] = []): Health {
  const { reason, severity, message } = condition;
  const words = wordsOf(reason);
  // Under a reason such as NotReady, a message only passes on what the parts say.
  const complains = meaningOf(words) !== 'negation' && COMPLAINT.test(asString(message) ?? '');
  const isAttempt = tellsOfAttempt(type) || tellsOfAttempt(words) || severity === 'Error' || complains;
  if (isAttempt) return failedBy(condition);
  return /^waiting/i.test(asString(message) ?? '') ? pendingOn(condition) : symptom(failedBy(condition));
}
