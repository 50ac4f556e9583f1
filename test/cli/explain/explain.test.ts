import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { sendStatus, startApiServer } from '../support/api-server.ts';
import { member } from '../support/fleet.ts';
import { API_VERSION, boundXr, claim, reporting, resource, xr } from '../support/objects.ts';
import { run } from '../support/run.ts';

const earlier = claim({ generation: 4 }, { size: 'small' });
const toXr = (name) => ({ ref: { apiVersion: API_VERSION, kind: 'XDatabase', name } });
const resources = [resource('replica', 'Progressing', toXr('nested')), resource('subnet', 'Applied')];
const outer = reporting(claim(), 'Progressing', { applied: earlier, resources });
const nested = reporting(xr({ name: 'nested', uid: 'nested' }), 'Progressing');

const TREE = `… Claim Database shop/orders  Progressing
│ generation 5, last applied 4
└─ XR XDatabase orders-x7
   │ generation 7 · 1/2 applied, 2/2 healthy
   ├─ … replica  Progressing  XDatabase nested
   │  │ atProvider.size does not show the new value yet (so far: Acknowledged)
   │  ├─ … instance  Progressing  Instance instance-1
   │  │    atProvider.size does not show the new value yet (so far: Acknowledged)
   │  └─ ✓ subnet    Applied      Instance subnet-1
   │       Confirmed: the change shows in the real world
   └─ ✓ subnet   Applied      Instance subnet-1
        Confirmed: the change shows in the real world
`;

test('draws the chain into nested XRs', async () => {
  expect(await run(['explain', 'db/orders'], await startApiServer(outer, nested))).toMatchObject({
    code: 0,
    all: TREE,
  });
});

test('draws the same from what kubectl printed, with no cluster', async () => {
  const items = [nested, { ...boundXr(), status: outer.status }, outer];
  expect((await run(['explain'], { stdin: JSON.stringify({ kind: 'List', items }) })).all).toBe(TREE);
});

test('says where the user may not read on', async () => {
  const server = await startApiServer(outer, nested);
  server.may = (_, plural) => plural === 'databases';
  const { code, stdout } = await run(['explain', 'db/orders'], server);
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('a nested XR, which you may not read') });
});

test('says why a resource is kept, and which one is being removed', async () => {
  const resources = [
    resource('old', 'Applied', { reason: 'Kept', message: 'it is kept, as whenFalse says' }),
    resource('gone', 'Progressing', { reason: 'Removing', evidence: undefined, message: 'it still exists' }),
  ];
  const { stdout } = await run(['explain'], { stdin: JSON.stringify(reporting(xr(), 'Progressing', { resources })) });
  expect(stdout).toMatch(/✓ old .*it is kept, as whenFalse says.*… gone .*it still exists/s);
});

test('an XR that names itself is drawn once', async () => {
  const looped = reporting(xr(), 'Progressing', { resources: [resource('self', 'Progressing', toXr('orders-x7'))] });
  const { stdout } = await run(['explain', 'xdatabase/orders-x7', '-o', 'json'], await startApiServer(looped));
  expect(JSON.parse(stdout).objects[0].resources).toEqual(looped.status.feedback.resources);
});

test("an earlier edit's Applied is not shown as this one's", async () => {
  const server = await startApiServer(reporting(claim(), 'Applied', { seen: earlier }));
  const { stdout } = await run(['explain', '-f', '-'], { ...server, stdin: stringify(claim()) });
  expect(stdout).toMatch(/^… Claim Database shop\/orders {2}Pending\n.*may be out of date/s);
});

test("render's output has no spec, so its report is taken as it is", async () => {
  const { status } = reporting(claim(), 'Applied');
  const labels = { 'crossplane.io/composite': 'orders-x7', 'crossplane.io/claim-name': 'orders' };
  const stdin = `---\n${stringify({ kind: 'XDatabase', metadata: { name: 'orders-x7' }, status })}---\n${stringify({ metadata: { labels } })}`;
  expect((await run(['explain'], { stdin })).stdout).toMatch(
    /^✓ Claim orders {2}Applied\n│ generation 5\n.*XR XDatabase orders-x7/s,
  );
});

test.each([
  ['', 'standard input is empty'],
  ['kind: XDatabase', 'no object on standard input has status.feedback'],
  ['a: 1\nb: [', '<stdin>:2: not valid YAML'],
])('standard input %j is an error', async (stdin, text) => {
  expect(await run(['explain'], { stdin })).toMatchObject({ code: 4, stderr: expect.stringContaining(text) });
});

test('a 429 now and then repeats only the request that got it', async () => {
  const fleet = Array.from({ length: 30 }, (_, index) => member(`db-${index}`, 1)).flat();
  const server = await startApiServer(...fleet);
  const throttled = new Set([10, 30]);
  server.intercept = (_, response) =>
    throttled.has(server.requests.length) &&
    sendStatus(response, 429, 'TooManyRequests', 'busy', { 'retry-after': '2' });
  const { code, stdout } = await run(['explain', 'db', '-l', 'team=shop', '-o', 'json'], server);
  expect({ code, objects: JSON.parse(stdout).objects.length }).toEqual({ code: 0, objects: 30 });
  const urls = server.requests.map(({ url }) => url);
  expect(urls.length - new Set(urls).size).toBe(throttled.size);
});

describe('what this edit changed', () => {
  const since = '2026-03-02T09:14:03Z';
  const resources = [
    resource('subnet', 'Applied', { drift: ['tags.env', 'cidrBlock'] }),
    resource('instance', 'Applied', { changed: { paths: ['size', 'storage'], since, took: 65 } }),
    resource('replica', 'Progressing', { changed: { paths: ['size'], since } }),
  ];
  const explain = async (options) =>
    (await run(['explain'], { stdin: JSON.stringify(reporting(claim(), 'Progressing', { resources, ...options })) }))
      .stdout;

  test('comes first, with its paths and times, and drift is named', async () => {
    const lines = (await explain()).split('\n').filter((line) => /edit|drift/.test(line));
    expect(lines.map((line) => line.replace(/^[│ ]+/, ''))).toEqual([
      '… Claim Database shop/orders  Progressing, and drifted',
      'This edit changed instance and replica, and left subnet alone.',
      'this edit changed size and storage, which took 1m05s',
      `this edit changed size, at ${since}`,
      'drifted: the cloud differs from the spec at tags.env and cidrBlock',
    ]);
  });

  test('is not taken from the report on an earlier edit', async () => {
    expect(await explain({ seen: earlier })).not.toMatch(/this edit changed/i);
  });
});
