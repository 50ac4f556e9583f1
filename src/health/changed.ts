import { type KubeObject, metadataOf } from '../kube/object.ts';
import { timeOf } from '../util/duration.ts';
import { asList, asObject, asString, isObject, type Json, type JsonObject } from '../util/json.ts';

const entriesOf = (object: KubeObject): JsonObject[] => asList(metadataOf(object).managedFields).filter(isObject);
const owns = (entry: JsonObject, field: string): boolean => `f:${field}` in (asObject(entry.fieldsV1) ?? {});

/** When an owner of the spec last wrote to the object. */
export const lastWriteOf = (object: KubeObject): string | undefined =>
  entriesOf(object)
    .flatMap((entry) => (owns(entry, 'spec') ? (asString(entry.time) ?? []) : []))
    .sort()
    .at(-1);

/** False where either time is not known. */
export const hasChangedSince = (object: KubeObject, time: Json | undefined): boolean =>
  timeOf(lastWriteOf(object)) > timeOf(time);

/** A new object can have a status that nobody wrote, from its schema's defaults. */
export const hasWrittenStatus = (object: KubeObject): boolean =>
  entriesOf(object).some((entry) => entry.subresource === 'status' || owns(entry, 'status'));
