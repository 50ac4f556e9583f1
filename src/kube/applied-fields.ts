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
  return (
    fields && {
      apiVersion: observed.apiVersion,
      kind: observed.kind,
      ...ownedKeys(observed, fields, listedIn(observed)),
    }
  );
}

/** The same for `spec.forProvider` alone, which spares decoding the rest. */
export function appliedParametersOf(observed: KubeObject): Json | undefined {
  const fields = composerFieldsOf(observed);
  const spec = fields && { spec: { forProvider: specOf(observed).forProvider } };
  return spec && (specOf(ownedKeys(spec, fields, listedIn(observed))).forProvider ?? {});
}

/** The part of `managedFields` that says which fields Crossplane has applied. */
export function composerFieldsOf(observed: KubeObject): JsonObject | undefined {
  const entry = asList(metadataOf(observed).managedFields)
    .filter(isObject)
    .find(({ manager, operation }) => operation === 'Apply' && asString(manager)?.startsWith(COMPOSER));
  return asObject(entry?.fieldsV1);
}

/** What all managers list at the same place. It is seldom needed, and costly to decode. */
type Listed = () => JsonObject[];

const listedIn =
  (observed: KubeObject): Listed =>
  () =>
    asList(metadataOf(observed).managedFields)
      .filter(isObject)
      .map((entry) => (entry.subresource === 'status' ? undefined : entry.fieldsV1))
      .filter(isObject);

const below =
  (listed: Listed, field: string): Listed =>
  () =>
    listed()
      .map((fields) => fields[field])
      .filter(isObject);

const ownedAt = (field: string, value: Json, fields: JsonObject, listed: Listed): Json =>
  typeof value === 'object' && value !== null
    ? owned(value, asObject(fields[field]) ?? {}, below(listed, field))
    : value;

function owned(value: Json[] | JsonObject, fields: JsonObject, listed: Listed): Json {
  // With no children listed it is owned whole, unless another manager has some: then it was applied empty.
  const hasChildren = (it: JsonObject) => Object.keys(it).length > 0;
  if (!hasChildren(fields) && !listed().some(hasChildren)) return value;
  return Array.isArray(value) ? ownedItems(value, fields, listed) : ownedKeys(value, fields, listed);
}

function ownedKeys(object: JsonObject, fields: JsonObject, listed: Listed): JsonObject {
  const kept: JsonObject = {};
  for (const field of Object.keys(fields)) {
    const key = field.startsWith('f:') ? field.slice(2) : undefined;
    const value = key === undefined ? undefined : getKey(object, key);
    if (key !== undefined && value !== undefined) setKey(kept, key, ownedAt(field, value, fields, listed));
  }
  return kept;
}

/** `k:` names an item by its key fields, and `v:` by its value. */
function ownedItems(items: Json[], fields: JsonObject, listed: Listed): Json[] {
  const entries = new Map<string, string>();
  const keySets = new Map<string, string[]>();
  for (const field of Object.keys(fields).filter((name) => /^[kv]:/.test(name))) {
    const id = parseJson(field.slice(2));
    entries.set(field[0] + canonicalJson(id), field);
    if (field[0] === 'k' && isObject(id)) keySets.set(Object.keys(id).join(), Object.keys(id));
  }
  return items.flatMap((item) => {
    const ids = isObject(item)
      ? [...keySets.values()].map((keys) => filterKeys(item, (key) => keys.includes(key)))
      : [];
    const field =
      ids.map((id) => entries.get(`k${canonicalJson(id)}`)).find(Boolean) ?? entries.get(`v${canonicalJson(item)}`);
    if (!field) return [];
    return [field[0] === 'v' ? item : ownedAt(field, item, fields, listed)];
  });
}

/** The field managers that own a path of keys. */
export function ownersOf(object: KubeObject, path: Path): (Json | undefined)[] {
  const fields = ['fieldsV1', ...path.map((key) => `f:${key}`)];
  return asList(metadataOf(object).managedFields)
    .filter((entry): entry is JsonObject => getPath(entry, fields) !== undefined)
    .map(({ manager }) => manager);
}
