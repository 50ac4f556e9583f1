import { expect } from 'vitest';
import { sleep } from '../../../testbed/cluster/index.ts';
import type { Scenario, World } from '../harness/play.ts';
import { NEVER } from '../harness/verdicts.ts';
import { deployment, job, rolledOut, STALLS_SOON, statefulSet } from './manifests.ts';
import { removeHeld } from './removal.ts';

const scenarios: Scenario<World>[] = [
  {
    name: 'Deployment: it stalls on a bad image, and is mended',
    async run(story) {
      const cause = /progress/i;
      await story.begin({ app: deployment(story.name, 'first', STALLS_SOON) }, rolledOut('first'));
      await story.edit({ app: deployment(story.name, 'bad', STALLS_SOON) }, NEVER, cause);
      await story.ends({ phase: 'Failed', message: cause, once: { rollout: 'failed' } });
      await story.applies({ app: deployment(story.name, 'slow', STALLS_SOON) }, rolledOut('slow'));
    },
  },
  ...Object.entries({ Deployment: deployment, StatefulSet: statefulSet }).map<Scenario<World>>(([kind, workload]) => ({
    name: `${kind}: it is created, edited, and left idle for 20 s`,
    async run(story) {
      await story.applies({ app: workload(story.name, 'slow1') }, rolledOut('slow1'));
      await story.applies({ app: workload(story.name, 'slow2') }, rolledOut('slow2'), 'Confirmed');
      await story.idles(20);
    },
  })),
  {
    name: 'StatefulSet: a bad image, which the kind reports no failure for',
    async run(story) {
      await story.begin({ app: statefulSet(story.name, 'first') }, rolledOut('first'));
      await story.edit({ app: statefulSet(story.name, 'bad') }, NEVER);
      await story.ends({ phase: 'Progressing', once: { tag: 'bad' } });
      await story.until('the details to be refreshed', () => story.feedback.reason === 'RollingOut');
      await story.idles(20);
      expect(story.feedback).toMatchObject({ phase: 'Progressing', reason: 'RollingOut' });
    },
  },
  {
    name: 'Job: it completes, and then its template is edited',
    async run(story) {
      const cause = /reject|invalid/i;
      await story.applies({ app: job(story.name, 'slow') }, rolledOut('slow'));
      await story.edit({ app: job(story.name, 'other') }, NEVER, cause);
      await story.ends({ phase: 'Failed', message: cause, once: {} });
    },
  },
  {
    name: 'Job: it fails',
    async run(story) {
      const cause = /backoff ?limit/i;
      await story.edit({ app: job(story.name, 'crash') }, NEVER, cause);
      await story.ends({ phase: 'Failed', message: cause, once: { rollout: 'failed' } });
    },
  },
  { name: 'ConfigMap: a finalizer holds it after it is dropped', run: (story) => removeHeld(story, (held) => held) },
  {
    name: 'Deployment: the function is killed for 3 s during a rollout',
    alone: true,
    async run(story) {
      await story.begin({ app: deployment(story.name, 'first') }, rolledOut('first'));
      await story.edit({ app: deployment(story.name, 'slow') }, rolledOut('slow'));
      await story.until('the rollout to begin', () => story.truth.at(-1)?.state.tag === 'slow');
      await story.cluster.crossplane.killFunction();
      await sleep(3000);
      await story.cluster.crossplane.startFunction();
      await story.ends({ phase: 'Applied', evidence: 'Confirmed' });
    },
  },
];

/** A namespaced XR composes these itself, with no provider between. */
export const directScenarios = scenarios.map<Scenario<World>>((scenario) => ({
  ...scenario,
  name: `Without an Object, ${scenario.name}`,
  scope: 'Namespaced',
}));
