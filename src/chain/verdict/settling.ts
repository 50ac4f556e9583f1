import { firstUnheld } from '../../kube/apply.ts';
import { formatPath } from '../../kube/field-path.ts';
import { conditionOf, statusOf } from '../../kube/object.ts';
import { isOfThisGeneration } from '../../memory/condition.ts';
import type { XrNotes } from '../../memory/notes.ts';
import { digestOf } from '../../util/digest.ts';
import { isObject, type Json, type JsonObject } from '../../util/json.ts';
import type { Call } from '../call.ts';
import { isSameEdit } from '../edit/edit.ts';
import { type Finding, stop, waitFor } from '../reasons.ts';

/** A value may take one call for each step that routes it. One that moves for longer is not settling. */
const MOST_UNSETTLED = 5;

/**
 * Earlier steps route values through the XR's status, so a change to it can still change a resource one call later.
 * `isLast`: nothing else holds the edit up.
 */
export function checkSettled(status: JsonObject, isLast: boolean, call: Call): { finding?: Finding; notes: XrNotes } {
  const { xr, isLive, edit, memory } = call;
  if (!isLive) return { notes: {} };
  const { feedback, notes } = memory;
  const shape = Object.keys(status).length > 0 ? digestOf(keysOf(status), 8) : undefined;
  const sameEdit = isSameEdit(feedback?.observed, edit);
  // Status that mirrors the cloud moves for ever after, and should it change a resource, that will show.
  const wasApplied = feedback
    ? sameEdit && feedback.phase === 'Applied'
    : conditionOf(xr, 'Applied')?.status === 'True' && isOfThisGeneration(xr);
  const lostField = notes.shape !== undefined && notes.shape !== shape;
  const moving = isLast && !wasApplied && (firstUnheld(status, statusOf(xr), ['status']) ?? (lostField && ['status']));
  if (!moving) return { notes: { shape } };

  const unsettled = Math.min((sameEdit ? (notes.unsettled ?? 0) : 0) + 1, MOST_UNSETTLED);
  const end = stop('NeverSettles', formatPath(moving));
  return {
    finding: unsettled < MOST_UNSETTLED ? waitFor('AwaitingStatus', formatPath(moving), end) : end,
    notes: { shape, unsettled },
  };
}

const keysOf = (value: Json | undefined): Json =>
  isObject(value)
    ? Object.keys(value)
        .sort()
        .map((key) => [key, keysOf(value[key])])
    : 0;
