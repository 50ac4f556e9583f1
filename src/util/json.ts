export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json | undefined };
export type Path = readonly (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const asObject = (value: unknown): JsonObject | undefined => (isObject(value) ? value : undefined);
export const asString = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
export const asNumber = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);
export const asList = (value: unknown): Json[] => (Array.isArray(value) ? value : []);

/** Reads own keys only, so that a user's `constructor` or `__proto__` is a key like any other. */
export function getKey(object: JsonObject, key: string): Json | undefined {
  const value = object[key];
  const mayBeInherited = typeof value === 'function' || typeof value === 'object';
  return mayBeInherited && !Object.hasOwn(object, key) ? undefined : value;
}

/** Plain assignment to `__proto__` would set the prototype and lose the value. */
export function setKey(object: JsonObject, key: string, value: Json | undefined): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

/** The value at a path, or undefined wherever the shape is not as expected. */
export function getPath(root: unknown, path: Path): Json | undefined {
  let value = root as Json | undefined;
  for (const step of path) {
    if (typeof step === 'number') value = Array.isArray(value) ? value[step] : undefined;
    else value = isObject(value) ? getKey(value, step) : undefined;
  }
  return value;
}

export function filterKeys(object: JsonObject, keep: (key: string) => boolean): JsonObject {
  const kept: JsonObject = {};
  for (const key in object) if (keep(key)) setKey(kept, key, object[key]);
  return kept;
}

/** A key that holds undefined counts as absent, as it does on the wire. */
export function deepEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((v, i) => deepEqual(v, b[i]));
  if (!isObject(a) || !isObject(b)) return false;
  for (const key in a) if (!deepEqual(a[key], getKey(b, key))) return false;
  for (const key in b) if (!Object.hasOwn(a, key) && b[key] !== undefined) return false;
  return true;
}

/** Objects merge key by key; anything else in `overlay` replaces. Neither argument is changed. */
export function deepMerge(base: JsonObject, overlay: JsonObject): JsonObject {
  const merged = { ...base };
  for (const key of Object.keys(overlay)) {
    const [under, over] = [getKey(base, key), overlay[key]];
    if (over !== undefined) setKey(merged, key, isObject(under) && isObject(over) ? deepMerge(under, over) : over);
  }
  return merged;
}

/** Undefined if the text is not JSON. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levels === 0) return true;
  for (const key in value) if (isDeeperThan(levels - 1, value[key as keyof typeof value])) return true;
  return false;
}
