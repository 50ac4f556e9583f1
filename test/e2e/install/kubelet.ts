import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NAMESPACE } from '../../../testbed/cluster/certificates.ts';
import { type Cluster, type Manifest, sleep, until } from '../../../testbed/cluster/index.ts';
import { ignoring } from '../../../testbed/cluster/kube.ts';
import { complete } from '../../../testbed/tools/shell.ts';
import { containerCommand } from '../package/container.ts';
import { attach, hostsOf } from './network.ts';

export type PullImage = (image: string) => Promise<{ root: string; config: Manifest }>;

export interface RunningPod {
  name: string;
  pod: Manifest;
  pid: number;
  address: string;
  detach(): unknown;
}

function variableOf({ name, value, valueFrom }: Manifest, pod: Manifest): string {
  if (!valueFrom) return `${name}=${value}`;
  const label = /^metadata\.labels\['(.*)'\]$/.exec(valueFrom.fieldRef?.fieldPath)?.[1];
  if (!label) throw new Error(`The kubelet cannot fill ${name} from ${JSON.stringify(valueFrom)}.`);
  return `${name}=${pod.metadata.labels[label]}`;
}

/** Runs the Pods that Kubernetes' own controllers make of the package manager's Deployments. */
export class Kubelet {
  readonly running: RunningPod[] = [];
  /** Of the Pods that were deleted. */
  readonly exitCodes: unknown[] = [];
  readonly #loop: Promise<void>;
  #stopped = false;

  constructor(
    readonly cluster: Cluster,
    readonly pullImage: PullImage,
  ) {
    this.#loop = this.#run();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await this.#loop;
    for (const { detach } of this.running) detach();
  }

  async #run(): Promise<void> {
    const list = (kind: string) =>
      this.cluster.kube.list({ apiVersion: 'v1', kind, metadata: { namespace: NAMESPACE } });
    while (!this.#stopped) {
      const pods = await list('Pod');
      const names = pods.map(({ metadata }) => metadata.name);
      for (const gone of this.running.filter(({ name }) => !names.includes(name))) await this.#stopPod(gone);
      for (const pod of pods.filter(({ status }) => status.phase === 'Pending')) await this.#startPod(pod);
      writeFileSync(this.cluster.crossplane.hostsFile, hostsOf(await list('Service'), this.running));
      await sleep(300);
    }
  }

  async #startPod(pod: Manifest): Promise<void> {
    const { kube, processes } = this.cluster;
    const { name } = pod.metadata;
    const [container] = pod.spec.containers;
    const image = await this.pullImage(container.image);
    const root = join(processes.directory, name);
    await complete('cp', ['--archive', '--link', image.root, root]);
    for (const mount of container.volumeMounts) await this.#mountSecret(pod, mount, root);

    const { runAsUser, runAsGroup, readOnlyRootFilesystem } = {
      ...pod.spec.securityContext,
      ...container.securityContext,
    };
    const command = containerCommand({
      root,
      user: `${runAsUser}:${runAsGroup}`,
      env: [...image.config.Env, ...container.env.map((variable: Manifest) => variableOf(variable, pod))],
      command: [...(container.command ?? image.config.Entrypoint), ...(container.args ?? image.config.Cmd ?? [])],
      readOnly: readOnlyRootFilesystem,
    });
    const pid = processes.start(name, command) as number;
    await until(`${name} to serve`, () => {
      processes.assertAlive();
      return processes.log(name).includes('"Serving"');
    });
    this.running.push({ name, pod, pid, ...(await attach(pid)) });
    const status = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] };
    await kube.patch(pod, { status }, 'status').catch(ignoring(404));
  }

  async #mountSecret(pod: Manifest, mount: Manifest, root: string): Promise<void> {
    const { secretName, items, defaultMode } = pod.spec.volumes.find(
      ({ name }: Manifest) => name === mount.name,
    ).secret;
    const metadata = { name: secretName, namespace: NAMESPACE };
    const { data } = await this.cluster.kube.get({ apiVersion: 'v1', kind: 'Secret', metadata });
    const folder = join(root, mount.mountPath);
    mkdirSync(folder, { recursive: true });
    for (const { key, path } of items) writeFileSync(join(folder, path), atob(data[key]), { mode: defaultMode });
  }

  async #stopPod(pod: RunningPod): Promise<void> {
    pod.detach();
    this.exitCodes.push(await this.cluster.processes.kill(pod.name, 'SIGTERM'));
    this.running.splice(this.running.indexOf(pod), 1);
  }
}
