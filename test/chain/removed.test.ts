import { describe, expect, it } from 'vitest';
import { configMap } from '../../testbed/simulator/provider.ts';
import { World } from '../../testbed/simulator/world.ts';

const DEADLINE = 30 * 60 + 1;

/** An XR that has just dropped `count` ConfigMaps, which a finalizer holds. */
function dropping({ count = 1, namespace = undefined, ...options } = {}) {
  const held = Array.from({ length: count }, (_, i) => [
    `old${i || ''}`,
    configMap({}, { namespace, finalizers: ['example.org/hold'] }),
  ]);
  const pipeline = ({ spec }) => ({
    desired: { kept: configMap({ note: spec.note }), ...(spec.old && Object.fromEntries(held)) },
  });
  const world = new World({ spec: { old: true }, pipeline, ...options });
  expect(world.settle()).toBe('Applied');
  world.edit({ old: false });
  return world;
}

const asksForRemoved = (world) => Object.keys(world.asked.at(-1).resources).some((key) => key.includes('removed'));

describe.each([
  ['on v1', { core: 'v1' }],
  ['on v1, in a namespace', { core: 'v1', namespace: 'team' }],
  ['on v2, in a namespace', { core: 'v2', namespace: 'team' }],
  ['without status.feedback', { declared: {} }],
])('a removed resource, %s,', (_where, options) => {
  it('is waited for until it is gone, and what holds it is named', () => {
    const world = dropping(options);
    expect(world.settle()).toBe('Progressing');
    world.pass(10);
    world.settle();
    expect((world.feedback ?? world.xr.condition('Applied')).message).toMatch(/^old: .*held by example.org\/hold/);
    world.deleting = [];
    expect(world.settle()).toBe('Applied');
    expect(asksForRemoved(world)).toBe(false);
  });

  it('makes every edit Unverified after the deadline, until it has gone', () => {
    const world = dropping(options);
    world.settle();
    world.pass(DEADLINE);
    expect(world.settle()).toBe('Unverified');
    expect(world.xr.condition('Applied').message).toMatch(/^old: .*still exists/);
    world.edit({ note: 'next' });
    expect(world.settle()).toBe('Unverified');
    world.deleting = [];
    expect([world.settle(), asksForRemoved(world)]).toEqual(['Applied', false]);
  });
});

it('is followed though the status of the call that removed it was lost', () => {
  const world = dropping();
  const { status } = world.xr.live;
  world.reconcile();
  world.xr.update((xr) => Object.assign(xr, { status }));
  expect(world.settle()).toBe('Progressing');
  expect(world.report('old').reason).toBe('Removing');
});

it('is not confused with a later object of the same name', () => {
  const world = dropping();
  world.settle();
  world.deleting = world.deleting.map((it) => ({ ...it, metadata: { ...it.metadata, uid: 'another' } }));
  expect(world.settle()).toBe('Applied');
});

it('is not waited for under a rule that accepts Written', () => {
  expect(dropping({ input: { applied: [{ match: { name: 'old' }, accept: 'Written' }] } }).settle()).toBe('Applied');
});

it('is never taken for gone because too many were removed to remember', () => {
  const world = dropping({ count: 130 });
  world.settle();
  world.deleting = world.deleting.filter(({ metadata }) => metadata.name === 'old99-x1');
  expect(world.settle()).toBe('Unverified');
});

describe('asking for it never fails the reconcile', () => {
  const asked = (world) => world.asked.flatMap(({ resources }) => Object.values(resources));
  function dropped(object, options) {
    const pipeline = ({ spec }) => ({ desired: spec.old ? { old: object } : {} });
    const world = new World({ spec: { old: true }, pipeline, hasClaim: false, ...options });
    world.settle();
    world.edit({ old: false });
    world.reconcile();
    return world;
  }
  const held = { namespace: 'team', finalizers: ['example.org/hold'] };
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: held };
  const role = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'Role', metadata: held };

  it.each([
    [
      'by name and namespace for an XR that only v2 has',
      { namespace: 'team' },
      [{ name: 'old-x1', namespace: 'team' }],
    ],
    ['not at all where it may be v1', {}, []],
  ])('a Secret is asked for %s, if core states no capabilities', (_how, options, selectors) => {
    const world = dropped(secret, { core: 'v1', ...options });
    world.reconcile();
    expect(
      asked(world)
        .filter(({ kind }) => kind === 'Secret')
        .slice(0, 1),
    ).toMatchObject(selectors);
  });

  it('a kind that has been uninstalled is not asked for', () => {
    const world = dropped(role, { core: 'v2', namespace: 'team', uninstalled: ['Role'] });
    expect(world.reconcile().feedback.phase).toBe('Applied');
    expect(asked(world).filter(({ kind }) => kind === 'Role')).toEqual([]);
  });

  it('before v2.2 it is asked for no more once that has failed', () => {
    const world = dropped(role, { core: 'v1' });
    const message =
      'cannot fetch extra resources: no matches for kind "Role" in version "rbac.authorization.k8s.io/v1"';
    world.xr.setCondition({ type: 'Synced', status: 'False', message });
    expect(world.reconcile().feedback.phase).toBe('Applied');
    expect(asked(world).filter(({ kind }) => kind === 'Role')).toEqual([]);
  });
});
