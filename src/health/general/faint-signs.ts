import type { Health } from '../../api/feedback.ts';
import { conditionsOf, generationOf, type KubeObject, specOf, statusOf } from '../../kube/object.ts';
import { asList, asNumber, getPath, type JsonObject } from '../../util/json.ts';
import { isGenerationKey, seenGenerationOf } from '../generation.ts';
import { failed, healthy, pending, STALE, worstOf } from '../verdict.ts';
import { judgeSteps } from './conditions.ts';
import { soundsLikeFailure } from './faults.ts';
import { replicasSpecifiedIn } from './replicas.ts';

const COUNT_OF_WELL = /^(?:ready|available|healthy|running|synced)([A-Z]\w*)$|^(\w+)(?:Ready|Available|Healthy)$/;
const DONE_FLAG =
  /^(active|applied|completed?|created|deployed|enforced|installed|provisioned|valid)$|^ableTo[A-Z]|[a-z](Applied|Created|Generated|Synced)$/;

/** What a controller notes for itself once it has done its work. */
const RECEIPT = /(hash|checksum|digest|mac|time|timestamp|updated|id|url|version)$/i;

/** For an object whose status follows none of the usual conventions. The first sign that is there decides. */
export function judgeFaintSigns(object: KubeObject, finite: boolean): Health | undefined {
  const status = statusOf(object);
  return (
    judgeSteps(conditionsOf(object), finite) ??
    judgeRemark(status) ??
    judgeCounts(status) ??
    judgeTraces(status) ??
    (finite ? undefined : judgeReceipt(object))
  );
}

function judgeRemark({ reason, message }: JsonObject): Health | undefined {
  return soundsLikeFailure({ reason, message })
    ? failed('Error', 'its status tells of a failure', message ?? reason)
    : undefined;
}

/** As in `readyShards` beside `shards`, `desiredShards` or `totalShards`. */
function judgeCounts(status: JsonObject): Health | undefined {
  const byName = new Map(Object.keys(status).map((key) => [key.toLowerCase(), asNumber(status[key])]));
  const verdicts = Object.keys(status).map((key) => {
    const [, after, before] = COUNT_OF_WELL.exec(key) ?? [];
    const noun = (after ?? before)?.toLowerCase();
    const names = noun ? [`desired${noun}`, `expected${noun}`, `total${noun}`, `${noun}total`, noun] : [];
    const [well, all] = [asNumber(status[key]), names.map((name) => byName.get(name)).find(Boolean)];
    if (well === undefined || !all) return undefined;
    return well < all
      ? pending('NotReady', 'not all its parts are ready')
      : healthy('Ready', 'all its parts are ready');
  });
  return worstOf(verdicts);
}

function judgeTraces(status: JsonObject): Health | undefined {
  if (asList(getPath(status, ['loadBalancer', 'ingress'])).length > 0) {
    return healthy('AddressAssigned', 'its load balancer has an address');
  }
  const { active, lastScheduleTime, lastScheduledTime, nextScheduleTime } = status;
  const isScheduled = (lastScheduleTime ?? lastScheduledTime ?? nextScheduleTime) && asList(active).length === 0;
  if (isScheduled) return healthy('Scheduled', 'no run is known to have failed');
  const flags = [status, ...asList(status.byPod)].flatMap((report) =>
    Object.entries(report ?? {}).flatMap(([key, value]) =>
      DONE_FLAG.test(key) && typeof value === 'boolean' ? value : [],
    ),
  );
  if (flags.length === 0) return undefined;
  return flags.every(Boolean)
    ? healthy('Done', 'its status says that it is done')
    : pending('NotReady', 'its status says that it is not done');
}

/** Some controllers only note which generation they have handled. One that runs pods has more to say later. */
function judgeReceipt(object: KubeObject): Health | undefined {
  const spec = specOf(object);
  if (replicasSpecifiedIn(spec) !== undefined || spec.template) return undefined;
  const isReceipt = Object.keys(statusOf(object)).every((key) => isGenerationKey(key) || RECEIPT.test(key));
  const seen = isReceipt ? seenGenerationOf(object) : undefined;
  if (!seen) return undefined;
  return seen < (generationOf(object) ?? 0)
    ? STALE
    : healthy('Observed', 'its controller has seen it, and reports nothing else');
}
