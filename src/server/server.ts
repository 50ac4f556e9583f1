import type { Socket } from 'node:net';
import { Server, ServerCredentials, setLogger } from '@grpc/grpc-js';
import { VERSION } from '../version.ts';
import { type Address, formatAddress } from './address.ts';
import { type Admission, createAdmission } from './admission.ts';
import { collectingUnderPressure } from './collect.ts';
import { lettingGo } from './let-go.ts';
import { listen } from './listener.ts';
import { type Log, messageOf } from './log.ts';
import { createMetrics, type Metrics } from './metrics.ts';
import { trackOpenEndedCalls } from './open-ended.ts';
import { addServices } from './services.ts';

export interface ServerOptions {
  address: Address;
  /** Absent for plain text. */
  certificatesDirectory?: string;
  metricsAddress?: Address;
  maxRequestBytes: number;
  /** 0 for no limit. */
  maxConnectionAgeSeconds: number;
}

/** Well within the 30 seconds after which Kubernetes kills a pod. */
const SHUTDOWN_GRACE_MS = 10_000;
/** A call that waits for its turn holds its first 64 KB. Past this many on a connection, its client keeps them. */
const STREAMS_PER_CONNECTION = 100;

/** Starts serving, and gives a function that finishes the calls in flight and stops. */
export async function startServer(options: ServerOptions, log: Log): Promise<() => Promise<void>> {
  const { address, certificatesDirectory, maxConnectionAgeSeconds } = options;
  setLogger({ error: (...words: unknown[]) => log.warn('gRPC reports a problem', { error: words.join(' ') }) });
  const openEnded = trackOpenEndedCalls();
  const admission = createAdmission(log);
  const metrics = createMetrics(admission.callsWaiting);
  const server = new Server({
    interceptors: [lettingGo, admission.interceptor, openEnded.interceptor],
    'grpc.max_concurrent_streams': STREAMS_PER_CONNECTION,
    'grpc.enable_channelz': 0,
    'grpc.max_receive_message_length': options.maxRequestBytes,
    ...(maxConnectionAgeSeconds > 0 && {
      'grpc.max_connection_age_ms': maxConnectionAgeSeconds * 1000,
    }),
  });
  const reportNotServing = addServices(server, log, metrics, collectingUnderPressure(admission.callsWaiting));
  // The listener has done TLS by the time that gRPC sees a connection.
  const injector = server.createConnectionInjector(ServerCredentials.createInsecure());
  function accept(socket: Socket): void {
    admission.track(socket);
    injector.injectConnection(socket);
  }
  const listener = await listen(address, certificatesDirectory, { accept, onRefused: metrics.countRefusedClient }, log);
  const mutualTls = Boolean(certificatesDirectory);
  log.info('Serving', {
    version: VERSION,
    address: formatAddress(listener.address),
    mutualTls,
    maxConnectionAgeSeconds,
  });
  const closeMetrics = options.metricsAddress && (await serveMetrics(metrics, options.metricsAddress, log));

  return async () => {
    listener.close();
    reportNotServing();
    openEnded.endAll();
    await drain(server, admission, log);
    closeMetrics?.();
  };
}

/** Every XR depends on the function, so it goes on without metrics rather than not at all. */
async function serveMetrics(metrics: Metrics, wanted: Address, log: Log): Promise<(() => void) | undefined> {
  try {
    const { address, close } = await metrics.serve(wanted);
    log.info('Serving metrics', { metricsAddress: formatAddress(address) });
    return close;
  } catch (error) {
    log.error('Cannot serve metrics; going on without them', { error: messageOf(error) });
    return undefined;
  }
}

/** On Node 24, gRPC reports that it has shut down while calls still run, so the connections are watched instead. */
async function drain(server: Server, admission: Admission, log: Log): Promise<void> {
  const deadline = setTimeout(() => {
    log.warn('Dropping the calls that have not finished');
    admission.closeAll();
  }, SHUTDOWN_GRACE_MS);
  server.tryShutdown(() => {});
  await admission.allClosed();
  clearTimeout(deadline);
}
