import { subscribe } from 'node:diagnostics_channel';
import type { Http2Session, ServerHttp2Stream } from 'node:http2';

/** Each call still has a window of 64 KB, which is what bounds the memory of those that wait. */
const CONNECTION_WINDOW_BYTES = 8 * 1024 * 1024;

/** Does two things for which grpc-js has no option. Node 20 has no such channel, and only spends more CPU. */
export function tuneHttp2(): void {
  const widened = new WeakSet<Http2Session>();
  subscribe('http2.server.stream.created', (message) => {
    const { stream } = message as { stream: ServerHttp2Stream };
    // Node keeps a closed stream until its next full collection, and gRPC's listeners hold a copy of the request.
    stream.once('close', () => stream.removeAllListeners());

    // By default, all the calls of a connection share 64 KB, and so arrive in many small reads.
    const { session } = stream;
    if (!session || widened.has(session)) return;
    widened.add(session);
    session.setLocalWindowSize(CONNECTION_WINDOW_BYTES);
  });
}
