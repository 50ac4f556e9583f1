import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { startApiServer } from '../support/api-server.ts';
import { app, boundXr, claim, reporting, withConditions } from '../support/objects.ts';
import { run, start } from '../support/run.ts';

const earlier = claim({ generation: 4, resourceVersion: '90' }, { size: 'small' });
const edited = reporting(claim(), 'Applied', { seen: earlier });
const progressing = reporting(claim(), 'Progressing', { applied: earlier });
const failed = reporting(claim(), 'Failed', { applied: earlier });
const applied = reporting(claim(), 'Applied');
const other = (phase) => reporting(claim({ name: 'users', labels: { team: 'shop' } }), phase);

const withoutTimes = (text) => text.replace(/^ *(\d+m)?\d+s {2}| after (\d+m)?\d+s/gm, '');

async function waitOnce(objects, argv, options = {}) {
  const { env } = await startApiServer(...objects);
  return run(['wait', '--timeout', '0', ...argv], { env, ...options });
}

describe('following an edit', () => {
  test('logs each change once, for a user who may read only Claims', async () => {
    const server = await startApiServer(edited);
    server.may = (_, plural) => plural === 'databases';
    const wait = start(['wait', 'database/orders'], server);
    await wait.says('Pending');
    server.put(progressing);
    await wait.says('Progressing');
    server.put(progressing);
    server.put(applied);
    const { code, stdout } = await wait.result;
    expect(code).toBe(0);
    expect(withoutTimes(stdout)).toBe(
      [
        '… database/orders  Pending      Crossplane has not reported on this edit yet; the status is about generation 4',
        '… database/orders  Progressing  1/2 applied, 2/2 healthy',
        '  … instance       Progressing  atProvider.size does not show the new value yet',
        '  ✓ instance       Applied      Confirmed: the change shows in the real world',
        '✓ database/orders: generation 5 is applied (Confirmed)\n',
      ].join('\n'),
    );
  });

  test.each([
    ['a watch that ends', (response) => response.end()],
    ['a connection that breaks mid-event', (response) => response.write('{"type":"MOD', () => response.destroy())],
    ['410 Gone', (response) => response.write('{"type":"ERROR","object":{"kind":"Status","code":410}}\n')],
  ])('survives %s, and finds what it missed', async (_, disturb) => {
    const server = await startApiServer(progressing);
    const wait = start(['wait', 'database/orders'], server);
    await server.watched();
    server.putUnseen(applied);
    server.withWatches(disturb);
    expect((await wait.result).code).toBe(0);
  });

  test('survives a restart of the API server, and says so', async () => {
    const server = await startApiServer(progressing);
    const wait = start(['wait', 'database/orders'], server);
    await server.watched();
    server.stop();
    await wait.says('trying again');
    server.putUnseen(applied);
    await server.resume();
    expect((await wait.result).code).toBe(0);
  });

  test('polls for a user who may only get', async () => {
    const server = await startApiServer(progressing);
    server.may = (verb) => verb === 'get';
    const wait = start(['wait', 'database/orders'], server);
    await wait.says('Progressing');
    server.putUnseen(applied);
    expect((await wait.result).code).toBe(0);
  });

  test.each([
    ['a failure that passes is no failure', failed, (server) => server.put(applied), 0, 'is applied'],
    ['a deleted object will never be applied', progressing, (server) => server.remove(progressing), 4, 'was deleted'],
    [
      'nor one that was replaced',
      progressing,
      (server) => server.put(reporting(claim({ uid: 'new' }), 'Applied')),
      4,
      'was deleted',
    ],
  ])('%s', async (_, object, change, code, text) => {
    const server = await startApiServer(object);
    const wait = start(['wait', 'database/orders'], server);
    await server.watched();
    change(server);
    expect(await wait.result).toMatchObject({ code, all: expect.stringContaining(text) });
  });

  test('an XR waits for the edit that its Claim has yet to pass on', async () => {
    const server = await startApiServer(edited, reporting(boundXr(), 'Applied', { seen: earlier }));
    const wait = start(['wait', 'xdatabase/orders-x7'], server);
    await server.watched(2);
    expect(wait.isRunning()).toBe(true);
    server.put(reporting(boundXr(), 'Applied', { seen: claim() }));
    expect((await wait.result).code).toBe(0);
  });

  test.each([
    ['before the first report', edited],
    ['halfway through the edit', progressing],
  ])("a Claim's XR is asked why it has stopped %s", async (_, object) => {
    const broken = withConditions(boundXr(), { type: 'Synced', status: 'False', message: 'no such Composition' });
    const { code, stderr } = await run(['wait', 'db/orders', '--fail-after=0'], await startApiServer(object, broken));
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('no such Composition') });
  });

  test('several objects are all waited for', async () => {
    const server = await startApiServer(applied, other('Progressing'));
    const wait = start(['wait', 'db/orders', 'db/users'], server);
    await wait.says('database/users › instance');
    await server.watched();
    server.put(other('Applied'));
    expect((await wait.result).stdout).toMatch(/orders: generation 5 is applied.*\n.*users: generation 5 is applied/);
  });

  test('a status write that a later edit has overtaken is looked up in the history', async () => {
    const later = claim({ generation: 6, resourceVersion: '110' }, { size: 'huge' });
    const server = await startApiServer(reporting(later, 'Progressing', { applied: claim() }));
    const codeAt105 = async () =>
      (await run(['wait', 'db/orders', '--resource-version=105', '--timeout=0'], server)).code;
    expect(await codeAt105()).toBe(2);
    server.history = [reporting(claim({ resourceVersion: '105', labels: { a: 'b' } }), 'Applied', { seen: claim() })];
    expect(await codeAt105()).toBe(2);
    server.history = [reporting(claim({ resourceVersion: '105' }), 'Progressing', { seen: claim() })];
    expect(await codeAt105()).toBe(0);
  });

  test('the digest is taken in the API version that Crossplane uses', async () => {
    const managedFields = [{ subresource: 'status', apiVersion: 'example.org/v1beta1' }];
    const withNewDefault = reporting(claim({ managedFields }, { tier: 'free' }), 'Applied', { seen: claim() });
    const { code } = await waitOnce([withNewDefault, { ...applied, apiVersion: 'example.org/v1beta1' }], ['db/orders']);
    expect(code).toBe(0);
  });
});

describe('verdicts', () => {
  const undeclared = withConditions(claim(), { type: 'FeedbackConfigured', status: 'False', message: 'add feedback' });
  const tooLarge = { type: 'FeedbackConfigured', status: 'False', reason: 'ResponseTooLarge', message: 'over 4 MiB' };
  const withShortDigest = reporting(claim({ resourceVersion: '105' }), 'Applied', { seen: claim() });
  for (const key of ['observed', 'applied']) withShortDigest.status.feedback[key].intentDigest = '9f2a';
  test.each([
    ['a failure gives the reason', failed, [], 1, 'instance: quota exceeded'],
    ['a failure need not wait for the timeout', failed, ['--timeout=1h', '--fail-after=100ms'], 1, 'quota exceeded'],
    ['a timeout names the blocker', progressing, ['--timeout=0.1s'], 2, 'instance: atProvider.size'],
    ['a status that lags may be frozen', edited, [], 2, 'may be frozen'],
    ['unverified', reporting(claim(), 'Unverified'), [], 3, 'offers no evidence'],
    ['unverified and accepted', reporting(claim(), 'Unverified'), ['--accept-unverified'], 0, 'offers no evidence'],
    ['the XRD lacks the field', undeclared, [], 4, 'does not declare status.feedback\n  add feedback'],
    [
      'the response is too large',
      withConditions(claim(), tooLarge),
      [],
      4,
      'cannot write status.feedback\n  over 4 MiB',
    ],
    ['the circuit breaker is open', withConditions(edited, { type: 'Responsive', status: 'False' }), [], 2, 'breaker'],
    ['a digest that cannot be compared', withShortDigest, [], 0, 'Labels and annotations are not checked'],
    ['and so cannot show a no-op', withShortDigest, ['--resource-version=105'], 2, 'has not reported'],
    ['the step is missing', claim(), [], 4, 'not in the pipeline'],
    ['an earlier generation', progressing, ['--generation', '3'], 0, 'generation 4 is applied'],
  ])('%s', async (_, object, flags, code, text) => {
    const result = await waitOnce([object], ['database/orders', ...flags]);
    expect(result.code).toBe(code);
    expect(code === 0 ? result.stdout : result.stderr).toContain(text);
  });

  test.each([
    ['Progressing', 'waiting for instance', 'atProvider.size'],
    ['Failed', 'instance: quota exceeded', 'quota exceeded'],
  ])('the last word on a %s edit gives its cause once', async (phase, message, cause) => {
    const object = reporting(claim(), phase);
    Object.assign(object.status.feedback, { reason: phase, message });
    const { all } = await waitOnce([object], ['db/orders']);
    expect([all.split(cause).length, all.split('instance').length]).toEqual([2, 2]);
  });

  test('-o json leaves standard output to one document', async () => {
    const { stdout } = await waitOnce([failed, other('Applied')], ['db', 'orders', 'users', '-o=json']);
    expect(JSON.parse(stdout)).toMatchObject({
      exitCode: 1,
      objects: [
        { name: 'orders', exitCode: 1, state: 'Failed', applied: { claimGeneration: 4 } },
        { name: 'users', exitCode: 0, state: 'Applied' },
      ],
    });
  });

  test.each([
    [['db/absent'], 4, 'database/absent is not found'],
    [['db/orders', '--timeout=soon'], 4, 'Write a duration'],
    [['db/orders', '--context=prod'], 4, 'no context "prod"'],
    [['-f', 'missing.yaml'], 4, 'cannot read missing.yaml'],
  ])('-o json prints JSON for the error in %j', async (argv, exitCode, text) => {
    const { code, stdout } = await waitOnce([applied], [...argv, '-o', 'json']);
    expect([code, JSON.parse(stdout)]).toEqual([
      exitCode,
      { exitCode, error: expect.stringContaining(text), objects: [] },
    ]);
  });
});

describe('an Unverified edit', () => {
  const ACCEPT = 'feedback.fn.crossplane.io/accept-unverified';
  const accepting = (generation) => claim({ annotations: { [ACCEPT]: generation } });
  const accepted = reporting(accepting('5'), 'Applied');
  accepted.status.feedback.reason = 'Accepted';

  test.each([
    ['db/orders', reporting(claim(), 'Unverified'), `database.example.org orders ${ACCEPT}=5 -n shop`],
    ['db/orders', reporting(accepting('4'), 'Unverified'), `database.example.org orders ${ACCEPT}=5 -n shop`],
    [
      'xdatabase/orders-x7',
      reporting(boundXr(), 'Unverified', { seen: claim() }),
      `database.example.org orders ${ACCEPT}=5 -n shop`,
    ],
    ['app/web', reporting(app(), 'Unverified'), `app.example.org web ${ACCEPT}=7 -n shop`],
  ])('of %s comes with the command that accepts it on the object that the user edits', async (name, object, words) => {
    const { code, stderr } = await waitOnce([object], [name]);
    expect({ code, stderr }).toEqual({
      code: 3,
      stderr: expect.stringContaining(`\n  kubectl annotate --overwrite ${words}\n`),
    });
  });

  test('that has just been accepted is waited for, and then said to be accepted', async () => {
    const server = await startApiServer(reporting(accepting('5'), 'Unverified'));
    const wait = start(['wait', 'db/orders'], server);
    await wait.says('Unverified');
    server.put(accepted);
    expect(await wait.result).toMatchObject({ code: 0, stdout: expect.stringContaining('a person has accepted it') });
    expect((await run(['explain', 'db/orders'], server)).stdout).toContain('a person has accepted it');
  });
});

describe('choosing objects', () => {
  test.each([
    ['Database/orders'],
    ['databases.example.org/orders'],
    ['databases.v1.example.org/orders'],
    ['claim/orders'],
  ])('%s', async (word) => expect((await waitOnce([applied], [word])).code).toBe(0));

  test.each([[['database/orders']], [['-f', '-']]])('%j with aggregated discovery alone', async (argv) => {
    const { env } = Object.assign(await startApiServer(applied), { aggregated: true });
    expect((await run(['wait', ...argv], { env, stdin: stringify(claim()) })).code).toBe(0);
  });

  test('a type is not called missing when discovery fails', async () => {
    const server = Object.assign(await startApiServer(applied), { discoverable: false });
    expect((await run(['wait', 'db/orders'], server)).stderr).toContain('discovery is forbidden');
  });

  test('-l picks only what has the label', async () => {
    expect((await waitOnce([failed, other('Applied')], ['db', '-l', 'team=shop'])).code).toBe(0);
  });

  test('-A selects in every namespace', async () => {
    const elsewhere = reporting(claim({ namespace: 'bank', labels: { team: 'shop' } }), 'Failed');
    const { code, stderr } = await waitOnce([elsewhere, other('Applied')], ['db', '-A', '-l', 'team=shop']);
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('database/orders in bank') });
  });

  test('-f passes over the other objects of a file', async () => {
    const stdin = [
      { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'password' } },
      { apiVersion: 'sql.example.org/v1', kind: 'Database', metadata: { name: 'managed' } },
      claim({ namespace: undefined }),
    ].map((object) => stringify(object));
    expect((await waitOnce([applied], ['-f', '-'], { stdin: stdin.join('---\n') })).code).toBe(0);
  });

  test('-f misses no Claim in files that were joined with their BOMs', async () => {
    const stdin = [claim({ name: 'users' }), claim()].map((object) => `\ufeff${stringify(object)}`).join('---\n');
    expect((await waitOnce([progressing, other('Applied')], ['-f', '-'], { stdin })).code).toBe(2);
  });

  test.each([
    [[], 'name an object'],
    [['orders'], 'is not TYPE/NAME'],
    [['cache/orders'], 'no Claim or XR type named "cache"'],
    [['db/orders', '-n', 'other'], 'not found in namespace other'],
    [['db', '-l', 'team=none'], 'no db matches team=none'],
    [['db/orders', '-A'], '-A goes with TYPE -l SELECTOR'],
    [['db/orders', '-l', 'a=b'], '-l goes with one TYPE'],
    [['db/orders', 'db/users', '--generation=5'], 'about one object'],
    [['db/orders', '--generation=five'], 'whole number'],
    [['db/orders', '--timeout=30'], 'duration'],
    [['db/orders', '-o', 'wide'], 'json'],
    [['db/orders', '--for=x'], 'applied, delete'],
    [['db/orders', '--for=delete', '--generation=5'], 'do not go with --for=delete'],
    [['composition/databases', '--for=delete'], '--for=delete takes Claims and XRs'],
    [['composition/databases', '--generation=5'], 'not a Composition'],
    [['composition/databases'], 'composition/databases is not found.'],
    [['db/orders', '--context=prod'], 'no context "prod"'],
    [['-f', 'missing.yaml'], 'cannot read missing.yaml'],
    [['-f', '-'], 'no Claim or XR', 'apiVersion: v1\nkind: Namespace'],
    [['-f', '-'], '<stdin>:1: the cluster has no kind Cache', 'apiVersion: example.org/v1\nkind: Cache'],
    [['-f', '-'], '<stdin>:1: this Database has no apiVersion', 'kind: Database\nmetadata: {name: orders}'],
    [['-f', '-', '-n', 'other'], 'but -n says other', stringify(claim())],
  ])('%j is an error: %s', async (argv, text, stdin = '') => {
    const { code, stderr } = await waitOnce([applied, other('Applied')], argv, { stdin });
    expect({ code, stderr }).toEqual({ code: 4, stderr: expect.stringContaining(text) });
  });
});
