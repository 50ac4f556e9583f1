import { isObject, type Json, type JsonObject, type Path } from '../../src/util/json.ts';

/** RFC 7386. */
export function mergePatch(base: Json | undefined, patch: JsonObject): JsonObject {
  const merged = isObject(base) ? { ...base } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete merged[key];
    else merged[key] = isObject(value) ? mergePatch(merged[key], value) : value;
  }
  return merged;
}

/** The fields less those that `isDropped` picks, and less the maps that this empties. A list is one field. */
export function without(fields: JsonObject, isDropped: (path: Path) => boolean, parent: Path = []): JsonObject {
  const kept = Object.entries(fields).flatMap(([key, value]) => {
    const path = [...parent, key];
    if (!isObject(value) || Object.keys(value).length === 0) return isDropped(path) ? [] : [[key, value]];
    const rest = without(value, isDropped, path);
    return Object.keys(rest).length > 0 ? [[key, rest]] : [];
  });
  return Object.fromEntries(kept);
}

/** The `fieldsV1` of a manager that owns all of this value. */
export const fieldsV1Of = (value: Json | undefined): JsonObject =>
  isObject(value) ? Object.fromEntries(Object.entries(value).map(([key, it]) => [`f:${key}`, fieldsV1Of(it)])) : {};
