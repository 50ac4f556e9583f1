import type { Truth } from '../api/call.ts';
import type { Health } from '../api/feedback.ts';
import type { KubeObject } from '../kube/object.ts';
import { asString, type Json } from '../util/json.ts';

export type Check = (object: KubeObject) => Health;

function verdict(truth: Truth, reason: string, message: string, quote?: Json): Health {
  const text = asString(quote);
  return text ? { healthy: truth, reason, message, quote: text } : { healthy: truth, reason, message };
}

/** Takes no quote: what healthy objects say tends to change at every poll, and each change would be a write. */
export const healthy = (reason: string, message: string): Health => verdict('True', reason, message);

export const pending = (reason: string, message: string, quote?: Json): Health =>
  verdict('Unknown', reason, message, quote);

export const failed = (reason: string, message: string, quote?: Json): Health =>
  verdict('False', reason, message, quote);

export const awaitingReference = (quote?: Json): Health =>
  pending('AwaitingReference', 'a resource that it refers to is not ready yet', quote);

export const STALE = pending('NotObserved', 'its controller has not reported on the latest change yet');

/** A failure that only describes a state, such as NotFound or Degraded, which is normal while work is in progress. */
export const symptom = (failure: Health): Health & { isSymptom: true } => ({ isSymptom: true, ...failure });
export const isSymptom = (health: Health): boolean => 'isSymptom' in health;

const RANK: Record<Truth, number> = { False: 0, Unknown: 2, True: 3 };
const rankOf = (health: Health): number => (isSymptom(health) ? 1 : RANK[health.healthy]);

/** A failure wins over a symptom, a symptom over a wait, and a wait over health. Among equals the first wins. */
export function worstOf(verdicts: readonly (Health | undefined)[]): Health | undefined {
  let worst: Health | undefined;
  for (const next of verdicts) if (next && (!worst || rankOf(next) < rankOf(worst))) worst = next;
  return worst;
}

/** A word of the object's, if it is plainly an identifier. Tenants see reasons, so free text and tokens are refused. */
export function safeWord(word: Json | undefined, fallback: string): string {
  return typeof word === 'string' && word.length <= 48 && /^([A-Z]+[a-z]+)+[A-Z]*$/.test(word) ? word : fallback;
}
