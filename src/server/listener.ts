import { constants } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { createServer as createTlsServer } from 'node:tls';
import { sealWith } from '../memory/seal.ts';
import { type Address, formatAddress, peerOf } from './address.ts';
import { type Bundle, certificatesIn, followCertificates, loadCertificates } from './certificates.ts';
import { reasonToRefuse } from './client-check.ts';
import { type Log, messageOf, rarely } from './log.ts';

const HANDSHAKE_MS = 10_000;
/** Anybody can start a handshake, and each takes memory. Past this many, the oldest gives way. */
export const MOST_HANDSHAKES = 256;

export interface Listener {
  address: Address;
  /** Takes no more connections. Those that were handed on stay open. */
  close(): void;
}

export interface Handlers {
  /** With certificates, a connection comes here only once its client has proved who it is. */
  accept(socket: Socket): void;
  onRefused(): void;
}

export async function listen(
  address: Address,
  certificatesDirectory: string | undefined,
  handlers: Handlers,
  log: Log,
): Promise<Listener> {
  // A handshake can end after the server has closed.
  const accept = (socket: Socket) => (server.listening ? handlers.accept(socket) : socket.destroy());
  const server: Server = certificatesDirectory
    ? mutualTlsServer(certificatesDirectory, { ...handlers, accept }, log)
    : createServer(accept);
  try {
    await once(server.listen(address), 'listening');
  } catch (error) {
    throw new Error(`cannot listen on ${formatAddress(address)}: ${messageOf(error)}`);
  }
  const warn = rarely(log.warn, 'Cannot accept a connection');
  server.on('error', ({ code }: NodeJS.ErrnoException) => warn(String(code)));
  return { address: { ...address, port: (server.address() as AddressInfo).port }, close: () => void server.close() };
}

/** With no tickets there is no resumed session, so every connection shows its certificate and is judged anew. */
const contextOf = (bundle: Bundle) => ({ ...bundle, secureOptions: constants.SSL_OP_NO_TICKET });

function mutualTlsServer(directory: string, { accept, onRefused }: Handlers, log: Log): Server {
  const first = loadCertificates(directory);
  // Every replica has this key, and has it again after a restart.
  sealWith(first.key);
  let authorities = certificatesIn(first.ca);
  const server = createTlsServer({
    ...contextOf(first),
    ALPNProtocols: ['h2'],
    handshakeTimeout: HANDSHAKE_MS,
    requestCert: true,
    // OpenSSL would refuse Crossplane. `reasonToRefuse` decides.
    rejectUnauthorized: false,
  });
  const rotate = (bundle: Bundle) => {
    server.setSecureContext(contextOf(bundle));
    authorities = certificatesIn(bundle.ca);
  };
  followCertificates(directory, first, rotate, log);

  const logRefusal = rarely(log.warn, 'Refused a client');
  function refuse(socket: Socket, cause: string): void {
    logRefusal(cause, { client: peerOf(socket) });
    onRefused();
    socket.destroy();
  }

  const handshakes = new Map<string, Socket>();
  server.on('connection', (socket: Socket) => {
    const peer = peerOf(socket);
    handshakes.set(peer, socket);
    socket.once('close', () => handshakes.delete(peer));
    for (const [oldestPeer, oldest] of handshakes) {
      if (handshakes.size <= MOST_HANDSHAKES) break;
      handshakes.delete(oldestPeer);
      refuse(oldest, 'too many handshakes are unfinished');
    }
  });
  server.on('tlsClientError', ({ code }: NodeJS.ErrnoException, socket) => {
    // A TCP probe connects and hangs up.
    if (code !== 'ECONNRESET') refuse(socket, `the TLS handshake failed (${code})`);
  });
  server.on('secureConnection', (socket) => {
    handshakes.delete(peerOf(socket));
    const cause = reasonToRefuse(socket, authorities);
    if (cause) refuse(socket, cause);
    else accept(socket);
  });
  return server;
}
