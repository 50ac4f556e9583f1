import { type handleUnaryCall, type Server, status } from '@grpc/grpc-js';
import { runFunction } from '../run.ts';
import { WireError } from '../wire/check.ts';
import { answer } from './answer.ts';
import type { Log } from './log.ts';
import type { Call, Metrics } from './metrics.ts';
import { addStandardServices } from './standard-services.ts';

const NAMES = ['v1', 'v1beta1'].map((version) => `apiextensions.fn.proto.${version}.FunctionRunnerService`);

const asIs = (bytes: Buffer): Buffer => bytes;
/** The handler takes the request out of its call, which Node 24 keeps for long (see let-go.ts). */
const boxed = (bytes: Buffer): Buffer[] => [bytes];

/** Adds RunFunction in both versions, health and reflection. Gives a function that reports them as not serving. */
export function addServices(
  server: Server,
  log: Log,
  metrics: Metrics,
  onRequest: (bytes: number) => void,
): () => void {
  // The handler decodes, because grpc-js reports a deserializer's error as INTERNAL.
  for (const name of NAMES)
    server.register(`/${name}/RunFunction`, handlerFor(log, metrics, onRequest), asIs, boxed, 'unary');
  return addStandardServices(server, NAMES);
}

function handlerFor(log: Log, metrics: Metrics, onRequest: (bytes: number) => void): handleUnaryCall<Buffer[], Buffer> {
  return (call, respond) => {
    const request = call.request.pop() as Buffer;
    onRequest(request.length);
    const started = performance.now();
    function count(outcome: Call['outcome'], responseBytes: number, verdict?: Call['verdict']): void {
      const seconds = (performance.now() - started) / 1000;
      metrics.countCall({ outcome, verdict, seconds, requestBytes: request.length, responseBytes });
    }
    try {
      const { bytes, outcome, verdict } = answer(request, runFunction, log);
      count(outcome, bytes.length, verdict);
      respond(null, bytes);
    } catch (error) {
      if (!(error instanceof WireError)) throw error;
      log.warn('Refused a request', { error: error.message });
      count('InvalidRequest', 0);
      respond({ code: status.INVALID_ARGUMENT, details: `cannot read the RunFunctionRequest: ${error.message}` });
    }
  };
}
