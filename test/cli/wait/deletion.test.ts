import { expect, test } from 'vitest';
import { sendStatus, startApiServer } from '../support/api-server.ts';
import { API_VERSION, boundXr, claim, reporting, resource, withConditions, xr } from '../support/objects.ts';
import { run, start } from '../support/run.ts';

const labels = {
  'crossplane.io/composite': 'orders-x7',
  'crossplane.io/claim-name': 'orders',
  'crossplane.io/claim-namespace': 'shop',
};
const refTo = ({ apiVersion, kind, metadata }) => ({ apiVersion, kind, name: metadata.name });
const ownedBy = (owner) => ({ ownerReferences: [{ ...refTo(owner), uid: owner.metadata.uid, controller: true }] });
const composing = (object, ...below) => ({ ...object, spec: { ...object.spec, resourceRefs: below.map(refTo) } });
const DELETING = { deletionTimestamp: '2026-01-01T00:00:00Z', finalizers: ['example.org/cloud'] };

const instance = (metadata = {}, owner = boundXr()) => ({
  apiVersion: 'sql.example.org/v1',
  kind: 'Instance',
  metadata: { name: 'instance-1', uid: 'instance-uid', labels, ...ownedBy(owner), ...metadata },
});
const composite = composing(boundXr({ labels }), instance());
const DELETE = ['wait', 'db/orders', '--for=delete'];

async function look(objects, argv = DELETE, may = () => true) {
  const { code, all } = await run([...argv, '--timeout=0'], Object.assign(await startApiServer(...objects), { may }));
  return [code, all];
}

test('ends with the last resource of a nested XR, long after the Claim', async () => {
  const inner = xr({ name: 'inner', uid: 'inner', labels, ...ownedBy(composite) });
  const parts = [claim(), composing(composite, inner), composing(inner, instance())];
  const server = await startApiServer(...parts, instance({}, inner));
  const wait = start(DELETE, server);
  await wait.says('4 objects left');
  server.remove(...parts);
  server.put(instance(DELETING, inner));
  await wait.says('1 object left');
  await wait.says('held by the finalizer example.org/cloud');
  server.remove(instance());
  expect(await wait.result).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('is gone, with all that it composed'),
  });
});

test.each([
  [DELETE],
  [['wait', 'xdatabase/orders-x7', '--for=delete']],
  [['wait', 'db', '-l', 'team=shop', '--for=delete']],
  [['wait', 'db/orders', 'db/users', '--for=delete']],
])('%j finds what is left of an object that has already gone', async (argv) => {
  expect(await look([instance(DELETING)], argv)).toEqual([2, expect.stringContaining('instance/instance-1')]);
  expect(await look([], argv)).toEqual([0, expect.stringContaining('is gone')]);
});

const refused = withConditions(instance(DELETING), {
  type: 'Synced',
  status: 'False',
  message: 'deletion protection is on',
});
const orphaned = { ownerReferences: [], annotations: { 'crossplane.io/composition-resource-name': 'instance' } };
test.each([
  [claim(), 'its deletion has not been asked for'],
  [refused, 'held by the finalizer example.org/cloud: deletion protection is on'],
  [instance({ ...DELETING, annotations: { 'crossplane.io/paused': 'true' } }), 'it is paused'],
  [instance({ labels: { ...labels, 'crossplane.io/in-use': 'true' } }), 'a Usage keeps it'],
  [instance(orphaned), 'nothing will delete it'],
  [boundXr({ labels }), 'its deletion has not begun'],
])('names what holds it: %#', async (object, words) => {
  expect(await look([object])).toEqual([2, expect.stringContaining(words)]);
});

test('includes a resource that an edit was still removing, which only the report names', async () => {
  const object = reporting(xr(), 'Progressing', { resources: [resource('instance', 'Progressing')] });
  const server = await startApiServer(object, instance({ ...DELETING, labels: {} }));
  const wait = start(['wait', 'xdatabase/orders-x7', '--for=delete'], server);
  await wait.says('2 objects left');
  server.remove(object);
  await wait.says('1 object left');
  server.remove(instance());
  expect((await wait.result).code).toBe(0);
});

test.each([
  ['a watch', () => true],
  ['polling', (verb) => verb !== 'watch'],
])('includes a resource that the XR composed just before it went, with %s', async (_, may) => {
  const server = Object.assign(await startApiServer(claim(), composite, instance()), { may });
  const wait = start(DELETE, server);
  await wait.says('3 objects left');
  const late = instance({ name: 'late', uid: 'late', ...DELETING });
  server.put(late);
  server.remove(claim(), composing(composite, instance(), late), instance());
  await wait.says('instance/late');
  server.remove(late);
  expect((await wait.result).code).toBe(0);
});

test('searches for nothing where a watch has shown how each object went', async () => {
  const server = await startApiServer(claim(), composite, instance());
  const wait = start(DELETE, server);
  await server.watched(3);
  server.remove(claim(), composite, instance());
  expect((await wait.result).code).toBe(0);
  expect(server.requests.filter(({ url }) => url.includes('labelSelector'))).toEqual([]);
});

test('goes by the last references for a user who may get but not search', async () => {
  const server = Object.assign(await startApiServer(claim(), composite, instance()), { may: (verb) => verb === 'get' });
  const wait = start(DELETE, server);
  await wait.says('3 objects left');
  server.remove(claim(), composite, instance());
  expect(await wait.result).toMatchObject({ code: 0, stdout: expect.stringContaining('could not be searched') });
});

test("follows a namespaced XR's references into its namespace", async () => {
  const settings = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'web', namespace: 'shop' } };
  const spec = { crossplane: { resourceRefs: [refTo(settings)] } };
  const app = { apiVersion: API_VERSION, kind: 'App', metadata: { name: 'web', namespace: 'shop' }, spec };
  expect(await look([app, settings], ['wait', 'app/web', '--for=delete'])).toEqual([
    2,
    expect.stringContaining('configmap/web'),
  ]);
});

const BY_LABEL = ['wait', 'db', '-l', 'team=shop', '--for=delete'];
const users = (spec) =>
  claim(
    { name: 'users', uid: 'users', labels: { team: 'shop' }, ...DELETING },
    { resourceRef: { apiVersion: API_VERSION, kind: 'XDatabase', name: 'users-x7' }, ...spec },
  );

test('a selector that still finds some objects also waits for what the others have left', async () => {
  const server = await startApiServer(users(), instance(DELETING));
  const wait = start([...BY_LABEL, '--timeout=2s'], server);
  await wait.says('database/users');
  server.remove(users());
  expect(await wait.result).toMatchObject({ code: 2, stderr: expect.stringContaining('instance/instance-1') });
});

test('a selector does not wait for a resource that was orphaned on purpose', async () => {
  expect((await look([instance(orphaned)], BY_LABEL))[0]).toBe(0);
});

test('a user who may read only Claims can wait by selector for those that go last', async () => {
  const server = await startApiServer(users({ compositeDeletePolicy: 'Foreground' }));
  server.may = (_, plural, namespace) => plural === 'databases' && namespace === 'shop';
  const wait = start([...BY_LABEL, '-o', 'json'], server);
  await wait.says('database/users');
  server.remove(users());
  expect(JSON.parse((await wait.result).stdout)).toMatchObject({ exitCode: 0, objects: [{ name: 'users' }] });
});

test('does not wait for a new object of the same name', async () => {
  const server = await startApiServer(claim(DELETING), composite, instance());
  const wait = start(DELETE, server);
  await wait.says('3 objects left');
  server.remove(claim(), composite, instance());
  server.put(claim({ uid: 'new' }));
  expect((await wait.result).code).toBe(0);
});

test('does not wait for the resources of a living Claim of another kind and the same name', async () => {
  const namesake = xr(
    { labels },
    { claimRef: { apiVersion: API_VERSION, kind: 'Cache', namespace: 'shop', name: 'orders' } },
  );
  expect((await look([namesake, instance()]))[0]).toBe(0);
});

test('is unverified where the user may not see what is left', async () => {
  const onlyClaims = (_, plural, namespace) => plural === 'databases' && namespace === 'shop';
  expect(await look([instance(DELETING)], DELETE, onlyClaims)).toEqual([
    3,
    expect.stringContaining('you may not read'),
  ]);
});

test.each([
  ["a gateway's 404", '/instances', (response) => response.writeHead(404).end('Not Found')],
  ['a 500 in a list', '/instances', (response) => sendStatus(response, 500, 'InternalError', 'timed out')],
  [
    'a 500 in discovery',
    '/apis/sql.example.org/v1',
    (response) => sendStatus(response, 500, 'InternalError', 'timed out'),
  ],
  ['a 503 in discovery', '/apis/sql.example.org/v1', (response) => response.writeHead(503).end('Unavailable')],
  ["a gateway's 404 in discovery", '/apis/sql.example.org/v1', (response) => response.writeHead(404).end('Not Found')],
])('%s is not taken for a deletion', async (_, path, trouble) => {
  const server = await startApiServer(instance(DELETING));
  let troubles = 0;
  server.intercept = ({ url }, response) => url.includes(path) && ++troubles <= 3 && trouble(response);
  const wait = start(DELETE, server);
  await wait.says('held by the finalizer');
  server.remove(instance());
  expect((await wait.result).code).toBe(0);
});
