import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { connect as connectHttp2 } from 'node:http2';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import protobuf from 'protobufjs';
import descriptor from 'protobufjs/ext/descriptor/index.js';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { connect } from '../../testbed/grpc/client.ts';
import { decodeResponse, encodeRequest } from '../../testbed/grpc/protobuf.ts';
import { delimited } from '../../testbed/grpc/respell.ts';
import { MAIN, startServer } from '../../testbed/grpc/server.ts';
import { beginUpload, watchHealth } from '../../testbed/grpc/upload.ts';

const requestFor = (name, data = {}) => ({
  meta: { tag: name },
  observed: { composite: { resource: { apiVersion: 'example.org/v1', kind: 'XApp', metadata: { name }, data } } },
  desired: { resources: { [name]: { resource: { apiVersion: 'v1', kind: 'ConfigMap', data: { name } } } } },
});

async function start(args?, env?) {
  const server = await startServer(args, env);
  const client = connect(server.address);
  onTestFinished(async () => {
    client.close();
    await server.stop();
  });
  return { server, client };
}

describe('a server with defaults', () => {
  let server;
  let client;
  beforeAll(async () => {
    server = await startServer(['--debug']);
    client = connect(server.address);
  });
  afterAll(async () => {
    client.close();
    await server.stop();
  });

  it('answers Crossplane 1.16 under v1beta1', async () => {
    const old = connect(server.address, { version: 'v1beta1' });
    onTestFinished(old.close);
    expect((await old.run(requestFor('old'))).desired.resources.old.resource.data).toEqual({ name: 'old' });
  });

  it('gives each of 100 concurrent callers its own answer', async () => {
    const names = Array.from({ length: 100 }, (_, i) => `xr-${i}`);
    const clients = Array.from({ length: 10 }, () => connect(server.address));
    onTestFinished(() => clients.forEach(({ close }) => void close()));
    const padding = (i) => ({ padding: 'x'.repeat(i * 2000) });
    const responses = await Promise.all(names.map((name, i) => clients[i % 10].run(requestFor(name, padding(i)))));
    const seen = responses.map(({ meta, desired }, i) => [meta.tag, desired.resources[names[i]].resource.data.name]);
    expect(seen).toEqual(names.map((name) => [name, name]));
  });

  it('refuses cut-off bytes with INVALID_ARGUMENT, and goes on', async () => {
    const cutOff = encodeRequest(requestFor('a')).subarray(0, -3);
    await expect(client.send(cutOff)).rejects.toMatchObject({ code: 3, details: expect.stringContaining('cut off') });
    expect((await client.run(requestFor('b'))).meta.tag).toBe('b');
  });

  it('takes a request far over 4 MiB', async () => {
    expect((await client.run(requestFor('big', { text: 'x'.repeat(20_000_000) }))).meta.tag).toBe('big');
  });

  it('logs a call by name, without bodies', async () => {
    await client.run(requestFor('logged', { password: 'hunter2' }));
    await expect
      .poll(() => server.logs, { timeout: 30_000 })
      .toContainEqual(expect.objectContaining({ name: 'logged' }));
    expect(JSON.stringify(server.logs)).not.toContain('hunter2');
  });

  it('lets no connection age, since a large call can be lost at the reconnect', async () => {
    expect(await server.logged('Serving')).toMatchObject({ maxConnectionAgeSeconds: 0 });
  });

  it('reports SERVING to a health check', async () => {
    expect((await client.send(Buffer.alloc(0), '/grpc.health.v1.Health/Check')).toString('hex')).toBe('0801');
  });

  it('describes its service by reflection, with the imports and map entries that Go clients insist on', async () => {
    const symbol = delimited(4, Buffer.from('apiextensions.fn.proto.v1.FunctionRunnerService'));
    const reply = await client.send(symbol, '/grpc.reflection.v1.ServerReflection/ServerReflectionInfo');
    // The reply nests the file as a FileDescriptorSet does, in field 4.
    const { files } = new protobuf.Type('Reply').add(new protobuf.Field('files', 4, 'bytes')).decode(reply);
    const [file, ...imports] = descriptor.FileDescriptorSet.decode(files).file;
    expect(new Set(file.dependency)).toEqual(new Set(imports.map(({ name }) => name)));
    expect(file.messageType.find(({ name }) => name === 'State').nestedType[0].name).toBe('ResourcesEntry');
  });
});

it.each([
  ['a flag', ['--max-recv-message-size', '1'], {}],
  ['the environment', [], { MAX_RECV_MESSAGE_SIZE: '1' }],
])('takes its limit on requests from %s', async (_, args, env) => {
  const { client } = await start(args, env);
  await expect(client.run(requestFor('a', { text: 'x'.repeat(1_100_000) }))).rejects.toMatchObject({ code: 8 });
  expect((await client.run(requestFor('b', { text: 'x'.repeat(1_000_000) }))).meta.tag).toBe('b');
});

it('finishes a call in flight at SIGTERM, and exits 0', async () => {
  const { server } = await start();
  const session = connectHttp2(`http://${server.address}`);
  const upload = beginUpload(session, encodeRequest(requestFor('slow')));
  await upload.sent;
  await promisify(session.ping).call(session);

  const exited = server.stop();
  await once(session, 'goaway');
  expect(decodeResponse(await upload.finish()).meta.tag).toBe('slow');
  expect(await exited).toBe(0);
});

it('drops a call that has not finished ten seconds after SIGTERM, and exits 0', async () => {
  const { server } = await start();
  const session = connectHttp2(`http://${server.address}`).on('error', () => {});
  await beginUpload(session, encodeRequest(requestFor('stalled'))).sent;
  await promisify(session.ping).call(session);

  expect(await server.stop()).toBe(0);
  await server.logged('Dropping the calls that have not finished');
});

it('tells a health watch that it has stopped serving, and ends it instead of waiting for it', async () => {
  const { server } = await start();
  const stream = watchHealth(connectHttp2(`http://${server.address}`).on('error', () => {}));
  const next = async () => (await once(stream, 'data'))[0].subarray(5).toString('hex');
  expect(await next()).toBe('0801');
  const [exited, trailers] = [server.stop(), once(stream, 'trailers')];
  expect(await next()).toBe('0802');
  expect((await trailers)[0]['grpc-status']).toBe('14');
  expect(await exited).toBe(0);
  expect(server.logs.filter(({ level }) => level !== 'info')).toEqual([]);
});

it('asks a client to reconnect at the maximum connection age', async () => {
  const { server, client } = await start(['--max-connection-age', '1s']);
  await client.run(requestFor('before'));
  const session = connectHttp2(`http://${server.address}`);
  expect((await once(session, 'goaway'))[0]).toBe(0);
  session.close();
  expect((await client.run(requestFor('after'))).meta.tag).toBe('after');
});

it('counts calls in its metrics, and serves on when their port is taken', async () => {
  const { server, client } = await start(['--metrics-address', '127.0.0.1:0']);
  const { metricsAddress } = await server.logged('Serving metrics');
  await client.run(requestFor('a'));
  await client.send(Buffer.from([0x0f])).catch(() => {});
  const text = await (await fetch(`http://${metricsAddress}/metrics`)).text();
  expect(text).toContain('function_feedback_calls_total{outcome="Answered"} 1');
  expect(text).toContain('function_feedback_calls_total{outcome="InvalidRequest"} 1');
  expect(text).toMatch(/^function_feedback_verdicts_total\{phase="Progressing",reason="\w+"\} 1$/m);
  expect(text).toContain('process_resident_memory_bytes');

  const second = await start(['--metrics-address', metricsAddress]);
  expect((await second.server.logged('Cannot serve metrics; going on without them')).error).toContain('EADDRINUSE');
  expect((await second.client.run(requestFor('b'))).meta.tag).toBe('b');

  await expect(startServer(['--address', server.address])).rejects.toThrow(`cannot listen on ${server.address}`);
});

it.each([
  ['neither certificates nor --insecure', [], /TLS_SERVER_CERTS_DIR.*--insecure/],
  ['--insecure=false and no certificates', ['--insecure=false', '--debug=true'], /no certificates/],
  ['an address without a port', ['--address', 'localhost'], /HOST:PORT/],
  ['a size with a unit', ['--max-recv-message-size', '4MB'], /whole number/],
  ['a misspelt flag', ['--insecur'], /Did you mean --insecure/],
])('does not start with %s', async (_, args, message) => {
  const run = promisify(execFile)(process.execPath, [MAIN, '--address=127.0.0.1:0', ...args], { env: {} });
  await expect(run).rejects.toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
});

it('prints its version', async () => {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  expect((await promisify(execFile)(process.execPath, [MAIN, '--version'])).stdout).toBe(`${version}\n`);
});

it('ships the licence of each package that it bundles', () => {
  const licences = readFileSync(join(dirname(MAIN), 'THIRD_PARTY_LICENSES'), 'utf8');
  expect(licences).toMatch(/==== @grpc\/grpc-js \S+ \(Apache-2.0\) ====\s+Apache License/);
  expect(licences).toMatch(/==== commander \S+ \(MIT\) ====[^=]+Copyright/);
  expect(licences).not.toContain('==== vitest');
});

it('takes a command after its flags, as kubectl does', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [MAIN, '-n', 'check', 'wait', '--help']);
  expect(stdout).toContain('Usage: function-feedback wait');
});

it('imports nothing to serve that only the subcommands need', () => {
  const read = (name) => readFileSync(join(dirname(MAIN), name), 'utf8');
  const importsOf = (name) =>
    [...read(name).matchAll(/(?:from|import)\s*"\.\/([\w-]+\.js)"/g)].map((match) => match[1]);
  const withImports = (name) => [read(name), ...importsOf(name).flatMap(withImports)];
  const chunkOf = (entry) => readdirSync(dirname(MAIN)).find((name) => name.startsWith(`${entry}-`));
  const holds = (entry, word) => withImports(chunkOf(entry)).join().includes(word);
  expect([holds('subcommands', 'failAfter'), holds('kubeconfig', 'KubeConfig')]).toEqual([true, true]);
  expect([holds('serve', 'failAfter'), holds('serve', 'KubeConfig')]).toEqual([false, false]);
});
