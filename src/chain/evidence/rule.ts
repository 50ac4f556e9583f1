import type { KubeObject } from '../../kube/object.ts';
import type { ChangeRecord } from '../../memory/record.ts';
import type { AppliedRules } from '../applied-rules.ts';
import { applied, type Outcome, outcome } from '../reasons.ts';
import type { ValuesOf } from '../witness/values.ts';

/** A resource's last change. */
export interface LastChange {
  /** Less the paths that the world has shown. */
  record: ChangeRecord;
  /** It has been Applied, so whatever moves now is not its doing. */
  isOver: boolean;
  rules: AppliedRules;
  valuesOf: ValuesOf;
}

/**
 * The third and fourth links, for one family of kinds: has the controller seen the present generation, and is it in
 * effect? Undefined if the object does not say. Health is judged apart.
 */
export type EvidenceRule = (observed: KubeObject, change: LastChange) => Outcome | undefined;

/** What a controller's word that it has seen the present generation is evidence of, or its word that it has not. */
export const BY_GENERATION: Record<'Seen' | 'Behind', Outcome> = {
  Seen: applied('Acknowledged'),
  Behind: { ...outcome('AwaitingController', '', 'Written'), endsWith: 'AnyReport' },
};
