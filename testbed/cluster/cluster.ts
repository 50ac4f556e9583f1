import { Cloud } from './cloud.ts';
import { type ControlPlane, startControllers, startControlPlane, TENANT } from './control-plane.ts';
import { Crossplane, type CrossplaneOptions } from './crossplane.ts';
import { History } from './history.ts';
import type { Manifest } from './kube.ts';
import { Processes } from './processes.ts';

/** For tests that edit faster than v2's circuit breaker allows, or that count its tokens. */
export const UNLIMITED_BREAKER = '--circuit-breaker-burst=100000';

export interface ClusterOptions extends CrossplaneOptions {
  /** Also run Kubernetes' controllers for Deployments. */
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
  stop(): Promise<void>;
}

let grants = 0;

async function grant({ kube }: ControlPlane, rules: Manifest[], namespace?: string): Promise<void> {
  const apiVersion = 'rbac.authorization.k8s.io/v1';
  const kind = namespace ? 'Role' : 'ClusterRole';
  const metadata = { name: `${TENANT}-${++grants}`, namespace };
  await kube.apply({ apiVersion, kind, metadata, rules });
  await kube.apply({
    apiVersion,
    kind: `${kind}Binding`,
    metadata,
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind, name: metadata.name },
    subjects: [{ kind: 'User', name: TENANT }],
  });
}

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
    const crossplane = new Crossplane(processes, options);
    parts.push({ stop: () => plane.kube.close() }, history, cloud);
    await cloud.start();
    await crossplane.start(plane);
    // Last, because the garbage collector looks for new kinds only every 30 seconds.
    const controllers = [
      ...(options.workloads ? ['deployment-controller', 'replicaset-controller'] : []),
      ...(options.garbageCollector ? ['garbage-collector-controller'] : []),
    ];
    if (controllers.length > 0) await startControllers(processes, plane.kubeconfig, controllers);
    return { ...plane, crossplane, cloud, history, processes, stop, grant: (...args) => grant(plane, ...args) };
  } catch (error) {
    console.error(processes.logs());
    await stop();
    throw error;
  }
}
