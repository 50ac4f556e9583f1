import { expect } from 'vitest';
import {
  type Api,
  databasePipeline,
  databaseTemplate,
  describeWrites,
  feedbackStep,
  type Manifest,
  OWN_STATUS,
  templateStep,
  until,
} from '../../../../testbed/cluster/index.ts';
import { type Scenario, withClaim } from '../stage.ts';
import { composedWritesSince } from './edits.ts';

/** Waits until core has reconciled the XRs of one kind so many more times. */
async function reconciled({ cluster, name }: Api, times: number): Promise<void> {
  const count = () => cluster.crossplane.metric('controller_runtime_reconcile_total', `composite/${name}`);
  const before = await count();
  await until(`${times} reconciles`, async () => (await count()) >= before + times);
}

export const unaidedScenarios: Scenario[] = [
  {
    name: 'an edit that reaches only the Claim catches up at the default TTL',
    on: withClaim,
    async run(stage) {
      const subject = await stage.settled();
      const edit = await subject.edit({ spec: { compositeDeletePolicy: 'Foreground' } });
      await subject.applied(edit);
      expect(composedWritesSince(subject, edit)).toEqual([]);
    },
  },
  {
    name: 'a new Composition revision is followed into the cloud, and the markers catch up',
    async run(stage) {
      const subject = await stage.settled({ pipeline: databasePipeline() });
      const before = subject.feedback?.applied;
      const release = stage.instance.hold();
      await subject.api.compose(subject.name, [templateStep(databaseTemplate('17')), feedbackStep()]);
      await until('the cloud to start the update', () => stage.instance.pending);
      await subject.reaches('Progressing', ({ status }) => status.feedback.phase === 'Progressing');
      await subject.quiet();
      expect(subject.feedback?.applied.compositionRevision).toBe(before.compositionRevision);
      expect(subject.feedback?.phase).toBe('Progressing');

      release();
      const moved = ({ status }: Manifest) =>
        status.feedback.applied.compositionRevision !== before.compositionRevision;
      await subject.reaches('the new revision as applied', moved);
      expect(stage.instance.values?.engineVersion).toBe('17');
      await subject.settled();
    },
  },
  {
    name: 'a settled XR sees no write across several TTLs',
    async run(stage) {
      const status = { arn: '${observed.instance.status.atProvider.arn}' };
      const api = await stage.defineApi({
        status: { ...OWN_STATUS, arn: { type: 'string' } },
        pipeline: databasePipeline({ ttl: '2s', readiness: 'Health', status }),
      });
      const subject = await stage.settled();
      await subject.edit({ spec: { size: 'large' } });
      await subject.settled();
      // Core's own bookkeeping trails a change by a reconcile or two.
      await reconciled(api, 2);
      const last = subject.allWrites.at(-1)?.revision;
      await reconciled(api, 5);
      expect(subject.latest.status.arn).toBe(subject.composed()?.status.atProvider.arn);
      expect(describeWrites(subject.allWrites, last)).toEqual([]);
    },
  },
];
