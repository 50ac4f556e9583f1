import {
  asList,
  asObject,
  asString,
  deepEqual,
  getKey,
  isObject,
  type Json,
  type JsonObject,
  parseJson,
  setKey,
} from './json.ts';
import { type KubeObject, metadataOf, specOf } from './kube.ts';

const COMPOSER = 'apiextensions.crossplane.io/composed';

/**
 * What Crossplane last applied to a composed resource, rebuilt from the fields that `managedFields` gives to it.
 * Undefined where the object does not say, as under `crossplane render`.
 */
export function appliedFieldsOf(observed: KubeObject): KubeObject | undefined {
  const fields = composerFieldsOf(observed);
  return fields && { apiVersion: observed.apiVersion, kind: observed.kind, ...ownedKeys(observed, fields) };
}

/** The same for `spec.forProvider` alone, which spares decoding the rest. */
export function appliedParametersOf(observed: KubeObject): Json | undefined {
  const fields = composerFieldsOf(observed);
  const spec = fields && { spec: { forProvider: specOf(observed).forProvider } };
  return spec && (specOf(ownedKeys(spec, fields)).forProvider ?? {});
}

function composerFieldsOf(observed: KubeObject): JsonObject | undefined {
  const entry = asList(metadataOf(observed).managedFields)
    .filter(isObject)
    .find(({ manager, operation }) => operation === 'Apply' && asString(manager)?.startsWith(COMPOSER));
  return asObject(entry?.fieldsV1);
}

function owned(value: Json, fields: JsonObject): Json {
  // A field with no children listed is atomic: it is owned whole.
  if (Object.keys(fields).length === 0) return value;
  if (Array.isArray(value)) return ownedItems(value, fields);
  return isObject(value) ? ownedKeys(value, fields) : value;
}

function ownedKeys(object: JsonObject, fields: JsonObject): JsonObject {
  const kept: JsonObject = {};
  for (const field of Object.keys(fields)) {
    const value = field.startsWith('f:') ? getKey(object, field.slice(2)) : undefined;
    if (value !== undefined) setKey(kept, field.slice(2), owned(value, asObject(fields[field]) ?? {}));
  }
  return kept;
}

/** `k:` names an item by its key fields, and `v:` by its value. */
function ownedItems(items: Json[], fields: JsonObject): Json[] {
  const entries = Object.keys(fields)
    .filter((field) => field.startsWith('k:') || field.startsWith('v:'))
    .map((field) => ({
      byKey: field[0] === 'k',
      id: parseJson(field.slice(2)),
      children: asObject(fields[field]) ?? {},
    }));
  return items.flatMap((item) => {
    const entry = entries.find(({ byKey, id }) => (byKey ? hasKeys(item, id) : deepEqual(item, id)));
    return entry ? [owned(item, entry.children)] : [];
  });
}

const hasKeys = (item: Json, keys: Json | undefined): boolean =>
  isObject(item) && isObject(keys) && Object.keys(keys).every((key) => deepEqual(getKey(item, key), keys[key]));
