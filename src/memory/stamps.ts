import { ANNOTATION_PREFIX, type Edit } from '../api/feedback.ts';
import { annotationsOf, type KubeObject, metadataOf } from '../kube/object.ts';
import { asString, filterKeys } from '../util/json.ts';

const CLAIM_GENERATION = `${ANNOTATION_PREFIX}claim-generation`;
const CLAIM_VERSION = `${ANNOTATION_PREFIX}claim-resource-version`;
const COMPOSITE_GENERATION = `${ANNOTATION_PREFIX}composite-generation`;
const COMPOSITE_VERSION = `${ANNOTATION_PREFIX}composite-resource-version`;
const DIGEST = `${ANNOTATION_PREFIX}digest`;
const WITNESS = `${ANNOTATION_PREFIX}witness`;

/** Our annotations on a composed resource. One with no digest is not stamped at all. */
export interface Stamps {
  /** The edit that last changed it: its generations and resource versions only. */
  edit: Edit;
  digest?: string;
  /** Its change record, as `writeRecord` spells it. */
  witness?: string;
}

export function stampsOn(object: KubeObject): Stamps {
  const annotations = annotationsOf(object);
  const edit = {
    claimGeneration: Number(annotations[CLAIM_GENERATION]) || undefined,
    claimResourceVersion: asString(annotations[CLAIM_VERSION]),
    compositeGeneration: Number(annotations[COMPOSITE_GENERATION]) || undefined,
    compositeResourceVersion: asString(annotations[COMPOSITE_VERSION]),
  };
  return { edit, digest: asString(annotations[DIGEST]), witness: asString(annotations[WITNESS]) };
}

export function withStamps(object: KubeObject, { edit, digest, witness }: Stamps): KubeObject {
  if (digest === undefined) return object;
  const annotations = filterKeys(annotationsOf(object), () => true);
  annotations[CLAIM_GENERATION] = edit.claimGeneration?.toString();
  annotations[CLAIM_VERSION] = edit.claimResourceVersion;
  annotations[COMPOSITE_GENERATION] = edit.compositeGeneration?.toString();
  annotations[COMPOSITE_VERSION] = edit.compositeResourceVersion;
  annotations[DIGEST] = digest;
  annotations[WITNESS] = witness;
  return { ...object, metadata: { ...metadataOf(object), annotations } };
}
