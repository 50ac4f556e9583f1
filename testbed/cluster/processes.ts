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
  readonly #running = new Map<string, (signal: NodeJS.Signals) => Promise<unknown>>();
  readonly #names = new Set<string>();
  #crash?: string;

  /** Starts a program that is meant to run until it is killed, and gives its process id. */
  start(name: string, command: string[], env: object = {}): number | undefined {
    const { child, ended } = this.#spawn(name, command, env);
    void ended.then((cause) => {
      if (!child.killed) this.#crash ??= `${name} ended by itself (${cause}):\n${this.#tail(name)}`;
    });
    return child.pid;
  }

  /** Runs a program to its end, and gives its exit code. */
  run(name: string, command: string[], env: object = {}): Promise<unknown> {
    return this.#spawn(name, command, env).ended;
  }

  /** Gives the exit code, or the signal if the program did not handle it. */
  async kill(name: string, signal: NodeJS.Signals = 'SIGKILL'): Promise<unknown> {
    const cause = await this.#running.get(name)?.(signal);
    this.#running.delete(name);
    return cause;
  }

  assertAlive(): void {
    if (this.#crash) throw new Error(this.#crash);
  }

  /** All that a program has written. */
  log(name: string): string {
    return readFileSync(this.#logOf(name), 'utf8');
  }

  logs(names = [...this.#names]): string {
    return names.map((name) => `--- end of the log of ${name}\n${this.#tail(name)}`).join('\n');
  }

  async stop(): Promise<void> {
    for (const name of [...this.#running.keys()].reverse()) await this.kill(name);
    rmSync(this.directory, { recursive: true, force: true });
    this.#dismissCleanup();
  }

  #spawn(name: string, [program = '', ...args]: string[], env: object) {
    const log = openSync(this.#logOf(name), 'a');
    // Of the user's environment only PATH is handed on, so that nothing can lead to a cluster of theirs.
    const child = spawn(program, args, {
      env: { PATH: process.env.PATH, HOME: this.directory, ...env },
      stdio: ['ignore', log, log],
    });
    closeSync(log);
    const dismiss = child.pid ? unlessDismissed('kill -9 "$1"', String(child.pid)) : () => {};
    const ended = new Promise((done) => child.on('exit', (code, signal) => done(code ?? signal)).on('error', done));
    void ended.then(dismiss);
    this.#names.add(name);
    this.#running.set(name, (signal) => {
      child.kill(signal);
      return ended;
    });
    return { child, ended };
  }

  #logOf(name: string): string {
    return join(this.directory, `${name}.log`);
  }

  #tail(name: string): string {
    const lines = this.log(name).trimEnd().split('\n');
    return lines
      .slice(-10)
      .map((line) => line.slice(0, 400))
      .join('\n');
  }
}
