import { describe, expect, it } from 'vitest';
import { call } from '../../testbed/simulator/call.ts';
import { configMap, managed, Provider } from '../../testbed/simulator/provider.ts';
import { timestampOf } from '../../testbed/simulator/stored-object.ts';
import { World } from '../../testbed/simulator/world.ts';
import { database, ready, single } from '../chain/worlds.ts';

const NO_STATUS = { declared: {}, marksSynced: true, core: 'v2' };

/** An XR with three managed resources, the first call of whose edit has been made. */
function editOfThree(options = {}) {
  const names = ['a', 'b', 'c'];
  const pipeline = ({ spec }) => ({ desired: Object.fromEntries(names.map((it) => [it, managed({ ...spec.all })])) });
  const world = new World({ hasClaim: false, spec: { all: { size: 'small' } }, pipeline, ...options });
  const providers = names.map((name) => new Provider(world, name));
  expect(world.settle(...providers.map(({ work }) => work))).toBe('Applied');
  world.pass(60);
  world.edit({ all: { size: 'large' } });
  world.reconcile();
  return { world, providers };
}

function finish(provider) {
  provider.reconcile();
  provider.work();
}

/** How often the XR is written by a call after each of these seconds. */
function writesAfter(world, ...seconds) {
  const before = world.xr.versions.length;
  for (const pause of seconds) {
    world.pass(pause);
    world.reconcile();
  }
  return world.xr.versions.length - before;
}

const reportedError = (world, name, message) =>
  world.resources[name].setCondition({
    type: 'Synced',
    status: 'False',
    reason: 'ReconcileError',
    message,
    observedGeneration: world.resources[name].live.metadata.generation,
  });

describe('while an edit stays Progressing', () => {
  it('the details are refreshed after ten seconds, and the conditions hold still', () => {
    const { world, providers } = editOfThree();
    const { conditions } = world.xr.live.status;
    finish(providers[0]);
    expect(writesAfter(world, 1, 8)).toBe(0);
    expect(writesAfter(world, 1)).toBe(1);
    expect(world.feedback).toMatchObject({ phase: 'Progressing', message: 'waiting for b and c' });

    finish(providers[1]);
    expect(writesAfter(world, 9)).toBe(0);
    expect(writesAfter(world, 1)).toBe(1);
    expect(world.report('b').phase).toBe('Applied');
    expect(world.xr.live.status.conditions).toEqual(conditions);
  });

  it('a time that lies far ahead puts nothing off', () => {
    const { world, providers } = editOfThree();
    finish(providers[0]);
    expect(writesAfter(world, -3600)).toBe(1);
  });

  it('the XR is not written for the passing of time', () => {
    const { world } = editOfThree();
    writesAfter(world, 10);
    expect(writesAfter(world, 10, 10, 60)).toBe(0);
    expect(world.response.ttlSeconds).toBe(10);
  });

  it('the conditions of an XR without status.feedback are refreshed after ten seconds', () => {
    const { world, providers } = editOfThree(NO_STATUS);
    finish(providers[0]);
    expect(writesAfter(world, 1, 8)).toBe(0);
    expect(writesAfter(world, 1)).toBeGreaterThan(0);
    expect(world.xr.condition('Applied').message).toMatch(/^b and c: /);

    finish(providers[1]);
    expect(writesAfter(world, 9)).toBe(0);
    writesAfter(world, 1);
    expect(world.xr.condition('Applied').message).toMatch(/^c: /);
  });
});

describe.each([
  ['with', {}],
  ['without', NO_STATUS],
])('%s status.feedback, the next call reports', (_, options) => {
  const said = (world) => world.feedback?.message ?? world.xr.condition('Applied').message;

  it('a phase', () => {
    const { world, providers } = editOfThree(options);
    providers.forEach(finish);
    world.reconcile();
    expect(world.xr.condition('Applied').status).toBe('True');
    expect(said(world)).toContain('is applied');
  });

  it('a failure', () => {
    const { world, providers } = editOfThree(options);
    providers[0].refuses = () => 'no such size';
    finish(providers[0]);
    world.reconcile();
    expect(world.xr.condition('Applied')).toMatchObject({
      reason: 'Failed',
      message: expect.stringContaining('no such size'),
    });
  });

  it('an error that may pass', () => {
    const { world } = editOfThree(options);
    reportedError(world, 'b', 'observe failed: ThrottlingException: Rate exceeded');
    world.reconcile();
    expect(world.xr.condition('Applied').reason).toBe('Progressing');
    expect(said(world)).toContain('ThrottlingException');
  });

  it('what it has sent anew, so that a stale cache cannot hide the write', () => {
    const { world } = editOfThree(options);
    const notes = () => world.feedback?.memory ?? JSON.parse(world.xr.condition('FeedbackMemory').message);
    const { sent } = notes();
    const { pipeline } = world;
    world.pipeline = (xr) => ({ desired: { ...pipeline(xr).desired, a: managed({ size: 'huge' }) } });
    world.reconcile();
    expect(notes().sent.a).toEqual(expect.any(String));
    expect(notes().sent.a).not.toBe(sent.a);
  });
});

it('a further edit is reported at once, even if it changes no resource', () => {
  const { world } = editOfThree();
  world.edit({ unused: true });
  world.reconcile();
  expect(world.feedback.observed.compositeGeneration).toBe(world.xr.live.metadata.generation);
});

describe('failing', () => {
  function refused() {
    const { world, provider } = database({ rejects: ({ spec }) => spec?.forProvider.size.startsWith('bad') });
    world.edit({ size: 'bad' });
    expect(world.settle(provider.work)).toBe('Failed');
    return { world, provider };
  }

  /** Calls only when the TTL says so. Gives the seconds from the failure to the flag. */
  function secondsUntilFailing(world) {
    const since = Date.parse(world.report('db').lastTransitionTime);
    for (let calls = 0; calls < 10 && !world.feedback.failing; calls++) writesAfter(world, world.response.ttlSeconds);
    expect(world.feedback.failing).toBe(true);
    return (world.now.getTime() - since) / 1000;
  }

  it('comes with the first TTL after 30 seconds, and is written once', () => {
    const { world } = refused();
    const seconds = secondsUntilFailing(world);
    expect(seconds).toBeGreaterThanOrEqual(30);
    expect(seconds).toBeLessThanOrEqual(40);
    expect(writesAfter(world, 10, 60, 600)).toBe(0);
  });

  it.each([{ size: 'bad too' }, { note: 'elsewhere' }])('starts again with the edit %o', (fields) => {
    const { world, provider } = refused();
    secondsUntilFailing(world);
    const edited = world.now.getTime();
    world.edit(fields);
    world.reconcile();
    expect(world.feedback.failing).toBe(false);
    expect(world.settle(provider.work)).toBe('Failed');
    secondsUntilFailing(world);
    expect(world.now.getTime() - edited).toBeGreaterThanOrEqual(30_000);
  });

  it('goes with the failure', () => {
    const { world, provider } = refused();
    secondsUntilFailing(world);
    world.edit({ size: 'large' });
    expect(world.settle(provider.work)).toBe('Applied');
    expect(world.feedback.failing).toBe(false);
  });
});

describe('changed', () => {
  it('has the paths that the edit set or removed, and no value', () => {
    const { world, provider } = database({ spec: { size: 'small', note: 'first', more: { zone: 'north', tags: {} } } });
    world.edit({ size: 'enormous', more: { tags: { team: 'payments' } } });
    world.settle(provider.work);
    const { changed } = world.freshReport('db');
    expect(changed.paths).toEqual(['spec.forProvider.size', 'spec.forProvider.tags.team', 'spec.forProvider.zone']);
    expect(JSON.stringify(changed)).not.toMatch(/enormous|payments|north/);
    expect(world.report('config').changed).toBeUndefined();
  });

  it("has a Secret's keys, and nothing of their values", () => {
    const secret = (data) => ({ apiVersion: 'v1', kind: 'Secret', data });
    const [user, before, after] = ['application', 'the-old-password', 'the-new-password'].map((it) => btoa(it));
    const { world, edit } = single(secret, { user, password: before, token: before });
    expect(edit({ user, password: after })).toBe('Applied');
    expect(world.report('it').changed.paths).toEqual(['data.password', 'data.token']);
    for (const text of [before, after, 'the-new-password']) expect(JSON.stringify(world.feedback)).not.toContain(text);
  });

  it('says how long each took, though the report of it was put off', () => {
    const { world, providers } = editOfThree();
    const since = timestampOf(world.now);
    for (const provider of providers) {
      world.pass(3);
      finish(provider);
      world.reconcile();
    }
    const changed = (took) => ({ paths: ['spec.forProvider.size'], since, took });
    expect(world.feedback.resources.map((it) => it.changed)).toEqual([3, 6, 9].map(changed));
  });

  it('has a resource that is created while reports are put off', () => {
    const { world, providers } = editOfThree();
    const { pipeline } = world;
    world.pipeline = (xr) => ({ desired: { ...pipeline(xr).desired, late: configMap({ key: 'value' }) } });
    expect(writesAfter(world, 2)).toBe(0);
    const since = timestampOf(world.now);
    providers.forEach(finish);
    world.settle();
    expect(world.report('late').changed).toEqual({ paths: [], since, took: 0 });
  });

  it('costs no write of its own, and is forgotten at the next edit', () => {
    const { world, provider } = database();
    const stored = new Set([JSON.stringify(world.feedback)]);
    world.onWrite = () => stored.add(JSON.stringify(world.feedback));
    world.edit({ size: 'large' });
    world.settle(provider.work);
    expect(world.report('db').changed.took).toBeGreaterThan(0);
    world.resources.db.setCondition({ ...ready()[0], type: 'Other' });
    expect(writesAfter(world, 10, 60, 3600)).toBe(0);
    expect([...stored].map((it) => JSON.parse(it).phase)).toEqual(['Applied', 'Progressing', 'Applied']);

    world.edit({ note: 'second' });
    world.settle(provider.work);
    expect(world.feedback.resources.map((it) => it.changed?.paths)).toEqual([['data.note'], undefined]);
  });
});

it("a call between Crossplane's two writes of the XR gives the version that it saw, and no other call does", () => {
  const xr = structuredClone(database().world.xr.live);
  const versionSent = () => call({ xr: structuredClone(xr) }).desiredXr.metadata?.resourceVersion;
  expect(versionSent()).toBeUndefined();
  xr.status.conditions.find(({ type }) => type === 'Applied').reason = 'Progressing';
  expect(versionSent()).toBe(xr.metadata.resourceVersion);
});
