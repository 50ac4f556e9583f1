import { test } from 'vitest';
import { type Api, describeWrites, sleep } from '../../../testbed/cluster/index.ts';
import { defineApi, judged, startRealCluster } from '../harness/play.ts';
import { Story } from '../harness/story.ts';
import { median } from '../harness/summary.ts';
import { isRefused } from './failures.ts';
import { having, startUpjet, type Upjet } from './world.ts';

const SAMPLES = 5;
const LIMITS = { edit: 30, mend: 60 };
const TITLES = { edit: 'An edit', mend: 'A refused edit and its mend' };

interface Cost {
  tokens: number;
  /** The writes that it is made of. */
  writes: string[];
}

async function measure(api: Api, world: Upjet): Promise<Record<keyof typeof LIMITS, Cost>> {
  const story = new Story(api, world.truthOf);
  const spent = async () => {
    await story.quiet();
    return api.cluster.crossplane.metric('circuit_breaker_events_total', `composite/${api.name}`);
  };
  const costs: Cost[] = [];
  const count = async (play: () => Promise<unknown>) => {
    const [before, revision] = [await spent(), story.ownWrites.at(-1)?.revision];
    await play();
    costs.push({ tokens: (await spent()) - before, writes: describeWrites(story.ownWrites, revision) });
  };
  await judged(api.name, story, async () => {
    await story.begin(...having(story));
    await count(() => story.applies(...having(story, { size: 'medium' })));
    await count(async () => {
      await isRefused(story);
      // Whoever mends it reads the message first, and the provider retries meanwhile.
      await story.quiet();
      await story.applies(...having(story, { size: 'large' }));
    });
  });
  const [edit, mend] = costs as [Cost, Cost];
  return { edit, mend };
}

test.concurrent.for(['Claim', 'Namespaced'] as const)('%s', async (scope, { task, expect, onTestFinished }) => {
  const cluster = await startRealCluster('v2');
  onTestFinished(() => cluster.stop());
  const world = await startUpjet(cluster, scope === 'Claim' ? 'Cluster' : scope);
  onTestFinished(() => world.stop());

  // Core counts for each kind of XR, so each sample has its own. They overlap only in part, to keep the load low.
  const running = [];
  for (let sample = 0; sample < SAMPLES; sample++) {
    running.push(measure(await defineApi(cluster, scope, `Sample${sample}`), world));
    await sleep(7000);
  }
  const samples = await Promise.all(running);

  const figures: Record<string, number[]> = {};
  Object.assign(task.meta, { tokens: figures });
  for (const name of ['edit', 'mend'] as const) {
    const costs = samples.map((sample) => sample[name]);
    const tokens = costs.map((cost) => cost.tokens);
    const usual = costs.find((cost) => cost.tokens === median(tokens)) as Cost;
    figures[TITLES[name]] = tokens;
    expect(usual.tokens).toBeGreaterThan(0);
    expect.soft(usual.tokens, usual.writes.join('\n')).toBeLessThanOrEqual(LIMITS[name]);
  }
});
