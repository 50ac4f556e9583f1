import type { Health } from '../../api/feedback.ts';
import { annotationsOf, conditionsOf, type KubeObject } from '../../kube/object.ts';
import { asList, asString, isObject, type JsonObject, parseJson } from '../../util/json.ts';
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

/** autoscaling/v1 has no field for conditions, and keeps them as JSON in an annotation. */
function annotatedConditionsOf(autoscaler: KubeObject): JsonObject[] {
  const text = asString(annotationsOf(autoscaler)['autoscaling.alpha.kubernetes.io/conditions']);
  return asList(parseJson(text ?? '[]')).filter(isObject);
}
