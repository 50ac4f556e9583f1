import { type handleUnaryCall, type Server, status } from '@grpc/grpc-js';
import { runFunction } from '../run.ts';
import { WireError } from '../wire/check.ts';
import { answer } from './answer.ts';
import type { Log } from './log.ts';
import type { Call } from './metrics.ts';
import { addSideServices } from './side-services.ts';
import { tidyUpAfter } from './tuning.ts';

const NAMES = ['v1', 'v1beta1'].map((version) => `apiextensions.fn.proto.${version}.FunctionRunnerService`);

const asIs = (bytes: Buffer): Buffer => bytes;

/** Adds RunFunction in both versions, health and reflection. Gives a function that reports them as not serving. */
export function addServices(server: Server, log: Log, record: (call: Call) => void): () => void {
  // The handler decodes, because grpc-js reports a deserializer's error as INTERNAL.
  for (const name of NAMES) server.register(`/${name}/RunFunction`, handlerFor(log, record), asIs, asIs, 'unary');
  return addSideServices(server, NAMES);
}

function handlerFor(log: Log, record: (call: Call) => void): handleUnaryCall<Buffer, Buffer> {
  return ({ request }, respond) => {
    const started = performance.now();
    const finish = (outcome: string, responseBytes: number) =>
      record({ outcome, seconds: (performance.now() - started) / 1000, requestBytes: request.length, responseBytes });
    try {
      const { bytes, outcome } = answer(request, runFunction, log);
      finish(outcome, bytes.length);
      respond(null, bytes);
    } catch (error) {
      if (!(error instanceof WireError)) throw error;
      log.warn('Refused a request', { error: error.message });
      finish('InvalidRequest', 0);
      respond({ code: status.INVALID_ARGUMENT, details: `cannot read the RunFunctionRequest: ${error.message}` });
    } finally {
      tidyUpAfter(request);
    }
  };
}
