import { seenGenerationOf } from '../../health/generation.ts';
import { generationOf, isBuiltIn } from '../../kube/object.ts';
import { applied } from '../reasons.ts';
import { BY_GENERATION, type EvidenceRule } from './rule.ts';

/** Any kind that has no family: the generation that its controller has seen, or else that it was seen at work. */
export const otherEvidence: EvidenceRule = (object, { record }) => {
  const seen = seenGenerationOf(object);
  if (seen !== undefined) return BY_GENERATION[seen > 0 && seen >= (generationOf(object) ?? 0) ? 'Seen' : 'Behind'];
  if (record.reacted) return applied('Acknowledged');
  return isBuiltIn(object) || object.status === undefined ? applied('Written') : undefined;
};
