import type { Truth } from '../../api/call.ts';
import { parsePath } from '../../kube/field-path.ts';
import { type KubeObject, specOf, statusOf } from '../../kube/object.ts';
import { storedDataOf, wrappedManifestOf, wrappedSnapshotOf } from '../../kube/secrets.ts';
import { type ChangeRecord, isOpen, type Witness } from '../../memory/record.ts';
import { getKey, type Json } from '../../util/json.ts';
import { once } from '../../util/once.ts';
import { cloudIsUpdating, failureOf, runningUpdateOf, saysUpToDate } from '../evidence/provider.ts';
import { resembles } from './compare.ts';
import { FINGERPRINTS, fingerprint } from './fingerprint.ts';
import { read } from './reading.ts';

/** Moot: the path turned out not to be changed, or not to be mirrored. */
type Progress = Witness | 'Confirmed' | 'Moot';

interface Values {
  want?: Json;
  shown?: Json;
}

/**
 * The fourth link: the record, less the paths that the world now shows. `wanted` is the object that the record was
 * written with.
 */
export function confirmPaths(
  record: ChangeRecord,
  wanted: KubeObject,
  observed: KubeObject,
  healthy: Truth,
): ChangeRecord {
  if (!isOpen(record)) return record;
  if (saysUpToDate(observed) && !record.inert)
    return { ...record, paths: undefined, unproven: undefined, confirmed: true };
  if (!record.paths || statusOf(observed).atProvider === undefined) return record;

  // A new failure is an overtaken edit's, as long as one of those may be running.
  const failure = record.paths.some(({ earlier, stalled }) => earlier && !stalled) ? failureOf(observed) : undefined;
  const hasFailed = failure !== undefined && failure !== record.failure;
  // A failed or running update can leave the new value in atProvider without the cloud having it.
  const isTrusted = once(() => healthy === 'True' && !runningUpdateOf(observed) && !cloudIsUpdating(observed));

  const steps = record.paths.map((noted) => {
    const witness: Witness =
      hasFailed && noted.earlier?.length === 1 && !noted.creating ? { ...noted, stalled: true } : noted;
    const values = valuesAt(witness, wanted, observed);
    const progress = progressOf(witness, values, observed);
    const isFinal = typeof progress === 'string' || witness.creating;
    return { witness, values, progress: isFinal && !isTrusted() ? witness : progress };
  });

  if (!hasFailed && steps.every(({ witness, progress }) => progress === witness)) return record;

  const ownConfirmed = steps.filter(({ witness, progress }) => progress === 'Confirmed' && !witness.carried);
  // One update brings all of a change, so a path that only this change has moved vouches for the uncertain ones.
  const hasLanded = ownConfirmed.some(({ witness }) => !witness.earlier);
  const paths = steps.flatMap(({ values, progress }) => {
    if (typeof progress === 'string') return [];
    const isUncertain = progress.doubtful || (progress.earlier && resembles(values.want, values.shown));
    return hasLanded && isUncertain ? [] : [progress];
  });
  return {
    ...record,
    failure: hasFailed ? failure : record.failure,
    paths: paths.length > 0 ? paths : undefined,
    ...(ownConfirmed.length > 0 && { unproven: undefined, confirmed: true }),
  };
}

function valuesAt({ path, at }: Witness, wanted: KubeObject, observed: KubeObject): Values {
  return {
    want: read(specOf(wanted).forProvider, parsePath(path) ?? []),
    shown: read(statusOf(observed).atProvider, parsePath(at ?? path) ?? []),
  };
}

function progressOf(witness: Witness, values: Values, observed: KubeObject): Progress {
  if (witness.secret) return showsSecretData(observed) ? 'Confirmed' : witness;
  if (witness.creating) return progressOfCreation(witness, values);
  // A removed field that is still in the spec is someone else's, or was initialised again.
  const isStillSet = read(specOf(observed).forProvider, parsePath(witness.path) ?? []) !== undefined;
  return values.want === undefined && isStillSet ? 'Moot' : progressOfValue(witness, values);
}

function progressOfCreation({ path, at, earlier, carried }: Witness, { want, shown }: Values): Progress {
  const was = fingerprint(shown, want);
  const wasCreatedWithEarlier = shown !== undefined && !resembles(want, shown) && earlier?.includes(was);
  return wasCreatedWithEarlier ? { path, at, was, carried } : 'Moot';
}

/**
 * With no overtaken edit, any move confirms. With some, each move is matched to the edit that explains it, and only a
 * move that none explains, or that follows them all, can be this edit's.
 */
function progressOfValue(witness: Witness, { want, shown }: Values): Progress {
  const { by, stalled, earlier = [] } = witness;
  const printOf = by ? FINGERPRINTS[by] : (value?: Json) => fingerprint(value, want);
  const print = printOf(shown);
  const shows = by ? print === printOf(want) : resembles(want, shown);
  const nothingElseCanLand = earlier.length === 0 || stalled;
  if (print === witness.was) return shows && nothingElseCanLand ? 'Confirmed' : witness;
  const isOnItsWay =
    typeof want === 'number' && typeof shown === 'number' && Math.sign(want - shown) === witness.heading;
  if (isOnItsWay || (shown === undefined && !shows)) return witness;

  const moved = (rest: string[], doubtful: boolean): Witness => ({
    ...witness,
    was: print,
    earlier: rest.length > 0 ? rest : undefined,
    stalled: undefined,
    doubtful: doubtful || undefined,
  });
  if (shows && nothingElseCanLand) return 'Confirmed';
  const overtaken = earlier.indexOf(shows ? printOf(want) : print);
  // After A, B, C, B the first B looks like the last, and C may or may not follow it.
  if (overtaken >= 0) return moved(earlier.slice(overtaken + 1), shows);
  if (shows || nothingElseCanLand) return 'Confirmed';
  // A value that nobody asked for: the cloud's spelling of the new one, or of an overtaken one.
  return moved(earlier.slice(1), true);
}

export function showsSecretData(wrapper: KubeObject): boolean {
  const data = storedDataOf(wrappedManifestOf(wrapper) ?? {});
  const shown = storedDataOf(wrappedSnapshotOf(wrapper) ?? {});
  return Object.keys(data).every((key) => data[key] === getKey(shown, key));
}
