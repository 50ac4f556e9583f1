import { type KubeObject, metadataOf } from '../kube/object.ts';
import { timeOf } from '../util/duration.ts';
import { asList, asObject, isObject, type Json } from '../util/json.ts';

/** Whether the spec was written after this time, by `managedFields`. False where either time is not known. */
export const hasChangedSince = (object: KubeObject, time: Json | undefined): boolean =>
  asList(metadataOf(object).managedFields)
    .filter(isObject)
    .some((entry) => timeOf(entry.time) > timeOf(time) && 'f:spec' in (asObject(entry.fieldsV1) ?? {}));
