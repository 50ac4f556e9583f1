import { apiVersionOf, groupOf, isBuiltIn, type KubeObject, kindOf, nameOf, namespaceOf } from '../../kube/object.ts';
import { errorAt, type Manifest } from '../files/manifests.ts';
import { hasCode } from './api.ts';
import { type Address, asReconciled, type Cluster, collectionPath, getObject, itemsOf } from './cluster.ts';
import { isCrossplaneType, mayBeCrossplaneType, type ResourceType } from './discovery.ts';
import type { ConfigOptions } from './kubeconfig.ts';

export interface TargetOptions extends ConfigOptions {
  namespace?: string;
  selector?: string;
  filename?: string[];
  output?: 'json';
}

export interface Target {
  address: Address;
  object: KubeObject;
}

/** The objects that a command line asks for. */
export interface Selection {
  named: { type: string; name: string }[];
  labelled?: { types: string[]; selector: string };
  manifests: Manifest[];
  namespace?: string;
}

function parseNames(words: string[]): Selection['named'] {
  const [first = '', ...rest] = words;
  const spelledOut = first.includes('/') || rest.length === 0 ? words : rest.map((name) => `${first}/${name}`);
  return spelledOut.map((word) => {
    const [type, name, extra] = word.split('/');
    if (!type || !name || extra !== undefined) throw new Error(`"${word}" is not TYPE/NAME, such as database/orders.`);
    return { type, name };
  });
}

export function selectionOf(words: string[], options: TargetOptions, manifests: Manifest[]): Selection {
  const { namespace, selector, filename } = options;
  if (selector !== undefined) {
    const [types = '', extra] = words;
    if (!types || types.includes('/') || extra || filename) {
      throw new Error('-l goes with one TYPE and no names or files, as in: database -l team=shop');
    }
    return { named: [], labelled: { types: types.split(','), selector }, manifests, namespace };
  }
  if (words.length === 0 && !filename) throw new Error('name an object: TYPE/NAME, TYPE -l SELECTOR or -f FILE.');
  return { named: parseNames(words), manifests, namespace };
}

/** Keeps what Crossplane marks as Claims and XRs; if there are none, what discovery does not rule out. */
function claimsAndXrs<T extends { type: ResourceType }>(items: T[]): T[] {
  const certain = items.filter(({ type }) => isCrossplaneType(type));
  return certain.length > 0 ? certain : items.filter(({ type }) => mayBeCrossplaneType(type));
}

async function typesNamed({ discovery }: Cluster, text: string): Promise<[ResourceType, ...ResourceType[]]> {
  const candidates = (await discovery.byName(text)).map((type) => ({ type }));
  const [first, ...others] = claimsAndXrs(candidates).map(({ type }) => type);
  if (first) return [first, ...others];
  const doubt = discovery.failure ? `, but ${discovery.failure}` : '.';
  throw new Error(`the cluster shows no Claim or XR type named "${text}"${doubt}`);
}

async function addressNamed(cluster: Cluster, text: string, name: string, namespace: string): Promise<Address> {
  const types = await typesNamed(cluster, text);
  const choices = types.map((type) => `${type.plural}.${groupOf({ apiVersion: type.apiVersion })}`);
  if (types.length > 1) throw new Error(`"${text}" is ambiguous. Write ${choices.join(' or ')}.`);
  return { type: types[0], name, namespace };
}

/** Files often hold other objects too, such as a Namespace or a Secret. Those are passed over. */
async function addressesIn(cluster: Cluster, { manifests, namespace: flag }: Selection): Promise<Address[]> {
  const known: { type: ResourceType; manifest: Manifest }[] = [];
  for (const manifest of manifests) {
    const [apiVersion, kind] = [apiVersionOf(manifest.object), kindOf(manifest.object)];
    if (!apiVersion && kind && nameOf(manifest.object)) throw errorAt(manifest, `this ${kind} has no apiVersion.`);
    const type = await cluster.discovery.byKind(apiVersion, kind);
    if (type) known.push({ type, manifest });
    else if (!isBuiltIn(manifest.object)) throw errorAt(manifest, `the cluster has no kind ${kind} in ${apiVersion}.`);
  }
  return claimsAndXrs(known).map(({ type, manifest }) => {
    const [name, own] = [nameOf(manifest.object), namespaceOf(manifest.object)];
    if (!name) throw errorAt(manifest, `this ${type.kind} has no metadata.name.`);
    if (type.namespaced && flag && own && own !== flag) {
      throw errorAt(manifest, `${name} is in namespace ${own}, but -n says ${flag}.`);
    }
    return { type, name, namespace: own || flag || cluster.api.defaultNamespace };
  });
}

async function read({ api }: Cluster, address: Address): Promise<Target> {
  try {
    return { address, object: await getObject(api, address) };
  } catch (error) {
    if (!hasCode(error, 404)) throw error;
    const where = address.type.namespaced ? ` in namespace ${address.namespace}` : '';
    throw new Error(`${labelOf(address)} is not found${where}.`);
  }
}

async function list(cluster: Cluster, text: string, labelSelector: string, namespace: string): Promise<Target[]> {
  const lists = (await typesNamed(cluster, text)).map(async (type) => {
    const objects = itemsOf(await cluster.api.get(collectionPath({ type, namespace }), { labelSelector }));
    return objects.map((object) => ({ address: { type, namespace, name: nameOf(object) ?? '' }, object }));
  });
  return (await Promise.all(lists)).flat();
}

export const labelOf = ({ type, name }: Address): string => `${type.kind.toLowerCase()}/${name}`;

/** Reads the selected objects. Finding none is an error, as a script would take it for success. */
export async function findTargets(cluster: Cluster, selection: Selection): Promise<Target[]> {
  const { named, labelled } = selection;
  const namespace = selection.namespace || cluster.api.defaultNamespace;
  const addresses = await Promise.all(named.map(({ type, name }) => addressNamed(cluster, type, name, namespace)));
  addresses.push(...(await addressesIn(cluster, selection)));
  const found = await Promise.all([
    ...addresses.map((address) => read(cluster, address)),
    ...(labelled?.types.map((type) => list(cluster, type, labelled.selector, namespace)) ?? []),
  ]);
  const unique = new Map(found.flat().map((one) => [`${collectionPath(one.address)}/${one.address.name}`, one]));
  if (unique.size === 0) {
    throw new Error(
      labelled
        ? `no ${labelled.types.join(' or ')} matches ${labelled.selector} in namespace ${namespace}.`
        : 'the files hold no Claim or XR.',
    );
  }
  return Promise.all(
    [...unique.values()].map(async ({ address, object }) => ({
      address,
      object: await asReconciled(cluster.api, address, object),
    })),
  );
}
