import { getKey, isDeeperThan, isObject, type Json, type Path, parseJson } from '../../util/json.ts';

export type Value = Json | undefined;

const DEEPEST_DOCUMENT = 32;

/** References, selectors and secret references steer the provider, and never show in atProvider. */
export const isReference = (key: string | number): boolean => /[a-z0-9](Refs?|Selector)$/.test(String(key));

/** A reference, or a list of them, less the default that the API server adds to a policy. */
export function asWritten(reference: Value): Json {
  if (Array.isArray(reference)) return reference.map(asWritten);
  if (!isObject(reference) || !isObject(reference.policy)) return reference ?? null;
  const { resolution, ...policy } = reference.policy;
  return resolution === 'Required' ? { ...reference, policy } : reference;
}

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

/** Documents such as policies are JSON in a string. One that is too deep to walk stays text. */
export function decoded(value: Value): Value {
  const document = typeof value === 'string' && /^\s*[[{]/.test(value) ? parseJson(value) : undefined;
  return document === undefined || isDeeperThan(DEEPEST_DOCUMENT, document) ? value : document;
}
