import { deepEqual, getKey, isObject } from '../../util/json.ts';
import { isMasked } from './choose.ts';
import { isAtLeast, isOtherValue } from './compare.ts';
import { type Diff, diffsOf } from './diff.ts';
import type { Mirror } from './mirror.ts';
import { NORMALISED } from './names.ts';
import { blockOf, decoded, read, type Value } from './reading.ts';

/**
 * The paths at which the cloud plainly differs from the spec, where no change was noted that could say what to expect.
 * There is no old value to learn the cloud's spelling from, so documents, blocks in lists and fields that clouds rewrite
 * are left out. Adoption and drift both go by this.
 */
export function differencesIn(mirror: Mirror): Diff[] {
  if (!hasOtherScalars(mirror.want, mirror.shown)) return [];
  const diffs = diffsOf({ ...mirror, held: mirror.shown, owned: () => ({}) }, []);
  return diffs.filter((diff) => plainlyDiffers(diff) && deepEqual(diff.want, read(mirror.held, diff.path)));
}

/** Nearly every resource at rest is passed over here, at the cost of one walk. */
function hasOtherScalars(want: Value, shown: Value): boolean {
  if (want === shown || shown === undefined) return false;
  const [asked, block] = [blockOf(want), blockOf(shown)];
  if (!isObject(asked) || !isObject(block)) return !deepEqual(want, shown);
  for (const key in asked) if (hasOtherScalars(asked[key], getKey(block, key))) return true;
  return false;
}

export function plainlyDiffers({ path, want, shown, isBlock }: Diff): boolean {
  const field = String(path.at(-1));
  const isPlain = isBlock || [want].flat().every((item) => typeof decoded(item) !== 'object');
  const isOutgrown = typeof want === 'string' && /version$/i.test(field) && isAtLeast(shown, want);
  const isRewritten = typeof want === 'string' && NORMALISED.test(field);
  const isExcused = want === '' || isOutgrown || isRewritten || isMasked({ old: want, shown });
  return isPlain && !isExcused && isOtherValue(want, shown);
}
