import { describe, expect, it } from 'vitest';
import { call } from '../../testbed/simulator/call.ts';
import { checkCall } from '../../testbed/simulator/invariants.ts';
import { SABOTEURS } from '../../testbed/simulator/model/saboteurs.ts';
import {
  attempt,
  MOST_UNVERIFIED,
  search,
  seedsOf,
  storyOf,
  tell,
  unverifiedShares,
} from '../../testbed/simulator/model/search.ts';
import { database } from './worlds.ts';

it('breaks no invariant, and leaves few sound edits Unverified, however edits, caches and providers interleave', () => {
  const { endings, failures } = search(seedsOf(1, 300));
  if (failures.length > 0) expect.fail(`${failures.length} runs failed. ${tell(failures[0].seed)}`);
  expect(new Set(endings.map(({ phase }) => phase))).toEqual(new Set(['Applied', 'Failed', 'Unverified']));
  for (const [edits, share] of Object.entries(unverifiedShares(endings)))
    expect(share, edits).toBeLessThanOrEqual(MOST_UNVERIFIED[edits]);
});

describe('the model catches a function that', () => {
  it.each(Object.entries(SABOTEURS))('%s', (_fault, [invariant, theme, run]) => {
    const isCaughtBy = (story) => attempt(story, { run }).violation?.invariant === invariant && attempt(story).endings;
    expect(seedsOf(1, 200, theme).some((seed) => isCaughtBy(storyOf(seed)))).toBe(true);
  });
});

it('tells a failure by its seed and a shrunk timeline', () => {
  const [, theme, run] = SABOTEURS['takes a removed resource to be gone'];
  const [{ seed }] = search(seedsOf(1, 5, theme), { run }).failures;
  const told = tell(seed, { run });
  expect(told).toMatch(new RegExp(`^Seed ${seed} \\(removal\\): Invariant 8 .* it still exists\n`));
  expect(told.match(/ user +.*/g)).toEqual([expect.stringContaining('replica=false')]);
});

describe('every simulated call is checked for', () => {
  const refusal = { type: 'Synced', status: 'False', message: 'update failed: no', observedGeneration: 1 };
  const unfinished = (response, condition) => {
    Object.assign(response.feedback, { phase: 'Progressing' });
    Object.assign(response.conditions.Applied, { status: 'False', reason: 'Progressing', ...condition });
  };

  it.each([
    ['a condition that disagrees', 1, (_, { conditions }) => Object.assign(conditions.Applied, { status: 'False' })],
    ['a wait with no message', 2, (_, response) => unfinished(response, { message: '' })],
    ['another edit marked as applied', 3, (_, { feedback }) => feedback.applied.claimGeneration--],
    ['a resource that lags', 4, (_, { feedback }) => Object.assign(feedback.resources[0], { phase: 'Progressing' })],
    ['a refusal', 5, ({ observed }) => Object.assign(observed.db.status, { conditions: [refusal] })],
    ['a wait with no TTL', 6, (_, response) => unfinished(Object.assign(response, { ttlSeconds: 0 }))],
    ['a dropped resource', 7, (_, { desired }) => delete desired.db],
  ])('%s', (_fault, number, spoil) => {
    let last;
    const run = (request, now) => {
      last = structuredClone([request, call(request, now)]);
      return last[1];
    };
    database({ run });
    const [request, response] = structuredClone(last);
    spoil(request, response);
    expect(() => checkCall(request, response)).toThrow(`Invariant ${number} is broken`);
  });
});
