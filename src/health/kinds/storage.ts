import type { Health } from '../../api/feedback.ts';
import { conditionOf, conditionsOf, type KubeObject, statusOf } from '../../kube/object.ts';
import { amountOf } from '../../kube/values.ts';
import { getPath, type Path } from '../../util/json.ts';
import { failedBy, isTrue } from '../condition.ts';
import { failed, healthy, pending } from '../verdict.ts';

const RESIZE_ERRORS = new Set<unknown>(['ControllerResizeError', 'NodeResizeError', 'ModifyVolumeError']);

export function judgeVolumeClaim(claim: KubeObject): Health {
  const { phase } = statusOf(claim);
  if (phase === 'Lost') return failed('Lost', 'its volume is gone');
  if (phase !== 'Bound')
    return pending('Pending', 'it is not bound yet; its storage class may wait for a pod to use it');
  const error = conditionsOf(claim).find((condition) => RESIZE_ERRORS.has(condition.type) && isTrue(condition));
  if (error) return failedBy(error);
  return volumeChangeOf(claim) ?? healthy('Bound', 'it is bound');
}

/** A claim has no observedGeneration. One whose file system waits for a pod to grow it has got as far as it can. */
export function volumeChangeOf(claim: KubeObject): Health | undefined {
  const has = (type: string) => isTrue(conditionOf(claim, type));
  if (has('ModifyingVolume')) return pending('ModifyingVolume', 'its volume is being modified');
  const amountAt = (path: Path) => amountOf(getPath(claim, path) ?? null) ?? Number.NaN;
  const isTooSmall =
    amountAt(['status', 'capacity', 'storage']) < amountAt(['spec', 'resources', 'requests', 'storage']);
  const isResizing = has('Resizing') || (isTooSmall && !has('FileSystemResizePending'));
  return isResizing ? pending('Resizing', 'its volume is being resized') : undefined;
}

export function judgeVolume(volume: KubeObject): Health {
  const { phase, message } = statusOf(volume);
  if (phase === 'Bound' || phase === 'Available') return healthy(phase, 'it is bound, or free to be');
  if (phase === 'Failed') return failed('Failed', 'it could not be reclaimed', message);
  return phase === 'Released'
    ? pending('Released', 'its claim is gone, and it is not reclaimed yet')
    : pending('Pending', 'it is not available yet', message);
}
