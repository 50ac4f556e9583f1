import { expect } from 'vitest';
import {
  type Cluster,
  conditionOf,
  feedbackStep,
  type Manifest,
  revisionOf,
  until,
} from '../../../../testbed/cluster/index.ts';
import type { Scenario } from '../stage.ts';
import { IMAGE, startPod } from './rollouts.ts';

const TAG = '${xr.spec.size}';

function inputFor(app: string): Manifest {
  const containers = [{ name: 'main', image: IMAGE + TAG }];
  const job = {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { name: `${app}-migrate-${TAG}` },
    spec: { backoffLimit: 0, template: { spec: { restartPolicy: 'Never', containers } } },
  };
  const template = { metadata: { labels: { app } }, spec: { containers } };
  const deployment = {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: app },
    spec: { replicas: 1, selector: { matchLabels: { app } }, template },
  };
  return {
    order: [{ match: { name: 'app' }, after: ['migrate-*'] }],
    resources: [
      { name: `migrate-${TAG}`, template: job },
      { name: 'app', template: deployment },
    ],
  };
}

/** Does the kubelet's part for the pod of a Job. Gives the Job as its controller then ends it. */
async function endJob({ kube, history }: Cluster, name: string, phase: string): Promise<Manifest> {
  const isItsPod = ({ kind, metadata }: Manifest) => kind === 'Pod' && metadata.labels?.['job-name'] === name;
  const pod = await until(`the pod of ${name}`, () => history.select(isItsPod)[0]);
  await kube.patch(pod.object, { status: { phase } }, 'status');
  const hasEnded = (job: Manifest) =>
    job.metadata.name === name && ['Complete', 'Failed'].some((type) => conditionOf(job, type));
  return (await until(`${name} to end`, () => history.select(hasEnded)[0])).object;
}

/** Crossplane deletes in the foreground, and this cluster has no garbage collector. */
async function collectJob({ kube, history }: Cluster, name: string): Promise<void> {
  const isDeleted = ({ metadata }: Manifest) => metadata.name === name && metadata.deletionTimestamp;
  const { object, deleted } = await until(`${name} to be deleted`, () => history.select(isDeleted)[0]);
  if (!deleted) await kube.patch(object, { metadata: { finalizers: null } });
}

export const orderScenarios: Scenario[] = [
  {
    name: 'each image is migrated before any pod has it, and a failed migration leaves the old pods running',
    on: ({ scope, workloads }) => scope === 'Namespaced' && Boolean(workloads),
    async run(stage) {
      const { name: app, cluster } = stage;
      const { history } = cluster;
      await cluster.allowCrossplane('jobs.batch');
      await history.watch('batch/v1', 'Job');
      await history.watch('apps/v1', 'Deployment');
      await history.watch('v1', 'Pod');
      const job = (tag: string) => `${app}-migrate-${tag}`;
      const podWrites = (tag: string) =>
        history.select(
          ({ kind, metadata, spec }) =>
            kind === 'Pod' && metadata.labels?.app === app && spec.containers[0].image === IMAGE + tag,
        );
      const subject = await stage.create({ pipeline: [feedbackStep(inputFor(app))], spec: { size: 'one' } });

      async function migrateAndRoll(tag: string, edit: Manifest) {
        await subject.phase('Progressing', edit);
        await subject.quiet(1000);
        const done = await endJob(cluster, job(tag), 'Succeeded');
        await startPod(cluster, app, tag);
        await subject.applied(edit);
        expect(podWrites(tag)[0]?.revision).toBeGreaterThan(revisionOf(done));
      }
      await migrateAndRoll('one', subject.created);

      const deploymentWrites = () => history.select((it) => it.kind === 'Deployment' && it.metadata.name === app);
      await subject.quiet(1000);
      const before = [deploymentWrites(), podWrites('one')];
      const broken = await subject.edit({ spec: { size: 'broken' } });
      await collectJob(cluster, job('one'));
      await endJob(cluster, job('broken'), 'Failed');
      const { object } = await subject.phase('Failed', broken);
      expect(object.status.feedback.message).toMatch(/migrate-broken.*backoff limit/i);
      await subject.quiet(1000);
      expect([deploymentWrites(), podWrites('one')]).toEqual(before);

      const mended = await subject.edit({ spec: { size: 'two' } });
      await collectJob(cluster, job('broken'));
      await migrateAndRoll('two', mended);
      expect(podWrites('broken')).toEqual([]);
    },
  },
];
