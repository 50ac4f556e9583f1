import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { until } from '../../../testbed/cluster/index.ts';

export const inProject = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** Runs a program whose only way to a cluster is the given kubeconfig. */
export function launch([command, ...args]: string[], kubeconfig: string, { env = {}, stdin = '', seconds = 120 } = {}) {
  const child = spawn(command, args, {
    env: { PATH: process.env.PATH, HOME: dirname(kubeconfig), KUBECONFIG: kubeconfig, ...env },
    timeout: seconds * 1000,
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text));
  child.stdin.on('error', () => {}).end(stdin);
  return {
    done: once(child, 'close').then(([code]) => ({ code, output, endedAt: Date.now() })),
    isRunning: () => child.exitCode === null,
    says: (text: string) =>
      until(`"${text}" from ${args.join(' ')}`, () => output.includes(text) || child.exitCode !== null, seconds),
  };
}

export const cli = (args: string[], kubeconfig: string, options = {}) =>
  launch([process.execPath, inProject('dist/main.js'), ...args], kubeconfig, options);
