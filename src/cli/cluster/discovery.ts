import { isBuiltIn } from '../../kube/object.ts';
import { messageOf } from '../../server/log.ts';
import { asList, asString, getPath, isObject, type Json, type JsonObject } from '../../util/json.ts';
import { type Api, hasCode } from './api.ts';

export interface ResourceType {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
  /** Every name that kubectl takes for it, in lower case. */
  names: string[];
  categories: string[];
}

const AGGREGATED = 'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json';

const objectsIn = (list: Json | undefined): JsonObject[] => asList(list).filter(isObject);
const stringsIn = (list: Json | undefined): string[] => asList(list).filter((item) => typeof item === 'string');

/** Reads an entry of either form of discovery, the aggregated one or the older one. */
function typeOf(apiVersion: string, entry: JsonObject): ResourceType {
  const kind = asString(entry.kind ?? getPath(entry, ['responseKind', 'kind'])) ?? '';
  const plural = asString(entry.name ?? entry.resource) ?? '';
  const singular = entry.singularName ?? entry.singularResource ?? null;
  return {
    apiVersion,
    kind,
    plural,
    namespaced: entry.namespaced === true || entry.scope === 'Namespaced',
    names: stringsIn([kind.toLowerCase(), plural, singular, ...asList(entry.shortNames)]),
    categories: stringsIn(entry.categories),
  };
}

/** Crossplane puts every Claim and XR into one of these categories. */
export const isCrossplaneType = ({ categories }: ResourceType): boolean =>
  categories.includes('claim') || categories.includes('composite');

export const mayBeCrossplaneType = (type: ResourceType): boolean =>
  isCrossplaneType(type) || (type.categories.length === 0 && !isBuiltIn({ apiVersion: type.apiVersion }));

export class Discovery {
  private readonly versions = new Map<string, Promise<ResourceType[]>>();
  private everything?: Promise<ResourceType[]>;
  /** Why `byName` could not see into some group, if it could not. */
  failure?: string;

  constructor(private readonly api: Api) {}

  /** Undefined for Kubernetes' own kinds and for those that the cluster does not have. */
  async byKind(apiVersion: string, kind: string): Promise<ResourceType | undefined> {
    if (isBuiltIn({ apiVersion })) return undefined;
    const fits = (type: ResourceType) => type.apiVersion === apiVersion && type.kind === kind;
    // kubectl needs only the aggregated list, so a server that offers no other has to do here too.
    return (await this.typesIn(apiVersion)).find(fits) ?? (await this.allTypes().catch(() => [])).find(fits);
  }

  /** For `NAME`, `NAME.GROUP`, `NAME.VERSION.GROUP` or a category: each type that fits, in its preferred version. */
  async byName(text: string): Promise<ResourceType[]> {
    const [name = '', ...rest] = text.toLowerCase().split('.');
    const qualifier = rest.join('.');
    const found = new Map<string, ResourceType>();
    for (const type of await this.allTypes()) {
      const [group, version] = type.apiVersion.split('/');
      const inGroup = !qualifier || `${group}.`.startsWith(`${qualifier}.`) || qualifier === `${version}.${group}`;
      const key = `${type.plural}.${group}`;
      if (inGroup && [...type.names, ...type.categories].includes(name) && !found.has(key)) found.set(key, type);
    }
    return [...found.values()];
  }

  private typesIn(apiVersion: string): Promise<ResourceType[]> {
    const types = this.versions.get(apiVersion) ?? this.fetchTypes(apiVersion);
    this.versions.set(apiVersion, types);
    // A failure is not remembered, so that the next caller tries again.
    types.catch(() => this.versions.delete(apiVersion));
    return types;
  }

  private async fetchTypes(apiVersion: string): Promise<ResourceType[]> {
    if (isBuiltIn({ apiVersion })) return [];
    try {
      const { resources } = await this.api.get(`/apis/${apiVersion.split('/').map(encodeURIComponent).join('/')}`);
      const types = objectsIn(resources).map((entry) => typeOf(apiVersion, entry));
      return types.filter((type) => !type.plural.includes('/'));
    } catch (error) {
      if (hasCode(error, 404)) return [];
      throw error;
    }
  }

  private allTypes(): Promise<ResourceType[]> {
    this.everything ??= this.fetchAllTypes();
    return this.everything;
  }

  /** Both forms list a group's versions in order of preference. */
  private async fetchAllTypes(): Promise<ResourceType[]> {
    const { items, groups } = await this.api.get('/apis', {}, AGGREGATED);
    const types = objectsIn(items).flatMap((group) =>
      objectsIn(group.versions).flatMap(({ version, resources }) =>
        objectsIn(resources).map((entry) => typeOf(`${getPath(group, ['metadata', 'name'])}/${version}`, entry)),
      ),
    );
    const versions = objectsIn(groups).flatMap((group) => objectsIn(group.versions));
    // One broken extension server must not hide the other groups.
    const older = await Promise.all(
      versions.map(({ groupVersion }) =>
        this.typesIn(`${groupVersion}`).catch((error) => {
          this.failure = `the types of ${groupVersion} cannot be listed: ${messageOf(error)}`;
          return [];
        }),
      ),
    );
    return [...types, ...older.flat()];
  }
}
