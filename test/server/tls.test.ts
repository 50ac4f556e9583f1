import { mkdtempSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, it } from 'vitest';
import { isSealOf, sealOf } from '../../src/memory/seal.ts';
import { listen } from '../../src/server/listener.ts';
import { createAuthority, writeIdentity } from '../../testbed/grpc/certificates.ts';
import { connect } from '../../testbed/grpc/client.ts';
import { startServer } from '../../testbed/grpc/server.ts';

const scratch = mkdtempSync(join(tmpdir(), 'feedback-tls-'));
afterAll(() => rmSync(scratch, { recursive: true }));
const newDirectory = () => mkdtempSync(join(scratch, 'certs-'));
const [first, second] = [createAuthority(), createAuthority()];
const REQUEST = { meta: { tag: 't' } };

async function accepts(server, tls?) {
  const client = connect(server.address, { tls });
  const answered = await client.run(REQUEST).catch(() => undefined);
  client.close();
  return answered?.meta.tag === 't';
}

/** As the kubelet updates a mounted Secret: the files are links through `..data`, which is swapped in one rename. */
function mount(directory, version, identity) {
  writeIdentity(join(directory, version), identity);
  symlinkSync(version, join(directory, '..data_tmp'));
  renameSync(join(directory, '..data_tmp'), join(directory, '..data'));
}

it.concurrent('requires a client certificate from the CA', async ({ expect, onTestFinished }) => {
  const server = await startServer([], { TLS_SERVER_CERTS_DIR: writeIdentity(newDirectory(), first.issue()) });
  onTestFinished(() => server.stop());
  expect(await accepts(server, first.issue())).toBe(true);
  expect(await accepts(server, { ca: first.ca })).toBe(false);
  expect(await accepts(server, { ...second.issue(), ca: first.ca })).toBe(false);
  expect(await accepts(server)).toBe(false);
});

it.concurrent('lets --insecure win over certificates', async ({ expect, onTestFinished }) => {
  const server = await startServer(['--insecure'], { TLS_SERVER_CERTS_DIR: join(scratch, 'absent') });
  onTestFinished(() => server.stop());
  expect(await accepts(server)).toBe(true);
});

it.concurrent('follows a rotation of certificate and CA, and keeps connections', async ({ expect, onTestFinished }) => {
  const directory = newDirectory();
  mount(directory, '..1', first.issue());
  for (const name of ['tls.crt', 'tls.key', 'ca.crt']) symlinkSync(join('..data', name), join(directory, name));
  const server = await startServer(['--tls-certs-dir', directory]);
  const connected = connect(server.address, { tls: first.issue() });
  onTestFinished(() => server.stop());
  await connected.run(REQUEST);

  mount(directory, '..2', second.issue());
  rmSync(join(directory, '..1'), { recursive: true });
  await server.logged('Loaded new certificates');
  expect(await accepts(server, second.issue())).toBe(true);
  expect(await accepts(server, { ...first.issue(), ca: second.ca })).toBe(false);
  expect((await connected.run(REQUEST)).meta.tag).toBe('t');
  connected.close();
});

it.concurrent.for([
  ['a new certificate beside the old key', 'tls.crt', second.issue().cert],
  ['half a key', 'tls.key', second.issue().key.slice(0, 100)],
  ['an empty CA file', 'ca.crt', ''],
  ['a CA bundle that ends midway', 'ca.crt', second.ca + first.ca.slice(0, 200)],
])('keeps the old certificates through %s', async ([, name, text], { expect, onTestFinished }) => {
  const directory = writeIdentity(newDirectory(), first.issue());
  const server = await startServer(['--tls-certs-dir', directory]);
  onTestFinished(() => server.stop());
  writeFileSync(join(directory, name), text);
  expect((await server.logged('Keeping the old certificates')).error).toContain(name);
  expect(await accepts(server, first.issue())).toBe(true);

  writeIdentity(directory, second.issue());
  await expect.poll(() => accepts(server, second.issue()), { timeout: 30_000, interval: 300 }).toBe(true);
});

it.concurrent('names every missing file at start', async ({ expect }) => {
  const directory = newDirectory();
  writeFileSync(join(directory, 'tls.crt'), first.issue().cert);
  await expect(startServer(['--tls-certs-dir', directory])).rejects.toThrow(
    /tls\.key \(missing\).*ca\.crt \(missing\)/,
  );
});

it('seals with the key of its certificate, so that a seal outlasts a restart', async ({ expect }) => {
  const [own, other] = [first.issue(), first.issue()].map((identity) => writeIdentity(newDirectory(), identity));
  const log = { info() {}, warn() {} };
  const startWith = async (directory) => (await listen({ host: '127.0.0.1', port: 0 }, directory, {}, log)).close();
  await startWith(own);
  const seal = sealOf('password', 'salt');
  await startWith(other);
  expect(isSealOf(seal, 'password', 'salt')).toBeUndefined();
  await startWith(own);
  expect(isSealOf(seal, 'password', 'salt')).toBe(true);
});
