import type { Cluster, Manifest } from '../../../testbed/cluster/index.ts';
import { tool } from '../../../testbed/tools/index.ts';
import { installCrd, readCrds } from '../harness/install.ts';
import type { Story } from '../harness/story.ts';
import { ADMIN, startPostgres } from './postgres.ts';
import { startProxy } from './proxy.ts';
import { catalogueOf } from './truth.ts';

const API_VERSION = 'postgresql.sql.crossplane.io/v1alpha1';
export const NAMESPACED_API_VERSION = 'postgresql.sql.m.crossplane.io/v1alpha1';

export type Sql = Awaited<ReturnType<typeof startProviderSql>>;

/** The writes to a kind are recorded if it is in the category `managed`. */
function unwatchedUnlessUsed(crd: Manifest): Manifest {
  if (/^(roles|databases|grants)\.postgresql\./.test(crd.metadata.name)) return crd;
  return { ...crd, spec: { ...crd.spec, names: { ...crd.spec.names, categories: undefined } } };
}

export async function startProviderSql(cluster: Cluster) {
  const { kube, kubeconfig, processes } = cluster;
  // The provider does not start without the kinds of the other databases.
  await Promise.all(readCrds(await tool('crds-sql')).map((crd) => installCrd(cluster, unwatchedUnlessUsed(crd))));
  const { port, query } = await startPostgres(processes);
  const { read, truthOf } = catalogueOf(query);

  /** Gives the provider a configuration of this name, which leads through a proxy of its own. */
  async function connect(name: string) {
    const proxy = await startProxy(port, read);
    const connectionSecretRef = { name: `postgres-${proxy.port}`, namespace: 'crossplane-system' };
    await kube.apply(secret(connectionSecretRef, { username: ADMIN, endpoint: '127.0.0.1', port: `${proxy.port}` }));
    const spec = { sslMode: 'disable', credentials: { source: 'PostgreSQLConnectionSecret', connectionSecretRef } };
    await kube.apply({ apiVersion: API_VERSION, kind: 'ProviderConfig', metadata: { name }, spec });
    await kube.apply({ apiVersion: NAMESPACED_API_VERSION, kind: 'ClusterProviderConfig', metadata: { name }, spec });
    return proxy;
  }

  await connect('default');
  processes.start('provider-sql', [await tool('provider-sql'), '--metrics-bind-address=0'], { KUBECONFIG: kubeconfig });
  return { connect, query, truthOf };
}

export const secret = (metadata: Manifest, values: Record<string, string>): Manifest => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata,
  data: Object.fromEntries(Object.entries(values).map(([key, value]) => [key, btoa(value)])),
});

export const managed = (kind: string, name: string, forProvider: Manifest, spec?: Manifest): Manifest => ({
  apiVersion: API_VERSION,
  kind,
  metadata: { name },
  spec: { forProvider, ...spec },
});

/** As in the provider's examples, it sets only some of its privileges, and publishes its password. */
export const role = ({ name }: Story, forProvider?: Manifest, spec?: Manifest) => ({
  role: managed(
    'Role',
    name,
    { privileges: { login: true }, ...forProvider },
    { writeConnectionSecretToRef: { name: `${name}-details`, namespace: 'default' }, ...spec },
  ),
});

export const database = ({ name }: Story, forProvider: Manifest = {}) => ({
  database: managed('Database', name, forProvider),
});

/** The fact that a role is as `role` makes it by default. */
export const LOGS_IN = { login: true };
