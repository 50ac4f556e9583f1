import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { connect } from '../../../testbed/grpc/client.ts';
import { complete } from '../../../testbed/tools/shell.ts';
import { copyCheckout, makeScratch } from './checkout.ts';
import { answer, request } from './sample.ts';

const scratch = makeScratch();
const env = { KUBECONFIG: join(scratch, 'kubeconfig') };
let checkout;

/** Stands in for a cluster, and turns everyone away. */
const apiServer = createServer((_, response) => {
  response.writeHead(401, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ kind: 'Status', code: 401, reason: 'Unauthorized', message: 'Unauthorized' }));
});

beforeAll(async () => {
  checkout = await copyCheckout(scratch);
  await once(apiServer.listen(0, '127.0.0.1'), 'listening');
  const cluster = { server: `http://127.0.0.1:${apiServer.address().port}`, 'insecure-skip-tls-verify': true };
  const kubeconfig = {
    clusters: [{ name: 'test', cluster }],
    users: [{ name: 'test', user: {} }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    'current-context': 'test',
  };
  writeFileSync(env.KUBECONFIG, JSON.stringify(kubeconfig));
});

afterAll(() => {
  apiServer.close();
  rmSync(scratch, { recursive: true, force: true });
});

async function pack() {
  const output = await complete('npm', ['pack', '--silent', `--pack-destination=${scratch}`], { cwd: checkout });
  return join(scratch, output.trim());
}

describe.each([
  { from: 'tarball', getSpec: pack },
  { from: 'git', getSpec: () => `git+file://${checkout}` },
])('the npm package, installed from $from', ({ from, getSpec }) => {
  const project = join(scratch, from);
  const command = join(project, 'node_modules/.bin/function-feedback');
  const run = (...args) => complete(command, args, { cwd: project, env });

  beforeAll(async () => {
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{}');
    cpSync('examples/database', join(project, 'database'), { recursive: true });
    await complete('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', await getSpec()], {
      cwd: project,
    });
  });

  test('serves', async ({ onTestFinished }) => {
    const server = spawn(command, ['--insecure', '--address=127.0.0.1:0'], { stdio: ['ignore', 'pipe', 'inherit'] });
    onTestFinished(() => void server.kill());
    const [line] = await once(createInterface(server.stdout), 'line');
    const client = connect(JSON.parse(line).address);
    expect(await client.run(request).finally(client.close)).toMatchObject(answer);
  });

  test('checks a Composition', async () => {
    const composition = readFileSync(join(project, 'database/composition.yaml'), 'utf8');
    writeFileSync(join(project, 'typo.yaml'), composition.replace('  status:\n', '  staus:\n'));
    await run('check', 'database/composition.yaml', 'database/xrd.yaml');
    await expect(run('check', 'typo.yaml', 'database/xrd.yaml')).rejects.toThrow(/typo\.yaml:\d+.*staus/);
  });

  test('prints the lines for an XRD', async () => {
    expect(await run('schema', 'database/composition.yaml')).toContain('x-kubernetes-preserve-unknown-fields: true');
  });

  test('explains a saved XR', async () => {
    expect(await run('explain', '-f', 'database/3-edited/xr.yaml')).toMatch(/orders-x7k2p/);
  });

  test('reaches a cluster to wait', async () => {
    await expect(run('wait', 'database/orders')).rejects.toThrow(/Unauthorized/);
  });

  test("ships the licence, the Input's schema for editors and its CRD", () => {
    const files = ['LICENSE', 'schema/input.schema.json', 'package/input/feedback.fn.crossplane.io_inputs.yaml'];
    expect(files.filter((file) => !existsSync(join(project, 'node_modules/function-feedback', file)))).toEqual([]);
  });
});
