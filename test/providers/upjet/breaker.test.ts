import { test } from 'vitest';
import { measurePairs } from '../../../testbed/measure/breaker.ts';
import { startRealCluster } from '../harness/play.ts';
import { expectFewTokens } from '../harness/tokens.ts';
import { startWorkloads } from '../kubernetes/controllers.ts';
import { startUpjet } from './world.ts';

const PAIRS = 7;

test.concurrent.for(['Claim', 'Namespaced'] as const)('%s, on upjet', async (scope, context) => {
  const cluster = await startRealCluster('v2');
  context.onTestFinished(() => cluster.stop());
  const world = await startUpjet(cluster, scope === 'Claim' ? 'Cluster' : scope);
  context.onTestFinished(() => world.stop());
  await startWorkloads(cluster);
  expectFewTokens(await measurePairs(cluster, { scope, apiVersion: 'cloud.example.org/v1' }, PAIRS), context);
});
