import { firstUnheld } from '../../kube/apply.ts';
import { formatPath } from '../../kube/field-path.ts';
import { conditionOf, generationOf, type KubeObject, statusOf } from '../../kube/object.ts';
import { digestOf } from '../../util/digest.ts';
import { isObject, type Json, type JsonObject } from '../../util/json.ts';
import type { Call } from '../call.ts';
import { isSameEdit } from '../claim/edit.ts';
import { type Outcome, outcome } from '../reasons.ts';

/** A value may take one call for each step that routes it. One that moves for longer is not settling. */
const MOST_UNSETTLED = 5;

/**
 * Earlier steps route values through the XR's status, so a change to it can still change a resource one call later.
 * `isLast`: nothing else holds the edit up.
 */
export function whyUnsettled(
  status: JsonObject,
  { xr, isLive, edit, memory, next }: Call,
  isLast: boolean,
): Outcome | undefined {
  if (!isLive) return undefined;
  const { feedback, notes } = memory;
  next.xr.shape = Object.keys(status).length > 0 ? digestOf(keysOf(status), 8) : undefined;
  const sameEdit = isSameEdit(feedback?.observed, edit);
  // Status that mirrors the cloud moves for ever after, and should it change a resource, that will show.
  const wasApplied = feedback ? sameEdit && feedback.phase === 'Applied' : conditionsSayApplied(xr);
  if (!isLast || wasApplied) return undefined;

  const lostField = notes.shape !== undefined && notes.shape !== next.xr.shape;
  const moving = firstUnheld(status, statusOf(xr), ['status']) ?? (lostField ? ['status'] : undefined);
  if (!moving) return undefined;
  next.xr.unsettled = Math.min((sameEdit ? (notes.unsettled ?? 0) : 0) + 1, MOST_UNSETTLED);
  return outcome(next.xr.unsettled < MOST_UNSETTLED ? 'AwaitingStatus' : 'NeverSettles', formatPath(moving));
}

const conditionsSayApplied = (xr: KubeObject): boolean =>
  conditionOf(xr, 'Applied')?.status === 'True' && conditionOf(xr, 'Synced')?.observedGeneration === generationOf(xr);

const keysOf = (value: Json | undefined): Json =>
  isObject(value)
    ? Object.keys(value)
        .sort()
        .map((key) => [key, keysOf(value[key])])
    : 0;
