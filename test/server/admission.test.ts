import { mkdtempSync, rmSync } from 'node:fs';
import { connect as connectHttp2 } from 'node:http2';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, it } from 'vitest';
import { TURNS, TURNS_PER_CONNECTION } from '../../src/server/turns.ts';
import { createAuthority, writeIdentity } from '../../testbed/grpc/certificates.ts';
import { connect } from '../../testbed/grpc/client.ts';
import { decodeResponse, encodeRequest } from '../../testbed/grpc/protobuf.ts';
import { startServer } from '../../testbed/grpc/server.ts';
import { beginUpload } from '../../testbed/grpc/upload.ts';

const scratch = mkdtempSync(join(tmpdir(), 'feedback-admission-'));
afterAll(() => rmSync(scratch, { recursive: true }));
const tls = createAuthority().issue();
writeIdentity(scratch, tls);

const requestFor = (tag, bytes = 300_000) =>
  encodeRequest({ meta: { tag }, observed: { composite: { resource: { data: 'x'.repeat(bytes) } } } });

/** Under TLS, as in a cluster. */
async function start(onTestFinished) {
  const server = await startServer(['--tls-certs-dir', scratch, '--metrics-address=127.0.0.1:0']);
  const { metricsAddress } = await server.logged('Serving metrics');
  const client = connect(server.address, { tls });
  onTestFinished(async () => {
    client.close();
    await server.stop('SIGKILL');
  });
  return {
    server,
    client,
    newSession: () =>
      connectHttp2(`https://${server.address}`, { ...tls, servername: 'localhost', maxSessionMemory: 100 }).on(
        'error',
        () => {},
      ),
    async callsWaiting() {
      const text = await (await fetch(`http://${metricsAddress}/metrics`)).text();
      return Number(/^function_feedback_calls_waiting (\d+)/m.exec(text)[1]);
    },
  };
}

it.concurrent('answers each of 200 large calls that come at once', async ({ expect, onTestFinished }) => {
  const { client } = await start(onTestFinished);
  const tags = Array.from({ length: 200 }, (_, i) => `call-${i}`);
  const replies = await Promise.all(tags.map((tag) => client.send(requestFor(tag))));
  expect(replies.map((reply) => decodeResponse(reply).meta.tag)).toEqual(tags);
});

it.concurrent('leaves a waiting request with its sender, and reads it in its turn', async ({
  expect,
  onTestFinished,
}) => {
  const { client, newSession, callsWaiting } = await start(onTestFinished);
  const session = newSession();
  const request = requestFor('slow', 400_000);
  const uploads = Array.from({ length: 30 }, () => beginUpload(session, request));
  await expect.poll(callsWaiting, { timeout: 30_000 }).toBe(30 - TURNS_PER_CONNECTION);
  await Promise.all(uploads.slice(0, TURNS_PER_CONNECTION).map(({ sent }) => sent));
  expect((await client.run({ meta: { tag: 'other' } })).meta.tag).toBe('other');
  // A waiting call has sent its window of 64 KiB, and as much again where the server has read its size.
  const waiting = (30 - TURNS_PER_CONNECTION) * 129 * 1024;
  expect(session.socket.bytesWritten).toBeLessThan(TURNS_PER_CONNECTION * request.length + waiting);

  const replies = await Promise.all(uploads.map(({ finish }) => finish()));
  expect(replies.map((reply) => decodeResponse(reply).meta.tag)).toEqual(uploads.map(() => 'slow'));
});

it.concurrent('closes stalled connections for a caller that waits, and keeps a slow one', async ({
  expect,
  onTestFinished,
}) => {
  const { server, client, newSession, callsWaiting } = await start(onTestFinished);
  const slowSession = newSession();
  const slow = beginUpload(slowSession, requestFor('slow'));
  await slow.sent;
  const pings = setInterval(() => slowSession.ping(() => {}), 200);
  onTestFinished(() => clearInterval(pings));
  const stalled = Array.from({ length: 3 * TURNS }, newSession);
  const firstClosed = Promise.any(stalled.map((session) => new Promise((resolve) => session.once('close', resolve))));
  for (const session of stalled) beginUpload(session, requestFor('stalled'));
  await expect.poll(callsWaiting, { timeout: 30_000 }).toBeGreaterThan(TURNS);

  expect((await client.run({ meta: { tag: 'patient' } })).meta.tag).toBe('patient');
  await firstClosed;
  expect((await server.logged('Closed a connection')).cause).toContain('stalled');
  expect(decodeResponse(await slow.finish()).meta.tag).toBe('slow');
});

it.concurrent('frees the turn of a call that its client cancels', async ({ expect, onTestFinished }) => {
  const { server, newSession } = await start(onTestFinished);
  const session = newSession();
  for (let i = 0; i < 2 * TURNS; i++) {
    const { sent, cancel } = beginUpload(session, requestFor('cancelled'));
    await sent;
    cancel();
  }
  expect(decodeResponse(await beginUpload(session, requestFor('last')).finish()).meta.tag).toBe('last');
  expect(server.logs.filter(({ level }) => level !== 'info')).toEqual([]);
});
