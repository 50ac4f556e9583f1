import { Mistake, textOf, wrongType } from '../cel/values.ts';
import { apiVersionOf, type KubeObject, kindOf } from '../kube/object.ts';
import { filterKeys, isObject, type Json, type JsonObject } from '../util/json.ts';
import { withTextFields } from './text-fields.ts';

/** Crossplane fails the whole reconcile on a resource without a kind, and drops all labels if one is not text. */
export function asComposable(object: Json | undefined): KubeObject {
  if (!isObject(object)) throw wrongType('a map', object);
  if (!apiVersionOf(object) || !kindOf(object)) throw new Mistake('needs apiVersion and kind', 'InvalidResource');
  const composable = filterKeys(object, (key) => key !== 'status');
  if (composable.metadata) composable.metadata = withTextMetadata(composable.metadata);
  return withTextFields(composable);
}

/** Crossplane reads a name that is a number as no name at all. */
function withTextMetadata(given: Json): JsonObject {
  const metadata = { ...mapAt('metadata', given) };
  for (const key of ['name', 'generateName', 'namespace'])
    if (key in metadata && metadata[key] !== null) metadata[key] = textOf(metadata[key]);
  for (const key of ['labels', 'annotations'])
    if (metadata[key]) metadata[key] = withTextValues(mapAt(`metadata.${key}`, metadata[key]));
  return metadata;
}

function mapAt(path: string, value: Json): JsonObject {
  if (!isObject(value)) throw new Mistake(`${path} must be a map`, 'InvalidResource');
  return value;
}

const withTextValues = (map: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(map).flatMap(([key, value]) => (value === null ? [] : [[key, textOf(value)]])));
