import { setMaxListeners } from 'node:events';
import { type KubeObject, metadataOf } from '../../kube/object.ts';
import { asList, asString, isObject, type JsonObject } from '../../util/json.ts';
import { Api, hasCode } from './api.ts';
import { Discovery, type ResourceType } from './discovery.ts';
import type { ConfigOptions } from './kubeconfig.ts';

export interface Cluster {
  api: Api;
  discovery: Discovery;
}

/** Where an object is. A type that is not namespaced ignores `namespace`. */
export interface Address {
  type: ResourceType;
  namespace?: string;
  name: string;
}

export async function connect(options: ConfigOptions, signal: AbortSignal): Promise<Cluster> {
  // The client library is slow to load, and work on files needs none of it.
  const { loadKubeConfig } = await import('./kubeconfig.ts');
  setMaxListeners(0, signal);
  const api = new Api(loadKubeConfig(options), signal);
  return { api, discovery: new Discovery(api) };
}

export function collectionPath({ type, namespace }: Omit<Address, 'name'>): string {
  const scope = type.namespaced && namespace ? `/namespaces/${encodeURIComponent(namespace)}` : '';
  return `/apis/${type.apiVersion}${scope}/${type.plural}`;
}

export const itemsOf = (list: JsonObject): KubeObject[] => asList(list.items).filter(isObject);

export const getObject = (api: Api, address: Address): Promise<KubeObject> =>
  api.get(`${collectionPath(address)}/${encodeURIComponent(address.name)}`);

/** Follows a reference such as `claimRef`. One with no namespace points into that of its holder. */
export async function addressOf(cluster: Cluster, ref: JsonObject, namespace?: string): Promise<Address | undefined> {
  const type = await cluster.discovery.byKind(asString(ref.apiVersion) ?? '', asString(ref.kind) ?? '');
  const name = asString(ref.name);
  return type && name ? { type, name, namespace: asString(ref.namespace) ?? namespace } : undefined;
}

/**
 * The object in the API version that Crossplane uses. Versions can differ in fields and defaults, and the function's
 * digest is of that one.
 */
export async function asReconciled(api: Api, address: Address, object: KubeObject): Promise<KubeObject> {
  const writers = itemsOf({ items: metadataOf(object).managedFields }).filter(
    (entry) => entry.subresource === 'status',
  );
  const [latest] = writers.sort((a, b) => String(b.time).localeCompare(String(a.time)));
  const apiVersion = asString(latest?.apiVersion);
  if (!apiVersion || apiVersion === address.type.apiVersion) return object;
  try {
    return await getObject(api, { ...address, type: { ...address.type, apiVersion } });
  } catch (error) {
    if (hasCode(error, 404)) return object;
    throw error;
  }
}
