import { describe, expect, it } from 'vitest';
import { call } from '../../testbed/simulator/call.ts';
import { configMap, managed } from '../../testbed/simulator/provider.ts';
import { World } from '../../testbed/simulator/world.ts';
import { database, single } from './worlds.ts';

const DEADLINE = 30 * 60 + 1;

describe.each([undefined, {}])('a wait with no time of its own has a deadline (declared: %o)', (declared) => {
  const message = (world) => world.xr.condition('Applied').message;

  it('a webhook that keeps the XR different from its Claim', () => {
    const { world } = database(declared && { declared });
    world.syncClaim = () => undefined;
    world.claim.update(({ spec }) => Object.assign(spec, { region: 'EU-West' }));
    world.xr.apply('apiextensions.crossplane.io/claim', { spec: { ...world.xr.live.spec, region: 'eu-west' } });
    expect(world.settle()).toBe('Progressing');
    world.pass(DEADLINE);
    expect(world.settle()).toBe('Unverified');
    expect(message(world)).toMatch(/spec.region.*webhook/);
    if (!declared) expect(world.feedback.observed.claimGeneration).toBe(world.claim.live.metadata.generation);
  });

  it('an earlier step that keeps the XR unready', () => {
    const world = new World({ spec: {}, pipeline: () => ({ xrReady: false }), ...(declared && { declared }) });
    expect(world.settle()).toBe('Progressing');
    world.pass(DEADLINE);
    expect(world.settle()).toBe('Unverified');
  });

  it('a connection key whose data never comes', () => {
    const input = { connectionDetails: { data: { host: '${connection.it.host}' } } };
    const { world } = single(() => configMap({}), 1, { input, ...(declared && { declared }) });
    expect(world.settle()).toBe('Progressing');
    world.pass(DEADLINE);
    expect(world.settle()).toBe('Unverified');
    expect(message(world)).toContain('host');
  });
});

it.each(['Unsynced', 'Invalid'])('a rejection is Failed when Crossplane says "%s resources"', (word) => {
  const conditions = [{ type: 'Synced', status: 'False', message: `${word} resources: bucket` }];
  const { feedback } = call({ xr: { status: { conditions } }, desired: { bucket: managed({}) } });
  expect(feedback).toMatchObject({ phase: 'Failed', reason: 'ApplyRejected' });
});

it('tells when an edit was seen and applied, and holds those times still', () => {
  const { world, provider } = database();
  const now = () => `${world.now.toISOString().slice(0, 19)}Z`;
  const first = world.feedback.applied;
  world.pass(100);
  world.edit({ size: 'large' });
  world.reconcile();
  const observedTime = now();
  world.settle(provider.reconcile);
  expect(world.feedback).toMatchObject({ observed: { observedTime }, applied: first });
  world.pass(100);
  provider.work();
  world.reconcile();
  const appliedTime = now();
  world.pass(100);
  world.settle();
  expect(world.feedback.applied).toMatchObject({ observedTime, appliedTime });
});
