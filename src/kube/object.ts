import { asList, asNumber, asObject, asString, isObject, type JsonObject } from '../util/json.ts';

/** Any Kubernetes object. Nothing about its shape is trusted: read it through the accessors here. */
export type KubeObject = JsonObject;

const EMPTY: JsonObject = Object.freeze({});

export const apiVersionOf = (object: KubeObject): string => asString(object.apiVersion) ?? '';
export const kindOf = (object: KubeObject): string => asString(object.kind) ?? '';
export const metadataOf = (object: KubeObject): JsonObject => asObject(object.metadata) ?? EMPTY;
export const specOf = (object: KubeObject): JsonObject => asObject(object.spec) ?? EMPTY;
export const statusOf = (object: KubeObject): JsonObject => asObject(object.status) ?? EMPTY;
export const labelsOf = (object: KubeObject): JsonObject => asObject(metadataOf(object).labels) ?? EMPTY;
export const annotationsOf = (object: KubeObject): JsonObject => asObject(metadataOf(object).annotations) ?? EMPTY;
export const nameOf = (object: KubeObject): string | undefined => asString(metadataOf(object).name);
export const namespaceOf = (object: KubeObject): string | undefined => asString(metadataOf(object).namespace);
export const uidOf = (object: KubeObject): string | undefined => asString(metadataOf(object).uid);
export const generationOf = (object: KubeObject): number | undefined => asNumber(metadataOf(object).generation);
export const resourceVersionOf = (object: KubeObject): string | undefined =>
  asString(metadataOf(object).resourceVersion);

/** The API group; empty for the core group. */
export function groupOf(object: KubeObject): string {
  const apiVersion = apiVersionOf(object);
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}

export const isSameKind = (a: KubeObject, b: KubeObject): boolean =>
  a.kind === b.kind && (a.apiVersion === b.apiVersion || groupOf(a) === groupOf(b));

export const isPaused = (object: KubeObject): boolean => annotationsOf(object)['crossplane.io/paused'] === 'true';

export const conditionsOf = (object: KubeObject): JsonObject[] => asList(statusOf(object).conditions).filter(isObject);

export function conditionOf(object: KubeObject, type: string): JsonObject | undefined {
  for (const condition of asList(statusOf(object).conditions))
    if (isObject(condition) && condition.type === type) return condition;
  return undefined;
}

export const isSecret = (object: KubeObject): boolean => object.kind === 'Secret' && object.apiVersion === 'v1';

/** A provider-kubernetes Object, cluster-scoped or namespaced. */
export const isWrapper = (object: KubeObject): boolean =>
  object.kind === 'Object' && /^kubernetes(\.m)?\.crossplane\.io$/.test(groupOf(object));

/** A provider-helm Release, cluster-scoped or namespaced. */
export const isRelease = (object: KubeObject): boolean =>
  object.kind === 'Release' && /^helm(\.m)?\.crossplane\.io$/.test(groupOf(object));

/** Crossplane's own fields of an XR: under `spec.crossplane` on modern XRs, directly in `spec` on legacy ones. */
export const machineryOf = (xr: KubeObject): JsonObject => asObject(specOf(xr).crossplane) ?? specOf(xr);

/** An XR of a kind that only Crossplane v2 has. */
export const isModern = (xr: KubeObject): boolean => 'crossplane' in specOf(xr) || namespaceOf(xr) !== undefined;

/** An observed XR, recognised by what Crossplane writes into its spec. */
export function isComposite(object: KubeObject): boolean {
  const machinery = machineryOf(object);
  return 'compositionRef' in machinery || 'compositionRevisionRef' in machinery;
}

/** Read from a cluster, and not from a file given to `crossplane render`. */
export const isLive = (object: KubeObject): boolean => 'managedFields' in metadataOf(object);

/** A provider's managed resource, and not an XR whose author has copied the layout of one. */
export const isManaged = (object: KubeObject): boolean =>
  ('atProvider' in statusOf(object) || 'forProvider' in specOf(object)) &&
  !('feedback' in statusOf(object)) &&
  (isHeldByProvider(object) || !isComposite(object));

/** Only a provider sets this finalizer, so it settles the matter without decoding the spec. */
const isHeldByProvider = (object: KubeObject): boolean =>
  asList(metadataOf(object).finalizers).includes('finalizer.managedresource.crossplane.io');

/** One of Kubernetes' own kinds. */
export const isBuiltIn = (object: KubeObject): boolean => /^[a-z]*$|\.k8s\.io$/.test(groupOf(object));
