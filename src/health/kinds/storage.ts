import type { Health } from '../../api/feedback.ts';
import { conditionOf, conditionsOf, type KubeObject, specOf, statusOf } from '../../kube/object.ts';
import { amountOf } from '../../kube/values.ts';
import { asObject, asString, getPath, type Path } from '../../util/json.ts';
import type { Activity } from '../busy/words.ts';
import { failedBy, isTrue } from '../condition.ts';
import { failed, healthy, pending } from '../verdict.ts';

const REQUESTS = ['spec', 'resources', 'requests'];
const RESIZE_ERRORS = new Set<unknown>(['ControllerResizeError', 'NodeResizeError', 'ModifyVolumeError']);

export function judgeVolumeClaim(claim: KubeObject): Health {
  const { phase } = statusOf(claim);
  if (phase === 'Lost') return failed('Lost', 'its volume is gone');
  if (phase !== 'Bound')
    return pending('Pending', 'it is not bound yet; its storage class may wait for a pod to use it');
  const error = conditionsOf(claim).find((condition) => RESIZE_ERRORS.has(condition.type) && isTrue(condition));
  if (error) return failedBy(error);
  if (isInfeasible(claim)) return failed('Infeasible', 'its volume cannot be changed as it asks');
  const work = workOnVolume(claim);
  // A pod that is held back until the claim is healthy would never mount it.
  return work && !work.needsMount ? pending(work.reason, work.message) : healthy('Bound', 'it is bound');
}

function isInfeasible(claim: KubeObject): boolean {
  const { modifyVolumeStatus, allocatedResourceStatuses } = statusOf(claim);
  const { status, targetVolumeAttributesClassName: target } = asObject(modifyVolumeStatus) ?? {};
  if (status === 'Infeasible' && target === specOf(claim).volumeAttributesClassName) return true;
  const isForThisSize = amountAt(claim, ['status', 'allocatedResources']) === amountAt(claim, REQUESTS);
  return isForThisSize && /Infeasible$/.test(asString(asObject(allocatedResourceStatuses)?.storage) ?? '');
}

/** A claim has no observedGeneration, so its status is compared with its spec. */
export function workOnVolume(claim: KubeObject): (Activity & { reason: string }) | undefined {
  const has = (type: string) => isTrue(conditionOf(claim, type));
  const { phase, currentVolumeAttributesClassName: current } = statusOf(claim);
  const wanted = specOf(claim).volumeAttributesClassName;
  if (has('ModifyingVolume') || (phase === 'Bound' && wanted && wanted !== current)) {
    return { reason: 'ModifyingVolume', message: 'its volume is being modified' };
  }
  if (has('FileSystemResizePending')) {
    return { reason: 'Resizing', message: 'its file system grows once a pod mounts it', needsMount: true };
  }
  const isResizing = has('Resizing') || amountAt(claim, ['status', 'capacity']) < amountAt(claim, REQUESTS);
  return isResizing ? { reason: 'Resizing', message: 'its volume is being resized' } : undefined;
}

const amountAt = (claim: KubeObject, path: Path): number =>
  amountOf(getPath(claim, [...path, 'storage']) ?? null) ?? Number.NaN;

export function judgeVolume(volume: KubeObject): Health {
  const { phase, message } = statusOf(volume);
  if (phase === 'Bound' || phase === 'Available') return healthy(phase, 'it is bound, or free to be');
  if (phase === 'Failed') return failed('Failed', 'it could not be reclaimed', message);
  return phase === 'Released'
    ? pending('Released', 'its claim is gone, and it is not reclaimed yet')
    : pending('Pending', 'it is not available yet', message);
}
