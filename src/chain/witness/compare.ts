import { isSameQuantity, isZero } from '../../kube/values.ts';
import { secondsOf } from '../../util/duration.ts';
import { getKey, isObject, type Json } from '../../util/json.ts';
import { printerFor } from './fingerprint.ts';
import { ALIAS, DIGEST, VERSION_RANGE } from './names.ts';
import { blockOf, decoded, isReference, type Value } from './reading.ts';

/** More respelled items than this are compared in their order, as pairing them costs the square. */
const MOST_PAIRED = 64;

/** Whether `shown` is the wanted value, give or take what clouds do to it. */
export const resembles = (want: Value, shown: Value): boolean => isAlike(want, shown, false);

/** The same, where the cloud may also have resolved an alias, expanded a name or left out a write-only field. */
export const mayStandFor = (want: Value, shown: Value): boolean => isAlike(want, shown, true);

function isAlike(wanted: Value, shownAs: Value, isLenient: boolean): boolean {
  const want = decoded(wanted);
  const shown = decoded(shownAs);
  if (want === undefined || want === null) return isZero(shown);
  if (shown === undefined || shown === null) return isZero(want);
  if (Array.isArray(want) && Array.isArray(shown)) return haveSameItems(want, shown, isLenient);
  if (blockOf(want) !== want || blockOf(shown) !== shown) return isAlike(blockOf(want), blockOf(shown), isLenient);
  if (typeof want !== 'object')
    return (
      typeof shown !== 'object' && (isSpelledAlike(want, shown) || (isLenient && isResolved(`${want}`, `${shown}`)))
    );
  if (!isObject(want) || !isObject(shown)) return false;
  const isExcused = (key: string) => want[key] === null || ((isLenient || isReference(key)) && !(key in shown));
  return Object.keys(want).every((key) => isExcused(key) || isAlike(want[key], getKey(shown, key), isLenient));
}

function haveSameItems(want: Json[], shown: Json[], isLenient: boolean): boolean {
  if (want.length !== shown.length) return false;
  if (want.length === 1) return isAlike(want[0], shown[0], isLenient);
  // Most items are the same to the letter, in whatever order. Only the rest need to be paired.
  const print = printerFor(want);
  const unmatched = new Map<string, Json[]>();
  for (const [hash, item] of shown.map((it) => [print(it), it] as const))
    if (!unmatched.get(hash)?.push(item)) unmatched.set(hash, [item]);
  const rest = want.filter((item) => unmatched.get(print(item))?.pop() === undefined);
  if (rest.length > MOST_PAIRED) return want.every((item, i) => isAlike(item, shown[i], isLenient));
  const left = [...unmatched.values()].flat();
  return rest.every((item) => {
    const index = left.findIndex((candidate) => isAlike(item, candidate, isLenient));
    return index >= 0 && left.splice(index, 1).length === 1;
  });
}

/** `$Latest` for a number, a script for its hash, or a bare name for the ARN or the path that it is a part of. */
function isResolved(want: string, shown: string): boolean {
  const framed = (text: string) => `/${text.toLowerCase().replaceAll(':', '/')}/`;
  const isPartOf = (part: string, whole: string) =>
    part !== '' &&
    /^arn:|^https?:|(^|\/)(projects|subscriptions)\//.test(whole) &&
    framed(whole).includes(framed(part));
  const isShortened = isPartOf(shown, want) && framed(want).endsWith(framed(shown));
  return (
    ALIAS.test(want) ||
    VERSION_RANGE.test(want) ||
    isShortened ||
    (DIGEST.test(shown) && !DIGEST.test(want)) ||
    (want === 'default' && /^default\W/.test(shown)) ||
    (!/^(arn|https?):/.test(want) && isPartOf(want, shown))
  );
}

function isSpelledAlike(want: string | number | boolean, shown: string | number | boolean): boolean {
  if (want === shown) return true;
  const a = folded(want);
  const b = folded(shown);
  if (a === b) return true;
  // All the other spellings are those of numbers.
  if (!/^[v.]?\d/.test(a)) return false;
  const isLongerVersion = /^v?\d[\d.]*$/.test(a) && typeof shown === 'string' && /^[.-]/.test(b.slice(a.length));
  const isWildcard = /\.[x*]$/.test(a) && `${b}.`.startsWith(a.slice(0, -1));
  const isSameDuration = [a, b].every((text) => /^(\d{1,9}[hms]){1,3}$/.test(text)) && secondsOf(a) === secondsOf(b);
  return isSameDuration || isWildcard || (isLongerVersion && b.startsWith(a)) || isSameQuantity(want, shown);
}

export const folded = (value: string | number | boolean): string =>
  String(value)
    .toLowerCase()
    .replace(/\s|\.$|^v(?=\d+\.\d)/g, '');

/** For numbers and versions: whether `a` is at least `b`. */
export function isAtLeast(a: Value, b: Value): boolean {
  if (typeof a === 'number' && typeof b === 'number') return a >= b;
  const isVersion = (value: Value): value is string => typeof value === 'string' && /^v?\d+(\.|$)/.test(value);
  return isVersion(a) && isVersion(b) && a.localeCompare(b, 'en', { numeric: true }) >= 0;
}

/** Whether the cloud shows a value of the same sort as the spec's, and another one. A blank says nothing. */
export const isOtherValue = (want: Value, shown: Value): boolean =>
  want !== undefined && shown !== '' && !isOtherSort(want, shown) && !mayStandFor(want, shown);

/** A number for a block, as a Release's revision is for its values, or a list of words for a block of switches. */
export function isOtherSort(want: Value, shown: Value): boolean {
  const sortOf = (value: Value) => (Array.isArray(value) && !value.some(isObject) ? 'list' : typeof value);
  return sortOf(want) !== sortOf(shown) && !(typeof want === typeof shown && (isZero(want) || isZero(shown)));
}
