import { annotationsOf, type KubeObject, labelsOf, metadataOf, nameOf, specOf, uidOf } from '../../kube/object.ts';
import { isZero } from '../../kube/values.ts';
import { digestOf } from '../../util/digest.ts';
import {
  asList,
  asNumber,
  asObject,
  asString,
  getPath,
  isObject,
  type Json,
  type JsonObject,
} from '../../util/json.ts';
import { controllerOf } from './pair.ts';

export const COMPOSITION_NAME = 'crossplane.io/composition-name';

/** As much of a CompositionRevision as it takes to tell which XRs it is for, and which Composition it is a copy of. */
export interface Revision {
  name: string;
  number: number;
  composition?: string;
  ownerUid?: string;
  labels: JsonObject;
  /** The keys of labels and annotations that were set on the revision afterwards, as to promote it. */
  edited: string[];
  /** Of each annotation, its digest. */
  annotations: JsonObject;
  specDigest: string;
}

/** The revisions of one Composition. */
export interface Revisions {
  composition: string;
  newestFirst: Revision[];
  /** The Composition's labels, if Crossplane has yet to make its present state the newest revision. */
  upcoming?: JsonObject;
  /** True if only the XR's own revision could be read, so that the upcoming one may exist already. */
  isPartial?: boolean;
}

/** Crossplane's copy leaves out empty fields, though not within a step's input. */
function asCopied(value: Json | undefined): Json | undefined {
  if (Array.isArray(value)) return value.map((item) => asCopied(item) ?? null);
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(([, item]) => !isZero(item));
  return Object.fromEntries(kept.map(([key, item]) => [key, key === 'input' ? item : asCopied(item)]));
}

const specDigestOf = (object: KubeObject): string => digestOf(asCopied({ ...specOf(object), revision: undefined }));

const annotationDigestsOf = (object: KubeObject): JsonObject =>
  Object.fromEntries(Object.entries(annotationsOf(object)).map(([key, value]) => [key, digestOf(value)]));

function editedKeysOf(revision: KubeObject): string[] {
  const fieldSets = asList(metadataOf(revision).managedFields).map((entry) => getPath(entry, ['fieldsV1']));
  return fieldSets
    .filter((fields) => !getPath(fields, ['f:spec', 'f:compositeTypeRef']))
    .flatMap((fields) => ['f:labels', 'f:annotations'].map((map) => asObject(getPath(fields, ['f:metadata', map]))))
    .flatMap((map) => Object.keys(map ?? {}).map((key) => key.replace(/^f:/, '')));
}

export function revisionOf(object: KubeObject): Revision {
  return {
    name: nameOf(object) ?? '',
    number: asNumber(specOf(object).revision) ?? 0,
    composition: asString(labelsOf(object)[COMPOSITION_NAME]),
    ownerUid: asString(controllerOf(object)?.uid),
    labels: labelsOf(object),
    edited: editedKeysOf(object),
    annotations: annotationDigestsOf(object),
    specDigest: specDigestOf(object),
  };
}

/**
 * Crossplane's own hash is of Go's YAML, which cannot be had here, so this compares the same fields. A revision may have
 * more labels and annotations than its Composition, as from a webhook, and some versions copy no annotations.
 */
function compare(revision: Revision, composition: KubeObject): boolean {
  const holds = (copy: JsonObject, original: JsonObject) =>
    Object.entries(original).every(([key, value]) => copy[key] === value || revision.edited.includes(key));
  const annotations = annotationDigestsOf(composition);
  const copiesAnnotations = Object.keys(annotations).some(
    (key) => key in revision.annotations && !revision.edited.includes(key),
  );
  return (
    revision.specDigest === specDigestOf(composition) &&
    holds(revision.labels, labelsOf(composition)) &&
    (!copiesAnnotations || holds(revision.annotations, annotations))
  );
}

const compared = new WeakMap<Revision, { composition: KubeObject; isCopy: boolean }>();

function isCopyOf(revision: Revision, composition: KubeObject): boolean {
  if (compared.get(revision)?.composition !== composition) {
    compared.set(revision, { composition, isCopy: compare(revision, composition) });
  }
  return compared.get(revision)?.isCopy === true;
}

/**
 * The newest revision is the one with the highest number, and not the youngest: when an edit is reverted, Crossplane
 * gives the old revision a new number. Without the Composition, it is taken to be up to date.
 */
export function revisionsOf(name: string, composition: KubeObject | undefined, all: Revision[]): Revisions {
  const uid = composition && uidOf(composition);
  const own = all.filter((one) => one.composition === name && (!uid || (one.ownerUid ?? uid) === uid));
  const newestFirst = own.sort((a, b) => b.number - a.number);
  const [newest] = newestFirst;
  const isAhead = composition && !(newest && isCopyOf(newest, composition));
  const upcoming = isAhead ? { ...labelsOf(composition), [COMPOSITION_NAME]: name } : undefined;
  return { composition: name, newestFirst, upcoming };
}
