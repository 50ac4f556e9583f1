import {
  ServerInterceptingCall,
  type ServerInterceptingCallInterface,
  type ServerInterceptor,
  status,
} from '@grpc/grpc-js';

/** A health Watch or a reflection stream lasts for as long as its client likes, so a server that stops must end it. */
export function trackOpenEndedCalls(): { interceptor: ServerInterceptor; endAll(): void } {
  const calls = new Set<ServerInterceptingCallInterface>();
  return {
    interceptor({ responseStream }, call) {
      if (!responseStream) return new ServerInterceptingCall(call);
      calls.add(call);
      return new ServerInterceptingCall(call, { start: (next) => next({ onCancel: () => calls.delete(call) }) });
    },
    endAll() {
      for (const call of calls) call.sendStatus({ code: status.UNAVAILABLE, details: 'the server is stopping' });
    },
  };
}
