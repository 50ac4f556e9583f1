import type { Health } from '../../api/feedback.ts';
import { conditionOf, conditionsOf, generationOf, type KubeObject, specOf, statusOf } from '../../kube/object.ts';
import { amountOf } from '../../kube/values.ts';
import { asList, asNumber, asObject, asString, getPath, type Json } from '../../util/json.ts';
import type { Activity } from '../busy/words.ts';
import { failedBy, isFalse, isStale, isTrue, pendingOn } from '../condition.ts';
import { failed, healthy, pending, STALE, safeWord } from '../verdict.ts';

const RESIZABLE = ['requests', 'limits'].flatMap((bound) =>
  ['cpu', 'memory'].map((name) => ['resources', bound, name]),
);

export function judgePod(pod: KubeObject): Health {
  const { phase, reason, message, initContainerStatuses, containerStatuses } = statusOf(pod);
  if (phase === 'Succeeded') return healthy('Completed', 'it ran to completion');
  if (phase === 'Failed') return failed(safeWord(reason, 'PodFailed'), 'it has failed', message);

  const containers = [...asList(initContainerStatuses), ...asList(containerStatuses)];
  const stuck = containers
    .map((container) => asObject(getPath(container, ['state', 'waiting'])))
    .find((waiting) => /^Err|^Invalid|Error$|BackOff$/.test(asString(waiting?.reason) ?? ''));
  if (stuck) return failedBy(stuck, 'a container cannot run');
  if (containers.some(hasCrashedAgain)) return failed('CrashLoopBackOff', 'a container cannot run');

  const resize = conditionOf(pod, 'PodResizePending');
  if (isTrue(resize) && resize.reason === 'Infeasible' && !isStale(resize, generationOf(pod))) {
    return failedBy(resize, 'it cannot be resized on its node');
  }

  // An autoscaler may still add a node, so this is no failure.
  const scheduled = conditionOf(pod, 'PodScheduled');
  if (isFalse(scheduled)) return pendingOn(scheduled, 'it is not scheduled yet');
  if (!isTrue(conditionOf(pod, 'Ready'))) return pending('ContainersNotReady', 'its containers are not ready yet');
  return (specOf(pod).restartPolicy ?? 'Always') === 'Always'
    ? healthy('Running', 'it is running and ready')
    : pending('Running', 'it has not run to completion yet');
}

/** A Pod is resized in place, and stays Ready meanwhile. */
export function workOnPod(pod: KubeObject): Activity | undefined {
  const resize = ['PodResizeInProgress', 'PodResizePending'].map((type) => conditionOf(pod, type)).find(isTrue);
  const isResizing =
    resize || statusOf(pod).resize || asList(specOf(pod).containers).some((it) => hasOldResources(pod, it));
  return isResizing ? { message: 'its containers are being resized', quote: asString(resize?.message) } : undefined;
}

function hasOldResources(pod: KubeObject, container: Json): boolean {
  const running = asList(statusOf(pod).containerStatuses).find(
    (it) => getPath(it, ['name']) === getPath(container, ['name']),
  );
  return RESIZABLE.some((path) => {
    const [asked, given] = [container, running].map((it) => amountOf(getPath(it, path) ?? null));
    return asked !== undefined && given !== undefined && asked !== given;
  });
}

/** A crash loop shows like this between each exit and its back-off. */
const hasCrashedAgain = (container: Json): boolean =>
  Boolean(getPath(container, ['restartCount']) && getPath(container, ['state', 'terminated', 'exitCode']));

export function judgeDisruptionBudget(budget: KubeObject): Health {
  const broken = conditionsOf(budget).find(({ reason }) => reason === 'SyncFailed');
  if (broken) return failedBy(broken, 'its pods cannot be counted');
  const status = statusOf(budget);
  const [current, desired] = [asNumber(status.currentHealthy) ?? 0, asNumber(status.desiredHealthy) ?? 0];
  // A budget can ask for more pods than there are meant to be, as when its workload is scaled to zero.
  if (current < Math.min(desired, asNumber(status.expectedPods) ?? desired))
    return pending('InsufficientPods', 'fewer pods are healthy than it asks for');
  if (current === 0 && asNumber(status.observedGeneration) === undefined) return STALE;
  // A budget that allows no disruption may be meant that way.
  return healthy('SufficientPods', 'enough of its pods are healthy');
}
