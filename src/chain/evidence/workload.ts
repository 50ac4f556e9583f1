import { rolloutOf } from '../../health/kinds/rollout.ts';
import { applied, outcome } from '../reasons.ts';
import { otherEvidence } from './other.ts';
import type { EvidenceRule } from './rule.ts';

/** Old pods keep a workload healthy, so its rollout is judged apart from its health. */
export const workloadEvidence: EvidenceRule = (workload, change) => {
  const seen = otherEvidence(workload, change);
  if (seen?.reason !== 'Acknowledged') return seen;
  const rollout = rolloutOf(workload);
  if (rollout === 'LeftToUser') return outcome('RolloutLeftToUser', '', 'Acknowledged');
  // What an autoscaler does later is no part of the edit.
  return rollout === 'Rolling' && !change.isOver
    ? outcome('AwaitingRollout', '', 'Acknowledged')
    : applied('Confirmed');
};
