import { canonicalJson } from '../util/digest.ts';
import {
  asList,
  asObject,
  asString,
  filterKeys,
  getKey,
  getPath,
  isObject,
  type Json,
  type JsonObject,
  type Path,
  parseJson,
  setKey,
} from '../util/json.ts';
import { type KubeObject, metadataOf, specOf } from './object.ts';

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

/** The part of `managedFields` that says which fields Crossplane has applied. */
export function composerFieldsOf(observed: KubeObject): JsonObject | undefined {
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
    const key = field.startsWith('f:') ? field.slice(2) : undefined;
    const value = key === undefined ? undefined : getKey(object, key);
    if (key !== undefined && value !== undefined) setKey(kept, key, owned(value, asObject(fields[field]) ?? {}));
  }
  return kept;
}

/** `k:` names an item by its key fields, and `v:` by its value. */
function ownedItems(items: Json[], fields: JsonObject): Json[] {
  const entries = new Map<string, JsonObject>();
  const keySets = new Map<string, string[]>();
  for (const field of Object.keys(fields).filter((name) => /^[kv]:/.test(name))) {
    const id = parseJson(field.slice(2));
    entries.set(field[0] + canonicalJson(id), asObject(fields[field]) ?? {});
    if (field[0] === 'k' && isObject(id)) keySets.set(Object.keys(id).join(), Object.keys(id));
  }
  return items.flatMap((item) => {
    const ids = isObject(item)
      ? [...keySets.values()].map((keys) => filterKeys(item, (key) => keys.includes(key)))
      : [];
    const entry =
      ids.map((id) => entries.get(`k${canonicalJson(id)}`)).find(Boolean) ?? entries.get(`v${canonicalJson(item)}`);
    return entry ? [owned(item, entry)] : [];
  });
}

/** The field managers that own a path of keys. */
export function ownersOf(object: KubeObject, path: Path): (Json | undefined)[] {
  const fields = ['fieldsV1', ...path.map((key) => `f:${key}`)];
  return asList(metadataOf(object).managedFields)
    .filter((entry): entry is JsonObject => getPath(entry, fields) !== undefined)
    .map(({ manager }) => manager);
}
