import type { Health } from '../../api/feedback.ts';
import { annotationsOf, conditionsOf, type KubeObject, specOf, statusOf } from '../../kube/object.ts';
import { asList, asNumber, asString, isObject, type JsonObject, parseJson } from '../../util/json.ts';
import type { Activity } from '../busy/words.ts';
import { failedBy, isTrue } from '../condition.ts';
import { healthy, pending } from '../verdict.ts';

/** New pods have no metrics for a minute or so, which the controller reports as a failure. */
const NO_METRICS_YET = /did not receive metrics for|no metrics returned from/;

export function judgeAutoscaler(autoscaler: KubeObject): Health {
  const conditions = [...conditionsOf(autoscaler), ...annotatedConditionsOf(autoscaler)];
  const trouble = conditions.find(({ reason }) => /^(Failed|Invalid|Ambiguous)/.test(asString(reason) ?? ''));
  if (trouble) {
    return NO_METRICS_YET.test(asString(trouble.message) ?? '')
      ? pending('AwaitingMetrics', 'its pods have no metrics yet', trouble.message)
      : failedBy(trouble, 'it cannot scale its target');
  }
  return conditions.some((condition) => condition.type === 'AbleToScale' && isTrue(condition))
    ? healthy('AbleToScale', 'it is able to scale its target')
    : pending('NotReady', 'it is not able to scale its target yet');
}

/** An autoscaler leaves a target with no replicas alone. */
export function workOnAutoscaler(autoscaler: KubeObject): Activity | undefined {
  const current = asNumber(statusOf(autoscaler).currentReplicas);
  const { minReplicas, maxReplicas } = specOf(autoscaler);
  const isOutside = current && (current < (asNumber(minReplicas) ?? 1) || current > (asNumber(maxReplicas) ?? current));
  return isOutside ? { message: 'its target has not been scaled to within its limits' } : undefined;
}

/** autoscaling/v1 has no field for conditions, and keeps them as JSON in an annotation. */
function annotatedConditionsOf(autoscaler: KubeObject): JsonObject[] {
  const text = asString(annotationsOf(autoscaler)['autoscaling.alpha.kubernetes.io/conditions']);
  return asList(parseJson(text ?? '[]')).filter(isObject);
}
