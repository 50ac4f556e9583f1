import { afterAll, beforeAll, test } from 'vitest';
import { type Cluster, startCluster, UNLIMITED_BREAKER } from '../../testbed/cluster/index.ts';
import { measurePairs, type Setup, titleOf } from '../../testbed/measure/breaker.ts';
import { expectFewTokens } from './harness/tokens.ts';
import { startWorkloads } from './kubernetes/controllers.ts';

const PAIRS = 9;

const SETUPS: Setup[] = [
  { scope: 'Claim' },
  { scope: 'Claim', nested: 'Same' },
  { scope: 'Namespaced' },
  { scope: 'Namespaced', nested: 'Same' },
];

let cluster: Cluster;
beforeAll(async () => {
  cluster = await startCluster({ version: 'v2', flags: [UNLIMITED_BREAKER] });
  await startWorkloads(cluster);
});
afterAll(() => cluster?.stop());

for (const setup of SETUPS)
  test.concurrent(titleOf(setup), async (context) =>
    expectFewTokens(await measurePairs(cluster, setup, PAIRS), context),
  );
