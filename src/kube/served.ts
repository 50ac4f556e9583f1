import type { FunctionRequest, ResourceSelector } from '../api/call.ts';
import { ANNOTATION_PREFIX } from '../api/feedback.ts';
import { isLive, isModern, isSecret, type KubeObject } from './object.ts';

export type Kind = { apiVersion: string; kind: string };

/** The schema of their group is the largest of all, and no cluster is without them. */
const ALWAYS_SERVED = ['ConfigMap', 'Namespace', 'PersistentVolumeClaim', 'Secret', 'Service', 'ServiceAccount'];

/**
 * Whether objects of a kind can be asked for. Asking for a kind that the cluster does not serve fails the whole
 * reconcile, while asking for its schema does not. So this adds that question to `schemas`, and gives undefined until
 * Crossplane calls again with the answer. Before v2.2, and under render, it cannot be found out, and is taken for true.
 *
 * `fetched` are Crossplane's answers to other requirements. One of the kind settles the matter at no cost.
 */
export function isServed(
  { apiVersion, kind }: Kind,
  request: FunctionRequest,
  schemas: Map<string, Kind>,
  fetched: Iterable<readonly KubeObject[]> = [],
): boolean | undefined {
  if (!request.capabilities.has('RequiredSchemas') || !isLive(request.observed.composite.object)) return true;
  if (apiVersion === 'v1' && ALWAYS_SERVED.includes(kind)) return true;
  const key = `${ANNOTATION_PREFIX}served-${kind}.${apiVersion}`;
  // Once asked, the question stays, since requirements that change cost another call.
  const isAnswered = request.schemas.has(key);
  if (!isAnswered && [...fetched].some(([it]) => it?.kind === kind && it.apiVersion === apiVersion)) return true;
  // Crossplane fails on an apiVersion that it cannot parse, even in this question.
  if (apiVersion.split('/').length > 2) return false;
  schemas.set(key, { apiVersion, kind });
  return isAnswered ? request.schemas.get(key) !== undefined : undefined;
}

/** A request from a live v1 cluster looks like that of a legacy XR on v2.0 or v2.1, which state no capabilities either. */
export function mayBeV1({ observed, capabilities }: FunctionRequest): boolean {
  const xr = observed.composite.object;
  return capabilities.size === 0 && isLive(xr) && !isModern(xr);
}

/**
 * Crossplane v1 finds a namespaced object only by the key of its cache. It reads Secrets past that cache, where either
 * form fails the whole reconcile, so there is no selector for one.
 */
export function selectorByName(selector: ResourceSelector, request: FunctionRequest): ResourceSelector | undefined {
  const { namespace, name, ...rest } = selector;
  if (!namespace || !mayBeV1(request)) return selector;
  return isSecret({ apiVersion: rest.apiVersion, kind: rest.kind })
    ? undefined
    : { ...rest, name: `${namespace}/${name}` };
}
