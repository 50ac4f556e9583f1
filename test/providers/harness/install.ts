import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { type Cluster, conditionOf, type Manifest, until } from '../../../testbed/cluster/index.ts';

export const readCrds = (directory: string): Manifest[] =>
  readdirSync(directory)
    .filter((file) => file.endsWith('.yaml'))
    .map((file) => parse(readFileSync(join(directory, file), 'utf8')));

/** Serves only the stored version, which needs no conversion webhook, and records the writes to managed kinds. */
export async function installCrd({ kube, history }: Cluster, crd: Manifest): Promise<void> {
  const stored = crd.spec.versions.find(({ storage }: Manifest) => storage);
  await kube.apply({ ...crd, spec: { ...crd.spec, versions: [stored], conversion: undefined } });
  await until(crd.metadata.name, async () => conditionOf(await kube.get(crd), 'Established')?.status === 'True');
  const { kind, categories } = crd.spec.names;
  if (categories?.includes('managed')) await history.watch(`${crd.spec.group}/${stored.name}`, kind);
}

/** A provider's configuration named `default`, which leads to the test's own cluster. */
export async function configure({ kube, kubeconfig }: Cluster, apiVersion: string, kind: string): Promise<Manifest> {
  const metadata = { name: 'kubeconfig', namespace: 'crossplane-system' };
  await kube.apply({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata,
    data: { config: readFileSync(kubeconfig, 'base64') },
  });
  const credentials = { source: 'Secret', secretRef: { ...metadata, key: 'config' } };
  return kube.apply({ apiVersion, kind, metadata: { name: 'default' }, spec: { credentials } });
}
