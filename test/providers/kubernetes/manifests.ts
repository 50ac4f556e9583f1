import type { Manifest } from '../../../testbed/cluster/index.ts';

export const IMAGE = 'example.invalid/app';

/** Long enough for a slow Pod on a busy machine. */
export const STALLS_SOON = { progressDeadlineSeconds: 20 };

const metadata = (name: string) => ({ name, namespace: 'default' });

export const configMap = (name: string, data: Manifest): Manifest => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: metadata(name),
  data,
});

export const deployment = (name: string, tag: string, spec?: Manifest, container?: Manifest): Manifest => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: metadata(name),
  spec: {
    replicas: 1,
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { app: name } },
      spec: { containers: [{ name: 'app', image: `${IMAGE}:${tag}`, ...container }] },
    },
    ...spec,
  },
});

export const statefulSet = (name: string, tag: string): Manifest => ({ ...deployment(name, tag), kind: 'StatefulSet' });

export const job = (name: string, tag: string): Manifest => ({
  apiVersion: 'batch/v1',
  kind: 'Job',
  metadata: metadata(name),
  spec: {
    backoffLimit: 0,
    template: { spec: { restartPolicy: 'Never', containers: [{ name: 'app', image: `${IMAGE}:${tag}` }] } },
  },
});

/** The fact that a workload has finished with this image. */
export const rolledOut = (tag: string, more?: Manifest) => ({ tag, rollout: 'done', ...more });
