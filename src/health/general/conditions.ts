import type { Health } from '../../api/feedback.ts';
import { asString, type JsonObject } from '../../util/json.ts';
import { isWorkWord } from '../busy/words.ts';
import {
  byType,
  describe,
  failedBy,
  hasEnded,
  isFalse,
  isStale,
  isTrue,
  pendingOn,
  withoutHistory,
} from '../condition.ts';
import { healthy, isSymptom, STALE, safeWord, symptom, worstOf } from '../verdict.ts';
import { judgeFault, soundsLikeFailure } from './faults.ts';
import { isNegation, isSuccessWord, meaningOf, typeWordsOf, wordsOf } from './vocabulary.ts';

/** Types that speak for the whole object. */
const SUMMARIES = new Set<unknown>(['Ready', 'Available', 'Healthy', 'Succeeded', 'Complete', 'Completed']);

/** Types that pass judgement on the spec, so that False is a refusal unless its reason says to wait. */
const JUDGEMENTS = new Set<unknown>(['Accepted', 'Admitted', 'Valid', 'Synced', 'Reconciled', 'Compliant']);

/** Last words of types that mark a step on the way, or a mode: True does not mean that the object is done. */
const STEPS = new Set([
  'active',
  'attached',
  'configured',
  'created',
  'enabled',
  'exists',
  'initialized',
  'published',
  'running',
]);

const SCHEDULED_WORK = new Set(['backup', 'job', 'run', 'snapshot']);

const ACTIVITY =
  /^(Creating|Deleting|Deploying|Installing|Provisioning|Reconciling|Rolling(Out|Update)|Scaling(Up|Down)?|Terminating|Updating|Upgrading)$|(InProgress|Pending|Progressing)$/;

export function judgeConditions(listed: readonly JsonObject[], generation: number | undefined): Health | undefined {
  const all = withoutHistory(listed).map(capitalised);
  const current = all.filter((condition) => !isStale(condition, generation)).sort(byType);
  if (current.length < all.length && !speaksOfNow(all, current)) return faultOfNow(current) ?? STALE;

  const summaries = current.filter(({ type }) => SUMMARIES.has(type));
  const ready = summaries.find(({ type }) => type === 'Ready');
  const leading = ready ? [ready] : summaries;
  // Once the summary is True, a detail that is False is usually a feature that is not in use.
  const settled = leading.length > 0 && leading.every(isTrue);
  const others = current.filter((condition) => (ready ? condition !== ready : !SUMMARIES.has(condition.type)));
  const detail = worstOf(others.map((condition) => judgeDetail(condition, settled)));
  // Flux sets Ready to Unknown for a new attempt, and leaves the details of the last one in place.
  const isWithdrawn = ready?.status === 'Unknown' && detail?.healthy === 'False';
  return worstOf([...leading.map(judgeGoal), isWithdrawn ? symptom(detail) : detail]);
}

const capitalised = (condition: JsonObject): JsonObject =>
  condition.type === 'ready' ? { ...condition, type: 'Ready' } : condition;

const IDLE = healthy('Reconciled', 'its controller has finished its work');
const isWholeWork = (type: unknown): boolean => type === 'Reconciling' || type === 'Progressing';

/** For an object whose status says nothing else: an open step is a wait, and being active or done is health. */
export function judgeSteps(conditions: readonly JsonObject[], finite: boolean): Health | undefined {
  const verdicts = conditions.toSorted(byType).map((condition) => {
    const { type, reason } = condition;
    if (isWholeWork(type) && hasEnded(condition)) return IDLE;
    if (isFalse(condition)) return meaningOf(wordsOf(reason)) === 'wait' ? pendingOn(condition) : undefined;
    if (!isTrue(condition)) return pendingOn(condition);
    // The Operator SDK's Running is about its playbook, and has the reason Successful once that has ended.
    const isActive = !finite && (type === 'Active' || (type === 'Running' && hasEnded(condition)));
    return isActive ? healthy(type, describe(condition)) : undefined;
  });
  return worstOf(verdicts) ?? (!finite && conditions.length > 0 && conditions.every(isOver) ? IDLE : undefined);
}

/** A type of unknown meaning, such as Reconcile, whose reason says that it went well. */
function isOver(condition: JsonObject): boolean {
  const words = typeWordsOf(condition);
  return isTrue(condition) && hasEnded(condition) && !STEPS.has(words.at(-1) ?? '');
}

/** Controllers leave old details in place, but not an old summary. */
function speaksOfNow(all: readonly JsonObject[], current: readonly JsonObject[]): boolean {
  const lead = all.find(({ type }) => type === 'Ready') ?? all.find(({ type }) => SUMMARIES.has(type));
  return lead ? current.includes(lead) : current.some((condition) => condition.observedGeneration !== undefined);
}

/** A controller that fails may say so in a condition of its own, and leave the summary at the last good generation. */
function faultOfNow(current: readonly JsonObject[]): Health | undefined {
  const dated = current.filter((condition) => condition.observedGeneration !== undefined);
  return dated.map((it) => judgeDetail(it, false)).find((it) => it?.healthy === 'False' && !isSymptom(it));
}

function judgeDetail(condition: JsonObject, settled: boolean): Health | undefined {
  const type = asString(condition.type) ?? '';
  const words = typeWordsOf(condition);
  const last = words.at(-1);
  if (meaningOf(words) === 'failure') {
    // Some controllers list a fault only while it holds, and give it no status.
    const listed = condition.status === undefined && condition.message ? { ...condition, status: 'True' } : condition;
    return isTrue(listed) ? judgeFault(listed, words) : undefined;
  }
  if (ACTIVITY.test(type)) return judgeActivity(condition);
  if (isSuccessWord(last) && isNegation(words.at(-2))) return isTrue(condition) ? judgeRefusal(condition) : undefined;
  // As in LastBackupSucceeded, which says nothing of the object as it is now.
  if (words[0] === 'last' && words.some((word) => SCHEDULED_WORK.has(word))) return undefined;

  if (settled && !SUMMARIES.has(type) && !JUDGEMENTS.has(type)) return undefined;
  const verdict = judgeGoal(condition);
  const isGoal = !settled && isSuccessWord(last) && !STEPS.has(last ?? '');
  if (verdict.healthy !== 'False') return isGoal && !isNotInUse(condition) ? verdict : undefined;
  // A check such as RemoteConnectionProbe fails for as long as there is nothing to check.
  const isCheck = !isSuccessWord(last) && !isWorkWord(last) && !last?.endsWith('ed') && condition.severity !== 'Error';
  return isCheck ? symptom(verdict) : verdict;
}

const isNotInUse = ({ reason }: JsonObject): boolean =>
  /(Disabled|Skipped|Not(Applicable|Enabled|Needed|Required))$/.test(asString(reason) ?? '');

/** Work can stop because it is done, or because it was given up, as with ProgressDeadlineExceeded. */
function judgeActivity(condition: JsonObject): Health | undefined {
  if (isTrue(condition)) return hasEnded(condition) ? undefined : pendingOn(condition);
  return isFalse(condition) && meaningOf(wordsOf(condition.reason)) === 'failure' ? failedBy(condition) : undefined;
}

/** A condition for which True is good. */
function judgeGoal(condition: JsonObject): Health {
  if (isTrue(condition)) return healthy(safeWord(condition.type, 'Healthy'), describe(condition));
  if (!isFalse(condition) || condition.severity === 'Info') return pendingOn(condition);
  if (JUDGEMENTS.has(condition.type)) return judgeRefusal(condition);
  return soundsLikeFailure(condition) ? judgeFault(condition) : pendingOn(condition);
}

function judgeRefusal(condition: JsonObject): Health {
  return meaningOf(wordsOf(condition.reason)) === 'wait' ? pendingOn(condition) : failedBy(condition);
}
