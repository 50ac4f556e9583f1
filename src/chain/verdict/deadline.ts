import { hasWrittenStatus, lastWriteOf } from '../../health/changed.ts';
import { STALE } from '../../health/verdict.ts';
import { isLive, isManaged, isWrapper, type KubeObject } from '../../kube/object.ts';
import { wrappedSnapshotOf } from '../../kube/secrets.ts';
import type { Call } from '../call.ts';
import { acknowledgementOf } from '../provider/updates.ts';
import { type Outcome, outcome } from '../reasons.ts';
import { type Existing, waitingSince } from '../resource.ts';

const SILENT = outcome('ControllerSilent', '', 'Written');

/** Ends a wait that a rule of evidence has begun, unless the rule times it itself. */
export function evidenceByDeadline(waiting: Outcome, resource: Existing, call: Call): Outcome {
  if (waiting.phase !== 'Progressing' || waiting.endsWith === 'OwnDeadline' || !isLate(resource, call)) return waiting;
  return waiting.endsWith === 'AnyReport' ? SILENT : outcome('StillBusy', waiting.message, waiting.evidence);
}

/** A resource may take any time to become healthy, but only if its controller has said a word about the present spec. */
export function silenceByDeadline(resource: Existing, call: Call): Outcome | false {
  const { observed, health } = resource;
  const seen = isManaged(observed) ? acknowledgementOf(observed) : undefined;
  const isStale = health.reason === STALE.reason && (seen !== 'Seen' || isWrapper(observed));
  const awaited = awaitedOf(observed);
  // A provider can strip a snapshot of its managedFields.
  const isUnseen = seen === 'Behind' || isStale || (isLive(awaited) && !hasWrittenStatus(awaited));
  return isUnseen && isLate(resource, call) && SILENT;
}

/**
 * Either clock alone would end a wait that has only just begun. The edit may have waited for other resources, and
 * scaling or deleting a resource raises its generation without a time in managedFields.
 */
function isLate(resource: Existing, call: Call): boolean {
  const { observed, rules } = resource;
  const since = waitingSince(resource, call);
  return rules.isOverdue(since) && rules.isOverdue(lastWriteOf(awaitedOf(observed)) ?? since);
}

/** Once its provider has seen an Object, the wait is for the controller of what it wraps. */
function awaitedOf(observed: KubeObject): KubeObject {
  const snapshot = isWrapper(observed) && acknowledgementOf(observed) !== 'Behind' && wrappedSnapshotOf(observed);
  return snapshot || observed;
}
