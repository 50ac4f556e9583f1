import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { type Manifest, sleep } from '../../../testbed/cluster/index.ts';
import type { Scenario } from '../harness/play.ts';
import type { Story } from '../harness/story.ts';
import { NEVER } from '../harness/verdicts.ts';
import { REFUSED_SIZE, RETIRED_SIZE } from './cloud.ts';
import { having, type Upjet } from './world.ts';

const LARGE = { size: 'large' };
const NOT_OFFERED = /this size is not offered/;

const editToRefused = (story: Story, fields?: Manifest) =>
  story.edit(having(story, { ...fields, size: REFUSED_SIZE })[0], NEVER, NOT_OFFERED);

export async function isRefused(story: Story, fields?: Manifest): Promise<void> {
  await editToRefused(story, fields);
  await story.ends({ phase: 'Failed', message: NOT_OFFERED, once: { refused: true } });
}

/** Rejects unless `function-feedback wait` exits with 0. */
function cliWaits({ api, name, cluster }: Story): Promise<unknown> {
  const args = ['dist/main.js', 'wait', `${api.options.kind}/${name}`, '--namespace=default', '--timeout=90s'];
  return promisify(execFile)(process.execPath, args, { env: { KUBECONFIG: cluster.kubeconfig } });
}

const failedRead = (name: string, when: 'before' | 'after'): Scenario<Upjet> => ({
  name,
  async run(story, { instanceOf }) {
    await story.begin(...having(story));
    const instance = instanceOf(story);
    const hasLanded = () => instance.truth.at(-1)?.state.size === LARGE.size;
    instance.failsRead = when === 'before' ? () => true : hasLanded;
    await story.edit(...having(story, LARGE), /rate exceeded/);
    await Promise.all([cliWaits(story), story.ends({ phase: 'Applied', evidence: 'Confirmed' })]);
    expect(instance.failsRead, 'the read that was to fail').toBeUndefined();
  },
});

const mendedDuring = (name: string, nth: number): Scenario<Upjet> => ({
  name,
  async run(story, { overtake }) {
    await story.begin(...having(story));
    await overtake(
      story,
      () => editToRefused(story),
      () => story.edit(...having(story, LARGE)),
      nth,
    );
    await story.ends({ phase: 'Applied', evidence: 'Confirmed' });
  },
});

const restart = (name: string, echoes: boolean): Scenario<Upjet> => ({
  name,
  alone: true,
  async run(story, { instanceOf, restartProvider }) {
    await story.begin(...having(story));
    const instance = Object.assign(instanceOf(story), { echoes });
    await story.edit(...having(story, LARGE), /is being modified/);
    await story.until('the update to begin', () => instance.truth.at(-1)?.state.busy);
    instance.gate = restartProvider().then(() => {
      const { reads } = instance;
      return story.until('the provider to look', () => instance.reads > reads).then(() => sleep(2000));
    });
    await story.ends({ phase: 'Applied' });
  },
});

export const failureScenarios: Scenario<Upjet>[] = [
  {
    name: 'stillborn: a creation is refused, and then mended',
    async run(story) {
      await isRefused(story);
      await story.applies(...having(story));
    },
  },
  {
    name: 'mend: an edit is refused, and then mended',
    async run(story) {
      await story.begin(...having(story));
      await isRefused(story);
      await story.applies(...having(story, LARGE), 'Confirmed');
    },
  },
  {
    name: 'unread: the same, with a field that is never read back',
    async run(story) {
      await story.begin(...having(story, { bootScript: 'old' }, { boot_script: 'old' }));
      await isRefused(story, { bootScript: 'new' });
      await story.applies(...having(story, { bootScript: 'new' }, { boot_script: 'new' }));
    },
  },
  {
    name: 'again: a refused edit is followed by another, which is refused in the same words',
    async run(story) {
      await story.begin(...having(story));
      await isRefused(story);
      await isRefused(story, { description: 'no better' });
      await sleep(10_000);
      expect(story.feedback.phase, 'the verdict stays').toBe('Failed');
    },
  },
  {
    name: 'retreat: an edit is taken back while its refused update is retried',
    async run(story, { overtake }) {
      await story.begin(...having(story));
      await overtake(
        story,
        () => editToRefused(story),
        () => story.edit(...having(story)),
        2,
      );
      await story.ends({ phase: 'Applied' });
    },
  },
  mendedDuring('hasty: an edit is mended before it is refused', 1),
  mendedDuring('retry: an edit is mended while its refused update is retried', 2),
  {
    name: 'third: a refused edit is followed by another, which is mended before it is refused in other words',
    async run(story, { instanceOf, overtake }) {
      await story.begin(...having(story));
      await isRefused(story);
      const editToRetired = async () => {
        await story.edit(having(story, { size: RETIRED_SIZE })[0], NEVER, /no longer sold/);
        await story.until('the cloud to be asked for it', () => instanceOf(story).asked?.size === RETIRED_SIZE);
      };
      await overtake(story, editToRetired, () => story.edit(...having(story, LARGE)));
      await story.ends({ phase: 'Applied', evidence: 'Confirmed' });
    },
  },
  {
    name: 'undo: an edit fails once, and is taken back during the retry',
    async run(story, { instanceOf, overtake }) {
      await story.begin(...having(story));
      instanceOf(story).failingWrites = 1;
      await overtake(
        story,
        () => story.edit(...having(story, LARGE), /try again/),
        () => story.edit(...having(story)),
        2,
      );
      await story.until('the second update to end', () => instanceOf(story).hasEnded(4));
      // The provider's one write that shows the large size can be lost to a conflict, and no other sign ever comes.
      const wasShown = story.writesTo('instance').some(({ object }) => object.status?.atProvider?.size === LARGE.size);
      await story.ends({ phase: wasShown ? 'Applied' : 'Unverified', evidence: 'Confirmed' });
    },
  },
  {
    name: 'replace: an edit needs a replacement, and is taken back',
    async run(story) {
      const cause = /requires replacing/;
      await story.begin(...having(story));
      await story.edit(having(story, { region: 'elsewhere' })[0], NEVER, cause);
      await story.ends({ phase: 'Failed', message: cause, once: {} });
      await story.applies(...having(story));
    },
  },
  failedRead('throttled: the read before an update fails', 'before'),
  failedRead('blip: the read after an update fails', 'after'),
  restart('restart: the provider is killed during an update', false),
  restart('echo: the same, while the cloud shows the new value as `modifying`', true),
];
