import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { messageOf } from '../../server/log.ts';
import { timeOf } from '../../util/duration.ts';
import { asList, asObject, asString, getPath, isObject, type JsonObject, parseJson } from '../../util/json.ts';
import { requireAllowed } from './plugin-policy.ts';

export interface Credential {
  token?: string;
  cert?: string;
  key?: string;
  /** In milliseconds since the epoch. NaN if the plugin named no time. */
  expiry: number;
}

function credentialIn(output: string): Credential {
  const status = asObject(getPath(parseJson(output), ['status'])) ?? {};
  const [token, cert, key] = [status.token, status.clientCertificateData, status.clientKeyData].map(asString);
  if (!token && !(cert && key)) throw new Error('it printed no ExecCredential with a token or a certificate');
  return { token, cert, key, expiry: timeOf(status.expirationTimestamp) };
}

/**
 * Runs the `exec` of a kubeconfig's user as kubectl does. The client library gives it neither KUBERNETES_EXEC_INFO
 * nor the terminal, runs it once for each request in flight, and has no way to drop a credential.
 */
export class ExecPlugin {
  private held?: Credential;
  private running?: Promise<Credential>;

  /** `cluster` is what the plugin is told under `provideClusterInfo`. */
  constructor(
    private readonly exec: JsonObject,
    private readonly cluster: () => JsonObject,
    private readonly signal: AbortSignal,
  ) {}

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  async credential(): Promise<Credential> {
    if (this.held && !(this.held.expiry <= Date.now())) return this.held;
    this.running ??= this.run().finally(() => {
      this.running = undefined;
    });
    this.held = await this.running;
    return this.held;
  }

  /** Several requests can be refused for one credential, and only the first should cause a new login. */
  drop(refused: Credential): void {
    if (this.held === refused) this.held = undefined;
  }

  private async run(): Promise<Credential> {
    const { command, installHint } = this.exec;
    try {
      return credentialIn(await this.output());
    } catch (error) {
      const hint = (error as NodeJS.ErrnoException).code === 'ENOENT' && installHint ? `. ${installHint}` : '';
      throw new Error(`the credential plugin ${command} failed: ${messageOf(error)}${hint}`);
    }
  }

  private async output(): Promise<string> {
    const { apiVersion, command, args, env, interactiveMode, provideClusterInfo } = this.exec;
    requireAllowed(String(command));
    const interactive = interactiveMode !== 'Never' && process.stdin.isTTY === true;
    if (interactiveMode === 'Always' && !interactive) throw new Error('it needs a terminal on standard input');
    const spec = { interactive, cluster: provideClusterInfo ? this.cluster() : undefined };
    const variables = asList(env).filter(isObject);
    const child = spawn(String(command), asList(args).map(String), {
      env: {
        ...process.env,
        ...Object.fromEntries(variables.map(({ name, value }) => [name, String(value ?? '')])),
        KUBERNETES_EXEC_INFO: JSON.stringify({ kind: 'ExecCredential', apiVersion, spec }),
      },
      stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'inherit'],
      signal: this.signal,
    });
    try {
      const [output, [code, signal]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
      if (code !== 0) throw new Error(`it ended with ${signal ?? `exit code ${code}`}`);
      return output;
    } finally {
      // A plugin that outlives its signal, or a browser that it has opened, must not keep this process alive.
      child.stdout.destroy();
      child.unref();
    }
  }
}
