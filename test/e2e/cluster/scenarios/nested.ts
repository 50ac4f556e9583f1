import { expect } from 'vitest';
import {
  Api,
  databaseTemplate,
  feedbackStep,
  GROUP,
  IMPOSSIBLE,
  type Manifest,
  named,
  templateStep,
} from '../../../../testbed/cluster/index.ts';
import type { Scenario, Stage } from '../stage.ts';
import { editAndHold, reportOf } from './edits.ts';

/** An XR that composes another, whose Composition is the one given. */
async function nest(stage: Stage, pipeline?: Manifest[]) {
  const kind = `Inner${stage.name}`;
  await Api.define(stage.cluster, {
    kind,
    scope: stage.variant.scope === 'Claim' ? 'Cluster' : 'Namespaced',
    pipeline,
  });
  const outer = `
---
apiVersion: ${GROUP}/v1
kind: ${kind}
metadata:${named('"inner"')}
spec:
  size: {{ $xr.spec.size }}`;
  return stage.settled({ pipeline: [templateStep(outer), feedbackStep()] });
}

export const nestedScenarios: Scenario[] = [
  {
    name: 'an edit is followed through a nested XR, to success and to failure',
    async run(stage) {
      const subject = await nest(stage);
      const { edit, release } = await editAndHold(subject, { size: 'large' });
      release();
      await subject.applied(edit);
      const failed = await subject.phase('Failed', await subject.edit({ spec: { size: IMPOSSIBLE } }));
      expect(reportOf(failed.object, 'inner')?.phase).toBe('Failed');
    },
  },
  {
    name: 'a nested XR without the function is not trusted on its Synced',
    async run(stage) {
      const subject = await nest(stage, [templateStep(databaseTemplate())]);
      stage.instance.hold();
      const { object } = await subject.phase('Unverified', await subject.edit({ spec: { size: 'large' } }));
      expect(reportOf(object, 'inner')?.phase).toBe('Unverified');
    },
  },
];
