import { readdirSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'yaml';
import { createAuthority, writeIdentity } from '../grpc/certificates.ts';
import { tool } from '../tools/index.ts';
import type { ControlPlane } from './control-plane.ts';
import { conditionOf, type Kube } from './kube.ts';
import { freePort, type Processes } from './processes.ts';
import { until } from './until.ts';

export type Version = 'v1' | 'v2';

export const FEEDBACK = 'function-feedback';
export const TEMPLATING = 'function-go-templating';
const MAIN = fileURLToPath(new URL('../../dist/main.js', import.meta.url));

const listens = (port: number) =>
  new Promise<boolean>((answer) => {
    const socket = connect(port, '127.0.0.1', () => answer(true)).on('error', () => answer(false));
    socket.end();
  });

async function installCrds(kube: Kube, directory: string): Promise<void> {
  const crds = readdirSync(directory).map((file) => parse(readFileSync(join(directory, file), 'utf8')));
  await Promise.all(crds.map((crd) => kube.apply(crd)));
  for (const crd of crds) {
    await until(crd.metadata.name, async () => conditionOf(await kube.get(crd), 'Established')?.status === 'True');
  }
}

/** Tells core where a function listens. Paused, the package manager leaves both objects alone and pulls nothing. */
async function register(kube: Kube, name: string, port: number): Promise<void> {
  const apiVersion = 'pkg.crossplane.io/v1';
  const image = `example.invalid/fn/${name}:v0.0.0`;
  const metadata = { name, annotations: { 'crossplane.io/paused': 'true' } };
  await kube.apply({ apiVersion, kind: 'Function', metadata, spec: { package: image } });
  const revision = await kube.apply({
    apiVersion,
    kind: 'FunctionRevision',
    metadata: { ...metadata, labels: { 'pkg.crossplane.io/package': name } },
    spec: { image, desiredState: 'Active', revision: 1 },
  });
  await kube.patch(revision, { status: { endpoint: `127.0.0.1:${port}`, capabilities: ['composition'] } }, 'status');
}

/** Real core, with this function and function-go-templating behind mutual TLS. */
export class Crossplane {
  readonly #functions = new Map<string, { command: string[]; port: number }>();
  #metricsPort = 0;
  #environment = {};

  constructor(
    readonly processes: Processes,
    readonly version: Version,
  ) {}

  async start({ kube, kubeconfig }: ControlPlane, flags: string[]): Promise<void> {
    const authority = createAuthority();
    const identity = (name: string) => writeIdentity(join(this.processes.directory, `${name}-tls`), authority.issue());
    await kube.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'crossplane-system' } });
    await installCrds(kube, await tool(`crds-${this.version}`));
    const programs = {
      [FEEDBACK]: [process.execPath, MAIN, '--metrics-address=off'],
      [TEMPLATING]: [await tool(TEMPLATING)],
    };
    for (const [name, program] of Object.entries(programs)) {
      const port = await freePort();
      const command = [...program, `--address=127.0.0.1:${port}`, `--tls-certs-dir=${identity(name)}`];
      this.#functions.set(name, { command, port });
      await this.startFunction(name);
      await register(kube, name, port);
    }
    this.#metricsPort = await freePort();
    this.#environment = {
      KUBECONFIG: kubeconfig,
      TLS_CLIENT_CERTS_DIR: identity('crossplane'),
      WEBHOOK_ENABLED: 'false',
      PACKAGE_RUNTIME: 'External',
      XPKG_CACHE_DIR: join(this.processes.directory, 'xpkg'),
      METRICS_PORT: String(this.#metricsPort),
      HEALTH_PROBE_PORT: String(await freePort()),
    };
    await this.restartCore(flags);
  }

  async restartCore(flags: string[]): Promise<void> {
    await this.processes.kill('crossplane');
    const command = [await tool(`core-${this.version}`), 'core', 'start', ...flags];
    this.processes.start('crossplane', command, this.#environment);
    await this.#listening('crossplane', this.#metricsPort);
  }

  async startFunction(name = FEEDBACK): Promise<void> {
    const { command = [], port = 0 } = this.#functions.get(name) ?? {};
    this.processes.start(name, command);
    await this.#listening(name, port);
  }

  killFunction(): Promise<void> {
    return this.processes.kill(FEEDBACK);
  }

  /** The sum of those series of one of core's metrics whose labels contain all of these texts. */
  async metric(name: string, ...labels: string[]): Promise<number> {
    const text = await (await fetch(`http://127.0.0.1:${this.#metricsPort}/metrics`)).text();
    return text
      .split('\n')
      .filter((line) => line.startsWith(`${name}{`) && labels.every((label) => line.includes(label)))
      .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
  }

  #listening(name: string, port: number): Promise<boolean> {
    return until(`${name} to listen`, () => {
      this.processes.assertAlive();
      return listens(port);
    });
  }
}
