import {
  conditionsOf,
  isPaused,
  type KubeObject,
  labelsOf,
  machineryOf,
  metadataOf,
  specOf,
} from '../../kube/object.ts';
import { asList, asObject, isObject, type JsonObject } from '../../util/json.ts';
import type { Assessment } from './assessment.ts';
import { claimRefOf, controllerOf, feedbackOf, xrRefOf } from './pair.ts';

const FOREGROUND = 'foregroundDeletion';

export const isBeingDeleted = (object: KubeObject): boolean => Boolean(metadataOf(object).deletionTimestamp);

const finalizersOf = (object: KubeObject): string[] => asList(metadataOf(object).finalizers).map(String);

/** Whether Kubernetes keeps the object until all below it has gone. */
export const goesLast = (object: KubeObject): boolean =>
  specOf(object).compositeDeletePolicy === 'Foreground' || finalizersOf(object).includes(FOREGROUND);

/** A Claim's XR, or what an XR has composed. The report also names resources that an edit is still removing. */
export function refsBelow(object: KubeObject): JsonObject[] {
  const xr = xrRefOf(object);
  if (xr) return [xr];
  const reported = feedbackOf(object)?.resources.map(({ ref }) => asObject(ref)) ?? [];
  return [...asList(machineryOf(object).resourceRefs), ...reported].filter(isObject).filter(({ name }) => name);
}

/** Why an object that should go is still there. `isNamed` says that the user has asked about this very object. */
export function holdOn(object: KubeObject, isNamed: boolean): Pick<Assessment, 'state' | 'reason' | 'message'> {
  const waiting = (reason: string, message: string) => ({ state: 'Pending' as const, reason, message });
  if (!isBeingDeleted(object)) {
    if (labelsOf(object)['crossplane.io/in-use'] === 'true') return waiting('InUse', 'a Usage keeps it from deletion');
    if (isNamed) return waiting('NotDeleted', 'its deletion has not been asked for');
    if (controllerOf(object) || claimRefOf(object)) return waiting('NotDeleted', 'its deletion has not begun');
    return waiting('Orphaned', 'it has no owner any more, so nothing will delete it');
  }
  if (isPaused(object)) {
    return {
      state: 'Paused',
      reason: 'ReconcilePaused',
      message: 'it is paused; remove its crossplane.io/paused annotation',
    };
  }
  const finalizers = finalizersOf(object);
  const held = finalizers.length > 0 ? `held by the finalizer ${finalizers.join(' and ')}` : 'it is being deleted';
  const failure = conditionsOf(object).find(
    ({ type, status, message }) =>
      (type === 'Synced' || type === 'LastAsyncOperation') && status === 'False' && message,
  );
  // Clouds refuse a deletion for as long as something still depends on the resource, so a refusal is no verdict.
  if (failure) return { state: 'Progressing', reason: 'DeletionRefused', message: `${held}: ${failure.message}` };
  return { state: 'Progressing', reason: 'Deleting', message: held };
}
