import type { Manifest } from '../../../testbed/cluster/index.ts';
import type { Scenario, World } from '../harness/play.ts';
import { NEVER } from '../harness/verdicts.ts';
import { deployment, job, rolledOut, STALLS_SOON } from './manifests.ts';
import { wrapped } from './world.ts';

type Wrap = (manifest: Manifest) => Manifest;

const watched: Wrap = (manifest) => wrapped(manifest, { watch: true });
const allTrue: Wrap = (manifest) => wrapped(manifest, { readiness: { policy: 'AllTrue' } });
const namespaced: Wrap = (manifest) => ({ ...wrapped(manifest), apiVersion: 'kubernetes.m.crossplane.io/v1alpha1' });
const polled: Wrap = (manifest) => ({
  ...wrapped(manifest),
  metadata: { annotations: { 'crossplane.io/poll-interval': '5s' } },
});

const rollsOut = (variant: string, wrap: Wrap): Scenario<World> => ({
  name: `${variant}: it is created, and its image is edited`,
  async run(story) {
    await story.applies({ object: wrap(deployment(story.name, 'slow1')) }, rolledOut('slow1'));
    await story.applies({ object: wrap(deployment(story.name, 'slow2')) }, rolledOut('slow2'), 'Confirmed');
  },
});

const stalls = (variant: string, wrap: Wrap): Scenario<World> => ({
  name: `${variant}: it stalls on a bad image, and is mended`,
  async run(story) {
    const withImage = (tag: string) => ({ object: wrap(deployment(story.name, tag, STALLS_SOON)) });
    const cause = /progress/i;
    await story.begin(withImage('first'), rolledOut('first'));
    await story.edit(withImage('bad'), NEVER, cause);
    await story.ends({ phase: 'Failed', message: cause, once: { rollout: 'failed' } });
    await story.applies(withImage('slow'), rolledOut('slow'));
  },
});

export const rolloutScenarios: Scenario<World>[] = [
  stalls('Deployment', wrapped),
  stalls('Watched Deployment', watched),
  rollsOut('Deployment', wrapped),
  rollsOut('Deployment with `AllTrue` readiness', allTrue),
  { ...rollsOut('Deployment in a namespaced Object', namespaced), scope: 'Namespaced' },
  rollsOut('Watched Deployment', watched),
  rollsOut('Deployment that is polled every 5 s', polled),
  {
    name: 'Job: it completes',
    run: (story) => story.applies({ object: wrapped(job(story.name, 'slow')) }, rolledOut('slow')),
  },
  {
    name: 'Watched Deployment: a quantity is respelled, a variable is removed, and it is scaled to 0',
    async run(story) {
      const env = [{ name: 'COLOUR', value: 'red' }];
      const app = (cpu: string, container?: Manifest, replicas = 1) => ({
        object: watched(
          deployment(story.name, 'first', { replicas }, { resources: { requests: { cpu } }, ...container }),
        ),
      });
      await story.begin(app('250m', { env }), rolledOut('first'));
      await story.applies(app('0.5', { env }), rolledOut('first', { cpu: '500m' }));
      await story.applies(app('500m', { env }), rolledOut('first', { cpu: '500m' }));
      await story.applies(app('500m'), rolledOut('first', { env: undefined }));
      await story.applies(app('500m', {}, 0), rolledOut('first', { replicas: 0 }));
    },
  },
  {
    name: 'Watched Deployment: a field at its default is removed',
    async run(story) {
      const atDefault = { revisionHistoryLimit: 10 };
      await story.begin({ object: watched(deployment(story.name, 'first', atDefault)) }, rolledOut('first'));
      await story.edit({ object: watched(deployment(story.name, 'first')) }, rolledOut('first', atDefault));
      // There is nothing to do, and nothing that shows it.
      await story.ends({ phase: ['Applied', 'Unverified'] });
    },
  },
];
