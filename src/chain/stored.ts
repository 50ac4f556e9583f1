import type { Feedback, ResourceReport } from '../model/feedback.ts';
import { asList, asObject, filterKeys, isObject, type Json } from '../model/json.ts';
import { type KubeObject, statusOf } from '../model/kube.ts';

/** The `status.feedback` that an object holds. Anyone may have written it, so its containers are checked. */
export function storedFeedbackOf(object: KubeObject): Feedback | undefined {
  const stored = asObject(statusOf(object).feedback);
  if (!stored || typeof stored.phase !== 'string') return undefined;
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
