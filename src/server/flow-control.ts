import type { Http2Server } from 'node:http2';
import type { Server } from '@grpc/grpc-js';

const STREAM_WINDOW_BYTES = 1024 * 1024;
const CONNECTION_WINDOW_BYTES = 4 * STREAM_WINDOW_BYTES;

/**
 * Lets a client send a large request without stopping every 64 KB for our leave, which costs a round trip and a
 * wake-up each time. grpc-js has this option for clients alone, so it is set on the HTTP/2 servers that it has bound.
 */
export function widenWindows(server: Server): void {
  const bound: Map<Http2Server, unknown> = Reflect.get(server, 'http2Servers');
  for (const http2Server of bound.keys()) {
    http2Server.updateSettings({ initialWindowSize: STREAM_WINDOW_BYTES });
    http2Server.on('session', (session) => session.setLocalWindowSize(CONNECTION_WINDOW_BYTES));
  }
}
