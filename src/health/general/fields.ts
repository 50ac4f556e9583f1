import type { Health } from '../../api/feedback.ts';
import { asObject, asString, isObject, type Json, type JsonObject } from '../../util/json.ts';
import { truthOf } from '../condition.ts';
import { failed, healthy, pending, safeWord, worstOf } from '../verdict.ts';
import { meaningOf, wordsOf } from './vocabulary.ts';

const STATE_KEY = /^(phase|state|status|health|compliant)$|[a-z](Phase|State|Status|Health)$/;
const NOT_THE_PRESENT = /^(desired|target|previous|prev|next|last(?!Operation))[A-Z]/;
const FLAG_KEY = /^(ready|readyToUse|available|healthy|succeeded|pass|passed)$/;
const VERDICT_KEY = /^(healthy|pass|passed)$/;
const ERROR_KEY = /^(error|errors|errorMessage|failureMessage|failureReason)$/;
const UNFINISHED = new Set(['running', 'active', 'created', 'accepted', 'initialized']);

/** `finite` is for kinds that run to completion, where Running is not the goal. */
export function judgeFields(status: JsonObject, finite: boolean): Health | undefined {
  const explanation = asString(status.message) ?? asString(status.reason);
  // Crossplane sends keys in a new order on every call, and a message that followed it would loop.
  const verdicts = Object.keys(status)
    .sort()
    .map((key) => {
      if (ERROR_KEY.test(key)) return judgeError(key, status[key]);
      if (FLAG_KEY.test(key)) return judgeFlag(key, status[key], explanation);
      if (!STATE_KEY.test(key) || NOT_THE_PRESENT.test(key)) return undefined;
      return judgeState(key, status[key], { finite, explanation });
    });
  return worstOf(verdicts);
}

function judgeError(key: string, value: Json | undefined): Health | undefined {
  const first = Array.isArray(value) ? value[0] : value;
  const text = asString(isObject(first) ? first.message : first);
  return text ? failed('Error', `its ${key} field is set`, text) : undefined;
}

function judgeFlag(key: string, value: Json | undefined, explanation?: string): Health | undefined {
  const truth = truthOf(value);
  if (truth === 'Unknown') return undefined;
  if (truth === 'True') return healthy('Ready', `its ${key} field is true`);
  const message = `its ${key} field is false`;
  return VERDICT_KEY.test(key) ? failed('Unhealthy', message, explanation) : pending('NotReady', message, explanation);
}

export function judgeState(
  key: string,
  value: Json | undefined,
  { finite, explanation }: { finite: boolean; explanation?: string },
): Health | undefined {
  const holder = asObject(value);
  const state = asString(holder ? (holder.state ?? holder.status ?? holder.phase) : value);
  const words = wordsOf(state);
  const meaning = words.includes('warning') || words.includes('warn') ? 'failure' : meaningOf(words);
  if (!meaning) return undefined;

  const field = /^[A-Za-z]{1,40}$/.test(key) ? key : 'state';
  const quote = asString(holder?.message) || explanation || state;
  if (meaning === 'failure') return failed(reasonFor(state, 'Unhealthy'), `its ${field} field shows a failure`, quote);
  if (meaning === 'success' && !(finite && words.some((word) => UNFINISHED.has(word)))) {
    return healthy(reasonFor(state, 'Healthy'), `its ${field} field shows success`);
  }
  return pending(reasonFor(state, 'NotReady'), `its ${field} field does not show success yet`, quote);
}

/** RUNNING and running become Running. */
function reasonFor(state: string | undefined, fallback: string): string {
  const plain = state && /^([a-z]+|[A-Z]+)$/.test(state);
  return safeWord(plain ? state.charAt(0).toUpperCase() + state.slice(1).toLowerCase() : state, fallback);
}
