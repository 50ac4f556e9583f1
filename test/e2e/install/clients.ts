import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'node:tls';
import { CA_SECRET, CLIENT_SECRET, identityIn } from '../../../testbed/cluster/certificates.ts';
import type { Cluster } from '../../../testbed/cluster/index.ts';
import { writeIdentity } from '../../../testbed/grpc/certificates.ts';
import { complete } from '../../../testbed/tools/shell.ts';
import { GRPC_PORT } from './network.ts';

type Credentials = { cert?: string; key?: string };

/** Whether the function starts to speak HTTP/2, which it does unasked once it has accepted a client. */
export function isServed(address: string, { cert, key }: Credentials): Promise<boolean> {
  return new Promise((answer, fail) => {
    // OpenSSL takes the server's certificate for self-signed too, and only the server's judgement is tested here.
    const socket = connect({
      host: address,
      port: GRPC_PORT,
      cert,
      key,
      ALPNProtocols: ['h2'],
      rejectUnauthorized: false,
    });
    socket.on('error', (error: NodeJS.ErrnoException) => error.code === 'ECONNREFUSED' && fail(error));
    socket.on('close', () => answer(false));
    socket.on('data', () => {
      answer(true);
      socket.destroy();
    });
  });
}

/** Core's real client certificate, and copies of it that differ only in who signed them and for how long. */
export async function clientsOf({ kube, processes }: Cluster) {
  const cwd = mkdtempSync(join(processes.directory, 'clients-'));
  const core = await identityIn(kube, CLIENT_SECRET);
  writeIdentity(join(cwd, 'core'), core);
  writeIdentity(join(cwd, 'ca'), await identityIn(kube, CA_SECRET));
  const openssl = (args: string) => complete('openssl', args.split(' '), { cwd });
  const signed = async (how: string) => ({ key: core.key, cert: await openssl(`x509 -in self.crt ${how}`) });

  // OpenSSL has a CA sign only what is self-signed.
  await openssl('x509 -in core/tls.crt -signkey core/tls.key -out self.crt');
  await openssl('genrsa -out other.key 2048');
  await openssl('x509 -in ca/tls.crt -signkey other.key -out other.crt');
  const byTheCa = '-CA ca/tls.crt -CAkey ca/tls.key -set_serial 1';
  return {
    core,
    renewed: await signed(`${byTheCa} -days 1`),
    expired: await signed(`${byTheCa} -days -1`),
    selfSigned: await signed('-signkey core/tls.key'),
    fromAnotherCa: await signed('-CA other.crt -CAkey other.key -set_serial 1'),
  };
}
