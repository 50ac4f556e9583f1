import { expect, test } from 'vitest';
import { sendStatus, startApiServer } from './support/api-server.ts';
import { composition, member, revision } from './support/fleet.ts';
import { app, boundXr, claim, reporting, resource, withConditions, xr } from './support/objects.ts';
import { run } from './support/run.ts';

const ago = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();
const PAUSED = { annotations: { 'crossplane.io/paused': 'true' } };
const appIn = (phase, name, more = {}) => reporting(app({ name, ...more }), phase);

async function statusOf(server, ...argv) {
  const { code, stdout } = await run(['status', ...argv, '-o', 'json'], server);
  expect(code).toBe(0);
  return JSON.parse(stdout);
}

const found = async (objects, ...argv) =>
  (await statusOf(await startApiServer(...objects), ...argv)).objects.map(({ name, state }) => `${name} ${state}`);

test('gives a line for each object that needs a look, the worst first', async () => {
  const server = await startApiServer(
    appIn('Applied', 'fine'),
    withConditions(
      reporting(app({ name: 'drifted' }), 'Applied', { resources: [resource('db', 'Applied', { drift: ['size'] })] }),
      {
        type: 'Drifted',
        status: 'True',
        lastTransitionTime: ago(180),
      },
    ),
    withConditions(appIn('Applied', 'paused', PAUSED), {
      type: 'Synced',
      status: 'False',
      lastTransitionTime: ago(150),
    }),
    reporting(app({ name: 'refused' }), 'Failed', {
      resources: [resource('db', 'Failed', { lastTransitionTime: ago(125) })],
    }),
  );
  expect(await run(['status'], server)).toMatchObject({
    code: 0,
    stdout: `✗ app/refused in shop  Failed   for 2h05m  db: quota exceeded
‖ app/paused in shop   Paused   for 2h30m  App paused is paused; remove its crossplane.io/paused annotation
≠ app/drifted in shop  Applied  for 3h00m  drifted: db (size)
`,
    stderr: '1 of 4 objects applied with no drift.\n',
  });
});

test.each([
  ['an edit that has no report', [reporting(app({ generation: 8 }), 'Applied', { seen: app() })], 'web Pending'],
  ['an edit of labels', [reporting(app({ labels: { a: 'b' } }), 'Applied', { seen: app() })], 'web Pending'],
  [
    'a Claim whose XR is paused',
    [reporting(claim(), 'Applied', { seen: claim({ generation: 4 }) }), boundXr(PAUSED)],
    'orders Paused',
  ],
  [
    'a revision that is due',
    [composition(17), revision(16, 1), revision(17, 2), ...member('orders', 16)],
    'orders Pending',
  ],
  ['an XR whose Claim has gone', [member('orders', 1, 'Failed')[1]], 'orders-x7 Failed'],
])('sees past the stored phase of %s, as wait does', async (_, objects, line) => {
  expect(await found(objects)).toEqual([line]);
});

const CLUSTER = [
  ...member('orders', 1, 'Failed'),
  ...member('loans', 1, 'Failed', { namespace: 'bank' }),
  reporting(xr({ name: 'network' }), 'Failed'),
  appIn('Failed', 'web', { labels: { team: 'web' } }),
  appIn('Applied', 'fine'),
];

test.each([
  [[], 'network orders web'],
  [['-A'], 'loans network orders web'],
  [['-n', 'bank'], 'loans'],
  [['db'], 'orders'],
  [['db,app'], 'orders web'],
  [['xdatabase'], 'loans-x7 network orders-x7'],
  [['-A', '-l', 'team=web'], 'web'],
  [['app', '--all'], 'fine web'],
])('%j selects %s', async (argv, names) => {
  expect((await found(CLUSTER, ...argv)).map((line) => line.split(' ')[0]).sort()).toEqual(names.split(' '));
});

test('an XR is judged with the Claim that has yet to pass an edit on', async () => {
  const objects = [claim({ labels: { new: 'label' } }), reporting(boundXr(), 'Applied', { seen: claim() })];
  expect(await found(objects, 'xdatabase')).toEqual(['orders-x7 Pending']);
});

test('takes one list for each kind, a page at a time', async () => {
  const fleet = Array.from({ length: 300 }, (_, index) => member(`db-${index}`, 1)).flat();
  const server = await startApiServer(composition(1), revision(1, 1), ...fleet);
  expect(await statusOf(server, '-A')).toMatchObject({ checked: 300, objects: [], unread: [] });
  const reads = server.requests.filter(({ url }) => url.includes('example.org/v1/'));
  expect(reads.map(({ url }) => /\w+(?=\?)/.exec(url)?.[0]).sort()).toEqual([
    'apps',
    'databases',
    'databases',
    'xdatabases',
    'xdatabases',
  ]);
});

test('lists a kind in the API version that Crossplane uses', async () => {
  const managedFields = [{ subresource: 'status', apiVersion: 'example.org/v1beta1' }];
  const withNewDefault = reporting(app({ managedFields }, { tier: 'free' }), 'Applied', { seen: app() });
  const reconciled = { ...reporting(app({ managedFields }), 'Applied'), apiVersion: 'example.org/v1beta1' };
  expect(await found([withNewDefault, reconciled], '--all')).toEqual(['web Applied']);
});

test('names a kind that may not be read, and goes on with the others', async () => {
  const server = await startApiServer(...CLUSTER);
  server.may = (_, plural) => plural === 'apps';
  const { code, stdout, stderr } = await run(['status'], server);
  expect({ code, stdout, stderr }).toEqual({
    code: 0,
    stdout: expect.stringMatching(
      /app\/web.*\n.*xdatabases.example.org was not checked: .*forbidden.*\n.* databases.example.org was not/,
    ),
    stderr: expect.stringMatching(/2 kinds could not be read.*\n.*may not list CompositionRevisions/),
  });
});

test.each([
  [['db/orders'], 'use explain'],
  [['cache'], 'no Claim or XR type'],
  [['composition'], 'a kind of Claim or XR'],
  [['-l', '!!'], 'unable to parse'],
  [['-A', '-n', 'shop'], 'cannot be used with'],
])('%j is an error', async (argv, text) => {
  const server = await startApiServer();
  server.intercept = ({ url }, response) =>
    url.includes('%21') && sendStatus(response, 400, 'BadRequest', 'unable to parse');
  expect(await run(['status', ...argv], server)).toMatchObject({ code: 4, stderr: expect.stringContaining(text) });
});

test.each([[['-Ao', 'json']], [['-Aojson']]])('%j gives JSON for an error', async (flags) => {
  const { stdout } = await run(['status', 'cache', ...flags], await startApiServer());
  expect(JSON.parse(stdout)).toMatchObject({ exitCode: 4, error: expect.stringContaining('no Claim or XR type') });
});
