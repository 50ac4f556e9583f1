import { ANNOTATION_PREFIX } from '../api/feedback.ts';
import { appliedFieldsOf } from '../kube/applied-fields.ts';
import { annotationsOf, isSecret, isWrapper, type KubeObject, metadataOf } from '../kube/object.ts';
import { storedDataOf, withoutSecretData, wrappedManifestOf } from '../kube/secrets.ts';
import { canonicalJson, digestOfText, shortDigestOf } from '../util/digest.ts';
import { asObject, filterKeys, getKey, isObject, type Json, type JsonObject, setKey } from '../util/json.ts';

const BODY_DIGITS = 16;
const SERVER_METADATA = new Set([
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
  'managedFields',
  'selfLink',
]);

export interface Content {
  /** The desired object, less any of our annotations that an earlier step copied into it. */
  object: KubeObject;
  /** The body's digits, then the metadata's, so that a metadata-only change is known from the stamp alone. */
  digest: string;
}

/** Digests are stored in clusters: what goes into them must never change, or an upgrade restamps every resource. */
export function contentOf(desired: KubeObject): Content {
  let object = desired;
  let { body, metadata } = textsOf(object);
  // A copied stamp, at any depth, would change the digest that it is a copy of.
  if (body.includes(ANNOTATION_PREFIX) || metadata.includes(ANNOTATION_PREFIX)) {
    object = withoutStamps(desired) as KubeObject;
    ({ body, metadata } = textsOf(object));
  }
  return { object, digest: digestOfText(body, BODY_DIGITS) + shortDigestOf(metadata) };
}

export const hasSameBody = (a: string, b: string): boolean => a.slice(0, BODY_DIGITS) === b.slice(0, BODY_DIGITS);

export const bodyOf = (object: KubeObject): JsonObject =>
  filterKeys(object, (key) => key !== 'metadata' && key !== 'status');

function textsOf(desired: KubeObject): { body: string; metadata: string } {
  const object = withoutSecretData(desired);
  const metadata = metadataOf(object);
  const isBlank = (value?: Json) => value === null || (isObject(value) && Object.keys(value).length === 0);
  const ours = filterKeys(metadata, (key) => !SERVER_METADATA.has(key) && !isBlank(metadata[key]));
  return { body: canonicalJson(bodyOf(object)), metadata: canonicalJson(ours) };
}

function withoutStamps(value: Json | undefined): Json | undefined {
  if (Array.isArray(value)) return value.map((item) => withoutStamps(item) ?? null);
  if (!isObject(value)) return value;
  const copy: JsonObject = {};
  for (const key of Object.keys(value)) setKey(copy, key, withoutStamps(value[key]));
  const annotations = annotationsOf(copy);
  const keys = Object.keys(annotations);
  const others = filterKeys(annotations, (key) => !key.startsWith(ANNOTATION_PREFIX));
  if (Object.keys(others).length === keys.length) return copy;
  const metadata = filterKeys(metadataOf(copy), (key) => key !== 'annotations');
  return { ...copy, metadata: Object.keys(others).length > 0 ? { ...metadata, annotations: others } : metadata };
}

/** Secret data stays out of digests, which anyone who may list the object's metadata could test guesses against. */
export function holdsSecretData(desired: KubeObject, observed: KubeObject): boolean {
  const wrapped = isWrapper(desired);
  const wanted = wrapped ? wrappedManifestOf(desired) : desired;
  if (!wanted || !isSecret(wanted)) return true;
  const data = storedDataOf(wanted);
  const held = storedDataOf((wrapped ? wrappedManifestOf(observed) : observed) ?? {});
  const isSame = (key: string) => decoded(data[key]) === decoded(getKey(held, key));
  if (!Object.keys(data).every(isSame)) return false;

  const extra = Object.keys(held).filter((key) => !Object.hasOwn(data, key));
  if (extra.length === 0 || wrapped) return extra.length === 0;
  // Keys that a controller added, or that came through stringData, outlive any apply.
  const applied = appliedFieldsOf(observed);
  if (!applied) return Object.keys(data).length === 0;
  return !extra.some((key) => Object.hasOwn(asObject(applied.data) ?? {}, key));
}

const decoded = (text: Json | undefined): string | undefined =>
  typeof text === 'string' ? Buffer.from(text, 'base64').toString('latin1') : undefined;
