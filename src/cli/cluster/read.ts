import { type KubeObject, namespaceOf } from '../../kube/object.ts';
import { asString, type JsonObject } from '../../util/json.ts';
import { partnerRefOf } from '../assess/pair.ts';
import type { Cluster } from './cluster.ts';
import { isForbidden, isNotFound } from './errors.ts';
import { keyIn, type ObjectKey, objectPath, reconciledVersionOf } from './object-key.ts';

export const locate = async ({ discovery }: Cluster, ref: JsonObject, home?: string): Promise<ObjectKey | undefined> =>
  keyIn(ref, await discovery.byKind(asString(ref.apiVersion) ?? '', asString(ref.kind) ?? ''), home);

/** Reads a Claim or XR once, in the API version that Crossplane uses. */
export async function readReconciled(cluster: Cluster, key: ObjectKey, listed?: KubeObject): Promise<KubeObject> {
  const object = listed ?? (await cluster.api.get(objectPath(key)));
  const apiVersion = reconciledVersionOf(object) ?? key.type.apiVersion;
  const type =
    apiVersion === key.type.apiVersion ? undefined : await cluster.discovery.byKind(apiVersion, key.type.kind);
  return type?.apiVersion === apiVersion ? cluster.api.get(objectPath({ ...key, type })) : object;
}

/** A Claim's XR or an XR's Claim. Undefined if there is none, or the user may not read it. */
export async function readPartner(cluster: Cluster, object: KubeObject): Promise<KubeObject | undefined> {
  const ref = partnerRefOf(object);
  try {
    const key = ref && (await locate(cluster, ref, namespaceOf(object)));
    return key && (await readReconciled(cluster, key));
  } catch (error) {
    if (isForbidden(error) || isNotFound(error)) return undefined;
    throw error;
  }
}
