import { expect, test } from 'vitest';
import { seenGenerationOf } from '../../src/health/generation.ts';

test.each([
  [{ observedGeneration: 4, conditions: [{ observedGeneration: 5 }] }, 4],
  [{ observedGeneration: 0 }, 0],
  [{ observedGeneration: '4' }, 4],
  [{ conditions: [{ observedGeneration: 2 }, { observedGeneration: 4 }, {}] }, 4],
  [{ lastGeneration: 4 }, 4],
  [{ lastReconciledGeneration: 4, lastSuccessfulGeneration: 3 }, 4],
  [{ syncedResourceVersion: '4-9f2c' }, 4],
  [{ lastUpdate: { generation: 4 } }, 4],
  [{ ancestors: [{ conditions: [{ observedGeneration: 2 }] }, { conditions: [{ observedGeneration: 4 }] }] }, 4],
  [{ router: { conditions: [{ observedGeneration: 4 }] } }, 4],
  [{ byPod: [{ observedGeneration: 4 }, { observedGeneration: 3 }] }, 3],
])('%j names generation %i', (status, generation) => {
  expect(seenGenerationOf({ status })).toBe(generation);
});

test.each([
  ['a hash', { observedGeneration: '7d9c5b' }],
  ["another object's generation", { observedWorkloadGeneration: 9, templateGeneration: 9 }],
  ["a cloud's own counter", { generation: 1798000000 }],
  ['an entry about another object', { resources: [{ kind: 'Deployment', observedGeneration: 4 }] }],
  ['a part that is ahead of the object', { workload: { observedGeneration: 9 } }],
  ['a history', { history: [{ observedGeneration: 4 }] }],
  ["a cloud's own generation", { atProvider: { observedGeneration: 4 } }],
  ['a zero that nobody filled in', { conditions: [{ observedGeneration: 0 }] }],
])('%s names none', (_, status) => {
  expect(seenGenerationOf({ metadata: { generation: 4 }, status })).toBeUndefined();
});
