import { TEMPLATING } from '../../../testbed/cluster/crossplane.ts';
import { type Cluster, type Manifest, until } from '../../../testbed/cluster/index.ts';
import { tool } from '../../../testbed/tools/index.ts';
import { configure, installCrd, readCrds } from '../harness/install.ts';
import type { Story } from '../harness/story.ts';
import { startWorkloads } from '../kubernetes/controllers.ts';
import { clusterTruth } from '../kubernetes/truth.ts';
import { imitateLaterProvider } from './later-provider.ts';
import { serveCharts } from './repository.ts';

export type Helm = Awaited<ReturnType<typeof startProviderHelm>>;

/** It exits unless it gets port 8080 for its metrics. The templating function takes that too, but can do without. */
async function startProvider({ processes, crossplane, kube, kubeconfig }: Cluster, config: Manifest): Promise<void> {
  await processes.kill(TEMPLATING);
  processes.start('provider-helm', [await tool('provider-helm')], { KUBECONFIG: kubeconfig });
  await until('provider-helm to start', async () => {
    processes.assertAlive();
    return (await kube.get(config)).metadata.finalizers;
  });
  await crossplane.startFunction(TEMPLATING);
}

export async function startProviderHelm(cluster: Cluster) {
  const crds = readCrds(await tool('crds-helm'));
  for (const crd of crds) await installCrd(cluster, crd);
  await imitateLaterProvider(cluster, crds.find(({ spec }) => spec.names.kind === 'Release') as Manifest);
  const config = await configure(cluster, 'helm.crossplane.io/v1beta1', 'ProviderConfig');
  await startWorkloads(cluster);
  const { chart, stop } = await serveCharts(cluster.processes.directory);
  await startProvider(cluster, config);

  const release = (story: Story, forProvider: Manifest, spec?: Manifest) => ({
    release: {
      apiVersion: 'helm.crossplane.io/v1beta1',
      kind: 'Release',
      metadata: { annotations: { 'crossplane.io/external-name': story.name } },
      spec: { forProvider: { chart, namespace: 'default', ...forProvider }, ...spec },
    },
  });
  return { chart, release, stop, truthOf: clusterTruth };
}

/** The fact that the chart's ConfigMap has this colour. */
export const showing = (colour: string, version = '1.0.0') => ({ data: { colour, version } });

/** The fact that Helm has deployed this colour, as this revision. */
export const deployed = (colour: string, revision: number, version?: string) => ({
  ...showing(colour, version),
  release: 'deployed',
  revision,
});
