import { Server, ServerCredentials, setLogger } from '@grpc/grpc-js';
import { type Address, formatAddress } from './address.ts';
import { listen } from './listener.ts';
import { type Log, messageOf } from './log.ts';
import type { Metrics } from './metrics.ts';
import { addServices } from './services.ts';
import { tuneRuntime } from './tuning.ts';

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

/** Starts serving, and gives a function that finishes the calls in flight and stops. */
export async function startServer(options: ServerOptions, log: Log): Promise<() => Promise<void>> {
  const { address, certificatesDirectory } = options;
  setLogger({ error: (...words: unknown[]) => log.warn('gRPC reports a problem', { error: words.join(' ') }) });
  const server = new Server({
    'grpc.enable_channelz': 0,
    'grpc.max_receive_message_length': options.maxRequestBytes,
    ...(options.maxConnectionAgeSeconds > 0 && {
      'grpc.max_connection_age_ms': options.maxConnectionAgeSeconds * 1000,
    }),
  });
  let metrics: Metrics | undefined;
  const reportNotServing = addServices(server, log, (call) => metrics?.record(call));
  // The listener has done TLS by the time that gRPC sees a connection.
  const injector = server.createConnectionInjector(ServerCredentials.createInsecure());
  const listener = await listen(address, certificatesDirectory, (socket) => injector.injectConnection(socket), log);
  log.info('Serving', { address: formatAddress(listener.address), mutualTls: Boolean(certificatesDirectory) });
  if (options.metricsAddress) metrics = await startMetrics(options.metricsAddress, log);
  tuneRuntime();

  return async () => {
    listener.close();
    reportNotServing();
    await drain(server, log);
    metrics?.close();
  };
}

/** Every XR depends on the function, so it goes on without metrics rather than not at all. */
async function startMetrics(address: Address, log: Log): Promise<Metrics | undefined> {
  const { serveMetrics } = await import('./metrics.ts');
  try {
    const metrics = await serveMetrics(address);
    log.info('Serving metrics', { metricsAddress: formatAddress(metrics.address) });
    return metrics;
  } catch (error) {
    log.error('Cannot serve metrics; going on without them', { error: messageOf(error) });
    return undefined;
  }
}

function drain(server: Server, log: Log): Promise<void> {
  return new Promise((resolve) => {
    const deadline = setTimeout(() => {
      log.warn('Dropping the calls that have not finished');
      server.forceShutdown();
      resolve();
    }, SHUTDOWN_GRACE_MS);
    server.tryShutdown(() => {
      clearTimeout(deadline);
      resolve();
    });
  });
}
