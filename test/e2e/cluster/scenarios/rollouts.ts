import { expect } from 'vitest';
import {
  type Cluster,
  feedbackStep,
  type Manifest,
  markedGeneration,
  named,
  type Subject,
  templateStep,
  until,
} from '../../../../testbed/cluster/index.ts';
import { ignoring } from '../../../../testbed/cluster/kube.ts';
import type { Scenario, Stage } from '../stage.ts';
import { reportOf } from './edits.ts';

const REPLICAS = 2;
export const IMAGE = 'example.invalid/app:';

const specFor = (app: string) =>
  JSON.stringify({
    replicas: REPLICAS,
    selector: { matchLabels: { app } },
    template: {
      metadata: { labels: { app } },
      spec: { containers: [{ name: 'app', image: `${IMAGE}{{ $xr.spec.size }}` }] },
    },
  });

const deployment = (app: string) => `
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${app}
  annotations:
    gotemplating.fn.crossplane.io/composition-resource-name: app
spec: ${specFor(app)}`;

const wrapped = (app: string) => `
---
apiVersion: kubernetes.crossplane.io/v1alpha2
kind: Object
metadata:${named('"app"')}
spec:
  forProvider:
    manifest:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: ${app}, namespace: default}
      spec: ${specFor(app)}`;

/** Does the kubelet's part for the next pod of this image, once the controllers have made it. */
export async function startPod({ kube }: Cluster, app: string, tag: string): Promise<void> {
  const status = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True', lastTransitionTime: new Date(0) }] };
  await until(`a pod of ${app}:${tag}`, async () => {
    const pods = await kube.list({ apiVersion: 'v1', kind: 'Pod' }, { labelSelector: `app=${app}` });
    const pod = pods.find((p) => p.status.phase === 'Pending' && p.spec.containers[0].image === IMAGE + tag);
    return pod && kube.patch(pod, { status }, 'status').catch(ignoring(404));
  });
}

/** Starts the pods one by one. Before each, the edit must not count as applied. */
async function rollOut(stage: Stage, subject: Subject, edit: Manifest, tag = edit.spec.size): Promise<void> {
  for (let started = 0; started < REPLICAS; started++) {
    await subject.phase('Progressing', edit);
    await subject.quiet();
    expect(markedGeneration(subject.feedback?.applied)).toBeLessThan(edit.metadata.generation);
    await startPod(stage.cluster, stage.name, tag);
  }
  await subject.applied(edit);
  await subject.settled();
}

async function followTwoRollouts(stage: Stage, template: string): Promise<void> {
  const subject = await stage.create({ pipeline: [templateStep(template), feedbackStep({ readiness: 'Health' })] });
  await rollOut(stage, subject, subject.created);
  await rollOut(stage, subject, await subject.edit({ spec: { size: 'large' } }));
  expect(reportOf(subject.latest, 'app')).toMatchObject({ phase: 'Applied', evidence: 'Confirmed', healthy: 'True' });
}

export const rolloutScenarios: Scenario[] = [
  {
    name: "a Deployment's rollout is followed to its last pod",
    on: ({ scope, workloads }) => scope === 'Namespaced' && Boolean(workloads),
    async run(stage) {
      await stage.cluster.history.watch('apps/v1', 'Deployment');
      await followTwoRollouts(stage, deployment(stage.name));
    },
  },
  {
    name: "a checksum rolls the pods once for each change of a Secret's data, which is applied with the last pod",
    on: ({ scope, workloads }) => scope === 'Namespaced' && Boolean(workloads),
    async run(stage) {
      const { name, cluster } = stage;
      await cluster.history.watch('apps/v1', 'Deployment');
      const metadata = { name };
      const pod = {
        metadata: { labels: { app: name }, annotations: { checksum: '${checksum(desired.login)}' } },
        spec: { containers: [{ name: 'app', image: `${IMAGE}fixed`, envFrom: [{ secretRef: metadata }] }] },
      };
      const spec = { replicas: REPLICAS, selector: { matchLabels: { app: name } }, template: pod };
      const resources = [
        {
          name: 'login',
          template: { apiVersion: 'v1', kind: 'Secret', metadata, stringData: { A: '${xr.spec.size}' } },
        },
        { name: 'app', template: { apiVersion: 'apps/v1', kind: 'Deployment', metadata, spec } },
      ];
      const subject = await stage.create({ pipeline: [feedbackStep({ resources })] });
      await rollOut(stage, subject, subject.created, 'fixed');
      await rollOut(stage, subject, await subject.edit({ spec: { size: 'large' } }), 'fixed');
      const query = { labelSelector: `app=${name}` };
      expect(await cluster.kube.list({ apiVersion: 'apps/v1', kind: 'ReplicaSet' }, query)).toHaveLength(2);
    },
  },
  {
    name: 'a provider-kubernetes Object is followed to the rollout that it wraps',
    on: ({ scope, workloads }) => scope === 'Claim' && Boolean(workloads),
    async run(stage) {
      const poll = setInterval(() => stage.cluster.cloud.resource(stage.name, 'app').wake(), 500);
      await followTwoRollouts(stage, wrapped(stage.name)).finally(() => clearInterval(poll));
    },
  },
];
