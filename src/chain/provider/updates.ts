import { isStale } from '../../health/condition.ts';
import { conditionOf, generationOf, groupOf, isManaged, type KubeObject } from '../../kube/object.ts';
import type { ChangeRecord } from '../../memory/record.ts';
import type { JsonObject } from '../../util/json.ts';
import { UPJET_GROUP } from '../witness/built-in-rules.ts';

/** Such a provider acknowledges an update when it starts, and may write nothing when it ends. */
export const isAsynchronous = (managed: KubeObject): boolean =>
  UPJET_GROUP.test(groupOf(managed)) ||
  !!(conditionOf(managed, 'LastAsyncOperation') ?? conditionOf(managed, 'AsyncOperation'));

/** The condition by which a provider says that an update is running or due. */
export function runningUpdateOf(managed: KubeObject): JsonObject | undefined {
  const conditions = [conditionOf(managed, 'AsyncOperation'), conditionOf(managed, 'UpToDate')];
  return conditions.find((condition) => condition?.status === 'False' && condition.reason !== 'UpdateRestricted');
}

export function saysUpToDate(managed: KubeObject): boolean {
  const condition = conditionOf(managed, 'UpToDate');
  const speaksOfNow = condition?.observedGeneration !== undefined && !isStale(condition, generationOf(managed));
  return speaksOfNow && condition.status === 'True';
}

/** Other kinds acknowledge a generation only once they have acted on it. */
export const isOvertakenUnseen = ({ generation }: ChangeRecord, observed: KubeObject): boolean =>
  generation !== undefined && isManaged(observed) && (generationOf(observed) ?? 0) > generation;
