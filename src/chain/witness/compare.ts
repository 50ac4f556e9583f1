import { canonicalJson, digestOfText } from '../../model/digest.ts';
import { getKey, isObject, type Json, type Path, parseJson } from '../../model/json.ts';
import { isSameQuantity, isZero } from '../values.ts';

type Value = Json | undefined;

/** Longer lists are compared by their fingerprints alone, as pairing their items costs the square. */
const MOST_PAIRED = 64;

/** References, selectors and secret references steer the provider, and never show in atProvider. */
export const isReference = (key: string | number): boolean => /[a-z0-9](Refs?|Selector)$/.test(String(key));

/** Older API versions write a block as a list of one. */
export const blockOf = (value: Value): Value => (Array.isArray(value) && value.length === 1 ? value[0] : value);

export const read = (root: Value, path: Path): Value =>
  path.reduce<Value>((value, step) => {
    const block = blockOf(value);
    return isObject(block) ? (getKey(block, String(step)) ?? undefined) : undefined;
  }, root);

const decoded = (value: Value): Value =>
  typeof value === 'string' && /^\s*[[{]/.test(value) ? (parseJson(value) ?? value) : value;

/** Whether `shown` is the wanted value, give or take what clouds do to it. */
export function resembles(wanted: Value, shownAs: Value): boolean {
  const [want, shown] = [decoded(wanted), decoded(shownAs)];
  if (want === undefined || want === null) return isZero(shown);
  if (shown === undefined || shown === null) return isZero(want);
  if (Array.isArray(want) && Array.isArray(shown)) return haveSameItems(want, shown);
  if (blockOf(want) !== want || blockOf(shown) !== shown) return resembles(blockOf(want), blockOf(shown));
  if (typeof want !== 'object') return typeof shown !== 'object' && isSpelledAlike(want, shown);
  if (!isObject(want) || !isObject(shown)) return false;
  const isShown = (key: string) => resembles(want[key], getKey(shown, key));
  return Object.keys(want).every((key) => want[key] === null || (isReference(key) && !(key in shown)) || isShown(key));
}

function haveSameItems(want: Json[], shown: Json[]): boolean {
  if (want.length !== shown.length) return false;
  if (want.length > MOST_PAIRED) return fingerprint(want, want) === fingerprint(shown, want);
  const left = [...shown];
  return want.every((item) => {
    const index = left.findIndex((candidate) => resembles(item, candidate));
    return index >= 0 && left.splice(index, 1).length === 1;
  });
}

function isSpelledAlike(want: string | number | boolean, shown: string | number | boolean): boolean {
  const [a, b] = [want, shown].map((value) => String(value).toLowerCase().replace(/\s/g, '')) as [string, string];
  const isLongerVersion = /^v?\d[\d.]*$/.test(a) && typeof shown === 'string' && /^[.-]/.test(b.slice(a.length));
  return a === b || (isLongerVersion && b.startsWith(a)) || isSameQuantity(want, shown);
}

/**
 * A hash of what `shown` has under the keys of `shape`, in any order: fields that the cloud computes for itself move
 * at any time, and are no sign of our change. Stored in clusters, so it must never change.
 */
export const fingerprint = (shown: Value, shape: Value): string => digestOfText(spell(shown, [shape]), 8);

/** A hash of the whole value, order included. */
export const exactFingerprint = (shown: Value): string => digestOfText(canonicalJson(decoded(shown)), 8);

function spell(shownAs: Value, shapesAs: Value[]): string {
  const shown = blockOf(decoded(shownAs));
  if (isZero(shown)) return '';
  const shapes = shapesAs.flatMap<Value>((shape) => decoded(shape));
  if (Array.isArray(shown)) {
    const merged = [mergedShape(shapes)];
    return `[${shown.map((item) => spell(item, merged)).sort()}]`;
  }
  if (!isObject(shown)) return JSON.stringify(String(shown));
  const shape = mergedShape(shapes);
  const keys = shape ? Object.keys(shape).filter((key) => !isReference(key) || key in shown) : Object.keys(shown);
  return `{${keys.sort().map((key) => `${JSON.stringify(key)}:${spell(getKey(shown, key), [shape?.[key]])}`)}}`;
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

/** For numbers and versions: whether `a` is at least `b`. */
export function isAtLeast(a: Value, b: Value): boolean {
  if (typeof a === 'number' && typeof b === 'number') return a >= b;
  const isVersion = (value: Value): value is string => typeof value === 'string' && /^v?\d+(\.|$)/.test(value);
  return isVersion(a) && isVersion(b) && a.localeCompare(b, 'en', { numeric: true }) >= 0;
}
