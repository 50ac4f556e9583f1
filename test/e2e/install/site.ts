import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Cluster, startCluster, UNLIMITED_BREAKER, until } from '../../../testbed/cluster/index.ts';
import { tool } from '../../../testbed/tools/index.ts';
import { complete } from '../../../testbed/tools/shell.ts';
import { Kubelet, type RunningPod } from './kubelet.ts';
import type { startPackages } from './packages.ts';

/** A cluster on which packages really get installed, and a shell on it. */
export class Site {
  private constructor(
    readonly cluster: Cluster,
    readonly kubelet: Kubelet,
  ) {}

  static async start(version: 'v1' | 'v2', packages: Awaited<ReturnType<typeof startPackages>>): Promise<Site> {
    const flags = version === 'v2' ? [UNLIMITED_BREAKER] : [];
    const cluster = await startCluster({
      version,
      flags,
      packageManager: true,
      workloads: true,
      garbageCollector: true,
    });
    await cluster.kube.apply(packages.imageConfig);
    return new Site(cluster, new Kubelet(cluster, packages.pullImage));
  }

  save(file: string, text: string): void {
    writeFileSync(join(this.cluster.processes.directory, file), text);
  }

  async shell(commands: string): Promise<string> {
    const { kubeconfig, processes } = this.cluster;
    const PATH = `${dirname(await tool('kubectl'))}:${process.env.PATH}`;
    const env = { PATH, KUBECONFIG: kubeconfig, HOME: processes.directory };
    return complete('sh', ['-ec', commands], { cwd: processes.directory, env });
  }

  /** Waits until a Function has just this many pods, and all of them pass the test. */
  pods(name: string, count: number, test: (pod: RunningPod) => unknown = () => true): Promise<RunningPod[]> {
    return until(`${count} pods of ${name}`, () => {
      this.cluster.processes.assertAlive();
      const pods = this.kubelet.running.filter(({ pod }) => pod.metadata.labels['pkg.crossplane.io/function'] === name);
      return pods.length === count && pods.every(test) ? pods : undefined;
    });
  }

  async stop(): Promise<void> {
    await this.kubelet.stop().finally(this.cluster.stop);
  }
}
