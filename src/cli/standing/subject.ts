import type { Edit, Feedback, ResourceReport } from '../../model/feedback.ts';
import { asList, asObject, asString, isObject, type JsonObject } from '../../model/json.ts';
import { type KubeObject, machineryOf, namespaceOf, specOf, statusOf } from '../../model/kube.ts';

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

/** The object's report. Its XRD lets it hold anything, so what is printed or walked is brought into shape. */
export function feedbackOf(object: KubeObject): Feedback | undefined {
  const stored = asObject(statusOf(object).feedback);
  if (!asString(stored?.phase) || !stored) return undefined;
  const resources = asList(stored.resources)
    .filter(isObject)
    .map((entry) => ({
      ...entry,
      ref: asObject(entry.ref),
      name: textOf(entry.name),
      phase: textOf(entry.phase),
      evidence: asString(entry.evidence),
      reason: textOf(entry.reason),
      message: textOf(entry.message),
    }));
  return {
    ...(stored as Feedback),
    reason: asString(stored.reason),
    message: asString(stored.message),
    summary: textOf(stored.summary),
    resources: resources as ResourceReport[],
    awaiting: asList(stored.awaiting).map(textOf),
  };
}

/** An edit holds the counters of both Claim and XR. These are the ones that belong to the given object. */
export function countersOf(edit: Edit, object: KubeObject): { generation?: number; resourceVersion?: string } {
  return edit.claimGeneration !== undefined && !claimRefOf(object)
    ? { generation: edit.claimGeneration, resourceVersion: edit.claimResourceVersion }
    : { generation: edit.compositeGeneration, resourceVersion: edit.compositeResourceVersion };
}
