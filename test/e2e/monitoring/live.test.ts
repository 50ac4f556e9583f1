import { afterAll, beforeAll, expect, test } from 'vitest';
import { Api, IMPOSSIBLE, startCluster, UNLIMITED_BREAKER, until } from '../../../testbed/cluster/index.ts';
import { PANELS } from './files.ts';
import { startMonitoring } from './stack.ts';

let cluster;
let query;
const subjects = {};

const eventually = (probe) => expect.poll(probe, { timeout: 60_000, interval: 500 });

/** The value of each sample, or one of its labels, by the name of its object. */
const byName = async (expression, key = 'value') =>
  Object.fromEntries((await query(expression)).map((sample) => [sample.name, sample[key]]));

/** Pending ones too: rules.test.yaml covers how long each takes to fire. */
const alerts = async () =>
  (await query('ALERTS')).map(({ alertname, name = '' }) => `${alertname} ${name}`.trim()).sort();

beforeAll(async () => {
  cluster = await startCluster({ version: 'v2', flags: [UNLIMITED_BREAKER] });
  const claims = await Api.define(cluster, { kind: 'Database', scope: 'Claim' });
  const composites = await Api.define(cluster, { kind: 'Cache', scope: 'Namespaced' });
  const clusterWide = await Api.define(cluster, { kind: 'Network', scope: 'Cluster' });
  ({ query } = await startMonitoring(cluster));
  const apis = { applied: claims, failed: claims, deleted: claims, progressing: composites, network: clusterWide };
  for (const [name, api] of Object.entries(apis)) subjects[name] = await api.create(name);
  await Promise.all(Object.values(subjects).map((subject) => subject.settled()));

  const { applied, failed, progressing, deleted, network } = subjects;
  // Someone changes the cloud by hand, and the provider cannot put it back.
  network.external().hold();
  network.external().values = { ...network.external().values, size: 'tiny' };
  network.external().wake();
  progressing.external().hold();
  await Promise.all([
    applied.applied(await applied.edit({ spec: { size: 'large' } })),
    failed.phase('Failed', await failed.edit({ spec: { size: IMPOSSIBLE } })),
    progressing.phase('Progressing', await progressing.edit({ spec: { size: 'large' } })),
  ]);
  // A deletion raises the generation, and no function runs after it.
  await deleted.edit({ metadata: { finalizers: [...deleted.latest.metadata.finalizers, 'example.org/held'] } });
  await cluster.kube.delete(deleted.latest);
  await until('the deletion to start', () => deleted.latest.metadata.deletionTimestamp);
});
afterAll(() => cluster?.stop());

test('gives the phase and the lag of each Claim and of each XR without one', async () => {
  await eventually(() => byName('feedback:phase', 'phase')).toEqual({
    applied: 'Applied',
    failed: 'Failed',
    network: 'Applied',
    progressing: 'Progressing',
  });
  const none = { applied: 0, failed: 0, network: 0, progressing: 0 };
  await eventually(() => byName('feedback:unseen_generations')).toEqual(none);
  await eventually(() => byName('feedback:unapplied_generations')).toEqual({ ...none, failed: 1, progressing: 1 });
});

test('gives the times of the status', async () => {
  const seconds = (time) => Date.parse(time) / 1000;
  const { observedTime, appliedTime } = subjects.applied.feedback.applied;
  const duration = seconds(appliedTime) - seconds(observedTime);
  expect(duration).toBeGreaterThan(0);
  await eventually(async () => (await byName('feedback:apply_duration_seconds')).applied).toBe(duration);

  const seenAt = (name) => expect.closeTo(seconds(subjects[name].feedback.observed.observedTime));
  await eventually(() => byName('timestamp(feedback:pending_seconds) - feedback:pending_seconds')).toEqual({
    failed: seenAt('failed'),
    progressing: seenAt('progressing'),
  });
});

test('alerts on the failed Claim and the drifted XR, and on nothing else', async () => {
  await eventually(alerts).toEqual(['FeedbackDrifted network', 'FeedbackEditFailed failed']);
  await eventually(() => query('feedback:large_responses:total')).toMatchObject([{ value: 0 }]);
  expect(await query('function_feedback_refused_clients_total')).toMatchObject([{ value: 0 }]);
});

test.each(Object.entries(PANELS))('the panel "%s" has data', async (_, queries) => {
  for (const expression of queries) {
    const hasData = async () => (await query(expression)).some(({ value }) => Number.isFinite(value));
    await eventually(hasData).toBe(true);
  }
});

test('the panels count and list the right objects', async () => {
  const counts = { Applied: 2, Progressing: 1, Failed: 1, Unverified: 0, Paused: 0, 'Not seen yet': 0 };
  for (const [title, value] of Object.entries(counts)) {
    await eventually(() => query(PANELS[title][0])).toEqual([{ value }]);
  }
  await eventually(() => byName(PANELS.Drifted[0])).toEqual({ network: 1 });
  await eventually(() => byName(PANELS['Edits that are not applied'][0], 'reason')).toEqual({
    failed: subjects.failed.feedback.reason,
    progressing: subjects.progressing.feedback.reason,
  });
});

test('with the function down, an edit is frozen behind a phase that reads Applied', async () => {
  await cluster.crossplane.killFunction();
  for (const name of ['applied', 'network']) await subjects[name].edit({ spec: { size: 'huge' } });
  await eventually(alerts).toEqual([
    'FeedbackDrifted network',
    'FeedbackEditFailed failed',
    'FeedbackFunctionDown',
    'FeedbackStatusFrozen applied',
    'FeedbackStatusFrozen network',
  ]);
  expect(subjects.applied.feedback.phase).toBe('Applied');
  expect(await query(PANELS.Applied[0])).toEqual([{ value: 0 }]);
  expect(await query(PANELS['Not seen yet'][0])).toEqual([{ value: 2 }]);
});
