import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Runs a shell command if this process dies, however it dies, before the returned function is called. */
function unlessDismissed(command: string, argument: string): () => void {
  const watchdog = spawn('sh', ['-c', `read dismissed || { ${command}; }`, 'sh', argument], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  return () => watchdog.stdin.end('\n');
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((closed) => server.close(closed));
  return port;
}

/** The programs of one cluster, and the directory for their data and logs. */
export class Processes {
  readonly directory = mkdtempSync(join(tmpdir(), 'function-feedback-cluster-'));
  readonly #dismissCleanup = unlessDismissed('sleep 1; rm -rf "$1"', this.directory);
  readonly #running = new Map<string, () => Promise<void>>();
  readonly #names = new Set<string>();
  #crash?: string;

  start(name: string, [program = '', ...args]: string[], env: object = {}): void {
    const log = openSync(this.#logOf(name), 'a');
    // Of the user's environment only PATH is handed on, so that nothing can lead to a cluster of theirs.
    const child = spawn(program, args, {
      env: { PATH: process.env.PATH, HOME: this.directory, ...env },
      stdio: ['ignore', log, log],
    });
    closeSync(log);
    const dismiss = child.pid ? unlessDismissed('kill -9 "$1"', String(child.pid)) : () => {};
    const ended = new Promise((done) => child.on('exit', (code, signal) => done(code ?? signal)).on('error', done));
    const reaped = ended.then((cause) => {
      dismiss();
      if (!child.killed) this.#crash ??= `${name} ended by itself (${cause}):\n${this.#tail(name)}`;
    });
    this.#names.add(name);
    this.#running.set(name, () => {
      child.kill('SIGKILL');
      return reaped;
    });
  }

  async kill(name: string): Promise<void> {
    await this.#running.get(name)?.();
    this.#running.delete(name);
  }

  assertAlive(): void {
    if (this.#crash) throw new Error(this.#crash);
  }

  logs(names = [...this.#names]): string {
    return names.map((name) => `--- end of the log of ${name}\n${this.#tail(name)}`).join('\n');
  }

  async stop(): Promise<void> {
    for (const name of [...this.#running.keys()].reverse()) await this.kill(name);
    rmSync(this.directory, { recursive: true, force: true });
    this.#dismissCleanup();
  }

  #logOf(name: string): string {
    return join(this.directory, `${name}.log`);
  }

  #tail(name: string): string {
    const lines = readFileSync(this.#logOf(name), 'utf8').trimEnd().split('\n');
    return lines
      .slice(-10)
      .map((line) => line.slice(0, 400))
      .join('\n');
  }
}
