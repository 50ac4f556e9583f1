import type { Feedback, ResourceReport } from '../../api/feedback.ts';
import { storedFeedbackOf } from '../../memory/feedback.ts';
import { type KubeObject, machineryOf, namespaceOf, specOf } from '../../kube/object.ts';
import { asList, asObject, asString, type JsonObject } from '../../util/json.ts';

/** A Claim or XR that the user asks about. */
export interface Subject {
  object: KubeObject;
  /** The Claim's XR, or the XR's Claim, where there is one and the user may read it. */
  partner?: KubeObject;
}

export const claimRefOf = (xr: KubeObject): JsonObject | undefined => asObject(machineryOf(xr).claimRef);

export const xrRefOf = (claim: KubeObject): JsonObject | undefined =>
  namespaceOf(claim) && !specOf(claim).crossplane ? asObject(specOf(claim).resourceRef) : undefined;

export const partnerRefOf = (object: KubeObject): JsonObject | undefined => claimRefOf(object) ?? xrRefOf(object);

const textOf = (value: unknown): string => asString(value) ?? '';

/** The object's report, with text wherever text is printed. */
export function feedbackOf(object: KubeObject): Feedback | undefined {
  const stored = storedFeedbackOf(object);
  if (!stored) return undefined;
  const resources = stored.resources.map((entry) => ({
    ...entry,
    ref: asObject(entry.ref),
    phase: textOf(entry.phase),
    evidence: asString(entry.evidence),
    reason: textOf(entry.reason),
    message: textOf(entry.message),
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
