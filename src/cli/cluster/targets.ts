import { apiVersionOf, isBuiltIn, type KubeObject, kindOf, nameOf, namespaceOf } from '../../kube/object.ts';
import { errorAt, type Manifest } from '../files/manifests.ts';
import type { Cluster } from './cluster.ts';
import {
  isCompositionType,
  isCrossplaneType,
  mayBeCrossplaneType,
  qualifiedName,
  type ResourceType,
} from './discovery.ts';
import { isTransient } from './errors.ts';
import {
  type Collection,
  collectionPath,
  identityOf,
  keyOf,
  labelOf,
  type ObjectKey,
  withoutFieldSets,
} from './object-key.ts';
import type { Selection } from './selection.ts';

/** An object that the user asks about. */
export interface Target {
  key: ObjectKey;
  /** If a file names it: the object as the file has it. */
  file?: KubeObject;
  /** If a list has found it: the object, and the version of that list. */
  listed?: { object: KubeObject; version?: string };
}

/** Keeps what Crossplane marks as Claims and XRs; failing those, Compositions, or what discovery does not rule out. */
function relevant<T extends { type: ResourceType }>(items: T[]): T[] {
  const choices = [isCrossplaneType, isCompositionType, mayBeCrossplaneType];
  return choices.map((fits) => items.filter(({ type }) => fits(type))).find((found) => found.length > 0) ?? [];
}

export async function typesNamed({ discovery }: Cluster, text: string): Promise<[ResourceType, ...ResourceType[]]> {
  const { types, failure } = await discovery.byName(text);
  const [first, ...others] = relevant(types.map((type) => ({ type }))).map(({ type }) => type);
  if (first) return [first, ...others];
  if (isTransient(failure)) throw failure;
  const doubt = failure ? `, but some types cannot be listed: ${failure.message}` : '.';
  throw new Error(`the cluster shows no Claim or XR type named "${text}"${doubt}`);
}

async function keysNamed(cluster: Cluster, { named }: Selection, namespace: string): Promise<ObjectKey[]> {
  const keys = named.map(async ({ type: text, name }) => {
    const types = await typesNamed(cluster, text);
    if (types.length > 1) throw new Error(`"${text}" is ambiguous. Write ${types.map(qualifiedName).join(' or ')}.`);
    return { type: types[0], name, namespace };
  });
  return Promise.all(keys);
}

/** Files often hold other objects too, such as a Namespace or a Secret. Those are passed over. */
async function targetsInFiles(
  cluster: Cluster,
  { manifests, namespace: flag }: Selection,
  choose = relevant,
): Promise<Target[]> {
  const known: { type: ResourceType; manifest: Manifest }[] = [];
  for (const manifest of manifests) {
    const [apiVersion, kind] = [apiVersionOf(manifest.object), kindOf(manifest.object)];
    if (!apiVersion && kind && nameOf(manifest.object)) throw errorAt(manifest, `this ${kind} has no apiVersion.`);
    if (isBuiltIn(manifest.object)) continue;
    const type = await cluster.discovery.byKind(apiVersion, kind);
    if (!type) throw errorAt(manifest, `the cluster has no kind ${kind} in ${apiVersion}.`);
    known.push({ type, manifest });
  }
  return choose(known).map(({ type, manifest }) => {
    const [name, own] = [nameOf(manifest.object), namespaceOf(manifest.object)];
    if (!name) throw errorAt(manifest, `this ${type.kind} has no metadata.name.`);
    if (type.namespaced && flag && own && own !== flag) {
      throw errorAt(manifest, `${name} is in namespace ${own}, but -n says ${flag}.`);
    }
    return { key: { type, name, namespace: own || flag || cluster.defaultNamespace }, file: manifest.object };
  });
}

export const compositionsInFiles = (cluster: Cluster, selection: Selection): Promise<Target[]> =>
  targetsInFiles(cluster, selection, (known) => known.filter(({ type }) => isCompositionType(type)));

/** Where a selector is applied. */
export async function collectionsOf(cluster: Cluster, { labelled, namespace }: Selection): Promise<Collection[]> {
  const types = await Promise.all(labelled?.types.map((text) => typesNamed(cluster, text)) ?? []);
  const unique = new Map(types.flat().map((type) => [qualifiedName(type), type]));
  const scope = labelled?.allNamespaces ? undefined : namespace || cluster.defaultNamespace;
  return [...unique.values()].map((type) => ({ type, namespace: scope }));
}

async function list({ api }: Cluster, collection: Collection, labelSelector: string): Promise<Target[]> {
  const objects: KubeObject[] = [];
  const version = await api.list(collectionPath(collection), { labelSelector }, (item) => {
    objects.push(withoutFieldSets(item));
  });
  return objects.map((object) => ({ key: keyOf(collection.type, object), listed: { object, version } }));
}

export async function findTargets(cluster: Cluster, selection: Selection): Promise<Target[]> {
  const { labelled } = selection;
  if (labelled) {
    const collections = await collectionsOf(cluster, selection);
    return (await Promise.all(collections.map((one) => list(cluster, one, labelled.selector)))).flat();
  }
  const named = await keysNamed(cluster, selection, selection.namespace || cluster.defaultNamespace);
  const targets: Target[] = [...named.map((key) => ({ key })), ...(await targetsInFiles(cluster, selection))];
  return [...new Map(targets.map((target) => [identityOf(target.key), target])).values()];
}

/** Finding no object is an error, as a script would take it for success. */
export function nothingFound({ defaultNamespace }: Cluster, { labelled, namespace }: Selection): Error {
  if (!labelled) return new Error('the files hold no Claim or XR.');
  const where = labelled.allNamespaces ? 'any namespace' : `namespace ${namespace || defaultNamespace}`;
  return new Error(`no ${labelled.types.join(' or ')} matches ${labelled.selector} in ${where}.`);
}

export const notFound = (key: ObjectKey): Error =>
  new Error(`${labelOf(key)} is not found${key.type.namespaced ? ` in namespace ${key.namespace}` : ''}.`);
