import type { Server } from '@grpc/grpc-js';
import type { Method, Standard } from './standard-services.ts';

const KINDS = {
  '/grpc.health.v1.Health/Check': 'unary',
  '/grpc.health.v1.Health/List': 'unary',
  '/grpc.health.v1.Health/Watch': 'serverStream',
  '/grpc.reflection.v1.ServerReflection/ServerReflectionInfo': 'bidi',
  '/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo': 'bidi',
};

/**
 * Adds health and reflection, and gives a function that reports `names` as not serving. Crossplane calls neither, and
 * loading them would be a third of the start time, so that waits for their first use.
 */
export function addSideServices(server: Server, names: string[]): () => void {
  let services: Standard | undefined;
  let isServing = true;
  function load(): Standard {
    // Not `import()`, as a request is deserialized at once.
    const { standardServicesFor }: typeof import('./standard-services.ts') = require('./standard-services.ts');
    const loaded = standardServicesFor(names);
    loaded.report(isServing);
    return loaded;
  }

  for (const [path, kind] of Object.entries(KINDS)) {
    const method = () => {
      services ??= load();
      return services.methods.get(path) as Method;
    };
    server.register(
      path,
      (...call: unknown[]) => method().handle(...call),
      (response: object) => method().responseSerialize(response),
      (request: Buffer) => method().requestDeserialize(request),
      kind,
    );
  }
  return () => {
    isServing = false;
    services?.report(isServing);
  };
}
