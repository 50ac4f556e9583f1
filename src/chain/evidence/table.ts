import { existingIsEnough } from '../../health/passive-kinds.ts';
import { isComposite, isManaged, isWrapper, type KubeObject } from '../../kube/object.ts';
import { hasFeedback } from '../../memory/feedback.ts';
import { type ChangeRecord, NO_CHANGE } from '../../memory/record.ts';
import { applied, type Outcome } from '../verdict/reasons.ts';
import { managedEvidence } from './managed.ts';
import { nestedEvidence } from './nested.ts';
import { objectEvidence } from './object.ts';
import { otherEvidence } from './other.ts';
import { isWorkload, workloadEvidence } from './workload.ts';

/** A resource's last change. */
export interface LastChange {
  /** Less the paths that the world has shown. */
  record: ChangeRecord;
  isOverdue(since: string | undefined): boolean;
  /** The evidence of another object, such as one that this one wraps. */
  evidenceOf(object: KubeObject): Outcome | undefined;
}

/**
 * The third and fourth links, for one family of kinds: has the controller seen the present generation, and is it in
 * effect? Undefined if the object does not say. Health is judged apart.
 */
export type EvidenceRule = (observed: KubeObject, change: LastChange) => Outcome | undefined;

/** The first row that fits counts. */
const FAMILIES: readonly [fits: (observed: KubeObject) => boolean, rule: EvidenceRule][] = [
  [isWrapper, objectEvidence],
  [isManaged, managedEvidence],
  [existingIsEnough, () => applied('Written')],
  [(object) => hasFeedback(object) || isComposite(object), nestedEvidence],
  [isWorkload, workloadEvidence],
];

export function evidenceOf(
  observed: KubeObject,
  record = NO_CHANGE,
  isOverdue: LastChange['isOverdue'] = () => false,
): Outcome | undefined {
  const rule: EvidenceRule = FAMILIES.find(([fits]) => fits(observed))?.[1] ?? otherEvidence;
  return rule(observed, { record, isOverdue, evidenceOf });
}

/** Whether nothing in the object would tell that a change has been seen. */
export const isSilent = (observed: KubeObject): boolean => evidenceOf(observed) === undefined;
