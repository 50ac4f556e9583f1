import { expect, it } from 'vitest';
import { call } from '../testbed/simulator/call.ts';
import { managed, xrWith } from './input/stages.ts';

const xr = xrWith({ region: 'eu' }, { uid: 'xr', generation: 1, resourceVersion: '1' });
const resources = [{ name: 'table', template: managed('Table', { region: '${xr.spec.region}' }) }];
const input = { resources, status: { arn: '${observed.table.status.atProvider.arn}' } };

/** The table as its provider shows it once created. */
function created(desired) {
  const conditions = ['Ready', 'Synced'].map((type) => ({ type, status: 'True', observedGeneration: 1 }));
  const metadata = { ...desired.metadata, name: 't', generation: 1 };
  return { ...desired, metadata, status: { atProvider: { region: 'eu', arn: 'arn:t' }, conditions } };
}

const first = call({ xr, input });
const observed = { table: created(first.desired.table) };

it('a resource and its data in status take one step', () => {
  expect(first.feedback).toMatchObject({
    phase: 'Progressing',
    awaiting: ['status.arn awaits observed.table.status.atProvider.arn'],
  });
  expect([first.conditions.FeedbackConfigured.status, first.ready.table]).toEqual(['True', false]);

  const last = call({ xr, input, observed });
  expect([last.status.arn, last.feedback.phase, last.feedback.awaiting]).toEqual(['arn:t', 'Applied', undefined]);
  expect(last.ready.table).toBe(true);
});

it.each([
  ['missing data', '${xr.spec.gap}', 'True'],
  ['a broken expression', '${xr.spec.}', 'False'],
])(
  '%s leaves the resource as it is, stamps included, and the XR neither Applied nor Ready',
  (_, region, configured) => {
    const held = call({
      xr,
      observed,
      input: { resources: [{ name: 'table', template: managed('Table', { region }) }] },
    });
    const { annotations } = first.desired.table.metadata;
    expect(held.desired.table).toEqual({ ...first.desired.table, metadata: { name: 't', annotations } });
    expect(held.conditions).toMatchObject({ Applied: { status: 'False' }, FeedbackConfigured: { status: configured } });
    expect([held.xrReady, held.results]).toEqual([false, []]);
  },
);

it('an expected resource holds back an XR that is otherwise done', () => {
  const { conditions, xrReady } = call({ xr, observed, input: { resources, expect: ['backup'] } });
  expect([conditions.Applied.status, xrReady]).toEqual(['False', false]);
  expect(conditions.Applied.message).toContain('backup');
});

it("a patch that waits keeps an earlier step's resource from being created without it", () => {
  const patches = [{ operations: [{ op: 'add', path: '/spec/a', value: '${xr.spec.gap}' }] }];
  expect(call({ xr, desired: { table: managed('Table') }, input: { patches } }).desired).toEqual({});
});

it('a patch is part of what is stamped', () => {
  const patches = [{ operations: [{ op: 'add', path: '/spec/a', value: 1 }] }];
  const patched = call({ xr, input: { resources, patches } }).desired.table;
  expect(patched.metadata.annotations).not.toEqual(first.desired.table.metadata.annotations);
});

it('an event is remembered in the status', () => {
  const events = [{ when: '${feedback.phase == "Applied"}', message: 'done' }];
  const sent = call({ xr, observed, input: { resources, events } });
  const again = call({ xr: { ...xr, status: sent.status }, observed, input: { resources, events } });
  expect([sent.results.length, again.results.length]).toEqual([1, 0]);
  expect(again.status).toEqual(sent.status);
});

it('an Input that cannot be parsed is Fatal', () => {
  expect(call({ xr, input: { resorces: resources } }).results).toMatchObject([
    { severity: 'Fatal', message: 'Invalid Input: resorces is not a known key; the nearest is resources' },
  ]);
});
