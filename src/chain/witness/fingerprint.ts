import { isZero } from '../../kube/values.ts';
import { canonicalJson, quoted, shortDigestOf } from '../../util/digest.ts';
import { getKey, isObject, type Json } from '../../util/json.ts';
import { keyCountsOf } from './keys.ts';
import { blockOf, decoded, isReference, type Value } from './reading.ts';

/**
 * A hash of what `shown` has under the keys of `shape`, in any order: fields that the cloud computes for itself move
 * at any time, and are no sign of our change. Stored in clusters, so it must never change.
 */
export const fingerprint = (shown: Value, shape: Value): string => shortDigestOf(spell(shown, [shape]));

/** A hash of the whole value, order included. */
export const exactFingerprint = (shown: Value): string => shortDigestOf(canonicalJson(decoded(shown)));

export const isSameExactly = (a: Value, b: Value): boolean => canonicalJson(decoded(a)) === canonicalJson(decoded(b));

/** A hash of which keys the value has, whatever they hold. */
const keysFingerprint = (shown: Value): string => shortDigestOf(JSON.stringify([...keyCountsOf(shown)].sort()));

/** For a change that tolerance cannot see. */
export const FINGERPRINTS = { spelling: exactFingerprint, keys: keysFingerprint };
export type Comparison = keyof typeof FINGERPRINTS;

function spell(shownAs: Value, shapesAs: Value[]): string {
  const shown = blockOf(decoded(shownAs));
  if (!shown || isZero(shown)) return '';
  if (typeof shown !== 'object') return quoted(String(shown));
  const shapes = shapesAs.flatMap<Value>((shape) => decoded(shape));
  if (Array.isArray(shown)) {
    const merged = [mergedShape(shapes)];
    return `[${shown.map((item) => spell(item, merged)).sort()}]`;
  }
  const shape = mergedShape(shapes);
  const keys = shape ? Object.keys(shape).filter((key) => !isReference(key) || key in shown) : Object.keys(shown);
  return `{${keys.sort().map((key) => `${quoted(key)}:${spell(getKey(shown, key), [shape?.[key]])}`)}}`;
}

/** One object with the keys of all the given ones, each holding a list of the values found under it. */
function mergedShape(shapes: Value[]): Record<string, Json[]> | undefined {
  const objects = shapes.filter(isObject);
  if (objects.length === 0) return undefined;
  const merged: Record<string, Json[]> = Object.create(null);
  for (const object of objects) {
    for (const key of Object.keys(object)) {
      const values = merged[key] ?? [];
      merged[key] = values;
      for (const value of [decoded(object[key]) ?? null].flat()) values.push(value);
    }
  }
  return merged;
}
