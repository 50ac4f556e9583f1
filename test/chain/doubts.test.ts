import { describe, expect, it } from 'vitest';
import { configMap, managed } from '../../testbed/simulator/provider.ts';
import { PREFIX } from '../../testbed/simulator/world.ts';
import { database, mirroring, ready, single, writtenDuring } from './worlds.ts';

const DEADLINE = 30 * 60 + 1;
const UNMIRRORED = { shows: () => ({ id: 'db-1' }) };

function annotate(world, annotations) {
  world.top.update(({ metadata }) =>
    Object.assign(metadata, { annotations: { ...metadata.annotations, ...annotations } }),
  );
}
const accept = (world, generation = world.top.live.metadata.generation) =>
  annotate(world, { [`${PREFIX}accept-unverified`]: `${generation}` });

describe.each([
  ['a Claim', {}],
  ['a namespaced XR', { hasClaim: false, core: 'v2', namespace: 'team' }],
  ['an XR with no status.feedback', { declared: {} }],
])('a change that nothing shows, on %s,', (_where, options) => {
  function doubted() {
    const { world, provider } = database(options, UNMIRRORED);
    world.edit({ size: 'large' });
    expect(world.settle(provider.work)).toBe('Unverified');
    return { world, provider };
  }

  it('counts against a later edit until its deadline, and then no more', () => {
    const { world } = doubted();
    world.edit({ note: 'second' });
    expect(world.settle()).toBe('Unverified');
    world.pass(DEADLINE);
    expect(world.settle()).toBe('Applied');
  });

  it.each(['crossplane.io/reconcile-requested-at', 'crossplane.io/poll-interval', 'team'])(
    'is not cleared by the annotation %s, before its deadline or after',
    (key) => {
      const { world } = doubted();
      for (const seconds of [0, DEADLINE]) {
        world.pass(seconds);
        annotate(world, { [key]: `${seconds}s` });
        expect(world.settle()).toBe('Unverified');
      }
    },
  );

  it('is Applied once a person accepts that generation, which holds no later edit back', () => {
    const { world } = doubted();
    expect(world.xr.condition('Applied').message).toContain('accept-unverified');
    accept(world);
    expect(world.settle()).toBe('Applied');
    expect(world.xr.condition('Applied').message).toContain('a person has checked');
    world.edit({ note: 'second' });
    expect(world.settle()).toBe('Applied');
  });

  it('is not accepted by another generation, so an old annotation does no harm', () => {
    const { world, provider } = doubted();
    accept(world);
    world.settle();
    world.edit({ size: 'huge' });
    expect(world.settle(provider.work)).toBe('Unverified');
  });
});

it('an acceptance overrides neither Progressing nor Failed', () => {
  const { world, provider } = database({}, { refuses: ({ size }) => size === 'large' });
  world.edit({ size: 'large' });
  accept(world);
  expect(world.settle(provider.reconcile)).toBe('Progressing');
  expect(world.settle(provider.work)).toBe('Failed');
});

it('an acceptance covers a resource that is held past its deadline', () => {
  const input = {
    resources: [
      {
        name: 'late',
        template: { apiVersion: 'v1', kind: 'ConfigMap', data: { a: '${observed.it.data.never}' } },
      },
    ],
  };
  const { world } = single(configMap, { note: 'first' }, { input });
  world.pass(DEADLINE);
  expect(world.settle()).toBe('Unverified');
  accept(world);
  world.settle();
  world.pass(DEADLINE);
  expect(world.settle()).toBe('Applied');
});

it('an acceptance of a mend that was never seen to be tried holds still', () => {
  const { world, provider } = database({}, { refuses: ({ size }) => size === 'large' });
  world.edit({ size: 'large' });
  expect(world.settle(provider.work)).toBe('Failed');
  world.edit({ size: 'medium' });
  world.settle();
  world.pass(DEADLINE);
  expect(world.settle()).toBe('Unverified');
  accept(world);
  expect([world.settle(), world.settle()]).toEqual(['Applied', 'Applied']);
});

it('asking Crossplane to look again is no edit, and costs the XR no write', () => {
  const { world } = database();
  const { feedback } = world;
  annotate(world, { 'crossplane.io/reconcile-requested-at': 'now' });
  world.settle();
  expect(world.feedback).toEqual(feedback);
});

describe('what is known not to be in effect holds every later edit back', () => {
  it.each(['default', 'auto', 'stable', 'current'])('a cloud that keeps its value after an edit to %s', (mode) => {
    const { world, edit, show } = mirroring({ mode: 'custom', size: 'a' });
    edit({ mode, size: 'a' });
    show({ mode: 'custom', size: 'a' });
    world.pass(DEADLINE);
    edit({ mode, size: 'b' });
    expect(show({ mode: 'custom', size: 'b' })).toBe('Unverified');
    expect(show({ mode, size: 'b' })).toBe('Applied');
  });

  it('a field that came back', () => {
    const { world, edit, show } = mirroring({ key: 'old', size: 'a' });
    edit({ size: 'a' });
    world.resources.it.apply('provider', { spec: { forProvider: { key: 'old' } } });
    expect(show({ key: 'old', size: 'a' })).toBe('Unverified');
    world.pass(DEADLINE);
    edit({ size: 'b' });
    expect([show({ key: 'old', size: 'b' }), world.feedback.reason]).toEqual(['Unverified', 'FieldCameBack']);
  });
});

describe('every wait ends at the deadline', () => {
  const object = (apiVersion, kind) => () => ({ apiVersion, kind, spec: { replicas: 1 } });

  it.each([
    ['a volume that never binds', object('v1', 'PersistentVolumeClaim'), { phase: 'Pending' }],
    ['an Ingress with no address', object('networking.k8s.io/v1', 'Ingress'), { loadBalancer: {} }],
    ['pods that crash', object('apps/v1', 'StatefulSet'), { observedGeneration: 1, replicas: 1, updatedReplicas: 1 }],
    [
      'a creation',
      () => managed({}),
      { conditions: [{ type: 'Ready', status: 'False', reason: 'Creating' }, ready(1)[1]] },
    ],
  ])('%s', (_what, make, status) => {
    const { world, setStatus } = single(make, 1);
    expect(setStatus(status)).toBe('Progressing');
    world.pass(DEADLINE);
    expect([world.settle(), world.feedback.reason]).toEqual(['Unverified', 'NeverHealthy']);
  });

  it('a Claim that is not found', () => {
    const { world } = database();
    world.claim = undefined;
    expect(world.settle()).toBe('Progressing');
    world.pass(DEADLINE);
    expect([world.settle(), world.feedback.reason]).toEqual(['Unverified', 'ClaimNotFound']);
  });

  it('a write that never arrives', () => {
    const { world, edit } = single((note) => configMap({ note }), 'a');
    world.resources.it.apply = () => {};
    expect(edit('b')).toBe('Progressing');
    world.pass(DEADLINE);
    expect([world.settle(), world.feedback.reason]).toEqual(['Unverified', 'NeverWritten']);
  });

  it('but a write that comes late in an edit has a deadline of its own', () => {
    const { world, provider } = database({ input: { applied: [{ match: { name: 'db' }, deadline: '2h' }] } });
    world.edit({ size: 'large' });
    world.settle(provider.reconcile);
    world.pass(2 * DEADLINE);
    provider.work();
    const { pipeline } = world;
    world.pipeline = (xr) => ({ desired: { ...pipeline(xr).desired, late: configMap({}) } });
    expect(world.reconcile().feedback.phase).toBe('Progressing');
  });

  it.each([
    [[{ deadline: '10m' }, { match: { kind: 'Instance' }, deadline: '2h' }], 'Progressing'],
    [
      [
        { match: { kind: 'Inst*' }, deadline: '2h' },
        { match: { name: 'db' }, deadline: '10m' },
      ],
      'Unverified',
    ],
  ])('of the rule that names the resource most closely: %j', (applied, phase) => {
    const { world, provider } = database({ input: { applied } });
    world.edit({ size: 'large' });
    world.settle(provider.reconcile);
    world.pass(DEADLINE);
    expect(world.settle()).toBe(phase);
  });
});

it('an update that fails twice for a passing trouble is tried again soon, at pauses that grow', () => {
  const { world, provider } = database();
  world.edit({ size: 'large' });
  const wakings = [];
  for (let second = 0; second < 600; second++) {
    world.pass(1);
    if (writtenDuring(world, () => world.reconcile()).length > 0 && world.feedback.phase === 'Failed')
      wakings.push(second);
    provider.react();
    provider.finish(second < 100 ? 'the cloud had a passing trouble' : undefined);
  }
  expect(world.feedback.phase).toBe('Applied');
  expect(wakings.length).toBeGreaterThan(2);
  expect(wakings.length).toBeLessThan(7);
});

describe('what the provider or the API server adds to a spec is no change', () => {
  it('keys that were initialised late, in a block that shows under another name', () => {
    const role = (limit) => managed({ privileges: { login: true }, limit });
    const { world, setStatus, edit, generation } = single(role, 1);
    world.resources.it.apply('provider', { spec: { forProvider: { privileges: { superUser: false } } } });
    const show = () => setStatus({ conditions: ready(generation()), atProvider: { privilegesAsClauses: ['LOGIN'] } });
    show();
    edit(2);
    expect(show()).toBe('Applied');
  });

  it('a default in an item of a list that Crossplane owns whole', () => {
    const { world, setStatus, edit, generation } = single((value) => managed({ vars: [{ key: 'k', value }] }), 'a');
    const show = () => {
      world.resources.it.update(({ spec }) => Object.assign(spec.forProvider.vars[0], { format: 'text' }));
      setStatus({ conditions: ready(generation() + 1), atProvider: { checksum: 'x' } });
      return world.reconcile().feedback.phase;
    };
    const { it } = world.resources;
    const apply = it.apply.bind(it);
    it.apply = (manager, object) => {
      const vars = object.spec.forProvider.vars.map((item) => ({ ...item, format: 'text' }));
      apply(manager, { ...object, spec: { forProvider: { vars } } });
    };
    show();
    edit('b');
    expect(show()).toBe('Applied');
  });
});

it.each([
  ['set', 'Applied'],
  ['atomic', 'Progressing'],
])('a list of the type %s that is only reordered is %s', (type, phase) => {
  const forProvider = { properties: { names: { type: 'array', 'x-kubernetes-list-type': type } } };
  const schemas = { Instance: { properties: { spec: { properties: { forProvider } } } } };
  const { edit, show } = mirroring({ names: ['a', 'b'] }, { core: 'v2', schemas });
  edit({ names: ['b', 'a'] });
  expect(show({ names: ['a', 'b'] })).toBe(phase);
});

describe("an operator's status that has come to say something unfamiliar", () => {
  function askew(options) {
    const mill = single((stones) => ({ apiVersion: 'x.example.org/v1', kind: 'Mill', spec: { stones } }), 2, options);
    const show = (state) =>
      mill.setStatus({ observedGeneration: mill.generation(), wheel: { state }, conditions: ready() });
    show('Nominal');
    mill.edit(3);
    show('Askew');
    mill.world.pass(30);
    return mill.world;
  }

  it('is Unverified after a grace, and is named', () => {
    const world = askew();
    expect(world.settle()).toBe('Unverified');
    expect(world.feedback.message).toMatch(/status\.wheel\.state is not as it was.*Askew/);
  });

  it('is passed over by a rule', () => {
    expect(askew({ input: { applied: [{ accept: 'Acknowledged' }] } }).settle()).toBe('Applied');
  });
});
