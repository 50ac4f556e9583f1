import type { Health } from '../../api/feedback.ts';
import { conditionOf, type KubeObject, specOf, statusOf } from '../../kube/object.ts';
import { asList, asString } from '../../util/json.ts';
import { hasChangedSince } from '../changed.ts';
import { failedBy, isTrue } from '../condition.ts';
import { failed, healthy, pending } from '../verdict.ts';

export function judgeJob(job: KubeObject): Health {
  const failure = [conditionOf(job, 'Failed'), conditionOf(job, 'FailureTarget')].find(isTrue);
  if (failure) return failedBy(failure, 'it has failed');
  return isTrue(conditionOf(job, 'Complete'))
    ? healthy('Completed', 'it ran to completion')
    : pending('Running', 'it has not run to completion yet');
}

/** Waiting for a first run, or for the one under way, could hold an edit for as long as the schedule likes. */
export function judgeCronJob(cronJob: KubeObject): Health {
  const { active, lastScheduleTime, lastSuccessfulTime } = statusOf(cronJob);
  // Kubernetes writes both times in UTC, so they compare as text.
  const unsuccessful = (asString(lastSuccessfulTime) ?? '') < (asString(lastScheduleTime) ?? '');
  const hasFailed = unsuccessful && asList(active).length === 0 && specOf(cronJob).suspend !== true;
  // A run from before the last change says nothing of it, and the next may be a day away.
  return hasFailed && !hasChangedSince(cronJob, lastScheduleTime)
    ? failed('LastRunFailed', 'its last run did not succeed')
    : healthy('Scheduled', 'no run is known to have failed');
}
