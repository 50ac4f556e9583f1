import { expect } from 'vitest';
import type { Manifest } from '../../../testbed/cluster/index.ts';
import type { Scenario } from '../harness/play.ts';
import { editsPromptly } from '../harness/prompt.ts';
import { NEVER } from '../harness/verdicts.ts';
import { atRest, having, instance, type Upjet } from './world.ts';

const LARGE = { size: 'large' };
const TWO_TAGS = { tags: { team: 'data', env: 'test' } };
const ONE_TAG = { tags: { team: 'data' } };

const confirmed = (name: string, from: Manifest, to: Manifest): Scenario<Upjet> => ({
  name,
  async run(story) {
    await story.begin(...having(story, from));
    await story.applies(...having(story, to), 'Confirmed');
  },
});

/** Late initialisation puts a removed field back, so the cloud ends with the old value. */
const restored = (name: string, from: Manifest, to: Manifest = {}): Scenario<Upjet> => ({
  name,
  async run(story, { instanceOf }) {
    await story.begin(...having(story, from));
    await story.edit(having(story, to)[0], NEVER);
    await story.ends({ phase: 'Unverified', message: /late.?init/i, once: atRest({ ...from, ...to }) });
    await story.until('the update that puts it back', () => instanceOf(story).hasEnded(3));
    expect(story.feedback.phase).toBe('Unverified');
  },
});

export const editScenarios: Scenario<Upjet>[] = [
  {
    name: 'removed: a resource is dropped, and takes 6 s to delete',
    async run(story) {
      const other = instance(`${story.name}-other`);
      await story.begin({ ...having(story)[0], other }, atRest());
      await story.outgrowsCreation();
      await story.applies({ other }, atRest({ size: undefined }));
    },
  },
  { name: 'create: an instance is created', run: (story) => story.applies(...having(story)) },
  {
    name: 'newborn: it is edited while it is created',
    async run(story, { overtake }) {
      await overtake(
        story,
        () => story.edit(...having(story)),
        () => story.edit(...having(story, LARGE)),
      );
      await story.ends({ phase: 'Applied' });
    },
  },
  confirmed('scalar: the size is edited', {}, LARGE),
  confirmed('late: a late-initialised field is set', {}, { window: 'monday' }),
  confirmed('firsttag: the first tags are set', {}, ONE_TAG),
  ...[
    { name: 'second: an edit comes during an update', size: 'medium' },
    { name: 'back: an edit is taken back during its update', size: 'small' },
  ].map<Scenario<Upjet>>(({ name, size }) => ({
    name,
    async run(story, { overtake }) {
      await story.begin(...having(story));
      await overtake(
        story,
        () => story.edit(...having(story, LARGE)),
        () => story.edit(...having(story, { size })),
      );
      await story.ends({ phase: 'Applied', evidence: 'Confirmed' });
    },
  })),
  {
    name: 'tag, retag: one tag is removed, and then put back',
    async run(story) {
      await story.begin(...having(story, TWO_TAGS));
      // `atProvider` never loses a key of a map, so it shows neither edit.
      for (const tags of [ONE_TAG, TWO_TAGS]) {
        await story.edit(...having(story, tags));
        await story.ends({ phase: 'Unverified', message: /tags/ });
      }
    },
  },
  confirmed('tagsize: one tag is removed, with a new size', TWO_TAGS, { ...ONE_TAG, ...LARGE }),
  {
    name: 'computed: a field that the cloud has a default for is removed',
    async run(story) {
      await story.begin(...having(story, { window: 'monday' }));
      await story.edit(...having(story));
      // There is nothing to do, but from outside it looks like `optional`.
      await story.ends({ phase: ['Applied', 'Unverified'] });
    },
  },
  restored('optional: an optional field is removed', { description: 'old' }),
  restored('untagged: the last tag is removed', ONE_TAG),
  restored('mixed: an optional field is removed, with a new size', { description: 'old' }, LARGE),
  {
    name: 'idle: nothing happens for 20 s',
    async run(story) {
      await story.applies(...having(story));
      await story.idles(20);
    },
  },
  {
    name: 'polled: the provider polls three times',
    async run(story, { instanceOf }) {
      const metadata = { annotations: { 'crossplane.io/poll-interval': '4s' } };
      await story.applies({ instance: { ...instance(story.name), metadata } }, atRest());
      const before = instanceOf(story).reads;
      await story.idles(16);
      expect(instanceOf(story).reads - before).toBeGreaterThanOrEqual(3);
    },
  },
  {
    name: "prompt: an edit of the size, from the provider's last write",
    alone: true,
    run(story, { instanceOf }) {
      instanceOf(story).changeMs = 1000;
      return editsPromptly(story, (size) => having(story, { size }));
    },
  },
];
