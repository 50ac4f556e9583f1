import type { Cluster, Manifest } from '../../../testbed/cluster/index.ts';
import { tool } from '../../../testbed/tools/index.ts';
import { configure, installCrd, readCrds } from '../harness/install.ts';
import type { World } from '../harness/play.ts';
import { startWorkloads } from './controllers.ts';
import { clusterTruth } from './truth.ts';

export async function startProviderKubernetes(cluster: Cluster): Promise<World> {
  for (const crd of readCrds(await tool('crds-kubernetes'))) await installCrd(cluster, crd);
  await configure(cluster, 'kubernetes.crossplane.io/v1alpha1', 'ProviderConfig');
  await configure(cluster, 'kubernetes.m.crossplane.io/v1alpha1', 'ClusterProviderConfig');
  await startWorkloads(cluster);
  await cluster.allowCrossplane('statefulsets.apps', 'jobs.batch');
  const flags = ['--certs-dir=', '--metrics-bind-address=0', '--health-probe-bind-addr=0'];
  const command = [await tool('provider-kubernetes'), ...flags];
  cluster.processes.start('provider-kubernetes', command, { KUBECONFIG: cluster.kubeconfig });
  return { truthOf: clusterTruth };
}

export const wrapped = (manifest: Manifest, spec?: Manifest): Manifest => ({
  apiVersion: 'kubernetes.crossplane.io/v1alpha2',
  kind: 'Object',
  spec: { forProvider: { manifest }, ...spec },
});
