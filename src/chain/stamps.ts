import { ANNOTATION_PREFIX, type Edit } from '../api/feedback.ts';
import { annotationsOf, type KubeObject, metadataOf } from '../kube/object.ts';
import { asString, filterKeys } from '../util/json.ts';

const KEYS = {
  claimGeneration: `${ANNOTATION_PREFIX}claim-generation`,
  claimResourceVersion: `${ANNOTATION_PREFIX}claim-resource-version`,
  compositeGeneration: `${ANNOTATION_PREFIX}composite-generation`,
  compositeResourceVersion: `${ANNOTATION_PREFIX}composite-resource-version`,
  digest: `${ANNOTATION_PREFIX}digest`,
  witness: `${ANNOTATION_PREFIX}witness`,
} as const;

export type Stamps = Partial<Record<keyof typeof KEYS, string>>;

// Each stamp is named in these functions, because a loop over them takes several times as long.

export function stampsOn(object: KubeObject): Stamps {
  const annotations = annotationsOf(object);
  return {
    claimGeneration: asString(annotations[KEYS.claimGeneration]),
    claimResourceVersion: asString(annotations[KEYS.claimResourceVersion]),
    compositeGeneration: asString(annotations[KEYS.compositeGeneration]),
    compositeResourceVersion: asString(annotations[KEYS.compositeResourceVersion]),
    digest: asString(annotations[KEYS.digest]),
    witness: asString(annotations[KEYS.witness]),
  };
}

export const withDigestAndWitness = (edit: Stamps, digest?: string, witness?: string): Stamps => ({
  claimGeneration: edit.claimGeneration,
  claimResourceVersion: edit.claimResourceVersion,
  compositeGeneration: edit.compositeGeneration,
  compositeResourceVersion: edit.compositeResourceVersion,
  digest,
  witness,
});

export const stampsOf = (edit: Edit): Stamps => ({
  claimGeneration: edit.claimGeneration?.toString(),
  claimResourceVersion: edit.claimResourceVersion,
  compositeGeneration: edit.compositeGeneration?.toString(),
  compositeResourceVersion: edit.compositeResourceVersion,
});

export function withStamps(object: KubeObject, stamps: Stamps): KubeObject {
  if (stamps.digest === undefined) return object;
  // Node 20 makes a new hidden class for each key that is added to a spread's copy.
  const annotations = filterKeys(annotationsOf(object), () => true);
  annotations[KEYS.claimGeneration] = stamps.claimGeneration;
  annotations[KEYS.claimResourceVersion] = stamps.claimResourceVersion;
  annotations[KEYS.compositeGeneration] = stamps.compositeGeneration;
  annotations[KEYS.compositeResourceVersion] = stamps.compositeResourceVersion;
  annotations[KEYS.digest] = stamps.digest;
  annotations[KEYS.witness] = stamps.witness;
  return { ...object, metadata: { ...metadataOf(object), annotations } };
}

/** Without a stored status, the resource versions of an edit are whatever is current, and say nothing. */
export function nameSameEdit(a: Stamps, b: Stamps, remembered: boolean): boolean {
  if (a.claimGeneration !== b.claimGeneration || a.compositeGeneration !== b.compositeGeneration) return false;
  if (!remembered) return true;
  return a.claimResourceVersion === b.claimResourceVersion && a.compositeResourceVersion === b.compositeResourceVersion;
}

/** Whether both name one intent of the XR, whose generation Crossplane also raises by itself. */
export const nameSameComposite = (a: Stamps, b: Stamps, remembered: boolean): boolean =>
  remembered
    ? a.compositeResourceVersion === b.compositeResourceVersion
    : a.compositeGeneration === b.compositeGeneration;
