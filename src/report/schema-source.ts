import type { FunctionRequest, Requirements, ResourceSelector } from '../api/call.ts';
import { ANNOTATION_PREFIX } from '../api/feedback.ts';
import { apiVersionOf, groupOf, isLive, type KubeObject, kindOf, specOf } from '../kube/object.ts';
import { asList, asObject, getPath, type Json, type JsonObject } from '../util/json.ts';

const SCHEMA = `${ANNOTATION_PREFIX}schema`;
const XRDS = `${ANNOTATION_PREFIX}xrds`;
const CRD = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' };
const XRD = { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'CompositeResourceDefinition' };

export interface SchemaSource {
  /** The schema of the XR's status, if it has arrived. */
  status?: JsonObject;
  /** What to ask for, in order to get it or to keep it. */
  requirements: Requirements;
}

/** Tries the cheapest source first: the schema itself, the CRD by its likely names, and last every XRD. */
export function schemaSourceOf({ observed, capabilities, schemas, required }: FunctionRequest): SchemaSource {
  const xr = observed.composite.object;
  const asked = { resources: new Map<string, ResourceSelector>(), schemas: new Map() };
  if (!groupOf(xr) || !kindOf(xr)) return { requirements: asked };

  if (capabilities.has('RequiredSchemas')) {
    asked.schemas.set(SCHEMA, { apiVersion: apiVersionOf(xr), kind: kindOf(xr) });
    const schema = schemas.get(SCHEMA);
    if (schema?.properties || !schemas.has(SCHEMA)) return { status: statusIn(schema), requirements: asked };
  }

  for (const plural of pluralsOf(kindOf(xr))) {
    asked.resources.set(`${ANNOTATION_PREFIX}crd-${plural}`, { ...CRD, name: `${plural}.${groupOf(xr)}` });
  }
  const answers = [...asked.resources.keys()].map((key) => required.get(key));
  const status = statusAmong(
    answers.flatMap((items) => items ?? []),
    xr,
  );
  if (status || answers.includes(undefined) || !isLive(xr)) return { status, requirements: asked };

  asked.resources.set(XRDS, { ...XRD, labels: {} });
  const declared = statusAmong(required.get(XRDS) ?? [], xr);
  // Crossplane copies only the properties of an XRD's status into the CRD.
  return { status: declared && { properties: declared.properties }, requirements: asked };
}

/** The request does not give the XR's plural. A wrong guess is simply not found. */
function pluralsOf(kind: string): string[] {
  const name = kind.toLowerCase();
  if (/[^aeiou]y$/.test(name)) return [`${name.slice(0, -1)}ies`, `${name}s`];
  if (name.endsWith('s')) return [`${name}es`, name, `${name}s`];
  return /(x|z|ch|sh)$/.test(name) ? [`${name}es`, `${name}s`] : [`${name}s`];
}

function statusAmong(definitions: readonly KubeObject[], xr: KubeObject): JsonObject | undefined {
  const definesXr = (it: KubeObject) =>
    specOf(it).group === groupOf(xr) && getPath(it, ['spec', 'names', 'kind']) === xr.kind;
  const versions = asList(specOf(definitions.find(definesXr) ?? {}).versions);
  const version = versions.find((it) => `${groupOf(xr)}/${getPath(it, ['name'])}` === apiVersionOf(xr));
  return statusIn(getPath(version, ['schema', 'openAPIV3Schema']));
}

const statusIn = (schema: Json | undefined): JsonObject | undefined =>
  asObject(schema) && (asObject(getPath(schema, ['properties', 'status'])) ?? {});
