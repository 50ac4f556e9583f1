import type { KubeObject } from '../../kube/object.ts';
import { COMPOSITION_NAME, type Revision, type Revisions, revisionOf, revisionsOf } from '../assess/revisions.ts';
import type { Query } from '../cluster/api.ts';
import type { ListMirror } from './list-mirror.ts';
import type { LiveCluster } from './live-cluster.ts';
import { ifAllowed } from './mirror.ts';

const apiVersion = 'apiextensions.crossplane.io/v1';
/** Revisions pile up, so those of all Compositions are listed only for a wait that needs several. */
const MOST_SELECTORS = 2;

/** Follows Compositions and their revisions. */
export class Compositions {
  private readonly mirrors = new Map<string, ListMirror<Revision>>();

  constructor(private readonly live: LiveCluster) {}

  /** Undefined if the cluster has no revisions at all. Throws OutOfReach for a user who may not list them. */
  revisionsOf(name: string): Revisions | undefined {
    const type = this.live.typeOf({ apiVersion, kind: 'CompositionRevision' });
    if (!type) return undefined;
    const id = this.mirrors.has(name) || this.mirrors.size < MOST_SELECTORS ? name : '';
    const query: Query = id ? { labelSelector: `${COMPOSITION_NAME}=${name}` } : {};
    const mirror = this.mirrors.get(id) ?? this.live.follow(type, query, revisionOf);
    this.mirrors.set(id, mirror);
    const revisions = mirror.all();
    return revisionsOf(
      name,
      ifAllowed(() => this.composition(name)),
      revisions,
    );
  }

  private composition(name: string): KubeObject | undefined {
    const key = this.live.locate({ apiVersion, kind: 'Composition', name });
    return key && this.live.get(key);
  }
}
