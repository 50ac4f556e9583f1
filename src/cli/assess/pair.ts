import type { Feedback, ResourceReport } from '../../api/feedback.ts';
import {
  apiVersionOf,
  type KubeObject,
  kindOf,
  machineryOf,
  metadataOf,
  nameOf,
  namespaceOf,
  specOf,
} from '../../kube/object.ts';
import { storedFeedbackOf } from '../../memory/feedback.ts';
import { asList, asObject, asString, isObject, type JsonObject } from '../../util/json.ts';

/** A Claim or XR that the user asks about, with its other half. */
export interface Pair {
  object: KubeObject;
  /** The Claim's XR, or the XR's Claim, where there is one and the user may read it. */
  partner?: KubeObject;
}

export const claimRefOf = (xr: KubeObject): JsonObject | undefined => asObject(machineryOf(xr).claimRef);

export const xrRefOf = (claim: KubeObject): JsonObject | undefined =>
  namespaceOf(claim) && !specOf(claim).crossplane ? asObject(specOf(claim).resourceRef) : undefined;

export const partnerRefOf = (object: KubeObject): JsonObject | undefined => claimRefOf(object) ?? xrRefOf(object);

/** The reference to the object that has composed or otherwise made this one. */
export const controllerOf = (object: KubeObject): JsonObject | undefined =>
  asList(metadataOf(object).ownerReferences)
    .map(asObject)
    .find((owner) => owner?.controller === true);

/** The object that the user edits, whose uid and intent an edit records. Undefined for an XR whose Claim we cannot see. */
export const topOf = ({ object, partner }: Pair): KubeObject | undefined => (claimRefOf(object) ? partner : object);

export const refTo = (object: KubeObject): JsonObject => ({
  apiVersion: apiVersionOf(object),
  kind: kindOf(object),
  namespace: namespaceOf(object),
  name: nameOf(object),
});

/** The XR of the pair, if it is at hand. */
export const xrOf = ({ object, partner }: Pair): KubeObject | undefined => (xrRefOf(object) ? partner : object);

const textOf = (value: unknown): string => asString(value) ?? '';

const reports = new WeakMap<KubeObject, Feedback | undefined>();

/** The object's report, with text wherever text is printed. */
export function feedbackOf(object: KubeObject): Feedback | undefined {
  if (!reports.has(object)) reports.set(object, readFeedback(object));
  return reports.get(object);
}

function readFeedback(object: KubeObject): Feedback | undefined {
  const stored = storedFeedbackOf(object);
  if (!stored) return undefined;
  const resources = stored.resources.map((entry) => ({
    ...entry,
    ref: asObject(entry.ref),
    phase: textOf(entry.phase),
    evidence: asString(entry.evidence),
    reason: textOf(entry.reason),
    message: textOf(entry.message),
    changed: isObject(entry.changed) ? { ...entry.changed, paths: asList(entry.changed.paths).map(textOf) } : undefined,
    drift: asList(entry.drift).length > 0 ? asList(entry.drift).map(textOf) : undefined,
  }));
  return {
    ...stored,
    reason: asString(stored.reason),
    message: asString(stored.message),
    summary: textOf(stored.summary),
    resources: resources as ResourceReport[],
    awaiting: asList(stored.awaiting).map(textOf),
  };
}
