import { asString, type Json } from '../../util/json.ts';

/** What a condition type, a reason or a state means, judged by its English words. */
export type Meaning = 'failure' | 'absence' | 'wait' | 'negation' | 'success';

export const wordSet = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

const FAILURE = wordSet(`
  abort aborted backoff bad broken canceled cancelled cannot conflict conflicted corrupt corrupted crash crashed crashing
  critical degraded denied duplicate err error errored errors evicted exceeded exception exhausted expired fail failed
  failing failure failures fatal faulted forbidden illegal incompatible invalid lost malformed misconfiguration
  misconfigured mismatch noncompliant red refused rejected stalled stuck terminal timedout timeout unable unauthorized
  unhealthy unreachable unrecoverable unsupported unsuccessful`);

const ABSENCE = wordSet('missing nomatching notfound');

/** What a controller is about to create, or a Composition creates beside it, is expected to be missing at first. */
const STILL_TO_COME = wordSet('deployment owner parent pod pods reference references stateful');

const WAIT = wordSet(`
  await blocked dependencies dependency endpoints halted hibernated inactive inconclusive init inprogress new offline
  outdated outofsync paused postponed progress queued requested scheduled stopped submitted suspended terminated
  unavailable unknown unready wait yellow`);

const SUCCESS = wordSet(`
  accepted active admitted applied approved attached available bound complete completed compliant configured connected
  created deployed done enabled established exists finished green healthy initialized installed insync issued ok online
  operational passed programmed promoted provisioned published ready reconciled running serving stable succeed succeeded
  success successful successfully synced synchronized uptodate valid`);

const NEGATIONS = wordSet('no non not partial partially');

/** Phrases that are written as several words as often as they are as one. */
const PHRASES =
  /\b(back off|in progress|in sync|no matching|non compliant|not found|out of sync|timed out|up to date)\b/g;

/** Splits camelCase, snake_case and prose alike. A meaning shows early, so long text is cut. */
export function wordsOf(value: Json | undefined): string[] {
  const words = (asString(value) ?? '').slice(0, 120).match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
  const text = words.join(' ').toLowerCase();
  return text ? text.replace(PHRASES, (phrase) => phrase.replaceAll(' ', '')).split(' ') : [];
}

/** The gravest meaning among the words, as in UpdateFailed, WaitingForReady and NotReady. */
export function meaningOf(words: readonly string[]): Meaning | undefined {
  const negated = (index: number) => NEGATIONS.has(words[index - 1] ?? '') && !words[index - 1]?.startsWith('partial');
  if (words.some((word, index) => FAILURE.has(word) && !negated(index))) return 'failure';
  if (words.some(isWait)) return 'wait';
  if (words.some((word) => ABSENCE.has(word)))
    return words.some((word) => STILL_TO_COME.has(word)) ? 'wait' : 'absence';
  if (!words.some((word) => SUCCESS.has(word))) return undefined;
  return words.some((word) => NEGATIONS.has(word)) ? 'negation' : 'success';
}

/** Creating, Upgrading, Pending: whatever is going on has not ended, unless it is the goal itself, like Running. */
const isWait = (word: string): boolean =>
  WAIT.has(word) || (word.length > 5 && word.endsWith('ing') && !SUCCESS.has(word) && !ABSENCE.has(word));

export const isSuccessWord = (word: string | undefined): boolean => SUCCESS.has(word ?? '');
export const isNegation = (word: string | undefined): boolean => NEGATIONS.has(word ?? '');
