import type { FunctionRequest, Requirements, ResourceSelector } from '../api/call.ts';
import { ANNOTATION_PREFIX } from '../api/feedback.ts';
import { apiVersionOf, groupOf, isLive, type KubeObject, kindOf } from '../kube/object.ts';
import { asObject, getPath } from '../util/json.ts';
import { schemaAmong, statusSchemaOfXrd } from './definitions.ts';
import type { Schema } from './structure.ts';

const SCHEMA = `${ANNOTATION_PREFIX}schema`;
const XRDS = `${ANNOTATION_PREFIX}xrds`;
const CRD = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' };
const XRD = { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'CompositeResourceDefinition' };

export interface SchemaSource {
  /** The schema of the whole object, if it has arrived. */
  schema?: Schema;
  /** Crossplane has answered all that was asked, with a schema or without. */
  isAnswered: boolean;
  /** What to ask for, in order to get it or to keep it. */
  requirements: Requirements;
}

interface XrSchemaSource extends Pick<SchemaSource, 'requirements'> {
  status?: Schema;
  /** An earlier call of this reconcile asked for it. */
  wasAsked: boolean;
}

/** Tries the cheapest source first: the schema itself, and then the CRD by its likely names. */
export function schemaOf(request: FunctionRequest, object: KubeObject): SchemaSource {
  const { capabilities, schemas, required } = request;
  const [apiVersion, kind, group] = [apiVersionOf(object), kindOf(object), groupOf(object)];
  const requirements = { resources: new Map<string, ResourceSelector>(), schemas: new Map() };
  if (!group || !kind) return { isAnswered: true, requirements };
  const suffix = object === request.observed.composite.object ? '' : `-${kind}.${apiVersion}`;

  if (capabilities.has('RequiredSchemas')) {
    requirements.schemas.set(SCHEMA + suffix, { apiVersion, kind });
    if (!schemas.has(SCHEMA + suffix)) return { isAnswered: false, requirements };
    const schema = schemas.get(SCHEMA + suffix);
    if (schema?.properties) return { schema, isAnswered: true, requirements };
  }

  for (const plural of pluralsOf(kind)) {
    requirements.resources.set(`${ANNOTATION_PREFIX}crd-${plural}${suffix}`, { ...CRD, name: `${plural}.${group}` });
  }
  const answers = [...requirements.resources.keys()].map((key) => required.get(key));
  const found = answers.flatMap((items) => items ?? []);
  return { schema: schemaAmong(found, object), isAnswered: !answers.includes(undefined), requirements };
}

/** The schema of the XR's status. If no CRD is found, the last resort is to ask for every XRD. */
export function schemaSourceOf(request: FunctionRequest): XrSchemaSource {
  const xr = request.observed.composite.object;
  const { schema, isAnswered, requirements } = schemaOf(request, xr);
  const wasAsked =
    request.schemas.has(SCHEMA) || [...requirements.resources.keys()].some((key) => request.required.has(key));
  if (schema) return { status: asObject(getPath(schema, ['properties', 'status'])) ?? {}, requirements, wasAsked };
  if (!isAnswered || !isLive(xr) || requirements.resources.size === 0) return { requirements, wasAsked };
  const declared = schemaAmong(request.required.get(XRDS) ?? [], xr);
  const resources = new Map(requirements.resources).set(XRDS, { ...XRD, labels: {} });
  return { status: declared && statusSchemaOfXrd(declared), requirements: { ...requirements, resources }, wasAsked };
}

/** The request does not give a kind's plural. A wrong guess is simply not found. */
function pluralsOf(kind: string): string[] {
  const name = kind.toLowerCase();
  if (/[^aeiou]y$/.test(name)) return [`${name.slice(0, -1)}ies`, `${name}s`];
  if (name.endsWith('s')) return [`${name}es`, name, `${name}s`];
  return /(x|z|ch|sh)$/.test(name) ? [`${name}es`, `${name}s`] : [`${name}s`];
}
