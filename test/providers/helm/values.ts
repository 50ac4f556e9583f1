import { expect } from 'vitest';
import type { Scenario } from '../harness/play.ts';
import { editsPromptly } from '../harness/prompt.ts';
import type { Story } from '../harness/story.ts';
import { NEVER } from '../harness/verdicts.ts';
import { configMap } from '../kubernetes/manifests.ts';
import { LATER_API_VERSION } from './later-provider.ts';
import { deployed, type Helm, showing } from './world.ts';

const RED = { values: { colour: 'red' } };
const BLUE = { values: { colour: 'blue' } };

async function failsToRender(story: Story, { release }: Helm): Promise<void> {
  const cause = /these values are broken/;
  await story.begin(release(story, RED), deployed('red', 1));
  await story.edit(release(story, { values: { ...RED.values, broken: true } }), NEVER, cause);
  await story.ends({ phase: 'Failed', message: cause, once: {} });
}

/** This version reports no generation, so an edit that needs no upgrade may leave no trace. */
const needsNoUpgrade = (what: string, forProvider: (helm: Helm) => object): Scenario<Helm> => ({
  name: `No upgrade is needed: ${what}`,
  async run(story, helm) {
    await story.begin(helm.release(story, RED), deployed('red', 1));
    await story.edit(helm.release(story, forProvider(helm)), deployed('red', 1));
    await story.ends({ phase: ['Applied', 'Unverified'] });
  },
});

export const valueScenarios: Scenario<Helm>[] = [
  {
    name: 'It is installed, its values and version are edited, and it is left idle for 20 s',
    async run(story, { release, chart }) {
      await story.applies(release(story, RED), deployed('red', 1));
      await story.applies(release(story, BLUE), deployed('blue', 2), 'Acknowledged');
      const newer = { ...BLUE, chart: { ...chart, version: '1.1.0' } };
      await story.applies(release(story, newer), deployed('blue', 3, '1.1.0'), 'Acknowledged');
      await story.idles(20);
      expect(story.truth.at(-1)?.state.revision).toBe(3);
    },
  },
  {
    name: 'It fails to render, and is mended with new values',
    async run(story, helm) {
      await failsToRender(story, helm);
      await story.applies(helm.release(story, BLUE), deployed('blue', 2));
    },
  },
  {
    name: 'It fails to render, and the edit is taken back',
    async run(story, helm) {
      await failsToRender(story, helm);
      await story.applies(helm.release(story, RED), deployed('red', 1));
    },
  },
  needsNoUpgrade('another repository URL', ({ chart }) => ({
    ...RED,
    chart: { ...chart, repository: `${chart.repository}/mirror` },
  })),
  needsNoUpgrade('a value is moved to `set`', () => ({ set: [{ name: 'colour', value: 'red' }] })),
  needsNoUpgrade('only `waitTimeout` is edited', () => ({ ...RED, waitTimeout: '7m' })),
  {
    name: 'It takes `valuesFrom` a ConfigMap that the same XR composes',
    async run(story, { release }) {
      const name = `${story.name}-values`;
      const valuesFrom = [{ configMapKeyRef: { name, namespace: 'default', key: 'values.yaml' } }];
      const withColour = (colour: string) => ({
        values: configMap(name, { 'values.yaml': `colour: ${colour}` }),
        ...release(story, { valuesFrom }),
      });
      // The Release can be tried before its ConfigMap exists.
      await story.edit(withColour('red'), deployed('red', 1), /not found/);
      await story.ends({ phase: 'Applied' });
      await story.applies(withColour('blue'), deployed('blue', 2));
    },
  },
  {
    name: 'provider-helm 1.1 and later, imitated: its values are edited',
    scope: 'Namespaced',
    async run(story, { release }) {
      const later = (values: object) => ({
        release: { ...release(story, values).release, apiVersion: LATER_API_VERSION },
      });
      await story.begin(later(RED), showing('red'));
      await story.applies(later(BLUE), showing('blue'));
    },
  },
  {
    name: "prompt: an edit of a value, from the provider's last write",
    alone: true,
    run: (story, { release }) =>
      editsPromptly(story, (colour) => [release(story, { values: { colour } }), showing(colour)]),
  },
];
