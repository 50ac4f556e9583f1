import type { Health } from '../../api/feedback.ts';
import { conditionOf, type KubeObject } from '../../kube/object.ts';
import { timeOf } from '../../util/duration.ts';
import { asString } from '../../util/json.ts';
import type { Activity } from '../busy/words.ts';
import { isFalse } from '../condition.ts';
import { outageIn, passingTroubleIn } from '../transient.ts';
import { pending } from '../verdict.ts';

/** Longer than a provider's usual poll of ten minutes. */
const PATIENCE_MS = 15 * 60_000;

export const RETRYING = 'its provider was interrupted, and will try again';

export const isAboutReading = (error: string): boolean => /^(observe|connect) failed/.test(error);

/**
 * Why Synced is False, if that says nothing against the resource or its spec: the provider will simply try again.
 * Only the telling words are quoted, as the rest holds a request's id, and would cost a write at each attempt.
 */
export function interruptionOf(managed: KubeObject): Activity | undefined {
  const synced = conditionOf(managed, 'Synced');
  if (!isFalse(synced)) return undefined;
  if (synced.reason === 'ReconcilePending') return { message: 'its provider is still working on it' };
  const error = asString(synced.message) ?? '';
  const quote = passingTroubleIn(error) ?? (isAboutReading(error) ? outageIn(error) : undefined);
  return quote === undefined ? undefined : { message: RETRYING, quote };
}

/** Ready is only what the provider saw last, so it does not vouch for a resource that has long been out of reach. */
export function unlessOutOfReach(health: Health, managed: KubeObject, now: Date): Health {
  const quote = health.healthy === 'True' ? interruptionOf(managed)?.quote : undefined;
  const hasLasted = quote && now.getTime() - timeOf(conditionOf(managed, 'Synced')?.lastTransitionTime) > PATIENCE_MS;
  return hasLasted ? pending('Interrupted', 'its provider has long been unable to reconcile it', quote) : health;
}
