import type { MessageTypeDefinition, PackageDefinition } from '@grpc/proto-loader';
import descriptor, { type IDescriptorProto, type IFileDescriptorProto } from 'protobufjs/ext/descriptor/index.js';

const { FileDescriptorProto } = descriptor;

/** proto-loader makes one file of each package. */
const IMPORTS: Record<string, string[]> = {
  'apiextensions.fn.proto.v1': ['google_protobuf.proto'],
  'apiextensions.fn.proto.v1beta1': ['apiextensions_fn_proto_v1.proto'],
};

/**
 * The descriptors that proto-loader makes lack their imports and misname map entries, so Go clients such as grpcurl
 * refuse them until they are mended.
 */
export function withMendedDescriptors(definitions: PackageDefinition): PackageDefinition {
  const types = Object.values(definitions) as MessageTypeDefinition<object, object>[];
  const files = new Set(types.flatMap((type) => type.fileDescriptorProtos ?? []));
  const fileDescriptorProtos = [...files].map(mendFile);
  return { all: { fileDescriptorProtos } as MessageTypeDefinition<object, object> };
}

function mendFile(bytes: Buffer): Uint8Array {
  const file = FileDescriptorProto.decode(bytes) as IFileDescriptorProto;
  file.dependency = IMPORTS[file.package ?? ''] ?? [];
  for (const message of file.messageType ?? []) mendMessage(message);
  return FileDescriptorProto.encode(file).finish();
}

function mendMessage(message: IDescriptorProto): void {
  for (const field of message.field ?? []) {
    const snakeCase = (field.name ?? '').replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    const pascalCase = snakeCase.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
    const entry = message.nestedType?.find(({ name, options }) => options?.mapEntry && name === field.typeName);
    field.name = snakeCase;
    if (entry) entry.name = field.typeName = `${pascalCase}Entry`;
  }
}
