import { expect } from 'vitest';
import { earlyVerdicts } from '../../../../testbed/cluster/early-verdicts.ts';
import {
  conditionOf,
  databasePipeline,
  type Manifest,
  markedGeneration,
  revisionOf,
  type Subject,
  until,
} from '../../../../testbed/cluster/index.ts';
import { record } from '../record.ts';
import { hasMergingSyncer, type Scenario } from '../stage.ts';

/** Far below the one-minute TTL, so that a verdict that waits for the timer fails. The benchmark has the real figure. */
const LOOSE_LATENCY_MS = 30_000;

export const reportOf = (object: Manifest, name = 'instance'): Manifest | undefined =>
  object.status?.feedback?.resources?.find((report: Manifest) => report.name === name);

export const composedWritesSince = (subject: Subject, object: Manifest) =>
  subject.allWrites.filter((write) => write.revision > revisionOf(object) && write.object.kind === 'Instance');

/** Makes an edit and keeps the cloud working on it, until the function has had every chance to speak too soon. */
export async function editAndHold(subject: Subject, spec: Manifest) {
  const release = subject.external().hold();
  const edit = await subject.edit({ spec });
  await until('the cloud to start the update', () => subject.external().pending);
  await subject.phase('Progressing', edit);
  await subject.quiet();
  return { edit, release };
}

export const editScenarios: Scenario[] = [
  {
    name: 'an edit is applied once the cloud has changed, though Ready and Synced were True all along',
    async run(stage) {
      const subject = await stage.settled();
      const before = subject.feedback?.applied;
      const { edit, release } = await editAndHold(subject, { size: 'large' });
      await subject.condition('Applied', 'False', edit);
      for (const type of ['Ready', 'Synced']) expect(conditionOf(subject.composed(), type)?.status).toBe('True');
      expect(subject.feedback).toMatchObject({ phase: 'Progressing', applied: before });
      const stale = ({ object }: Manifest) =>
        markedGeneration(object.status?.feedback?.observed) < edit.metadata.generation;
      record(stage.variant, 'just-edited', subject.writes.findLast(stale)?.object ?? edit);
      record(stage.variant, 'progressing', subject.latest);

      release();
      const verdict = await subject.applied(edit);
      expect(verdict.object.status.feedback).toMatchObject({ phase: 'Applied', applied: { evidence: 'Confirmed' } });
      expect(verdict.time - (subject.external().lastWrite?.time ?? 0)).toBeLessThan(LOOSE_LATENCY_MS);
      await subject.settled();
      record(stage.variant, 'applied', subject.latest);

      const touched = new Set(composedWritesSince(subject, edit).map(({ object }) => object.metadata.uid));
      expect([...touched]).toEqual([subject.composed()?.metadata.uid]);
      if (stage.variant.scope === 'Namespaced')
        expect(subject.latest.status.observedGeneration).toBe(edit.metadata.generation);
    },
  },
  {
    name: 'a provider that writes no observedGeneration is followed by what it observes',
    async run(stage) {
      stage.instance.behaviour.observedGeneration = false;
      const subject = await stage.settled();
      const { edit, release } = await editAndHold(subject, { size: 'large' });
      release();
      expect((await subject.applied(edit)).object.status.feedback.applied.evidence).toBe('Confirmed');
    },
  },
  {
    name: 'an edit made during an update waits for an update of its own',
    async run(stage) {
      const subject = await stage.settled();
      const first = await editAndHold(subject, { size: 'medium' });
      const second = await editAndHold(subject, { size: 'large' });
      first.release();
      await until('the first update to show', () => subject.composed()?.status.atProvider.size === 'medium');
      await subject.quiet();
      expect(subject.feedback?.phase).toBe('Progressing');
      second.release();
      await subject.applied(second.edit);
    },
  },
  {
    name: 'after A, B and A again, the A that still shows proves nothing',
    async run(stage) {
      const subject = await stage.settled();
      const away = await editAndHold(subject, { size: 'large' });
      const back = await editAndHold(subject, { size: 'small' });
      expect(subject.composed()?.status.atProvider.size).toBe('small');
      const witness = () => subject.composed()?.metadata.annotations['feedback.fn.crossplane.io/witness'];
      const before = witness();
      away.release();
      await until('B to show', () => subject.composed()?.status.atProvider.size === 'large');
      // A real update outlasts a poll. If B came and went between two calls, the verdict could only be Unverified.
      await until('the function to note B', () => witness() !== before);
      await subject.quiet();
      back.release();
      await subject.applied(back.edit);
    },
  },
  {
    name: 'a rule that accepts Written does not wait for the cloud, and the check for early verdicts sees that',
    async run(stage) {
      const api = await stage.defineApi({ pipeline: databasePipeline({ applied: [{ accept: 'Written' }] }) });
      const subject = await api.create(stage.name);
      await subject.settled();
      expect(earlyVerdicts(subject)).toEqual([]);
      stage.instance.hold();
      await subject.applied(await subject.edit({ spec: { size: 'large' } }));
      expect(earlyVerdicts(subject)).not.toEqual([]);
    },
  },
  {
    name: 'a removed field counts as an edit',
    async run(stage) {
      const subject = await stage.settled({ spec: { description: 'orders' } });
      if (hasMergingSyncer(stage.variant)) {
        // The older syncer keeps the field on the XR and writes it back to the Claim, which undoes the edit.
        const edit = await subject.edit({ spec: { description: null } });
        await subject.reaches('the field again', ({ spec }) => spec.description === 'orders', edit);
        return subject.settled();
      }
      const { edit, release } = await editAndHold(subject, { description: null });
      release();
      await subject.applied(edit);
      expect(subject.external().values).not.toHaveProperty('description');
    },
  },
  {
    name: 'a label-only edit moves the applied marker and touches no resource',
    async run(stage) {
      const subject = await stage.settled();
      const before = subject.feedback?.applied;
      const edit = await subject.edit({ metadata: { labels: { team: 'payments' } } });
      const moved = ({ status }: Manifest) => status.feedback.applied.intentDigest !== before.intentDigest;
      const { applied } = (await subject.reaches('a new applied intent', moved, edit)).object.status.feedback;
      expect(markedGeneration(applied)).toBe(markedGeneration(before));
      expect(Number(applied.claimResourceVersion ?? applied.compositeResourceVersion)).toBeGreaterThanOrEqual(
        revisionOf(edit),
      );
      await subject.quiet();
      expect(composedWritesSince(subject, edit)).toEqual([]);
    },
  },
];
