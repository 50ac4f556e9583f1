import { describe, expect, it } from 'vitest';
import { OWN_STATUS_SCHEMA } from '../../src/report/xrd-lines.ts';
import { configMap, managed, Provider } from '../../testbed/simulator/provider.ts';
import { World } from '../../testbed/simulator/world.ts';

const ID = '${observed.vpc.status.atProvider.id}';
const vpc = { name: 'vpc', template: managed({ cidr: 'a' }) };
const text = { type: 'string' };
const HOURS = 6 * 3600;

/** A world that has settled, with a provider for each name. `earlier(xr)` gives the resources of the earlier steps. */
function settled(input, names, spec = {}, earlier = (_xr) => ({})) {
  const world = new World({ spec, input, pipeline: (xr) => ({ desired: earlier(xr) }) });
  world.declared = { ...world.declared, id: { type: 'string' } };
  const providers = names.map(
    (name) => new Provider(world, name, { shows: (values) => ({ ...values, id: `${name}-1` }) }),
  );
  const settle = () => world.settle(...providers.map(({ work }) => work));
  expect(settle()).toBe('Applied');
  return { world, settle, exists: (name) => name in world.resources };
}

describe('a typo in the status field that an earlier step depends on', () => {
  const withTypo = (id) => {
    const earlier = (xr) => (xr.status?.id ? { db: managed({ size: 'large' }) } : {});
    const run = settled({ resources: [vpc], status: { id: ID } }, ['vpc', 'db'], {}, earlier);
    run.world.input = { resources: [vpc], status: { id } };
    run.world.xr.update(({ spec }) => Object.assign(spec, { compositionRevisionRef: { name: 'things-2' } }));
    return run;
  };

  it('is Progressing, and Unverified at the deadline, where it could be data that is late', () => {
    const { world, settle, exists } = withTypo('${observed.vpc.status.atProvider.di}');
    expect([settle(), world.feedback.message]).toEqual(['Progressing', expect.stringContaining('status.id awaits')]);
    world.pass(HOURS);
    expect([settle(), exists('db'), world.xr.live.status.id]).toEqual(['Unverified', true, 'vpc-1']);
    expect(world.feedback.message).toContain('guard the read with ?');
  });

  it('is Failed where it is sure to be wrong', () => {
    const { world, settle, exists } = withTypo('${observed.vcp.status.atProvider.id}');
    expect([settle(), exists('db'), world.feedback.message]).toEqual([
      'Failed',
      true,
      expect.stringContaining('nearest is vpc'),
    ]);
  });
});

it.each([
  [undefined, 'Unverified', true, 'NotWanted'],
  ['Keep', 'Applied', true, 'Kept'],
  ['Remove', 'Applied', false, undefined],
])('switching a rule off with whenFalse %s is %s, and the XR stays Ready', (whenFalse, phase, stays, reason) => {
  const rule = {
    name: 'rule',
    when: '${has(xr.spec.cidr)}',
    whenFalse,
    template: managed({ cidr: '${xr.spec.cidr}' }),
  };
  const { world, settle, exists } = settled({ resources: [vpc, rule] }, ['vpc', 'rule'], { cidr: '0.0.0.0/0' });
  world.edit({ cidr: undefined });
  expect([settle(), exists('rule'), world.report('rule')?.reason]).toEqual([phase, stays, reason]);
  expect([world.response.xrReady, world.response.ready.rule]).toEqual([undefined, stays || undefined]);
});

it('waits for a resource that is not yet due, though readiness does not', () => {
  const late = { name: 'late', when: '${has(observed.vpc.status.atProvider.peer)}', template: managed({}) };
  const { world, settle } = settled({ resources: [vpc] }, ['vpc']);
  world.input = { resources: [vpc, late] };
  expect([settle(), world.feedback.reason, world.response.xrReady]).toEqual(['Progressing', 'NotYet', undefined]);
});

it('drops the field of a resource that an earlier step has removed, and is Applied from then on', () => {
  const earlier = (xr) => ({ other: managed({ size: 1 }), ...(xr.spec.on && { vpc: managed({ cidr: 'a' }) }) });
  const { world, settle } = settled({ status: { id: ID } }, ['vpc', 'other'], { on: true }, earlier);
  world.edit({ on: false });
  expect([settle(), world.xr.live.status.id]).toEqual(['Applied', undefined]);
  world.pass(HOURS);
  expect(settle()).toBe('Applied');
});

it('a false assert fails the edit with its message, and the next edit mends it', () => {
  const input = {
    assert: [{ that: '${xr.spec.gb >= observed.?db.spec.forProvider.gb.orValue(0)}', message: 'gb cannot be lowered' }],
    resources: [{ name: 'db', template: managed({ gb: '${xr.spec.gb}' }) }],
  };
  const { world, settle } = settled(input, ['db'], { gb: 20 });
  const before = world.resources.db.live;
  world.edit({ gb: 10 });
  expect([settle(), world.feedback.reason, world.resources.db.live]).toEqual(['Failed', 'AssertionFailed', before]);
  expect(world.feedback.message.split('gb cannot be lowered')).toHaveLength(2);
  world.edit({ gb: 30 });
  expect(settle()).toBe('Applied');
});

it('a connection key that is awaited holds the verdict back', () => {
  const { world, settle } = settled({ resources: [vpc] }, ['vpc']);
  world.input = { resources: [vpc], connectionDetails: { data: { password: '${connection.vpc.password}' } } };
  expect([settle(), world.feedback.message]).toEqual([
    'Progressing',
    expect.stringContaining('writeConnectionSecretToRef'),
  ]);
});

describe('a status field of the Input that the XRD refuses', () => {
  const tiered = () => {
    const run = settled({ status: { id: '${xr.spec.tier}' } }, [], { tier: 'Gold' });
    run.world.declared.id = { type: 'string', enum: ['Gold', 'Silver'] };
    return run;
  };

  it('keeps the edit from being Applied while the old value shows', () => {
    const { world, settle } = tiered();
    const { applied } = world.feedback;
    world.edit({ tier: 'Bronze' });
    expect([settle(), world.xr.live.status.id]).toEqual(['Unverified', 'Gold']);
    expect(world.feedback).toMatchObject({ applied, reason: 'StatusHeldBack' });
    expect(world.feedback.message).toMatch(/^status\.id /);

    world.edit({ tier: 'Silver' });
    expect([settle(), world.xr.live.status.id]).toEqual(['Applied', 'Silver']);
  });

  it('does so until the XRD declares it, also on the calls that do not ask for the schema', () => {
    const { world, settle } = tiered();
    world.input = { status: { tier: '${xr.spec.tier}' } };
    expect(settle()).toBe('Unverified');
    world.pass(300);
    expect([settle(), world.feedback.reason]).toEqual(['Unverified', 'StatusHeldBack']);

    world.declared.tier = { type: 'string' };
    world.edit({ tier: 'Silver' });
    expect([settle(), world.xr.live.status.tier]).toEqual(['Applied', 'Silver']);
  });

  it('stays Unverified while another field of the status moves', () => {
    const { world, settle } = tiered();
    world.declared.count = { type: 'integer' };
    world.edit({ tier: 'Bronze' });
    expect(settle()).toBe('Unverified');
    world.pipeline = () => ({ status: { count: 1 } });
    world.reconcile();
    expect([world.feedback.phase, world.xr.live.status.count]).toEqual(['Unverified', 1]);
  });

  it.each([
    [{ plan: '${{"tier": xr.spec.tier}}' }, { plan: { junk: 'a' } }],
    [{ '${"i" + "d"}': '${xr.spec.tier}' }, { junk: 'a' }],
    [{ junk: '${xr.spec.?nothing}' }, { junk: 'a' }],
  ])("is not taken for one of an earlier step's, with %j", (status, earlier) => {
    const { world, settle } = tiered();
    world.declared.plan = { type: 'object', properties: { tier: text } };
    Object.assign(world, { input: { status }, pipeline: () => ({ status: earlier }) });
    expect([settle(), world.xr.condition('FeedbackConfigured').reason]).toEqual(['Applied', 'UndeclaredStatus']);
  });

  it.each([{ name: 'a', tier: '${xr.spec.?tier}' }, '${{"name": "a", "tier": xr.spec.?tier.orValue(null)}}'])(
    'does so while a field that should have gone has to stay, with %j',
    (plan) => {
      const { world, settle } = tiered();
      world.declared.plan = { type: 'object', required: ['tier'], properties: { name: text, tier: text } };
      world.input = { status: { plan } };
      expect(settle()).toBe('Applied');
      world.edit({ tier: undefined });
      expect([settle(), world.feedback.message]).toEqual(['Unverified', expect.stringMatching(/^status\.plan\.tier /)]);
    },
  );
});

describe.each(['v1', 'v2'])('on %s, a status field that reads the verdict', (core) => {
  const input = { status: { plan: { tier: '${xr.spec.tier}', phase: '${feedback.phase}' } } };
  const properties = { tier: text, phase: text };

  it.each([{ required: ['phase'] }, { minProperties: 2 }])('holds no other back where the XRD has %j', (rule) => {
    const declared = { ...OWN_STATUS_SCHEMA, plan: { type: 'object', properties, ...rule } };
    const world = new World({ core, spec: { tier: 'Gold' }, input, declared, pipeline: () => ({}) });
    const phases = new Set();
    const settle = () => world.settle(() => phases.add(world.feedback.phase));
    expect(settle()).toBe('Applied');
    world.edit({ tier: 'Silver' });
    expect([settle(), world.xr.live.status.plan]).toEqual(['Applied', { tier: 'Silver', phase: 'Applied' }]);
    expect(phases).not.toContain('Unverified');
  });

  it('lets the requirements come to rest when the XRD is mended', () => {
    const plan = { type: 'object', properties: { phase: text } };
    const declared = { ...OWN_STATUS_SCHEMA, plan };
    const world = new World({ core, spec: { tier: 'Gold' }, input, declared, pipeline: () => ({}) });
    expect(world.settle()).toBe('Unverified');
    plan.properties.tier = text;
    world.pass(60);
    expect([world.settle(), world.xr.live.status.plan]).toEqual(['Applied', { tier: 'Gold', phase: 'Applied' }]);
  });
});

it.each(['applied.appliedTime', 'observed.compositeResourceVersion', 'resources[0].lastTransitionTime'])(
  'without status.feedback, an output that reads feedback.%s does not write at every reconcile',
  (path) => {
    const input = { status: { at: `\${feedback.?${path}}`, phase: '${feedback.phase}' } };
    const pipeline = () => ({ desired: { note: configMap({ a: 'b' }) } });
    const world = new World({ spec: {}, input, declared: { at: text, phase: text }, pipeline });
    expect([world.settle(), world.xr.live.status.phase]).toEqual(['Applied', 'Applied']);
    expect(world.xr.live.status).not.toHaveProperty('at');
  },
);

it('without status.feedback, a field is known to be held back for want of a time beside it', () => {
  const input = { status: { plan: { tier: '${xr.spec.tier}', at: '${feedback.observed.?observedTime}' } } };
  const declared = { plan: { type: 'object', required: ['at'], properties: { tier: text, at: text } } };
  const world = new World({ spec: { tier: 'Gold' }, input, declared, pipeline: () => ({}) });
  expect([world.settle(), world.xr.live.status.plan]).toEqual(['Unverified', undefined]);
});
