import { expect } from 'vitest';
import { machineryOf } from '../../../../src/model/kube.ts';
import {
  conditionOf,
  databasePipeline,
  databaseTemplate,
  describeWrites,
  type Manifest,
  OWN_STATUS,
  revisionOf,
  type Subject,
  templateStep,
  until,
} from '../../harness/index.ts';
import type { Scenario } from '../stage.ts';
import { composedWritesSince } from './edits.ts';

const WITHOUT_STEP = [templateStep(databaseTemplate())];

const compositionRevisionOf = (subject: Subject) =>
  JSON.stringify(machineryOf(subject.composite ?? {}).compositionRevisionRef);

async function recompose(subject: Subject, name: string, pipeline: Manifest[]): Promise<void> {
  const before = compositionRevisionOf(subject);
  await subject.api.compose(name, pipeline);
  await until('the XR to take the new revision', () => compositionRevisionOf(subject) !== before);
  await until('the XR to be synced', () => {
    const { status, observedGeneration } = conditionOf(subject.composite, 'Synced') ?? {};
    return status === 'True' && [undefined, subject.composite?.metadata.generation].includes(observedGeneration);
  });
  await subject.quiet(4000);
}

/** Every status that Ready has had since then, on any of the subject's objects. */
function readinessSince(subject: Subject, object: Manifest): string[] {
  const since = subject.allWrites.filter(({ revision }) => revision >= revisionOf(object));
  return [...new Set(since.map((write) => conditionOf(write.object, 'Ready')?.status))];
}

export const adoptionScenarios: Scenario[] = [
  {
    name: 'adding the step with no input and no XRD change, and removing it, writes to no resource',
    async run(stage) {
      const api = await stage.defineApi({ status: {}, pipeline: WITHOUT_STEP });
      const subject = await stage.create();
      await subject.condition('Ready', 'True');
      await subject.quiet();
      const running = subject.latest;

      await recompose(subject, api.name, databasePipeline());
      await subject.condition('Applied', 'True');
      await recompose(subject, api.name, WITHOUT_STEP);
      expect(describeWrites(composedWritesSince(subject, running))).toEqual([]);
      expect(readinessSince(subject, running)).toEqual(['True']);
    },
  },
  {
    name: 'removing the step after it has stamped resources starts nothing in the cloud',
    async run(stage) {
      const subject = await stage.settled({ pipeline: databasePipeline() });
      const [running, instance, operations] = [subject.latest, subject.composed(), stage.instance.timeline.length];
      await recompose(subject, subject.name, WITHOUT_STEP);
      expect(subject.composed()?.metadata.generation).toBe(instance?.metadata.generation);
      expect(stage.instance.timeline).toHaveLength(operations);
      expect(readinessSince(subject, running)).toEqual(['True']);
    },
  },
  {
    name: 'with no XRD change, the conditions follow an edit and name the lines to add',
    async run(stage) {
      await stage.defineApi({ status: {} });
      const subject = await stage.create();
      await subject.condition('Applied', 'True');
      expect((await subject.condition('FeedbackConfigured', 'False')).message).toContain('feedback');
      await subject.quiet();

      const release = stage.instance.hold();
      const edit = await subject.edit({ spec: { size: 'large' } });
      await until('the cloud to start the update', () => stage.instance.pending);
      await subject.condition('Applied', 'False', edit);
      await subject.quiet();
      expect(conditionOf(subject.latest, 'Applied')?.status).toBe('False');
      release();
      await subject.condition('Applied', 'True');
      expect(stage.instance.values?.size).toBe('large');
    },
  },
  {
    name: "an earlier step's undeclared status field is held back and named, until the XRD declares it",
    async run(stage) {
      const writesStatus = `${databaseTemplate()}
---
apiVersion: {{ $xr.apiVersion }}
kind: {{ $xr.kind }}
status:
  endpoint: db.example.org`;
      const api = await stage.defineApi({
        pipeline: databasePipeline({ ttl: '5s' }).with(0, templateStep(writesStatus)),
      });
      const subject = await stage.settled();
      const complaint = await subject.condition('FeedbackConfigured', 'False');
      expect(complaint.message).toMatch(/endpoint.*type: string/s);
      await subject.edit({ spec: { size: 'large' } });
      await subject.settled();

      await api.declareStatus({ ...OWN_STATUS, endpoint: { type: 'string' } });
      await subject.reaches('the field', ({ status }) => status.endpoint === 'db.example.org');
      await subject.condition('FeedbackConfigured', 'True');
    },
  },
];
