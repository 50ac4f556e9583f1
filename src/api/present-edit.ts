import { generationOf, type KubeObject, machineryOf, uidOf } from '../kube/object.ts';
import { asNumber, asString } from '../util/json.ts';
import type { Edit } from './feedback.ts';
import { intentDigestOf } from './intent.ts';

/** An edit holds the counters of both Claim and XR. These are the ones that belong to the given object. */
export function countersOf(edit: Edit, object: KubeObject): { generation?: number; resourceVersion?: string } {
  const { claimRef, resourceRef } = machineryOf(object);
  const isClaim = !claimRef && (resourceRef !== undefined || edit.claimGeneration !== undefined);
  return {
    generation: asNumber(isClaim ? edit.claimGeneration : edit.compositeGeneration),
    resourceVersion: asString(isClaim ? edit.claimResourceVersion : edit.compositeResourceVersion),
  };
}

/** A restored backup brings the status of another object. */
export const isEditOf = (edit: Edit, top: KubeObject): boolean => (edit.uid ?? uidOf(top)) === uidOf(top);

export const hasGenerationOf = (edit: Edit, object: KubeObject): boolean =>
  (countersOf(edit, object).generation ?? 0) >= (generationOf(object) ?? 0);

/** Undefined if the edit has no digest, or one of another length, which cannot be compared with ours. */
export function hasIntentOf(edit: Edit, top: KubeObject): boolean | undefined {
  const intent = intentDigestOf(top);
  return edit.intentDigest?.length === intent.length ? edit.intentDigest === intent : undefined;
}

/**
 * Whether a recorded edit is what a Claim, or an XR with none, asks for now. Labels raise no generation, and after
 * A → B → A the digest is the old one again, so it takes both.
 */
export const isPresentEdit = (edit: Edit | undefined, top: KubeObject): boolean =>
  edit !== undefined && isEditOf(edit, top) && hasGenerationOf(edit, top) && hasIntentOf(edit, top) !== false;
