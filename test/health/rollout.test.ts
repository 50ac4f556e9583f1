import { expect, test } from 'vitest';
import { rolloutOf } from '../../src/health/kinds/rollout.ts';

const pods = (replicas, updatedReplicas, availableReplicas = replicas) => ({
  observedGeneration: 2,
  replicas,
  updatedReplicas,
  availableReplicas,
  readyReplicas: availableReplicas,
});
const ON_DELETE = { updateStrategy: { type: 'OnDelete' } };
const PARTITION = { updateStrategy: { rollingUpdate: { partition: 2 } } };

test.each([
  ['Done', 'Deployment', 'every pod is new', {}, pods(3, 3)],
  ['Done', 'Deployment', 'it is scaled to zero', { replicas: 0 }, { observedGeneration: 2 }],
  ['Rolling', 'Deployment', 'the counts are of an older spec', {}, { ...pods(3, 3), observedGeneration: 1 }],
  ['Rolling', 'Deployment', 'an old pod is left', {}, pods(4, 3)],
  ['Rolling', 'Deployment', 'a new pod is not available', {}, pods(3, 3, 2)],
  ['Rolling', 'ReplicaSet', 'it has not shrunk', {}, pods(5, 5)],
  ['LeftToUser', 'Deployment', 'it is paused in mid-rollout', { paused: true }, pods(4, 1)],
  ['LeftToUser', 'StatefulSet', 'pods are replaced on delete', ON_DELETE, pods(3, 0)],
  ['Rolling', 'StatefulSet', 'the partition is not reached', PARTITION, pods(3, 0)],
  ['LeftToUser', 'StatefulSet', 'the partition is reached', PARTITION, pods(3, 1)],
  [
    'LeftToUser',
    'DaemonSet',
    'pods are replaced on delete',
    ON_DELETE,
    { observedGeneration: 2, desiredNumberScheduled: 2, numberAvailable: 2 },
  ],
])('%s for a %s when %s', (rollout, kind, _, spec, status) => {
  const workload = { apiVersion: 'apps/v1', kind, metadata: { generation: 2 }, spec: { replicas: 3, ...spec }, status };
  expect(rolloutOf(workload)).toBe(rollout);
});
