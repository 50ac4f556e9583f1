import { expect } from 'vitest';
import { FEEDBACK } from '../../../testbed/cluster/crossplane.ts';
import type { Manifest } from '../../../testbed/cluster/index.ts';
import type { Scenario, World } from '../harness/play.ts';
import { editsPromptly } from '../harness/prompt.ts';
import type { Resources, Story } from '../harness/story.ts';
import { NEVER } from '../harness/verdicts.ts';
import { configMap } from './manifests.ts';
import { removeHeld } from './removal.ts';
import { wrapped } from './world.ts';

const FIRST = { colour: 'red' };
const SECOND = { colour: 'blue' };

const holding = (story: Story, data: Manifest): [Resources, Manifest] => [
  { object: wrapped(configMap(story.name, data)) },
  { data },
];

async function isRejected(story: Story): Promise<void> {
  const cause = /a valid config key must/;
  await story.edit(holding(story, { ...FIRST, 'bad key': 'x' })[0], NEVER, cause);
  await story.ends({ phase: 'Failed', message: cause, once: {} });
}

/** All that the function has had a hand in: statuses, annotations, events and its log. */
async function published(story: Story): Promise<string> {
  const { kube, processes } = story.cluster;
  return JSON.stringify([
    story.reports.map(({ object }) => object.status),
    story.ownWrites.map(({ object }) => object.metadata.annotations),
    await kube.list({ apiVersion: 'v1', kind: 'Event' }),
    processes.log(FEEDBACK),
  ]);
}

export const dataScenarios: Scenario<World>[] = [
  {
    name: 'ConfigMap: it is created and edited, a key is added and removed, and it is left idle for 20 s',
    async run(story) {
      for (const data of [FIRST, SECOND, { ...SECOND, shape: 'round' }, SECOND]) {
        await story.applies(...holding(story, data));
      }
      await story.idles(20);
    },
  },
  {
    name: 'Secret: it is created and edited, and no value leaks',
    async run(story) {
      const passwords = ['correct-horse', 'battery-staple'];
      for (const password of passwords) {
        const data = { password: btoa(password) };
        await story.applies({ object: wrapped({ ...configMap(story.name, data), kind: 'Secret' }) }, { data });
      }
      const text = await published(story);
      expect([...passwords, ...passwords.map(btoa)].filter((value) => text.includes(value))).toEqual([]);
    },
  },
  {
    name: 'ConfigMap: it is rejected, and mended before it was ever created',
    async run(story) {
      await isRejected(story);
      await story.applies(...holding(story, FIRST));
    },
  },
  ...Object.entries({ mended: SECOND, 'taken back': FIRST }).map<Scenario<World>>(([how, data]) => ({
    name: `ConfigMap: a rejected edit is ${how}`,
    async run(story) {
      await story.begin(...holding(story, FIRST));
      await isRejected(story);
      await story.applies(...holding(story, data));
    },
  })),
  {
    name: 'ConfigMap: it is renamed',
    async run(story) {
      await story.begin(...holding(story, FIRST));
      await story.edit({ object: wrapped(configMap(`${story.name}-renamed`, FIRST)) }, { renamed: FIRST });
      await story.ends({ phase: 'Unverified', message: /old object/ });
    },
  },
  { name: 'ConfigMap: a finalizer holds it after its Object is dropped', run: (story) => removeHeld(story, wrapped) },
  {
    name: "prompt: an edit of a ConfigMap, from the provider's last write",
    alone: true,
    run: (story) => editsPromptly(story, (colour) => holding(story, { colour })),
  },
];
