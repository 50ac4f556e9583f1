import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Cluster, startCluster, UNLIMITED_BREAKER } from '../../../testbed/cluster/index.ts';
import { breakerCost } from '../../../testbed/measure/breaker.ts';

let cluster: Cluster;
beforeAll(async () => {
  cluster = await startCluster({ version: 'v2', flags: [UNLIMITED_BREAKER] });
  // Each write of the provider's would raise the baseline, and so flatter the function.
  cluster.cloud.defaults.lateInitialise = false;
});
afterAll(() => cluster?.stop());

// A slow machine makes core's cache stale, which adds tokens that are not the function's. So the least of three counts.
test.for([2, 30])('a Claim with %i resources spares the circuit breaker', async (resources) => {
  const measure = (feedback: boolean) => breakerCost(cluster, { scope: 'Claim', resources, feedback });
  const [idle, own] = [await measure(false), await measure(true)];
  const [[create], [edit]] = [own.create, own.edit];
  expect(idle.edit[0].tokens).toBeGreaterThan(0);
  expect.soft(edit.tokens, edit.writes.join('\n')).toBeLessThanOrEqual(30);
  expect.soft(create.tokens, create.writes.join('\n')).toBeLessThanOrEqual(1.5 * idle.create[0].tokens);
});
