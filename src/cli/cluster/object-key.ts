import { groupOf, type KubeObject, metadataOf, nameOf, namespaceOf } from '../../kube/object.ts';
import { asList, asString, getPath, isObject, type JsonObject } from '../../util/json.ts';
import type { Query } from './api.ts';
import type { ResourceType } from './discovery.ts';

/** The objects of a type, in one namespace or in all. A type that is not namespaced ignores `namespace`. */
export interface Collection {
  type: ResourceType;
  namespace?: string;
}

/** Where an object is. */
export interface ObjectKey extends Collection {
  name: string;
}

export const keyOf = (type: ResourceType, object: KubeObject): ObjectKey => ({
  type,
  namespace: namespaceOf(object),
  name: nameOf(object) ?? '',
});

/** Follows a reference such as `claimRef`. One with no namespace points into that of its holder. */
export function keyIn(ref: JsonObject, type: ResourceType | undefined, home?: string): ObjectKey | undefined {
  const [name, namespace] = [asString(ref.name), asString(ref.namespace) || home];
  return type && name && (namespace || !type.namespaced) ? { type, name, namespace } : undefined;
}

export const versionPath = (apiVersion: string): string =>
  `${apiVersion.includes('/') ? '/apis' : '/api'}/${apiVersion.split('/').map(encodeURIComponent).join('/')}`;

export function collectionPath({ type, namespace }: Collection): string {
  const scope = type.namespaced && namespace ? `/namespaces/${encodeURIComponent(namespace)}` : '';
  return `${versionPath(type.apiVersion)}${scope}/${type.plural}`;
}

export const objectPath = (key: ObjectKey): string => `${collectionPath(key)}/${encodeURIComponent(key.name)}`;

export function fieldSelectorOf(fields: Record<string, string>): Query {
  const terms = Object.entries(fields).map(([field, value]) => `${field}=${value.replace(/[\\,=]/g, '\\$&')}`);
  return { fieldSelector: terms.join(',') };
}

export const byName = ({ name }: ObjectKey): Query => fieldSelectorOf({ 'metadata.name': name });

/** The same for an object in each of its API versions. */
export const identityOf = ({ type, namespace, name }: ObjectKey): string =>
  `${groupOf({ apiVersion: type.apiVersion })}/${type.kind}/${type.namespaced ? namespace : ''}/${name}`;

export const labelOf = ({ type, name }: ObjectKey): string => `${type.kind.toLowerCase()}/${name}`;

export const managedFieldsOf = (object: KubeObject): JsonObject[] =>
  asList(metadataOf(object).managedFields).filter(isObject);

/** The API version that Crossplane uses. Versions can differ in fields and defaults, and the digest is of that one. */
export function reconciledVersionOf(object: KubeObject): string | undefined {
  const writers = managedFieldsOf(object).filter((entry) => entry.subresource === 'status');
  return asString(writers.sort((a, b) => String(b.time).localeCompare(String(a.time)))[0]?.apiVersion);
}

/** Drops the lists of fields that each manager owns, which are often half of an object, but for the spec that a user applied. */
export function withoutFieldSets(object: KubeObject): KubeObject {
  const managedFields = managedFieldsOf(object).map(
    ({ apiVersion, subresource, time, manager, operation, fieldsV1 }) => {
      const isUsers = operation === 'Apply' && !`${manager}`.startsWith('apiextensions.crossplane.io/');
      const kept = isUsers ? { 'f:spec': getPath(fieldsV1, ['f:spec']) } : undefined;
      return { apiVersion, subresource, time, manager, operation, fieldsV1: kept };
    },
  );
  return { ...object, metadata: { ...metadataOf(object), managedFields } };
}
