import type { Health } from '../../api/feedback.ts';
import { conditionOf, type KubeObject, specOf, statusOf } from '../../kube/object.ts';
import { asNumber, getPath } from '../../util/json.ts';
import { failedBy, isTrue } from '../condition.ts';
import { healthy, pending, STALE } from '../verdict.ts';

// No message counts replicas: each pod that came up would cost a write to the XR.
const ROLLING_OUT = pending('RollingOut', 'the rollout has not replaced every replica yet');
const UNAVAILABLE = pending('ReplicasUnavailable', 'not every replica is available yet');
const ROLLED_OUT = healthy('Available', 'every replica is up to date and available');

/** Kubernetes leaves out a count of zero. */
export const count = (object: KubeObject, field: string): number => asNumber(statusOf(object)[field]) ?? 0;
export const wantedBy = (object: KubeObject): number => asNumber(specOf(object).replicas) ?? 1;
export const updatesOnDelete = (object: KubeObject): boolean =>
  getPath(object, ['spec', 'updateStrategy', 'type']) === 'OnDelete';
export const partitionOf = (set: KubeObject): number =>
  asNumber(getPath(set, ['spec', 'updateStrategy', 'rollingUpdate', 'partition'])) ?? 0;

export function judgeDeployment(deployment: KubeObject): Health {
  const progressing = conditionOf(deployment, 'Progressing');
  if (progressing?.reason === 'ProgressDeadlineExceeded') return failedBy(progressing, 'the rollout has stalled');
  const updated = count(deployment, 'updatedReplicas');
  const rolling = updated < wantedBy(deployment) || count(deployment, 'replicas') > updated;
  return rolling ? (replicaFailureOf(deployment) ?? ROLLING_OUT) : judgeReplicaSet(deployment);
}

export function judgeReplicaSet(set: KubeObject): Health {
  return replicaFailureOf(set) ?? judgeAvailability(set, count(set, 'availableReplicas'), wantedBy(set));
}

export function judgeStatefulSet(set: KubeObject): Health {
  const wanted = wantedBy(set);
  if (count(set, 'replicas') > wanted || !hasUpdated(set, wanted)) return ROLLING_OUT;
  const available = asNumber(statusOf(set).availableReplicas) ?? Number.POSITIVE_INFINITY;
  return judgeAvailability(set, Math.min(available, count(set, 'readyReplicas')), wanted);
}

function hasUpdated(set: KubeObject, wanted: number): boolean {
  if (updatesOnDelete(set)) return true;
  const partition = partitionOf(set);
  if (partition > 0) return count(set, 'updatedReplicas') >= wanted - partition;
  const { currentRevision, updateRevision, updatedReplicas } = statusOf(set);
  return currentRevision === updateRevision && (asNumber(updatedReplicas) ?? wanted) >= wanted;
}

export function judgeDaemonSet(set: KubeObject): Health {
  const wanted = count(set, 'desiredNumberScheduled');
  if (!updatesOnDelete(set) && count(set, 'updatedNumberScheduled') < wanted) return ROLLING_OUT;
  return judgeAvailability(set, count(set, 'numberAvailable'), wanted);
}

function judgeAvailability(workload: KubeObject, available: number, wanted: number): Health {
  if (available < wanted) return UNAVAILABLE;
  // A status that no controller has touched is all zeros too.
  return wanted === 0 && asNumber(statusOf(workload).observedGeneration) === undefined ? STALE : ROLLED_OUT;
}

function replicaFailureOf(workload: KubeObject): Health | undefined {
  const failure = conditionOf(workload, 'ReplicaFailure');
  return isTrue(failure) ? failedBy(failure, 'its pods cannot be created or deleted') : undefined;
}
