import type { Socket } from 'node:net';
import { ServerInterceptingCall, type ServerInterceptor } from '@grpc/grpc-js';
import { peerOf } from './address.ts';
import { followStreams, whenSizeIsKnown } from './http2.ts';
import { type Log, rarely } from './log.ts';
import { Turns } from './turns.ts';

const TICK_MS = 1000;

export interface Admission {
  /** Must be told of each connection before gRPC is. */
  track(socket: Socket): void;
  /** Holds back the reading of each RunFunction request until it is that call's turn. */
  interceptor: ServerInterceptor;
  callsWaiting(): number;
  /** Settles when the connections that are open now have closed. */
  allClosed(): Promise<unknown>;
  closeAll(): void;
}

export function createAdmission(log: Log): Admission {
  const sockets = new Map<string, Socket>();
  const turns = new Turns<Socket>();
  const streamOfCall = followStreams();
  const logStall = rarely(log.warn, 'Closed a connection');
  setInterval(() => {
    for (const socket of turns.tick()) {
      logStall('a call on it has stalled', { client: peerOf(socket) });
      socket.destroy();
    }
  }, TICK_MS).unref();

  return {
    track(socket) {
      const peer = peerOf(socket);
      sockets.set(peer, socket);
      socket.once('close', () => sockets.get(peer) === socket && sockets.delete(peer));
    },
    interceptor({ path }, call) {
      const socket = sockets.get(peerOf(call.getConnectionInfo()));
      if (!socket || !path.endsWith('/RunFunction')) return new ServerInterceptingCall(call);
      const stream = streamOfCall();
      let endTurn: (() => void) | undefined;
      let isOver = false;
      return new ServerInterceptingCall(call, {
        start: (next) =>
          next({
            onReceiveMetadata(metadata, begin) {
              const wait = (bytes: number) => {
                if (!isOver) endTurn = turns.wait(socket, bytes, () => begin(metadata));
              };
              // Node 20 does not show the size, so there only the number of calls is limited.
              if (stream) whenSizeIsKnown(stream, wait);
              else wait(0);
            },
            // gRPC calls this at the end of every call, however it went.
            onCancel() {
              isOver = true;
              endTurn?.();
            },
          }),
      });
    },
    callsWaiting: () => turns.callsWaiting,
    allClosed: () =>
      Promise.all([...sockets.values()].map((socket) => new Promise((end) => socket.once('close', end)))),
    closeAll() {
      for (const socket of sockets.values()) socket.destroy();
    },
  };
}
