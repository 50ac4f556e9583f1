import { type ClientHttp2Session, type ClientHttp2Stream, constants } from 'node:http2';

const RUN_FUNCTION = '/apiextensions.fn.proto.v1.FunctionRunnerService/RunFunction';
const HEADER_BYTES = 5;

export interface Upload {
  /** Settles once the server has taken all but the last byte, or has hung up. */
  sent: Promise<unknown>;
  /** Sends the last byte, and gives the response. */
  finish(): Promise<Buffer>;
  cancel(): void;
}

/** A call of RunFunction that stops one byte short, which a gRPC client cannot be made to do. */
export function beginUpload(session: ClientHttp2Session, request: Buffer): Upload {
  const stream = session.request({ ':method': 'POST', ':path': RUN_FUNCTION, 'content-type': 'application/grpc' });
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32BE(request.length, 1);
  stream.on('error', () => {}).write(header);
  return {
    sent: new Promise((resolve) => stream.write(request.subarray(0, -1), resolve)),
    finish: async () => Buffer.concat(await stream.end(request.subarray(-1)).toArray()).subarray(HEADER_BYTES),
    cancel: () => stream.close(constants.NGHTTP2_CANCEL),
  };
}

/** A health Watch, which stays open. */
export function watchHealth(session: ClientHttp2Session): ClientHttp2Stream {
  const watch = { ':method': 'POST', ':path': '/grpc.health.v1.Health/Watch', 'content-type': 'application/grpc' };
  const stream = session.request(watch).on('error', () => {});
  return stream.end(Buffer.alloc(HEADER_BYTES));
}
