import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, createServer as createTcpServer } from 'node:net';
import { pipeline } from 'node:stream';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { proxyFromEnvironment } from '../../../src/cli/cluster/proxy.ts';
import { startApiServer } from '../support/api-server.ts';
import { claim, reporting } from '../support/objects.ts';
import { run } from '../support/run.ts';

afterEach(() => vi.unstubAllEnvs());

/** An API server, and a proxy whose every tunnel leads to it. The first `refusals` tunnels fail. */
async function behindProxy(refusals = 0) {
  const server = await startApiServer(reporting(claim(), 'Applied'));
  const tunnels = [];
  const proxy = createServer().on('connect', ({ url, headers }, socket) => {
    tunnels.push({ url, authorization: headers['proxy-authorization'] });
    if (tunnels.length <= refusals) return socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(server.port, '127.0.0.1'), socket, () => {});
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  // This address leads to the same server, and unlike 127.0.0.1 it is not exempt from proxies.
  const target = `0.0.0.0:${server.port}`;
  const wait = (env, settings) => {
    const cluster = { server: `https://${target}`, 'tls-server-name': 'localhost', ...settings };
    return run(['wait', 'db/orders'], { env: { ...server.envWith({ cluster }), ...env } });
  };
  return { address: `127.0.0.1:${proxy.address().port}`, target, tunnels, wait };
}

test('HTTPS_PROXY is used, with its password', async () => {
  const { address, target, tunnels, wait } = await behindProxy();
  expect((await wait({ HTTPS_PROXY: `http://jane:p%40ss@${address}` })).code).toBe(0);
  expect(tunnels[0]).toEqual({ url: target, authorization: `Basic ${btoa('jane:p@ss')}` });
});

test("NO_PROXY exempts a server from HTTPS_PROXY, but not from the kubeconfig's proxy-url", async () => {
  const { address, tunnels, wait } = await behindProxy();
  const env = { HTTPS_PROXY: address, NO_PROXY: '0.0.0.0/8' };
  expect((await wait(env)).code).toBe(0);
  expect(tunnels).toEqual([]);
  expect((await wait(env, { 'proxy-url': `http://${address}` })).code).toBe(0);
  expect(tunnels).not.toEqual([]);
});

test("a proxy's own server error is tried again", async () => {
  const { address, wait } = await behindProxy(2);
  expect((await wait({ HTTPS_PROXY: address })).code).toBe(0);
});

test('a SOCKS proxy is used', async () => {
  const server = await startApiServer(reporting(claim(), 'Applied'));
  let tunnels = 0;
  const socks = createTcpServer(async (socket) => {
    for (const answer of [
      [5, 0],
      [5, 0, 0, 1, 0, 0, 0, 0, 0, 0],
    ]) {
      await once(socket, 'data');
      socket.write(Buffer.from(answer));
    }
    tunnels++;
    pipeline(socket, connect(server.port, '127.0.0.1'), socket, () => {});
  });
  await once(socks.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void socks.close());
  const env = server.envWith({ cluster: { 'proxy-url': `socks5://127.0.0.1:${socks.address().port}` } });
  expect(await run(['wait', 'db/orders'], { env })).toMatchObject({ code: 0, stderr: '' });
  expect(tunnels).toBeGreaterThan(0);
  expect(server.connections).toBe(tunnels);
});

// Nothing is sent to these addresses.
test.each([
  ['https://api.example.org', '', true],
  ['https://api.example.org', '*', false],
  ['https://api.example.org', 'other.example, EXAMPLE.org', false],
  ['https://api.example.org', 'ample.org', true],
  ['https://api.example.org', '*.example.org', false],
  ['https://example.org', '.example.org', true],
  ['https://api.example.org', 'api.example.org:443', false],
  ['https://api.example.org:6443', 'api.example.org:443', true],
  ['https://192.0.2.7', '192.0.2.0/24', false],
  ['https://192.0.2.7', '198.51.100.0/24,2001:db8::/32', true],
  ['https://[2001:db8::1]:6443', '[2001:db8:0::1]:6443', false],
  ['https://localhost:6443', '', false],
  ['https://127.0.0.1:6443', '', false],
  ['http://api.example.org', '', false],
])('%s with no_proxy=%j goes through https_proxy: %s', (server, exempt, isProxied) => {
  for (const name of ['HTTPS_PROXY', 'HTTP_PROXY', 'http_proxy', 'NO_PROXY']) vi.stubEnv(name, '');
  vi.stubEnv('https_proxy', 'proxy.example:3128');
  vi.stubEnv('no_proxy', exempt);
  expect(proxyFromEnvironment(new URL(server))).toBe(isProxied ? 'http://proxy.example:3128' : undefined);
});
