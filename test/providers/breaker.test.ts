import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Cluster, startCluster, UNLIMITED_BREAKER } from '../../testbed/cluster/index.ts';
import { breakerCost } from '../../testbed/measure/breaker.ts';

let cluster: Cluster;
beforeAll(async () => {
  cluster = await startCluster({ version: 'v2', flags: [UNLIMITED_BREAKER] });
  // Each write of the provider's would raise the baseline, and so flatter the function.
  cluster.cloud.defaults.lateInitialise = false;
});
afterAll(() => cluster?.stop());

test.for([
  { scope: 'Claim', resources: 30 },
  { scope: 'Namespaced', resources: 2 },
] as const)('the usual edit spares the circuit breaker: $scope, $resources resources', async (setup) => {
  const idle = await breakerCost(cluster, { ...setup, feedback: false, edits: 1 });
  const own = await breakerCost(cluster, { ...setup, feedback: true });
  const [[, create], [, edit]] = [own.create, own.edit];
  expect(idle.edit[1].tokens).toBeGreaterThan(0);
  expect.soft(edit.tokens, edit.writes.join('\n')).toBeLessThanOrEqual(30);
  expect.soft(create.tokens, create.writes.join('\n')).toBeLessThanOrEqual(1.5 * idle.create[1].tokens);
});
