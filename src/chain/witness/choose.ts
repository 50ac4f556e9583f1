import { formatPath } from '../../kube/field-path.ts';
import { isZero } from '../../kube/values.ts';
import type { Witness } from '../../memory/record.ts';
import { canonicalJson } from '../../util/digest.ts';
import { deepEqual, type Json } from '../../util/json.ts';
import { FREE_FORM_MAP, NORMALISED, WRITE_ONLY } from './built-in-rules.ts';
import type { Change } from './changes.ts';
import { isAtLeast, resembles } from './compare.ts';
import { type Comparison, exactFingerprint, FINGERPRINTS, fingerprint, isSameExactly } from './fingerprint.ts';
import { keyCountsOf, withoutKeys } from './keys.ts';
import { isReference } from './reading.ts';
import type { PathRules } from './rules.ts';

const MOST_EARLIER = 6;
const MASKED = /^(\*+|<?\(?(redacted|sensitive)( value)?\)?>?)$/i;

/** What a change can be judged by: a witness, nothing at all, or the fact that atProvider shows it already. */
export type Choice = Witness | 'Unseen' | 'Showing';

/** What is known of the updates that this change overtakes. */
export interface Overtaken {
  witnesses: readonly Witness[];
  /** The provider reported a failure since the last change. */
  failed: boolean;
  /** The last change may never have started. */
  uncertain: boolean;
}

const placeOf = ({ path, at }: Change): Witness => ({
  path: formatPath(path),
  at: deepEqual(path, at) ? undefined : formatPath(at),
});

export function chooseWitness(change: Change, rules: PathRules): Choice {
  const { old, want, shown } = change;
  if (isSameExactly(old, want)) return 'Showing';
  const witness = placeOf(change);
  witness.was = fingerprint(shown, want);
  const required = rules.requires(change.path);
  if (!required && !hasSomethingToShow(change)) {
    const mayAppear = isZero(old) && !isZero(want) && shown === undefined && !isReference(change.path.at(-1) ?? '');
    return mayAppear ? { ...witness, doubtful: true, optional: true } : 'Unseen';
  }

  if (want === undefined) {
    if (isZero(shown)) return 'Showing';
    // The cloud keeps a field that is no longer set, but drops the entry of a map.
    const vanishes = required || (isInFreeFormMap(change) && !rules.lingers(change.path));
    return vanishes ? witness : { ...witness, doubtful: true };
  }
  if (resembles(want, shown)) return chooseForLookalike(change, required);
  // The cloud has moved on by itself, as with a minor version or a disk that grows, and will not go back.
  const isOutgrown = !required && old !== undefined && !resembles(old, shown) && isAtLeast(shown, want);
  if (isOutgrown) return { ...witness, doubtful: true };
  return typeof want === 'number' && typeof shown === 'number'
    ? { ...witness, heading: Math.sign(want - shown) }
    : witness;
}

const isInFreeFormMap = ({ path }: Change): boolean => path.slice(-2).some((step) => FREE_FORM_MAP.test(String(step)));

function hasSomethingToShow(change: Change): boolean {
  const { path, old, want, shown } = change;
  if (typeof shown === 'string' && MASKED.test(shown)) return false;
  if (!isZero(shown)) return !differsOnlyInHiddenKeys(change);
  // A value that was set and does not show is write-only. False and 0 do show.
  if (!isZero(old)) return typeof shown === 'boolean' || typeof shown === 'number';
  if (shown !== undefined) return true;
  const field = String(path.at(-1));
  if (isZero(want) || isReference(field)) return false;
  return change.isAmongMirrored() && (isInFreeFormMap(change) || !WRITE_ONLY.test(field));
}

/** A list is witnessed whole, but its items can have write-only fields too. */
function differsOnlyInHiddenKeys({ old, want, shown }: Change): boolean {
  if (!Array.isArray(want) || !Array.isArray(shown)) return false;
  const [before, visible] = [keyCountsOf(old), keyCountsOf(shown)];
  const isHidden = (key: string, path: string) =>
    !visible.has(path) && (before.has(path) || isReference(key) || WRITE_ONLY.test(key));
  return deepEqual(withoutKeys(old, isHidden), withoutKeys(want, isHidden));
}

/** The new value resembles what is showing, before the provider has done anything. */
function chooseForLookalike(change: Change, required: boolean): Choice {
  const { path, old, want, shown } = change;
  if (isSameExactly(want, shown) || old === undefined) return 'Showing';
  const noted = (by: Comparison, isSure: boolean): Witness => ({
    ...placeOf(change),
    by,
    was: FINGERPRINTS[by](shown),
    doubtful: !(required || isSure) || undefined,
  });

  // A key that is removed looks like a default. A document loses it, but a list's item may keep it.
  const [before, after, visible] = [keyCountsOf(old), keyCountsOf(want), keyCountsOf(shown)];
  const isStillShown = ([key, count]: [string, number]) =>
    Math.min(count, visible.get(key) ?? 0) > (after.get(key) ?? 0);
  if ([...before].some(isStillShown)) return noted('keys', typeof want === 'string');
  if (!resembles(old, shown)) return 'Showing';

  // A cloud that kept the old order and case will keep the new.
  const inOrder = (value?: Json) => [value].flat().map((item) => fingerprint(item, old));
  const folded = (value?: Json) => fingerprint(canonicalJson([value ?? null]).toLowerCase(), undefined);
  const keepsSpelling = deepEqual(inOrder(old), inOrder(shown)) && !NORMALISED.test(String(path.at(-1)));
  return noted('spelling', keepsSpelling && folded(old) === folded(want));
}

/** The path changes again before the last value was seen, which the provider may yet apply. */
export function chooseOvertaking(change: Change, { witnesses, failed, uncertain }: Overtaken): Witness {
  const { old, want, shown } = change;
  const exact = (want !== undefined && resembles(want, old)) || witnesses.some(({ by }) => by);
  const print = (value?: Json) => (exact ? exactFingerprint(value) : fingerprint(value, want));
  const before = witnesses.map((witness) => witness.earlier ?? []).reduce((a, b) => (b.length > a.length ? b : a));
  const stalled = failed && witnesses.every((witness) => witness.stalled || !witness.earlier);
  const isRevert = want === undefined || resembles(want, shown);
  const mayNeverMove = uncertain || witnesses.some((witness) => witness.doubtful);
  return {
    ...placeOf(change),
    was: print(shown),
    earlier: [...before, print(old)].slice(-MOST_EARLIER),
    by: exact ? 'spelling' : undefined,
    stalled: stalled || undefined,
    doubtful: (isRevert && mayNeverMove) || undefined,
  };
}

/** The resource is still being created, perhaps with an earlier value. */
export function chooseWhileCreating(change: Change, before: readonly Witness[]): Witness {
  const earlier = [...before.flatMap((witness) => witness.earlier ?? []), fingerprint(change.old, change.want)];
  return { ...placeOf(change), earlier: earlier.slice(-MOST_EARLIER), creating: true };
}
