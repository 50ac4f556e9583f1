// Node's HTTP/2 and TLS differ between versions, so the server's tests run again with the Node that the image has.

import { connect as connectHttp2 } from 'node:http2';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { encodeRequest } from '../../../testbed/grpc/protobuf.ts';
import { startServer } from '../../../testbed/grpc/server.ts';
import { beginUpload } from '../../../testbed/grpc/upload.ts';
import { tool } from '../../../testbed/tools/index.ts';

process.env.SERVER_NODE = await tool('node');

for (const name of ['admission', 'clients', 'serving', 'size-limits', 'tls'])
  describe(name, () => import(`../../server/${name}.test.ts`));

async function afterOneCall(env) {
  const server = await startServer([], env);
  const session = connectHttp2(`http://${server.address}`);
  onTestFinished(() => {
    session.destroy();
    return server.stop();
  });
  await beginUpload(session, encodeRequest({})).finish();
  await promisify(session.ping).call(session);
  return { server, session };
}

it('lets a connection send more than a call may', async () => {
  const { session } = await afterOneCall();
  expect(session.remoteSettings.initialWindowSize).toBe(65_535);
  expect(session.state.remoteWindowSize).toBeGreaterThan(8_000_000);
});

it('leaves no listener on a closed stream', async () => {
  const report = `import { subscribe } from 'node:diagnostics_channel';
    subscribe('http2.server.stream.created', ({ stream }) => stream.once('close', () =>
      setImmediate(() => console.log(JSON.stringify({ msg: 'Closed', events: stream.eventNames() })))));`;
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(report)}`;
  const { server } = await afterOneCall({ NODE_OPTIONS });
  expect((await server.logged('Closed')).events).toEqual([]);
});
