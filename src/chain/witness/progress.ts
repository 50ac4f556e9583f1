import { isZero } from '../../kube/values.ts';
import type { Witness } from '../../memory/record.ts';
import { mayStandFor, resembles } from './compare.ts';
import type { Values } from './values.ts';

/**
 * Moot: the path turned out not to be changed, or not to be mirrored. Unmoved: the edit took back one that failed, and
 * the first value still shows.
 */
export type Progress = Witness | 'Confirmed' | 'Unmoved' | 'Moot';

/** What one witness makes of the values at its path. */
export function progressOf(witness: Witness, values: Values): Progress {
  const { want, shown, held, keptBy, print } = values;
  if (witness.is === 'Creation') return progressOfCreation(witness, values);
  const hasMoved = () => !isZero(shown) && print(shown) !== witness.was;
  if (witness.is === 'Move') return hasMoved() ? 'Confirmed' : witness;
  if (witness.is === 'Reference')
    return want !== undefined && hasMoved() && mayStandFor(want, shown) ? 'Confirmed' : witness;
  // Without managedFields, every field that the provider has added looks like one that the edit removed.
  if (keptBy === 'Unknown') return 'Moot';
  // The removal counts only if what came back into the spec is the cloud's own default.
  if (keptBy) return hasMoved() && resembles(held, shown) ? 'Confirmed' : witness;
  // atProvider never had the field that was removed.
  if (witness.optional && want === undefined) return witness;
  return progressOfValue(witness, values);
}

/** The edit took back another, so the wanted value counts only once the other's has come and gone. */
export const awaitsOvertaken = ({ earlier, stalled, doubtful, is }: Witness, { want, shown }: Values): boolean =>
  !!earlier && !stalled && !doubtful && is !== 'Creation' && resembles(want, shown);

function progressOfCreation({ path, at, earlier, carried, salted }: Witness, { want, shown, print }: Values): Progress {
  const was = print(shown);
  const wasCreatedWithEarlier = shown !== undefined && !resembles(want, shown) && earlier?.includes(was);
  return wasCreatedWithEarlier ? { path, at, was, carried, salted } : 'Moot';
}

/**
 * Each move is matched to the edit that explains it. Only the new value, or a spelling that the cloud may have for it,
 * can be this edit's, and only once no overtaken edit can land after it.
 */
function progressOfValue(witness: Witness, { want, shown, print }: Values): Progress {
  const { by, stalled, earlier = [] } = witness;
  const now = print(shown);
  const shows = by ? now === print(want) : resembles(want, shown);
  const nothingElseCanLand = earlier.length === 0 || stalled;
  if (now === witness.was) return shows && nothingElseCanLand ? (stalled ? 'Unmoved' : 'Confirmed') : witness;
  if (shows && nothingElseCanLand) return 'Confirmed';

  const moved = (rest: string[], doubtful: boolean): Witness => ({
    ...witness,
    was: now,
    earlier: rest.length > 0 ? rest : undefined,
    stalled: undefined,
    doubtful: doubtful || undefined,
  });
  const overtaken = shown === undefined && !shows ? -1 : earlier.indexOf(shows ? print(want) : now);
  // After A, B, C, B the first B looks like the last, and C may or may not follow it.
  if (overtaken >= 0) return moved(earlier.slice(overtaken + 1), shows);
  if (shows) return 'Confirmed';

  // A value that nobody asked for.
  const isOtherSort = witness.at !== undefined && typeof want !== typeof shown;
  const mayBeNew = want === undefined || witness.loose || isOtherSort || mayStandFor(want, shown);
  if (isZero(shown) || !mayBeNew) return witness;
  return nothingElseCanLand ? 'Confirmed' : moved(earlier.slice(1), !isOtherSort);
}
