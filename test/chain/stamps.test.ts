import { describe, expect, it } from 'vitest';
import { contentOf } from '../../src/memory/digest.ts';
import { call } from '../../testbed/simulator/call.ts';
import { configMap, managed } from '../../testbed/simulator/provider.ts';
import { PREFIX } from '../../testbed/simulator/world.ts';
import { database, databasePipeline, single, writtenDuring } from './worlds.ts';

const plainly = (object) => contentOf(object, { salts: [], holdsSecret: () => false });
const secret = (fields) => ({ apiVersion: 'v1', kind: 'Secret', ...fields });

describe('stamps', () => {
  it('name the edit that last changed the resource', () => {
    const { world } = database();
    world.edit({ note: 'second' });
    expect(writtenDuring(world, () => world.settle())).toEqual(['config']);
    expect(Number(world.stamps('config')['claim-generation'])).toBe(Number(world.stamps('db')['claim-generation']) + 1);
    expect(world.feedback.applied.evidence).toBe('Written');
  });

  it.each([undefined, {}])('with mode All follow every edit, and then hold still (declared: %o)', (declared) => {
    const { world } = database({ input: { stamp: { mode: 'All' } }, ...(declared && { declared }) });
    world.edit({ note: 'second' });
    expect(writtenDuring(world, () => expect(world.settle()).toBe('Applied'))).toEqual(['db', 'config']);
    expect(world.stamps('db')['claim-generation']).toBe(String(world.claim.live.metadata.generation));
  });

  it('that an earlier step copies, to a pod template too, cause no loop and prove nothing', () => {
    const pipeline = ({ spec }, { app }) => {
      const metadata = { annotations: app?.metadata.annotations };
      return { desired: { app: { ...configMap({ note: spec.note }, metadata), template: { metadata } } } };
    };
    const { world } = database({ pipeline });
    world.edit({ note: 'second' });
    expect(world.reconcile().feedback.phase).toBe('Progressing');
    expect(world.settle()).toBe('Applied');
    expect(JSON.stringify(world.resources.app.live.template)).not.toContain(PREFIX);
  });

  it('are the same in every release, or an upgrade would restamp a fleet', () => {
    const object = managed({ size: 'small', tags: { é: [1, 2.5, true, null] } }, {}, { labels: { team: 'blue' } });
    expect(plainly(object).digest).toBe('ab365c50651e5f245db05a2c');
  });

  it.each([
    ['status', { status: { a: 1 } }],
    ['server metadata', { metadata: { uid: 'u', resourceVersion: '1', creationTimestamp: null, annotations: {} } }],
    ['Secret data', { data: { a: 'eA==' }, stringData: { b: 'y' } }],
  ])('leave %s out of the digest', (_what, fields) => {
    expect(plainly(secret(fields)).digest).toBe(plainly(secret({})).digest);
  });

  it.each([
    ['changed', { a: 'Mg==', b: 'MQ==' }],
    ['removed', { a: 'MQ==' }],
  ])('wait for Secret data that was %s', (_how, data) => {
    const { world } = single((it) => secret({ data: it }), { a: 'MQ==', b: 'MQ==' });
    world.edit({ value: data });
    expect(world.reconcile().feedback.phase).toBe('Progressing');
    expect(world.settle()).toBe('Applied');
    expect(world.stamps('it')['composite-generation']).toBe('2');
  });
});

describe('a rejected apply', () => {
  const rejects = (object) => object.spec?.forProvider.size === 'invalid';

  it('is Failed although the old object is healthy, and the edit that mends it is not', () => {
    const { world, provider } = database({ rejects });
    const { applied } = world.feedback;
    world.edit({ size: 'invalid' });
    expect(world.settle(provider.work)).toBe('Failed');
    expect(world.feedback.applied).toEqual(applied);
    expect(world.report('db')).toMatchObject({ reason: 'ApplyRejected', healthy: 'True' });
    world.edit({ size: 'large' });
    expect(world.reconcile().feedback.phase).toBe('Progressing');
    expect(world.settle(provider.work)).toBe('Applied');
  });

  it('that is taken back leaves the resource alone', () => {
    const { world } = database({ rejects });
    world.edit({ size: 'invalid' });
    world.settle();
    world.edit({ size: 'small' });
    expect(writtenDuring(world, () => expect(world.settle()).toBe('Applied'))).toEqual([]);
  });

  it('is found beyond the three that Crossplane names', () => {
    const desired = (size) => Object.fromEntries([...'abcde'].map((name) => [name, managed({ size })]));
    const { world } = single(() => undefined, 'invalid', {
      rejects,
      pipeline: ({ spec }) => ({ desired: desired(spec.value) }),
    });
    expect(world.feedback.resources.map(({ reason }) => reason)).toEqual(Array(5).fill('ApplyRejected'));
  });
});

describe('a stale read', () => {
  it('of the resource is not forgotten when a label edit follows at once', () => {
    const { world, provider } = database();
    for (const size of ['large', 'small']) {
      world.edit({ size });
      world.reconcile((object) => (object === world.resources.db ? 99 : 0));
    }
    world.claim.update(({ metadata }) => Object.assign(metadata, { labels: { team: 'blue' } }));
    expect(world.settle(provider.react)).toBe('Unverified');
  });

  it('of the resource cannot pass B, C, B off as one change', () => {
    const { world } = database();
    for (const size of ['large', 'huge', 'large']) {
      world.edit({ size });
      world.reconcile((object) => (object === world.resources.db ? 99 : 0));
    }
    expect(JSON.parse(world.stamps('db').witness).needs).toContainEqual({ is: 'Generation', generation: 2 });
  });

  it('of the resource cannot pass A, B, A off as no change', () => {
    const { world, provider } = database();
    const stale = (object) => (object === world.resources.db ? 99 : 0);
    world.edit({ size: 'large' });
    world.reconcile();
    provider.reconcile();
    world.edit({ size: 'small' });
    expect(world.reconcile(stale).feedback.phase).toBe('Progressing');
    expect(world.settle(provider.react)).toBe('Unverified');
    expect(world.report('db').reason).toBe('OvertakenUnseen');
    world.edit({ note: 'second' });
    expect(world.settle()).toBe('Unverified');
    world.pass(3600);
    expect(world.settle(provider.work)).toBe('Applied');
  });
});

describe('adding the step to a running Composition', () => {
  const install = (world, act = () => world.settle()) => {
    world.installed = true;
    return writtenDuring(world, act);
  };

  it.each([undefined, {}])('writes to no resource until its first real change (declared: %o)', (declared) => {
    const { world, provider } = database(
      { installed: false, ...(declared && { declared }) },
      { lateInit: { zone: 'a' } },
    );
    expect(install(world, () => expect(world.settle()).toBe('Applied'))).toEqual([]);
    expect(world.response.ready).toEqual({});
    world.edit({ size: 'large' });
    expect(writtenDuring(world, () => expect(world.settle(provider.reconcile)).toBe('Progressing'))).toEqual(['db']);
    expect(world.settle(provider.work)).toBe('Applied');
  });

  it('does not miss a field that is removed at the same time', () => {
    const { world } = database({ installed: false, spec: { size: 'small', note: 'x', more: { zone: 'a' } } });
    world.edit({ more: {} });
    install(world, () => expect(world.reconcile().feedback.phase).toBe('Progressing'));
    expect(world.stamps('db').digest).toBeDefined();
  });

  it("does not miss a field that is removed from a managed resource's list, with no XRD change", () => {
    const rules = (rule) => ({ rules: [rule, { port: 2 }] });
    const { world } = database({
      installed: false,
      declared: {},
      spec: { size: 's', more: rules({ port: 1, to: 'a' }) },
    });
    expect(install(world)).toEqual([]);
    world.edit({ more: rules({ port: 1 }) });
    expect(world.reconcile().conditions.Applied.status).toBe('False');
  });

  it('does not miss a new name', () => {
    const { world, edit } = single((name) => configMap({}, { name }), 'a', { installed: false });
    install(world);
    expect(edit('b')).toBe('Unverified');
  });

  describe('with what the API server makes of a manifest', () => {
    const composer = (fieldsV1) => [
      { manager: 'apiextensions.crossplane.io/composed/1', operation: 'Apply', fieldsV1 },
    ];
    const adopt = (desired, held, fields, status = undefined) => {
      const observed = { ...desired, ...held, metadata: { managedFields: composer(fields) } };
      const xr = { metadata: { managedFields: [] }, status: status ?? { feedback: undefined } };
      return call({ xr, desired: { it: desired }, observed: { it: observed } });
    };
    const isStamped = (response) => response.desired.it.metadata !== undefined;
    const quota = (hard) => ({ apiVersion: 'v1', kind: 'ResourceQuota', spec: { hard, scopes: [] } });
    const store = (item) => ({ apiVersion: 'external-secrets.io/v1', kind: 'ExternalSecret', spec: { data: [item] } });
    const DATA = { 'f:spec': { 'f:data': {} } };

    it('knows a respelled quantity and a dropped empty list', () => {
      const fields = { 'f:spec': { 'f:hard': { 'f:cpu': {} } } };
      expect(isStamped(adopt(quota({ cpu: 0.5 }), { spec: { hard: { cpu: '500m' } } }, fields))).toBe(false);
      expect(isStamped(adopt(quota({ cpu: '0.5' }), { spec: { hard: { cpu: '5' } } }, fields))).toBe(true);
    });

    it('sees a field that is removed from the item of a keyed list', () => {
      const item = { 'k:{"key":"a"}': { '.': {}, 'f:key': {}, 'f:version': {} } };
      const held = store({ key: 'a', version: 2, strategy: 'Default' });
      const fields = { 'f:spec': { 'f:data': item } };
      expect(isStamped(adopt(store({ key: 'a', version: 2 }), held, fields))).toBe(false);
      expect(isStamped(adopt(store({ key: 'a' }), held, fields))).toBe(true);
    });

    it('takes extra fields in a list for defaults, but not once the desired list has changed', () => {
      const held = store({ key: 'a', version: 2, strategy: 'Default' });
      const remembering = { feedback: { phase: 'Progressing' } };
      // With nowhere to note what was desired, it could not tell a removed field later.
      expect(isStamped(adopt(store({ key: 'a', version: 2 }), held, DATA))).toBe(true);
      const memory = { adopted: { it: plainly(store({ key: 'a', version: 2 })).digest } };
      const status = { feedback: { ...remembering.feedback, memory } };
      expect(adopt(store({ key: 'a', version: 2 }), held, DATA, status).feedback.memory).toEqual(memory);
      expect(isStamped(adopt(store({ key: 'a' }), held, DATA, status))).toBe(true);
    });
  });
});

describe('what never settles', () => {
  let calls = 0;
  const phases = (count, world) => Array.from({ length: count }, () => world.reconcile().conditions.Applied.reason);

  it.each([
    ['content', () => configMap({ at: String(calls++) }), undefined],
    ['content, with no XRD change', () => configMap({ at: String(calls++) }), {}],
  ])('%s is Unverified, and adds no write to the XR', (_what, make, declared) => {
    const { world } = database(declared && { declared });
    world.pipeline = () => ({ desired: { churn: make() } });
    expect(phases(6, world).slice(-2)).toEqual(['Unverified', 'Unverified']);
    const { length } = world.xr.versions;
    phases(3, world);
    expect(world.xr.versions).toHaveLength(length);
    expect(world.xr.condition('Applied').message).toContain('churn: its desired content differs on every call');
  });

  it('Secret data is Unverified, although its digest holds still', () => {
    const { world } = database();
    world.pipeline = () => ({ desired: { churn: secret({ data: { password: btoa(String(calls++)) } }) } });
    expect(phases(6, world).slice(-2)).toEqual(['Unverified', 'Unverified']);
  });

  it('is Unverified in more resources than the report lists', () => {
    const { world } = database();
    const churner = (_, i) => [`churn-${i}`, configMap({ at: String(calls++) })];
    world.pipeline = () => ({ desired: Object.fromEntries(Array.from({ length: 60 }, churner)) });
    expect(phases(7, world).at(-1)).toBe('Unverified');
  });

  it('status is Unverified', () => {
    const { world } = database();
    world.declared = { ...world.declared, at: { type: 'integer' } };
    world.pipeline = (xr) => ({ ...databasePipeline(xr), status: { at: calls++ } });
    world.edit({ unused: true });
    expect(phases(6, world).slice(-2)).toEqual(['Unverified', 'Unverified']);
    expect(world.feedback.message).toContain('status.at');
  });

  it('is told apart from content that the environment changes again and again', () => {
    const { world } = database();
    for (const note of 'abcdef') {
      world.pipeline = (xr) => databasePipeline({ spec: { ...xr.spec, note } });
      expect(phases(2, world)).toEqual(['Progressing', 'Applied']);
    }
  });
});

describe("the XR's status", () => {
  const declared = { claimGeneration: {}, feedback: { 'x-kubernetes-preserve-unknown-fields': true }, routed: {} };
  const pipeline = ({ spec, status }) => ({
    status: { routed: spec.note },
    desired: { config: configMap({ note: status?.routed }) },
  });

  it.each(['second', undefined])('has to settle first, as it routes %s to a resource', (note) => {
    const { world } = database({ declared, pipeline });
    world.edit({ note });
    expect(world.reconcile().feedback).toMatchObject({ phase: 'Progressing', reason: 'AwaitingStatus' });
    expect(world.reconcile().feedback.reason).toBe('AwaitingApply');
    expect(world.reconcile().feedback.phase).toBe('Applied');
  });
});

describe('a resource that this step is not given', () => {
  it('holds the edit up until Crossplane has removed it', () => {
    const { world } = database();
    world.pipeline = () => ({ desired: {} });
    expect(world.reconcile().feedback).toMatchObject({ phase: 'Progressing', reason: 'Removing' });
    expect(world.settle()).toBe('Applied');
  });

  it('is named when a later step composes it', () => {
    const { world } = database();
    world.later = (response) => ({ ...response, desired: { ...response.desired, late: configMap({}) } });
    expect(world.settle()).toBe('Unverified');
    expect(world.xr.condition('FeedbackConfigured').message).toContain('A later step composes late');
  });
});
