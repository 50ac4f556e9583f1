import { describe, expect, test } from 'vitest';
import { interruptionOf } from '../../src/health/crossplane/interruption.ts';
import { judgeResource } from '../../src/health/judge.ts';
import { steadied } from '../../src/health/steady.ts';

const READY = { type: 'Ready', status: 'True', reason: 'Available' };
const SYNCED = { type: 'Synced', status: 'True', reason: 'ReconcileSuccess', observedGeneration: 3 };
const unsynced = (message) => ({ type: 'Synced', status: 'False', reason: 'ReconcileError', message });
const refusal = (message) => ({ type: 'LastAsyncOperation', status: 'False', reason: 'AsyncUpdateFailure', message });
const managed = (...conditions) => ({
  apiVersion: 'rds.aws.upbound.io/v1beta3',
  kind: 'Instance',
  metadata: { generation: 3 },
  spec: { forProvider: {} },
  status: { conditions },
});

function shown(...conditions) {
  const { quote = '', ...health } = judgeResource('db', managed(...conditions));
  return { ...health, quote: steadied(quote) };
}

describe('while upjet retries', () => {
  test.each([
    ['InvalidParameterCombination: no such class', 'False'],
    ['ThrottlingException: Rate exceeded', 'Unknown'],
  ])('the verdict on %s holds still', (cause, healthy) => {
    const error = (n) => `async update failed: at 2026-03-01T10:00:0${n}Z, RequestID: 7a${n}-c4, api error ${cause}`;
    const [first, ...later] = [
      shown(READY, unsynced(`update failed: ${error(1)}`), refusal(error(1))),
      shown(READY, SYNCED, refusal(error(1))),
      shown(READY, SYNCED, refusal(error(2))),
      shown(READY, unsynced(`update failed: ${error(2)}`), refusal(error(2))),
      shown(READY, unsynced('observe failed: i/o timeout'), refusal(error(2))),
    ];
    expect(first).toMatchObject({ healthy, quote: expect.stringContaining(cause.split(':')[0]) });
    expect(later).toEqual(later.map(() => first));
  });

  test('lost credentials show in place of the old refusal, as nothing can be tried without them', () => {
    const { quote } = shown(READY, unsynced('connect failed: the token has expired'), refusal('no such class'));
    expect(quote).toContain('the token has expired');
  });
});

describe('an interruption', () => {
  test.each([
    ['10:14', 'True'],
    ['10:16', 'Unknown'],
  ])('that began at 10:00 leaves health, at %s, %s', (time, healthy) => {
    const outage = { ...unsynced('observe failed: connection refused'), lastTransitionTime: '2026-03-01T10:00:00Z' };
    const now = new Date(`2026-03-01T${time}:00Z`);
    expect(judgeResource('db', managed(READY, outage), [], undefined, now).healthy).toBe(healthy);
  });

  test.each([
    'observe failed: StatusCode: 503, api error RequestLimitExceeded',
    'observe failed: unexpected status 429 (429 Too Many Requests)',
    'observe failed: googleapi: Error 503: Backend Error',
    'observe failed: cannot get object: context deadline exceeded',
    'connect failed: net/http: TLS handshake timeout',
    'update failed: ResourceConflictException: An update is in progress for resource',
    'update failed: googleapi: Error 409: another operation was already in progress',
    'cannot update managed resource: the object has been modified; please apply your changes',
  ])('is "%s", and leaves health as it was', (error) => {
    expect(interruptionOf(managed(READY, unsynced(error)))).toBeDefined();
    expect(shown(READY, unsynced(error)).healthy).toBe('True');
    expect(shown(unsynced(error))).toMatchObject({ healthy: 'Unknown', reason: 'Interrupted' });
  });

  test.each([
    'update failed: BadRequestException: the throttling burst limit is too high',
    'update failed: timeout while waiting for state to become available',
    'create failed: LimitExceededException: too many tables',
    'connect failed: failed to refresh cached credentials: context deadline exceeded',
    'observe failed: dial tcp: lookup db.typo.test: no such host',
    'observe failed: Error acquiring the state lock',
  ])('is not "%s", which is a failure', (error) => {
    expect(interruptionOf(managed(READY, unsynced(error)))).toBeUndefined();
    expect(shown(READY, unsynced(error)).healthy).toBe('False');
  });
});
