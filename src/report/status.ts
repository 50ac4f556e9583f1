import type { Feedback } from '../api/feedback.ts';
import type { ChainSettings } from '../input/chain-schema.ts';
import { type KubeObject, statusOf } from '../kube/object.ts';
import { asNumber, deepMerge, filterKeys, isObject, type Json, type JsonObject } from '../util/json.ts';
import type { OwnField, OwnFields } from './status-gate.ts';

/** The status that the earlier steps and the Input ask for. */
export function pipelineStatusOf(desiredXr: KubeObject, fromInput: JsonObject, xr: KubeObject): JsonObject {
  let earlier = statusOf(desiredXr);
  // A step that copies the whole observed status hands our old fields back.
  if (
    (isObject(earlier.feedback) && 'phase' in earlier.feedback) ||
    ('conditions' in earlier && 'conditions' in statusOf(xr))
  ) {
    const isOurs = (key: string) =>
      key === 'feedback'
        ? isObject(earlier[key])
        : (key === 'claimGeneration' || key === 'observedGeneration') && earlier[key] === statusOf(xr)[key];
    earlier = filterKeys(earlier, (key) => !isOurs(key));
  }
  return deepMerge(earlier, fromInput);
}

/** A field that the pipeline sets itself is left to it. */
export function ownFieldsFor(hasClaim: boolean, settings: ChainSettings, pipeline: JsonObject): OwnFields {
  const free = (fields: OwnField[]) => fields.filter((field) => pipeline[field] == null);
  if (!hasClaim) {
    return {
      needed: free(['feedback']),
      optional: free(['observedGeneration']),
      assumed: ['feedback', 'observedGeneration'],
    };
  }
  // The Claim gets a copy of the XR's status, so observedGeneration is the Claim's, and the Input may decline it.
  const asked = settings.claim?.observedGeneration;
  const needed = free(asked ? ['claimGeneration', 'feedback', 'observedGeneration'] : ['claimGeneration', 'feedback']);
  return { needed, optional: free(asked === undefined ? ['observedGeneration'] : []), assumed: needed };
}

export function ownStatusOf(
  feedback: Feedback,
  previous: Feedback | undefined,
  xr: KubeObject,
  hasClaim: boolean,
): Record<OwnField, Json | undefined> {
  // Where status.feedback cannot be stored, these fields are their own memory.
  const kept = 'feedback' in statusOf(xr) && !previous ? {} : statusOf(xr);
  const applied = hasClaim ? feedback.applied?.claimGeneration : feedback.applied?.compositeGeneration;
  return {
    feedback,
    claimGeneration: feedback.observed?.claimGeneration ?? asNumber(kept.claimGeneration),
    observedGeneration: applied ?? (previous ? 0 : (asNumber(kept.observedGeneration) ?? 0)),
  };
}
