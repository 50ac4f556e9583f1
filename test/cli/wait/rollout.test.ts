import { describe, expect, test } from 'vitest';
import { sendStatus, startApiServer } from '../support/api-server.ts';
import { composition, member, revision } from '../support/fleet.ts';
import { API_VERSION, reporting, resource, xr } from '../support/objects.ts';
import { run, start } from '../support/run.ts';

const ON_17 = [composition(17), revision(16, 1), revision(17, 2)];
const selecting = (channel) => ({ spec: { compositionRevisionSelector: { matchLabels: { channel } } } });

async function look(target, objects, ...flags) {
  const { code, all } = await run(['wait', target, '--timeout=0', ...flags], await startApiServer(...objects.flat()));
  return [code, all];
}

describe.each(['composition/databases', 'database/orders', 'xdatabase/orders-x7'])('wait %s', (target) => {
  test("is not early at any step from the Composition's edit to the cloud", async () => {
    const server = await startApiServer(composition(17), revision(16, 1), ...member('orders', 16));
    const wait = start(['wait', target], server);
    await wait.says('has not made a revision');
    server.put(revision(17, 2));
    await wait.says('from revision databases-16 to databases-17');
    server.put(...member('orders', 17, 'Applied', { seen: 16 }));
    await wait.says('has not reported');
    server.put(...member('orders', 17, 'Progressing'));
    await wait.says('atProvider.size');
    server.put(...member('orders', 17));
    expect((await wait.result).code).toBe(0);
  });

  const annotated = (note) => ({ annotations: { note } });
  const promoted = {
    labels: { channel: 'stable' },
    managedFields: [{ fieldsV1: { 'f:metadata': { 'f:labels': { 'f:channel': {} } } } }],
  };
  test.each([
    [
      'an edit is reverted, and its old revision has no new number yet',
      [composition(16), revision(16, 1), revision(17, 2)],
      2,
    ],
    ['the old revision has its new number', [composition(16), revision(16, 3), revision(17, 2)], 2],
    ['only a label is new', [composition(17, { labels: { channel: 'stable' } }), revision(17, 2)], 2],
    ['only an annotation is new', [composition(17, annotated('b')), revision(17, 2, annotated('a'))], 2],
    ['the Composition was made anew', [composition(17, { uid: 'new' }), revision(17, 2)], 2],
    ['Crossplane copies no annotations', [composition(17, annotated('b')), revision(17, 2)], 0],
    [
      'a webhook has marked the revision',
      [composition(17), revision(17, 2, { labels: { a: 'b' }, ...annotated('a') })],
      0,
    ],
    ['the revision was promoted', [composition(17, { labels: { channel: 'staging' } }), revision(17, 2, promoted)], 0],
  ])('where %s', async (_, objects, code) => {
    expect((await look(target, [objects, member('orders', 17)]))[0]).toBe(code);
  });

  test('does not take a failure on the old revision for one of the new', async () => {
    expect(await look(target, [ON_17, member('orders', 16, 'Failed')], '--fail-after=0')).toEqual([
      2,
      expect.stringContaining('So far it is Failed: instance: quota exceeded'),
    ]);
  });

  test.each([
    ['the Manual policy', { spec: { compositionUpdatePolicy: 'Manual' } }],
    ['a selector that the new revision does not match', selecting('stable')],
  ])('does not wait for an XR that is pinned by %s', async (_, options) => {
    const objects = [composition(17), revision(16, 1, { labels: { channel: 'stable' } }), revision(17, 2)];
    expect((await look(target, [objects, member('orders', 16, 'Applied', options)]))[0]).toBe(0);
  });
});

describe('wait composition/NAME', () => {
  const rollout = (objects, ...flags) => look('composition/databases', [ON_17, ...objects], ...flags);
  const pinned = member('old', 16, 'Failed', { spec: { compositionUpdatePolicy: 'Manual' } });

  test('counts as XRs are applied, and includes one that is made meanwhile', async () => {
    const server = await startApiServer(...ON_17, ...member('a', 17), ...member('b', 16), ...pinned);
    const wait = start(['wait', 'comp/databases'], server);
    await wait.says('1/2 XRs applied on revision 2 (databases-17), and 1 pinned');
    server.put(...member('c', 17, 'Progressing'), ...member('b', 17));
    await wait.says('2/3 XRs applied');
    server.remove(...member('c', 17));
    expect(await wait.result).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('✓ composition/databases: 2/2 XRs'),
    });
  });

  const other = member('other', 16, 'Failed', { spec: { compositionRef: { name: 'caches' } } });
  const leaving = xr({ deletionTimestamp: '2026-01-01T00:00:00Z' }, { compositionRef: { name: 'databases' } });
  test.each([
    ['a refused Claim', member('b', 17, 'Failed'), 1, 'database/b in shop: Failed: instance: quota exceeded'],
    ['a slow Claim', member('b', 17, 'Progressing'), 2, 'database/b in shop: Progressing: instance: atProvider.size'],
    ['an unverified Claim', member('b', 17, 'Unverified'), 3, 'database/b in shop: Unverified'],
    ['an XR that has yet to choose a Composition', xr(), 2, 'xdatabase/orders-x7: Pending'],
    ['an XR of another Composition', other, 0, '1/1 XR applied'],
    ['an XR that is being deleted', leaving, 0, '1/1 XR applied'],
  ])('with %s', async (_, objects, code, words) => {
    expect(await rollout([member('a', 17), objects])).toEqual([code, expect.stringContaining(words)]);
  });

  test('says so when no XR follows it', async () => {
    expect(await rollout([pinned])).toEqual([
      0,
      expect.stringContaining('no XR follows revision 2 (databases-17), and 1 pinned'),
    ]);
  });

  test('lists the counts and every blocker in JSON, the worst first', async () => {
    const slow = Array.from({ length: 30 }, (_, index) => member(`slow-${index}`, 17, 'Progressing'));
    const server = await startApiServer(...ON_17, ...slow.flat(), ...member('bad', 17, 'Failed'), ...pinned);
    const { stdout } = await run(['wait', 'composition/databases', '--timeout=0', '-o', 'json'], server);
    const [{ rollout, blockers }] = JSON.parse(stdout).objects;
    expect(rollout).toEqual({ revision: 'databases-17', total: 31, applied: 0, pinned: 1 });
    expect(blockers).toHaveLength(31);
    expect(blockers[0]).toMatchObject({ label: 'database/bad in shop', state: 'Failed' });
  });

  test('lists again when a page has expired', async () => {
    const xrs = Array.from({ length: 501 }, (_, index) => member(`db-${index}`, 17)[1]);
    const server = await startApiServer(...ON_17, ...xrs);
    let pages = 0;
    server.intercept = ({ url }, response) =>
      url.includes('continue=') && ++pages === 1 && sendStatus(response, 410, 'Expired', 'too old');
    const result = await run(['wait', 'composition/databases'], server);
    expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining('501/501') });
  });

  test('shares one list among the Compositions of a kind, and counts the XRs of each apart', async () => {
    const caches = [
      composition(16, { name: 'caches' }),
      revision(16, 1, { name: 'caches-16', labels: { 'crossplane.io/composition-name': 'caches' } }),
      ...member('cache', 16, 'Progressing', {
        spec: { compositionRef: { name: 'caches' }, compositionRevisionRef: { name: 'caches-16' } },
      }),
    ];
    const server = await startApiServer(...ON_17, ...member('a', 17), ...caches);
    const { stdout } = await run(['wait', 'composition', 'databases', 'caches', '--timeout=0', '-o', 'json'], server);
    expect(JSON.parse(stdout).objects.map(({ rollout }) => `${rollout.applied}/${rollout.total}`)).toEqual([
      '1/1',
      '0/1',
    ]);
    expect(server.requests.filter(({ url }) => url.includes('/xdatabases?limit'))).toHaveLength(1);
  });

  test.each(['xdatabases', 'compositionrevisions'])('is an error for a user who may not list %s', async (closed) => {
    const server = await startApiServer(...ON_17, ...member('a', 16));
    server.may = (_, plural) => plural !== closed;
    const result = await run(['wait', 'composition/databases'], server);
    expect(result).toMatchObject({ code: 4, stderr: expect.stringContaining(`${closed} is forbidden`) });
  });
});

describe('wait on a Claim', () => {
  test('finds the new revision for a user who may not read the XR', async () => {
    const server = await startApiServer(...ON_17, ...member('orders', 16));
    server.may = (_, plural) => plural !== 'xdatabases';
    expect((await run(['wait', 'db/orders', '--timeout=0'], server)).code).toBe(2);
  });

  test('finds the new revision for a user who may get but not list', async () => {
    const server = await startApiServer(...ON_17, ...member('orders', 16));
    server.may = (verb) => verb === 'get';
    const wait = start(['wait', 'db/orders'], server);
    await wait.says('has not moved the XR to a revision from the last edit');
    server.put(...member('orders', 17));
    expect(await wait.result).toMatchObject({ code: 0, stdout: expect.not.stringContaining('not checked') });
  });

  test('does not guess what a selector chooses, for a user who may get but not list', async () => {
    const stable = { labels: { channel: 'stable' } };
    const objects = [composition(17, stable), revision(16, 1, stable), revision(17, 2)];
    const server = await startApiServer(...objects, ...member('orders', 16, 'Applied', selecting('stable')));
    server.may = (verb) => verb === 'get';
    expect(await run(['wait', 'db/orders', '--timeout=0'], server)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('is not checked for'),
    });
  });

  test('says that it cannot look for one, to a user who may read only Claims', async () => {
    const server = await startApiServer(...ON_17, ...member('orders', 16));
    server.may = (_, plural) => plural === 'databases';
    expect(await run(['wait', 'db/orders'], server)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('you may not list CompositionRevisions'),
    });
  });

  test('for a named generation does not wait for later revisions', async () => {
    expect((await look('db/orders', [ON_17, member('orders', 16)], '--generation=16'))[0]).toBe(0);
  });
});

test('wait on an XR is not early while an XR nested in it has yet to apply a new revision', async () => {
  function nested(engine, phase) {
    const machinery = {
      compositionRef: { name: 'databases' },
      compositionRevisionRef: { name: `databases-${engine}` },
    };
    const inner = (generation) => xr({ name: 'inner-x7', uid: 'inner', generation }, machinery);
    const applied = phase === 'Applied' ? engine : 16;
    const object = reporting(inner(engine), phase, { applied: inner(applied) });
    object.status.feedback.applied.compositionRevision = `databases-${applied}`;
    return object;
  }
  const ref = { apiVersion: API_VERSION, kind: 'XDatabase', name: 'inner-x7' };
  const outer = reporting(xr(), 'Applied', { resources: [resource('inner', 'Applied', { ref })] });
  const server = await startApiServer(...ON_17, outer, nested(16, 'Applied'));
  const wait = start(['wait', 'xdatabase/orders-x7'], server);
  await wait.says('xdatabase/inner-x7: Crossplane has not moved the XR');
  server.put(nested(17, 'Progressing'));
  await wait.says('xdatabase/inner-x7: instance: atProvider.size');
  server.put(nested(17, 'Applied'));
  expect((await wait.result).code).toBe(0);
});

describe('an upgrade of a Function', () => {
  const ago = (seconds) => new Date(Date.now() - seconds * 1000).toISOString();
  const withStep = (object) => {
    object.spec.pipeline[0].functionRef = { name: 'templates' };
    return object;
  };
  const fn = (running, status, seconds, generation = 2) => ({
    apiVersion: 'pkg.crossplane.io/v1',
    kind: 'Function',
    metadata: { name: 'templates', generation },
    spec: { package: 'templates:v2' },
    status: { currentIdentifier: running, conditions: [{ type: 'Healthy', status, lastTransitionTime: ago(seconds) }] },
  });
  const fleet = (seenAgo) => {
    const pair = member('orders', 17);
    pair[0].status.feedback.observed.observedTime = ago(seenAgo);
    return [withStep(composition(17)), withStep(revision(17, 2)), pair];
  };

  test.each([
    [
      'that Crossplane has not seen',
      () => [fn('templates:v1', 'True', 900), ...fleet(600)],
      2,
      'does not run templates:v2',
    ],
    ['that is not healthy', () => [fn('templates:v2', 'False', 900), ...fleet(600)], 2, 'does not run templates:v2'],
    ['that an XR may not have run', () => [fn('templates:v2', 'True', 10), ...fleet(600)], 2, 'at its next reconcile'],
    ['with an edit since', () => [fn('templates:v2', 'True', 10), ...fleet(5)], 0, '1/1 XR applied'],
    ['some minutes ago', () => [fn('templates:v2', 'True', 120), ...fleet(600)], 0, '1/1 XR applied'],
    ['is not a first install', () => [fn('templates:v2', 'True', 10, 1), ...fleet(600)], 0, '1/1 XR applied'],
  ])('%s', async (_, objects, code, text) => {
    expect(await look('composition/databases', objects())).toEqual([code, expect.stringContaining(text)]);
  });

  test('is said to be unchecked for a user who may not read Functions', async () => {
    const server = await startApiServer(fn('templates:v1', 'True', 900), ...fleet(600).flat());
    server.may = (_, plural) => plural !== 'functions';
    const result = await run(['wait', 'composition/databases'], server);
    expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining('you may not read Functions') });
  });
});
