import { conditionsOf, isBuiltIn, statusOf } from '../../kube/object.ts';
import { applied } from '../verdict/reasons.ts';
import { BEHIND, hasReached } from './generation.ts';
import type { EvidenceRule } from './table.ts';

/** Any kind that has no family: all that it can give is the generation that its controller has seen. */
export const otherEvidence: EvidenceRule = (object) => {
  const { observedGeneration } = statusOf(object);
  if (observedGeneration === 0) return BEHIND;
  const fromConditions = () => conditionsOf(object).map((condition) => condition.observedGeneration);
  const answer = hasReached(object, [observedGeneration]) ?? hasReached(object, fromConditions());
  return answer ?? (isBuiltIn(object) || object.status === undefined ? applied('Written') : undefined);
};
