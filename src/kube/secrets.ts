import { asObject, filterKeys, getPath, isObject, type JsonObject } from '../util/json.ts';
import { annotationsOf, isSecret, isWrapper, type KubeObject, metadataOf, specOf, statusOf } from './object.ts';

export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

export const wrappedManifestOf = (wrapper: KubeObject): KubeObject | undefined =>
  asObject(getPath(wrapper, ['spec', 'forProvider', 'manifest']));

export const wrappedSnapshotOf = (wrapper: KubeObject): KubeObject | undefined =>
  asObject(getPath(wrapper, ['status', 'atProvider', 'manifest']));

/** The Secrets that an object is or wraps. */
export function secretsIn(object: KubeObject): KubeObject[] {
  if (isSecret(object)) return [object];
  if (!isWrapper(object)) return [];
  return [wrappedManifestOf(object), wrappedSnapshotOf(object)].filter(isObject).flatMap(secretsIn);
}

/** The object less all Secret data, or the very same object where it has none. */
export function withoutSecretData(object: KubeObject): KubeObject {
  if (secretsIn(object).length === 0) return object;
  const clean = filterKeys(object, (key) => key !== 'data' && key !== 'stringData');
  // kubectl and provider-kubernetes keep a copy of the whole object here.
  if (LAST_APPLIED in annotationsOf(object)) {
    const annotations = filterKeys(annotationsOf(object), (key) => key !== LAST_APPLIED);
    clean.metadata = { ...metadataOf(object), annotations };
  }
  if (wrappedManifestOf(object)) clean.spec = withCleanManifest(specOf(object), 'forProvider');
  if (wrappedSnapshotOf(object)) clean.status = withCleanManifest(statusOf(object), 'atProvider');
  return clean;
}

function withCleanManifest(parent: JsonObject, key: string): JsonObject {
  const holder = asObject(parent[key]) ?? {};
  return { ...parent, [key]: { ...holder, manifest: withoutSecretData(asObject(holder.manifest) ?? {}) } };
}

/** A Secret's data as the API server stores it: in base64, with `stringData` folded in. */
export function storedDataOf(secret: KubeObject): Record<string, string> {
  const textsIn = (map: unknown) =>
    Object.entries(asObject(map) ?? {}).map(
      ([key, value]) => [key, typeof value === 'object' ? '' : String(value)] as const,
    );
  const encoded = textsIn(secret.stringData).map(([key, text]) => [key, Buffer.from(text).toString('base64')]);
  return Object.fromEntries([...textsIn(secret.data), ...encoded]);
}
