import { subscribe } from 'node:diagnostics_channel';
import type { ServerHttp2Stream } from 'node:http2';

/**
 * Node keeps a closed HTTP/2 stream until its next full collection, and gRPC's listeners on it hold a copy of the request.
 * Those copies would cause a full collection every few hundred calls. Node 20 has no such channel, and pays for them.
 */
export function releaseFinishedStreams(): void {
  subscribe('http2.server.stream.created', (message) => {
    const { stream } = message as { stream: ServerHttp2Stream };
    stream.once('close', () => stream.removeAllListeners());
  });
}
