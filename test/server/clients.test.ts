import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect as connectTcp } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect as connectTls } from 'node:tls';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { MOST_HANDSHAKES } from '../../src/server/listener.ts';
import { CROSSPLANE, createAuthority, writeIdentity } from '../../testbed/grpc/certificates.ts';
import { connect } from '../../testbed/grpc/client.ts';
import { startServer } from '../../testbed/grpc/server.ts';

const scratch = mkdtempSync(join(tmpdir(), 'feedback-clients-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const crossplane = createAuthority(CROSSPLANE);
const lapsed = createAuthority(CROSSPLANE, [-9, -1]);
const company = createAuthority();
const asCore = (authority, terms = {}) => authority.issue(CROSSPLANE, { uses: ['client'], ...terms });

/** Trusts all three authorities, from one bundle. */
async function start(...flags) {
  const identity = { ...company.issue(), ca: lapsed.ca + company.ca + crossplane.ca };
  const server = await startServer([
    '--tls-certs-dir',
    writeIdentity(mkdtempSync(join(scratch, 'c-')), identity),
    ...flags,
  ]);
  onTestFinished(() => server.stop().then(() => {}));
  const port = Number(server.address.split(':')[1]);
  return { ...server, at: { host: '127.0.0.1', port } };
}

async function isAnswered(server, identity) {
  const client = connect(server.address, { tls: { ...identity, ca: company.ca } });
  const response = await client.run({ meta: { tag: 't' } }).catch(() => undefined);
  client.close();
  return response?.meta.tag === 't';
}

/** An HTTP/2 server speaks first, so a client that hears nothing was never handed to gRPC. */
async function knock(server, options) {
  const socket = connectTls({ ...server.at, ...options, ca: company.ca, ALPNProtocols: ['h2'] });
  const heard = { isServed: false, isResumed: false, session: undefined };
  socket.on('secureConnect', () => Object.assign(heard, { isResumed: socket.isSessionReused() }));
  socket.on('session', (session) => Object.assign(heard, { session }));
  socket.on('data', () => Object.assign(heard, { isServed: true }) && socket.destroy());
  await new Promise((resolve) => socket.on('error', () => {}).on('close', resolve));
  return heard;
}

it('serves Crossplane, and the clients of an ordinary CA', async () => {
  const server = await start();
  expect(await isAnswered(server, asCore(crossplane))).toBe(true);
  expect(await isAnswered(server, company.issue('core'))).toBe(true);
  expect(await isAnswered(server, company.issue('core', { uses: [] }))).toBe(true);
  expect(await isAnswered(server, company.intermediate('team').issue('core'))).toBe(true);
});

it.each([
  ['no certificate', {}, 'no certificate'],
  ['a self-signed look-alike', asCore(crossplane, { isForged: true }), 'not signed by the CA'],
  ['one from another CA with the same names', asCore(createAuthority(CROSSPLANE)), 'not signed by the CA'],
  ['an expired one', asCore(crossplane, { days: [-9, -1] }), 'its certificate has expired'],
  ['one that is not valid yet', asCore(crossplane, { days: [1, 9] }), 'not valid yet'],
  ['one from a CA that has expired', asCore(lapsed), 'the CA in ca.crt has expired'],
  ["another function's server certificate", asCore(crossplane, { uses: ['server'] }), 'not meant for a client'],
  ['an ordinary one from another CA', createAuthority().issue(), 'not trusted'],
  ['an ordinary forgery', company.issue('core', { isForged: true }), 'CERT_SIGNATURE_FAILURE'],
  ['an ordinary expired one', company.issue('core', { days: [-9, -1] }), 'CERT_HAS_EXPIRED'],
  ['an ordinary server certificate', company.issue('web', { uses: ['server'] }), 'INVALID_PURPOSE'],
])('refuses %s, also when it comes back with its session, and says why', async (_, identity, cause) => {
  const server = await start();
  for (const maxVersion of ['TLSv1.2', 'TLSv1.3']) {
    const { isServed, session } = await knock(server, { ...identity, maxVersion });
    expect(isServed).toBe(false);
    expect((await knock(server, { session, maxVersion })).isServed).toBe(false);
  }
  expect(await server.logged('Refused a client')).toMatchObject({
    cause: expect.stringContaining(cause),
    client: expect.stringContaining('127.0.0.1:'),
  });
});

it.each(['TLSv1.2', 'TLSv1.3'])('resumes no %s session, which could outlive its certificate', async (maxVersion) => {
  const server = await start();
  const { isServed, session } = await knock(server, { ...asCore(crossplane), maxVersion });
  expect([isServed, Boolean(session)]).toEqual([true, true]);
  expect(await knock(server, { session, maxVersion })).toMatchObject({ isServed: false, isResumed: false });
});

it('logs each cause once however often it comes, and nothing of a TCP probe', async () => {
  const server = await start();
  await once(connectTcp(server.at).end().resume(), 'close');
  for (let i = 0; i < 20; i++) await knock(server, {});
  await once(connectTcp(server.at).end('PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n').resume(), 'close');
  await server.logged('Refused a client', 2);
  expect(server.logs.filter(({ level }) => level === 'warn').map(({ cause }) => cause)).toEqual([
    'it showed no certificate',
    expect.stringContaining('the TLS handshake failed'),
  ]);
});

it('counts every refusal in its metrics', async () => {
  const server = await start('--metrics-address=127.0.0.1:0');
  const { metricsAddress } = await server.logged('Serving metrics');
  for (const identity of [{}, {}, asCore(crossplane)]) await knock(server, identity);
  const text = await (await fetch(`http://${metricsAddress}/metrics`)).text();
  expect(text).toContain('function_feedback_refused_clients_total 2');
});

it('serves Crossplane, and stops cleanly, while strangers leave their handshakes unfinished', async () => {
  const server = await start();
  const core = connect(server.address, { tls: { ...asCore(crossplane), ca: company.ca } });
  onTestFinished(core.close);
  await core.run({});
  const silent = Array.from({ length: MOST_HANDSHAKES + 1 }, () => connectTcp(server.at).on('error', () => {}));
  await Promise.any(silent.map((socket) => once(socket.resume(), 'close')));
  expect((await server.logged('Refused a client')).cause).toContain('too many handshakes');
  expect(await isAnswered(server, asCore(crossplane))).toBe(true);
  expect((await core.run({ meta: { tag: 'still' } })).meta.tag).toBe('still');
  expect(await server.stop()).toBe(0);
  expect(server.logs.map(({ msg }) => msg)).not.toContain('Dropping the calls that have not finished');
});
