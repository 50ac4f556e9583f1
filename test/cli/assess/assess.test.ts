import { describe, expect, test } from 'vitest';
import { assess } from '../../../src/cli/assess/assess.ts';
import { exitCodeOf, overallExitCode } from '../../../src/cli/wait/outcome.ts';
import { boundXr, claim, reporting, UNCHECKED_REVISION, withConditions, xr } from '../support/objects.ts';

const NOW = new Date('2026-01-05T10:00:00Z');
const present = claim();
const earlier = claim({ generation: 4, resourceVersion: '90' }, { size: 'small' });
const later = claim({ generation: 6, resourceVersion: '110' }, { size: 'huge' });
const done = reporting(present, 'Applied');
const paused = { annotations: { 'crossplane.io/paused': 'true' } };
const notSynced = { type: 'Synced', status: 'False', reason: 'ReconcileError', message: 'cannot compose' };
const staleFor = (object, phase = 'Applied') => reporting(object, phase, { seen: present });

const withApplied = (applied) => ({ ...present, status: { feedback: { phase: 'Applied', applied } } });

const judge = (object, goal = {}, partner = undefined) => assess({ object, partner }, goal, NOW);

describe('the present intent', () => {
  test.each([
    ['a report on this very edit is the verdict', done, 'Applied'],
    ['an XR with no Claim has its own counters', reporting(xr(), 'Applied'), 'Applied'],
    ['a status write moves only the resourceVersion', staleFor(claim({ resourceVersion: '130' })), 'Applied'],
    ['a fresh edit still shows the old Applied', staleFor(later), 'Pending'],
    ['a label raises no generation', staleFor(claim({ labels: { team: 'a' } })), 'Pending'],
    ['A → B → A matches the old digest', staleFor(claim({ generation: 7 })), 'Pending'],
    ['a status restored from backup is of another object', staleFor(claim({ uid: 'new' })), 'Pending'],
    ["the XR's generation is not the Claim's", withApplied({ compositeGeneration: 7 }), 'Pending'],
    ['a marker need hold no more than the generation', withApplied({ claimGeneration: 5 }), 'Applied'],
    ['an old failure is no verdict on its fix', staleFor(later, 'Failed'), 'Pending'],
    ['nor is an old Unverified', staleFor(later, 'Unverified'), 'Pending'],
    ['the marker outlives the health', reporting(present, 'Failed', { applied: present }), 'Failed'],
    ['work in progress', reporting(present, 'Progressing', { applied: earlier }), 'Progressing'],
    ['no evidence can come', reporting(present, 'Unverified'), 'Unverified'],
    ['a paused object cannot report that it is', staleFor(claim(paused)), 'Paused'],
    ['deletion leaves the status as it was', staleFor(claim({ deletionTimestamp: NOW.toISOString() })), 'Deleted'],
    ['Synced=False freezes an Applied', withConditions(done, notSynced), 'Failed'],
    [
      'unless it is about an earlier generation',
      withConditions(done, { ...notSynced, observedGeneration: 4 }),
      'Applied',
    ],
    [
      'or about a revision that Crossplane has yet to check',
      withConditions(done, { ...notSynced, message: UNCHECKED_REVISION }),
      'Pending',
    ],
    ['or is left over from a pause', withConditions(done, { ...notSynced, reason: 'ReconcilePaused' }), 'Applied'],
    [
      'an invalid Input freezes the report',
      withConditions(done, { type: 'Applied', reason: 'InvalidInput' }),
      'Failed',
    ],
    [
      'so does a response that is too large',
      withConditions(done, { type: 'Applied', reason: 'ResponseTooLarge' }),
      'Failed',
    ],
    ["so does another step's Fatal result", withConditions(done, { type: 'Applied', reason: 'FatalError' }), 'Failed'],
    [
      'a report of any shape',
      { ...present, status: { feedback: { phase: 'Applied', applied: 1, resources: [7] } } },
      'Pending',
    ],
  ])('%s', (_, object, state) => expect(judge(object).state).toBe(state));

  test.each([
    ["a Claim's XR has no namespace", staleFor(later), /describe xdatabase orders-x7$/],
    ['an XR may have one', reporting(xr({ namespace: 'shop', generation: 8 }), 'Applied', { seen: xr() }), / -n shop$/],
  ])('the command to look further: %s', (_, object, command) => expect(judge(object).hints[0]).toMatch(command));

  test('a rejected resource is named from the report, not from Synced', () => {
    expect(judge(withConditions(reporting(present, 'Failed'), notSynced)).message).toBe('instance: quota exceeded');
  });
});

describe('a Claim and its XR', () => {
  const xrDone = staleFor(boundXr());
  test.each([
    ["an XR's report carries the Claim's uid", xrDone, present, 'Applied'],
    ['an edit of the Claim has yet to reach the XR', xrDone, later, 'Pending'],
    ['the XR was edited directly', staleFor(boundXr({ generation: 8 })), present, 'Pending'],
    ["with the Claim out of reach, the XR's generation decides", xrDone, undefined, 'Applied'],
    ['and can hold it back', staleFor(boundXr({ generation: 8 })), undefined, 'Pending'],
    ['a paused Claim holds its XR', xrDone, claim(paused), 'Paused'],
    ['a paused XR holds its Claim', staleFor(later), boundXr(paused), 'Paused'],
    ['a failing XR explains a silent Claim', present, withConditions(boundXr(), notSynced), 'Failed'],
  ])('%s', (_, object, partner, state) => expect(judge(object, {}, partner).state).toBe(state));
});

describe('a given edit', () => {
  const overtaken = (phase) => reporting(later, phase, { applied: present });
  const skipped = (phase) => reporting(later, phase, { applied: phase === 'Applied' ? later : earlier });
  test.each([
    ['applied, though a later one is not', { generation: 5 }, overtaken('Failed'), 'Applied'],
    ['skipped for a later one that is applied', { generation: 5 }, skipped('Applied'), 'Applied'],
    ['skipped for a later one that fails', { generation: 5 }, skipped('Failed'), 'Failed'],
    ['not seen yet', { generation: 6 }, staleFor(later), 'Pending'],
    ['not made yet', { generation: 6 }, done, 'Pending'],
    ['of an object that had this name before', { generation: 1 }, staleFor(claim({ uid: 'new' })), 'Pending'],
    ["of an XR, not of the XR's Claim", { generation: 6 }, staleFor(boundXr()), 'Applied'],
    ['first seen after the write; 100 > 99', { resourceVersion: '99' }, overtaken('Progressing'), 'Applied'],
    ['first seen before a no-op', { resourceVersion: '105' }, staleFor(claim({ resourceVersion: '105' })), 'Applied'],
    [
      'a label at that version',
      { resourceVersion: '105' },
      staleFor(claim({ resourceVersion: '105', labels: { a: 'b' } })),
      'Pending',
    ],
    ['between two recorded edits, so unknown', { resourceVersion: '105' }, overtaken('Progressing'), 'Progressing'],
    ['a version beyond the object', { resourceVersion: '9007199254740993' }, done, 'Pending'],
  ])('%s', (_, goal, object, state) => expect(judge(object, goal).state).toBe(state));
});

describe('no report at all', () => {
  const configured = (status) => ({ type: 'FeedbackConfigured', status, message: 'add these lines' });
  test.each([
    ['a new object gets time', claim({ creationTimestamp: '2026-01-05T09:59:58Z' }), 'New'],
    ['an old one lacks the step', claim({ creationTimestamp: '2026-01-05T09:00:00Z' }), 'NotInPipeline'],
    ['conditions work with no XRD change', withConditions(present, configured('False')), 'FeedbackNotDeclared'],
    ['conditions stay when the step is removed', withConditions(present, configured('True')), 'NotInPipeline'],
  ])('%s', (_, object, reason) => expect(judge(object).reason).toBe(reason));
});

describe('exit codes', () => {
  test.each([
    ['a failure may pass', 'Failed', 100, 59, undefined],
    ['a failure that lasts', 'Failed', 100, 60, 1],
    ['a failure that stands at the timeout', 'Failed', 600, 1, 1],
    ['a pause may be lifted', 'Paused', 599, 599, undefined],
    ['time is up', 'Paused', 600, 600, 2],
    ['a fix may be on its way', 'Misconfigured', 4, 4, undefined],
    ['no fix came', 'Misconfigured', 5, 5, 4],
  ])('%s', (_, state, elapsed, lasted, code) => {
    expect(exitCodeOf({ state, graceSeconds: 5 }, { elapsed, lasted }, { timeout: 600, failAfter: 60 })).toBe(code);
  });

  test.each([
    ['one success is not all', [0, undefined], undefined],
    ['the others may yet fail', [3, undefined], undefined],
    ['a failure decides at once', [undefined, 1], 1],
    ['a timeout is worse than no evidence', [0, 3, 2], 2],
  ])('%s', (_, codes, code) => expect(overallExitCode(codes)).toBe(code));
});
