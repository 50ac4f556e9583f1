import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import { runSubcommand } from '../../../src/cli/subcommands.ts';

/** A directory with the given files, removed when the test ends. */
export function directoryWith(files = {}) {
  const directory = mkdtempSync(join(tmpdir(), 'feedback-cli-'));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
  return directory;
}

/** Starts a subcommand in this process, cut off from the user's own kubeconfig. One runs at a time. */
export function start(argv, { stdin = '', env = {} } = {}) {
  const home = directoryWith();
  const isolated = {
    HOME: home,
    USERPROFILE: home,
    KUBECONFIG: '',
    KUBERC: '',
    KUBERNETES_SERVICE_HOST: '',
    NO_COLOR: '1',
  };
  for (const name of ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY'])
    Object.assign(isolated, { [name]: '', [name.toLowerCase()]: '' });
  for (const [name, value] of Object.entries({ ...isolated, ...env })) vi.stubEnv(name, value);
  const printed = { stdout: '', stderr: '', all: '' };
  const spies = [
    vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([Buffer.from(stdin)])),
    ...['stdout', 'stderr'].map((name) =>
      vi.spyOn(process[name], 'write').mockImplementation((chunk) => {
        printed[name] += chunk;
        printed.all += chunk;
        return true;
      }),
    ),
  ];
  let running = true;
  const result = runSubcommand(argv).then((code) => {
    running = false;
    for (const spy of spies) spy.mockRestore();
    vi.unstubAllEnvs();
    return { code, ...printed };
  });
  const says = (words) => eventually(() => printed.all.includes(words));
  return { result, says, isRunning: () => running };
}

export const run = (argv, options) => start(argv, options).result;

/** Runs the built command in a process of its own. `shell` is a line for sh in which "$@" stands for the command. */
export async function runBuilt(argv, { env = {}, shell = 'exec "$@"' } = {}) {
  const child = spawn('sh', ['-c', shell, 'sh', process.execPath, 'dist/main.js', ...argv], {
    env: { PATH: process.env.PATH, HOME: directoryWith(), ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  onTestFinished(() => void child.kill());
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code, stdout, stderr };
}

export const eventually = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 10 });
