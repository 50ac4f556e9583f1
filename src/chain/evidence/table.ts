import { isWorkload } from '../../health/kinds/rollout.ts';
import { existingIsEnough } from '../../health/passive-kinds.ts';
import { isComposite, isManaged, isRelease, isWrapper, type KubeObject } from '../../kube/object.ts';
import { hasFeedback } from '../../memory/feedback.ts';
import { type ChangeRecord, NO_CHANGE, type Witness } from '../../memory/record.ts';
import { applied, type Outcome } from '../verdict/reasons.ts';
import { type Values, valuesFor } from '../witness/values.ts';
import { managedEvidence } from './managed.ts';
import { nestedEvidence } from './nested.ts';
import { objectEvidence } from './object.ts';
import { otherEvidence } from './other.ts';
import { releaseEvidence } from './release.ts';
import { workloadEvidence } from './workload.ts';

/** A resource's last change. */
export interface LastChange {
  /** Less the paths that the world has shown. */
  record: ChangeRecord;
  /** It has been Applied, so whatever moves now is not its doing. */
  isOver: boolean;
  /** The user's rule takes an acknowledgement as enough. */
  acceptsStart: boolean;
  isOverdue(since: string | undefined): boolean;
  valuesOf(witness: Witness): Values;
  /** The evidence of an object that this one wraps. */
  evidenceOfPart(object: KubeObject): Outcome | undefined;
}

/**
 * The third and fourth links, for one family of kinds: has the controller seen the present generation, and is it in
 * effect? Undefined if the object does not say. Health is judged apart.
 */
export type EvidenceRule = (observed: KubeObject, change: LastChange) => Outcome | undefined;

/** The first row that fits counts. */
const FAMILIES: readonly [fits: (observed: KubeObject) => boolean, rule: EvidenceRule][] = [
  [isWrapper, objectEvidence],
  [isRelease, releaseEvidence],
  [isManaged, managedEvidence],
  [existingIsEnough, () => applied('Written')],
  [(object) => hasFeedback(object) || isComposite(object), nestedEvidence],
  [isWorkload, workloadEvidence],
];

export function evidenceOf(observed: KubeObject, change: Omit<LastChange, 'evidenceOfPart'>): Outcome | undefined {
  const rule: EvidenceRule = FAMILIES.find(([fits]) => fits(observed))?.[1] ?? otherEvidence;
  return rule(observed, { ...change, evidenceOfPart: (part) => evidenceOf(part, { ...change, record: NO_CHANGE }) });
}

/** Whether nothing in the object would tell that a change has been seen. */
export function isSilent(observed: KubeObject): boolean {
  const valuesOf = valuesFor({ observed, details: new Map() }, observed);
  const change = { record: NO_CHANGE, isOver: true, acceptsStart: false, isOverdue: () => false, valuesOf };
  return evidenceOf(observed, change) === undefined;
}
