import { parsePath } from '../../kube/field-path.ts';
import { isZero } from '../../kube/values.ts';
import {
  type Hash,
  IDLE,
  inPlaceOf,
  type Need,
  type OpenChange,
  type Opening,
  type Proof,
  unprovable,
  type ValueNeed,
  type Witness,
} from '../change.ts';
import { weakestOf } from '../reasons.ts';
import { chooseAfterCreation } from './choose.ts';
import { isOtherSort, isOtherValue, mayStandFor, resembles } from './compare.ts';
import type { Mirror } from './mirror.ts';
import { TAGS } from './names.ts';
import { isAwaited, isOldValue, isWitness, printOfOld, type Values, valuesOf } from './values.ts';
import { hasWords } from './words.ts';

/** What a kind makes of its controller's conditions, which decides what the witnesses are worth. */
export interface Signs {
  /** It is healthy and no work is running. Otherwise a value may show that the real world does not have. */
  isAtRest: boolean;
  /** What shows was read after the last update, even if it has not moved. */
  isFresh: boolean;
  /** A value that has just come to show may be an echo of an update that failed. */
  mayEcho?: boolean;
  /** The data that it reads has yet to be written, so whatever moves now does so with the old data. */
  readsOldData?: boolean;
  /** The kind's own proof of a need. Undefined leaves the need to its witness. */
  proofOf(need: Need): Proof | undefined;
}

/**
 * What became of one need.
 * - `Landed`: it shows something that no overtaken change asked for, so the update that it belongs to is over.
 * - `Shown`: it shows what is asked, which says nothing of other needs.
 * - `Void`: it turns out to have been no change, or a rule ignores it.
 */
type Step = Need | 'Landed' | 'Shown' | 'Void';

/** The needs that are left of a change, and the proof of those that are not. Nothing else takes a need away. */
export function prove(change: OpenChange, mirror: Mirror, signs: Signs): Opening {
  const needs = signs.isAtRest ? change.needs.flatMap((need) => afterCreation(need, mirror)) : change.needs;
  const mayLand = change.earlier.is === 'Running';
  const moves = needs.map((need) => stepOf(need, mayLand, mirror, signs));
  const landed = needs.filter((_, i) => moves[i] === 'Landed');

  // Updates run one at a time. Once this change or the one just before it has landed, nothing earlier can.
  const isEarlierOver = landed.some(({ from }) => from !== 'Older');
  const earlier = isEarlierOver ? IDLE : change.earlier;
  const steps = needs.map((need, i) =>
    mayLand && isEarlierOver && moves[i] === need ? stepOf(need, false, mirror, signs) : (moves[i] ?? need),
  );
  const own = landed.filter(({ from }) => !from);
  const open = steps.filter((step) => typeof step !== 'string').filter((need) => !isVouchedFor(need, own, mirror));

  const isShown = steps.some((step) => step === 'Landed' || step === 'Shown') || needs.length === 0;
  const { left, proofs } = byTheKind(open, signs);
  return { needs: left, earlier, proof: weakestOf(proofs) ?? (isShown ? 'Confirmed' : 'Written') };
}

function afterCreation(need: Need, mirror: Mirror): Need[] {
  return need.is === 'Creation' ? chooseAfterCreation(need, mirror).map((it) => inPlaceOf(need, it)) : [need];
}

/** Each proof that is noted is a write to the resource, so the kind's own wait until no witness is awaited. */
function byTheKind(needs: Need[], { isAtRest, proofOf }: Signs): { left: Need[]; proofs: Proof[] } {
  const proofs = needs.map((need) => (isAtRest ? proofOf(need) : undefined));
  const unproven = needs.filter((_, i) => !proofs[i]);
  if (unproven.some((need) => isWitness(need) && need.outlook === 'Sure')) return { left: needs, proofs: [] };
  // A generation goes last, as it also tells the next call that the hidden write has been thought of.
  const generations = unproven.length > 0 ? needs.filter((need, i) => proofs[i] && need.is === 'Generation') : [];
  return {
    left: [...unproven, ...generations],
    proofs: proofs.filter((proof, i): proof is Proof => !!proof && needs[i]?.is !== 'Generation'),
  };
}

function stepOf(need: Need, mayLand: boolean, mirror: Mirror, signs: Signs): Step {
  if (isIgnored(need, mirror)) return 'Void';
  if (!isWitness(need) || Object.keys(mirror.shown ?? {}).length === 0) return need;
  const values = valuesOf(need, mirror);
  const step = need.is === 'Value' ? stepOfValue(need, values, mayLand, signs) : stepOfMove(need, values, mayLand);
  return step === 'Landed' || step === 'Shown' ? ifBelieved(step, need, values, signs) : step;
}

const isIgnored = (need: Need, mirror: Mirror): boolean =>
  (need.is === 'Value' || need.is === 'Reference' || need.is === 'Unprovable') &&
  !!need.path &&
  mirror.ignores(parsePath(need.path) ?? []);

function ifBelieved(step: Step, need: Extract<Need, Witness>, { print, shown }: Values, signs: Signs): Step {
  if (need.is === 'Move' && signs.readsOldData) return { ...need, was: print(shown) };
  if (!signs.isAtRest) return need;
  return signs.mayEcho && print(shown) !== need.was ? inPlaceOf(need, unprovable('FailureWithdrawn', need.path)) : step;
}

function stepOfMove(need: Need & Witness, { want, shown, print }: Values, mayLand: boolean): Step {
  if (isZero(shown) || print(shown) === need.was) return need;
  if (need.is === 'Reference') return want !== undefined && mayStandFor(want, shown) ? 'Landed' : need;
  return mayLand ? 'Shown' : 'Landed';
}

function stepOfValue(need: ValueNeed, values: Values, mayLand: boolean, { isFresh }: Signs): Step {
  const { want, shown, print, keptBy } = values;
  if (keptBy) return stepOfKept(need, values);
  const now = print(shown);
  const shows = need.by ? now === print(want) : resembles(want, shown);
  // A → B → A: the A that has shown all along counts only once B can no longer land.
  if (now === need.was) return shows && need.overtaken && !mayLand && isFresh ? 'Shown' : need;
  if (shows) return stepOfWanted(need, values, mayLand);
  const place = shown === undefined ? -1 : (need.overtaken ?? []).indexOf(now);
  return place < 0 ? stepOfStranger(need, values, mayLand) : movedOn(need, now, place + 1, false);
}

/** The value that is asked for has come to show. */
function stepOfWanted(need: ValueNeed, { want, shown, print }: Values, mayLand: boolean): Step {
  // The provider has corrected a drift, and the old value only resembles the new one.
  if (!need.overtaken) return isOldValue(need, shown, print) && printOfOld(want, print) === need.old ? need : 'Landed';
  const place = need.overtaken.indexOf(print(want));
  if (place < 0) return 'Landed';
  // A → B → C → B: the first B looks like the last, and C may or may not follow it.
  return mayLand ? movedOn(need, print(shown), place + 1, true) : 'Shown';
}

/** A value that nobody asked for. It can be the cloud's spelling of the new one, or of one that was overtaken. */
function stepOfStranger(need: ValueNeed, { want, shown, print }: Values, mayLand: boolean): Step {
  const isOfOtherSort = need.at !== undefined && isOtherSort(want, shown);
  const isLikely = want === undefined || isOfOtherSort || mayStandFor(want, shown);
  if (isZero(shown) || !(isLikely || need.words) || isOldValue(need, shown, print)) return need;
  // Otherwise it is an overtaken value, or may be a drift that has gone on or has been corrected.
  if (!isLikely && !hasWords(need, shown, print)) return movedOn(need, print(shown), 1, !need.overtaken);
  if (!need.overtaken) return 'Landed';
  return mayLand ? movedOn(need, print(shown), 1, !isOfOtherSort) : 'Shown';
}

/** `passed` of the overtaken values have come and gone. */
const movedOn = (need: ValueNeed, was: Hash, passed: number, mayBeLast: boolean): ValueNeed => ({
  ...need,
  was,
  overtaken: (need.overtaken?.length ?? 0) > passed ? need.overtaken?.slice(passed) : undefined,
  outlook: mayBeLast ? 'Doubtful' : 'Sure',
});

/** A value that the edit removed is still in the spec. */
function stepOfKept(need: ValueNeed, { held, shown, print, keptBy }: Values): Step {
  // Without managedFields, every field that the provider has added looks like one that the edit removed.
  if (keptBy === 'Unknown') return 'Void';
  if (keptBy === 'Default' && (shown === undefined || resembles(held, shown))) return 'Void';
  // What came back counts only if it is the cloud's own default, and not the value that was removed.
  const isNew = !isZero(shown) && print(shown) !== need.was && !isOldValue(need, held, print);
  return isNew && !need.overtaken && resembles(held, shown) ? 'Shown' : need;
}

/** One update brings the whole spec, so a path that has landed vouches for those that may never show. */
function isVouchedFor(need: Need, landed: readonly Need[], mirror: Mirror): boolean {
  if (landed.length === 0) return false;
  if (need.is === 'Acknowledgement') return true;
  // A secret may be read apart from the spec, or only at creation. To change a tag with it is the author's word that it is not.
  if (need.is === 'Update')
    return need.of === 'Spec' || (need.of === 'Secret' && landed.some((it) => isWitness(it) && TAGS.test(it.path)));
  return isWitness(need) && need.is !== 'Move' && mayNeverShow(need, mirror);
}

/** Whether the need is only in doubt: nothing that shows speaks against it. */
function mayNeverShow(need: Extract<Need, Witness>, mirror: Mirror): boolean {
  const { want, shown, keptBy } = valuesOf(need, mirror);
  if (keptBy === 'Provider') return false;
  if (need.is === 'Value' && need.overtaken && resembles(want, shown)) return true;
  return !isAwaited(need) && !isOtherValue(want, shown);
}

/** Whether the need is met as soon as the update that brings the spec is known to be over. */
export const endsWithUpdate = (need: Need, mirror: Mirror): boolean =>
  need.is === 'Update' || (isWitness(need) && need.outlook === 'Unlikely' && mayNeverShow(need, mirror));
