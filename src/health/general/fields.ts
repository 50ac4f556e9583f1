import type { Health } from '../../api/feedback.ts';
import { asNumber, asObject, asString, isObject, type Json, type JsonObject } from '../../util/json.ts';
import { datedBy, truthOf } from '../condition.ts';
import { failed, healthy, pending, safeWord, symptom, worstOf } from '../verdict.ts';
import { isOngoing, type Meaning, meaningOf, tellsOfAttempt, wordSet, wordsOf } from './vocabulary.ts';

const STATE_KEY =
  /^([pP]hase|[sS]tate|[sS]tatus|[hH]ealth|compliant|condition|lastOperation|outcome|readiness)$|[a-z](Phase|State|Status|Health|_phase|_state|_status)$/;
const NOT_THE_PRESENT = /^(desired|target|previous|prev|next|last(?!Operation))[A-Z]/;
const FLAG_KEY = /^(ready|isReady|readyToUse|available|healthy|reconciled|succeeded|success|synced|pass|passed)$/;
const VERDICT_KEY = /^(healthy|pass|passed)$/;
const ERROR_KEY =
  /^(errors?|problems|(err|error|failure)(Message|Msg|Reason)|(reconcile|reconciliation|sync|validation)Errors?)$/;
const FAILED_PARTS_KEY = /^failed[A-Z][a-z]{1,30}s$/;
const FAULT_FLAG_KEY = /^(abort|aborted|degraded|error|failed|stalled)$/;
const STREAK_KEY = /^consecutive(Errors|Failures)$/;
/** These words are states only when they stand alone, and not in ScalingUp or NeverUpdated. */
const WELL_ALONE = wordSet(`
  accepting alive consistent converged enforced enforcing good idle listening live loaded monitoring normal present
  reachable registered replicating resolved satisfied settled steady streaming up updated usable validated verified
  watching`);
const UNFINISHED = new Set([
  'running',
  'active',
  'created',
  'accepted',
  'configured',
  'idle',
  'initialized',
  'registered',
  'validated',
]);

const isStateKey = (key: string): boolean => STATE_KEY.test(key) && !NOT_THE_PRESENT.test(key);

export const statesIn = (status: JsonObject): (Json | undefined)[] =>
  Object.keys(status).flatMap((key) => (isStateKey(key) ? [status[key]] : []));

/** `finite` is for kinds that run to completion, where Running is not the goal. */
export function judgeFields(status: JsonObject, finite: boolean): Health | undefined {
  const explanation = asString(status.message) ?? asString(status.reason);
  // Crossplane sends keys in a new order on every call, and a message that followed it would loop.
  const verdicts = Object.keys(status)
    .sort()
    .map((key) => {
      if (status[key] === true && FAULT_FLAG_KEY.test(key))
        return failed('Error', `its ${key} field is true`, explanation);
      if (ERROR_KEY.test(key)) return judgeError(key, status[key]);
      if (!finite && countsFailures(key, status[key])) return failed('Error', `its ${key} field is set`, explanation);
      if (FLAG_KEY.test(key)) return judgeFlag(key, status[key], explanation);
      if (!isStateKey(key)) return undefined;
      return judgeState(key, status[key], { finite, explanation });
    });
  return worstOf(verdicts);
}

/** A plain count of failures may be one for all time, so only a streak or a list of what fails now will do. */
function countsFailures(key: string, value: Json | undefined): boolean {
  if (STREAK_KEY.test(key)) return (asNumber(value) ?? 0) > 0;
  return FAILED_PARTS_KEY.test(key) && typeof value === 'object' && Object.keys(value ?? {}).length > 0;
}

/** As in `controlPlaneReady: false`. Ask only where no condition is True, as the part may be one that is not in use. */
export function judgePartFlags(status: JsonObject): Health | undefined {
  const keys = Object.keys(status).filter((key) => /^[A-Za-z]{1,40}Ready$/.test(key) && status[key] === false);
  const [key] = keys.sort();
  return key === undefined ? undefined : pending('NotReady', `its ${key} field is false`);
}

function judgeError(key: string, value: Json | undefined): Health | undefined {
  const first = Array.isArray(value) ? value[0] : value;
  const text = asString(isObject(first) ? (first.message ?? first.description) : first);
  return text ? failed('Error', `its ${key} field is set`, text) : undefined;
}

function judgeFlag(key: string, value: Json | undefined, explanation?: string): Health | undefined {
  const truth = truthOf(value);
  if (truth === 'Unknown') return undefined;
  if (truth === 'True') return healthy('Ready', `its ${key} field is true`);
  const message = `its ${key} field is false`;
  if (!VERDICT_KEY.test(key)) return pending('NotReady', message, explanation);
  const failure = failed('Unhealthy', message, explanation);
  return key === 'healthy' ? symptom(failure) : failure;
}

export function judgeState(
  key: string,
  value: Json | undefined,
  { finite, explanation }: { finite: boolean; explanation?: string },
): Health | undefined {
  const holder = asObject(value);
  const state = asString(holder ? (holder.state ?? holder.status ?? holder.phase) : value);
  const words = wordsOf(state);
  const meaning = meaningOfState(words);
  if (!meaning) return undefined;

  const field = /^[A-Za-z]{1,40}$/.test(key) ? key : 'state';
  const quote = asString(holder?.message) || explanation || state;
  if (meaning === 'failure') {
    const failure = datedBy(holder, failed(reasonFor(state, 'Unhealthy'), `its ${field} field shows a failure`, quote));
    return tellsOfAttempt(words) ? failure : symptom(failure);
  }
  if (meaning === 'success' && !(finite && words.some((word) => UNFINISHED.has(word) || isOngoing(word)))) {
    return healthy(reasonFor(state, 'Healthy'), `its ${field} field shows success`);
  }
  return pending(reasonFor(state, 'NotReady'), `its ${field} field does not show success yet`, quote);
}

function meaningOfState(words: readonly string[]): Meaning | undefined {
  if (words.join() === 'down' || words.includes('warning') || words.includes('warn')) return 'failure';
  return WELL_ALONE.has(words.join()) ? 'success' : meaningOf(words);
}

/** RUNNING and running become Running. */
function reasonFor(state: string | undefined, fallback: string): string {
  const plain = state && /^([a-z]+|[A-Z]+)$/.test(state);
  return safeWord(plain ? state.charAt(0).toUpperCase() + state.slice(1).toLowerCase() : state, fallback);
}
