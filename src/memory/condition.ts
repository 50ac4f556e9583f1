import type { Condition } from '../api/call.ts';
import { conditionOf, type KubeObject } from '../kube/object.ts';
import { canonicalJson } from '../util/digest.ts';
import { asString, type Json, parseJson } from '../util/json.ts';
import type { XrNotes } from './notes.ts';

const TYPE = 'FeedbackMemory';
const NOTHING = '{}';

const messageOn = (xr: KubeObject): string => asString(conditionOf(xr, TYPE)?.message) ?? NOTHING;

export const readMemoryCondition = (xr: KubeObject): Json => parseJson(messageOn(xr)) ?? null;

/**
 * Where status.feedback cannot be stored, a condition of the XR carries the few notes without which an edit would be
 * early or endless. A condition cannot be taken away again, so it is first written when there is such a note.
 */
export function memoryConditionsOf({ doubt, waiting, removing, removed }: XrNotes, xr: KubeObject): Condition[] {
  const message = canonicalJson({ doubt, removed, removing, waiting });
  if (message === NOTHING && !conditionOf(xr, TYPE)) return [];
  return [{ type: TYPE, status: 'True', reason: 'NoStatusField', message, target: 'Composite' }];
}
