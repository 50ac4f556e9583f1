import { isDeepStrictEqual } from 'node:util';
import { type Cluster, type Manifest, sleep } from '../../../testbed/cluster/index.ts';
import { installCrd } from '../harness/install.ts';
import { configMap } from '../kubernetes/manifests.ts';

const GROUP = 'helm.m.crossplane.io';
export const LATER_API_VERSION = `${GROUP}/v1beta1`;

const desiredStateOf = ({ metadata, spec }: Manifest) => [metadata.annotations, metadata.labels, spec];

/** One reconcile. The ConfigMap stands for what the chart installs. */
async function reconcile({ kube, history }: Cluster, seen: Manifest, deployed: Map<string, Manifest>): Promise<void> {
  const release = history.latest(seen);
  const { uid, generation: observedGeneration, annotations } = release.metadata;
  const { values } = release.spec.forProvider;
  const last = deployed.get(uid);
  const isUpToDate = isDeepStrictEqual(values, last?.values);
  const revision = (last?.revision ?? 0) + (isUpToDate ? 0 : 1);
  if (!isUpToDate) {
    await sleep(1000);
    await kube.apply(configMap(annotations['crossplane.io/external-name'], { ...values, version: '1.0.0' }));
    deployed.set(uid, { values, revision });
  }
  // A creation writes annotations, and so brings a second reconcile of itself.
  const synced = isUpToDate || !last;
  const conditions = [
    { type: 'Ready', status: synced ? 'True' : 'False', reason: synced ? 'Available' : 'Unavailable' },
    { type: 'Synced', status: 'True', reason: 'ReconcileSuccess', observedGeneration },
  ].map((condition) => ({ ...condition, lastTransitionTime: release.metadata.creationTimestamp }));
  const releaseDescription = revision > 1 ? 'Upgrade complete' : 'Install complete';
  const status = { synced, conditions, atProvider: { state: 'deployed', revision, releaseDescription } };
  await kube.patch(release, { status }, 'status');
}

/**
 * Imitates provider-helm 1.1 and later, on its namespaced kind. It sets Ready=False before an upgrade, and its own
 * status writes do not wake it, so that stays until something else does.
 */
export async function imitateLaterProvider(cluster: Cluster, releaseCrd: Manifest): Promise<void> {
  const crd = structuredClone(releaseCrd);
  crd.metadata.name = `releases.${GROUP}`;
  Object.assign(crd.spec, { group: GROUP, scope: 'Namespaced' });
  const { status } = crd.spec.versions.find(({ storage }: Manifest) => storage).schema.openAPIV3Schema.properties;
  status.properties.conditions.items.properties.observedGeneration = { type: 'integer' };
  await installCrd(cluster, crd);

  const deployed = new Map<string, Manifest>();
  let queue = Promise.resolve();
  cluster.history.onWrite(({ object }) => {
    if (object.apiVersion !== LATER_API_VERSION) return;
    const before = cluster.history.of(object).at(-2)?.object;
    if (before && isDeepStrictEqual(desiredStateOf(before), desiredStateOf(object))) return;
    queue = queue.then(() => reconcile(cluster, object, deployed));
  });
}
