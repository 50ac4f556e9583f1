import type { FunctionRequest, Requirements, ResourceSelector } from '../api/call.ts';
import { ANNOTATION_PREFIX } from '../api/feedback.ts';
import { apiVersionOf, groupOf, isLive, type KubeObject, kindOf } from '../kube/object.ts';
import { asObject, getPath } from '../util/json.ts';
import { schemaAmong, statusSchemaOfXrd } from './definitions.ts';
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

/** The schema of the XR's status, from the cheapest source: the schema itself, the XRD by its likely names, or all XRDs. */
export function schemaSourceOf(request: FunctionRequest): XrSchemaSource {
  const { required } = request;
  const xr = request.observed.composite.object;
  const [kind, group] = [kindOf(xr), groupOf(xr)];
  const { schema, isAnswered, requirements } = schemaOf(request, xr);
  const wasAsked = request.schemas.has(SCHEMA) || [...required.keys()].some((key) => key.startsWith(NAMED_XRD));
  if (schema) return { status: asObject(getPath(schema, ['properties', 'status'])) ?? {}, requirements, wasAsked };
  if (!isAnswered || !kind || !group) return { requirements, wasAsked };

  const resources = new Map<string, ResourceSelector>(
    pluralsOf(kind).map((plural) => [NAMED_XRD + plural, { ...XRD, name: `${plural}.${group}` }]),
  );
  const declaredIn = (key: string) => schemaAmong(required.get(key) ?? [], xr);
  const isNotFound = [...resources.keys()].every((key) => required.has(key) && !declaredIn(key));
  if (isNotFound && isLive(xr)) resources.set(XRDS, { ...XRD, labels: {} });
  const declared = [...resources.keys()].map(declaredIn).find(Boolean);
  return { status: declared && statusSchemaOfXrd(declared), requirements: { ...requirements, resources }, wasAsked };
}

/** The request does not give a kind's plural. A wrong guess is simply not found. */
function pluralsOf(kind: string): string[] {
  const name = kind.toLowerCase();
  if (/[^aeiou]y$/.test(name)) return [`${name.slice(0, -1)}ies`, `${name}s`];
  if (name.endsWith('s')) return [`${name}es`, name, `${name}s`];
  return /(x|z|ch|sh)$/.test(name) ? [`${name}es`, `${name}s`] : [`${name}s`];
}
