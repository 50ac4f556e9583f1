import { Client, credentials } from '@grpc/grpc-js';
import { decodeResponse, encodeRequest, type Plain } from './protobuf.ts';

export interface ClientOptions {
  /** PEM texts. Without them, the client speaks plain text. */
  tls?: { ca: string; cert?: string; key?: string };
  version?: 'v1' | 'v1beta1';
}

export interface FunctionClient {
  /**
   * Takes a RunFunctionRequest and gives the RunFunctionResponse, as plain JSON (see protobuf.ts):
   * `run({observed: {composite: {resource: xr}, resources: {db: {resource}}}, desired, input, extraResources})`.
   */
  run(request: Plain): Promise<Plain>;
  /** Sends bytes as they are, to RunFunction unless another method is given. */
  send(bytes: Buffer, method?: string): Promise<Buffer>;
  close(): void;
}

const asIs = (bytes: Buffer) => bytes;

export function connect(address: string, { tls, version = 'v1' }: ClientOptions = {}): FunctionClient {
  const pem = (text?: string) => (text ? Buffer.from(text) : null);
  const security = tls ? credentials.createSsl(pem(tls.ca), pem(tls.key), pem(tls.cert)) : credentials.createInsecure();
  const client = new Client(address, security, {
    'grpc.max_receive_message_length': -1,
    'grpc.enable_http_proxy': 0,
    // Each client makes a connection of its own.
    'grpc.use_local_subchannel_pool': 1,
    // TLS allows no IP address as a server name.
    ...(tls && { 'grpc.ssl_target_name_override': 'localhost' }),
  });
  const send = (bytes: Buffer, method = `/apiextensions.fn.proto.${version}.FunctionRunnerService/RunFunction`) =>
    new Promise<Buffer>((resolve, reject) => {
      client.makeUnaryRequest(method, asIs, asIs, bytes, (error, reply) => (reply ? resolve(reply) : reject(error)));
    });
  return {
    run: async (request) => decodeResponse(await send(encodeRequest(request))),
    send,
    close: () => client.close(),
  };
}
