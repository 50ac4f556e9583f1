import { startControllers } from '../../../testbed/cluster/control-plane.ts';
import { type Cluster, type Manifest, sleep } from '../../../testbed/cluster/index.ts';
import { ignoring } from '../../../testbed/cluster/kube.ts';

const SLOW_POD_MS = 6000;

/** The tag of a Pod's image decides its fate: `bad` never starts, `crash` fails, and `slow…` takes its time. */
export const tagOf = (podSpec: Manifest): string => podSpec.containers[0].image.split(':')[1];

async function runPod({ kube }: Cluster, pod: Manifest): Promise<void> {
  const tag = tagOf(pod.spec);
  if (tag === 'bad') return;
  if (tag.startsWith('slow')) await sleep(SLOW_POD_MS);
  const running = {
    phase: 'Running',
    conditions: [{ type: 'Ready', status: 'True', lastTransitionTime: new Date(0) }],
  };
  const ended = { phase: tag === 'crash' ? 'Failed' : 'Succeeded' };
  const status = pod.spec.restartPolicy === 'Never' ? ended : running;
  await kube.patch(pod, { status }, 'status').catch(ignoring(404));
}

/** Kubernetes' own workload controllers, and a stand-in for the kubelet. */
export async function startWorkloads(cluster: Cluster): Promise<void> {
  const { history, processes, kubeconfig } = cluster;
  await startControllers(processes, kubeconfig, ['deployment', 'replicaset', 'statefulset', 'job', 'garbagecollector']);
  history.onWrite(({ object }) => {
    if (object.kind === 'Pod' && history.of(object).length === 1) void runPod(cluster, object);
  });
  const kinds = { v1: ['Pod', 'ConfigMap', 'Secret'], 'apps/v1': ['Deployment', 'StatefulSet'], 'batch/v1': ['Job'] };
  for (const [apiVersion, names] of Object.entries(kinds)) {
    for (const kind of names) await history.watch(apiVersion, kind);
  }
}
