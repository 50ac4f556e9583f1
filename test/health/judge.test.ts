import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { judgeResource } from '../../src/health/judge.ts';
import { healthRuleSchema } from '../../src/input/health-rules.ts';
import { cases } from './load-cases.ts';

const widget = (status?) => ({ apiVersion: 'example.org/v1', kind: 'Widget', status });

test('a missing resource is Unknown, even under alwaysHealthy', () => {
  expect(judgeResource('a', undefined, [{ alwaysHealthy: true }])).toMatchObject({
    healthy: 'Unknown',
    reason: 'Missing',
  });
});

test.each([
  ['no status', widget()],
  ['a condition of unknown meaning', widget({ conditions: [{ type: 'Frobbed', status: 'True' }] })],
])('the rule that is suggested for %s works when pasted', (_, object) => {
  const { message } = judgeResource('a', object);
  const rules = parse(message.slice(message.indexOf('health: ['))).health.map((rule) => healthRuleSchema.parse(rule));
  expect(judgeResource('a', object, rules).healthy).toBe('True');
});

describe('a verdict holds still', () => {
  test.each([
    ['fields', { phase: 'Failed' }, { state: 'Error' }],
    ['parts', { api: { phase: 'Starting' } }, { web: { phase: 'Pending' } }],
  ])('in whatever order two %s that disagree arrive', (_, first, second) => {
    expect(judgeResource('a', widget({ ...first, ...second }))).toEqual(
      judgeResource('a', widget({ ...second, ...first })),
    );
  });

  test('while one pod after another is replaced', () => {
    const [first, ...later] = [1, 2, 3].map((updatedReplicas) =>
      judgeResource('a', {
        apiVersion: 'apps/v1',
        kind: 'Deployment',
        spec: { replicas: 4 },
        status: { updatedReplicas },
      }),
    );
    expect(later).toEqual([first, first]);
  });
});

test('an ordinary managed resource is judged without decoding its large parts', () => {
  const unread = (object, key) =>
    Object.defineProperty(object, key, { enumerable: true, get: () => expect.unreachable(`${key} was read`) });
  const conditions = ['Ready', 'Synced'].map((type) => ({ type, status: 'True' }));
  const resource = {
    apiVersion: 's3.aws.upbound.io/v1beta1',
    kind: 'Bucket',
    metadata: unread({ generation: 1 }, 'managedFields'),
    status: unread({ conditions }, 'atProvider'),
  };
  expect(judgeResource('a', unread(resource, 'spec')).healthy).toBe('True');
});

describe('an object of any shape', () => {
  const options = { seed: 5, numRuns: 3000 };
  const junk = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant({ toString: 1 }), fc.constant([null]));

  /** Every place in an object where a value can be swapped. */
  const placesIn = (parent) =>
    Object.entries(parent).flatMap(([key, child]) => [
      { parent, key },
      ...(typeof child === 'object' && child !== null ? placesIn(child) : []),
    ]);

  test('gets a verdict with a reason that is safe to show', () => {
    const property = fc.property(fc.constantFrom(...cases), fc.nat(), junk, ({ object, rules }, index, value) => {
      const damaged = structuredClone(object);
      const places = placesIn(damaged);
      const { parent, key } = places[index % places.length];
      parent[key] = value;
      const { reason, message, quote = '' } = judgeResource('resource', damaged, rules);
      expect(reason).toMatch(/^[A-Z][A-Za-z]{1,47}$/);
      expect(message).not.toBe('');
      expect(quote).toBeTypeOf('string');
    });
    fc.assert(property, options);
  });

  test.each(['Ready', 7, true, [{ type: 'Ready', status: 'True' }], { conditions: 'Ready' }].map((status) => [status]))(
    'is Unknown with the status %j, unless existing is enough',
    (status) => {
      for (const { object } of cases) {
        const { healthy, reason } = judgeResource('resource', { ...object, status });
        if (reason !== 'Exists') expect(healthy, object.kind).toBe('Unknown');
      }
    },
  );
});

test('for crossplane render, Ready=True alone is healthy for every kind', () => {
  const status = { conditions: [{ type: 'Ready', status: 'True' }] };
  for (const { object } of cases) {
    const sketch = { apiVersion: object.apiVersion, kind: object.kind, spec: object.spec, status };
    expect(judgeResource('resource', sketch).healthy, object.kind).toBe('True');
  }
});
