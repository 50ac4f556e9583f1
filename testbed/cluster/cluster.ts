import { Cloud } from './cloud.ts';
import { type ControlPlane, startControllers, startControlPlane, TENANT } from './control-plane.ts';
import { Crossplane, type CrossplaneOptions } from './crossplane.ts';
import { History } from './history.ts';
import type { Manifest } from './kube.ts';
import { Processes } from './processes.ts';
import { bind, CoreRights } from './rights.ts';

/** For tests that edit faster than v2's circuit breaker allows, or that count its tokens. */
export const UNLIMITED_BREAKER = '--circuit-breaker-burst=100000';

export interface ClusterOptions extends CrossplaneOptions {
  /** Also run Kubernetes' controllers for Deployments and Jobs. */
  workloads?: boolean;
  /** Also run Kubernetes' garbage collector, which deletes an object once its owners are gone. */
  garbageCollector?: boolean;
}

export interface Cluster extends ControlPlane {
  crossplane: Crossplane;
  cloud: Cloud;
  history: History;
  processes: Processes;
  /** Gives the user of `tenantKubeconfig` these RBAC rules, in one namespace or else everywhere. */
  grant(rules: Manifest[], namespace?: string): Promise<void>;
  /** Core has the rights of its chart, and those for XRDs and providers. This adds kinds such as `jobs.batch`. */
  allowCrossplane(...resources: string[]): Promise<void>;
  stop(): Promise<void>;
}

let grants = 0;

/** etcd, kube-apiserver, Crossplane, the functions and the simulated cloud. None of them outlives this process. */
export async function startCluster(options: ClusterOptions): Promise<Cluster> {
  const processes = new Processes();
  const parts: { stop(): unknown }[] = [processes];
  const stop = async () => {
    for (const part of parts.toReversed()) await part.stop();
  };
  try {
    const plane = await startControlPlane(processes);
    const history = new History(plane.kube);
    const cloud = new Cloud(plane.kube, history);
    const rights = new CoreRights(plane.kube);
    const crossplane = new Crossplane(processes, options);
    parts.push({ stop: () => plane.kube.close() }, history, cloud, rights);
    await cloud.start();
    await crossplane.start(plane, rights);
    // Last, because the garbage collector looks for new kinds only every 30 seconds.
    const controllers = [
      ...(options.workloads ? ['deployment-controller', 'replicaset-controller', 'job-controller'] : []),
      ...(options.garbageCollector ? ['garbage-collector-controller'] : []),
    ];
    if (controllers.length > 0) await startControllers(processes, plane.kubeconfig, controllers);
    const grant = (rules: Manifest[], namespace?: string) =>
      bind(plane.kube, TENANT, { name: `${TENANT}-${++grants}`, namespace }, rules);
    const allowCrossplane = async (...resources: string[]) => {
      for (const resource of resources) await rights.allow(resource);
    };
    return { ...plane, crossplane, cloud, history, processes, stop, grant, allowCrossplane };
  } catch (error) {
    console.error(processes.logs());
    await stop();
    throw error;
  }
}
