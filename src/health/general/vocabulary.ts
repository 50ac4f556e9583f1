import { asString, type Json, type JsonObject } from '../../util/json.ts';

/** What a condition type, a reason or a state means, judged by its English words. */
export type Meaning = 'failure' | 'absence' | 'wait' | 'negation' | 'success';

export const wordSet = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** Something was tried, and did not work. */
const FAILURE = wordSet(`
  abort aborted backoff bad broken canceled cancelled cannot conflict conflicted corrupt corrupted crash crashed crashing
  denied duplicate err error errored errors evicted exceeded exception exhausted fail failed failing failure failures
  fatal fault faulted forbidden illegal incompatible infeasible invalid killed malformed misconfiguration misconfigured
  noncompliant notallowed notpermitted notsupported panic refused rejected revoked rolledback stalled stuck terminal timedout timeout
  unable unauthenticated unauthorized unrecoverable unresolvable unsupported unsuccessful violated`);

/** Something is unwell, which it may also be while it is built or changed. */
const SYMPTOM = wordSet('critical dead degraded expired impaired incorrect lost mismatch red unhealthy unreachable');

const ABSENCE = wordSet('missing nomatching notfound');

/** What a controller is about to create, or a Composition creates beside it, is expected to be missing at first. */
const STILL_TO_COME = wordSet('deployment owner parent pod pods reference references stateful');

const WAIT = wordSet(`
  await blocked dependencies dependency endpoints halted hibernated inactive inconclusive init new offline
  outdated outofsync paused postponed progress queued requested scheduled stopped submitted suspended terminated
  unavailable unknown unready wait yellow`);

const SUCCESS = wordSet(`
  accepted active admitted applied approved attached available bound complete completed compliant configured connected
  created deployed done enabled established exists finished green healthy initialized installed insync issued ok online
  operational passed programmed promoted provided provisioned published ready reconciled running serving stable succeed succeeded
  success successful successfully synced synchronized uptodate valid`);

const NEGATIONS = wordSet('no non not partial partially');

/** Phrases that are written as several words as often as they are as one. */
const PHRASES =
  /\b(back off|fail(ing)? over|in progress|in sync|no matching|non compliant|not (allowed|found|permitted|supported)|out of sync|rolled back|timed out|up to date)\b/g;

/** Splits camelCase, snake_case and prose alike. A meaning shows early, so long text is cut. */
export function wordsOf(value: Json | undefined): string[] {
  const words = (asString(value) ?? '').slice(0, 120).match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
  const text = words.join(' ').toLowerCase();
  return text ? text.replace(PHRASES, (phrase) => phrase.replaceAll(' ', '')).split(' ') : [];
}

/** Of a condition's type, less a prefix such as `example.org/`. */
export const typeWordsOf = ({ type }: JsonObject): string[] => wordsOf(asString(type)?.split('/').at(-1));

/** The gravest meaning among the words, as in UpdateFailed, WaitingForReady and NotReady. */
export function meaningOf(words: readonly string[]): Meaning | undefined {
  if (hasWordOf(FAILURE, words) || hasWordOf(SYMPTOM, words)) return 'failure';
  if (words.some(isWait)) return 'wait';
  if (words.some((word) => ABSENCE.has(word)))
    return words.some((word) => STILL_TO_COME.has(word)) ? 'wait' : 'absence';
  if (!words.some((word) => SUCCESS.has(word))) return undefined;
  return words.some((word) => NEGATIONS.has(word)) ? 'negation' : 'success';
}

function hasWordOf(set: ReadonlySet<string>, words: readonly string[]): boolean {
  const negated = (index: number) => NEGATIONS.has(words[index - 1] ?? '') && !words[index - 1]?.startsWith('partial');
  return words.some((word, index) => set.has(word) && !negated(index));
}

/** Whether the words tell of an attempt that failed, and not only of a symptom. */
export const tellsOfAttempt = (words: readonly string[]): boolean => hasWordOf(FAILURE, words);

/** Creating, Upgrading, Pending: whatever is going on has not ended, unless it is the goal itself, like Running. */
export const isOngoing = (word: string): boolean =>
  word === 'inprogress' ||
  word === 'failingover' ||
  (word.length > 5 && word.endsWith('ing') && !SUCCESS.has(word) && !ABSENCE.has(word));

/** Besides the list: Uninitialized, Disconnected, Incomplete. */
const isWait = (word: string): boolean =>
  WAIT.has(word) ||
  isOngoing(word) ||
  (/^(un|dis|in|not)/.test(word) && SUCCESS.has(word.replace(/^(un|dis|in|not)/, '')));

export const isSuccessWord = (word: string | undefined): boolean => SUCCESS.has(word ?? '');
export const isNegation = (word: string | undefined): boolean => NEGATIONS.has(word ?? '');
