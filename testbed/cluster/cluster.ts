import { Cloud } from './cloud.ts';
import { type ControlPlane, startControlPlane, startWorkloadControllers, TENANT } from './control-plane.ts';
import { Crossplane, type Version } from './crossplane.ts';
import { History } from './history.ts';
import type { Manifest } from './kube.ts';
import { Processes } from './processes.ts';

/** For tests that edit faster than v2's circuit breaker allows, or that count its tokens. */
export const UNLIMITED_BREAKER = '--circuit-breaker-burst=100000';

export interface ClusterOptions {
  version: Version;
  /** For `crossplane core start`. */
  flags?: string[];
  /** Also run kube-controller-manager, for Deployments. */
  workloads?: boolean;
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
export async function startCluster({ version, flags = [], workloads }: ClusterOptions): Promise<Cluster> {
  const processes = new Processes();
  const parts: { stop(): unknown }[] = [processes];
  const stop = async () => {
    for (const part of parts.toReversed()) await part.stop();
  };
  try {
    const plane = await startControlPlane(processes);
    const history = new History(plane.kube);
    const cloud = new Cloud(plane.kube, history);
    const crossplane = new Crossplane(processes, version);
    parts.push({ stop: () => plane.kube.close() }, history, cloud);
    if (workloads) await startWorkloadControllers(processes, plane.kubeconfig);
    await cloud.start();
    await crossplane.start(plane, flags);
    return { ...plane, crossplane, cloud, history, processes, stop, grant: (...args) => grant(plane, ...args) };
  } catch (error) {
    console.error(processes.logs());
    await stop();
    throw error;
  }
}
