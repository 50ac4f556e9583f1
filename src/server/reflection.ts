import type { Server, ServerDuplexStream, ServiceDefinition, UntypedServiceImplementation } from '@grpc/grpc-js';
import type { PackageDefinition } from '@grpc/proto-loader';
import { ReflectionService } from '@grpc/reflection';
import { withMendedDescriptors } from './descriptors.ts';

type Stream = ServerDuplexStream<object, object>;
type Method = ServiceDefinition[string] & { handle(stream: Stream): void };

/** Serves reflection. Setting it up would be a tenth of the start time, so that waits for its first use. */
export function addReflection(server: Server, definitions: PackageDefinition): void {
  let methods: Map<string, Method> | undefined;
  for (const version of ['v1', 'v1alpha']) {
    const path = `/grpc.reflection.${version}.ServerReflection/ServerReflectionInfo`;
    const method = () => {
      methods ??= methodsOf(new ReflectionService(withMendedDescriptors(definitions)));
      return methods.get(path) as Method;
    };
    server.register(
      path,
      (stream: Stream) => method().handle(stream),
      (response: object) => method().responseSerialize(response),
      (request: Buffer) => method().requestDeserialize(request),
      'bidi',
    );
  }
}

function methodsOf(service: ReflectionService): Map<string, Method> {
  const methods = new Map<string, Method>();
  service.addToServer({
    addService(definition: ServiceDefinition, implementation: UntypedServiceImplementation) {
      for (const [name, method] of Object.entries(definition))
        methods.set(method.path, { ...method, handle: implementation[name] as Method['handle'] });
    },
  });
  return methods;
}
