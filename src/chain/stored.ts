import type { Feedback, ResourceReport } from '../api/feedback.ts';
import { type KubeObject, statusOf } from '../kube/object.ts';
import { asList, asObject, filterKeys, isObject, type Json, type JsonObject } from '../util/json.ts';

export const hasFeedback = (object: KubeObject): boolean =>
  typeof asObject(statusOf(object).feedback)?.phase === 'string';

/** The `status.feedback` that an object holds. Anyone may have written it, so its containers are checked. */
export function storedFeedbackOf(object: KubeObject): Feedback | undefined {
  if (!hasFeedback(object)) return undefined;
  const stored = statusOf(object).feedback as JsonObject;
  return {
    ...(stored as Feedback),
    observed: editIn(stored.observed),
    applied: editIn(stored.applied),
    memory: asObject(stored.memory),
    resources: asList(stored.resources).filter(isReport),
  };
}

const isReport = (item: Json): item is Json & ResourceReport => isObject(item) && typeof item.name === 'string';

const editIn = (stored: Json | undefined): Feedback['applied'] =>
  isObject(stored) ? filterKeys(stored, (key) => typeof stored[key] !== 'object') : undefined;
