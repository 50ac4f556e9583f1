import { ANNOTATION_PREFIX, type Edit } from '../model/feedback.ts';
import { asString } from '../model/json.ts';
import { annotationsOf, type KubeObject, metadataOf } from '../model/kube.ts';

const KEYS = {
  claimGeneration: `${ANNOTATION_PREFIX}claim-generation`,
  claimResourceVersion: `${ANNOTATION_PREFIX}claim-resource-version`,
  compositeGeneration: `${ANNOTATION_PREFIX}composite-generation`,
  compositeResourceVersion: `${ANNOTATION_PREFIX}composite-resource-version`,
  digest: `${ANNOTATION_PREFIX}digest`,
  witness: `${ANNOTATION_PREFIX}witness`,
} as const;

export type Stamps = Partial<Record<keyof typeof KEYS, string>>;

const FIELDS = Object.keys(KEYS) as (keyof Stamps)[];

export function stampsOn(object: KubeObject): Stamps {
  const annotations = annotationsOf(object);
  const stamps: Stamps = {};
  for (const field of FIELDS) stamps[field] = asString(annotations[KEYS[field]]);
  return stamps;
}

export const stampsOf = (edit: Edit): Stamps => ({
  claimGeneration: edit.claimGeneration?.toString(),
  claimResourceVersion: edit.claimResourceVersion,
  compositeGeneration: edit.compositeGeneration?.toString(),
  compositeResourceVersion: edit.compositeResourceVersion,
});

export function withStamps(object: KubeObject, stamps: Stamps): KubeObject {
  if (stamps.digest === undefined) return object;
  const annotations = { ...annotationsOf(object) };
  for (const field of FIELDS) if (stamps[field] !== undefined) annotations[KEYS[field]] = stamps[field];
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
