// To write the file anew, as after a move to a later Kubernetes: npm run test:e2e -- kubernetes-kinds -u

import { expect, onTestFinished, test } from 'vitest';
import { startControlPlane } from '../../../testbed/cluster/control-plane.ts';
import { kubernetesKindsOf } from '../../../testbed/cluster/kubernetes-kinds.ts';
import { Processes } from '../../../testbed/cluster/processes.ts';

test("what `check` knows of Kubernetes' own kinds is what the API server publishes", async () => {
  const processes = new Processes();
  onTestFinished(() => processes.stop());
  const { kube } = await startControlPlane(processes);
  await expect(await kubernetesKindsOf(kube)).toMatchFileSnapshot('../../../src/cli/xrd/kubernetes-kinds.json');
});
