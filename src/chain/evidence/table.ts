import { isWorkload } from '../../health/kinds/rollout.ts';
import { existingIsEnough } from '../../health/passive-kinds.ts';
import { isComposite, isManaged, isRelease, isWrapper, type KubeObject } from '../../kube/object.ts';
import { hasFeedback } from '../../memory/feedback.ts';
import { NO_CHANGE } from '../../memory/record.ts';
import { AppliedRules } from '../applied-rules.ts';
import { applied, type Outcome } from '../reasons.ts';
import { valuesFor } from '../witness/values.ts';
import { managedEvidence } from './managed.ts';
import { nestedEvidence } from './nested.ts';
import { objectEvidenceBy } from './object.ts';
import { otherEvidence } from './other.ts';
import { releaseEvidence } from './release.ts';
import type { EvidenceRule, LastChange } from './rule.ts';
import { workloadEvidence } from './workload.ts';

const NO_RULES = new AppliedRules([], { isLive: false, now: new Date(0) });

/** The first row that fits counts. */
const FAMILIES: readonly [fits: (observed: KubeObject) => boolean, rule: EvidenceRule][] = [
  [isWrapper, objectEvidenceBy(evidenceOf)],
  [isRelease, releaseEvidence],
  [isManaged, managedEvidence],
  [existingIsEnough, () => applied('Written')],
  [(object) => hasFeedback(object) || isComposite(object), nestedEvidence],
  [isWorkload, workloadEvidence],
];

export function evidenceOf(observed: KubeObject, change: LastChange): Outcome | undefined {
  const rule: EvidenceRule = FAMILIES.find(([fits]) => fits(observed))?.[1] ?? otherEvidence;
  return rule(observed, change);
}

/** Whether nothing in the object would tell that a change has been seen. */
export function isSilent(observed: KubeObject): boolean {
  const valuesOf = valuesFor({ observed, details: new Map() }, observed);
  return evidenceOf(observed, { record: NO_CHANGE, isOver: true, rules: NO_RULES, valuesOf }) === undefined;
}
