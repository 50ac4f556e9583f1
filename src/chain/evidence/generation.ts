import { conditionOf, generationOf, type KubeObject, statusOf } from '../../kube/object.ts';
import { asNumber, asString, type Json } from '../../util/json.ts';
import { applied, type Outcome, outcome } from '../verdict/reasons.ts';

export const BEHIND = outcome('AwaitingController', '', 'Written');

/** Whether the highest of the reported generations is the present one. Undefined if none is reported. */
export function hasReached(object: KubeObject, reports: (Json | undefined)[]): Outcome | undefined {
  const seen = reports.reduce<number>((most, it) => Math.max(most, Number(asNumber(it) ?? asString(it)) || 0), 0);
  if (seen === 0) return undefined;
  return seen >= (generationOf(object) ?? 0) ? applied('Acknowledged') : BEHIND;
}

/** Providers leave status.observedGeneration at zero, and Ready keeps the generation of its last transition. */
export const acknowledgementOf = (managed: KubeObject): Outcome | undefined =>
  hasReached(managed, [conditionOf(managed, 'Synced')?.observedGeneration, statusOf(managed).observedGeneration]);
