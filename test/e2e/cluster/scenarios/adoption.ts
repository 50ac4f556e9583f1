import { expect } from 'vitest';
import { machineryOf } from '../../../../src/kube/object.ts';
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
} from '../../../../testbed/cluster/index.ts';
import type { Scenario } from '../stage.ts';
import { composedWritesSince } from './edits.ts';

const WITHOUT_STEP = [templateStep(databaseTemplate())];

/** Longer than core's cache lags on a busy machine. Until it has caught up, core can write old conditions back. */
const CAUGHT_UP_MS = 4000;

const compositionRevisionOf = (xr: Manifest = {}) => JSON.stringify(machineryOf(xr).compositionRevisionRef);

/** Changes the Composition, and gives every status that the XR's Ready has had under the new revision. */
async function readinessAfter(subject: Subject, name: string, pipeline: Manifest[]): Promise<string[]> {
  const [old, since] = [compositionRevisionOf(subject.composite), revisionOf(subject.composite ?? {})];
  const states = () =>
    subject.allWrites
      .filter(({ object, revision }) => revision > since && object.kind === subject.api.compositeKind)
      .map(({ object }) => object)
      .filter((xr) => compositionRevisionOf(xr) !== old);
  const isSynced = (xr: Manifest) => {
    const { status, observedGeneration = xr.metadata.generation } = conditionOf(xr, 'Synced') ?? {};
    return status === 'True' && observedGeneration === xr.metadata.generation;
  };
  await subject.api.compose(name, pipeline);
  await until('the XR to take the new revision', () => states().some(isSynced));
  await subject.quiet(CAUGHT_UP_MS);
  return [...new Set(states().map((xr) => conditionOf(xr, 'Ready')?.status))];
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

      expect(await readinessAfter(subject, api.name, databasePipeline())).toEqual(['True']);
      await subject.condition('Applied', 'True');
      expect(await readinessAfter(subject, api.name, WITHOUT_STEP)).toEqual(['True']);
      expect(describeWrites(composedWritesSince(subject, running))).toEqual([]);
    },
  },
  {
    name: 'removing the step after it has stamped resources starts nothing in the cloud',
    async run(stage) {
      const subject = await stage.settled({ pipeline: databasePipeline() });
      const [instance, operations] = [subject.composed(), stage.instance.timeline.length];
      expect(await readinessAfter(subject, subject.name, WITHOUT_STEP)).toEqual(['True']);
      expect(subject.composed()?.metadata.generation).toBe(instance?.metadata.generation);
      expect(stage.instance.timeline).toHaveLength(operations);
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
      await subject.quiet(CAUGHT_UP_MS);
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
      // For some seconds after a CRD has changed, open watches still prune by its old schema.
      const stored = async () => (await stage.cluster.kube.get(subject.created)).status.endpoint;
      expect(await until('the field', stored)).toBe('db.example.org');
      await subject.condition('FeedbackConfigured', 'True');
    },
  },
];
