import { join } from 'node:path';
import { expect, test } from 'vitest';
import { earlyVerdicts } from '../../../testbed/cluster/early-verdicts.ts';
import {
  Api,
  databasePipeline,
  describeWrites,
  IMPOSSIBLE,
  type Subject,
  startCluster,
  UNLIMITED_BREAKER,
  until,
} from '../../../testbed/cluster/index.ts';
import { buildRelease, hasReleaseCommit, NO_RELEASE_COMMIT, RELEASES } from '../../../testbed/release.ts';
import { editAndHold } from './scenarios/edits.ts';

/** Release 0.1.0 leaves a Claim's observedGeneration empty, which an upgrade mends with one write. */
const CLAIM_STATUS = {
  feedback: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  claimGeneration: { type: 'integer' },
};

async function edited(api: Api, name: string, size: string, phase: string): Promise<Subject> {
  const subject = await api.create(name);
  await subject.settled();
  await subject.phase(phase, await subject.edit({ spec: { size } }));
  await subject.quiet();
  return subject;
}

/** One object at rest, one that has failed, and one whose edit the cloud is working on. */
async function fleetOf(api: Api) {
  const prefix = api.options.kind.toLowerCase();
  const [atRest, failed, busy] = await Promise.all([
    edited(api, `${prefix}-at-rest`, 'large', 'Applied'),
    edited(api, `${prefix}-failed`, IMPOSSIBLE, 'Failed'),
    edited(api, `${prefix}-busy`, 'medium', 'Applied'),
  ]);
  return { atRest, failed, busy, ...(await editAndHold(busy, { size: 'large' })) };
}

test.for(RELEASES)(
  'release $version gives way to this build during an edit',
  async (from, { skip, onTestFinished }) => {
    skip(!hasReleaseCommit(), NO_RELEASE_COMMIT);
    const main = join(await buildRelease(from), 'dist/main.js');
    const cluster = await startCluster({ version: 'v2', flags: [UNLIMITED_BREAKER], main, ordinaryCertificates: true });
    onTestFinished(() => cluster.stop());
    // With a short TTL, the new build is soon called for the objects that nothing else wakes.
    const pipeline = databasePipeline({ ttl: '3s' });
    const fleets = await Promise.all([
      Api.define(cluster, { kind: 'Database', scope: 'Claim', pipeline, status: CLAIM_STATUS }).then(fleetOf),
      Api.define(cluster, { kind: 'Store', scope: 'Namespaced', pipeline }).then(fleetOf),
    ]);

    const swapped = Math.max(...cluster.history.writes.map(({ revision }) => revision));
    const writesSince = (subject: Subject) => subject.allWrites.filter(({ revision }) => revision > swapped);
    await cluster.crossplane.swapFunction();
    const calls = () => cluster.crossplane.metric('function_run_function_response_total', 'function-feedback');
    const before = await calls();
    await until('the new build to be called a few times for each object', async () => (await calls()) >= before + 50);

    for (const { atRest, failed, busy, edit, release } of fleets) {
      expect(describeWrites(writesSince(atRest))).toEqual([]);
      expect(failed.feedback?.phase).toBe('Failed');
      expect(busy.feedback?.phase).toBe('Progressing');
      release();
      expect((await busy.applied(edit)).object.status.feedback.applied.evidence).toBe('Confirmed');
      await failed.applied(await failed.edit({ spec: { size: 'large' } }));
      expect([atRest, failed, busy].flatMap(earlyVerdicts)).toEqual([]);
    }
  },
);
