import { conditionOf, type KubeObject, metadataOf, nameOf, specOf, statusOf } from '../../kube/object.ts';
import { asList, asObject, asString, getPath, isObject, type JsonObject } from '../../util/json.ts';
import { isBeingDeleted } from '../assess/deletion.ts';
import { controllerOf, refTo } from '../assess/pair.ts';
import type { Api } from '../cluster/api.ts';
import { warningsOn } from './events.ts';

const WORKLOADS = [
  'v1/Pod',
  'batch/v1/Job',
  ...['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet'].map((kind) => `apps/v1/${kind}`),
];
const PULL_ERRORS = ['ErrImagePull', 'ImagePullBackOff', 'InvalidImageName', 'ErrImageNeverPull'];
const ORDINARY_WAITS = ['ContainerCreating', 'PodInitializing', 'CrashLoopBackOff'];

export const isWorkload = ({ apiVersion, kind }: JsonObject): boolean => WORKLOADS.includes(`${apiVersion}/${kind}`);

const joined = (...parts: unknown[]): string => parts.filter(Boolean).join(': ');

function troubleOfContainer(container: JsonObject): string | undefined {
  const { reason, message } = asObject(getPath(container, ['state', 'waiting'])) ?? {};
  if (PULL_ERRORS.includes(`${reason}`)) return joined(`cannot pull the image ${container.image}`, reason, message);
  // A hook's message has its command and its output.
  if (reason === 'PostStartHookError') return joined(`cannot start ${container.name}`, reason);
  if (reason && !ORDINARY_WAITS.includes(`${reason}`)) return joined(`cannot start ${container.name}`, reason, message);
  const end = asObject(getPath(container, ['state', 'terminated']) ?? getPath(container, ['lastState', 'terminated']));
  if (container.ready || !(end?.exitCode || reason === 'CrashLoopBackOff')) return undefined;
  // Any other message is the program's own output, which may hold anything.
  const words = end?.reason === 'StartError' && end.message;
  return joined(
    `has a container ${container.name} that crashes`,
    reason,
    end && `${end.reason ?? 'Error'}, exit code ${end.exitCode}`,
    words,
  );
}

function troubleOfPod(pod: KubeObject): string | undefined {
  const scheduled = conditionOf(pod, 'PodScheduled');
  if (scheduled?.status === 'False') return joined('cannot be scheduled', scheduled.message ?? scheduled.reason);
  const { initContainerStatuses, containerStatuses, phase, reason, message } = statusOf(pod);
  if (phase === 'Failed' && reason) return joined('has failed', reason, message);
  const containers = [...asList(initContainerStatuses), ...asList(containerStatuses)].filter(isObject);
  return containers.map(troubleOfContainer).find(Boolean);
}

/** A Deployment's ReplicaSets have its name, a dash and a hash. */
function isOwner(workload: JsonObject, { kind, name }: JsonObject): boolean {
  if (workload.kind !== 'Deployment') return kind === workload.kind && name === workload.name;
  return kind === 'ReplicaSet' && `${name}`.replace(/-[^-]*$/, '') === workload.name;
}

/** The Pods of a workload's newest revision, the newest first. Without its selector, they are known by their owner alone. */
async function podsOf(api: Api, ref: JsonObject, workload: KubeObject | undefined): Promise<KubeObject[]> {
  if (ref.kind === 'Pod') return workload ? [workload] : [];
  const labels = Object.entries(asObject(getPath(specOf(workload ?? {}), ['selector', 'matchLabels'])) ?? {});
  const labelSelector = labels.map(([label, value]) => `${label}=${value}`).join(',');
  const pods: KubeObject[] = [];
  const path = `/api/v1/namespaces/${encodeURIComponent(`${ref.namespace}`)}/pods`;
  await api.list(path, labelSelector ? { labelSelector } : {}, (pod) => {
    const owner = controllerOf(pod);
    if (!isBeingDeleted(pod) && (owner ? isOwner(ref, owner) : labelSelector)) pods.push(pod);
  });
  const createdAt = (pod: KubeObject) => asString(metadataOf(pod).creationTimestamp) ?? '';
  pods.sort((a, b) => createdAt(b).localeCompare(createdAt(a)));
  return pods.filter((pod) => controllerOf(pod)?.name === controllerOf(pods[0] ?? {})?.name);
}

/** Why a workload's Pods do not run. `workload` is the object itself, if the user may read it. */
export async function causeInPods(api: Api, ref: JsonObject, workload: KubeObject | undefined, since?: string) {
  const pods = await podsOf(api, ref, workload).catch(() => []);
  const troubled = pods.find(troubleOfPod);
  if (troubled) return `Pod ${nameOf(troubled)} ${troubleOfPod(troubled)}`;
  // Only Events tell of a volume that cannot be mounted, a probe that fails, or a Pod that was refused.
  const unready = pods.find(
    (pod) => conditionOf(pod, 'Ready')?.status !== 'True' && statusOf(pod).phase !== 'Succeeded',
  );
  const [warning] = await warningsOn(api, unready ? { ...refTo(unready), kind: 'Pod' } : ref, since);
  return warning && (unready ? `Pod ${nameOf(unready)} is not ready: ${warning}` : warning);
}
