import { expect, onTestFailed, onTestFinished, test } from 'vitest';
import { startCluster } from '../../../testbed/cluster/index.ts';
import { Fleet } from '../../../testbed/measure/fleet.ts';

test('200 Claims edited at once all reach Applied, none early, though the function is killed midway', async () => {
  const cluster = await startCluster({ version: 'v2' });
  let logs = '';
  onTestFailed(() => console.error(logs));
  onTestFinished(() => {
    logs = cluster.processes.logs();
    return cluster.stop();
  });
  const fleet = await Fleet.create(cluster, 200);
  const { early, pendingAtKill } = await fleet.edit('large', { restart: true });
  expect(pendingAtKill).toBeGreaterThan(0);
  expect(early).toEqual([]);
}, 1_800_000);
