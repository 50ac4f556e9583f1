import { describe, expect, it } from 'vitest';
import { call } from '../../testbed/simulator/call.ts';
import { configMap, managed, Provider } from '../../testbed/simulator/provider.ts';
import { PREFIX, World } from '../../testbed/simulator/world.ts';
import { writtenDuring } from './worlds.ts';

const rule = (name, ...names) => ({ match: { name }, after: names });
const nodeGroup = (forProvider) => ({ ...managed(forProvider), kind: 'NodeGroup' });
const both = (version) => ({ plane: version, nodes: version });
const message = (world) => world.xr.condition('Applied').message;

function accept(world) {
  const annotations = { [`${PREFIX}accept-unverified`]: `${world.top.live.metadata.generation}` };
  world.top.update(({ metadata }) => Object.assign(metadata, { annotations }));
}

const ORDER = [{ match: { kind: 'NodeGroup' }, after: ['plane'] }];
const clusterPipeline = ({ spec }) => ({
  desired: {
    plane: managed({ release: spec.plane, ...spec.more }),
    nodes: { ...nodeGroup({ release: spec.nodes, ...spec.extra }), metadata: { labels: { pool: 'main' } } },
  },
});
const EARLIER = { pipeline: clusterPipeline, input: { order: ORDER, readiness: 'Health' } };
const OWN = {
  pipeline: () => ({}),
  input: {
    order: ORDER,
    resources: [
      { name: 'plane', template: managed({ release: '${xr.spec.plane}' }) },
      { name: 'nodes', template: nodeGroup({ release: '${xr.spec.nodes}' }) },
    ],
  },
};

/** A control plane and its nodes, neither created yet. The cloud refuses the release `bad`, and never shows `userData`. */
function newCluster(options = {}) {
  const world = new World({ spec: both('a'), ...EARLIER, ...options });
  const cloud = { refuses: ({ release }) => release === 'bad', shows: ({ userData: _, ...shown }) => shown };
  const [plane, nodes] = ['plane', 'nodes'].map((name) => new Provider(world, name, cloud));
  /** Settles, with these providers at work, and checks that the nodes are neither written to nor unready. */
  const holds = (...others) => {
    const before = world.resources.nodes.live;
    const phase = world.settle(...others, () => expect(world.response.ready.nodes).toBe(true));
    expect(world.resources.nodes.live).toBe(before);
    expect(world.response.xrReady).toBeUndefined();
    return phase;
  };
  return { world, plane, nodes, holds, asked: () => world.resources.nodes?.live.spec.forProvider.release };
}

function cluster(options = {}) {
  const it = newCluster(options);
  expect(it.world.settle(it.plane.work, it.nodes.work)).toBe('Applied');
  return it;
}

describe.each([
  ['of an earlier step', EARLIER],
  ['of this step', OWN],
  ['of an XR without a Claim, on v2', { core: 'v2', hasClaim: false, listsResources: true, marksSynced: true }],
  ['of an XR without status.feedback', { declared: {} }],
])('the nodes %s', (_, options) => {
  it('are not created until the plane is Applied, and the XR is not Ready without them', () => {
    const { world, plane, nodes } = newCluster(options);
    expect(world.settle(plane.reconcile)).toBe('Progressing');
    expect(Object.keys(world.resources)).toEqual(['plane']);
    expect(world.response.xrReady).toBe(false);
    expect(world.settle(plane.work)).toBe('Progressing');
    expect(Object.keys(world.resources)).toEqual(['plane', 'nodes']);
    expect(world.settle(nodes.work)).toBe('Applied');
  });

  it('are left as they are until the plane is upgraded', () => {
    const { world, plane, nodes, holds, asked } = cluster(options);
    world.edit(both('b'));
    expect(holds(plane.reconcile)).toBe('Progressing');
    expect(world.settle(plane.work)).toBe('Progressing');
    expect(asked()).toBe('b');
    expect(world.settle(nodes.work)).toBe('Applied');
  });

  it('wait for nothing when they alone are edited', () => {
    const { world, asked } = cluster(options);
    world.edit({ nodes: 'b' });
    expect(writtenDuring(world, () => world.reconcile())).toEqual(['nodes']);
    expect(asked()).toBe('b');
  });

  it('wait for a second edit too, and never get the first', () => {
    const { world, plane, nodes, holds } = cluster(options);
    world.edit(both('b'));
    holds(plane.reconcile);
    world.edit(both('c'));
    holds(plane.reconcile);
    plane.finish();
    expect(holds(plane.reconcile)).toBe('Progressing');
    expect(plane.cloud.release).toBe('b');
    expect(world.settle(plane.work, nodes.work)).toBe('Applied');
    const releases = world.resources.nodes.versions.map(({ spec }) => spec.forProvider.release);
    expect([...new Set(releases)]).toEqual(['a', 'c']);
  });

  it('are held by a refusal, until it is mended', () => {
    const { world, plane, nodes, holds } = cluster(options);
    world.edit({ plane: 'bad', nodes: 'b' });
    expect(holds(plane.work)).toBe('Failed');
    expect(message(world)).toContain('refused');
    world.edit({ plane: 'b' });
    expect(holds(plane.reconcile)).toBe('Progressing');
    expect(world.settle(plane.work, nodes.work)).toBe('Applied');
    expect(nodes.cloud.release).toBe('b');
  });

  it('are never written to for an edit that is taken back', () => {
    const { world, plane, holds } = cluster(options);
    world.edit(both('b'));
    holds(plane.reconcile);
    world.edit(both('a'));
    expect(holds()).toBe('Progressing');
    expect(holds(plane.work)).toBe('Applied');
  });

  it('get a deadline of their own when their turn comes', () => {
    const { world, plane, nodes, holds } = cluster(options);
    world.edit(both('b'));
    holds(plane.reconcile);
    world.pass(1500);
    world.settle(plane.work, nodes.reconcile);
    world.pass(1500);
    expect(world.settle()).toBe('Progressing');
    expect(world.settle(nodes.work)).toBe('Applied');
  });

  it.each(['plane', 'nodes', 'xr'])('keep their turn while the cache shows an old %s', (name) => {
    const { world, plane, nodes, asked } = cluster(options);
    const lag = (object) => (object === (world.resources[name] ?? world.xr) ? 9 : 0);
    world.edit(both('b'));
    world.reconcile();
    for (let i = 0; i < 3; i++) {
      world.reconcile(lag);
      plane.reconcile();
      expect(asked()).toBe('a');
    }
    expect(world.settle(plane.work, nodes.work)).toBe('Applied');
  });
});

describe('a resource that waits for its turn', () => {
  it('says what it waits for', () => {
    const { world, holds } = cluster();
    world.edit(both('b'));
    holds();
    expect(world.freshReport('nodes')).toMatchObject({ reason: 'AwaitingTurn', message: 'it is ordered after plane' });
    expect(message(world)).toContain('plane');
  });

  it('keeps a field that the edit removes, and claims none that its provider has added', () => {
    const { world, plane, nodes, holds } = cluster({ spec: { ...both('a'), extra: { disk: 20 } } });
    world.resources.nodes.update(({ spec }) => Object.assign(spec.forProvider, { zone: 'late' }));
    world.settle(nodes.work);
    world.edit({ plane: 'b', extra: {} });
    holds(plane.reconcile);
    expect(world.response.desired.nodes.spec.forProvider).toEqual({ release: 'a', disk: 20 });
    world.settle(plane.work);
    expect(world.resources.nodes.live.spec.forProvider).toEqual({ release: 'a', zone: 'late' });
  });

  it('is held though it was there before the step, and has no stamps', () => {
    const { world, plane, nodes, holds } = newCluster({ installed: false });
    world.settle(plane.work, nodes.work);
    world.installed = true;
    expect(world.settle()).toBe('Applied');
    world.edit(both('b'));
    holds(plane.reconcile);
    expect(world.settle(plane.work, nodes.work)).toBe('Applied');
  });

  it('is held by a function that has restarted, and by an XR that has lost its status', async () => {
    const { world, plane, nodes, holds } = cluster();
    world.edit(both('b'));
    holds(plane.reconcile);
    world.run = (await import('../../testbed/simulator/call.ts?restarted')).call;
    world.xr.writeStatus({});
    expect(holds()).toBe('Progressing');
    expect(world.settle(plane.work, nodes.work)).toBe('Applied');
  });

  it('is not taken back once it has gone out, though the cache hides that and the plane is edited again', () => {
    const { world, plane, asked } = cluster();
    world.edit({ nodes: 'b' });
    world.reconcile();
    world.edit({ plane: 'b' });
    for (let i = 0; i < 3; i++) {
      world.reconcile((object) => (object === world.resources.nodes ? 9 : 0));
      plane.reconcile();
      expect(asked()).toBe('b');
    }
  });

  it('does not lose the proof of its last change', () => {
    const { world, plane, nodes, holds } = cluster();
    world.edit({ extra: { userData: 'x' } });
    expect(world.settle(nodes.work)).toBe('Unverified');
    accept(world);
    expect(world.settle()).toBe('Applied');
    world.edit(both('b'));
    holds(plane.reconcile);
    world.edit({ nodes: 'a' });
    expect(holds(plane.work)).toBe('Applied');
  });

  it('has its drift named all the same, until that is put right', () => {
    const { world, plane, nodes, holds } = cluster();
    nodes.cloud = { release: 'by-hand' };
    nodes.reconcile();
    world.edit({ plane: 'bad', nodes: 'b' });
    expect(holds(plane.work)).toBe('Failed');
    expect(world.report('nodes').drift).toEqual(['release']);
    world.settle(nodes.work);
    expect(world.xr.condition('Drifted').status).toBe('False');
  });

  it('has not drifted while its last change is running', () => {
    const { world, plane, nodes } = cluster();
    world.edit(both('b'));
    world.settle(plane.work, nodes.reconcile);
    world.edit(both('c'));
    world.settle(plane.reconcile, nodes.reconcile);
    expect(world.xr.condition('Drifted')).toBeUndefined();
  });

  it('stays adopted, so that an edit which is taken back does not stamp it', () => {
    const pipeline = ({ spec }) => ({
      desired: {
        plane: managed({ release: spec.plane }),
        nodes: { apiVersion: 'v1', kind: 'Service', spec: { ports: [{ name: spec.nodes }] } },
      },
    });
    const withDefault = (port) => ({ ...port, protocol: 'TCP' });
    const stores = (it) => (it.spec.ports ? { ...it, spec: { ports: it.spec.ports.map(withDefault) } } : it);
    const input = { ...EARLIER.input, order: [rule('nodes', 'plane')] };
    const { world, plane, holds } = newCluster({ installed: false, pipeline, stores, input });
    world.settle(plane.work);
    world.installed = true;
    expect(world.settle()).toBe('Applied');
    world.edit(both('b'));
    holds(plane.reconcile);
    world.edit(both('a'));
    expect(holds(plane.work)).toBe('Applied');
  });

  it('leaves a Ready XR so, even if it does not exist yet', () => {
    const pipeline = (xr) => ({
      desired: { ...clusterPipeline(xr).desired, ...(xr.spec.spare && { spare: nodeGroup({}) }) },
      ready: xr.spec.spare && { spare: false },
    });
    const { world, plane, holds } = cluster({ pipeline });
    world.xr.setCondition({ type: 'Ready', status: 'True' });
    world.edit({ plane: 'b', spare: true });
    holds(plane.reconcile);
    expect(world.response.ready).toEqual({ plane: true, nodes: true });
  });

  it('is not deleted for a successor of another kind', () => {
    const pipeline = (xr) => {
      const { desired } = clusterPipeline(xr);
      return { desired: { ...desired, nodes: { ...desired.nodes, kind: xr.spec.kind ?? 'NodeGroup' } } };
    };
    const { world, plane, holds } = cluster({
      pipeline,
      input: { ...EARLIER.input, order: [rule('nodes', 'plane')] },
    });
    world.edit({ plane: 'b', kind: 'NodePool' });
    expect(holds(plane.reconcile)).toBe('Progressing');
    plane.work();
    expect(world.reconcile().desired.nodes.kind).toBe('NodePool');
  });

  it('is removed without waiting', () => {
    const pipeline = (xr) => {
      const { plane, nodes } = clusterPipeline(xr).desired;
      return { desired: xr.spec.nodes ? { plane, nodes } : { plane } };
    };
    const { world } = cluster({ pipeline });
    world.edit({ plane: 'b', nodes: '' });
    world.reconcile();
    expect(Object.keys(world.resources)).toEqual(['plane']);
  });
});

describe('a plane that is not Applied', () => {
  it('holds the nodes while it is Failed, whatever a person accepts', () => {
    const { world, plane, holds } = cluster();
    world.edit({ plane: 'bad', nodes: 'b' });
    holds(plane.work);
    accept(world);
    expect(holds()).toBe('Failed');
    expect(world.report('nodes').message).toContain('ordered after plane, which is Failed');
  });

  function unverified() {
    const it = cluster();
    it.world.edit({ more: { userData: 'x' }, nodes: 'b' });
    expect(it.holds(it.plane.work)).toBe('Unverified');
    return it;
  }

  it('holds them while it is Unverified, until a person accepts that', () => {
    const { world, nodes } = unverified();
    expect(world.report('nodes').message).toContain('ordered after plane, which is Unverified');
    expect(message(world)).toContain('accept-unverified');
    accept(world);
    expect(world.settle(nodes.work)).toBe('Applied');
    expect(nodes.cloud.release).toBe('b');
  });

  it.each([
    ['is kept though its when is false', { when: '${xr.spec.nodes == "a"}' }],
    [
      'awaits a value that never comes',
      { template: managed({ release: '${xr.spec.nodes == "a" ? "a" : observed.nodes.status.atProvider.next}' }) },
    ],
  ])('lets them go once a person accepts that it %s', (_, fields) => {
    const [first, second] = OWN.input.resources;
    const input = { order: ORDER, resources: [{ ...first, ...fields }, second] };
    const { world, nodes, asked } = cluster({ ...OWN, input });
    world.edit({ nodes: 'b' });
    world.settle();
    world.pass(7200);
    expect([world.settle(), asked()]).toEqual(['Unverified', 'a']);
    accept(world);
    world.settle(nodes.work);
    expect(nodes.cloud.release).toBe('b');
  });

  it('does not let them slip out with an edit that comes after the deadline', () => {
    const { world, nodes, holds } = unverified();
    world.pass(7200);
    world.edit({ unrelated: true });
    expect(holds()).toBe('Unverified');
    expect(message(world)).toContain('ordered after plane, which is Unverified');
    accept(world);
    expect(world.settle(nodes.work)).toBe('Applied');
    expect(nodes.cloud.release).toBe('b');
  });

  it('ends their wait at its own deadline', () => {
    const { world, plane, holds } = cluster();
    world.edit(both('b'));
    holds(plane.reconcile);
    world.pass(1900);
    expect(holds()).toBe('Unverified');
    expect(world.report('nodes').reason).toBe('TurnNotReached');
  });

  it('holds them across a resource that the edit does not change', () => {
    const pipeline = (xr) => ({ desired: { ...clusterPipeline(xr).desired, addon: configMap({}) } });
    const order = [rule('addon', 'plane'), rule('nodes', 'addon')];
    const { world, plane, holds } = cluster({ pipeline, input: { ...EARLIER.input, order } });
    world.edit(both('b'));
    expect(holds(plane.reconcile)).toBe('Progressing');
  });

  describe('because it fails for want of another resource', () => {
    function wanting(order) {
      const key = { ...managed({}, {}, { name: 'key' }), kind: 'Key' };
      const pipeline = ({ spec }) => ({
        desired: { key, plane: managed({ keyRef: { name: 'key' }, release: spec.plane }), nodes: nodeGroup({}) },
      });
      const { world, plane } = newCluster({ spec: { plane: 'bad' }, pipeline, input: { order } });
      return { world, phase: world.settle(plane.work) };
    }

    it('only delays them while that one is starting', () => {
      const { world, phase } = wanting(ORDER);
      expect(phase).toBe('Progressing');
      expect(world.freshReport('nodes').reason).toBe('AwaitingTurn');
    });

    it('is Failed if that one is ordered after it, where each would wait for the other for ever', () => {
      expect(wanting([rule('key', 'plane')]).phase).toBe('Failed');
    });
  });
});

describe.each(['db-*', '*-eu', 'db-eu', 'd*u'])('%s, ahead of the nodes, may be an item of a list', (glob) => {
  function listing(forEach) {
    const resources = [...OWN.input.resources, { name: 'db-${item}', forEach, template: configMap({}) }];
    const { world } = newCluster({ ...OWN, input: { order: [rule('nodes', glob)], resources } });
    world.settle();
    expect(world.xr.condition('FeedbackConfigured').status).toBe('True');
    return world;
  }

  it('that is not known yet, which holds them', () => {
    expect(listing('${observed.plane.status.atProvider.regions}').report('nodes').reason).toBe('AwaitingTurn');
  });

  it('that is empty, which does not', () => {
    expect(listing('${[]}').resources).toHaveProperty('nodes');
  });
});

describe('a mistake in the order', () => {
  it.each([
    ['a circle', [rule('nodes', 'plane'), rule('plane', 'nodes')], /circle: (nodes after plane|plane after nodes)/],
    ['a resource after itself', [rule('nodes', 'nodes')], /circle: nodes after nodes/],
    ['an unknown name', [rule('nodes', 'plane', 'plain')], /order\[0\]\.after names plain/],
    ['a pattern that nothing fits', [rule('nodes', 'db-*')], /names db-\*/],
  ])('is named, and lets no change out: %s', (_, order, words) => {
    const { world, plane, nodes, holds } = cluster();
    world.input = { ...world.input, order };
    expect(holds()).toBe('Applied');
    expect(world.xr.condition('FeedbackConfigured')).toMatchObject({ status: 'False', reason: 'InvalidOrder' });
    world.edit(both('b'));
    expect(holds(plane.work)).toBe('Failed');
    expect(message(world)).toMatch(words);
    world.input = EARLIER.input;
    expect(world.settle(plane.work, nodes.work)).toBe('Applied');
  });

  it.each([
    ['a pattern that also fits the resource itself', { order: [rule('nodes', '*')] }],
    [
      'a resource whose when is false',
      { order: [rule('nodes', 'spare')], resources: [{ name: 'spare', when: false, template: configMap({}) }] },
    ],
  ])('is not %s', (_, input) => {
    expect(cluster({ input }).world.xr.condition('FeedbackConfigured').status).toBe('True');
  });
});

const deployment = (pod, annotations = undefined) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  spec: { replicas: 1, template: { metadata: { annotations }, spec: pod } },
});

/** An app that the Input composes. The test stands in for Kubernetes' controllers. */
function application(spec, input) {
  const stores = ({ stringData, ...object }) =>
    stringData ? { ...object, data: { level: btoa(stringData.level) } } : object;
  const world = new World({
    core: 'v2',
    hasClaim: false,
    namespace: 'team',
    spec,
    pipeline: () => ({}),
    input,
    stores,
  });
  const rollOut = () => {
    const { app } = world.resources;
    const counts = { replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1 };
    const conditions = [{ type: 'Available', status: 'True' }];
    app?.writeStatus({ observedGeneration: app.live.metadata.generation, conditions, ...counts });
  };
  return { world, rollOut, template: () => world.resources.app?.live.spec.template };
}

describe('a Job that is named after the image, ahead of its Deployment', () => {
  const pod = { containers: [{ name: 'main', image: '${xr.spec.image}' }] };
  const job = { apiVersion: 'batch/v1', kind: 'Job', spec: { template: { spec: pod } } };
  const resources = [
    { name: 'migrate-${xr.spec.image}', template: job },
    { name: 'app', template: deployment(pod) },
  ];

  function migrated() {
    const { world, rollOut, template } = application({ image: 'v1' }, { order: [rule('app', 'migrate-*')], resources });
    const end = (image, type, more = {}) => {
      world.resources[`migrate-${image}`].writeStatus({ conditions: [{ type, status: 'True', ...more }] });
      return world.settle(rollOut);
    };
    const image = () => template()?.spec.containers[0].image;
    expect([world.settle(), image()]).toEqual(['Progressing', undefined]);
    expect(end('v1', 'Complete')).toBe('Applied');
    return { world, end, image };
  }

  it('runs to its end before the image changes, though the last Job is complete', () => {
    const { world, end, image } = migrated();
    world.edit({ image: 'v2' });
    expect([world.settle(), image()]).toEqual(['Progressing', 'v1']);
    expect(Object.keys(world.resources).sort()).toEqual(['app', 'migrate-v2']);
    expect([end('v2', 'Complete'), image()]).toEqual(['Applied', 'v2']);
  });

  it('leaves the old image running if it fails, with the cause on the XR, and the next image mends that', () => {
    const { world, end, image } = migrated();
    world.edit({ image: 'v2' });
    world.settle();
    expect([end('v2', 'Failed', { message: 'column exists' }), image()]).toEqual(['Failed', 'v1']);
    expect(message(world)).toMatch(/migrate-v2.*column exists/);
    world.edit({ image: 'v3' });
    expect([world.settle(), image()]).toEqual(['Progressing', 'v1']);
    expect([end('v3', 'Complete'), image()]).toEqual(['Applied', 'v3']);
  });
});

describe('data that waits for a database', () => {
  const metadata = { name: 'settings' };
  const data = { level: '${xr.spec.level}' };
  const SECRET = { apiVersion: 'v1', kind: 'Secret', metadata, stringData: data };
  const CHECKSUM = { checksum: '${checksum(desired.settings)}' };
  const withEnv = (ref) => ({ containers: [{ name: 'main', envFrom: [{ [ref]: metadata }] }] });
  const MOUNTING = {
    containers: [{ name: 'main', volumeMounts: [{ name: 'files' }] }],
    volumes: [{ name: 'files', configMap: metadata }],
  };

  function configured(source, pod) {
    const resources = [
      { name: 'db', template: managed({ size: '${xr.spec.size}' }) },
      { name: 'settings', template: source },
      { name: 'app', template: deployment(pod, CHECKSUM) },
    ];
    const it = application({ size: 's', level: 'first-value' }, { order: [rule('settings', 'db')], resources });
    const db = new Provider(it.world, 'db');
    expect(it.world.settle(db.work, it.rollOut)).toBe('Applied');
    it.world.edit({ size: 'l', level: 'second-value' });
    return { db, ...it };
  }

  it.each([
    ['a ConfigMap in the environment', configMap(data, metadata), withEnv('configMapRef')],
    ['a mounted ConfigMap', configMap(data, metadata), MOUNTING],
    ['a Secret', SECRET, withEnv('secretRef')],
  ])('holds the pods that have its checksum, which then roll once, after it: %s', (_, source, pod) => {
    const { world, db, rollOut } = configured(source, pod);
    expect(writtenDuring(world, () => expect(world.settle(db.reconcile)).toBe('Progressing'))).toEqual(['db']);
    db.work();
    expect(writtenDuring(world, () => world.reconcile())).toEqual(['settings']);
    expect(world.settle(rollOut)).toBe('Applied');
    expect(world.resources.app.live.metadata.generation).toBe(2);
  });

  it('is told nowhere while a Secret is held', () => {
    const { world, db } = configured(SECRET, withEnv('secretRef'));
    world.settle(db.reconcile);
    const told = JSON.stringify([world.xr.live.status, world.response.results, world.stamps('settings')]);
    for (const value of ['first-value', 'second-value'])
      for (const form of [value, btoa(value)]) expect(told).not.toContain(form);
  });

  it('cannot wait for the pods that have its checksum', () => {
    const { world } = configured(configMap(data, metadata), MOUNTING);
    world.input = { ...world.input, order: [rule('settings', 'app')] };
    expect(world.settle()).toBe('Failed');
    expect(message(world)).toContain('as app has to wait for the data that it reads');
  });
});

describe.each([
  ['two halves', (i) => `${i % 2 ? 'late' : 'early'}-${i}`, () => [rule('late-*', 'early-*')], 500],
  ['a circle of two halves', (i) => `${i % 2}-${i}`, () => [rule('0-*', '1-*'), rule('1-*', '0-*')], 0],
  ['a circle of all with all', (i) => `any-${i}`, () => [rule('*', '*')], 0],
  [
    'one chain',
    (i) => `link-${i}`,
    (count) => Array.from({ length: count - 1 }, (_, i) => rule(`link-${i}`, `link-${i + 1}`)),
    1,
  ],
])('1,000 resources in %s', (_, nameOf, orderOf, first) => {
  /** The work is counted in look-ups, which are the same on every machine. */
  function create(count) {
    const desired = Object.fromEntries(Array.from({ length: count }, (_, i) => [nameOf(i), configMap({})]));
    const xr = new World({ hasClaim: false, spec: {} }).xr.live;
    const { get } = Map.prototype;
    let lookups = 0;
    Map.prototype.get = function (key) {
      lookups++;
      return get.call(this, key);
    };
    try {
      return { sent: Object.keys(call({ xr, desired, input: { order: orderOf(count) } }).desired), lookups };
    } finally {
      Map.prototype.get = get;
    }
  }

  it('are ordered at a cost that grows with their number', () => {
    const [few, many] = [create(250), create(1000)];
    expect(many.sent).toHaveLength(first);
    expect(many.lookups / few.lookups).toBeLessThan(5);
  });
});
