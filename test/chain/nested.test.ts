import { describe, expect, it } from 'vitest';
import { intentDigestOf } from '../../src/api/intent.ts';
import { OWN_STATUS_SCHEMA } from '../../src/report/xrd-lines.ts';
import { configMap, managed, Provider } from '../../testbed/simulator/provider.ts';
import { World } from '../../testbed/simulator/world.ts';
import { ready, single, writtenDuring } from './worlds.ts';

const DEADLINE = 30 * 60 + 1;

describe('a nested XR', () => {
  const nested = ({ size, team }) => ({
    apiVersion: 'example.org/v1',
    kind: 'XWidget',
    metadata: { labels: { team } },
    spec: { size, compositionRef: { name: 'c' } },
  });

  function following() {
    const outer = single(nested, { size: 1, team: 'a' });
    const reports = (phase, more = {}) => {
      const { live } = outer.world.resources.it;
      const edit = {
        uid: live.metadata.uid,
        intentDigest: intentDigestOf(live),
        compositeGeneration: live.metadata.generation,
      };
      const feedback = {
        phase,
        observed: edit,
        applied: phase === 'Applied' ? { ...edit, evidence: 'Confirmed' } : undefined,
      };
      return outer.setStatus({ conditions: ready(), feedback: { ...feedback, ...more } });
    };
    expect(reports('Applied')).toBe('Applied');
    return { ...outer, reports };
  }

  it.each([
    ['at work', { conditions: [...ready(), { type: 'Applied', status: 'Unknown', reason: 'Unverified' }] }, 'True'],
    ['unhealthy', {}, 'Unknown'],
  ])('that is Unverified makes every edit so at once, though it looks %s', (_how, status, healthy) => {
    const { world, edit, reports, setStatus } = following();
    edit({ size: 2, team: 'a' });
    reports('Unverified', { resources: [{ name: 'db', healthy }] });
    expect(setStatus({ ...world.resources.it.live.status, ...status })).toBe('Unverified');
    expect(world.feedback.reason).toBe('NestedUnverified');
    world.edit({ other: true });
    expect(world.settle()).toBe('Unverified');
  });

  it('keeps its own deadline once it has taken the edit up, and is Unverified at ours if it never does', () => {
    const { world, edit, reports } = following();
    edit({ size: 2, team: 'a' });
    world.pass(DEADLINE);
    expect([world.settle(), world.feedback.reason]).toEqual(['Unverified', 'ControllerSilent']);
    reports('Progressing');
    world.pass(DEADLINE);
    expect([world.settle(), world.feedback.reason]).toEqual(['Progressing', 'AwaitingNested']);
  });

  it.each([
    ['spec', { size: 2, team: 'a' }],
    ['labels', { size: 1, team: 'b' }],
  ])('speaks for itself once it has applied a change of %s', (_part, value) => {
    const { world, edit, reports } = following();
    expect(edit(value)).toBe('Progressing');
    expect(writtenDuring(world, () => world.settle())).toEqual([]);
    expect(reports('Applied')).toBe('Applied');
    expect(world.feedback.applied.evidence).toBe('Confirmed');
  });

  it.each(['Failed', 'Unverified', 'Paused'])('hands %s up', (phase) => {
    const { world, edit, reports } = following();
    edit({ size: 2, team: 'a' });
    expect(reports(phase, { message: 'db: the cause' })).toBe(phase);
    expect(world.feedback.message).toContain('db: the cause');
  });

  it('is not taken for a managed resource because it has spec.forProvider', () => {
    const { setStatus } = single((size) => managed({ size }, { compositionRef: { name: 'c' } }), 1);
    expect(setStatus({ conditions: ready(1), feedback: { phase: 'Progressing' } })).toBe('Progressing');
  });

  it('without this function is not trusted on its Synced', () => {
    const { world, setStatus, edit } = single(nested, { size: 1, team: 'a' });
    expect(setStatus({ conditions: ready(1) })).toBe('Applied');
    edit({ size: 2, team: 'a' });
    world.pass(20);
    expect(setStatus({ conditions: ready(2) })).toBe('Unverified');
  });
});

/** The inner XR composes a database whose atProvider never shows `hidden`. */
function nest(innerOptions, input = undefined) {
  const pipeline = ({ spec: { size, hidden, unused, note } }) => ({
    desired: {
      inner: {
        apiVersion: 'example.org/v1',
        kind: 'XThing',
        spec: { size, hidden, unused, compositionRef: { name: 'c' } },
      },
      config: configMap({ note }),
    },
  });
  const outer = new World({
    hasClaim: false,
    spec: { size: 'a', hidden: 'a', unused: 'a', note: 'a' },
    pipeline,
    input,
  });
  outer.reconcile();
  const database = ({ spec: { size, hidden } }) => ({ desired: { db: managed({ size, hidden }) } });
  const inner = new World({ hasClaim: false, pipeline: database, ...innerOptions });
  inner.xr = outer.resources.inner;
  const provider = new Provider(inner, 'db', { shows: ({ size }) => ({ size }) });

  function phaseAfter(seconds, work = provider.work) {
    for (let round = 0; round < 12; round++) {
      outer.pass(seconds / 12);
      inner.now = outer.now;
      inner.reconcile();
      work();
      const observedGeneration = innerOptions.core === 'v1' ? undefined : inner.xr.live.metadata.generation;
      const status = inner.resources.db.condition('Ready')?.status ?? 'False';
      inner.xr.setCondition({ type: 'Ready', status, reason: status === 'True' ? 'Available' : 'Creating' });
      inner.xr.setCondition({ type: 'Synced', status: 'True', reason: 'ReconcileSuccess', observedGeneration });
      outer.reconcile();
    }
    return outer.feedback.phase;
  }
  return { outer, phaseAfter };
}
const isDown = () => {};
const ACCEPT_WRITTEN = { applied: [{ match: { kind: 'XThing' }, accept: 'Written' }] };

describe.each([
  ['with status.feedback', {}],
  ['without it', { declared: {} }],
  ['without it on v1, whose conditions name no generation', { declared: {}, core: 'v1' }],
])('a nested XR that runs the function too, %s', (_how, innerOptions) => {
  it.each([
    ['', undefined],
    [', also under accept: Written', ACCEPT_WRITTEN],
  ])('ends the wait of every edit once it has given up on its provider%s', (_rule, input) => {
    const { outer, phaseAfter } = nest(innerOptions, input);
    expect(phaseAfter(DEADLINE / 2, isDown)).toBe('Progressing');
    expect([phaseAfter(DEADLINE, isDown), outer.feedback.reason]).toEqual(['Unverified', 'NestedUnverified']);
    outer.edit({ note: 'b' });
    expect(phaseAfter(60, isDown)).toBe('Unverified');
    expect(phaseAfter(60)).toBe('Applied');
  });

  it('holds later edits back while it is healthy, but its provider has not seen a change', () => {
    const { outer, phaseAfter } = nest(innerOptions);
    expect(phaseAfter(60)).toBe('Applied');
    outer.edit({ size: 'b' });
    expect(phaseAfter(2 * DEADLINE, isDown)).toBe('Unverified');
    outer.edit({ note: 'b' });
    expect(phaseAfter(60, isDown)).toBe('Unverified');
  });

  it('ends the wait of an edit that leaves its verdict as it was', () => {
    const { outer, phaseAfter } = nest(innerOptions);
    expect(phaseAfter(60, isDown)).toBe('Progressing');
    for (const edit of [{ size: 'b' }, { unused: 'b' }]) {
      outer.edit(edit);
      expect(phaseAfter(2 * DEADLINE, isDown)).toBe('Unverified');
    }
  });

  it('does not lend its last verdict to a new edit', () => {
    const { outer, phaseAfter } = nest(innerOptions, ACCEPT_WRITTEN);
    expect(phaseAfter(2 * DEADLINE, isDown)).toBe('Unverified');
    outer.edit({ size: 'b' });
    expect(outer.settle()).toBe('Progressing');
  });
});

describe('a nested XR that lacked evidence for an edit', () => {
  const declared = { ...OWN_STATUS_SCHEMA, seen: { type: 'string', enum: ['a'] } };

  it.each([
    ['holds no later edit back', undefined, 'Applied'],
    ['does if its status is held back too', { seen: '${xr.spec.hidden}' }, 'Unverified'],
    ['does if its status waits too', { seen: '${xr.spec.hidden == "a" ? "a" : xr.spec.nothing}' }, 'Unverified'],
  ])('%s', (_what, status, phase) => {
    const { outer, phaseAfter } = nest({ declared, input: { status } });
    expect(phaseAfter(60)).toBe('Applied');
    outer.edit({ hidden: 'b' });
    expect([phaseAfter(2 * DEADLINE), outer.feedback.reason]).toEqual(['Unverified', 'NestedUnverified']);
    outer.edit({ note: 'b' });
    expect(phaseAfter(60)).toBe(phase);
  });
});
