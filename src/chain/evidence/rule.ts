import type { KubeObject } from '../../kube/object.ts';
import type { ChangeRecord } from '../../memory/record.ts';
import type { AppliedRules } from '../applied-rules.ts';
import type { Outcome } from '../verdict/reasons.ts';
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
