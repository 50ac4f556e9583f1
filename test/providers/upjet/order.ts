import { expect } from 'vitest';
import { pipelineWith, type Scenario } from '../harness/play.ts';
import type { Resources, Story } from '../harness/story.ts';
import { holds } from '../harness/truth.ts';
import { NEVER } from '../harness/verdicts.ts';
import { REFUSED_SIZE } from './cloud.ts';
import { atRest, instance, type Upjet } from './world.ts';

const planeOf = (story: Story) => `${story.name}-plane`;

/** The story's own instance comes last, so an edit is in effect once that one has its size. */
const sized = (story: Story, size: string, planeSize = size): Resources => ({
  plane: instance(planeOf(story), { size: planeSize }),
  instance: instance(story.name, { size }),
});

async function beginInOrder(story: Story, { instanceOf }: Upjet) {
  story.pipeline = pipelineWith({ order: [{ match: { name: 'instance' }, after: ['plane'] }] });
  const [plane, nodes] = [instanceOf({ name: planeOf(story) } as Story), instanceOf(story)];
  await story.begin(sized(story, 'small'), atRest());

  /** By the cloud's own record: when each began its work on the instance, the plane was at rest with these sizes. */
  const planeAtEachChange = () =>
    nodes.truth
      .filter(({ state }) => state.busy)
      .map(({ time }) => plane.truth.findLast((moment) => moment.time <= time))
      .map((moment) => moment && holds({ busy: false }, moment) && moment.state.size);
  return { plane, nodes, planeAtEachChange };
}

export const orderScenarios: Scenario<Upjet>[] = [
  {
    name: 'ordered: two instances are created and upgraded one after the other',
    async run(story, world) {
      const { planeAtEachChange } = await beginInOrder(story, world);
      await story.applies(sized(story, 'large'), atRest({ size: 'large' }), 'Confirmed');
      expect(planeAtEachChange()).toEqual(['small', 'large']);
    },
  },
  {
    name: 'ordered, refused: the first is refused, which holds the second until it is mended',
    async run(story, world) {
      const { nodes, planeAtEachChange } = await beginInOrder(story, world);
      const writes = story.writesTo('instance').length;
      await story.edit(sized(story, 'large', REFUSED_SIZE), NEVER, /not offered/);
      await story.ends({ phase: 'Failed', message: /not offered/, once: atRest() });
      expect([nodes.attempts, story.writesTo('instance').length]).toEqual([1, writes]);

      await story.applies(sized(story, 'large'), atRest({ size: 'large' }));
      expect(planeAtEachChange()).toEqual(['small', 'large']);
    },
  },
];
