import {
  annotationsOf,
  groupOf,
  type KubeObject,
  labelsOf,
  metadataOf,
  namespaceOf,
  specOf,
  statusOf,
} from '../../kube/object.ts';
import { messageOf } from '../../server/log.ts';
import { asString, filterKeys, type JsonObject } from '../../util/json.ts';
import { claimRefOf, feedbackOf, type Pair, refTo, xrRefOf } from '../assess/pair.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { isClaimType, qualifiedName, type ResourceType } from '../cluster/discovery.ts';
import { ApiError, hasCode, isNotFound } from '../cluster/errors.ts';
import { withoutFieldSets } from '../cluster/object-key.ts';
import { listReconciled } from '../cluster/read.ts';

export interface Scope {
  types: ResourceType[];
  selector?: string;
  /** Undefined for all. A cluster-scoped XR belongs to the namespace of the Claim above it. */
  namespace?: string;
  /** Whether to include the cluster-scoped XRs that have no Claim above them. */
  hasClusterScoped: boolean;
}

/** A kind that could not be listed. */
export interface Unread {
  type: string;
  message: string;
}

const kindIn = (ref: JsonObject): string => `${groupOf(ref)}/${ref.kind}`;
const nameIn = (ref: JsonObject): string => `${kindIn(ref)}/${ref.name}`;

/** As much of an XR as a verdict needs. Its intent is its Claim's, so most of its spec can go. */
function slim(xr: KubeObject): KubeObject {
  const feedback = feedbackOf(xr);
  const resources = feedback?.resources.filter((one) => one.phase !== 'Applied' || one.drift);
  const annotations = filterKeys(annotationsOf(xr), (key) => key === 'crossplane.io/paused');
  return {
    ...xr,
    metadata: { ...metadataOf(withoutFieldSets(xr)), annotations, labels: undefined },
    spec: filterKeys(specOf(xr), (key) => key === 'claimRef' || key.startsWith('composition')),
    status: {
      conditions: statusOf(xr).conditions,
      feedback: feedback && { ...feedback, resources, memory: undefined },
    },
  };
}

/**
 * Goes through the Claims and XRs of a scope, with one list for each kind. A Claim and its XR come as one pair. Only an
 * XR that waits for its Claim to be listed is held in memory.
 */
export class Survey {
  readonly unread: Unread[] = [];
  private readonly bound = new Map<string, KubeObject>();
  private readonly listed = new Set<string>();
  private readonly asked: Set<string>;

  constructor(
    private readonly cluster: Cluster,
    private readonly scope: Scope,
    private readonly visit: (pair: Pair) => void,
  ) {
    this.asked = new Set(scope.types.map(({ apiVersion, kind }) => kindIn({ apiVersion, kind })));
  }

  async run(): Promise<void> {
    const { types } = this.scope;
    for (const type of types.filter((one) => !isClaimType(one))) await this.list(type);
    for (const type of types.filter(isClaimType)) await this.list(type);
    for (const xr of this.bound.values()) if (this.isAsked(xr)) await this.listKindOf(claimRefOf(xr) ?? {});
    // Their Claims are gone, or out of the user's reach.
    for (const xr of this.bound.values()) if (this.isAsked(xr)) this.visit({ object: xr });
  }

  private isAsked(ref: JsonObject): boolean {
    return this.asked.has(kindIn(ref));
  }

  private async listKindOf(ref: JsonObject): Promise<void> {
    if (this.listed.has(kindIn(ref))) return;
    this.listed.add(kindIn(ref));
    const type = await this.cluster.discovery.byKind(`${ref.apiVersion}`, `${ref.kind}`);
    if (type) await this.list(type);
  }

  private async list(type: ResourceType): Promise<void> {
    const ref = { apiVersion: type.apiVersion, kind: type.kind };
    const { namespace, selector } = this.scope;
    this.listed.add(kindIn(ref));
    const objects = listReconciled(
      this.cluster,
      { type, namespace },
      selector && this.isAsked(ref) ? { labelSelector: selector } : {},
    );
    try {
      for await (const object of objects) {
        if (isClaimType(type)) await this.takeClaim(object);
        else this.takeXr(object);
      }
    } catch (error) {
      // A kind that is refused, or whose conversion webhook is down, must not hide the others. A bad selector is the user's.
      if (!(error instanceof ApiError) || hasCode(error, 400, 401, 410)) throw error;
      if (!isNotFound(error)) this.unread.push({ type: qualifiedName(type), message: messageOf(error) });
    }
  }

  private takeXr(xr: KubeObject): void {
    const { namespace, hasClusterScoped } = this.scope;
    const home =
      namespaceOf(xr) ?? asString(claimRefOf(xr)?.namespace ?? labelsOf(xr)['crossplane.io/claim-namespace']);
    if (home ? home !== (namespace ?? home) : !hasClusterScoped) return;
    if (claimRefOf(xr)) this.bound.set(nameIn(refTo(xr)), slim(xr));
    else if (this.isAsked(xr)) this.visit({ object: xr });
  }

  private async takeClaim(claim: KubeObject): Promise<void> {
    const ref = xrRefOf(claim);
    if (ref) await this.listKindOf(ref);
    const xr = ref && this.bound.get(nameIn(ref));
    if (ref) this.bound.delete(nameIn(ref));
    if (this.isAsked(claim)) this.visit({ object: claim, partner: xr });
    else if (xr && this.isAsked(xr)) this.visit({ object: xr, partner: claim });
  }
}
