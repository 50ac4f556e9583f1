import { isStale } from '../../health/condition.ts';
import { conditionOf, generationOf, groupOf, isManaged, type KubeObject, specOf, statusOf } from '../../kube/object.ts';
import type { ChangeRecord } from '../../memory/record.ts';
import { asList, asNumber, type JsonObject } from '../../util/json.ts';

/**
 * Whether the provider has seen the present generation. Undefined if it names none. Providers leave
 * status.observedGeneration at zero, and Ready keeps the generation of its last transition.
 */
export function acknowledgementOf(managed: KubeObject): 'Seen' | 'Behind' | undefined {
  const inSynced = asNumber(conditionOf(managed, 'Synced')?.observedGeneration) ?? 0;
  const seen = Math.max(inSynced, asNumber(statusOf(managed).observedGeneration) ?? 0);
  if (seen <= 0) return undefined;
  return seen >= (generationOf(managed) ?? 0) ? 'Seen' : 'Behind';
}

/** Providers generated from Terraform's, but not those that run it. */
export const isUpjet = (managed: KubeObject): boolean =>
  /^(?!(tf|opentofu)\.)(.+\.)?upbound\.io$/.test(groupOf(managed));

/** Such a provider acknowledges an update when it starts, and may write nothing when it ends. */
export const isAsynchronous = (managed: KubeObject): boolean =>
  isUpjet(managed) || !!(conditionOf(managed, 'LastAsyncOperation') ?? conditionOf(managed, 'AsyncOperation'));

export function mayUpdate(managed: KubeObject): boolean {
  const { managementPolicies, managementPolicy } = specOf(managed);
  // The singular is how early versions of provider-kubernetes spell it.
  if (managementPolicy === 'Observe' || managementPolicy === 'ObserveDelete') return false;
  return managementPolicies === undefined || asList(managementPolicies).some((it) => it === '*' || it === 'Update');
}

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
