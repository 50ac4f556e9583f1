import { ANNOTATION_PREFIX } from '../api/feedback.ts';
import { bodyOf } from '../kube/apply.ts';
import { annotationsOf, type KubeObject, metadataOf } from '../kube/object.ts';
import { withoutSecretData } from '../kube/secrets.ts';
import { canonicalJson, digestOfText, shortDigestOf } from '../util/digest.ts';
import { filterKeys, isObject, type Json, type JsonObject, setKey } from '../util/json.ts';
import type { Counts } from './stamps.ts';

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
  /** Whether the stamp is that of the same body. */
  hasSameBody: boolean;
  isSalted?: boolean;
}

/** What a digest depends on, besides the content. */
export interface Seasoning {
  /** The digest on the observed copy. */
  stamped?: string;
  reads?: Counts;
  /** The uids that a digest may be salted with, the best first. */
  salts: readonly string[];
  holdsSecret(): boolean;
}

/**
 * Digests are stored in clusters: what goes into them must never change, or an upgrade restamps every resource. For the
 * same reason a stamp is recognised with any salt or none, and only a new digest asks whether it needs one.
 */
export function contentOf(desired: KubeObject, { stamped, reads, salts, holdsSecret }: Seasoning): Content {
  let object = desired;
  let { body, metadata } = textsOf(object);
  // A copied stamp, at any depth, would change the digest that it is a copy of.
  if (body.includes(ANNOTATION_PREFIX) || metadata.includes(ANNOTATION_PREFIX)) {
    object = withoutStamps(desired) as KubeObject;
    ({ body, metadata } = textsOf(object));
  }
  if (reads) metadata += canonicalJson(reads);
  const plain = digestOfText(body, BODY_DIGITS) + shortDigestOf(metadata);
  if (plain === stamped) return { object, digest: plain, hasSameBody: true };

  const bodyWith = (salt?: string) =>
    salt ? digestOfText(salt + plain.slice(0, BODY_DIGITS), BODY_DIGITS) : plain.slice(0, BODY_DIGITS);
  const digestWith = (salt?: string) =>
    salt ? bodyWith(salt) + shortDigestOf(salt + plain.slice(BODY_DIGITS)) : plain;
  const saltOfStamp =
    stamped === undefined ? undefined : ['', ...salts].find((salt) => stamped.startsWith(bodyWith(salt)));
  const hasSameBody = saltOfStamp !== undefined;
  const isStamped = hasSameBody && digestWith(saltOfStamp) === stamped;
  const digest = digestWith(isStamped ? saltOfStamp : holdsSecret() ? salts[0] : undefined);
  return { object, digest, hasSameBody, isSalted: digest !== plain };
}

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
