import { once } from 'node:events';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { sendStatus, startApiServer } from '../support/api-server.ts';
import { boundXr, claim, reporting } from '../support/objects.ts';
import { run, runBuilt, start } from '../support/run.ts';

const [applied, progressing] = [reporting(claim(), 'Applied'), reporting(claim(), 'Progressing')];

const TROUBLES = {
  'a 500': (response) => sendStatus(response, 500, 'InternalError', 'etcdserver: request timed out'),
  "a gateway's 502": (response) => response.writeHead(502).end('<h1>Bad Gateway</h1>'),
  "a gateway's 404": (response) => response.writeHead(404).end('<h1>Not Found</h1>'),
  "a gateway's 404 in JSON": (response) => response.writeHead(404).end('{"reason":"NotFound"}'),
  'a 429': (response) => sendStatus(response, 429, 'TooManyRequests', 'slow down'),
  'a reset connection': (response) => response.destroy(),
  'half an answer': (response) =>
    response.writeHead(200, { 'content-length': 100, connection: 'close' }).end('{"items":['),
};

describe.each(Object.entries(TROUBLES))('%s', (_, trouble) => {
  test.each([['wait'], ['explain']])('for the first try of every request does not end %s', async (command) => {
    const server = await startApiServer(applied, boundXr());
    const tried = new Set();
    server.intercept = ({ url }, response) => !tried.has(url) && tried.add(url) && trouble(response);
    expect(await run([command, 'db/orders'], server)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/applied/i),
    });
  });

  test('that lasts for a while is told, and does not count as a deletion', async () => {
    const server = await startApiServer(progressing);
    const wait = start(['wait', 'db/orders'], server);
    await server.watched();
    server.intercept = (_, response) => trouble(response);
    server.withWatches((response) => response.end());
    await wait.says('trying again');
    server.putUnseen(applied);
    server.intercept = () => false;
    expect((await wait.result).code).toBe(0);
  });
});

test.each([
  ['discovery', '/apis'],
  ['the first read', '/databases'],
])('a server error in %s that outlasts the quick retries is waited out', async (_, path) => {
  const server = await startApiServer(applied);
  server.intercept = ({ url }, response) => url.includes(path) && TROUBLES['a 500'](response);
  const wait = start(['wait', 'db/orders'], server);
  await wait.says('request timed out; trying again');
  server.intercept = () => false;
  expect((await wait.result).code).toBe(0);
});

test("a gateway's own page with a 200 passes, but at the first request it means a wrong address", async () => {
  const server = await startApiServer(applied);
  const page = (response) => response.writeHead(200).end('<h1>Back soon</h1>');
  let pages = 0;
  server.intercept = ({ url }, response) => url.includes('/databases') && ++pages === 1 && page(response);
  expect((await run(['wait', 'db/orders'], server)).code).toBe(0);
  server.intercept = (_, response) => page(response);
  expect(await run(['wait', 'db/orders'], server)).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('does not answer like a Kubernetes API server'),
  });
});

describe('Retry-After', () => {
  async function throttled(retryAfter) {
    const server = await startApiServer(applied);
    server.intercept = (_, response) =>
      server.requests.length === 1 &&
      sendStatus(response, 429, 'TooManyRequests', 'slow down', { 'retry-after': retryAfter() });
    return server;
  }

  test.each([
    ['in seconds', () => '2'],
    ['as a date', () => new Date(Date.now() + 3100).toUTCString()],
  ])('%s is waited out', async (_, retryAfter) => {
    const server = await throttled(retryAfter);
    expect((await run(['wait', 'db/orders'], server)).code).toBe(0);
    expect(server.requests[1].time - server.requests[0].time).toBeGreaterThanOrEqual(2000);
  });

  test('beyond --timeout is a timeout', async () => {
    const server = await throttled(() => '3600');
    const result = await runBuilt(['wait', 'db/orders', '--timeout=2s'], server);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('slow down') });
    expect(server.requests).toHaveLength(1);
  });
});

describe('--timeout covers the start', () => {
  // A request that is given up by itself, after 15 seconds, is reported as "no answer" and sent again.
  test.each([
    ['discovery', '/apis'],
    ['the first read', '/databases'],
  ])('when %s gets no answer', async (_, path) => {
    const server = await startApiServer(applied);
    server.intercept = ({ url }) => url.includes(path);
    const { code, stdout, stderr } = await runBuilt(['wait', 'db/orders', '--timeout=2s'], server);
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('the cluster has not answered') });
    expect(stdout + stderr).not.toContain('no answer');
  });

  test('when the server accepts the connection and says nothing at all', async () => {
    const silent = createServer((socket) => socket.resume());
    await once(silent.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void silent.close());
    const env = (await startApiServer()).envWith({ cluster: { server: `https://127.0.0.1:${silent.address().port}` } });
    expect(await runBuilt(['wait', 'db/orders', '--timeout=2s'], { env })).toMatchObject({
      code: 2,
      stderr: 'error: timed out before the wait began: the cluster has not answered\n',
    });
  });

  test('but 0 still checks once, on a slow server too', async () => {
    const server = await startApiServer(applied);
    server.intercept = ({ url }, response) =>
      url.includes('/databases') && setTimeout(() => response.end(JSON.stringify({ items: [applied] })), 2000);
    expect((await run(['wait', 'db/orders', '--timeout=0'], server)).code).toBe(0);
  });
});
