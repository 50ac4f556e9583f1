import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'yaml';
import { writeIdentity } from '../grpc/certificates.ts';
import { tool } from '../tools/index.ts';
import { crossplaneCertificates, NAMESPACE, ordinaryCertificates } from './certificates.ts';
import type { ControlPlane } from './control-plane.ts';
import { conditionOf, type Kube } from './kube.ts';
import { freePort, type Processes } from './processes.ts';
import type { CoreRights } from './rights.ts';
import { until } from './until.ts';

export type Version = 'v1' | 'v2';

export const FEEDBACK = 'function-feedback';
export const TEMPLATING = 'function-go-templating';
const MAIN = fileURLToPath(new URL('../../dist/main.js', import.meta.url));

export interface CrossplaneOptions {
  version: Version;
  /** For `crossplane core start`. */
  flags?: string[];
  /** The main.js of another build of this function, to start with. */
  main?: string;
  /** Certificates of a common CA in place of those that `core init` makes, which release 0.1.0 refuses. */
  ordinaryCertificates?: boolean;
  /** Leaves this function for the package manager to install. Needs root. */
  packageManager?: boolean;
}

const WITH_HOSTS = ['unshare', '--mount', 'sh', '-ec', 'mount --bind "$0" /etc/hosts; exec "$@"'];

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
  const endpoint = `passthrough:///localhost:${port}`;
  await kube.patch(revision, { status: { endpoint, capabilities: ['composition'] } }, 'status');
}

/** What Crossplane's Helm chart and the rest of `core init` would make for the package manager. */
async function preparePackageManager(kube: Kube): Promise<void> {
  const apiVersion = 'pkg.crossplane.io/v1beta1';
  await kube.apply({
    apiVersion: 'v1',
    kind: 'ServiceAccount',
    metadata: { name: 'crossplane', namespace: NAMESPACE },
  });
  await kube.apply({ apiVersion, kind: 'Lock', metadata: { name: 'lock' } });
  await kube.apply({ apiVersion, kind: 'DeploymentRuntimeConfig', metadata: { name: 'default' }, spec: {} });
}

/** Real core, with this function and function-go-templating behind mutual TLS. */
export class Crossplane {
  readonly version: Version;
  /** What core sees as /etc/hosts, under the package manager. */
  readonly hostsFile: string;
  /** Where this function serves its metrics, as `127.0.0.1:PORT`. */
  functionMetricsAddress = '';
  readonly #ports = new Map<string, number>();
  #main: string;
  #metricsPort = 0;
  #environment = {};

  constructor(
    readonly processes: Processes,
    readonly options: CrossplaneOptions,
  ) {
    this.version = options.version;
    this.hostsFile = this.#path('hosts');
    this.#main = options.main ?? MAIN;
  }

  async start(plane: ControlPlane, rights: CoreRights): Promise<void> {
    const { kube, coreKubeconfig } = plane;
    const { packageManager, flags = [] } = this.options;
    await kube.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: NAMESPACE } });
    const { client, server } = this.options.ordinaryCertificates
      ? ordinaryCertificates()
      : await crossplaneCertificates(this.processes, plane, this.version);
    writeIdentity(this.#path('server-tls'), server);
    await installCrds(kube, await tool(`crds-${this.version}`));
    await rights.start(this.version);

    this.functionMetricsAddress = `127.0.0.1:${await freePort()}`;
    for (const name of packageManager ? [TEMPLATING] : [FEEDBACK, TEMPLATING]) {
      const port = await freePort();
      this.#ports.set(name, port);
      await this.startFunction(name);
      await register(kube, name, port);
    }
    if (packageManager) await preparePackageManager(kube);

    writeFileSync(this.hostsFile, '127.0.0.1 localhost\n');
    mkdirSync(this.#path('xpkg'));
    this.#metricsPort = await freePort();
    this.#environment = {
      KUBECONFIG: coreKubeconfig,
      TLS_CLIENT_CERTS_DIR: writeIdentity(this.#path('client-tls'), client),
      WEBHOOK_ENABLED: 'false',
      PACKAGE_RUNTIME: packageManager ? 'Deployment' : 'External',
      XPKG_CACHE_DIR: this.#path('xpkg'),
      METRICS_PORT: String(this.#metricsPort),
      HEALTH_PROBE_PORT: String(await freePort()),
    };
    await this.restartCore(flags);
  }

  async restartCore(flags: string[]): Promise<void> {
    await this.processes.kill('crossplane');
    const prefix = this.options.packageManager ? [...WITH_HOSTS, this.hostsFile] : [];
    const command = [...prefix, await tool(`core-${this.version}`), 'core', 'start', ...flags];
    this.processes.start('crossplane', command, this.#environment);
    await this.#listening('crossplane', this.#metricsPort);
  }

  async startFunction(name = FEEDBACK): Promise<void> {
    const port = this.#ports.get(name) ?? 0;
    const program =
      name === FEEDBACK
        ? [process.execPath, this.#main, `--metrics-address=${this.functionMetricsAddress}`]
        : [await tool(TEMPLATING)];
    const flags = [`--address=127.0.0.1:${port}`, `--tls-certs-dir=${this.#path('server-tls')}`];
    this.processes.start(name, [...program, ...flags]);
    await this.#listening(name, port);
  }

  /** Stops this function as the kubelet would, and starts another build of it: by default, this checkout's. */
  async swapFunction(main = MAIN): Promise<void> {
    await this.processes.kill(FEEDBACK, 'SIGTERM');
    this.#main = main;
    await this.startFunction();
  }

  async killFunction(): Promise<void> {
    await this.processes.kill(FEEDBACK);
  }

  /** The sum of those series of one of core's metrics whose labels contain all of these texts. */
  async metric(name: string, ...labels: string[]): Promise<number> {
    const text = await (await fetch(`http://127.0.0.1:${this.#metricsPort}/metrics`)).text();
    return text
      .split('\n')
      .filter((line) => line.startsWith(`${name}{`) && labels.every((label) => line.includes(label)))
      .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
  }

  #path(name: string): string {
    return join(this.processes.directory, name);
  }

  #listening(name: string, port: number): Promise<boolean> {
    return until(`${name} to listen`, () => {
      this.processes.assertAlive();
      return listens(port);
    });
  }
}
