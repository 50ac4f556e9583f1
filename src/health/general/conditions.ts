import type { Health } from '../../api/feedback.ts';
import { asString, type JsonObject } from '../../util/json.ts';
import { byType, describe, failedBy, hasEnded, isFalse, isStale, isTrue, pendingOn } from '../condition.ts';
import { healthy, STALE, safeWord, worstOf } from '../verdict.ts';
import { isNegation, isSuccessWord, meaningOf, wordsOf } from './vocabulary.ts';

/** Types that speak for the whole object. */
const SUMMARIES = new Set<unknown>(['Ready', 'Available', 'Healthy', 'Succeeded', 'Complete', 'Completed']);

/** Types that pass judgement on the spec, so that False is a refusal unless its reason says to wait. */
const JUDGEMENTS = new Set<unknown>(['Accepted', 'Admitted', 'Valid', 'Synced', 'Reconciled', 'Compliant']);

/** Last words of types that mark a step on the way, or a mode: True does not mean that the object is done. */
const STEPS = new Set(['active', 'created', 'enabled', 'exists', 'initialized', 'running']);

const ACTIVITY =
  /^(Creating|Deleting|Deploying|Installing|Provisioning|Reconciling|Rolling(Out|Update)|Scaling(Up|Down)?|Terminating|Updating|Upgrading)$|(InProgress|Pending|Progressing)$/;

const COMPLAINT = /^(cannot|could not|error|failed|invalid|unable)\b/i;

export function judgeConditions(all: readonly JsonObject[], generation: number | undefined): Health | undefined {
  const current = all.filter((condition) => !isStale(condition, generation)).sort(byType);
  if (current.length < all.length && !speaksOfNow(all, current)) return STALE;

  const summaries = current.filter(({ type }) => SUMMARIES.has(type));
  const ready = summaries.find(({ type }) => type === 'Ready');
  const leading = ready ? [ready] : summaries;
  // Once the summary is True, a detail that is False is usually a feature that is not in use.
  const settled = leading.length > 0 && leading.every(isTrue);
  const others = current.filter((condition) => (ready ? condition !== ready : !SUMMARIES.has(condition.type)));
  return worstOf([...leading.map(judgeGoal), ...others.map((condition) => judgeDetail(condition, settled))]);
}

/** Controllers leave old details in place, but not an old summary. */
function speaksOfNow(all: readonly JsonObject[], current: readonly JsonObject[]): boolean {
  const lead = all.find(({ type }) => type === 'Ready') ?? all.find(({ type }) => SUMMARIES.has(type));
  return lead ? current.includes(lead) : current.some((condition) => condition.observedGeneration !== undefined);
}

function judgeDetail(condition: JsonObject, settled: boolean): Health | undefined {
  const type = asString(condition.type) ?? '';
  const words = wordsOf(type.slice(type.lastIndexOf('/') + 1));
  const last = words.at(-1);
  if (meaningOf(words) === 'failure') return isTrue(condition) ? failedBy(condition) : undefined;
  if (ACTIVITY.test(type)) return isTrue(condition) && !hasEnded(condition) ? pendingOn(condition) : undefined;
  if (isSuccessWord(last) && isNegation(words.at(-2))) return isTrue(condition) ? judgeRefusal(condition) : undefined;

  if (settled && !SUMMARIES.has(type) && !JUDGEMENTS.has(type)) return undefined;
  const verdict = judgeGoal(condition);
  const isGoal = !settled && isSuccessWord(last) && !STEPS.has(last ?? '');
  return isGoal || verdict.healthy === 'False' ? verdict : undefined;
}

/** A condition for which True is good. */
function judgeGoal(condition: JsonObject): Health {
  if (isTrue(condition)) return healthy(safeWord(condition.type, 'Healthy'), describe(condition));
  if (!isFalse(condition) || condition.severity === 'Info') return pendingOn(condition);
  if (JUDGEMENTS.has(condition.type)) return judgeRefusal(condition);
  return tellsOfFailure(condition) ? failedBy(condition) : pendingOn(condition);
}

function judgeRefusal(condition: JsonObject): Health {
  return meaningOf(wordsOf(condition.reason)) === 'wait' ? pendingOn(condition) : failedBy(condition);
}

/** Most controllers say Ready=False from the start, so False alone is no failure. */
function tellsOfFailure({ reason, severity, message }: JsonObject): boolean {
  const meaning = meaningOf(wordsOf(reason));
  if (meaning === 'failure' || meaning === 'absence' || severity === 'Error') return true;
  return meaning !== 'wait' && COMPLAINT.test(asString(message) ?? '');
}
