import { canonicalJson } from './digest.ts';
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
  parseJson,
  setKey,
} from './json.ts';
import { type KubeObject, metadataOf } from './kube.ts';

const COMPOSER = 'apiextensions.crossplane.io/composed';

/**
 * What Crossplane last applied to a composed resource, rebuilt from the fields that `managedFields` gives to it.
 * Undefined where the object does not say, as under `crossplane render`.
 */
export function appliedFieldsOf(observed: KubeObject): KubeObject | undefined {
  const fields = composerFieldsOf(observed);
  return fields && { apiVersion: observed.apiVersion, kind: observed.kind, ...ownedKeys(observed, fields) };
}

/** The same for one key of `spec.forProvider`, which spares decoding the rest. Null if Crossplane did not apply it. */
export function appliedParameterOf(observed: KubeObject, key: string): Json | undefined {
  let fields = composerFieldsOf(observed);
  if (!fields) return undefined;
  const value = getPath(observed, ['spec', 'forProvider', key]) ?? null;
  for (const field of ['f:spec', 'f:forProvider', `f:${key}`]) {
    if (!Object.hasOwn(fields, field)) return null;
    fields = asObject(fields[field]) ?? {};
    if (Object.keys(fields).length === 0) break;
  }
  return owned(value, fields);
}

function composerFieldsOf(observed: KubeObject): JsonObject | undefined {
  const entry = asList(metadataOf(observed).managedFields).find(
    (it) => isObject(it) && it.operation === 'Apply' && asString(it.manager)?.startsWith(COMPOSER),
  );
  return asObject(asObject(entry)?.fieldsV1);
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
