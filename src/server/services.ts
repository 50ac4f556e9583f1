import { fileURLToPath } from 'node:url';
import { type handleUnaryCall, type Server, status } from '@grpc/grpc-js';
import { loadSync, type ServiceDefinition } from '@grpc/proto-loader';
import { protoPath as HEALTH_PROTO, HealthImplementation } from 'grpc-health-check';
import { runFunction } from '../run.ts';
import { WireError } from '../wire/check.ts';
import { answer } from './answer.ts';
import type { Log } from './log.ts';
import type { Call } from './metrics.ts';
import { addReflection } from './reflection.ts';
import { tidyUpAfter } from './tuning.ts';

const VERSIONS = ['v1', 'v1beta1'];
const serviceNameOf = (version: string): string => `apiextensions.fn.proto.${version}.FunctionRunnerService`;

/** Relative to the bundle in dist/. */
const PROTO_DIRECTORY = fileURLToPath(new URL('../proto', import.meta.url));

const asIs = (bytes: Buffer): Buffer => bytes;

/** Adds RunFunction in both versions, health and reflection. Gives a function that reports them as not serving. */
export function addServices(server: Server, log: Log, record: (call: Call) => void): () => void {
  const files = VERSIONS.map((version) => `${version}/run_function.proto`);
  const definitions = loadSync([...files, HEALTH_PROTO], { includeDirs: [PROTO_DIRECTORY], keepCase: true });
  const names = VERSIONS.map(serviceNameOf);
  for (const name of names) {
    const { RunFunction: method } = definitions[name] as ServiceDefinition;
    // The handler decodes, because grpc-js reports a deserializer's error as INTERNAL.
    const raw = method && { RunFunction: { ...method, requestDeserialize: asIs, responseSerialize: asIs } };
    server.addService(raw ?? {}, { RunFunction: handlerFor(log, record) });
  }
  addReflection(server, definitions);

  const health = new HealthImplementation();
  const report = (state: 'SERVING' | 'NOT_SERVING') => {
    for (const name of ['', ...names]) health.setStatus(name, state);
  };
  report('SERVING');
  health.addToServer(server);
  return () => report('NOT_SERVING');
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
