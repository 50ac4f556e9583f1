import { type KubeObject, namespaceOf } from '../../kube/object.ts';
import { asString, type JsonObject } from '../../util/json.ts';
import { partnerRefOf } from '../assess/pair.ts';
import type { Query } from './api.ts';
import type { Cluster } from './cluster.ts';
import type { ResourceType } from './discovery.ts';
import { isForbidden, isNotFound } from './errors.ts';
import {
  type Collection,
  collectionPath,
  keyIn,
  keyOf,
  type ObjectKey,
  objectPath,
  reconciledVersionOf,
} from './object-key.ts';

export const locate = async ({ discovery }: Cluster, ref: JsonObject, home?: string): Promise<ObjectKey | undefined> =>
  keyIn(ref, await discovery.byKind(asString(ref.apiVersion) ?? '', asString(ref.kind) ?? ''), home);

/** The type in the API version that Crossplane uses for this object, if that is another one. */
async function otherVersionOf(
  { discovery }: Cluster,
  type: ResourceType,
  object: KubeObject,
): Promise<ResourceType | undefined> {
  const apiVersion = reconciledVersionOf(object) ?? type.apiVersion;
  const other = apiVersion === type.apiVersion ? undefined : await discovery.byKind(apiVersion, type.kind);
  return other?.apiVersion === apiVersion ? other : undefined;
}

/** Reads a Claim or XR once, in the API version that Crossplane uses. */
export async function readReconciled(cluster: Cluster, key: ObjectKey, listed?: KubeObject): Promise<KubeObject> {
  const object = listed ?? (await cluster.api.get(objectPath(key)));
  const type = await otherVersionOf(cluster, key.type, object);
  return type ? cluster.api.get(objectPath({ ...key, type })) : object;
}

/** The same for all that a query selects. Nearly all of a kind have one version, so the first object chooses that of the list. */
export async function* listReconciled(
  cluster: Cluster,
  collection: Collection,
  query: Query,
  mayTurn = true,
): AsyncGenerator<KubeObject> {
  const { type, namespace } = collection;
  for await (const { items } of cluster.api.pages(collectionPath(collection), query)) {
    const other = mayTurn && items[0] && (await otherVersionOf(cluster, type, items[0]));
    if (other) return yield* listReconciled(cluster, { type: other, namespace }, query, false);
    mayTurn = false;
    for (const item of items) {
      yield await readReconciled(cluster, keyOf(type, item), item).catch((error) =>
        isNotFound(error) || isForbidden(error) ? item : Promise.reject(error),
      );
    }
  }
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
