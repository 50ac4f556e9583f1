import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { authority, startApiServer } from '../support/api-server.ts';
import { claim, reporting } from '../support/objects.ts';
import { directoryWith, run } from '../support/run.ts';

const [applied, failed] = [reporting(claim(), 'Applied'), reporting(claim(), 'Failed')];

describe('the kubeconfig', () => {
  test('without one, no server is guessed', async () => {
    const { code, stderr } = await run(['wait', 'db/orders']);
    expect({ code, stderr }).toEqual({ code: 4, stderr: expect.stringContaining('there is no kubeconfig') });
  });

  test('files are merged as kubectl does: the first wins, and a missing one is passed over', async () => {
    const [first, second] = [await startApiServer(applied), await startApiServer(failed)];
    const directory = directoryWith({
      a: first.kubeconfig(),
      b: second.kubeconfig(),
      c: second.kubeconfig({ name: 'second' }),
    });
    const env = { KUBECONFIG: ['missing', 'a', 'b', 'c'].map((name) => join(directory, name)).join(':') };
    expect((await run(['wait', 'db/orders', '--timeout=0'], { env })).code).toBe(0);
    expect((await run(['wait', 'db/orders', '--timeout=0', '--context=second'], { env })).code).toBe(1);
  });

  test('a token file is found beside it', async () => {
    const server = await startApiServer(applied);
    const config = server.kubeconfig({ user: { tokenFile: 'token.txt' } });
    await run(['wait', 'db/orders', '--kubeconfig', join(directoryWith({ config, 'token.txt': 'secret' }), 'config')]);
    expect([...new Set(server.requests.flatMap(({ headers }) => headers.authorization))]).toEqual(['Bearer secret']);
  });

  test('a refusal is passed on', async () => {
    const server = await startApiServer(applied);
    server.may = () => false;
    expect(await run(['wait', 'db/orders'], server)).toMatchObject({
      code: 4,
      stderr: expect.stringContaining('forbidden'),
    });
  });

  test('a server that its authority does not vouch for gets no request', async () => {
    const server = await startApiServer(applied);
    const env = server.envWith({ cluster: { 'certificate-authority-data': undefined } });
    expect(await run(['wait', 'db/orders'], { env })).toMatchObject({
      code: 4,
      stderr: expect.stringContaining('certificate'),
    });
    expect(server.requests).toEqual([]);
  });

  test.each([
    ['an authority in a file beside it', { 'certificate-authority': 'ca.crt' }],
    ['insecure-skip-tls-verify', { 'insecure-skip-tls-verify': true }],
  ])('%s is honoured', async (_, settings) => {
    const server = await startApiServer(applied);
    const cluster = { 'certificate-authority-data': undefined, ...settings };
    expect(
      (await run(['wait', 'db/orders'], { env: server.envWith({ cluster }, { 'ca.crt': authority.ca }) })).code,
    ).toBe(0);
  });

  test('a server with plain HTTP, as from kubectl proxy, gets no token', async () => {
    const server = await startApiServer(applied);
    const env = server.envWith({ cluster: { server: await server.plainUrl() } });
    expect((await run(['wait', 'db/orders'], { env })).code).toBe(0);
    expect(server.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
  });
});
