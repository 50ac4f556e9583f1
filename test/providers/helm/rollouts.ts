import { type Manifest, sleep } from '../../../testbed/cluster/index.ts';
import type { Scenario } from '../harness/play.ts';
import type { Story } from '../harness/story.ts';
import { NEVER } from '../harness/verdicts.ts';
import type { Helm } from './world.ts';

const waitingFor = (tag: string) => ({ values: { tag }, wait: true, waitTimeout: '20s' });

/** With `wait`, Helm calls a release deployed only once its Pods are ready. */
const running = (tag: string) => ({ tag, release: 'deployed' });

async function timesOut(story: Story, { release }: Helm, spec?: Manifest): Promise<void> {
  const cause = /deadline|timed out/;
  await story.begin(release(story, waitingFor('first'), spec), running('first'));
  await story.edit(release(story, waitingFor('bad'), spec), NEVER, cause);
  await story.ends({ phase: 'Failed', message: cause, once: { release: 'failed' } });
}

export const rolloutScenarios: Scenario<Helm>[] = [
  {
    name: 'With `wait`: a bad image, which is then mended',
    async run(story, helm) {
      await timesOut(story, helm);
      await story.applies(helm.release(story, waitingFor('slow')), running('slow'), 'Confirmed');
    },
  },
  {
    name: 'With `wait` and `rollbackLimit`: a bad image',
    async run(story, helm) {
      await timesOut(story, helm, { rollbackLimit: 1 });
      // The rollback is a deployed revision too, and must not pass for the edit's.
      await story.until('the next attempt', () => story.truth.some(({ state }) => state.revision > 3));
      await sleep(5000);
    },
  },
  {
    name: 'With `wait`: a slow install and a slow edit',
    async run(story, { release }) {
      await story.applies(release(story, waitingFor('slow1')), running('slow1'));
      await story.applies(release(story, waitingFor('slow2')), running('slow2'), 'Confirmed');
    },
  },
  {
    name: 'With `wait`: an edit overtakes another',
    async run(story, { release }) {
      await story.begin(release(story, waitingFor('first')), running('first'));
      await story.edit(release(story, waitingFor('slow1')), running('slow1'));
      await story.until('the upgrade to begin', () => story.truth.at(-1)?.state.tag === 'slow1');
      await story.applies(release(story, waitingFor('slow2')), running('slow2'));
    },
  },
  {
    name: 'Without `wait`: a bad image, whose Pods the function cannot see',
    async run(story, { release }) {
      await story.begin(release(story, { values: { tag: 'first' } }), running('first'));
      await story.edit(release(story, { values: { tag: 'bad' } }), { tag: 'bad', release: 'deployed' });
      await story.ends({ phase: 'Applied', evidence: 'Acknowledged' });
    },
  },
];
