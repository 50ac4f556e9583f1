import { describe, expect, it } from 'vitest';
import { isManaged } from '../../src/kube/object.ts';
import { OWN_STATUS_SCHEMA } from '../../src/report/xrd-lines.ts';
import { configMap, managed } from '../../testbed/simulator/provider.ts';
import { database, mirroring, ready, single } from './worlds.ts';

const DEADLINE = 30 * 60 + 1;
const UNMIRRORED = { shows: () => ({ id: 'db-1' }) };

describe('a managed resource', () => {
  it("is told from an XR with the same layout by a provider's finalizer, or else by its spec", () => {
    const composite = managed({}, { compositionRef: { name: 'a' } });
    const held = { ...composite, metadata: { finalizers: ['finalizer.managedresource.crossplane.io'] } };
    expect([managed({}), composite, held].map(isManaged)).toEqual([true, false, true]);
  });

  it('that the cloud refuses is Failed, with the words of the provider', () => {
    const { world, provider } = database({}, { refuses: ({ size }) => size === 'large' });
    world.edit({ size: 'large' });
    expect(world.settle(provider.work)).toBe('Failed');
    expect(world.xr.condition('Applied').message).toMatch(/^db: .*the cloud refused the value/);
    expect(world.xr.condition('ResourcesHealthy').status).toBe('False');
  });

  it('that shows nothing is Unverified, since its provider acknowledges an update as it starts', () => {
    const { world, provider } = database({}, UNMIRRORED);
    world.edit({ size: 'large' });
    expect(world.settle(provider.reconcile)).toBe('Unverified');
    expect(world.report('db')).toMatchObject({ reason: 'OnlyStarted', evidence: 'Acknowledged' });
    expect(world.settle(provider.work)).toBe('Unverified');
  });

  it('that shows nothing is Acknowledged if a rule accepts that, and stays so when the provider drops the generation', () => {
    const { world, provider } = database(
      { input: { applied: [{ accept: 'Acknowledged' }] } },
      { ...UNMIRRORED, dropsGeneration: true },
    );
    world.edit({ size: 'large' });
    expect(world.settle()).toBe('Progressing');
    expect(world.freshReport('db')).toMatchObject({ reason: 'AwaitingController', evidence: 'Written' });
    expect(world.settle(provider.reconcile)).toBe('Applied');
    provider.finish();
    expect(world.settle()).toBe('Applied');
    expect(world.feedback.applied.evidence).toBe('Acknowledged');
  });

  it('that offers no evidence is Unverified, which blocks a later edit only until the deadline', () => {
    const { world, provider } = database({}, { ...UNMIRRORED, acknowledges: false });
    const { applied } = world.feedback;
    world.edit({ size: 'large' });
    expect(world.settle(provider.work)).toBe('Unverified');
    expect(world.feedback.applied).toEqual(applied);
    expect(world.xr.condition('Applied').status).toBe('Unknown');

    world.xr.update(({ spec }) => Object.assign(spec, { resourceRefs: [] }));
    expect(world.settle()).toBe('Unverified');
    world.edit({ note: 'second' });
    expect(world.settle()).toBe('Unverified');
    world.pass(DEADLINE);
    expect(world.settle()).toBe('Applied');
    expect(world.report('db').phase).toBe('Unverified');
  });

  it('is Unverified past the deadline, until the cloud does show the change', () => {
    const { world, provider } = database();
    world.edit({ size: 'large' });
    world.settle(provider.reconcile);
    world.pass(DEADLINE);
    expect(world.settle()).toBe('Unverified');
    expect(world.report('db')).toMatchObject({
      reason: 'DeadlinePassed',
      message: expect.stringContaining('atProvider.size'),
    });
    expect(world.settle(provider.work)).toBe('Applied');
  });

  it('that passes its deadline during a later edit makes every edit Unverified until the cloud has it', () => {
    const { world, provider } = database();
    world.edit({ size: 'large' });
    world.settle(provider.reconcile);
    world.edit({ note: 'second' });
    expect(world.settle()).toBe('Progressing');
    world.pass(DEADLINE);
    expect(world.settle()).toBe('Unverified');
    world.edit({ note: 'third' });
    expect(world.settle()).toBe('Unverified');
    world.edit({ more: { disk: 2 } });
    world.settle();
    provider.object.update(({ status }) => Object.assign(status.atProvider, { disk: 2 }));
    provider.object.setCondition({ type: 'Synced', status: 'True', observedGeneration: 3 });
    expect(world.settle()).toBe('Unverified');
    expect(world.report('db')).toMatchObject({
      reason: 'CloudDiffers',
      message: expect.stringContaining('atProvider.size'),
    });
    expect(world.settle(provider.work)).toBe('Applied');
  });

  it.each([undefined, {}])('stays confirmed when the value drifts back (declared: %o)', (declared) => {
    const { world, provider } = database(declared && { declared });
    world.edit({ size: 'large' });
    world.settle(provider.work);
    provider.object.update(({ status }) => Object.assign(status.atProvider, { size: 'small' }));
    expect(world.settle()).toBe('Applied');
  });

  it('is written once for an edit', () => {
    const { world, provider } = database();
    world.edit({ size: 'large' });
    world.reconcile();
    const stamps = world.stamps('db');
    expect(world.settle(provider.work)).toBe('Applied');
    expect(world.stamps('db')).toEqual(stamps);
  });

  it.each(['RequestID: 1', 'refused'])('that is mended is Progressing beside its old failure: %s', (detail) => {
    const { world, setStatus, edit, generation } = single((size) => managed({ size }), 'a');
    const fail = (message) => {
      const failure = { type: 'LastAsyncOperation', status: 'False', message };
      return setStatus({ conditions: [...ready(generation()), failure], atProvider: { size: 'a' } });
    };
    setStatus({ conditions: ready(), atProvider: { size: 'a' } });
    edit('bad');
    expect(fail(detail)).toBe('Failed');
    edit('good');
    expect(fail(detail)).toBe('Progressing');
    expect(world.freshReport('it')).toMatchObject({
      healthy: 'Unknown',
      message: expect.stringContaining('before this'),
    });
    // One failure may have been hidden by the cache, and one may be that of a retry which was running.
    expect(['second', 'third', 'fourth'].map(fail)).toEqual(['Progressing', 'Progressing', 'Failed']);
  });

  it('that is edited while it is unavailable is not taken for a new one', () => {
    const { setStatus, edit } = single((size) => managed({}, { initProvider: { size } }), 'a');
    setStatus({ conditions: [{ type: 'Ready', status: 'False', reason: 'Unavailable' }], atProvider: { id: 'a' } });
    edit('b');
    expect(setStatus({ conditions: ready(2), atProvider: { id: 'a' } })).toBe('Unverified');
  });

  it('that is paused is named', () => {
    const { world, provider } = database();
    provider.object.setCondition({ type: 'Synced', status: 'False', reason: 'ReconcilePaused' });
    expect(world.settle()).toBe('Paused');
  });

  it('is waited for while its provider says that an update runs, and not believed when it says UpToDate, which Upjet says meanwhile too', () => {
    const { world, provider } = database({}, UNMIRRORED);
    world.edit({ size: 'large' });
    provider.object.setCondition({ type: 'UpToDate', status: 'False', reason: 'UpdateRequested' });
    expect(world.settle(provider.reconcile)).toBe('Progressing');
    provider.object.setCondition({ type: 'UpToDate', status: 'True', observedGeneration: 2 });
    expect(world.settle()).toBe('Unverified');
  });

  it('that is changed while it is being created is not applied with the first value', () => {
    const { world, setStatus, edit } = single((size) => managed({ size, password: size }), 'small');
    edit('large');
    expect(setStatus({ conditions: ready(), atProvider: { size: 'small' } })).toBe('Progressing');
    expect(setStatus({ conditions: ready(), atProvider: { size: 'large' } })).toBe('Applied');
    expect(world.feedback.applied.evidence).toBe('Confirmed');
  });
});

describe('an edit that overtakes another', () => {
  function overtaking(options = {}, ...edits) {
    const { world, provider } = database({}, options);
    for (const edit of edits) {
      world.edit(edit);
      expect(world.settle(provider.reconcile)).toBe('Progressing');
    }
    const land = () => {
      provider.work();
      return world.settle();
    };
    return { world, provider, land };
  }

  it.each([
    ['back to the first value', { size: 'small' }, {}],
    ['to a third', { size: 'huge' }, {}],
    [
      'to a third that the cloud respells',
      { size: 'huge' },
      { shows: ({ size }) => ({ size: `projects/shop/sizes/${size}` }) },
    ],
    ['of another field', { more: { disk: 2 } }, { lateInit: { disk: 1 } }],
  ])('%s is applied after both updates', (_where, edit, options) => {
    const { land } = overtaking(options, { size: 'large' }, edit);
    expect([land(), land()]).toEqual(['Progressing', 'Applied']);
  });

  it('back to the first value is applied once the overtaken one has failed', () => {
    const { world, provider } = overtaking(
      { refuses: ({ size }) => size === 'large' },
      { size: 'large' },
      { size: 'small' },
    );
    provider.finish();
    expect(world.settle()).toBe('Progressing');
    world.settle(provider.reconcile);
    world.pass(15);
    expect(world.settle()).toBe('Applied');
  });

  it('back to the first value after a failure is applied once a retry would have shown', () => {
    const { world, provider, land } = overtaking({ refuses: ({ size }) => size === 'large' }, { size: 'large' });
    provider.finish();
    world.settle();
    world.edit({ size: 'small' });
    world.settle();
    expect(land()).toBe('Progressing');
    world.pass(15);
    expect(world.settle()).toBe('Applied');
  });

  it('does not take a respelled value for its own', () => {
    const { land } = overtaking(
      { shows: ({ size }) => ({ size: { small: 's', large: 'xl' }[size] ?? size }) },
      { size: 'large' },
      { size: 'huge' },
    );
    expect([land(), land()]).toEqual(['Progressing', 'Applied']);
  });

  it('with a label alone goes on waiting', () => {
    const { world, setStatus, edit } = single(({ size, team }) => managed({ size }, {}, { labels: { team } }), {
      size: 'a',
      team: 'x',
    });
    setStatus({ conditions: ready(), atProvider: { size: 'a' } });
    edit({ size: 'b', team: 'x' });
    expect(edit({ size: 'b', team: 'y' })).toBe('Progressing');
    expect(setStatus({ conditions: ready(), atProvider: { size: 'b' } })).toBe('Applied');
    expect(edit({ size: 'b', team: 'z' })).toBe('Applied');
    expect(world.feedback.applied.evidence).toBe('Written');
  });
});

describe('an edit that Crossplane will not act on', () => {
  const observeOnly = { managementPolicies: ['Observe', 'Create', 'Delete'] };
  const always = { policy: { resolve: 'Always' } };

  it.each([
    ['NoUpdatePolicy', (it) => managed({ size: it }, observeOnly)],
    ['InitProviderChanged', (it) => managed({}, { initProvider: { size: it } })],
    ['ReferenceAlreadyResolved', (it) => managed({ vpcIdRef: { name: it } })],
    ['ReferenceAlreadyResolved', (it) => managed({ subnetIdSelector: { matchLabels: { tier: it } } })],
    ['NameIgnored', (it) => managed({}, {}, { name: it })],
    ['NameIgnored', (it) => configMap({}, { name: it })],
    ['Acknowledged', (it) => managed({ vpcIdRef: { name: it, ...always } })],
    ['Acknowledged', (it) => managed({ passwordSecretRef: { name: it } })],
  ])('is told by %s', (reason, make) => {
    const { world, setStatus, edit, generation } = single(make, 'a');
    const acknowledge = () => setStatus({ conditions: ready(generation()), atProvider: { size: 'a' } });
    expect(acknowledge()).toBe('Applied');
    edit('b');
    expect(acknowledge()).toBe(reason === 'Acknowledged' ? 'Applied' : 'Unverified');
    expect(world.report('it').reason).toBe(reason);
  });

  it('is waited for once the Update policy is given', () => {
    const { setStatus, edit } = single(({ size, spec }) => managed({ size }, spec), { size: 'a', spec: observeOnly });
    setStatus({ conditions: ready(), atProvider: { size: 'a' } });
    edit({ size: 'b', spec: observeOnly });
    expect(edit({ size: 'b', spec: { managementPolicies: ['*'] } })).toBe('Progressing');
    expect(setStatus({ conditions: ready(), atProvider: { size: 'b' } })).toBe('Applied');
  });
});

describe('applied rules', () => {
  it.each([
    ['accept', { accept: 'Written' }, { size: 'a' }, 'Applied'],
    ['ignore', { ignore: ['size'] }, { size: 'a' }, 'Applied'],
    ['a rule for another resource', { match: { name: 'other' }, ignore: ['size'] }, { size: 'a' }, 'Progressing'],
    ['no rule', {}, {}, 'Unverified'],
    ['require', { require: ['size'] }, {}, 'Progressing'],
    ['map', { map: { size: 'machine[0].class' } }, { machine: [{ class: 'a' }] }, 'Progressing'],
    ['deadline', { deadline: '1s' }, { size: 'a' }, 'Unverified'],
  ])('%s', (_rule, rule, atProvider, phase) => {
    const { world, setStatus, edit } = single((size) => managed({ size }), 'a', { input: { applied: [rule] } });
    setStatus({ conditions: ready(), atProvider });
    edit('b');
    world.pass(5);
    expect(world.settle()).toBe(phase);
    const after = rule.map ? { machine: [{ class: 'b' }] } : { size: 'b' };
    expect(setStatus({ conditions: ready(), atProvider: after })).toBe(
      phase === 'Unverified' && !rule.deadline ? phase : 'Applied',
    );
  });
});

const deployment = (replicas) => ({ apiVersion: 'apps/v1', kind: 'Deployment', spec: { replicas } });
const rollout = (observedGeneration, replicas, updatedReplicas = replicas) => ({
  observedGeneration,
  replicas,
  updatedReplicas,
  readyReplicas: replicas,
  availableReplicas: replicas,
  conditions: [{ type: 'Available', status: 'True' }],
});
const widget = (size) => ({ apiVersion: 'example.org/v1', kind: 'Widget', spec: { size } });
const READY = { conditions: [{ type: 'Ready', status: 'True' }] };

describe('other kinds', () => {
  it('a Deployment is Confirmed when its rollout has finished', () => {
    const { world, setStatus, edit } = single(deployment, 1);
    setStatus(rollout(1, 1));
    expect(edit(2)).toBe('Progressing');
    expect(setStatus(rollout(2, 2, 1))).toBe('Progressing');
    expect(world.freshReport('it').evidence).toBe('Acknowledged');
    expect(setStatus(rollout(2, 2))).toBe('Applied');
    expect(world.feedback.applied.evidence).toBe('Confirmed');
    expect(world.stamps('it').witness).toBeUndefined();
  });

  it('a Service needs only to be written', () => {
    const { setStatus, edit } = single(
      (port) => ({ apiVersion: 'v1', kind: 'Service', spec: { ports: [{ port }] } }),
      80,
    );
    setStatus({ loadBalancer: {} });
    expect(edit(81)).toBe('Applied');
  });

  it('a controller that names no generation can show a creation, but not a change', () => {
    const { world, setStatus, edit } = single(widget, 1);
    expect(setStatus(READY)).toBe('Applied');
    expect(edit(2)).toBe('Progressing');
    world.pass(20);
    expect([world.settle(), world.feedback.reason]).toEqual(['Unverified', 'NoEvidence']);
  });

  it('a kind with nothing to go on ends Unverified, with the rule to add', () => {
    const { world } = single(widget, 1);
    expect(world.feedback.phase).toBe('Progressing');
    world.pass(120);
    expect(world.settle()).toBe('Unverified');
    expect(world.feedback.message).toContain('alwaysHealthy');
    world.input = { health: [{ match: { kind: 'Widget' }, alwaysHealthy: true }] };
    expect(world.settle()).toBe('Applied');
  });
});

describe('an Object', () => {
  const object = (manifest) => ({
    apiVersion: 'kubernetes.crossplane.io/v1alpha2',
    kind: 'Object',
    spec: { forProvider: { manifest } },
  });
  const showing = (manifest, generation, status) => ({
    conditions: ready(),
    atProvider: { manifest: { ...manifest, metadata: { generation }, status } },
  });

  it('is followed through to the rollout that it wraps', () => {
    const { world, setStatus, edit } = single((it) => object(deployment(it)), 1);
    setStatus(showing(deployment(1), 1, rollout(1, 1)));
    expect(edit(2)).toBe('Progressing');
    expect(setStatus(showing(deployment(2), 2, rollout(1, 1)))).toBe('Progressing');
    expect(setStatus(showing(deployment(2), 2, rollout(2, 2)))).toBe('Applied');
    expect(world.feedback.applied.evidence).toBe('Confirmed');
  });

  it('is followed through to the cloud of a managed resource that it wraps', () => {
    const cloud = (size) => ({ conditions: ready(), atProvider: { size } });
    const { setStatus, edit } = single((size) => object(managed({ size })), 'a');
    setStatus(showing(managed({ size: 'a' }), 1, cloud('a')));
    edit('b');
    expect(setStatus(showing(managed({ size: 'b' }), 2, cloud('a')))).toBe('Progressing');
    expect(setStatus(showing(managed({ size: 'b' }), 2, cloud('b')))).toBe('Applied');
  });

  it('is Unverified when the wrapped controller names no generation', () => {
    const { setStatus, edit } = single((it) => object(widget(it)), 1);
    setStatus(showing(widget(1), 1, READY));
    edit(2);
    expect(setStatus(showing(widget(2), 2, READY))).toBe('Unverified');
  });

  it('waits for wrapped Secret data without hashing it', () => {
    const secret = (password) => ({ apiVersion: 'v1', kind: 'Secret', data: { password: btoa(password) } });
    const { world, setStatus, edit } = single((it) => object(secret(it)), 'first');
    setStatus(showing(secret('first')));
    const { digest } = world.stamps('it');
    expect(edit('second')).toBe('Progressing');
    expect(world.stamps('it').digest).toBe(digest);
    expect(JSON.parse(world.stamps('it').witness).needs).toEqual([{ is: 'SecretData', path: 'manifest.data' }]);
    expect(setStatus(showing(secret('second')))).toBe('Applied');
  });
});

describe('a controller that never sees the change', () => {
  const saying = (observedGeneration) => ({ ...READY, observedGeneration });

  describe.each([
    ['with status.feedback', {}],
    ['without it', { declared: {} }],
  ])('%s', (_where, options) => {
    it.each([
      ['an operator', widget, saying],
      ['the Deployment controller', deployment, (generation) => rollout(generation, generation)],
      [
        'a provider',
        (size) => managed({}, { providerConfigRef: { name: `config-${size}` } }),
        (generation) => ({ conditions: ready(generation), atProvider: { id: 'a' } }),
      ],
    ])('is Unverified at the deadline, and no later edit is Applied until it has: %s', (_who, make, statusAt) => {
      const { world, setStatus, edit } = single(make, 1, options);
      expect(setStatus(statusAt(1))).toBe('Applied');
      expect(edit(2)).toBe('Progressing');
      world.pass(DEADLINE - 60);
      expect(world.settle()).toBe('Progressing');
      world.pass(60);
      expect(world.settle()).toBe('Unverified');
      expect(world.xr.condition('Applied').message).toContain('its controller had not reported on the change');

      world.edit({ other: true });
      expect(world.settle()).not.toBe('Applied');
      world.pass(DEADLINE);
      expect(world.settle()).toBe('Unverified');
      expect(setStatus(statusAt(2))).toBe('Applied');
    });
  });

  it('has the whole deadline, however long the XR has been at rest', () => {
    const { world, setStatus, edit } = single(widget, 1);
    setStatus(saying(1));
    edit(2);
    expect(setStatus(saying(2))).toBe('Applied');
    world.pass(DEADLINE);
    // Like the scale subresource, this leaves managedFields as they are.
    world.resources.it.update(({ spec }) => Object.assign(spec, { scaled: true }));
    expect(world.settle()).toBe('Progressing');
  });

  it('has the whole deadline, however long the edit has waited for something else', () => {
    const input = { status: { id: '${observed.it.status.atProvider.id}' } };
    const declared = { ...OWN_STATUS_SCHEMA, id: { type: 'string' } };
    const { world, setStatus } = single((size) => managed({ size }), 1, { input, declared });
    const [, synced] = ready(1);
    setStatus({ conditions: [{ type: 'Ready', status: 'False', reason: 'Creating' }, synced] });
    world.pass(DEADLINE);
    expect([world.settle(), world.report('it').reason]).toEqual(['Unverified', 'NeverHealthy']);
    world.resources.it.apply('provider', { spec: { forProvider: { zone: 'a' } } });
    expect(setStatus({ conditions: ready(1), atProvider: { id: 'a', size: 1 } })).toBe('Progressing');
    expect(setStatus({ conditions: ready(2), atProvider: { id: 'a', size: 1 } })).toBe('Applied');
  });

  it('holds later edits back where the change has a witness too', () => {
    const { world, edit } = mirroring({ size: 'a' });
    edit({ size: 'a', backup: 7 });
    world.pass(DEADLINE);
    expect([world.settle(), world.feedback.reason]).toEqual(['Unverified', 'ControllerSilent']);
    world.edit({ other: true });
    expect(world.settle()).toBe('Unverified');
  });

  it.each([deployment, (size) => managed({ size })])('ends the wait for a new resource that gets no status', (make) => {
    const { world } = single(make, 1);
    expect(world.feedback.phase).toBe('Progressing');
    world.pass(DEADLINE);
    expect([world.settle(), world.feedback.reason]).toEqual(['Unverified', 'ControllerSilent']);
  });

  it("ends it too where the status is only the schema's default", () => {
    const { world } = single((size) => managed({ size }), 1);
    const { it } = world.resources;
    it.store({ ...structuredClone(it.live), status: { atProvider: {} } });
    world.pass(DEADLINE);
    expect([world.settle(), world.feedback.reason]).toEqual(['Unverified', 'ControllerSilent']);
  });

  it('is not given more time when someone else annotates the resource', () => {
    const { world, setStatus, edit } = single(widget, 1);
    setStatus(saying(1));
    edit(2);
    world.pass(DEADLINE);
    world.resources.it.apply('scanner', { metadata: { annotations: { scanned: 'today' } } });
    expect(world.settle()).toBe('Unverified');
  });

  it('is not blamed for a Ready that keeps its old generation', () => {
    const { world, setStatus, edit } = mirroring({ size: 'a' });
    edit({ size: 'b' });
    const unavailable = { type: 'Ready', status: 'False', reason: 'Unavailable', observedGeneration: 1 };
    setStatus({ conditions: [unavailable, ready(2)[1]], atProvider: { size: 'a' } });
    world.pass(DEADLINE);
    expect([world.settle(), world.feedback.reason]).toEqual(['Unverified', 'NeverHealthy']);
  });

  const wrapping = (make) => (value) => ({
    apiVersion: 'kubernetes.crossplane.io/v1alpha2',
    kind: 'Object',
    spec: { forProvider: { manifest: make(value) } },
  });
  const specWrittenAt = (now) => [{ time: now.toISOString(), fieldsV1: { 'f:spec': {} } }];

  it.each([
    ['with', specWrittenAt],
    ['without', () => undefined],
  ])('is found behind an Object that is woken meanwhile, in a snapshot %s managedFields', (_how, fieldsAt) => {
    const { world, setStatus, edit } = single(wrapping(deployment), 1);
    const show = (generation) => {
      const metadata = { generation, managedFields: fieldsAt(world.now) };
      const manifest = { ...deployment(generation), metadata, status: rollout(1, 1) };
      return setStatus({ conditions: ready(generation), atProvider: { manifest } });
    };
    expect(show(1)).toBe('Applied');
    edit(2);
    show(2);
    world.pass(DEADLINE - 60);
    expect([world.settle(), world.stamps('it').woken]).toEqual(['Progressing', expect.any(String)]);
    world.pass(60);
    expect([world.settle(), world.feedback.reason]).toEqual(['Unverified', 'ControllerSilent']);
  });

  it.each([
    ['is found behind an Object where the status is only a default', specWrittenAt, 'ControllerSilent'],
    [
      'is not assumed behind an Object whose snapshot does not say who wrote the status',
      () => undefined,
      'NeverHealthy',
    ],
  ])('%s', (_name, fieldsAt, reason) => {
    const ingress = (className) => ({ apiVersion: 'networking.k8s.io/v1', kind: 'Ingress', spec: { className } });
    const { world, setStatus } = single(wrapping(ingress), 'a');
    const metadata = { generation: 1, managedFields: fieldsAt(world.now) };
    const manifest = { ...ingress('a'), metadata, status: { loadBalancer: {} } };
    expect(setStatus({ conditions: ready(1), atProvider: { manifest } })).toBe('Progressing');
    world.pass(DEADLINE);
    expect([world.settle(), world.feedback.reason]).toEqual(['Unverified', reason]);
  });
});

it('a rollout that leaves the workload healthy is Unverified at the deadline', () => {
  const input = { health: [{ match: { kind: 'Deployment' }, alwaysHealthy: true }] };
  const { world, setStatus, edit } = single(deployment, 1, { input });
  setStatus(rollout(1, 1));
  edit(2);
  expect([setStatus(rollout(2, 2, 1)), world.freshReport('it').reason]).toEqual(['Progressing', 'AwaitingRollout']);
  world.pass(DEADLINE);
  expect([world.settle(), world.feedback.reason]).toEqual(['Unverified', 'StillBusy']);
  expect(setStatus(rollout(2, 2))).toBe('Applied');
});
