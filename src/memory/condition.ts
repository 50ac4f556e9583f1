import type { Condition } from '../api/call.ts';
import { conditionOf, generationOf, type KubeObject } from '../kube/object.ts';
import { canonicalJson } from '../util/digest.ts';
import { asString, filterKeys, type Json, type JsonObject, parseJson } from '../util/json.ts';

const TYPE = 'FeedbackMemory';
const INDISPENSABLE = new Set(['doubt', 'generation', 'removed', 'removing', 'selected', 'sent', 'skipped', 'waiting']);
const NOTHING = '{}';

const messageOn = (xr: KubeObject): string => asString(conditionOf(xr, TYPE)?.message) ?? NOTHING;

export const readMemoryCondition = (xr: KubeObject): Json => parseJson(messageOn(xr)) ?? null;

/**
 * Where status.feedback cannot be stored, a condition of the XR carries the few notes without which an edit would be
 * early or endless. A condition cannot be taken away again, so it is first written when there is such a note.
 */
export function memoryConditionsOf(notes: JsonObject = {}, xr: KubeObject): Condition[] {
  const message = canonicalJson(filterKeys(notes, (key) => INDISPENSABLE.has(key)));
  if (message === NOTHING && !conditionOf(xr, TYPE)) return [];
  return [{ type: TYPE, status: 'True', reason: 'NoStatusField', message, target: 'Composite' }];
}

/** Whether an XR's conditions are about its present generation. Only Crossplane v2 says so. */
export function isOfThisGeneration(xr: KubeObject): boolean | undefined {
  const seen = conditionOf(xr, 'Synced')?.observedGeneration;
  return seen === undefined ? undefined : seen === generationOf(xr);
}
