import type { Condition, Truth } from '../api/call.ts';
import type { Feedback, Problem } from '../api/feedback.ts';
import type { ProblemReason } from '../api/reasons.ts';
import type { Followed } from '../chain/follow.ts';
import { conditionOf, type KubeObject } from '../kube/object.ts';
import { abridged, oneLine } from '../secrets/quote.ts';
import { listOf } from '../util/words.ts';
import type { Telling } from './feedback.ts';
import { describeTrouble } from './trouble.ts';

const MOST_PROBLEMS = 8;
const LONGEST_PROBLEM = 3000;

const condition = (type: string, status: Truth, reason: string, message: string): Condition => ({
  type,
  status,
  reason,
  message,
  target: 'CompositeAndClaim',
});

export function appliedCondition({ phase, message = phase }: Feedback): Condition {
  const status = phase === 'Applied' ? 'True' : phase === 'Unverified' ? 'Unknown' : 'False';
  return condition('Applied', status, phase, message);
}

export function healthyCondition({ resources, word, remembers }: Telling): Condition {
  const those = (healthy: Truth) => {
    const troubles = resources
      .filter(({ health }) => health.healthy === healthy)
      .map(({ name, health }) => ({ name, cause: health }));
    return describeTrouble(troubles, word, remembers);
  };
  const sick = those('False');
  if (sick) return condition('ResourcesHealthy', 'False', 'Unhealthy', sick);
  const pending = those('Unknown');
  if (pending) return condition('ResourcesHealthy', 'Unknown', 'Pending', pending);
  return condition('ResourcesHealthy', 'True', 'Healthy', 'every resource is healthy');
}

/** An XR that has never drifted does not get this condition. */
export function driftConditions(resources: readonly Followed[], xr: KubeObject): Condition[] {
  const drifted = resources.flatMap(({ name, drift }) => (drift ? `${name} (${listOf(drift)})` : []));
  const message = abridged(oneLine(`the cloud differs from the spec of ${listOf(drifted, 5)}`), LONGEST_PROBLEM);
  if (drifted.length > 0) return [condition('Drifted', 'True', 'CloudDiffers', message)];
  return conditionOf(xr, 'Drifted')
    ? [condition('Drifted', 'False', 'InSync', 'no resource is known to have drifted')]
    : [];
}

export function configuredCondition(problems: readonly Problem[]): Condition {
  const [first] = problems;
  if (!first) return condition('FeedbackConfigured', 'True', 'Configured', 'all of the input took effect');
  const messages = [...new Set(problems.map(({ message }) => message))];
  const shown = messages.slice(0, MOST_PROBLEMS).map((message) => abridged(message, LONGEST_PROBLEM));
  if (messages.length > MOST_PROBLEMS) shown.push(`And ${messages.length - MOST_PROBLEMS} more.`);
  return condition('FeedbackConfigured', 'False', first.reason, shown.join('\n'));
}

/** A Fatal result leaves the status as it was, so these are all that tells the Claim. */
export function refusalConditions(reason: ProblemReason, message: string): Condition[] {
  const unknown = (type: string) => condition(type, 'Unknown', reason, 'see the FeedbackConfigured condition');
  return [unknown('Applied'), unknown('ResourcesHealthy'), configuredCondition([{ reason, message }])];
}
