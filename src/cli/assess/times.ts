import type { Edit, Feedback } from '../../api/feedback.ts';
import { conditionOf, type KubeObject, metadataOf } from '../../kube/object.ts';
import { timeOf } from '../../util/duration.ts';
import { asString } from '../../util/json.ts';
import { managedFieldsOf } from '../cluster/object-key.ts';
import { type Assessment, firstBlockerOf } from './assessment.ts';
import { feedbackOf, type Pair } from './pair.ts';
import { revisionNameOf } from './rollout.ts';

export function formatSeconds(elapsed: number): string {
  const [minutes, seconds] = [Math.floor(elapsed / 60), Math.floor(elapsed % 60)];
  if (minutes >= 48 * 60) return `${Math.floor(minutes / (24 * 60))} days`;
  if (minutes >= 120) return `${Math.floor(minutes / 60)}h${String(minutes % 60).padStart(2, '0')}m`;
  return minutes > 0 ? `${minutes}m${String(seconds).padStart(2, '0')}s` : `${seconds}s`;
}

/** Crossplane records the composed resources in the XR's spec under this name, which is no edit. */
const COMPOSITE_MANAGER = 'apiextensions.crossplane.io/composite';
/** A shorter gap between a write and the function's first sight of it is an ordinary reconcile. */
const SHORTEST_HOLD_SECONDS = 5;

const latestOf = (times: unknown[]): string | undefined =>
  times
    .flatMap((time) => asString(time) ?? [])
    .sort()
    .at(-1);

/** When the spec or the metadata was last written, as far as `managedFields` records it. */
export function lastWriteOf(object: KubeObject): string | undefined {
  const writes = managedFieldsOf(object).filter((entry) => !entry.subresource && entry.manager !== COMPOSITE_MANAGER);
  return latestOf(writes.map(({ time }) => time));
}

/** The write that made this edit, if a pause, an error or the circuit breaker then kept the edit from the function. */
function heldWriteOf({ observedTime, compositionRevision }: Edit, top: KubeObject): string | undefined {
  // A Claim hears of a new revision only after the function has.
  if (compositionRevision !== revisionNameOf(top)) return undefined;
  const written = lastWriteOf(top);
  return timeOf(observedTime) - timeOf(written) >= SHORTEST_HOLD_SECONDS * 1000 ? written : undefined;
}

const between = (from?: string, to?: string): string => formatSeconds((timeOf(to) - timeOf(from)) / 1000);

/** When an edit was seen, and how long it took to be applied. Undefined if the report does not say. */
export function timesOf(edit: Feedback['applied'] = {}, top: KubeObject = {}): string | undefined {
  const { observedTime, appliedTime } = edit;
  const isOver = timeOf(appliedTime) >= timeOf(observedTime);
  const written = heldWriteOf(edit, top);
  if (written) {
    const applied = isOver ? `, and applied ${between(written, appliedTime)} after it` : '';
    return `The edit was first seen ${between(written, observedTime)} after the last recorded write, at ${written}${applied}.`;
  }
  if (isOver) return `The edit was seen at ${observedTime}, and applied ${between(observedTime, appliedTime)} later.`;
  if (appliedTime) return `The edit was applied at ${appliedTime}.`;
  return observedTime && `The edit was seen at ${observedTime}.`;
}

/** When the object came into the state that it is in. */
export function sinceOf({ object, partner = {} }: Pair, assessment: Assessment): string | undefined {
  const { state, resources } = assessment;
  const { observed, applied } = feedbackOf(object) ?? {};
  if (state === 'Deleted') return asString(metadataOf(object).deletionTimestamp);
  if (state === 'Applied') return applied?.appliedTime;
  if (resources) {
    const blockedAt = state !== 'Progressing' && firstBlockerOf(assessment)?.lastTransitionTime;
    return latestOf([observed?.observedTime, blockedAt]);
  }
  const isHalted = state === 'Paused' || state === 'Failed';
  const halt = [object, partner].map((one) => conditionOf(one, 'Synced')).find((one) => one?.status === 'False');
  const haltedAt = isHalted ? asString(halt?.lastTransitionTime) : undefined;
  return haltedAt ?? lastWriteOf(object) ?? asString(metadataOf(object).creationTimestamp);
}
