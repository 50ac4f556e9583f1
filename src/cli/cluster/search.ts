import type { KubeObject } from '../../kube/object.ts';
import type { Cluster } from './cluster.ts';
import { isCrossplaneType, qualifiedName, type ResourceType } from './discovery.ts';
import { hasCode, isForbidden, isNotFound } from './errors.ts';
import { collectionPath, keyOf, type ObjectKey, withoutFieldSets } from './object-key.ts';

const METADATA_ONLY = 'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json';

export interface Search {
  /** Of each object, only the metadata. */
  found: { key: ObjectKey; object: KubeObject }[];
  /** The types of XRs and managed resources that the user may not list. */
  closed: string[];
  /** Any other types that could not be searched. */
  skipped: string[];
}

const isComposedType = (type: ResourceType): boolean =>
  type.categories.includes('managed') || (isCrossplaneType(type) && !type.categories.includes('claim'));

/** Lists every type once for the objects that have some labels: in one namespace, or else in the whole cluster. */
export async function search({ api, discovery }: Cluster, labelSelector: string, namespace?: string): Promise<Search> {
  const { types, failed } = await discovery.all();
  const result: Search = { found: [], closed: [], skipped: failed };
  const listable = types.filter((type) => type.verbs.includes('list') && (type.namespaced || !namespace));
  const lists = listable.map(async (type) => {
    const take = (object: KubeObject) =>
      result.found.push({ key: keyOf(type, object), object: withoutFieldSets(object) });
    try {
      await api.list(collectionPath({ type, namespace }), { labelSelector }, take, METADATA_ONLY);
    } catch (error) {
      // An extension server that is down for good must not end every search.
      const isLasting = isForbidden(error) || (!isComposedType(type) && hasCode(error, 400, 405, 503));
      if (isLasting) (isComposedType(type) ? result.closed : result.skipped).push(qualifiedName(type));
      else if (!isNotFound(error)) throw error;
    }
  });
  for (const outcome of await Promise.allSettled(lists)) if (outcome.status === 'rejected') throw outcome.reason;
  return result;
}
