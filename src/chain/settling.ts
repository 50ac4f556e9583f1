import { formatPath } from '../kube/field-path.ts';
import { conditionOf, generationOf, isLive, type KubeObject, statusOf } from '../kube/object.ts';
import { digestOf } from '../util/digest.ts';
import { asNumber, getKey, isObject, type Json, type JsonObject, type Path } from '../util/json.ts';
import { carriesSameEdit, type Followed } from './edit.ts';
import { type Outcome, outcome } from './outcome.ts';

/** A value may take one call for each step that routes it. One that moves for longer is not settling. */
const MOST_UNSETTLED = 5;

export interface Settling {
  /** Why `applied` may not move yet. */
  unsettled?: Outcome;
  memory: JsonObject;
}

/**
 * Earlier steps route values through the XR's status, so a change to it can still change a resource one call later.
 * `status` is what the pipeline wants there, less our own fields. `isLast`: nothing else holds the edit up.
 */
export function settle(status: JsonObject, xr: KubeObject, edit: Followed, isLast: boolean): Settling {
  if (!isLive(xr)) return { memory: {} };
  const { previous } = edit;
  const shape = Object.keys(status).length > 0 ? digestOf(keysOf(status), 8) : undefined;
  const sameEdit = carriesSameEdit(previous?.observed, edit.observed);
  // Status that mirrors the cloud moves for ever after, and should it change a resource, that will show.
  const wasApplied = previous ? sameEdit && previous.phase === 'Applied' : conditionsSayApplied(xr);
  if (!isLast || wasApplied) return { memory: { shape } };

  const lostField = previous?.memory?.shape !== undefined && previous.memory.shape !== shape;
  const moving = difference(status, statusOf(xr), ['status']) ?? (lostField ? ['status'] : undefined);
  if (!moving) return { memory: { shape } };

  const calls = Math.min((sameEdit ? (asNumber(previous?.memory?.unsettled) ?? 0) : 0) + 1, MOST_UNSETTLED);
  const field = formatPath(moving);
  const unsettled =
    calls < MOST_UNSETTLED
      ? outcome('Progressing', 'AwaitingStatus', `${field} has just changed, which may still change a resource`)
      : outcome('Unverified', 'NeverSettles', `${field} differs on every call; look for a time or a random value`);
  return { unsettled, memory: { shape, unsettled: calls } };
}

const conditionsSayApplied = (xr: KubeObject): boolean =>
  conditionOf(xr, 'Applied')?.status === 'True' && conditionOf(xr, 'Synced')?.observedGeneration === generationOf(xr);

const keysOf = (value: Json | undefined): Json =>
  isObject(value)
    ? Object.keys(value)
        .sort()
        .map((key) => [key, keysOf(value[key])])
    : 0;

/** The API server may add defaults, and others may add fields, so only what is wanted is compared. */
function difference(want: Json | undefined, held: Json | undefined, path: Path): Path | undefined {
  if (want === undefined || want === null || want === held) return undefined;
  if (Array.isArray(want)) {
    const isSame =
      Array.isArray(held) && held.length === want.length && !want.some((it, i) => difference(it, held[i], path));
    return isSame ? undefined : path;
  }
  if (!isObject(want) || !isObject(held ?? {})) return path;
  for (const key of Object.keys(want)) {
    const found = difference(want[key], isObject(held) ? getKey(held, key) : undefined, [...path, key]);
    if (found) return found;
  }
  return undefined;
}
