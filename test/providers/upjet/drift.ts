import { expect } from 'vitest';
import { conditionOf } from '../../../testbed/cluster/index.ts';
import type { Scenario } from '../harness/play.ts';
import { falseDrift, feedbackOf } from '../harness/verdicts.ts';
import { atRest, instance, type Upjet } from './world.ts';

export const driftScenarios: Scenario<Upjet>[] = [
  {
    name: 'drift: the size is changed by hand, and the provider puts it back',
    async run(story, { instanceOf }) {
      const metadata = { annotations: { 'crossplane.io/poll-interval': '4s' } };
      await story.begin({ instance: { ...instance(story.name), metadata } }, atRest());
      const before = story.reports.length;
      const marks = () => story.writesTo('instance').map(({ object }) => object.metadata);
      const { generation, annotations } = marks().at(-1) ?? {};
      const shows = (status: string) =>
        story.until(`Drifted=${status}`, () =>
          story.reports.find(({ object }) => conditionOf(object, 'Drifted')?.status === status),
        );

      story.tamperedAt = Date.now();
      const cloud = instanceOf(story);
      cloud.changeMs = 0;
      await cloud.write({ size: 'by-hand' });
      // The provider's correction lasts until the drift has been seen, however slow the machine is.
      cloud.gate = story.until('the path', () => story.feedback.resources[0].drift);
      expect(await cloud.gate).toEqual(['size']);
      expect(JSON.stringify((await shows('True')).object.status)).not.toContain('by-hand');

      expect(falseDrift(story.reports, Infinity), 'what the harness would say of it otherwise').toHaveLength(1);

      await shows('False');
      await story.until('the path to go', () => !story.feedback.resources[0].drift);
      expect(cloud.truth.at(-1)?.state).toMatchObject(atRest());
      expect(new Set(story.reports.slice(before).map((write) => feedbackOf(write).phase))).toEqual(
        new Set(['Applied']),
      );
      expect(marks().at(-1)).toMatchObject({ generation });
      expect(marks().at(-1).annotations).toEqual(annotations);
    },
  },
];
