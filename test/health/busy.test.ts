import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { workInProgressOf } from '../../src/health/busy.ts';
import { judgeResource } from '../../src/health/judge.ts';
import { cases } from './load-cases.ts';

const managed = (atProvider, forProvider = {}) => ({
  apiVersion: 'db.example.org/v1',
  kind: 'Server',
  spec: { forProvider },
  status: { atProvider },
});
const widget = (status, spec = {}) => ({
  apiVersion: 'example.org/v1',
  kind: 'Widget',
  metadata: { generation: 2 },
  spec,
  status,
});
const withConditions = (...conditions) =>
  widget({ conditions: conditions.map(([type, status, reason]) => ({ type, status, reason })) });

describe('atProvider', () => {
  test.each([
    [{ dbInstanceStatus: 'configuring-enhanced-monitoring' }, 'dbInstanceStatus'],
    [{ state: 'PENDING_CREATE' }, 'state'],
    [{ status: 'OPERATION_IN_PROGRESS' }, 'status'],
    [{ state: { code: 'provisioning' } }, 'state.code'],
    [{ operation: { status: 'RUNNING' } }, 'operation.status'],
    [{ parameterGroups: [{ parameterApplyStatus: 'pending-reboot' }] }, 'parameterGroups.parameterApplyStatus'],
    [{ pendingModifiedValues: { multiAZ: false } }, 'pendingModifiedValues'],
    [{ upgradeProcessing: true }, 'upgradeProcessing'],
    [{ isRollingUpdate: true }, 'isRollingUpdate'],
    [{ runningCount: 0, desiredCount: 2 }, 'runningCount'],
    [{ latestRevisionName: 'b', latestReadyRevisionName: 'a' }, 'latestReadyRevisionName'],
    [{ status: [{ conditions: [{ type: 'Ready', status: 'Unknown' }] }] }, 'status.conditions.status'],
    [{ generation: '4', observedGeneration: '3' }, 'observedGeneration'],
    [{ status: 'CREATE_FAILED' }, 'status'],
  ])('%j is busy', (atProvider, field) => {
    expect(workInProgressOf(managed(atProvider))?.message).toContain(`atProvider.${field} `);
  });

  test.each([
    ['a state that lasts', { state: 'RUNNING', replicationState: 'streaming' }],
    ['the outcome of work', { state: 'ProvisioningSucceeded', scalingStatus: 'ScalingDisabled' }],
    ['a wait for someone else', { status: 'pending-acceptance', verificationStatus: 'Pending' }],
    ['empty pending values', { pendingModifiedValues: { port: 0, class: '', multiAZ: false, exports: {} } }],
    ['a pending value that is in effect', { version: '8', pendingVersion: '8' }],
    ["the cloud's own plans", { pendingMaintenanceActions: [{ action: 'system-update' }] }],
    ["the user's words", { tagsAll: { status: 'creating' }, outputs: { state: 'pending' } }],
    ['the name of a stage', { stageName: 'staging' }],
    ['the past', { stateHistory: [{ state: 'CREATING' }], previousState: 'UPDATING' }],
    ['a version that meets its goal', { currentVersion: '1.31.4', targetVersion: '1.31' }],
    ['a measure beside its target', { currentUtilization: 20, targetUtilization: 70 }],
  ])('%s is not', (_, atProvider) => {
    expect(workInProgressOf(managed(atProvider))).toBeUndefined();
  });

  test('is not busy by a value that it only echoes', () => {
    const settings = { rule: [{ state: 'pending' }] };
    expect(workInProgressOf(managed(settings))).toBeDefined();
    expect(workInProgressOf(managed(settings, settings))).toBeUndefined();
  });

  test('gives the same words in any order of keys, and none of a key that may be private', () => {
    const parts = Object.entries({ 'jo@shop.test': { state: 'CREATING' }, zone: { state: 'UPDATING' } });
    const [work, reversed] = [parts, parts.toReversed()].map((it) => workInProgressOf(managed(Object.fromEntries(it))));
    expect(work).toEqual({ message: 'atProvider.*.state shows work in progress', quote: 'CREATING' });
    expect(reversed).toEqual(work);
  });
});

describe('a condition', () => {
  test.each([
    ['Reconciling', 'True', 'Progressing'],
    ['example.org/RollingUpdate', 'True', ''],
    ['RestartRequired', 'True', ''],
    ['Ready', 'True', 'Upgrading'],
    ['ConfigApplied', 'False', ''],
    ['Synced', 'Unknown', ''],
    ['StorageReady', 'False', 'Resizing'],
  ])('%s=%s with reason "%s" is busy', (...condition) => {
    expect(workInProgressOf(withConditions(condition))).toBeDefined();
  });

  test.each([
    ['Progressing', 'True', 'NewReplicaSetAvailable'],
    ['Progressing', 'True', 'ReconcileSuccess'],
    ['Available', 'True', 'Reconciling'],
    ['ScalingActive', 'True', 'ValidMetricFound'],
    ['UpToDate', 'False', 'UpdateRestricted'],
    ['BackupSynced', 'False', 'BackupDisabled'],
    ['BackupReady', 'False', 'Pending'],
  ])('%s=%s with reason "%s" is not', (...condition) => {
    expect(workInProgressOf(withConditions(condition))).toBeUndefined();
  });

  test('counts only while it is about this generation, and is the newest of a log', () => {
    const at = (type, minute) => ({ type, status: 'True', lastTransitionTime: `2026-01-01T00:0${minute}:00Z` });
    expect(workInProgressOf(widget({ conditions: [{ ...at('Updating', 1), observedGeneration: 1 }] }))).toBeUndefined();
    expect(workInProgressOf(widget({ conditions: [at('initializing', 1), at('ready', 2)] }))).toBeUndefined();
    expect(workInProgressOf(widget({ conditions: [at('ready', 1), at('initializing', 2)] }))).toBeDefined();
  });
});

test('replicas beyond the spec are old ones, unless there are shards', () => {
  expect(workInProgressOf(widget({ readyInstances: 3 }, { instances: 2 }))).toBeDefined();
  expect(workInProgressOf(widget({ replicas: 4 }, { replicas: 2, shards: 2 }))).toBeUndefined();
});

describe('a resize', () => {
  const core = (kind, spec, status) => ({ apiVersion: 'v1', kind, spec, status });

  test('of a file system waits for a mount, in a claim that stays healthy', () => {
    const conditions = [{ type: 'FileSystemResizePending', status: 'True' }];
    const claim = core('PersistentVolumeClaim', {}, { phase: 'Bound', conditions });
    expect(workInProgressOf(claim)?.needsMount).toBe(true);
    expect(judgeResource('claim', claim).healthy).toBe('True');
  });

  test('of a Pod lasts until its containers have what it asks for', () => {
    const having = (cpu) => [{ name: 'app', resources: { requests: { cpu } } }];
    const pod = (cpu) => core('Pod', { containers: having('1') }, { containerStatuses: having(cpu) });
    expect(workInProgressOf(pod('500m'))).toBeDefined();
    expect(workInProgressOf(pod('1000m'))).toBeUndefined();
  });

  test.each([
    [2, true],
    [3, false],
    [6, true],
    [0, false],
  ])('by an autoscaler of 3 to 5 with %i replicas is running: %s', (currentReplicas, isBusy) => {
    const autoscaler = core('HorizontalPodAutoscaler', { minReplicas: 3, maxReplicas: 5 }, { currentReplicas });
    expect(workInProgressOf({ ...autoscaler, apiVersion: 'autoscaling/v2' }) !== undefined).toBe(isBusy);
  });

  test("of an operator's volumes shows in a list", () => {
    expect(workInProgressOf(widget({ resizingPVC: ['db-1'] }))).toBeDefined();
    expect(workInProgressOf(widget({ resizingPVC: [] }))).toBeUndefined();
  });
});

test('a request that was only accepted is busy, and for good if it is never asked about again', () => {
  const request = (kind, statusCode) => ({ ...managed(), kind, status: { response: { statusCode } } });
  expect(workInProgressOf(request('Request', 200))).toBeUndefined();
  expect(workInProgressOf(request('Request', 202))).toEqual({ message: expect.stringContaining('202') });
  expect(workInProgressOf(request('DisposableRequest', 202))?.endIsNeverShown).toBe(true);
});

test('a failed part or a pause holds up a change of any kind', () => {
  expect(workInProgressOf(widget({ links: [{ peer: { linkStatus: 'Error' } }] }))?.quote).toBe('Error');
  expect(workInProgressOf(withConditions(['Ready', 'True'], ['Paused', 'True']))?.message).toMatch(/paused/);
});

test('of the entries that a log gained in one second, the last holds', () => {
  const log = (...types) => withConditions(...types.map((type) => [type, 'True']));
  expect(workInProgressOf(log('Error', 'Initializing', 'Ready'))).toBeUndefined();
  expect(workInProgressOf(log('Ready', 'Initializing'))).toBeDefined();
});

test('an Object is busy while what it wraps is', () => {
  const wrapper = {
    ...managed({ manifest: withConditions(['Updating', 'True']) }),
    apiVersion: 'kubernetes.crossplane.io/v1alpha2',
    kind: 'Object',
  };
  expect(workInProgressOf(wrapper)?.message).toMatch(/^what it wraps: Updating is True/);
});

test('a status of any shape is read without an error', () => {
  const keys = fc.constantFrom('state', 'conditions', 'pendingValues', 'currentCount', 'desiredCount', 'atProvider');
  const junk = fc.dictionary(keys, fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant({ toString: 1 })));
  const property = fc.property(fc.constantFrom(...cases), junk, ({ object }, status) => {
    for (const it of [{ ...object, status }, managed(status)]) expect(workInProgressOf(it)?.message).not.toBe('');
  });
  fc.assert(property, { seed: 5, numRuns: 1000 });
});
