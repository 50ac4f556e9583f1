import { type KubeObject, nameOf, specOf } from '../../kube/object.ts';
import { asList, asObject, asString, getPath, isObject } from '../../util/json.ts';
import { COMPOSITION_NAME, type Revision, type Revisions, revisionOf, revisionsOf } from '../assess/revisions.ts';
import { compositionNameOf } from '../assess/rollout.ts';
import type { Query } from '../cluster/api.ts';
import { collectionPath, withoutFieldSets } from '../cluster/object-key.ts';
import type { ListMirror } from './list-mirror.ts';
import type { LiveCluster } from './live-cluster.ts';
import { ifAllowed } from './mirror.ts';

const apiVersion = 'apiextensions.crossplane.io/v1';
/** Revisions pile up, so those of all Compositions are listed only for a wait that needs several. */
const MOST_SELECTORS = 2;

/** Follows Compositions, with their revisions and their XRs. */
export class Compositions {
  private readonly revisions = new Map<string, ListMirror<Revision>>();
  private readonly xrs = new Map<string, ListMirror<KubeObject>>();

  /** `awaited` names the Compositions whose XRs will be asked for. The XRs of others take no memory. */
  constructor(
    private readonly live: LiveCluster,
    private readonly awaited: string[],
  ) {}

  /** Undefined if the cluster has no revisions at all. Throws OutOfReach for a user who may not list them. */
  revisionsOf(name: string): Revisions | undefined {
    const type = this.live.typeOf({ apiVersion, kind: 'CompositionRevision' });
    if (!type) return undefined;
    const id = this.revisions.has(name) || this.revisions.size < MOST_SELECTORS ? name : '';
    const query: Query = id ? { labelSelector: `${COMPOSITION_NAME}=${name}` } : {};
    const mirror = this.revisions.get(id) ?? this.live.follow(type, query, revisionOf);
    this.revisions.set(id, mirror);
    const revisions = mirror.all();
    const composition = ifAllowed(() => this.get('Composition', name));
    return revisionsOf(name, composition, revisions);
  }

  /** For a user who may get but not list: one revision, and whether the Composition has moved on from it. */
  onlyRevision(name: string, revisionName: string): Revisions | undefined {
    const [composition, revision] = [this.get('Composition', name), this.get('CompositionRevision', revisionName)];
    return composition && revision && { ...revisionsOf(name, composition, [revisionOf(revision)]), isPartial: true };
  }

  /** The XRs that use the Composition, and those of its type that have yet to choose one. */
  xrsOf(composition: KubeObject): KubeObject[] {
    const type = this.live.typeOf(asObject(specOf(composition).compositeTypeRef) ?? {});
    if (!type) return [];
    const keep = (xr: KubeObject) => (this.awaited.some((name) => mayUse(xr, name)) ? withoutFieldSets(xr) : undefined);
    const path = collectionPath({ type });
    const mirror = this.xrs.get(path) ?? this.live.follow(type, {}, keep);
    this.xrs.set(path, mirror);
    return mirror.all().filter((xr) => mayUse(xr, nameOf(composition)));
  }

  /** The Functions that the pipeline names. Throws OutOfReach for a user who may not read them. */
  functionsOf(composition: KubeObject): KubeObject[] {
    const names = asList(specOf(composition).pipeline).flatMap(
      (step) => asString(getPath(step, ['functionRef', 'name'])) ?? [],
    );
    return names.map((name) => this.get('Function', name, 'pkg.crossplane.io/v1')).filter(isObject);
  }

  private get(kind: string, name: string, version = apiVersion): KubeObject | undefined {
    const key = this.live.locate({ apiVersion: version, kind, name });
    return key && this.live.get(key);
  }
}

const mayUse = (xr: KubeObject, composition?: string): boolean =>
  (compositionNameOf(xr) ?? composition) === composition;
