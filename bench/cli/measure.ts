import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpuMsOf, megabytesOf } from '../server/usage.ts';

/** Runs the built command line to its end. Once it has printed something, `finish` lets it end. */
export async function measure(args: string[], kubeconfig: string, finish = async (): Promise<unknown> => undefined) {
  const start = performance.now();
  const command = ['dist/main.js', ...args, '--kubeconfig', kubeconfig];
  const child = spawn(process.execPath, command, { env: {}, stdio: ['ignore', 'pipe', 'inherit'] });
  const usage = { megabytes: 0, cpuMs: 0 };
  const sampler = setInterval(() => {
    usage.megabytes = megabytesOf(child.pid as number, 'VmHWM') || usage.megabytes;
    usage.cpuMs = cpuMsOf(child.pid as number);
  }, 10);
  const exit = once(child, 'exit').finally(() => clearInterval(sampler));
  await Promise.race([once(child.stdout, 'data'), exit]);
  child.stdout.resume();
  await finish();
  const [code] = await exit;
  if (code !== 0) throw new Error(`${args.join(' ')} ended with ${code}.`);
  return { ...usage, wallMs: performance.now() - start };
}

export const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(1)} s`;
