import { describe, expect, it } from 'vitest';
import { call } from '../../testbed/simulator/call.ts';
import { PREFIX, World } from '../../testbed/simulator/world.ts';
import { database, databasePipeline, writtenDuring } from './worlds.ts';

const generationOf = (object) => object.live.metadata.generation;

describe.each(['v1', 'v2'])('an edit of a Claim on %s', (core) => {
  it('goes from success to success, and is not applied before the cloud has changed', () => {
    const { world, provider } = database({ core });
    const before = world.feedback.applied;
    world.edit({ size: 'large' });
    const edit = {
      claimGeneration: generationOf(world.claim),
      claimResourceVersion: world.claim.live.metadata.resourceVersion,
    };

    expect(world.settle(provider.reconcile)).toBe('Progressing');
    expect(world.xr.live.status.claimGeneration).toBe(edit.claimGeneration);
    expect(world.feedback).toMatchObject({ observed: edit, applied: before, summary: '1/2 applied, 2/2 healthy' });
    expect(world.freshReport('db')).toMatchObject({ evidence: 'Acknowledged', reason: 'AwaitingProvider' });
    expect(world.xr.condition('Applied')).toMatchObject({ status: 'False', message: 'waiting for db' });

    expect(world.settle(provider.work)).toBe('Applied');
    expect(provider.cloud).toEqual({ size: 'large' });
    expect(world.feedback.applied).toMatchObject({
      ...edit,
      uid: world.claim.live.metadata.uid,
      evidence: 'Confirmed',
    });
    expect(world.stamps('db')).toMatchObject({
      'claim-generation': String(edit.claimGeneration),
      'claim-resource-version': edit.claimResourceVersion,
      'composite-generation': String(generationOf(world.xr)),
    });
  });

  it('changes nothing on a second call, asks only for the Claim, and leaves it unwatched', () => {
    const { world } = database({ core });
    const { version } = world;
    world.pass(3600);
    expect(world.reconcile()).toMatchObject({ ttlSeconds: 60, results: [] });
    expect(world.version).toBe(version);
    expect(world.asked.at(-1).schemas).toEqual({});
    expect(Object.values(world.asked.at(-1).resources)).toEqual([
      { apiVersion: 'example.org/v1', kind: 'Thing', name: 'team/one' },
    ]);
  });
});

describe('while the Claim and the XR differ', () => {
  it('nothing advances when the Claim is ahead', () => {
    const { world } = database();
    const { observed, applied } = world.feedback;
    world.claim.update(({ spec }) => Object.assign(spec, { size: 'large' }));
    expect(world.reconcile().ttlSeconds).toBe(3);
    expect(world.feedback).toMatchObject({ phase: 'Progressing', observed, applied });
    expect(world.feedback.message).toContain('spec.size');
  });

  it('a resource gets no claim stamps when the Claim is behind, and gets them once it has caught up', () => {
    const { world } = database();
    const { claimGeneration } = world.xr.live.status;
    world.edit({ note: 'second' });
    world.reconcile((object) => (object === world.claim ? 1 : 0));
    expect(world.xr.live.status.claimGeneration).toBe(claimGeneration);
    expect(Object.keys(world.stamps('config')).sort()).toEqual([
      'composite-generation',
      'composite-resource-version',
      'digest',
    ]);
    expect(world.settle()).toBe('Applied');
    expect(world.stamps('config')['claim-generation']).toBe(String(claimGeneration + 1));
  });

  it.each([
    ['a field', ({ spec }) => delete spec.note, 'spec.note'],
    ['a nested field', ({ spec }) => delete spec.more.zone, 'spec.more.zone'],
    ['a label', ({ metadata }) => delete metadata.labels.team, 'metadata.labels.team'],
  ])('removing %s counts', (_what, remove, path) => {
    const { world, provider } = database({ spec: { size: 'small', note: 'first', more: { zone: 'a', disk: 1 } } });
    world.claim.update(({ metadata }) => Object.assign(metadata, { labels: { team: 'blue' } }));
    world.settle();
    world.claim.update(remove);
    world.reconcile();
    expect(world.feedback).toMatchObject({ phase: 'Progressing', message: expect.stringContaining(path) });
    world.settle(provider.work);
    expect(world.feedback.applied.claimGeneration).toBe(generationOf(world.claim));
  });

  it("the XR's own keys and the Claim's own do not count", () => {
    const { world } = database();
    world.xr.apply('kubectl', { metadata: { labels: { mine: 'yes' } }, spec: { extra: 1 } });
    world.claim.update(({ spec, metadata }) => {
      spec.compositeDeletePolicy = 'Foreground';
      metadata.annotations = { 'app.kubernetes.io/name': 'one' };
    });
    expect(world.settle()).toBe('Applied');
    expect(world.feedback.applied.claimGeneration).toBe(generationOf(world.claim));
  });

  it('a difference that stays is given its fix, and is polled slowly', () => {
    const { world } = database();
    world.xr.apply('crossplane', { spec: { left: 'over' } });
    expect(world.reconcile().ttlSeconds).toBe(3);
    world.pass(600);
    expect(world.reconcile().ttlSeconds).toBe(10);
    expect(world.feedback.message).toMatch(/spec\.left; .* remove it there/);
  });

  it('a paused Claim is named, even where it still matches', () => {
    const { world } = database();
    world.claim.update(({ metadata }) => Object.assign(metadata, { annotations: { 'crossplane.io/paused': 'true' } }));
    expect(world.settle()).toBe('Paused');
    expect(world.xr.condition('Applied').message).toContain('crossplane.io/paused');
  });
});

describe('intent', () => {
  it.each([true, false])('moves with a label, which raises no generation (Claim: %s)', (hasClaim) => {
    const { world } = database({ hasClaim });
    const before = world.feedback.applied;
    world.top.update(({ metadata }) => Object.assign(metadata, { labels: { team: 'blue' } }));
    const { resourceVersion } = world.top.live.metadata;
    expect(writtenDuring(world, () => world.settle())).toEqual([]);
    const after = world.feedback.applied;
    expect(after.intentDigest).not.toBe(before.intentDigest);
    expect([after.claimGeneration, after.compositeGeneration]).toEqual([
      before.claimGeneration,
      before.compositeGeneration,
    ]);
    expect(after[hasClaim ? 'claimResourceVersion' : 'compositeResourceVersion']).toBe(resourceVersion);
  });

  it.each([true, false])('holds still through a write that changes none of it (Claim: %s)', (hasClaim) => {
    const { world } = database({ hasClaim });
    const before = world.feedback;
    world.top.update(({ metadata }) => Object.assign(metadata, { finalizers: ['example.org/keep'] }));
    world.settle();
    expect(world.feedback).toEqual(before);
  });

  it('holds still through a new Composition revision, whose change is waited for and whose write-back is caught', () => {
    const { world, provider } = database();
    const before = world.feedback.applied;
    world.pipeline = (xr) => databasePipeline({ spec: { ...xr.spec, size: 'huge' } });
    world.xr.update(({ spec }) => Object.assign(spec, { compositionRevisionRef: { name: 'things-2' } }));
    expect(world.reconcile().ttlSeconds).toBe(3);
    expect(world.feedback).toMatchObject({ phase: 'Progressing', applied: before });
    expect(world.settle(provider.work)).toBe('Applied');
    expect(world.feedback.applied).toMatchObject({
      intentDigest: before.intentDigest,
      claimResourceVersion: before.claimResourceVersion,
      claimGeneration: before.claimGeneration + 1,
      compositionRevision: 'things-2',
    });
  });

  it.each([true, false])('of another object, restored from a backup, is forgotten (Claim: %s)', (hasClaim) => {
    const { world: original, provider } = database({ hasClaim });
    for (const size of ['a', 'b', 'c']) original.edit({ size });
    original.settle(provider.work);
    const restored = new World({ hasClaim, version: 900, spec: { size: 'c' }, pipeline: databasePipeline });
    restored.xr.update((xr) => Object.assign(xr, { status: original.xr.live.status }));
    restored.reconcile();
    expect(restored.feedback.applied).toBeUndefined();
    expect(restored.feedback.observed.uid).toBe(restored.top.live.metadata.uid);
    expect(restored.xr.live.status.observedGeneration).toBe(0);
  });
});

describe('finding the Claim', () => {
  const isWatched = (world) => Object.values(world.asked.at(-1).resources).some(({ namespace }) => namespace);

  it.each([
    ['a core that no longer takes cache keys', { ignoresCacheKeys: true }, false],
    ['lookup: Namespaced', { input: { claim: { lookup: 'Namespaced' } } }, false],
    ['lookup: Watch', { input: { claim: { lookup: 'Watch' } } }, true],
  ])('works with %s', (_how, options, watched) => {
    expect(isWatched(database({ core: 'v2', ...options }).world)).toBe(watched);
  });

  it('says so when it is gone', () => {
    const { world } = database();
    const { applied } = world.feedback;
    world.claim = undefined;
    expect(world.settle()).toBe('Progressing');
    expect(world.feedback.applied).toEqual(applied);
    expect(world.xr.condition('FeedbackConfigured')).toMatchObject({ status: 'False', reason: 'ClaimNotFound' });
  });

  it('under render goes by name and namespace, and tells how to supply it', () => {
    const claimRef = { apiVersion: 'example.org/v1', kind: 'Thing', namespace: 'team', name: 'one' };
    const { requirements, conditions } = call({ xr: { spec: { claimRef } }, required: { [`${PREFIX}claim`]: [] } });
    expect(requirements.resources).toEqual({ [`${PREFIX}claim`]: claimRef });
    expect(conditions.FeedbackConfigured.message).toContain('--required-resources');
  });
});

describe('status.observedGeneration', () => {
  it('of a namespaced XR is 0, and then the applied generation', () => {
    const world = new World({
      hasClaim: false,
      namespace: 'team',
      spec: { size: 'small' },
      pipeline: databasePipeline,
    });
    world.settle();
    expect(world.xr.live.status.observedGeneration).toBe(0);

    const { world: applied, provider } = database({ hasClaim: false, namespace: 'team' });
    applied.edit({ size: 'large' });
    applied.settle();
    expect(applied.xr.live.status.observedGeneration).toBe(1);
    applied.settle(provider.work);
    expect(applied.xr.live.status.observedGeneration).toBe(2);
    expect(applied.feedback.applied.compositionRevision).toBe('things-1');
  });
});
