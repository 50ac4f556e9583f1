import type { Health } from '../../api/feedback.ts';
import { conditionOf, generationOf, type KubeObject, statusOf } from '../../kube/object.ts';
import { asList, asNumber, asObject, isObject, type JsonObject } from '../../util/json.ts';
import { isFalse, isStale, isTrue } from '../condition.ts';
import { failed, pending, STALE, safeWord } from '../verdict.ts';

const FAILING = 'something that it composes is failing';
const WAITING = 'something that it composes is not healthy yet';

/** What this function, in a nested XR's own pipeline, holds against that XR. */
export function judgeNestedFeedback(xr: KubeObject): Health | undefined {
  // Conditions land one write after status, so they are read only where the XRD has no room for the status.
  const feedback = asObject(statusOf(xr).feedback);
  if (feedback?.phase) return judgeFeedback(feedback, generationOf(xr));

  const resources = conditionOf(xr, 'ResourcesHealthy');
  if (!resources || isTrue(resources)) return undefined;
  return isFalse(resources)
    ? failed('ResourcesUnhealthy', FAILING, resources.message)
    : pending('ResourcesPending', WAITING, resources.message);
}

function judgeFeedback(feedback: JsonObject, generation: number | undefined): Health | undefined {
  const resources = asList(feedback.resources).filter(isObject);
  const broken = resources.find((resource) => resource.healthy === 'False');
  if (broken || feedback.phase === 'Failed') {
    const edit = asObject(feedback.observed);
    const observedGeneration = asNumber(edit?.claimGeneration ?? edit?.compositeGeneration);
    if (isStale({ observedGeneration }, generation)) return STALE;
    return failed(safeWord(broken?.reason, 'ResourcesUnhealthy'), FAILING, feedback.message ?? broken?.message);
  }
  const waiting = resources.find((resource) => resource.healthy === 'Unknown');
  return waiting && pending('ResourcesPending', WAITING, feedback.message ?? waiting.message);
}
