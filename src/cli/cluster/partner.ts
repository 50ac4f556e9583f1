import { type KubeObject, namespaceOf } from '../../kube/object.ts';
import { partnerRefOf } from '../standing/subject.ts';
import { hasCode } from './api.ts';
import { addressOf, asReconciled, type Cluster, getObject } from './cluster.ts';
import type { Target } from './targets.ts';

/** A Claim's XR or an XR's Claim. Undefined if there is none, or the user may not read it. */
export async function readPartner(cluster: Cluster, object: KubeObject): Promise<Target | undefined> {
  const ref = partnerRefOf(object);
  try {
    const address = ref && (await addressOf(cluster, ref, namespaceOf(object)));
    if (!address) return undefined;
    return { address, object: await asReconciled(cluster.api, address, await getObject(cluster.api, address)) };
  } catch (error) {
    if (hasCode(error, 403, 404)) return undefined;
    throw error;
  }
}
