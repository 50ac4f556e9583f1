import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { play, runs } from '../../testbed/simulator/model.ts';

const SEED = 1;

it('is never early, never stuck and quiet, however edits, caches and providers interleave', () => {
  const endings = new Set();
  fc.assert(
    fc.property(runs, (run) => void endings.add(play(run))),
    { numRuns: 100, seed: SEED },
  );
  expect([...endings]).toEqual(expect.arrayContaining(['Applied', 'Failed', 'Unverified']));
});

describe('the model has teeth: it reports an early Applied without the link', () => {
  const links = [
    ['from the Claim to the XR', 'claim/match', { claimDifference: () => undefined }],
    ['from the XR to the resource', 'state/written', { isWritten: ({ stamps }) => stamps.digest !== undefined }],
    ['from the resource to its controller', 'provider/updates', { acknowledgementOf: () => 'Seen' }],
    ['from the controller to the world', 'record/note', { noteWitnesses: () => ({}) }],
    ["through the XR's status", 'verdict/settling', { whyUnsettled: () => undefined }],
  ];
  const pathOf = (module) => `../../src/chain/${module}.ts`;

  afterEach(() => {
    for (const [, module] of links) vi.doUnmock(pathOf(module));
  });

  it.each(links)('%s', async (_link, module, switchedOff) => {
    vi.resetModules();
    vi.doMock(pathOf(module), async (original) => ({ ...(await original()), ...switchedOff }));
    const { call } = await import('../../testbed/simulator/call.ts');
    const { errorInstance } = fc.check(
      fc.property(runs, (run) => void play(run, call)),
      { numRuns: 500, seed: SEED, endOnFailure: true },
    );
    expect(errorInstance?.message).toMatch(/^early/);
  });
});
