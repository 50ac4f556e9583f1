import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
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
  const isolated = { HOME: home, USERPROFILE: home, KUBECONFIG: '', KUBERNETES_SERVICE_HOST: '', NO_COLOR: '1' };
  for (const [name, value] of Object.entries({ ...isolated, ...env })) vi.stubEnv(name, value);
  const printed = { stdout: '', stderr: '', all: '' };
  const spies = [
    vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([Buffer.from(stdin)])),
    ...['stdout', 'stderr'].map((name) =>
      vi.spyOn(process[name], 'write').mockImplementation((text) => {
        printed[name] += text;
        printed.all += text;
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
  const says = (text) => eventually(() => printed.all.includes(text));
  return { result, says, isRunning: () => running };
}

export const run = (argv, options) => start(argv, options).result;

export const eventually = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 10 });
