import { isBuiltIn, type KubeObject, kindOf } from '../../kube/object.ts';
import { applied } from '../verdict/reasons.ts';
import { otherEvidence } from './other.ts';
import type { EvidenceRule } from './table.ts';

const KINDS = new Set(['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet']);

export const isWorkload = (object: KubeObject): boolean => KINDS.has(kindOf(object)) && isBuiltIn(object);

/** The rollout is left to the workload's health. */
export const workloadEvidence: EvidenceRule = (workload, change) => {
  const seen = otherEvidence(workload, change);
  return seen?.reason === 'Acknowledged' ? applied('Confirmed') : seen;
};
