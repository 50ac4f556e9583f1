import { describe, expect, it } from 'vitest';
import { loadInput } from '../../src/input/load.ts';
import { renderStatus } from '../../src/outputs/status.ts';
import { managed, render, secretWith, xrdOn, xrWith } from '../input/stages.ts';

describe('conditions', () => {
  const gap = '${xr.spec.gap}';

  it.each([
    ['a boolean', { status: '${1 > 2}' }, ['False', 'Observed', 'Up is False']],
    ['a word', { status: 'True', reason: 'R', message: 'm${1}' }, ['True', 'R', 'm1']],
    ['an empty message', { status: true, message: '${""}' }, ['True', 'Observed', 'Up is True']],
    ['a gap', { status: gap }, ['Unknown', 'AwaitingData', 'conditions[0].status awaits xr.spec.gap']],
    ['a gap in the message', { status: true, message: gap }, ['True', 'Observed', expect.stringContaining('awaits')]],
    ['a wrong type', { status: '${1}' }, ['Unknown', 'BrokenExpression', expect.stringContaining('must give')]],
    ['the verdict', { status: '${feedback.phase == "Applied"}' }, ['True', 'Observed', 'Up is True']],
  ])('take %s', (_, entry, [status, reason, message]) => {
    expect(render({ input: { conditions: [{ type: 'Up', ...entry }] } }).conditions).toEqual([
      { type: 'Up', status, reason, message, target: 'Composite' },
    ]);
  });

  it.each(['Ready', 'Synced', 'Applied', 'FeedbackConfigured', 'FeedbackMemory', 'Drifted', 'Up', '${"A"}'])(
    'refuse a second of type %s',
    (type) => {
      const entries = [
        { type: 'Up', status: true, target: 'CompositeAndClaim' },
        { type, status: true },
      ];
      const { conditions, problems } = render({ input: { conditions: entries } });
      expect(conditions).toMatchObject([{ type: 'Up', target: 'CompositeAndClaim' }]);
      expect(problems).toEqual([expect.stringContaining('conditions[1].type: ')]);
    },
  );
});

describe('a condition with when', () => {
  const conditions = [
    { type: 'Up', when: '${xr.spec.n > 1}', status: true, reason: 'Many' },
    { type: 'Up', when: '${xr.spec.n > 0}', status: false, reason: 'One' },
  ];

  it.each([
    ['is the first that applies', 2, [], ['True Many']],
    ['or the next', 1, [], ['False One']],
    ['is not set where none does', 0, [], []],
    ['but is not left as it was', 0, [{ type: 'Up', status: 'True' }], ['Unknown NotApplicable']],
    ['is Unknown while that cannot be told', undefined, [], ['Unknown AwaitingData']],
  ])('%s', (_, n, stored, result) => {
    const rendered = render({ input: { conditions }, xr: { ...xrWith({ n }), status: { conditions: stored } } });
    expect(rendered.conditions.map(({ status, reason }) => `${status} ${reason}`)).toEqual(result);
    expect(rendered.problems).toEqual([]);
  });
});

it('desiredXr is the composite as earlier steps desire it', () => {
  const { status } = render({ desiredXr: { status: { n: 1 } }, input: { status: { m: '${desiredXr.status.n + 1}' } } });
  expect(status).toEqual({ m: 2 });
});

describe('events', () => {
  const input = { events: [{ when: '${xr.spec.on}', type: 'Warning', message: 'is ${xr.spec.text}' }] };
  const on = { on: true, text: 'on' };

  it.each([
    ['once while true', [on, on, { on: true, text: 'other' }], [1, 0, 0]],
    ['again after being false', [on, { on: false }, on], [1, 0, 1]],
    ['not again after a gap', [on, {}, on], [1, 0, 0]],
    ['when their message can be written', [{ on: true }, on], [0, 1]],
  ])('are sent %s', (_, specs, counts) => {
    let previous;
    const sent = specs.map((spec) => {
      const { results, memory } = render({ input, xr: xrWith(spec), previous });
      previous = { memory };
      return results.length;
    });
    expect(sent).toEqual(counts);
  });

  it('are not sent again when another is put before them', () => {
    const { memory } = render({ input, xr: xrWith(on) });
    const events = [{ message: 'new' }, ...input.events];
    const { results } = render({ input: { events }, xr: xrWith(on), previous: { memory } });
    expect(results).toEqual([{ severity: 'Normal', message: 'new', target: 'Composite' }]);
  });

  it('are not sent where they could not be remembered', () => {
    const { results, problems } = render({ input, xr: xrWith(on, { managedFields: [] }), remembers: false });
    expect([results, problems]).toEqual([[], [expect.stringContaining('declares status.feedback')]]);
  });
});

it('merges into the context, and gives only the keys that it changes', () => {
  const input = { context: { a: { new: '${1}' }, gap: '${xr.spec.gap}' } };
  expect(render({ input, context: { a: { old: 0 }, b: 1 } }).context).toEqual({ a: { old: 0, new: 1 } });
});

it('refuses status fields that are not its own', () => {
  const { status, problems } = render({ input: { status: { feedback: 1, conditions: [], a: 1 } } });
  expect([status, problems.length]).toEqual([{ a: 1 }, 2]);
});

it('leaves out what reads the verdict until there is one, guarded or not', () => {
  const input = {
    variables: { p: '${coalesce(feedback.phase, "none")}' },
    status: { a: 1, b: { p: '${variables.p}' } },
  };
  const { composed, status } = render({ input });
  expect(loadInput(input).statusReadsFeedback).toBe(true);
  expect(renderStatus(composed)).toEqual({ status: { a: 1 }, unmet: [], awaiting: [], problems: [] });
  expect(status).toEqual({ a: 1, b: { p: 'Applied' } });
});

it.each([
  ['bare', 'self.status.n > 1', true, 0],
  ['wrapped', '${self.status.n > 2}', false, 0],
  ['with a gap', 'self.status.gap', undefined, 0],
  ['with a fault', 'self.status.n', undefined, 1],
])('tests a health expression %s', (_, healthyWhen, result, problems) => {
  const { composed } = render({ input: { health: [{ healthyWhen }] } });
  expect(composed.test(healthyWhen, { status: { n: 2 } })).toBe(result);
  expect(composed.healthProblems).toHaveLength(problems);
});

describe('connection details', () => {
  const data = { port: 5432, uri: 'pg://${urlEncode(connection.db.password)}@${observed.db.status.atProvider.host}' };
  const db = { observed: { db: managed('Db', {}, { host: 'h' }) }, connection: { db: { password: 'p@/é' } } };
  const details = { port: '5432', uri: 'pg://p%40%2F%C3%A9@h' };
  const secretRef = { name: '${xr.metadata.name}-conn' };
  const v2 = xrWith({ crossplane: {} }, { namespace: 'ns' });
  const secret = (keys) => secretWith(keys, { name: 'app-conn', namespace: 'ns' });

  it('join those of earlier steps on a v1 XR', () => {
    const { connection } = render({ ...db, desiredConnection: { a: 'b' }, input: { connectionDetails: { data } } });
    expect(connection).toEqual({ ...details, a: 'b' });
  });

  it.each([v2, xrWith({ claimRef: { namespace: 'ns' } })])('are encoded once into a Secret', (xr) => {
    const { desired } = render({ ...db, xr, input: { connectionDetails: { data, secretRef } } });
    expect(desired).toEqual({ 'connection-secret': secret(details) });
  });

  it.each([{ key: '${connection.db.key}' }, '${connection.db}'])('pass binary data on, from %o', (data) => {
    const key = [0xff, 0, 0xfe];
    const { connectionDetails } = render({
      ...db,
      connection: { db: { key } },
      input: { connectionDetails: { data } },
    });
    expect([...connectionDetails.get('key')]).toEqual(key);
  });

  it('keep a published key while its source is absent, but not one that left the Input', () => {
    const published = { uri: 'old', removed: 'x' };
    const v1 = render({ xrConnection: published, input: { connectionDetails: { data } } });
    expect(v1.connection).toEqual({ port: '5432', uri: 'old' });
    expect(v1.awaiting).toEqual(['connectionDetails.data.uri awaits connection.db.password']);
    const observed = { 'connection-secret': secret(published), db: managed('Db') };
    const { desired } = render({ xr: v2, observed, input: { connectionDetails: { data, secretRef } } });
    expect(desired['connection-secret']).toEqual(secret({ port: '5432', uri: 'old' }));
  });

  describe('on a live legacy XR', () => {
    const xr = xrWith({ claimRef: { namespace: 'ns' } }, { managedFields: [] });
    const given = { ...db, xr, input: { connectionDetails: { data, secretRef } } };
    const [question] = Object.keys(xrdOn());
    const all = 'feedback.fn.crossplane.io/xrds';

    it('make no Secret on v1, where it would fail every reconcile', () => {
      const { desired, connection, problems, required } = render({ ...given, required: xrdOn('v1') });
      expect([desired, connection, problems]).toEqual([{}, details, [expect.stringContaining('remove secretRef')]]);
      expect(required).toEqual(render(given).required);
    });

    it.each([
      ['on v2.0', { required: xrdOn('v2') }, [question]],
      ['before the answer', {}, [question]],
      ['for a caller that has no answer', { required: { [question]: [], [all]: [] } }, [question, all]],
      ['on v2.2, without asking', { capabilities: ['Capabilities'] }, []],
      ['that exists, without asking', { observed: { ...db.observed, 'connection-secret': secret({}) } }, []],
    ])('make a Secret %s', (_, more, asked) => {
      const { desired, problems, required } = render({ ...given, ...more });
      expect([desired, problems, Object.keys(required)]).toEqual([{ 'connection-secret': secret(details) }, [], asked]);
    });
  });

  it('make no Secret before there is a key', () => {
    const { desired, holds } = render({ xr: v2, input: { connectionDetails: { data: { uri: data.uri }, secretRef } } });
    expect([desired, Object.keys(holds)]).toEqual([{}, ['connection-secret']]);
  });

  it.each([{}, { 'connection-secret': secret(details) }])(
    'neither create nor empty a Secret while earlier steps give no key',
    (observed) => {
      const { desired, holds } = render({ xr: v2, observed, input: { connectionDetails: { secretRef } } });
      expect([desired, Object.keys(holds)]).toEqual([observed, ['connection-secret']]);
    },
  );

  it.each([
    ['a modern XR without secretRef', v2, { data }, 'add secretRef'],
    ['a Secret with no namespace to go to', xrWith(), { data, secretRef }, 'needs a namespace'],
    ['a key that no Secret can hold', xrWith(), { data: { 'a b': 'c' } }, 'a key may hold only'],
  ])('report %s', (_, xr, connectionDetails, words) => {
    expect(render({ ...db, xr, input: { connectionDetails } }).problems).toEqual([expect.stringContaining(words)]);
  });

  it('say when the source publishes nothing', () => {
    const { awaiting } = render({ desired: db.observed, input: { connectionDetails: { data } } });
    expect(awaiting[0]).toContain('needs spec.writeConnectionSecretToRef on db');
  });
});

describe('lastPublishedTime', () => {
  const withUid = (uid) => ({ ...managed('Db'), metadata: { uid } });
  const composite = (xrConnection, observed = { db: withUid('m') }) => ({ xrConnection, observed });
  const inSecret = (keys, uid = 's') => ({ observed: { s: secretWith(keys, { uid }), db: withUid('m') } });
  const stamped = { ...xrWith(), status: { connectionDetails: { lastPublishedTime: '1970-01-01T00:00:30Z' } } };
  const [a, b] = [
    { host: 'h', password: 'a' },
    { host: 'h', password: 'b' },
  ];

  it.each([
    ['moves once on a rotation', [composite(a), composite(a), composite(b), composite(b)], [0, 0, 2, 2]],
    ["follows an earlier step's Secret", [inSecret(a), inSecret(b), inSecret(b)], [0, 1, 1]],
    ['ignores what is only desired', [composite(a), { ...composite(a), desiredConnection: { ...b, c: 'c' } }], [0, 0]],
    ['ignores the order of keys', [composite(a), composite({ password: 'a', host: 'h' })], [0, 0]],
    ['holds while the details are absent', [composite(a), composite({}), composite(a)], [0, 0, 0]],
    ['holds when the salt is gone', [composite(a), composite(a, { x: withUid('x') })], [0, 0]],
    ["takes Crossplane's word when the salt is gone", [composite(a), { ...composite(b, {}), xr: stamped }], [0, 1]],
    ['moves when a Secret is replaced', [inSecret(a, 'a'), inSecret(b, 'b'), inSecret(b, 'b')], [0, 1, 1]],
    ['holds when a better salt comes', [composite(a, {}), composite(a), composite(a)], [0, 0, 0]],
    [
      'moves when the first salt comes with a rotation',
      [composite(a, {}), { ...composite(b), xr: stamped }, composite(b)],
      [0, 1, 1],
    ],
    [
      'moves when a new salt comes with a rotation',
      [composite(a), composite(b, { a: withUid('a'), db: withUid('m') })],
      [0, 1],
    ],
    [
      "follows Crossplane's own time with no salt",
      [composite(a, {}), ...Array(2).fill({ ...composite(b, {}), xr: stamped })],
      [0, 1, 1],
    ],
  ])('%s', (_, calls, minutes) => {
    let connectionDetails;
    const times = calls.map((given, minute) => {
      const now = new Date(minute * 60_000);
      connectionDetails = render({ ...given, now, previous: { connectionDetails } }).published;
      return Date.parse(connectionDetails.lastPublishedTime) / 60_000;
    });
    expect([times, connectionDetails.keys]).toEqual([minutes, ['host', 'password']]);
  });

  it('moves for every rotation, within one second too', () => {
    let connectionDetails;
    const times = Array.from({ length: 1_000 }, (_, i) => {
      connectionDetails = render({
        ...composite({ password: `${i >> 1}` }),
        previous: { connectionDetails },
      }).published;
      return connectionDetails.lastPublishedTime;
    });
    expect(new Set(times).size).toBe(500);
  });

  it('is absent until something is published', () => {
    expect(render({ desiredConnection: a }).published).toBeUndefined();
  });

  it.each([
    ["the XR's own", { ...composite(a, {}), xr: xrWith({}, { uid: 'of-xr' }) }],
    ['one in its status', { ...composite(a, { db: withUid('of-db') }), xr: { ...xrWith(), status: { id: 'of-db' } } }],
  ])('has no digest where the only uid is %s, and takes back one that it had', (_, given) => {
    expect(render(given).published.digest).toBeUndefined();
    const connectionDetails = { digest: 'old', keys: Object.keys(a), lastPublishedTime: '2025-01-01T00:00:00Z' };
    expect(render({ ...given, previous: { connectionDetails } }).published).toEqual({
      ...connectionDetails,
      digest: '',
    });
  });

  it('stores nothing that can be worked out from the details and the XR', () => {
    const [one, other] = ['m', 'n'].map((uid) => render(composite(a, { db: withUid(uid) })).published.digest);
    expect(one.split('.')[1]).not.toBe(other.split('.')[1]);
  });
});
