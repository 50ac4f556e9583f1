import { formatPath } from '../../kube/field-path.ts';
import { isZero } from '../../kube/values.ts';
import type { Witness } from '../../memory/record.ts';
import { canonicalJson } from '../../util/digest.ts';
import { deepEqual, type Json } from '../../util/json.ts';
import { FREE_FORM_MAP, MASK, NORMALISED, VERSION_RANGE, WRITE_ONLY } from './built-in-rules.ts';
import type { Change } from './changes.ts';
import { isAtLeast, resembles } from './compare.ts';
import { isSameExactly, printerFor } from './fingerprint.ts';
import { keyCountsOf, withoutKeys } from './keys.ts';
import { isReference } from './reading.ts';
import type { Witnessing } from './rules.ts';

const MOST_EARLIER = 6;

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

const placeOf = ({ path, at }: Pick<Change, 'path' | 'at'>, { salt }: Witnessing): Witness => ({
  path: formatPath(path),
  at: deepEqual(path, at) ? undefined : formatPath(at),
  salted: salt ? true : undefined,
});

/** Notes what atProvider shows at the path now, under the keys of `want`. */
export function witnessOf(
  change: Pick<Change, 'path' | 'at' | 'want' | 'shown'>,
  witnessing: Witnessing,
  by?: Witness['by'],
): Witness {
  return { by, was: printerFor(change.want, by, witnessing.salt)(change.shown), ...placeOf(change, witnessing) };
}

export function chooseWitness(change: Change, witnessing: Witnessing): Choice {
  const { old, want, shown } = change;
  if (isSameExactly(old, want)) return 'Showing';
  const witness = witnessOf(change, witnessing);
  const required = witnessing.requires(change.path);
  if (want === undefined) {
    // The cloud may keep a field that is no longer set, and the provider may put it back into the spec.
    if (required) return isZero(shown) ? 'Showing' : witness;
    return { ...witness, doubtful: true, optional: isZero(shown) || isMasked(change) || undefined };
  }
  if (!required && shown === undefined && isZero(old)) return chooseForNewField(change, witness, witnessing);
  if (!required && !hasSomethingToShow(change)) return 'Unseen';
  if (resembles(want, shown)) return chooseForLookalike(change, required, witnessing);

  if (old !== undefined && !isZero(shown) && !resembles(old, shown) && !change.isBlock) {
    // The cloud has moved on by itself, as with a minor version or a disk that grows, and will not go back.
    if (!required && isAtLeast(shown, want)) return { ...witness, doubtful: true };
    // A number or a version that has drifted can drift on, which is no spelling of the new one.
    if (!isAtLeast(want, shown) && !isAtLeast(shown, want)) witness.loose = true;
  }
  // What is running may be within the range already.
  return !required && typeof shown === 'string' && VERSION_RANGE.test(`${want}`)
    ? { ...witness, doubtful: true }
    : witness;
}

/** atProvider lacks the field so far. Without a schema, a guess never leads to Applied where one could wait. */
export function chooseForNewField(change: Change, witness: Witness, witnessing: Witnessing): Choice {
  const field = String(change.path.at(-1));
  if (isZero(change.want) || (isReference(field) && typeof change.want === 'object' && !isInFreeFormMap(change)))
    return 'Unseen';
  if (isInFreeFormMap(change) && change.isAmongMirrored()) return witness;
  const isDeclared = witnessing.declares(change.at);
  if (isDeclared !== undefined) return isDeclared ? witness : 'Unseen';
  if (!change.isAmongMirrored()) return { ...witness, doubtful: true, optional: true };
  return WRITE_ONLY.test(field) ? { ...witness, doubtful: true } : witness;
}

/** Stars that the user wrote are a value. */
export const isMasked = ({ old, shown }: Pick<Change, 'old' | 'shown'>): boolean =>
  typeof shown === 'string' && shown !== old && MASK.test(shown);

const isInFreeFormMap = ({ path }: Change): boolean => path.slice(-2).some((step) => FREE_FORM_MAP.test(String(step)));

function hasSomethingToShow(change: Change): boolean {
  const { old, shown } = change;
  if (!isZero(shown)) return !isMasked(change) && !differsOnlyInHiddenKeys(change);
  // A value that was set and does not show is write-only. False and 0 do show.
  return isZero(old) || typeof shown === 'boolean' || typeof shown === 'number';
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
function chooseForLookalike(change: Change, required: boolean, witnessing: Witnessing): Choice {
  const { path, old, want, shown } = change;
  // A key that is put back has been showing all along.
  if (old === undefined && witnessing.keepsKeys && isInFreeFormMap(change) && !isZero(shown)) return 'Unseen';
  if (isSameExactly(want, shown) || old === undefined) return 'Showing';
  const noted = (by: Witness['by'], isSure: boolean): Witness => ({
    ...witnessOf(change, witnessing, by),
    doubtful: !(required || isSure) || undefined,
  });

  // A key that is removed looks like a default. A document loses it, but a list's item may keep it.
  const [before, after, visible] = [keyCountsOf(old), keyCountsOf(want), keyCountsOf(shown)];
  const isStillShown = ([key, count]: [string, number]) =>
    Math.min(count, visible.get(key) ?? 0) > (after.get(key) ?? 0);
  if ([...before].some(isStillShown)) return noted('keys', typeof want === 'string');
  if (!resembles(old, shown)) return 'Showing';

  // A cloud that kept the old order and case will keep the new.
  const inOrder = (value?: Json) => [value].flat().map(printerFor(old));
  const folded = (value?: Json) => printerFor(undefined)(canonicalJson([value ?? null]).toLowerCase());
  const keepsSpelling = deepEqual(inOrder(old), inOrder(shown)) && !NORMALISED.test(String(path.at(-1)));
  return noted('spelling', keepsSpelling && folded(old) === folded(want));
}

/** The path changes again before the last value was seen, which the provider may yet apply. */
export function chooseOvertaking(
  change: Change,
  { witnesses, failed, uncertain }: Overtaken,
  witnessing: Witnessing,
): Witness {
  const { old, want, shown } = change;
  const exact = (want !== undefined && resembles(want, old)) || witnesses.some(({ by }) => by);
  const by = exact ? 'spelling' : undefined;
  const before = witnesses.map((witness) => witness.earlier ?? []).reduce((a, b) => (b.length > a.length ? b : a));
  const stalled = failed && witnesses.every((witness) => witness.stalled || !witness.earlier);
  const isRevert = want === undefined || resembles(want, shown);
  const mayNeverMove = uncertain || witnesses.some((witness) => witness.doubtful);
  return {
    ...witnessOf(change, witnessing, by),
    loose: witnesses.some(({ loose }) => loose) || undefined,
    earlier: [...before, printerFor(want, by, witnessing.salt)(old)].slice(-MOST_EARLIER),
    stalled: stalled || undefined,
    doubtful: (isRevert && mayNeverMove) || undefined,
  };
}

/** The resource is still being created, perhaps with an earlier value. */
export function chooseWhileCreating(change: Change, before: readonly Witness[], witnessing: Witnessing): Witness {
  const print = printerFor(change.want, undefined, witnessing.salt);
  const earlier = [...before.flatMap((witness) => witness.earlier ?? []), print(change.old)];
  return { ...placeOf(change, witnessing), earlier: earlier.slice(-MOST_EARLIER), is: 'Creation' };
}
