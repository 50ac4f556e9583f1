import { isSameQuantity, isZero } from '../../kube/values.ts';
import { secondsOf } from '../../util/duration.ts';
import { getKey, isObject, type Json } from '../../util/json.ts';
import { fingerprint } from './fingerprint.ts';
import { blockOf, decoded, isReference, type Value } from './reading.ts';

/** Longer lists are compared by their fingerprints alone, as pairing their items costs the square. */
const MOST_PAIRED = 64;

/** Whether `shown` is the wanted value, give or take what clouds do to it. */
export function resembles(wanted: Value, shownAs: Value): boolean {
  const want = decoded(wanted);
  const shown = decoded(shownAs);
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
  if (want === shown) return true;
  const a = folded(want);
  const b = folded(shown);
  if (a === b) return true;
  // All the other spellings are those of numbers.
  if (!/^[v.]?\d/.test(a)) return false;
  const isLongerVersion = /^v?\d[\d.]*$/.test(a) && typeof shown === 'string' && /^[.-]/.test(b.slice(a.length));
  const isSameDuration = [a, b].every((text) => /^(\d{1,9}[hms]){1,3}$/.test(text)) && secondsOf(a) === secondsOf(b);
  return isSameDuration || (isLongerVersion && b.startsWith(a)) || isSameQuantity(want, shown);
}

const folded = (value: string | number | boolean): string =>
  String(value)
    .toLowerCase()
    .replace(/\s|\.$/g, '');

/** For numbers and versions: whether `a` is at least `b`. */
export function isAtLeast(a: Value, b: Value): boolean {
  if (typeof a === 'number' && typeof b === 'number') return a >= b;
  const isVersion = (value: Value): value is string => typeof value === 'string' && /^v?\d+(\.|$)/.test(value);
  return isVersion(a) && isVersion(b) && a.localeCompare(b, 'en', { numeric: true }) >= 0;
}
