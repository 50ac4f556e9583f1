import { seenGenerationOf } from '../../health/generation.ts';
import { isBuiltIn } from '../../kube/object.ts';
import { applied } from '../verdict/reasons.ts';
import { hasReached } from './generation.ts';
import type { EvidenceRule } from './rule.ts';

/** Any kind that has no family: the generation that its controller has seen, or else that it was seen at work. */
export const otherEvidence: EvidenceRule = (object, { record }) => {
  const seen = seenGenerationOf(object);
  if (seen !== undefined) return hasReached(object, seen);
  if (record.reacted) return applied('Acknowledged');
  return isBuiltIn(object) || object.status === undefined ? applied('Written') : undefined;
};
