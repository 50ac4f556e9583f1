import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { startApiServer } from '../support/api-server.ts';
import { composition, member, revision } from '../support/fleet.ts';
import { API_VERSION, app, reporting } from '../support/objects.ts';
import { run, start } from '../support/run.ts';

const fileOf = (spec, metadata = {}) =>
  stringify({ apiVersion: API_VERSION, kind: 'App', metadata: { name: 'web', ...metadata }, spec });
const applied = (spec, metadata) => reporting({ ...app(metadata), spec }, 'Applied');

const lastApplied = (spec) => ({
  annotations: { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify({ spec }) },
});
const owns = (manager, fields, operation = 'Apply') => ({ manager, operation, fieldsV1: { 'f:spec': fields } });
const managed = (...managedFields) => ({ managedFields });
const [SIZE, BOTH] = [{ 'f:size': {} }, { 'f:size': {}, 'f:tier': {} }];
const [small, withTier] = [{ size: 'small' }, { size: 'small', tier: 'free' }];
const withBackup = { ...small, backup: { daily: true } };

async function look(stdin, objects, ...flags) {
  const server = await startApiServer(...objects);
  const { code, stdout } = await run(['wait', '-f', '-', '--timeout=0', '-ojson', ...flags], { ...server, stdin });
  return [code, JSON.parse(stdout).objects[0].message];
}

test('waits for the object, then for its content, and then for the verdict', async () => {
  const server = await startApiServer();
  const wait = start(['wait', '-f', '-'], { ...server, stdin: fileOf({ size: 'large' }) });
  await wait.says('no such object yet');
  server.put(applied(small));
  await wait.says('spec.size differs');
  server.put(reporting(app({ generation: 8 }), 'Progressing'));
  await wait.says('atProvider.size');
  // A newer edit takes the place of the file's.
  server.put(applied({ size: 'huge' }, { generation: 9 }));
  expect(await wait.result).toMatchObject({ code: 0, stdout: expect.stringContaining('generation 9 is applied') });
});

test.each([
  ['a new field', fileOf(withTier), applied(small), 'spec.tier differs'],
  ['an empty block', fileOf({ backup: {} }), applied({}), 'spec.backup differs'],
  ['a shorter list', fileOf({ zones: ['a'] }), applied({ zones: ['a', 'b'] }), 'spec.zones differs'],
  ['an item', fileOf({ ports: [{ port: 81 }] }), applied({ ports: [{ port: 80 }] }), 'spec.ports[0].port differs'],
  ['false', fileOf({ public: false }), applied({ public: true }), 'spec.public differs'],
  ['a label', fileOf(small, { labels: { team: 'shop' } }), applied(small), 'metadata.labels.team differs'],
  [
    'another Composition',
    fileOf({ crossplane: { compositionRef: { name: 'b' } } }),
    applied({ crossplane: { compositionRef: { name: 'a' } } }),
    'spec.crossplane.compositionRef.name differs',
  ],
  [
    'a removal, by client-side apply',
    fileOf(small),
    applied(withTier, lastApplied(withTier)),
    'spec.tier is still set',
  ],
  [
    'the removal of the last field',
    fileOf({}),
    applied(small, managed(owns('flux', SIZE), owns('crossplane'))),
    'spec.size is still set',
  ],
  [
    'a removal beside a default that is now written out',
    fileOf({ ...small, zone: 'a' }),
    applied({ ...withTier, zone: 'a' }, lastApplied(withTier)),
    'spec.tier is still set',
  ],
  [
    'a null for a block, by client-side apply',
    fileOf({ ...small, backup: null }),
    applied(withBackup, lastApplied(withBackup)),
    'spec.backup is still set',
  ],
  [
    'a null for a block, by server-side apply',
    fileOf({ ...small, backup: null }),
    applied(withBackup, managed(owns('flux', { ...SIZE, 'f:backup': { 'f:daily': {} } }))),
    'spec.backup is still set',
  ],
  [
    'a new pin, where the policy is Manual by default',
    fileOf({ crossplane: { compositionRevisionRef: { name: 'b' } } }),
    applied({ crossplane: { compositionUpdatePolicy: 'Manual', compositionRevisionRef: { name: 'a' } } }),
    'spec.crossplane.compositionRevisionRef.name differs',
  ],
  [
    "a field of the user's with a name that Crossplane uses elsewhere",
    fileOf({ resourceRef: { name: 'b' } }),
    applied({ crossplane: {}, resourceRef: { name: 'a' } }),
    'spec.resourceRef.name differs',
  ],
  ['a null', fileOf({ ...small, tier: null }), applied(withTier, lastApplied(withTier)), 'spec.tier is still set'],
  [
    'a removal, by server-side apply',
    fileOf(small),
    applied(withTier, managed(owns('flux', BOTH))),
    'spec.tier is still set',
  ],
  [
    'a removal within an item',
    fileOf({ ports: [{ port: 80 }] }),
    applied(
      { ports: [{ port: 80, public: true }] },
      managed(owns('flux', { 'f:ports': { 'k:{"port":80}': { '.': {}, 'f:port': {}, 'f:public': {} } } })),
    ),
    'spec.ports[0].public is still set',
  ],
])('a timeout names %s that has not arrived', async (_, file, object, text) => {
  expect(await look(file, [object])).toEqual([2, expect.stringContaining(text)]);
});

test.each([
  ['a default', fileOf(small), applied(withTier, { ...lastApplied(small), ...managed(owns('flux', SIZE)) })],
  ['a default that an update owns', fileOf(small), applied(withTier, managed(owns('helm', BOTH, 'Update')))],
  [
    'a default within an item',
    fileOf({ ports: [{ port: 80 }] }),
    applied({ ports: [{ port: 80, protocol: 'TCP' }] }, managed(owns('flux', { 'f:ports': {} }))),
  ],
  ['a null that was defaulted', fileOf({ ...small, tier: null }), applied(withTier, managed(owns('flux', BOTH)))],
  ["another tool's field", fileOf(small), applied(withTier, managed(owns('scaler', { 'f:tier': {} })))],
  ['a stale record', fileOf(small), applied(withTier, { ...lastApplied(withTier), ...managed(owns('flux', SIZE)) })],
  ['a label that the tool adds', fileOf(small), applied(small, { labels: { by: 'flux' } })],
  ['what Crossplane sets', fileOf({ resourceRefs: [] }, { uid: 'old' }), applied({ resourceRefs: [{ name: 'a' }] })],
  ['a file that only names the object', fileOf(undefined), applied(small, lastApplied(small))],
])('%s is no difference', async (_, file, object) => {
  expect(await look(file, [object])).toEqual([0, expect.stringContaining('is applied')]);
});

test('a named edit takes the place of the content', async () => {
  expect((await look(fileOf(withTier), [applied(small)], '--generation=7'))[0]).toBe(0);
});

test("a Composition's content is waited for too", async () => {
  const objects = [composition(16), revision(16, 1), ...member('orders', 16)];
  expect(await look(stringify(composition(17)), objects)).toEqual([2, expect.stringContaining('input.engine differs')]);
  expect((await look(stringify(composition(16)), objects))[0]).toBe(0);
});

test("a removal from a step's input needs no record of what was applied", async () => {
  const [file, held] = [composition([{ size: 1 }]), composition([{ size: 1, tier: 'free' }])];
  expect(await look(stringify(file), [held])).toEqual([2, expect.stringContaining('engine[0].tier is still set')]);
});

test('a Claim waits for a Composition in the same files, and then for its new revision', async () => {
  const server = await startApiServer(composition(16), revision(16, 1), ...member('orders', 16));
  const orders = { apiVersion: API_VERSION, kind: 'Database', metadata: { name: 'orders' }, spec: { size: 'large' } };
  const stdin = [composition(17), orders].map((object) => stringify(object)).join('---\n');
  const wait = start(['wait', '-f', '-'], { ...server, stdin });
  await wait.says('composition/databases: the cluster does not hold what the file says');
  server.put(composition(17));
  await wait.says('revision');
  server.put(revision(17, 2), ...member('orders', 17));
  expect(await wait.result).toMatchObject({ code: 0, stdout: expect.stringContaining('generation 17 is applied') });
});

test('a Composition that the user may not read does not hold an XR up', async () => {
  const server = await startApiServer(composition(16), applied(small));
  server.may = (_, plural) => plural === 'apps';
  const stdin = `${stringify(composition(17))}---\n${fileOf(small)}`;
  expect((await run(['wait', '-f', '-', '--timeout=0'], { ...server, stdin })).code).toBe(0);
});
