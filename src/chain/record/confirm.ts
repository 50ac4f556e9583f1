import { workInProgressOf } from '../../health/busy.ts';
import { parsePath } from '../../kube/field-path.ts';
import { isRelease, statusOf } from '../../kube/object.ts';
import { type ChangeRecord, isOpen, isPending, type Witness } from '../../memory/record.ts';
import { asObject } from '../../util/json.ts';
import { once } from '../../util/once.ts';
import { runningUpdateOf, saysUpToDate } from '../provider/updates.ts';
import type { Existing } from '../resource.ts';
import { resembles } from '../witness/compare.ts';
import { awaitsOvertaken, type Progress, progressOf } from '../witness/progress.ts';
import { isReleaseUpToDate } from '../witness/release.ts';
import { showsSecretData } from '../witness/secret-data.ts';
import { isOtherValue, type ValuesOf } from '../witness/values.ts';
import { withNewFailure } from './failure.ts';
import { hasRetryPassed, mayShowOldRead, withRepeatedFailure } from './retry.ts';

/**
 * The fourth link: the resource's record, less the paths that the world now shows. Where nothing has changed, the
 * very same record comes back.
 */
export function confirmPaths(resource: Existing, valuesOf: ValuesOf, now: Date): ChangeRecord {
  const { observed, health } = resource;
  if (!isPending(resource.record)) return resource.record;
  const record = withNewFailure(withRepeatedFailure(resource, now), observed, valuesOf);
  if (!isOpen(record)) return record;
  // A failed or running update can leave the new value in atProvider without the cloud having it.
  const isTrusted = once(
    () =>
      health.healthy === 'True' &&
      !runningUpdateOf(observed) &&
      !workInProgressOf(observed) &&
      !(record.read && statusOf(observed).synced === false),
  );
  const isUpToDate = isRelease(observed)
    ? record.paths && isReleaseUpToDate(observed, record, valuesOf) && isTrusted()
    : !record.read && saysUpToDate(observed);
  const isKept = (witness: Witness) => valuesOf(witness).keptBy === 'Provider';
  if (isUpToDate && !record.inert && !record.paths?.some(isKept))
    return { ...record, paths: undefined, unproven: undefined, confirmed: true };
  if (!record.paths || Object.keys(asObject(statusOf(observed).atProvider) ?? {}).length === 0) return record;

  const steps = record.paths.map((witness) => {
    const values = valuesOf(witness);
    const isIgnored =
      witness.is !== 'Move' &&
      resource.rules.matching.length > 0 &&
      resource.witnessing().ignores(parsePath(witness.path) ?? []);
    if (isIgnored) return { witness, values, progress: 'Moot' };
    let progress: Progress = witness;
    if (witness.is !== 'SecretData') progress = progressOf(witness, values);
    else if (showsSecretData(observed)) progress = 'Confirmed';
    if (progress === witness && awaitsOvertaken(witness, values) && hasRetryPassed(record, observed, now))
      progress = { ...witness, doubtful: true };
    if (progress === 'Confirmed' && witness.is === 'Move' && resource.reading.readsOldData)
      progress = { ...witness, was: values.print(values.shown) };
    if (progress === 'Unmoved') progress = mayShowOldRead(record, observed, now) ? witness : 'Confirmed';
    const isFinal = typeof progress === 'string' || witness.is === 'Creation';
    return { witness, values, progress: isFinal && !isTrusted() ? witness : progress };
  });
  if (steps.every(({ witness, progress }) => progress === witness)) return record;

  const ownConfirmed = steps.filter(({ witness, progress }) => progress === 'Confirmed' && !witness.carried);
  // One update brings all of a change, so a path that only this change has moved vouches for the uncertain ones.
  const hasLanded = ownConfirmed.some(
    ({ witness: { earlier, was }, values: { want, shown, print } }) =>
      !earlier || (print(shown) !== was && !earlier.includes(print(want))),
  );
  const hasTwinLanded = steps.some(({ witness, progress }) => witness.twin && progress === 'Confirmed');
  const paths = steps.flatMap(({ witness, values, progress }): Witness[] => {
    if (typeof progress === 'string') return [];
    if (hasTwinLanded && !hasLanded && progress === witness && awaitsOvertaken(witness, values))
      return [{ ...witness, stalled: true }];
    const isUncertain = progress.doubtful || (progress.earlier && resembles(values.want, values.shown));
    const isBelied = progress.differs || values.keptBy || isOtherValue(values.want, values.shown);
    return hasLanded && isUncertain && !isBelied ? [] : [progress];
  });
  const next = { ...record, paths: paths.length > 0 ? paths : undefined };
  const isProven = ownConfirmed.length > 0 && !(record.read && resource.reading.readsOldData);
  return isProven ? { ...next, unproven: undefined, confirmed: true } : next;
}
