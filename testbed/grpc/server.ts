import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { NODE_FLAGS } from '../../scripts/xpkg/layout.ts';
import type { Plain } from './protobuf.ts';

export const MAIN = fileURLToPath(new URL('../../dist/main.js', import.meta.url));

export interface RunningServer {
  /** `127.0.0.1:PORT` */
  address: string;
  pid: number;
  /** The log so far, parsed. */
  logs: Plain[];
  /** Waits for the nth log line with this message. */
  logged(message: string, nth?: number): Promise<Plain>;
  /** Sends the signal and gives the exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/**
 * Runs dist/main.js as the image does. Unless the arguments or the environment say otherwise, it serves plain text on a
 * free loopback port, with no metrics. Rejects with the server's own words if it does not start.
 */
export async function startServer(
  args: string[] = [],
  env: Record<string, string> = {},
  node: string | string[] = process.env.SERVER_NODE ?? process.execPath,
): Promise<RunningServer> {
  const secure = 'TLS_SERVER_CERTS_DIR' in env || args.some((arg) => arg.startsWith('--tls-certs-dir'));
  const flags = ['--address=127.0.0.1:0', ...(secure ? [] : ['--insecure']), ...args];
  const [program = '', ...words] = [node, NODE_FLAGS, MAIN, flags].flat();
  const child = spawn(program, words, {
    env: { ...process.env, METRICS_ADDRESS: 'off', ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const exited = once(child, 'close').finally(() => process.off('exit', kill));

  const logs: Plain[] = [];
  const lines = new EventEmitter();
  createInterface(child.stdout).on('line', (line) => lines.emit('line', logs.push(JSON.parse(line))));
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
  });

  async function logged(message: string, nth = 1): Promise<Plain> {
    const find = () => logs.filter(({ msg }) => msg === message)[nth - 1];
    while (!find()) {
      const ended = await Promise.race([once(lines, 'line').then(() => undefined), exited]);
      if (ended && !find()) throw new Error(`the server exited with code ${ended[0]}: ${stderr}`);
    }
    return find();
  }

  async function stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    child.kill(signal);
    return (await exited)[0];
  }

  const { address } = await logged('Serving');
  return { address, pid: child.pid as number, logs, logged, stop };
}
