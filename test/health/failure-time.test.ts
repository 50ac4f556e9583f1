import { expect, test } from 'vitest';
import { judgeResource } from '../../src/health/judge.ts';

const [EARLY, LATE] = ['2027-01-01T08:00:00Z', '2027-01-01T09:00:00Z'];

const failing = (fields) => ({
  apiVersion: 'example.org/v1',
  kind: 'Queue',
  metadata: { generation: 2 },
  status: { conditions: [{ type: 'Ready', status: 'False', reason: 'UpdateFailed', ...fields }] },
});

test.each([
  [{ lastTransitionTime: EARLY }, Date.parse(EARLY)],
  [{ lastTransitionTime: EARLY, lastUpdateTime: LATE }, Date.parse(LATE)],
  [{ lastTransitionTime: EARLY, observedGeneration: 2 }, undefined],
  [{ lastTransitionTime: '0001-01-01T00:00:00Z' }, undefined],
  [{}, undefined],
])('a failure with %j dates from %s', (fields, at) => {
  for (const rules of [[], [{ singleConditionType: 'Ready' }]]) {
    const health = judgeResource('queue', failing(fields), rules);
    expect([health.healthy, health.at]).toEqual(['False', at]);
  }
});
