import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tool } from '../tools/index.ts';
import { Kube } from './kube.ts';
import { freePort, type Processes } from './processes.ts';
import { until } from './until.ts';

export const TENANT = 'tenant';
export const CORE = 'crossplane';

export interface ControlPlane {
  kube: Kube;
  /** Path of a kubeconfig with every right. */
  kubeconfig: string;
  /** Path of a kubeconfig of the user `tenant`, who has no rights until they are granted. */
  tenantKubeconfig: string;
  /** The same for the user that Crossplane runs as. */
  coreKubeconfig: string;
}

async function startEtcd(processes: Processes): Promise<string> {
  const [clients, peers] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  processes.start('etcd', [
    await tool('etcd'),
    `--data-dir=${join(processes.directory, 'etcd')}`,
    `--listen-client-urls=${clients}`,
    `--advertise-client-urls=${clients}`,
    `--listen-peer-urls=${peers}`,
    `--initial-advertise-peer-urls=${peers}`,
    `--initial-cluster=default=${peers}`,
    '--unsafe-no-fsync',
  ]);
  return clients;
}

function kubeconfigFor(server: string, ca: string, token: string): string {
  return JSON.stringify({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': 'test',
    clusters: [{ name: 'test', cluster: { server, 'certificate-authority-data': btoa(ca) } }],
    users: [{ name: 'test', user: { token } }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
  });
}

export async function startControlPlane(processes: Processes): Promise<ControlPlane> {
  const file = (name: string, content: string | Buffer) => {
    writeFileSync(join(processes.directory, name), content);
    return join(processes.directory, name);
  };
  const [admin, tenant, core, port] = [randomUUID(), randomUUID(), randomUUID(), await freePort()];
  const tokens = `${admin},admin,1,system:masters\n${tenant},${TENANT},2\n${core},${CORE},3\n`;
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const signingKey = file('signing.key', privateKey.export({ type: 'sec1', format: 'pem' }));
  processes.start('kube-apiserver', [
    await tool('kube-apiserver'),
    `--etcd-servers=${await startEtcd(processes)}`,
    `--cert-dir=${processes.directory}`,
    `--secure-port=${port}`,
    '--bind-address=127.0.0.1',
    '--advertise-address=127.0.0.1',
    '--endpoint-reconciler-type=none',
    '--service-cluster-ip-range=10.96.0.0/16',
    '--authorization-mode=RBAC',
    `--token-auth-file=${file('tokens.csv', tokens)}`,
    '--service-account-issuer=https://issuer.invalid',
    `--service-account-key-file=${signingKey}`,
    `--service-account-signing-key-file=${signingKey}`,
    '--disable-admission-plugins=ServiceAccount',
  ]);

  // The API server writes its key after its certificate.
  await until("the API server's certificate", () => {
    processes.assertAlive();
    return existsSync(join(processes.directory, 'apiserver.key'));
  });
  const [server, ca] = [`https://127.0.0.1:${port}`, readFileSync(join(processes.directory, 'apiserver.crt'), 'utf8')];
  const kube = new Kube(server, admin, ca);
  await until('the API server', async () => {
    processes.assertAlive();
    return (await kube.open('GET', '/readyz').catch(() => undefined))?.resume();
  });
  return {
    kube,
    kubeconfig: file('admin.kubeconfig', kubeconfigFor(server, ca, admin)),
    tenantKubeconfig: file('tenant.kubeconfig', kubeconfigFor(server, ca, tenant)),
    coreKubeconfig: file('core.kubeconfig', kubeconfigFor(server, ca, core)),
  };
}

export async function startControllers(processes: Processes, kubeconfig: string, names: string[]): Promise<void> {
  processes.start('kube-controller-manager', [
    await tool('kube-controller-manager'),
    `--kubeconfig=${kubeconfig}`,
    `--controllers=${names.join(',')}`,
    '--leader-elect=false',
    '--secure-port=0',
  ]);
}
