import type { Feedback, ResourceReport } from '../api/feedback.ts';
import { type KubeObject, statusOf } from '../kube/object.ts';
import { asList, asObject, filterKeys, isObject, type Json, type JsonObject } from '../util/json.ts';

/** `status.feedback.resources` lists this many: the most troubled. */
export const MOST_REPORTS = 50;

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
    resources: asList(stored.resources).filter(isReport),
  };
}

const isReport = (item: Json): item is Json & ResourceReport => isObject(item) && typeof item.name === 'string';

const editIn = (stored: Json | undefined): Feedback['applied'] =>
  isObject(stored) ? filterKeys(stored, (key) => typeof stored[key] !== 'object') : undefined;
