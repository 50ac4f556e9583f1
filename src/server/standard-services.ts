import { fileURLToPath } from 'node:url';
import type { ServiceDefinition, UntypedServiceImplementation } from '@grpc/grpc-js';
import { loadSync } from '@grpc/proto-loader';
import { ReflectionService } from '@grpc/reflection';
import { protoPath as HEALTH_PROTO, HealthImplementation } from 'grpc-health-check';
import { withMendedDescriptors } from './descriptors.ts';

const FILES = ['v1/run_function.proto', 'v1beta1/run_function.proto', HEALTH_PROTO];
/** Relative to the bundle in dist/. */
const PROTO_DIRECTORY = fileURLToPath(new URL('../proto', import.meta.url));

export type Method = ServiceDefinition[string] & { handle(...call: unknown[]): void };

export interface Standard {
  /** By path. */
  methods: Map<string, Method>;
  report(isServing: boolean): void;
}

/** gRPC's health and reflection services, for the services of these names. */
export function standardServicesFor(names: string[]): Standard {
  const methods = new Map<string, Method>();
  const collector = {
    addService(definition: ServiceDefinition, implementation: UntypedServiceImplementation) {
      for (const [name, method] of Object.entries(definition)) {
        const handle = implementation[name] ?? implementation[method.originalName ?? name];
        methods.set(method.path, { ...method, handle: handle as Method['handle'] });
      }
    },
  };
  const definitions = loadSync(FILES, { includeDirs: [PROTO_DIRECTORY], keepCase: true });
  new ReflectionService(withMendedDescriptors(definitions)).addToServer(collector);
  const health = new HealthImplementation();
  health.addToServer(collector);
  return {
    methods,
    report(isServing) {
      for (const name of ['', ...names]) health.setStatus(name, isServing ? 'SERVING' : 'NOT_SERVING');
    },
  };
}
