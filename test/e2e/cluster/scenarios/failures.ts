import { expect } from 'vitest';
import { conditionOf, IMPOSSIBLE, MAX_STORAGE, REFUSAL, until } from '../../../../testbed/cluster/index.ts';
import { record } from '../record.ts';
import { type Scenario, withClaim } from '../stage.ts';
import { reportOf } from './edits.ts';

const pause = (paused: boolean) => ({ metadata: { annotations: { 'crossplane.io/paused': paused ? 'true' : null } } });

export const failureScenarios: Scenario[] = [
  {
    name: "a failure in the cloud shows as Failed, in the provider's words, and a better edit recovers",
    async run(stage) {
      const subject = await stage.settled();
      const before = subject.feedback?.applied;
      const edit = await subject.edit({ spec: { size: IMPOSSIBLE } });
      const { object: failed } = await subject.phase('Failed', edit);
      expect(failed.status.feedback.applied).toEqual(before);
      expect(reportOf(failed)?.message).toContain(REFUSAL);
      await subject.condition('ResourcesHealthy', 'False', edit);
      await subject.quiet();
      expect((await subject.condition('Applied', 'False')).message).toContain('instance');
      record(stage.variant, 'failed', subject.latest);

      await subject.applied(await subject.edit({ spec: { size: 'large' } }));
    },
  },
  {
    name: 'going back to the old value after a failure is applied, though the cloud has nothing to do',
    async run(stage) {
      const subject = await stage.settled();
      await subject.phase('Failed', await subject.edit({ spec: { size: IMPOSSIBLE } }));
      await subject.applied(await subject.edit({ spec: { size: 'small' } }));
    },
  },
  {
    name: 'an apply that the API server rejects shows as Failed, though the old resource is healthy',
    async run(stage) {
      const subject = await stage.settled();
      const edit = await subject.edit({ spec: { storage: MAX_STORAGE + 1 } });
      const { object: failed } = await subject.phase('Failed', edit);
      expect(reportOf(failed)?.phase).toBe('Failed');
      expect(conditionOf(subject.composed(), 'Ready')?.status).toBe('True');
      await subject.quiet();
      expect(subject.feedback?.phase).toBe('Failed');

      await subject.applied(await subject.edit({ spec: { storage: MAX_STORAGE } }));
    },
  },
  {
    name: 'an edit to a paused resource shows as Paused until the resource is resumed',
    async run(stage) {
      const subject = await stage.settled();
      const instance = await stage.cluster.kube.patch(subject.composed() ?? {}, pause(true));
      const edit = await subject.edit({ spec: { size: 'large' } });
      await subject.phase('Paused', edit);
      await stage.cluster.kube.patch(instance, pause(false));
      await subject.applied(edit);
    },
  },
  {
    name: 'an edit to a paused Claim is not applied until the Claim is resumed',
    on: withClaim,
    async run(stage) {
      const subject = await stage.settled();
      const edit = await subject.edit({ ...pause(true), spec: { size: 'large' } });
      // Crossplane copies no status to a paused Claim, so only the XR can tell.
      await until('the XR to show Paused', () => subject.composite?.status.feedback.phase === 'Paused');
      await subject.edit(pause(false));
      await subject.applied(edit);
    },
  },
  {
    name: "the Claim's feedback keeps nothing of a failure that is over",
    on: withClaim,
    async run(stage) {
      const subject = await stage.settled();
      await subject.phase('Failed', await subject.edit({ spec: { size: IMPOSSIBLE } }));
      await subject.edit({ spec: { size: 'large' } });
      await subject.settled();
      // Older Claim syncers merge status, and so never drop a key. The memory is read from the XR alone.
      expect({ ...subject.feedback, memory: {} }).toEqual({ ...subject.composite?.status.feedback, memory: {} });
    },
  },
];
