import { conditionOf, type KubeObject } from '../../kube/object.ts';
import { asString } from '../../util/json.ts';
import type { Work } from '../busy/words.ts';
import { isFalse } from '../condition.ts';
import { outageIn, throttlingIn } from '../transient.ts';

const READING = /^(observe|connect) failed/;
const LOST_RACE = 'the object has been modified';

/**
 * Why Synced is False, if that says nothing against the resource or its spec: the provider will simply try again.
 * Only the telling words are quoted, as the rest holds a request's id, and would cost a write at each attempt.
 */
export function interruptionOf(managed: KubeObject): Work | undefined {
  const synced = conditionOf(managed, 'Synced');
  if (!isFalse(synced)) return undefined;
  if (synced.reason === 'ReconcilePending') return { message: 'its provider is still working on it' };
  const error = asString(synced.message) ?? '';
  const lostRace = error.includes(LOST_RACE) ? LOST_RACE : undefined;
  const quote = throttlingIn(error) ?? lostRace ?? (READING.test(error) ? outageIn(error) : undefined);
  return quote === undefined ? undefined : { message: 'its provider was interrupted, and will try again', quote };
}
