import { fileURLToPath } from 'node:url';
import type { Server } from '@grpc/grpc-js';
import { loadSync } from '@grpc/proto-loader';
import { ReflectionService } from '@grpc/reflection';
import { protoPath as HEALTH_PROTO, HealthImplementation } from 'grpc-health-check';
import { withMendedDescriptors } from './descriptors.ts';

const FILES = ['v1/run_function.proto', 'v1beta1/run_function.proto', HEALTH_PROTO];
/** Relative to the bundle in dist/. */
const PROTO_DIRECTORY = fileURLToPath(new URL('../proto', import.meta.url));

/** Adds gRPC's health and reflection services. Gives a function that reports the named services as not serving. */
export function addStandardServices(server: Server, names: string[]): () => void {
  const definitions = loadSync(FILES, { includeDirs: [PROTO_DIRECTORY], keepCase: true });
  new ReflectionService(withMendedDescriptors(definitions)).addToServer(server);
  const health = new HealthImplementation();
  health.addToServer(server);
  function report(status: 'SERVING' | 'NOT_SERVING'): void {
    for (const name of ['', ...names]) health.setStatus(name, status);
  }
  report('SERVING');
  return () => report('NOT_SERVING');
}
