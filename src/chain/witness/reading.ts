import { getKey, isObject, type Json, type Path, parseJson } from '../../util/json.ts';

export type Value = Json | undefined;

/** References, selectors and secret references steer the provider, and never show in atProvider. */
export const isReference = (key: string | number): boolean => /[a-z0-9](Refs?|Selector)$/.test(String(key));

/** Older API versions write a block as a list of one. */
export const blockOf = (value: Value): Value => (Array.isArray(value) && value.length === 1 ? value[0] : value);

export function read(root: Value, path: Path): Value {
  let value = root;
  for (const step of path) {
    const block = blockOf(value);
    if (!isObject(block)) return undefined;
    value = getKey(block, String(step)) ?? undefined;
  }
  return value;
}

/** Documents such as policies are JSON in a string. */
export const decoded = (value: Value): Value =>
  typeof value === 'string' && /^\s*[[{]/.test(value) ? (parseJson(value) ?? value) : value;
