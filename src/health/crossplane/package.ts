import type { Health } from '../../api/feedback.ts';
import { conditionsOf, generationOf, type KubeObject } from '../../kube/object.ts';
import { asString, type JsonObject } from '../../util/json.ts';
import { failedBy, isFalse, isStale, isTrue, pendingOn } from '../condition.ts';
import { healthy, pending, STALE, worstOf } from '../verdict.ts';

const HEALTH_TYPES = new Set<unknown>(['Healthy', 'RevisionHealthy', 'RuntimeHealthy']);

/** Crossplane calls a package unhealthy while its Deployment starts, and says so only in the message. */
const STARTING = /not healthy yet|has no condition of type|does not have minimum availability/;

/** A Provider, Function or Configuration, or a revision of one. */
export function judgePackage(pkg: KubeObject): Health {
  const verdicts = conditionsOf(pkg).map((condition) => {
    const verdict = judgeCondition(condition);
    return verdict?.healthy === 'False' && isStale(condition, generationOf(pkg)) ? STALE : verdict;
  });
  return worstOf(verdicts) ?? pending('Installing', 'the package is not healthy yet');
}

function judgeCondition(condition: JsonObject): Health | undefined {
  const text = asString(condition.message) ?? '';
  if (condition.type === 'Installed' && !isTrue(condition)) {
    return text.startsWith('cannot') ? failedBy(condition) : pendingOn(condition);
  }
  if (!HEALTH_TYPES.has(condition.type)) return undefined;
  if (isTrue(condition)) return healthy('Healthy', 'the package is healthy');
  return isFalse(condition) && !STARTING.test(text)
    ? failedBy(condition)
    : pending('Installing', 'the package is not healthy yet', text);
}
