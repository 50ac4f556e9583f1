import { type KubeObject, metadataOf } from '../kube/object.ts';
import { timeOf } from '../util/duration.ts';
import { asList, asObject, asString, isObject, type Json } from '../util/json.ts';

/** Whether the spec was written after this time, by `managedFields`. False where either time is not known. */
export const hasChangedSince = (object: KubeObject, time: Json | undefined): boolean =>
  asList(metadataOf(object).managedFields)
    .filter(isObject)
    .some((entry) => timeOf(entry.time) > timeOf(time) && 'f:spec' in (asObject(entry.fieldsV1) ?? {}));

/** When anything but the status was last written, by `managedFields`. */
export const lastWriteOf = (object: KubeObject): string | undefined =>
  asList(metadataOf(object).managedFields)
    .flatMap((entry) => (isObject(entry) && entry.subresource !== 'status' ? (asString(entry.time) ?? []) : []))
    .sort()
    .at(-1);
