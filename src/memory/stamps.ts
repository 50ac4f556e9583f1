import * as z from 'zod';
import { ANNOTATION_PREFIX, type Edit } from '../api/feedback.ts';
import { annotationsOf, type KubeObject, metadataOf } from '../kube/object.ts';
import { canonicalJson } from '../util/digest.ts';
import { asString, filterKeys, type Json, type JsonObject, parseJson } from '../util/json.ts';

const CLAIM_GENERATION = `${ANNOTATION_PREFIX}claim-generation`;
const CLAIM_VERSION = `${ANNOTATION_PREFIX}claim-resource-version`;
const COMPOSITE_GENERATION = `${ANNOTATION_PREFIX}composite-generation`;
const COMPOSITE_VERSION = `${ANNOTATION_PREFIX}composite-resource-version`;
const DIGEST = `${ANNOTATION_PREFIX}digest`;
const WITNESS = `${ANNOTATION_PREFIX}witness`;
const CHANGES = `${ANNOTATION_PREFIX}changes`;
const READS = `${ANNOTATION_PREFIX}reads`;
const WOKEN = `${ANNOTATION_PREFIX}woken`;

/** What Kubernetes allows for keys and values together, less room for `woken`. */
const MOST_ANNOTATION_BYTES = 256 * 1024 - 64;

const countsSchema = z.record(z.string(), z.number());
export type Counts = z.infer<typeof countsSchema>;

/** Our annotations on a composed resource. One with no digest is not stamped at all. */
export interface Stamps {
  /** The edit that last changed it: its generations and resource versions only. */
  edit: Edit;
  digest?: string;
  /** Its change record, as `writeRecord` spells it. */
  witness?: string;
  /** On a Secret or ConfigMap: how often each key that another resource reads has changed. */
  changes?: Counts;
  /** On such a reader: the same counts, by the path that names the key. */
  reads?: Counts;
  /** When its provider was last made to look again. */
  woken?: string;
}

export function stampsOn(object: KubeObject): Stamps {
  const annotations = annotationsOf(object);
  const edit = {
    claimGeneration: Number(annotations[CLAIM_GENERATION]) || undefined,
    claimResourceVersion: asString(annotations[CLAIM_VERSION]),
    compositeGeneration: Number(annotations[COMPOSITE_GENERATION]) || undefined,
    compositeResourceVersion: asString(annotations[COMPOSITE_VERSION]),
  };
  return {
    edit,
    digest: asString(annotations[DIGEST]),
    witness: asString(annotations[WITNESS]),
    changes: countsIn(annotations[CHANGES]),
    reads: countsIn(annotations[READS]),
    woken: asString(annotations[WOKEN]),
  };
}

const countsIn = (text: Json | undefined): Counts | undefined =>
  typeof text === 'string' ? countsSchema.safeParse(parseJson(text)).data : undefined;

export function withStamps(object: KubeObject, stamps: Stamps): KubeObject {
  if (stamps.digest === undefined) return object;
  const annotations = filterKeys(annotationsOf(object), () => true);
  return { ...object, metadata: { ...metadataOf(object), annotations: spell(stamps, annotations) } };
}

function spell({ edit, digest, witness, changes, reads, woken }: Stamps, annotations: JsonObject): JsonObject {
  annotations[CLAIM_GENERATION] = edit.claimGeneration?.toString();
  annotations[CLAIM_VERSION] = edit.claimResourceVersion;
  annotations[COMPOSITE_GENERATION] = edit.compositeGeneration?.toString();
  annotations[COMPOSITE_VERSION] = edit.compositeResourceVersion;
  annotations[DIGEST] = digest;
  annotations[WITNESS] = witness;
  if (changes) annotations[CHANGES] = canonicalJson(changes);
  if (reads) annotations[READS] = canonicalJson(reads);
  if (woken) annotations[WOKEN] = woken;
  return annotations;
}

/** Whether the API server would take the stamps beside the desired annotations, and those that others have added. */
export function haveRoom(stamps: Stamps, desired: KubeObject, observed: KubeObject): boolean {
  const wanted = annotationsOf(desired);
  const bytesOf = (annotations: JsonObject, counts: (key: string) => boolean = () => true) => {
    let sum = 0;
    for (const key in annotations) {
      const value = annotations[key];
      if (typeof value === 'string' && counts(key)) sum += key.length + Buffer.byteLength(value);
    }
    return sum;
  };
  const others = bytesOf(annotationsOf(observed), (key) => !key.startsWith(ANNOTATION_PREFIX) && !(key in wanted));
  // Crossplane and the provider add a few of their own at creation.
  const reserve = 'metadata' in observed ? 0 : 512;
  const ours = bytesOf(spell(stamps, {}), (key) => key !== WOKEN);
  return bytesOf(wanted) + others + reserve + ours <= MOST_ANNOTATION_BYTES;
}
