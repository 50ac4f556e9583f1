// Sequences that the real upjet runtime showed in test/providers.
import { describe, expect, it } from 'vitest';
import { managed, Provider } from '../../testbed/simulator/provider.ts';
import { World } from '../../testbed/simulator/world.ts';
import { database, ready, single, writtenDuring } from './worlds.ts';

const NAMING_CLOUD = { refuses: ({ size }) => size.startsWith('bad') && `there is no size ${size}` };

function cloudWithRequestIds() {
  let requests = 0;
  const requestId = () => `3f2a9c1e-7b4d-4e8a-9c3b-${`${++requests}`.padStart(12, '0')}`;
  return { refuses: ({ size }) => size.startsWith('bad') && `no such size, RequestID: ${requestId()}` };
}

/** A database whose edit to `size` has failed once, and is being tried again. */
function retrying(size, error = undefined) {
  const { world, provider } = database({}, { refuses: (values) => values.size === 'bad' });
  world.edit({ size });
  world.settle(provider.react);
  provider.finish(error);
  world.settle(provider.react);
  expect(provider.inFlight).toEqual({ size });

  /** Gives the phase after each second, in which the provider reconciles only if it has a reason to. */
  function phasesIn(seconds, operationSeconds) {
    let running = 0;
    return Array.from({ length: seconds }, () => {
      world.pass(1);
      world.reconcile();
      provider.react();
      running = provider.inFlight ? running + 1 : 0;
      if (running > operationSeconds) {
        provider.finish();
        running = 0;
      }
      return world.feedback.phase;
    });
  }
  const turnsIn = (...args) => phasesIn(...args).filter((phase, i, all) => phase !== all[i - 1]);
  return { world, provider, turnsIn };
}

describe.each([
  ['after a second', 1, 30],
  ['after 8 seconds', 8, 45],
  ['after 2 minutes', 120, 400],
])('where an operation ends %s, an edit during the retry of a refused one', (_when, operationSeconds, limit) => {
  it.each([
    ['is Failed if it is refused in the same words', { more: { disk: 2 } }, 'Failed'],
    ['is never Failed if it mends that', { size: 'large' }, 'Applied'],
    ['is Applied if it takes that back', { size: 'small' }, 'Applied'],
  ])('%s', (_what, edit, phase) => {
    const { world, turnsIn } = retrying('bad');
    world.edit(edit);
    expect(turnsIn(limit, operationSeconds)).toEqual(['Progressing', phase]);
    expect(turnsIn(60, operationSeconds)).toEqual([phase]);
  });
});

it.each([
  ['large', ['Progressing', 'Applied']],
  ['bad-3', ['Progressing', 'db: its last operation failed: async update failed: there is no size bad-3']],
])('an edit to %s is not blamed for the one before, which the cloud refuses in new words', (size, expected) => {
  const { world, provider } = database({}, NAMING_CLOUD);
  world.edit({ size: 'bad-1' });
  expect(world.settle(provider.work)).toBe('Failed');
  for (const next of ['bad-2', size]) {
    world.edit({ size: next });
    world.settle(provider.react);
  }
  expect(provider.inFlight).toEqual({ size: 'bad-2' });

  const seen = new Set();
  for (let second = 0; second < 60; second++) {
    if (second % 10 === 0) provider.finish();
    provider.react();
    world.pass(1);
    world.reconcile();
    seen.add(world.feedback.phase === 'Failed' ? world.feedback.message : world.feedback.phase);
  }
  expect([...seen]).toEqual(expected);
});

it('an edit is not blamed for a refusal of the one before, where the cache hid that of a third', () => {
  const { world, provider } = database({}, NAMING_CLOUD);
  const reconcileUnseeing = () => world.reconcile((object) => (object === world.resources.db ? 2 : 0));
  const steps = [
    ...[() => world.edit({ size: 'bad-1' }), () => world.settle(provider.react)],
    ...[() => world.edit({ size: 'bad-2' }), () => world.settle(provider.react), provider.finish],
    ...[provider.reconcileUnrecorded, () => world.edit({ size: 'large' }), reconcileUnseeing],
  ];
  for (const step of steps) {
    world.pass(2);
    step();
  }
  expect([world.settle(), provider.inFlight]).toEqual(['Progressing', { size: 'bad-2' }]);
  provider.finish();
  expect(world.settle()).toBe('Progressing');
  world.settle(provider.react);
  provider.finish();
  expect(world.settle(provider.react)).toBe('Applied');
});

it.each([
  ["the provider's clock is behind", 2, 0],
  ['the cache is behind', 0, 2],
])('refusals with request ids end in Failed and in no more writes, though %s', (_how, seconds, versions) => {
  const { world, provider } = database({}, cloudWithRequestIds());
  function stampsAfterSecond() {
    world.pass(1);
    world.reconcile((object) => (object === world.resources.db ? versions : 0));
    world.pass(-seconds);
    provider.react();
    provider.finish();
    world.pass(seconds);
    return JSON.stringify(world.stamps('db'));
  }
  for (const size of ['bad-1', 'bad-2']) {
    world.edit({ size });
    const stamps = Array.from({ length: 30 }, stampsAfterSecond);
    expect([world.feedback.phase, new Set(stamps.slice(10)).size]).toEqual(['Failed', 1]);
  }
});

it.each([
  ['large', 'Applied'],
  ['bad-2', 'Failed'],
])('an edit to %s is not blamed for a refusal that is first seen once its own update has begun', (size, phase) => {
  const { world, provider } = database({}, cloudWithRequestIds());
  world.edit({ size: 'bad-1' });
  world.settle(provider.react);
  provider.finish();
  expect(world.settle(provider.react)).toBe('Failed');
  world.edit({ size });
  world.settle(provider.react);
  expect(provider.inFlight).toEqual({ size: 'bad-1' });

  world.pass(2);
  provider.finish();
  provider.reconcile();
  provider.react();
  expect(world.resources.db.condition('Synced')).toMatchObject({ status: 'True', observedGeneration: 3 });
  expect([world.settle(provider.react), provider.inFlight]).toEqual(['Progressing', { size }]);
  world.pass(2);
  world.settle(provider.work);
  world.settle(provider.react);
  expect(world.settle(provider.work)).toBe(phase);
});

it('a field that is taken back during a mend has its verdict soon, though the write that showed it was lost', () => {
  const { world, provider } = database({ spec: { size: 'small', note: 'a', more: { disk: 1 } } }, NAMING_CLOUD);
  world.edit({ size: 'bad' });
  expect(world.settle(provider.work)).toBe('Failed');
  for (const disk of [2, 1]) {
    world.edit({ size: 'small', more: { disk } });
    world.settle(provider.react);
  }
  provider.finish();
  world.settle();
  provider.reconcileUnrecorded();
  world.pass(20);
  expect([world.settle(provider.work), world.feedback.reason]).toEqual(['Unverified', 'NotShown']);
});

describe('an edit that is taken back during a retry that succeeds', () => {
  function takenBack() {
    const { world, provider } = retrying('large', 'try again');
    world.edit({ size: 'small' });
    world.settle(provider.react);
    provider.finish();
    expect(world.settle()).toBe('Progressing');
    return { world, provider };
  }

  it('is Applied once the other value has come and gone', () => {
    const { world, provider } = takenBack();
    expect(world.settle(provider.react)).toBe('Progressing');
    expect(world.settle(provider.work)).toBe('Applied');
  });

  it('is soon Unverified if the write that showed the other value was lost', () => {
    const { world, provider } = takenBack();
    provider.reconcileUnrecorded();
    world.pass(15);
    expect(world.settle(provider.react)).toBe('Unverified');
  });

  it('is not Applied on the success alone, even if no call saw the retry run', () => {
    const { world, provider } = database();
    world.edit({ size: 'large' });
    world.settle(provider.react);
    provider.finish('try again');
    provider.react();
    world.edit({ size: 'small' });
    world.settle();
    provider.react();
    provider.finish();
    expect(world.settle()).toBe('Progressing');
  });
});

it("changes the XR's health once as a mending edit is sent, and once as it is Applied", () => {
  const { world, provider } = retrying('bad');
  const before = world.xr.versions.length;
  world.edit({ size: 'large' });
  world.settle(provider.react);
  provider.finish();
  world.settle();
  world.settle(provider.react);
  provider.finish();
  world.settle();
  expect(world.settle(provider.react)).toBe('Applied');
  const health = world.xr.versions
    .slice(before - 1)
    .map(({ status }) => status.conditions.find(({ type }) => type === 'ResourcesHealthy').status);
  expect(health.filter((status, i) => status !== health[i - 1])).toEqual(['False', 'Unknown', 'True']);
});

it('does not wake a provider whose next write is the only sign that will come', () => {
  const { world, provider } = database();
  for (const size of ['large', 'small']) {
    world.edit({ size });
    world.settle(provider.react);
  }
  const writtenLater = () => writtenDuring(world, () => [world.pass(60), world.settle()]);
  expect(writtenLater()).toEqual([]);
  provider.work();
  world.settle();
  expect(writtenLater()).toEqual(['db']);
});

it('wakes a provider that has missed the end of a creation', () => {
  const world = new World({ spec: {}, pipeline: () => ({ desired: { db: managed({ size: 'small' }) } }) });
  const provider = new Provider(world, 'db');
  world.settle(provider.react);
  provider.finish();
  provider.isRequeued = false;
  world.pass(10);
  expect(world.settle(provider.react)).toBe('Applied');
});

it('waits for the next attempt at a creation, which the provider puts off for 30 seconds', () => {
  const { world, setStatus, edit } = single((size) => managed({ size }), 'bad');
  const attempt = () =>
    world.resources.it.update(({ metadata }) => {
      metadata.annotations['crossplane.io/external-create-pending'] = world.now.toISOString();
    });
  const phasesIn = (seconds) => new Set(Array.from({ length: seconds }, () => world.settle()));
  const failure = { status: 'False', message: 'refused', lastTransitionTime: world.now.toISOString() };
  attempt();
  const conditions = [
    { type: 'LastAsyncOperation', reason: 'AsyncCreateFailure', ...failure },
    { type: 'Synced', reason: 'ReconcileError', ...failure },
  ];
  expect(setStatus({ conditions, atProvider: {} })).toBe('Failed');
  edit('worse');
  expect(phasesIn(40)).toEqual(new Set(['Progressing']));
  attempt();
  // A refusal in the same words looks just like a provider that is down.
  expect([...phasesIn(60)]).toEqual(['Progressing', 'Unverified']);
  expect(world.feedback.message).toContain('refused');
});

it('passes over the failure of a retry that only Synced told of', () => {
  const { setStatus, edit } = single((size) => managed({ size }), 'bad');
  const failure = { status: 'False', message: 'async create failed: refused' };
  const synced = { type: 'Synced', reason: 'ReconcileError', ...failure };
  expect(setStatus({ conditions: [{ ...synced, observedGeneration: 1 }], atProvider: {} })).toBe('Failed');
  edit('good');
  const operation = { type: 'LastAsyncOperation', reason: 'AsyncCreateFailure', ...failure };
  expect(setStatus({ conditions: [synced, operation], atProvider: {} })).toBe('Progressing');
});

it('lets a new value vouch for a field that the same edit takes back', () => {
  const { world, provider } = database(
    { spec: { size: 'small', more: { version: 'b' } } },
    { refuses: ({ size }) => size === 'bad' },
  );
  world.edit({ size: 'bad', more: { version: 'c' } });
  world.settle(provider.react);
  provider.finish();
  world.settle(provider.react);
  world.edit({ size: 'small', more: { version: 'a' } });
  world.settle(provider.react);
  provider.work();
  provider.work();
  expect(world.settle()).toBe('Applied');
});

it.each([
  ['fails', 'bad', ['Applied', 'Applied']],
  ['lands', 'large', ['Progressing', 'Applied']],
])('follows an edit that takes back one field of two, where the edit before %s', (_how, size, phases) => {
  const { world, provider } = database(
    { spec: { size: 'small', more: { disk: 1 } } },
    { refuses: (it) => it.size === 'bad' },
  );
  world.edit({ size, more: { disk: 2 } });
  world.settle(provider.react);
  if (size === 'bad') provider.finish();
  world.settle();
  world.edit({ size: 'small' });
  world.settle(provider.react);
  const land = () => {
    provider.work();
    world.settle();
    world.pass(15);
    return world.settle();
  };
  expect([land(), land()]).toEqual(phases);
});

it('wakes a reader once where no evidence will come, in case it read the Secret too soon', () => {
  const metadata = { name: 'password', namespace: 'team' };
  const pipeline = ({ spec }) => ({
    desired: {
      secret: { apiVersion: 'v1', kind: 'Secret', metadata, data: { key: btoa(spec.password) } },
      db: managed({ passwordSecretRef: { ...metadata, key: 'key' } }),
    },
  });
  const { world } = database({ core: 'v2', pipeline, spec: { password: 'first' } }, { shows: () => ({ id: 'a' }) });
  world.edit({ password: 'second' });
  world.reconcile();
  expect(writtenDuring(world, () => expect(world.settle()).toBe('Unverified'))).toEqual(['db']);
  expect(world.stamps('db').woken).toBeDefined();
  expect(writtenDuring(world, () => [world.pass(60), world.settle()])).toEqual([]);
});

it("does not take the API server's default in a reference's policy for a change", () => {
  const peerIdRef = { name: 'peer', policy: { resolve: 'Always' } };
  const { world, setStatus, edit } = single((size) => managed({ size, peerIdRef }), 'a');
  world.resources.it.update(({ spec: { forProvider } }) => {
    forProvider.peerIdRef.policy.resolution = 'Required';
    forProvider.peerId = 'id';
  });
  setStatus({ conditions: ready(), atProvider: { size: 'a', peerId: 'id' } });
  edit('b');
  expect(setStatus({ conditions: ready(), atProvider: { size: 'b', peerId: 'id' } })).toBe('Applied');
});

it("does not take the refusal of a write that the cache hid for the next edit's", () => {
  const { world, provider } = database({}, { refuses: ({ size }) => size === 'refused' });
  world.edit({ size: 'refused' });
  world.reconcile();
  provider.reconcile();
  world.edit({ size: 'large' });
  world.reconcile((object) => (object === world.resources.db ? 99 : 0));
  provider.finish();
  provider.react();
  const phases = new Set();
  const phase = world.settle(() => phases.add(world.feedback.phase), provider.work);
  expect([phase, phases.has('Failed')]).toEqual(['Unverified', false]);
});
