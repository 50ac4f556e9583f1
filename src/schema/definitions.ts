import { apiVersionOf, groupOf, type KubeObject, specOf } from '../kube/object.ts';
import { asList, asObject, filterKeys, getPath, type Json } from '../util/json.ts';
import type { Schema } from './structure.ts';

/** Whether a CRD or an XRD defines an object's kind, in any version. */
export const defines = (definition: KubeObject, object: KubeObject): boolean =>
  specOf(definition).group === groupOf(object) && getPath(definition, ['spec', 'names', 'kind']) === object.kind;

/** The schema that one of these CRDs or XRDs gives an object's kind and version. */
export function schemaAmong(definitions: readonly KubeObject[], object: KubeObject): Schema | undefined {
  const versions = asList(specOf(definitions.find((definition) => defines(definition, object)) ?? {}).versions);
  const version = versions.find((it) => `${groupOf(object)}/${getPath(it, ['name'])}` === apiVersionOf(object));
  return asObject(getPath(version, ['schema', 'openAPIV3Schema']));
}

const COPIED_FROM_STATUS = ['properties', 'required', 'oneOf', 'x-kubernetes-validations'];

/** What Crossplane copies from the status in an XRD's schema into the CRD. Nothing else there can admit a field. */
export function statusSchemaOfXrd(schema: Json | undefined): Schema {
  const status = asObject(getPath(schema, ['properties', 'status'])) ?? {};
  return { ...filterKeys(status, (key) => COPIED_FROM_STATUS.includes(key)), type: 'object' };
}
