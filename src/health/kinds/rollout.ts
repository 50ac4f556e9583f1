import { generationOf, groupOf, type KubeObject, kindOf, specOf, statusOf } from '../../kube/object.ts';
import { asNumber } from '../../util/json.ts';
import { count, partitionOf, updatesOnDelete, wantedBy } from './workloads.ts';

/** `LeftToUser`: the controller has done all that it will, and some pods still have an older template. */
export type Rollout = 'Done' | 'Rolling' | 'LeftToUser';

interface Pods {
  wanted: number;
  existing: number;
  updated: number;
  available: number;
  /** How many pods the workload's strategy leaves as they are. */
  spared: number;
}

const PODS = new Map<string, (workload: KubeObject) => Pods>([
  ['apps/Deployment', podsOfDeployment],
  ['apps/StatefulSet', podsOfStatefulSet],
  ['apps/DaemonSet', podsOfDaemonSet],
  ['apps/ReplicaSet', podsOfReplicaSet],
  ['/ReplicationController', podsOfReplicaSet],
]);

const counterFor = (object: KubeObject) => PODS.get(`${groupOf(object)}/${kindOf(object)}`);

export const isWorkload = (object: KubeObject): boolean => counterFor(object) !== undefined;

/** Whether the pods are as the workload's present spec asks, whatever its health. Other kinds have nothing to roll out. */
export function rolloutOf(workload: KubeObject): Rollout {
  const pods = counterFor(workload)?.(workload);
  if (!pods) return 'Done';
  if (count(workload, 'observedGeneration') < (generationOf(workload) ?? 0)) return 'Rolling';
  const old = pods.existing - pods.updated;
  if (pods.existing !== pods.wanted || old > pods.spared) return 'Rolling';
  if (old > 0) return 'LeftToUser';
  return pods.available < pods.wanted ? 'Rolling' : 'Done';
}

function podsOfReplicaSet(set: KubeObject): Pods {
  const available = count(set, 'availableReplicas');
  const existing = Math.max(count(set, 'replicas'), available);
  return { wanted: wantedBy(set), existing, updated: existing, available, spared: 0 };
}

function podsOfDeployment(deployment: KubeObject): Pods {
  const pods = podsOfReplicaSet(deployment);
  const updated = count(deployment, 'updatedReplicas');
  if (specOf(deployment).paused !== true) return { ...pods, updated };
  // A pause in mid-rollout keeps the surge too.
  const wanted = updated < pods.existing ? pods.existing : pods.wanted;
  return { ...pods, wanted, updated, spared: pods.existing };
}

function podsOfStatefulSet(set: KubeObject): Pods {
  const { currentRevision, updateRevision, updatedReplicas, availableReplicas } = statusOf(set);
  const ready = count(set, 'readyReplicas');
  const existing = Math.max(count(set, 'replicas'), ready);
  return {
    wanted: wantedBy(set),
    existing,
    updated: asNumber(updatedReplicas) ?? (currentRevision === updateRevision ? existing : 0),
    available: Math.min(ready, asNumber(availableReplicas) ?? ready),
    spared: updatesOnDelete(set) ? existing : partitionOf(set),
  };
}

function podsOfDaemonSet(set: KubeObject): Pods {
  const wanted = count(set, 'desiredNumberScheduled');
  const existing = asNumber(statusOf(set).currentNumberScheduled) ?? wanted;
  return {
    wanted,
    existing,
    updated: count(set, 'updatedNumberScheduled'),
    available: count(set, 'numberAvailable'),
    spared: updatesOnDelete(set) ? existing : 0,
  };
}
