import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { authority, sendStatus, startApiServer } from '../support/api-server.ts';
import { claim, reporting } from '../support/objects.ts';
import { directoryWith, run, runBuilt, start } from '../support/run.ts';

const [applied, progressing] = [reporting(claim(), 'Applied'), reporting(claim(), 'Progressing')];
const apiVersion = 'client.authentication.k8s.io/v1';

/** A plugin that notes what it is told, and issues token-1, token-2 and so on. `script` runs first. */
function pluginFor(server, { script = '', status = {}, exec = {}, cluster } = {}) {
  const log = join(directoryWith({ log: '' }), 'log');
  const source = `
    const fs = require('node:fs');
    fs.appendFileSync(process.env.LOG, process.env.KUBERNETES_EXEC_INFO + '\\n');
    const token = 'token-' + (fs.readFileSync(process.env.LOG, 'utf8').split('\\n').length - 1);
    ${script}
    const status = { token, expirationTimestamp: '2999-01-01T00:00:00Z', ...${JSON.stringify(status)} };
    console.log(JSON.stringify({ kind: 'ExecCredential', apiVersion: '${apiVersion}', status }));`;
  const settings = { apiVersion, command: process.execPath, args: ['-e', source], env: [{ name: 'LOG', value: log }] };
  return {
    env: server.envWith({ cluster, user: { exec: { ...settings, ...exec } } }),
    runs: () => readFileSync(log, 'utf8').split('\n').filter(Boolean).map(JSON.parse),
  };
}

const refuses = (server, isRefused) => {
  server.intercept = ({ headers }, response) =>
    isRefused(headers.authorization) && sendStatus(response, 401, 'Unauthorized', 'Unauthorized');
};

describe('an exec plugin', () => {
  test('runs once for all requests, and is told what it is asked for', async () => {
    const plugin = pluginFor(await startApiServer(applied));
    expect((await run(['wait', 'db/orders'], plugin)).code).toBe(0);
    expect(plugin.runs()).toEqual([{ kind: 'ExecCredential', apiVersion, spec: { interactive: false } }]);
  });

  const allowing = (command) => ({ credentialPluginPolicy: 'Allowlist', credentialPluginAllowlist: [{ command }] });
  test.each([
    [{ aliases: [] }, true],
    [{ credentialPluginPolicy: 'DenyAll' }, false],
    [{ credentialPluginPolicy: 'denyall' }, false],
    [{ credentialPluginAllowlist: [{ command: 'other' }] }, false],
    [allowing('other'), false],
    [allowing(`/elsewhere/${basename(process.execPath)}`), false],
    [allowing(basename(process.execPath)), true],
  ])('under the kuberc %j runs: %s', async (preferences, runs) => {
    const plugin = pluginFor(await startApiServer(applied));
    const HOME = directoryWith({ '.kube/kuberc': JSON.stringify({ kind: 'Preference', ...preferences }) });
    const { code } = await run(['wait', 'db/orders'], {
      env: { ...plugin.env, HOME, PATH: dirname(process.execPath) },
    });
    expect([code, plugin.runs().length]).toEqual(runs ? [0, 1] : [4, 0]);
  });

  test('is told of the cluster under provideClusterInfo', async () => {
    const server = await startApiServer(applied);
    const extensions = [{ name: 'client.authentication.k8s.io/exec', extension: { audience: 'shop' } }];
    const plugin = pluginFor(server, { exec: { provideClusterInfo: true }, cluster: { extensions } });
    await run(['wait', 'db/orders'], plugin);
    expect(plugin.runs()[0].spec.cluster).toEqual({
      server: server.url,
      'certificate-authority-data': btoa(authority.ca),
      config: { audience: 'shop' },
    });
  });

  test('runs again when its token is revoked during the wait', async () => {
    const server = await startApiServer(progressing);
    const plugin = pluginFor(server);
    const wait = start(['wait', 'db/orders'], plugin);
    await server.watched(2);
    refuses(server, (header) => header === 'Bearer token-1');
    server.putUnseen(applied);
    server.withWatches((response) => response.end());
    expect((await wait.result).code).toBe(0);
    expect(plugin.runs()).toHaveLength(2);
  });

  test('runs again when its token has expired', async () => {
    const server = await startApiServer(applied);
    await run(['explain', 'db/orders'], pluginFor(server, { status: { expirationTimestamp: '2001-01-01T00:00:00Z' } }));
    const [first, second] = server.requests.map(({ headers }) => headers.authorization[0]);
    expect([first, second]).toEqual(['Bearer token-1', 'Bearer token-2']);
  });

  test('whose every token is refused is an error at once', async () => {
    const server = await startApiServer(applied);
    refuses(server, () => true);
    const plugin = pluginFor(server);
    expect(await run(['wait', 'db/orders'], plugin)).toMatchObject({
      code: 4,
      stderr: expect.stringContaining('refused your credentials'),
    });
    expect(plugin.runs()).toHaveLength(2);
  });

  test('may issue a client certificate', async () => {
    const server = await startApiServer(applied);
    const { cert, key } = authority.issue('jane');
    const names = new Set();
    server.intercept = ({ socket }) => void names.add(socket.getPeerCertificate().subject?.CN);
    const status = { token: '', clientCertificateData: cert, clientKeyData: key };
    expect((await run(['wait', 'db/orders'], pluginFor(server, { status }))).code).toBe(0);
    expect([...names]).toEqual(['jane']);
  });

  test('shows its login prompt, and --timeout ends the wait for it', async () => {
    const script = "console.error('Enter the code ABCD'); setTimeout(() => {}, 1e6);";
    const { code, stderr } = await runBuilt(
      ['wait', 'db/orders', '--timeout=5s'],
      pluginFor(await startApiServer(), { script }),
    );
    expect(code).toBe(2);
    expect(stderr).toMatch(/Enter the code ABCD.*the credential plugin has not finished/s);
  });

  test.runIf(process.platform === 'linux')('can read an answer from the terminal', async () => {
    const script = "if (!fs.readFileSync(0, 'utf8').includes('1234')) process.exit(1);";
    const plugin = pluginFor(await startApiServer(applied), { script });
    // script(1) runs the command on a terminal of its own.
    const shell = `printf '1234\\n\\004' | script -qec "$*" /dev/null`;
    expect((await runBuilt(['wait', 'db/orders'], { ...plugin, shell })).code).toBe(0);
    expect(plugin.runs()[0].spec.interactive).toBe(true);
  });

  test.each([
    [{ script: 'process.exit(3);' }, 'exit code 3'],
    [{ status: { token: '' } }, 'printed no ExecCredential'],
    [{ exec: { command: './missing', installHint: 'Install it with brew.' } }, 'Install it with brew.'],
    [{ exec: { interactiveMode: 'Always' } }, 'needs a terminal'],
  ])('%j is an error: %s', async (settings, words) => {
    const result = await run(['wait', 'db/orders'], pluginFor(await startApiServer(applied), settings));
    expect(result).toMatchObject({ code: 4, stderr: expect.stringContaining(words) });
  });
});

test('a token that the server refuses is an error at once', async () => {
  const server = await startApiServer(applied);
  refuses(server, () => true);
  expect((await run(['wait', 'db/orders'], server)).code).toBe(4);
  expect(server.requests).toHaveLength(1);
});

test('every request carries the whole impersonation, with a header for each value', async () => {
  const server = await startApiServer(progressing);
  const user = {
    token: 'token',
    as: 'jané',
    'as-uid': '7',
    'as-groups': ['ops', 'dev'],
    'as-user-extra': { 'example.org/scope': ['view', 'edit'] },
  };
  const wait = start(['wait', 'db/orders'], { env: server.envWith({ user }) });
  await server.watched();
  server.put(applied);
  await wait.result;
  for (const { headers } of server.requests) {
    expect(headers).toMatchObject({
      'impersonate-user': [Buffer.from('jané').toString('latin1')],
      'impersonate-uid': ['7'],
      'impersonate-group': ['ops', 'dev'],
      'impersonate-extra-example.org%2fscope': ['view', 'edit'],
    });
  }
});
