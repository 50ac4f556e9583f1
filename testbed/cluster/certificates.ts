import { join } from 'node:path';
import { createAuthority, type Identity } from '../grpc/certificates.ts';
import { tool } from '../tools/index.ts';
import type { ControlPlane } from './control-plane.ts';
import { ignoring, type Kube } from './kube.ts';
import type { Processes } from './processes.ts';

export const NAMESPACE = 'crossplane-system';
export const CA_SECRET = 'crossplane-root-ca';
export const CLIENT_SECRET = 'crossplane-tls-client';
const SERVER_SECRET = 'crossplane-tls-server';

/** Core's own, and one that a function can serve on localhost. */
export interface Certificates {
  client: Identity;
  server: Identity;
}

export async function identityIn(kube: Kube, name: string): Promise<Identity> {
  const { data } = await kube.get({ apiVersion: 'v1', kind: 'Secret', metadata: { name, namespace: NAMESPACE } });
  const text = (key: string) => atob(data[key] ?? '');
  return { cert: text('tls.crt'), key: text('tls.key'), ca: text('ca.crt') };
}

/** Has `core init` make them. Its webhook's certificate comes from the same code as a function's. */
export async function crossplaneCertificates(
  processes: Processes,
  { kube, kubeconfig }: ControlPlane,
  version: 'v1' | 'v2',
): Promise<Certificates> {
  // It writes the certificates first, and then fails for want of the files in Crossplane's image.
  await processes.run('crossplane-init', [await tool(`core-${version}`), 'core', 'init'], {
    KUBECONFIG: kubeconfig,
    CRDS_PATH: join(processes.directory, 'no-crds'),
    TLS_CA_SECRET_NAME: CA_SECRET,
    TLS_CLIENT_SECRET_NAME: CLIENT_SECRET,
    TLS_SERVER_SECRET_NAME: SERVER_SECRET,
    WEBHOOK_SERVICE_NAME: 'localhost',
    WEBHOOK_SERVICE_NAMESPACE: NAMESPACE,
  });
  const client = await identityIn(kube, CLIENT_SECRET).catch(ignoring(404));
  if (!client) throw new Error(`core init made no certificates:\n${processes.logs(['crossplane-init'])}`);
  return { client, server: await identityIn(kube, SERVER_SECRET) };
}

export function ordinaryCertificates(): Certificates {
  const authority = createAuthority();
  return { client: authority.issue(), server: authority.issue() };
}
