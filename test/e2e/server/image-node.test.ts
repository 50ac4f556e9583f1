// Node's HTTP/2 and TLS differ between versions, so the server's tests run again with the Node that the image has.

import { connect as connectHttp2 } from 'node:http2';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { SHARED_BYTES } from '../../../src/server/turns.ts';
import { connect } from '../../../testbed/grpc/client.ts';
import { decodeResponse, encodeRequest } from '../../../testbed/grpc/protobuf.ts';
import { startServer } from '../../../testbed/grpc/server.ts';
import { beginUpload } from '../../../testbed/grpc/upload.ts';
import { tool } from '../../../testbed/tools/index.ts';

process.env.SERVER_NODE = await tool('node');

for (const name of ['admission', 'clients', 'serving', 'size-limits', 'tls'])
  describe(name, () => import(`../../server/${name}.test.ts`));

it('lets a connection send more than a call may', async () => {
  const server = await startServer();
  const session = connectHttp2(`http://${server.address}`);
  onTestFinished(() => {
    session.destroy();
    return server.stop();
  });
  await beginUpload(session, encodeRequest({})).finish();
  await promisify(session.ping).call(session);
  expect(session.remoteSettings.initialWindowSize).toBe(65_535);
  expect(session.state.remoteWindowSize).toBeGreaterThan(8_000_000);
});

it('reads one large request at a time, lets a small one pass, and answers them all', async () => {
  const server = await startServer();
  const sessions = Array.from({ length: 4 }, () => connectHttp2(`http://${server.address}`, { maxSessionMemory: 100 }));
  const client = connect(server.address);
  onTestFinished(() => {
    for (const session of sessions) session.destroy();
    client.close();
    return server.stop();
  });
  const request = encodeRequest({
    meta: { tag: 'large' },
    observed: { composite: { resource: { data: 'x'.repeat(4 * SHARED_BYTES) } } },
  });
  const uploads = sessions.map((session) => beginUpload(session, request));
  await Promise.any(uploads.map(({ sent }) => sent));
  expect((await client.run({ meta: { tag: 'small' } })).meta.tag).toBe('small');
  expect(sessions.filter(({ socket }) => socket.bytesWritten > 1_000_000)).toHaveLength(1);

  const replies = await Promise.all(uploads.map(({ finish }) => finish()));
  expect(replies.map((reply) => decodeResponse(reply).meta.tag)).toEqual(uploads.map(() => 'large'));
});

// Each of the three ways in which the server lets go of a request rests on a habit of Node or of grpc-js.
// Without any one of them, these calls cause some 35 full collections.
it('needs no full collections to be rid of the requests that it has answered', async () => {
  const server = await startServer(['--metrics-address=127.0.0.1:0']);
  const client = connect(server.address);
  onTestFinished(async () => {
    client.close();
    await server.stop();
  });
  const { metricsAddress } = await server.logged('Serving metrics');
  const collections = async (kind) => {
    const text = await (await fetch(`http://${metricsAddress}/metrics`)).text();
    return Number(new RegExp(`^nodejs_gc_duration_seconds_count\\{kind="${kind}"\\} (\\d+)`, 'm').exec(text)?.[1] ?? 0);
  };
  const items = Array.from({ length: 3000 }, (_, i) => ({ name: `item-${i}`.padEnd(100, 'x') }));
  const request = encodeRequest({ desired: { composite: { resource: { items } } } });
  for (let call = 0; call < 2000; call++) await client.send(request);
  expect(await collections('minor')).toBeGreaterThan(50);
  expect(await collections('major')).toBeLessThan(12);
});
