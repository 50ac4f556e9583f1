// What the server needs of HTTP/2, and grpc-js does not offer. Node 20 lacks the channel that gives access to it.

import { subscribe } from 'node:diagnostics_channel';
import type { Http2Session, ServerHttp2Stream } from 'node:http2';

/** Each call still has a window of 64 KB. With as much in its stream's buffer, that is all that a waiting call takes. */
const CONNECTION_WINDOW_BYTES = 8 * 1024 * 1024;

/** A gRPC message begins with one byte that says whether it is compressed, and four that give its length. */
const PREFIX_BYTES = 5;
const LARGEST_MESSAGE_BYTES = 2 ** 32;

/** Gives a function that, within an interceptor, gives the stream of the call. On Node 20 it gives undefined. */
export function followStreams(): () => ServerHttp2Stream | undefined {
  const sessions = new WeakSet<Http2Session>();
  let starting: ServerHttp2Stream | undefined;
  subscribe('http2.server.stream.created', (message) => {
    const { stream } = message as { stream: ServerHttp2Stream };
    // Node keeps a closed stream until its next full collection, and gRPC's listeners hold a copy of the request.
    stream.once('close', () => stream.removeAllListeners());

    const { session } = stream;
    if (!session || sessions.has(session)) return;
    sessions.add(session);
    // By default, all the calls of a connection share 64 KB, and so arrive in many small reads.
    session.setLocalWindowSize(CONNECTION_WINDOW_BYTES);
    // gRPC runs its interceptors in the next listener of this event.
    session.prependListener('stream', (next: ServerHttp2Stream) => {
      starting = next;
    });
  });
  return () => starting;
}

/** Reads the first chunk of a request, which gRPC gets too, and leaves the rest with the sender. */
export function whenSizeIsKnown(stream: ServerHttp2Stream, onSize: (bytes: number) => void): void {
  const onEnd = () => onSize(0);
  stream.once('end', onEnd).once('data', (chunk: Buffer) => {
    stream.off('end', onEnd).pause();
    const tellsSize = chunk.length >= PREFIX_BYTES && chunk[0] === 0;
    onSize(tellsSize ? chunk.readUInt32BE(1) : LARGEST_MESSAGE_BYTES);
  });
  stream.resume();
}
