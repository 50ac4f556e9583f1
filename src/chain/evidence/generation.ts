import { conditionOf, generationOf, type KubeObject, statusOf } from '../../kube/object.ts';
import { asNumber } from '../../util/json.ts';
import { applied, type Outcome, outcome } from '../verdict/reasons.ts';

const BEHIND = outcome('AwaitingController', '', 'Written');

/** Whether the generation that a controller has seen is the present one. */
export const hasReached = (object: KubeObject, seen: number): Outcome =>
  seen > 0 && seen >= (generationOf(object) ?? 0) ? applied('Acknowledged') : BEHIND;

/**
 * Undefined if the provider names no generation. Providers leave status.observedGeneration at zero, and Ready keeps
 * the generation of its last transition.
 */
export function acknowledgementOf(managed: KubeObject): Outcome | undefined {
  const inSynced = asNumber(conditionOf(managed, 'Synced')?.observedGeneration) ?? 0;
  const seen = Math.max(inSynced, asNumber(statusOf(managed).observedGeneration) ?? 0);
  return seen > 0 ? hasReached(managed, seen) : undefined;
}
