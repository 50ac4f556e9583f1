import type { FunctionRequest, Requirements, ResourceSelector } from '../api/call.ts';
import { ANNOTATION_PREFIX } from '../api/feedback.ts';
import { apiVersionOf, groupOf, isLive, type KubeObject, kindOf } from '../kube/object.ts';
import { asObject, getPath } from '../util/json.ts';
import { defines, schemaAmong, statusSchemaOfXrd } from './definitions.ts';
import type { Schema } from './structure.ts';

const SCHEMA = `${ANNOTATION_PREFIX}schema`;
const NAMED_XRD = `${ANNOTATION_PREFIX}xrd-`;
const XRDS = `${ANNOTATION_PREFIX}xrds`;
const XRD = { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'CompositeResourceDefinition' };

export interface SchemaSource {
  /** The schema of the whole object, if it has arrived. */
  schema?: Schema;
  /** Nothing more will come: Crossplane has answered, with a schema or without, or cannot be asked. */
  isAnswered: boolean;
  /** What to ask for, in order to get it or to keep it. */
  requirements: Requirements;
}

interface XrSchemaSource extends Pick<SchemaSource, 'requirements'> {
  status?: Schema;
  /** An earlier call of this reconcile asked for it. */
  wasAsked: boolean;
}

/**
 * Crossplane hands over schemas from v2.2. An older one is never asked for the CRD instead, because it would then keep
 * a second copy of every CRD of the cluster in memory.
 */
export function schemaOf(request: FunctionRequest, object: KubeObject): SchemaSource {
  const [apiVersion, kind] = [apiVersionOf(object), kindOf(object)];
  const requirements = { resources: new Map(), schemas: new Map() };
  if (!groupOf(object) || !kind || !request.capabilities.has('RequiredSchemas'))
    return { isAnswered: true, requirements };
  const key = object === request.observed.composite.object ? SCHEMA : `${SCHEMA}-${kind}.${apiVersion}`;
  requirements.schemas.set(key, { apiVersion, kind });
  const schema = request.schemas.get(key);
  return { schema: schema?.properties ? schema : undefined, isAnswered: request.schemas.has(key), requirements };
}

/** The schema of the XR's status: from the XR's own schema if Crossplane hands it over, and otherwise from its XRD. */
export function schemaSourceOf(request: FunctionRequest): XrSchemaSource {
  const xr = request.observed.composite.object;
  const { schema, isAnswered, requirements } = schemaOf(request, xr);
  const wasAsked = request.schemas.has(SCHEMA) || [...request.required.keys()].some((key) => key.startsWith(NAMED_XRD));
  if (schema) return { status: asObject(getPath(schema, ['properties', 'status'])) ?? {}, requirements, wasAsked };
  if (!isAnswered) return { requirements, wasAsked };
  const { xrd, selectors } = lookUpXrd(request);
  const declared = xrd && schemaAmong([xrd], xr);
  const status = declared && statusSchemaOfXrd(declared);
  return { status, requirements: { ...requirements, resources: selectors }, wasAsked };
}

/** The XR's XRD if it has arrived, and what to ask for: its likely names, and all XRDs once those are not found. */
export function lookUpXrd({ observed, required }: FunctionRequest) {
  const xr = observed.composite.object;
  const [kind, group] = [kindOf(xr), groupOf(xr)];
  const selectors = new Map<string, ResourceSelector>();
  if (!kind || !group) return { selectors };
  for (const plural of pluralsOf(kind)) selectors.set(NAMED_XRD + plural, { ...XRD, name: `${plural}.${group}` });
  const xrdAt = (key: string) => required.get(key)?.find((xrd) => defines(xrd, xr));
  const isNotFound = [...selectors.keys()].every((key) => required.has(key) && !xrdAt(key));
  if (isNotFound && isLive(xr)) selectors.set(XRDS, { ...XRD, labels: {} });
  return { xrd: [...selectors.keys()].map(xrdAt).find(Boolean), selectors };
}

/** The request does not give a kind's plural. A wrong guess is simply not found. */
function pluralsOf(kind: string): string[] {
  const name = kind.toLowerCase();
  if (/[^aeiou]y$/.test(name)) return [`${name.slice(0, -1)}ies`, `${name}s`];
  if (name.endsWith('s')) return [`${name}es`, name, `${name}s`];
  return /(x|z|ch|sh)$/.test(name) ? [`${name}es`, `${name}s`] : [`${name}s`];
}
