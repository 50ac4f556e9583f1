import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { authority, sendStatus, startApiServer } from '../support/api-server.ts';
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

describe('no error quotes a credential', () => {
  const TOKEN = 'wordslikethese';
  const inFile = (config) => ({ KUBECONFIG: join(directoryWith({ config }), 'config') });

  test.each([
    ['broken YAML', () => inFile(`users:\n- user:\n    token: *${TOKEN}\n`), 'config:3: not valid YAML'],
    ['a token in place of its file', (server) => server.envWith({ user: { tokenFile: TOKEN } }), 'tokenFile'],
    ['a key in place of its file', (server) => server.envWith({ user: { 'client-key': TOKEN } }), 'client-key'],
    ['the text in place of the path', () => ({ KUBECONFIG: `users:\n- user: {token: ${TOKEN}}` }), 'not its text'],
    ['a gateway that repeats it', (server) => server.envWith({ user: { token: TOKEN } }), 'no such [redacted]'],
    [
      'one in the address',
      (server) => server.stop() ?? server.envWith({ cluster: { server: server.url.replace('//', `//${TOKEN}x@`) } }),
      'cannot reach https://127.0.0.1',
    ],
  ])('%s', async (_, envFor, text) => {
    const server = await startApiServer();
    server.intercept = (_, response) => sendStatus(response, 401, 'Unauthorized', `no such ${TOKEN}`);
    const { code, all } = await run(['wait', 'db/orders', '-o', 'json'], { env: envFor(server) });
    expect({ code, all }).toEqual({ code: 4, all: expect.stringContaining(text) });
    expect(all).not.toContain(TOKEN);
  });
});

describe("kubectl's flags", () => {
  test('--server, --certificate-authority and --token need no kubeconfig', async () => {
    const server = await startApiServer(applied);
    const ca = join(directoryWith({ ca: authority.ca }), 'ca');
    const flags = ['--server', server.url, '--certificate-authority', ca, '--token', 'mine', '-n', 'shop'];
    expect((await run(['wait', 'db/orders', ...flags])).code).toBe(0);
    expect(server.requests[0].headers.authorization).toEqual(['Bearer mine']);
  });

  test('they win over the kubeconfig', async () => {
    const [first, second] = [await startApiServer(failed), await startApiServer(applied)];
    const env = first.envWith({ user: { tokenFile: 'missing', as: 'other' } });
    const flags = ['-s', second.url, '--token=mine', '--as=ada', '--as-group=a', '--as-group=b', '--as-uid=7'];
    expect((await run(['wait', 'db/orders', '--timeout=0', ...flags], { env })).code).toBe(0);
    expect(first.requests).toEqual([]);
    expect(second.requests[0].headers).toMatchObject({
      authorization: ['Bearer mine'],
      'impersonate-user': ['ada'],
      'impersonate-group': ['a', 'b'],
      'impersonate-uid': ['7'],
    });
  });
});
