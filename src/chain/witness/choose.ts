import { formatPath, parsePath } from '../../kube/field-path.ts';
import { isZero } from '../../kube/values.ts';
import { canonicalJson } from '../../util/digest.ts';
import { deepEqual, filterKeys, getPath, type Json, type Path } from '../../util/json.ts';
import type { Need, Outlook, ValueNeed, Witness } from '../change.ts';
import { isAtLeast, resembles } from './compare.ts';
import { type Diff, fieldsOf, isMirrored } from './diff.ts';
import { plainlyDiffers } from './differences.ts';
import { isSameExactly, printerFor } from './fingerprint.ts';
import { keyCountsOf, withoutKeys } from './keys.ts';
import { declarationOf, type Mirror } from './mirror.ts';
import { FREE_FORM_MAP, MASK, NORMALISED, VERSION_RANGE, WRITE_ONLY } from './names.ts';
import { isReference, read } from './reading.ts';
import { changesReference, resolvedPathOf, withTargets } from './references.ts';
import { isWitness, printOfOld, valuesOf } from './values.ts';
import { wordsToExpect } from './words.ts';

// What one changed path needs. No need at all means that the new value shows already.

const MOST_OVERTAKEN = 6;

/** The need of a path that nothing shows. */
export function unseen({ path, want }: Pick<Diff, 'path' | 'want'>): Need[] {
  const namesSecret =
    /secret(Key)?Refs?(":|$)/i.test(formatPath(path)) || /SecretRef":/.test(JSON.stringify(want ?? 0));
  return [{ is: 'Update', of: namesSecret ? 'Secret' : 'Spec' }];
}

const pathsOf = ({ path, at }: Pick<Diff, 'path' | 'at'>) => ({
  path: formatPath(path),
  at: deepEqual(path, at) ? undefined : formatPath(at),
});

/** Notes what shows at the path now, under the keys of `want`. */
export function witnessOf(
  diff: Pick<Diff, 'path' | 'at' | 'want' | 'shown'>,
  { salt }: Mirror,
  outlook: Outlook,
  by?: ValueNeed['by'],
): Witness {
  return { was: printerFor(diff.want, by, salt)(diff.shown), outlook, ...pathsOf(diff) };
}

export function valueNeed(diff: Diff, mirror: Mirror, outlook: Outlook, by?: ValueNeed['by']): ValueNeed {
  const { old, want, shown } = diff;
  const hasDrifted = old !== undefined && !isZero(shown) && !resembles(old, shown);
  const printed = hasDrifted ? printOfOld(old, printerFor(want, by, mirror.salt)) : undefined;
  return { is: 'Value', by, old: printed, ...witnessOf(diff, mirror, outlook, by) };
}

/** It counts if it shows, but only the end of the update is needed. */
const unlikely = (need: Extract<Need, Witness>, diff: Diff): Need[] => [
  { ...need, outlook: 'Unlikely' },
  ...unseen(diff),
];

export function chooseForValue(diff: Diff, mirror: Mirror): Need[] {
  const { old, want, shown } = diff;
  if (isSameExactly(old, want)) return [];
  const isRequired = mirror.requires(diff.path);
  if (want === undefined) return chooseForRemoval(diff, isRequired, mirror);
  if (!isRequired && shown === undefined && isZero(old))
    return chooseForNewField(diff, valueNeed(diff, mirror, 'Sure'), mirror);
  if (!isRequired && !hasSomethingToShow(diff)) return unseen(diff);
  if (resembles(want, shown)) return chooseForLookalike(diff, isRequired, mirror);

  const need = valueNeed(diff, mirror, isRequired || !mayBeMet(diff) ? 'Sure' : 'Doubtful');
  // A number or a version that has drifted can drift on, which is no spelling of the new one.
  const isOrdered = isAtLeast(want, shown) || isAtLeast(shown, want);
  if (!need.old || diff.isBlock || isOrdered) return [need];
  return [{ ...need, words: wordsToExpect(diff, printerFor(want, undefined, mirror.salt)) }];
}

/** What is running may be within a range, or have outgrown the new value, as a minor version or a disk does. */
const mayBeMet = ({ old, want, shown }: Diff): boolean =>
  (typeof shown === 'string' && VERSION_RANGE.test(`${want}`)) ||
  (old !== undefined && !isZero(shown) && !resembles(old, shown) && isAtLeast(shown, want));

/** The cloud may keep a field that is no longer set, and the provider may put it back into the spec. */
function chooseForRemoval(diff: Diff, isRequired: boolean, mirror: Mirror): Need[] {
  const { path, old, shown } = diff;
  const need = valueNeed(diff, mirror, 'Sure');
  if (isZero(shown) || isMasked(diff)) return isRequired ? [] : unlikely(need, diff);
  // Late initialisation never enters a block that is set, and a list that is emptied does leave atProvider.
  const isInSetBlock = path.length > 1 && read(mirror.want, path.slice(0, -1)) !== undefined;
  const willGo = isRequired || (mirror.mirrorsAll && isInSetBlock && Array.isArray(old));
  return [willGo ? need : { ...need, outlook: 'Doubtful' }];
}

/** Nothing shows the field so far. Without a schema, a guess never leads to Applied where one could wait. */
function chooseForNewField(diff: Diff, need: Extract<Need, Witness>, mirror: Mirror): Need[] {
  const field = String(diff.path.at(-1));
  const isKey = isInFreeFormMap(diff);
  if (isZero(diff.want) || (isReference(field) && typeof diff.want === 'object' && !isKey)) return unseen(diff);
  if (isKey && diff.isAmongMirrored()) return [need];
  const declared = declarationOf(mirror.schemas().shown, diff.at);
  if (declared !== undefined) return declared ? [need] : unseen(diff);
  if (!diff.isAmongMirrored()) return unlikely(need, diff);
  return [WRITE_ONLY.test(field) ? { ...need, outlook: 'Doubtful' } : need];
}

/** Stars that the user wrote are a value. */
export const isMasked = ({ old, shown }: Pick<Diff, 'old' | 'shown'>): boolean =>
  typeof shown === 'string' && shown !== old && MASK.test(shown);

const isInFreeFormMap = ({ path }: Diff): boolean => path.slice(-2).some((step) => FREE_FORM_MAP.test(String(step)));

function hasSomethingToShow(diff: Diff): boolean {
  const { old, shown } = diff;
  if (!isZero(shown)) return !isMasked(diff) && !differsOnlyInHiddenKeys(diff);
  // A value that was set and does not show is write-only. False and 0 do show.
  return isZero(old) || typeof shown === 'boolean' || typeof shown === 'number';
}

/** A list is witnessed whole, but its items can have write-only fields too. */
function differsOnlyInHiddenKeys({ old, want, shown }: Diff): boolean {
  if (!Array.isArray(want) || !Array.isArray(shown)) return false;
  const [before, visible] = [keyCountsOf(old), keyCountsOf(shown)];
  const isHidden = (key: string, path: string) =>
    !visible.has(path) && (before.has(path) || isReference(key) || WRITE_ONLY.test(key));
  return deepEqual(withoutKeys(old, isHidden), withoutKeys(want, isHidden));
}

/** The new value resembles what is showing, before the provider has done anything. */
function chooseForLookalike(diff: Diff, isRequired: boolean, mirror: Mirror): Need[] {
  const { path, old, want, shown } = diff;
  // A key that is put back has been showing all along.
  if (old === undefined) return mirror.keepsKeys && isInFreeFormMap(diff) && !isZero(shown) ? unseen(diff) : [];
  if (hasDriftedTo(diff)) return [chooseOvertaking(diff, [], true, mirror)];
  if (isSameExactly(want, shown) || isReorderedSet(diff, mirror)) return [];
  const toldApart = (by: ValueNeed['by'], isSure: boolean) => [
    valueNeed(diff, mirror, isRequired || isSure ? 'Sure' : 'Doubtful', by),
  ];

  // A key that is removed looks like a default. A document loses it, but a list's item may keep it.
  const [before, after, visible] = [keyCountsOf(old), keyCountsOf(want), keyCountsOf(shown)];
  const isStillShown = ([key, count]: [string, number]) =>
    Math.min(count, visible.get(key) ?? 0) > (after.get(key) ?? 0);
  if ([...before].some(isStillShown)) return toldApart('keys', typeof want === 'string');
  if (!resembles(old, shown)) return [];

  // A cloud that kept the old order and case will keep the new.
  const inOrder = (value?: Json) => [value].flat().map(printerFor(old));
  const lowered = (value?: Json) => printerFor(undefined)(canonicalJson([value ?? null]).toLowerCase());
  const keepsSpelling = deepEqual(inOrder(old), inOrder(shown)) && !NORMALISED.test(String(path.at(-1)));
  return toldApart('spelling', keepsSpelling && lowered(old) === lowered(want));
}

/** The cloud was changed by hand to the value that is now asked for, so the provider may be putting the old one back. */
const hasDriftedTo = (diff: Diff): boolean => plainlyDiffers({ ...diff, want: diff.old }) && !isZero(diff.shown);

function isReorderedSet({ path, old, want }: Diff, mirror: Mirror): boolean {
  const sorted = (list: Json[]) => list.map(canonicalJson).sort();
  if (!Array.isArray(old) || !Array.isArray(want) || !deepEqual(sorted(old), sorted(want))) return false;
  return getPath(declarationOf(mirror.schemas().want, path), ['x-kubernetes-list-type']) === 'set';
}

/** The path changes again before its last value was seen. `mayBeSkipped`: the provider may never start on that value. */
export function chooseOvertaking(diff: Diff, last: readonly Need[], mayBeSkipped: boolean, mirror: Mirror): ValueNeed {
  const { old, want, shown } = diff;
  const values = last.filter((need) => need.is === 'Value');
  const by = (want !== undefined && resembles(want, old)) || values.some((it) => it.by) ? 'spelling' : undefined;
  const before = values.map((it) => it.overtaken ?? []).reduce((a, b) => (b.length > a.length ? b : a), []);
  const takesItBack = want === undefined || resembles(want, shown);
  const first = values.find((it) => it.old)?.old;
  // What shows may be the cloud's spelling of the value that is asked for again.
  const mayShowAlready = first === printOfOld(want, printerFor(want, by, mirror.salt));
  const mayNeverMove = mayBeSkipped || values.some(({ outlook }) => outlook !== 'Sure');
  return {
    is: 'Value',
    by,
    old: first,
    words: values.some((it) => it.words) ? wordsToExpect(diff, printerFor(want, by, mirror.salt)) : undefined,
    overtaken: [...before, printerFor(want, by, mirror.salt)(old)].slice(-MOST_OVERTAKEN),
    ...witnessOf(diff, mirror, mayShowAlready || (takesItBack && mayNeverMove) ? 'Doubtful' : 'Sure', by),
  };
}

/** The provider fills a field from the reference and then updates the cloud, so the filled field is the witness. */
export function chooseForReference(diff: Diff, mirror: Mirror): Need[] {
  const path = resolvedPathOf(diff.path, mirror);
  const shown = read(mirror.shown, path);
  const want = path === diff.path ? withTargets(diff.want) : undefined;
  const need: Need = { is: 'Reference', ...witnessOf({ path: diff.path, at: diff.path, want, shown }, mirror, 'Sure') };
  if (shown !== undefined) return [need];
  return isZero(read(mirror.held, path)) ? chooseForNewField({ ...diff, path, at: path }, need, mirror) : unseen(diff);
}

/** The resource is still being created, perhaps with an earlier value. */
export function chooseWhileCreating(diff: Diff, last: readonly Need[], { salt }: Mirror): Need {
  const before = last.flatMap((need) => ('overtaken' in need && need.overtaken) || []);
  const overtaken = [...before, printerFor(diff.want, undefined, salt)(diff.old)].slice(-MOST_OVERTAKEN);
  return { is: 'Creation', overtaken, ...pathsOf(diff) };
}

/** What such a path needs once the creation is over. None if it was created with the new value. */
export function chooseAfterCreation(need: Extract<Need, { is: 'Creation' }>, mirror: Mirror): Need[] {
  const { path } = valuesOf(need, mirror);
  const parentAt = path.slice(0, -1).reduce<Path>((at, _, i) => mirror.shownAt(path.slice(0, i + 1), at), []);
  const at = need.at === undefined ? mirror.shownAt(path, parentAt) : (parsePath(need.at) ?? []);
  const [want, shown] = [read(mirror.want, path), read(mirror.shown, at)];
  const block = { path: path.slice(0, -1), at: parentAt, shown: read(mirror.shown, parentAt) };
  const others = filterKeys(fieldsOf(read(mirror.want, block.path)), (key) => key !== path.at(-1));
  const diff = { path, at, want, shown, isAmongMirrored: () => isMirrored({ ...block, old: others }, mirror) };

  const print = printerFor(want, undefined, need.unsalted ? '' : mirror.salt);
  if (changesReference(diff)) {
    // A reference is resolved once, so only one that was added is sure to be the one that counts.
    const isAdded = need.overtaken.every((it) => it === print(undefined));
    const reference: Need = { is: 'Reference', ...witnessOf({ path, at: path }, mirror, 'Unlikely') };
    return isAdded ? [reference, ...unseen(diff)] : unseen(diff);
  }
  // A value that was removed may come back, and is then known by its hash.
  const overtaken = isZero(want) && typeof want !== 'boolean' ? need.overtaken : undefined;
  const noted = (outlook: Outlook): ValueNeed => ({ ...valueNeed(diff, mirror, outlook), overtaken });
  if (shown === undefined) return chooseAfterSilentCreation(diff, noted('Sure'), mirror);
  // A → B → A: it was created with A, and B may be running.
  if (need.overtaken.slice(0, -1).includes(print(want))) return [noted('Doubtful')];
  const created = need.overtaken.indexOf(print(shown));
  if (created < 0 && want !== undefined && resembles(want, shown)) return [];
  return [noted(created >= 0 && want !== undefined ? 'Sure' : 'Doubtful')];
}

/** A field that was set from the start and does not show is write-only. One that was added may still come. */
function chooseAfterSilentCreation(diff: Diff, need: ValueNeed, mirror: Mirror): Need[] {
  if (isZero(diff.want)) return unlikely(need, diff);
  const needs = chooseForNewField(diff, need, mirror);
  return needs.some((it) => isWitness(it) && it.outlook === 'Doubtful') ? unlikely(need, diff) : needs;
}
