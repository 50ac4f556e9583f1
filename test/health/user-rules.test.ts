import { describe, expect, test } from 'vitest';
import { judgeResource } from '../../src/health/judge.ts';
import { healthRuleSchema } from '../../src/input/health-rules.ts';

const ready = { apiVersion: 'example.org/v1', kind: 'Widget', status: { ready: true } };
const evaluate = (expression) => ({ yes: true, no: false })[expression];

test.each([
  ['healthyWhen holds', { healthyWhen: 'yes' }, 'True'],
  ['not healthy yet is no failure', { healthyWhen: 'no' }, 'Unknown'],
  ['missing data is no health', { healthyWhen: 'missing' }, 'Unknown'],
  ['unhealthyWhen wins', { healthyWhen: 'yes', unhealthyWhen: 'yes' }, 'False'],
  ['an error field that is absent is no failure', { healthyWhen: 'yes', unhealthyWhen: 'missing' }, 'True'],
  ['unhealthyWhen alone leaves the rest to the built-in rules', { unhealthyWhen: 'no' }, 'True'],
])('expressions: %s', (_, rule, healthy) => {
  expect(judgeResource('a', ready, [rule], evaluate).healthy).toBe(healthy);
});

describe('Secret data is out of reach', () => {
  const secret = { apiVersion: 'v1', kind: 'Secret', type: 'Opaque', data: { password: 'aHVudGVy' } };
  const wrapper = {
    apiVersion: 'kubernetes.crossplane.io/v1alpha2',
    kind: 'Object',
    spec: { forProvider: { manifest: secret } },
    status: { atProvider: { manifest: secret } },
  };

  test.each([
    ['data.password', secret],
    ['spec.forProvider.manifest.data.password', wrapper],
    ['status.atProvider.manifest.data.password', wrapper],
  ])('of a message path to %s', (messagePath, object) => {
    const rule = { multiMatch: { unhealthy: { matchFields: [{ path: 'kind', operator: 'Exists', messagePath }] } } };
    const verdict = judgeResource('a', object, [rule]);
    expect(verdict.healthy).toBe('False');
    expect(JSON.stringify(verdict)).not.toContain('aHVudGVy');
  });

  test('of expressions', () => {
    const rules = [{ healthyWhen: 'hidden' }];
    const hidden = (_, self) => self.type === 'Opaque' && !('data' in self);
    expect(judgeResource('a', secret, rules, hidden).healthy).toBe('True');
  });
});

const healthyIf = (matchers) => ({ multiMatch: { healthy: matchers } });

test.each([
  ['no way to judge', { match: { kind: 'Node' } }, 'exactly one of'],
  ['two ways to judge', { alwaysHealthy: true, healthyWhen: 'true' }, 'exactly one of'],
  ['an empty multiMatch', { multiMatch: {} }, 'needs healthy, unhealthy or both'],
  ['matchers that would always hold', healthyIf({ matchConditions: [] }), 'at least one entry'],
  ['an unquoted True', healthyIf({ matchConditions: [{ type: 'Up', status: true }] }), 'in quotes'],
  ['In without values', healthyIf({ matchFields: [{ path: 'status.phase' }] }), 'need values'],
  ['a malformed path', healthyIf({ matchFields: [{ path: 'status..a', values: ['b'] }] }), 'must be a field path'],
])('a rule with %s is refused', (_, rule, message) => {
  expect(healthRuleSchema.safeParse(rule).error?.issues[0].message).toContain(message);
});
