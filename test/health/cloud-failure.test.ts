import { expect, test } from 'vitest';
import { workInProgressOf } from '../../src/health/busy.ts';
import { judgeCloudFailure } from '../../src/health/crossplane/cloud-failure.ts';
import { judgeResource } from '../../src/health/judge.ts';

const managed = (atProvider, forProvider = {}, conditions = []) => ({
  apiVersion: 'db.example.org/v1',
  kind: 'Server',
  spec: { forProvider },
  status: { atProvider, conditions },
});

test.each([
  [{ status: 'CREATE_FAILED' }, 'status', 'CREATE_FAILED'],
  [{ serverState: 'Error', serverStateReason: 'no subnet' }, 'serverState', 'no subnet'],
  [{ state: { code: 'failed' } }, 'state.code', 'failed'],
  [{ connectionState: { status: 'Failed', message: 'no route' } }, 'connectionState.status', 'no route'],
  [
    { terminalCondition: [{ type: 'Ready', state: 'CONDITION_FAILED' }] },
    'terminalCondition.state',
    'CONDITION_FAILED',
  ],
  [
    { status: [{ conditions: [{ type: 'Ready', status: 'False', reason: 'ContainerMissing', message: 'no image' }] }] },
    'status.conditions.status',
    'no image',
  ],
])('%j is a failure of the resource', (atProvider, field, quote) => {
  const message = `atProvider.${field} shows a failure`;
  expect(judgeCloudFailure(managed(atProvider))).toEqual({ healthy: 'False', reason: 'CloudFailure', message, quote });
  expect(workInProgressOf(managed(atProvider))).toBeDefined();
});

test.each([
  { rules: [{ replicationStatus: 'FAILED' }] },
  { topicConfig: { state: 'PERMISSION_DENIED' } },
  { status: 'UPDATE_ROLLBACK_COMPLETE' },
  { status: 'DEGRADED' },
])('%j is no failure of the whole, but holds up a change', (atProvider) => {
  expect(judgeCloudFailure(managed(atProvider))).toBeUndefined();
  expect(workInProgressOf(managed(atProvider))?.message).toMatch(/has not succeeded$/);
});

test.each([
  ['a backup', { lastBackupStatus: 'FAILED', latestRun: { state: 'FAILED' } }, {}],
  ['a value of the spec', { state: 'ERROR' }, { state: 'ERROR' }],
  ['the absence of an error', { status: 'NO_ERROR' }, {}],
])('%s is neither', (_, atProvider, forProvider) => {
  expect(judgeCloudFailure(managed(atProvider, forProvider))).toBeUndefined();
  expect(workInProgressOf(managed(atProvider, forProvider))).toBeUndefined();
});

test('a failure is an earlier one while the cloud has not seen the present generation', () => {
  const atProvider = { state: 'FAILED', generation: '5', observedGeneration: '4' };
  expect(judgeCloudFailure(managed(atProvider))).toMatchObject({ healthy: 'Unknown', reason: 'Busy' });
});

test('the goal that a failure leaves unreached is no new work', () => {
  const atProvider = { state: 'FAILED', latestCreatedRevision: 'b', latestReadyRevision: 'a' };
  expect(judgeCloudFailure(managed(atProvider))?.reason).toBe('CloudFailure');
});

test('a resource that is not Ready is unhealthy by it', () => {
  const creating = managed({ state: 'FAILED' }, {}, [{ type: 'Ready', status: 'False', reason: 'Creating' }]);
  expect(judgeResource('server', creating)).toMatchObject({ healthy: 'False', reason: 'CloudFailure' });
});
