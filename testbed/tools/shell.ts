import { spawn } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';

export const CACHE = resolve(
  process.env.E2E_CACHE_DIR || join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'function-feedback'),
);

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export const onPath = (name: string): string | undefined =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((directory) => resolve(directory, name))
    .find(isProgram);

/** Runs an installer or a build to its end and gives its standard output. It stays silent unless it fails. */
export function complete(program: string, args: string[], options: { cwd?: string; env?: object } = {}) {
  const env = { ...process.env, ...options.env };
  const child = spawn(program, args, { cwd: options.cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].on('data', (chunk) => {
      output[stream] += chunk;
    });
  }
  return new Promise<string>((done, fail) => {
    child.on('error', fail).on('close', (code) => {
      if (code === 0) return done(output.stdout);
      fail(new Error(`${program} ${args.join(' ')} failed:\n${(output.stdout + output.stderr).slice(-3000)}`));
    });
  });
}
