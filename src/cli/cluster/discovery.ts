import { groupOf, isBuiltIn } from '../../kube/object.ts';
import { asList, asString, getPath, isObject, type Json, type JsonObject } from '../../util/json.ts';
import type { Api } from './api.ts';
import { hasCode, isTransient } from './errors.ts';
import { versionPath } from './object-key.ts';

export interface ResourceType {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
  /** Every name that kubectl takes for it, in lower case. */
  names: string[];
  categories: string[];
  verbs: string[];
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
    verbs: entry.verbs ? stringsIn(entry.verbs) : ['get', 'list', 'watch'],
  };
}

/** Crossplane puts every Claim and XR into one of these categories. */
export const isCrossplaneType = ({ categories }: ResourceType): boolean =>
  categories.includes('claim') || categories.includes('composite');

export const isClaimType = ({ categories }: ResourceType): boolean => categories.includes('claim');

export const mayBeCrossplaneType = (type: ResourceType): boolean =>
  isCrossplaneType(type) || (type.categories.length === 0 && !isBuiltIn({ apiVersion: type.apiVersion }));

export const isCompositionType = ({ apiVersion, kind }: ResourceType): boolean =>
  kind === 'Composition' && apiVersion.startsWith('apiextensions.crossplane.io/');

/** The types of all groups but the core one, a group's versions in order of preference. */
interface Catalogue {
  types: ResourceType[];
  /** By API version. One broken extension server must not hide the other groups. */
  failures: Map<string, Error>;
}

const oneVersionOfEach = (types: ResourceType[]): ResourceType[] => [
  ...new Map(types.toReversed().map((type) => [qualifiedName(type), type])).values(),
];

export const qualifiedName = ({ plural, apiVersion }: ResourceType): string => `${plural}.${groupOf({ apiVersion })}`;

/** Which types the cluster has. A failure is never remembered, so that the next caller tries again. */
export class Discovery {
  private readonly versions = new Map<string, Promise<ResourceType[]>>();
  private catalogue?: Promise<Catalogue>;

  constructor(private readonly api: Api) {}

  /** In another version if that one is not served. Undefined only if the cluster is known not to have the kind. */
  async byKind(apiVersion: string, kind: string): Promise<ResourceType | undefined> {
    const near = await this.typesIn(apiVersion).catch((error) => {
      // Whether the group is missing or a gateway has answered, the catalogue tells.
      if (hasCode(error, 404) && apiVersion !== 'v1') return [];
      throw error;
    });
    const found = near.find((type) => type.kind === kind);
    if (found) return found;
    const { types, failures } = await this.allGroups();
    const group = groupOf({ apiVersion });
    const others = types.filter((type) => type.kind === kind && type.apiVersion.startsWith(`${group}/`));
    if (failures.has(apiVersion)) throw failures.get(apiVersion);
    return others.find((type) => type.apiVersion === apiVersion) ?? others[0];
  }

  /**
   * For `NAME`, `NAME.GROUP`, `NAME.VERSION.GROUP` or a category: each type that fits, in its preferred version.
   * `failure` says why there may be more.
   */
  async byName(text: string): Promise<{ types: ResourceType[]; failure?: Error }> {
    const [name = '', ...rest] = text.toLowerCase().split('.');
    const qualifier = rest.join('.');
    const { types, failures } = await this.allGroups();
    const fitting = types.filter((type) => {
      const [group, version] = type.apiVersion.split('/');
      const inGroup = !qualifier || `${group}.`.startsWith(`${qualifier}.`) || qualifier === `${version}.${group}`;
      return inGroup && [...type.names, ...type.categories].includes(name);
    });
    const [failure] = failures.values();
    return { types: oneVersionOfEach(fitting), failure };
  }

  /** Every type in its preferred version, and the API versions that are not served. Trouble that may pass is thrown. */
  async all(): Promise<{ types: ResourceType[]; failed: string[] }> {
    const catalogue = await this.allGroups();
    const failures = new Map(catalogue.failures);
    const core = await this.typesOrFailure('v1', failures);
    for (const [apiVersion, error] of failures) {
      // An extension server can be down for good, and a proxy can hide the core group, which no list has promised.
      if (isTransient(error) && !hasCode(error, apiVersion === 'v1' ? 404 : 503)) throw error;
    }
    return { types: oneVersionOfEach([...core, ...catalogue.types]), failed: [...failures.keys()] };
  }

  private typesOrFailure(apiVersion: string, failures: Map<string, Error>): Promise<ResourceType[]> {
    return this.typesIn(apiVersion).catch((error) => {
      failures.set(apiVersion, error);
      return [];
    });
  }

  private typesIn(apiVersion: string): Promise<ResourceType[]> {
    const types = this.versions.get(apiVersion) ?? this.fetchTypes(apiVersion);
    this.versions.set(apiVersion, types);
    types.catch(() => this.versions.delete(apiVersion));
    return types;
  }

  private async fetchTypes(apiVersion: string): Promise<ResourceType[]> {
    const { resources } = await this.api.get(versionPath(apiVersion));
    const types = objectsIn(resources).map((entry) => typeOf(apiVersion, entry));
    return types.filter((type) => !type.plural.includes('/'));
  }

  private async allGroups(): Promise<Catalogue> {
    this.catalogue ??= this.fetchCatalogue();
    let isWhole = false;
    try {
      const catalogue = await this.catalogue;
      isWhole = catalogue.failures.size === 0;
      return catalogue;
    } finally {
      if (!isWhole) this.catalogue = undefined;
    }
  }

  private async fetchCatalogue(): Promise<Catalogue> {
    const { items, groups } = await this.api.get('/apis', {}, AGGREGATED);
    const failures = new Map<string, Error>();
    const types = objectsIn(items).flatMap((group) =>
      objectsIn(group.versions).flatMap(({ version, resources, freshness }) => {
        const apiVersion = `${getPath(group, ['metadata', 'name'])}/${version}`;
        if (freshness === 'Stale' && !resources) failures.set(apiVersion, new Error(`${apiVersion} is unavailable`));
        return objectsIn(resources).map((entry) => typeOf(apiVersion, entry));
      }),
    );
    const versions = objectsIn(groups).flatMap((group) => objectsIn(group.versions));
    const older = versions.map(({ groupVersion }) => this.typesOrFailure(`${groupVersion}`, failures));
    return { types: [...types, ...(await Promise.all(older)).flat()], failures };
  }
}
