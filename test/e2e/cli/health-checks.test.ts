import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { evaluate } from '@marcbachmann/cel-js';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { tool } from '../../../testbed/tools/index.ts';
import { UNCHECKED_REVISION } from '../../cli/support/objects.ts';
import { inProject } from './commands.ts';
import { RECORDINGS, recorded } from './recorded.ts';

const lua = await tool('lua');

function toLua(value) {
  if (value === null || value === undefined) return 'nil';
  if (typeof value === 'string') return `"${[...Buffer.from(value)].map((byte) => `\\${byte}`).join('')}"`;
  if (Array.isArray(value)) return `{${value.map(toLua)}}`;
  if (typeof value !== 'object') return String(value);
  return `{${Object.entries(value).map(([key, item]) => `[${toLua(key)}]=${toLua(item)}`)}}`;
}

/** Like Argo CD, gives the script `obj` and no string library. Its time zone is not UTC. */
function argoHealthOf(object) {
  const program = `
    obj = ${toLua(object)}
    local check = assert(loadfile(${toLua(inProject('examples/gitops/argocd-health.lua'))}))
    string = nil
    local health = check()
    assert(type(health.message) == "string", "no message")
    io.write(health.status)`;
  return execFileSync(lua, ['-'], { input: program, encoding: 'utf8', env: { TZ: 'EST5' } });
}

const [expressions] = parse(readFileSync(inProject('examples/gitops/flux-kustomization.yaml'), 'utf8')).spec
  .healthCheckExprs;

/** Flux's order of tests. Its variables are the object's top-level fields, and whole numbers are integers. */
function fluxStatusOf(object) {
  const { observedGeneration = object.metadata.generation } = object.status;
  if (observedGeneration !== object.metadata.generation) return 'InProgress';
  const variables = JSON.parse(JSON.stringify(object), (_, value) => (Number.isInteger(value) ? BigInt(value) : value));
  if (evaluate(expressions.failed, variables)) return 'Failed';
  return evaluate(expressions.current, variables) ? 'Current' : 'InProgress';
}

const condition = (added) => (object) => {
  object.status.conditions = [...object.status.conditions.filter(({ type }) => type !== added.type), added];
};

const ago = (seconds) => `${new Date(Date.now() - seconds * 1000).toISOString().slice(0, 19)}Z`;
const FATAL = { type: 'Applied', status: 'Unknown', reason: 'FatalError' };
const UNSYNCED = { type: 'Synced', status: 'False', reason: 'ReconcileError' };
const failing = ({ status }) => (status.feedback.failing = true);

const both =
  (...changes) =>
  (object) =>
    changes.map((change) => change(object));

/** As with an XRD from `schema --write`, and with no write in the last minutes. */
function stored(recording, stage) {
  const object = recorded(recording, stage);
  delete object.status.observedGeneration;
  delete object.status.feedback.failing;
  object.metadata.managedFields = [{ time: ago(600) }, { subresource: 'status', time: ago(0) }];
  return object;
}

describe.each(RECORDINGS)('%s', (recording) => {
  test.each([
    ['just-edited', 'Progressing', 'InProgress'],
    ['progressing', 'Progressing', 'InProgress'],
    ['failed', 'Progressing', 'InProgress'],
    ['applied', 'Healthy', 'Current'],
  ])('%s, as recorded', (stage, argo, flux) => {
    const object = stored(recording, stage);
    expect([argoHealthOf(object), fluxStatusOf(object)]).toEqual([argo, flux]);
  });

  test.each([
    ['a failure that has lasted', 'failed', failing, 'Degraded', 'Failed'],
    [
      'one whose mend was just made',
      'failed',
      both(failing, ({ metadata }) => metadata.generation++),
      'Progressing',
      'InProgress',
    ],
    [
      'a pipeline that has only just failed',
      'applied',
      condition({ ...FATAL, lastTransitionTime: ago(10) }),
      'Progressing',
      'InProgress',
    ],
    [
      'Synced=False for a moment',
      'applied',
      condition({ ...UNSYNCED, lastTransitionTime: ago(10) }),
      'Progressing',
      'InProgress',
    ],
    [
      'Synced=False for a minute',
      'applied',
      condition({ ...UNSYNCED, lastTransitionTime: ago(60) }),
      'Degraded',
      'InProgress',
    ],
    [
      'a fatal error of the generation before',
      'applied',
      both(
        condition(FATAL),
        condition({ ...UNSYNCED, observedGeneration: 1 }),
        ({ metadata }) => metadata.generation++,
      ),
      'Progressing',
      'InProgress',
    ],
    [
      'a fatal error from before the last write',
      'applied',
      both(condition({ ...FATAL, lastTransitionTime: ago(300) }), ({ metadata }) =>
        metadata.managedFields.push({ time: ago(5) }),
      ),
      'Progressing',
      'InProgress',
    ],
    ['a status restored from backup', 'applied', ({ metadata }) => (metadata.uid = 'new'), 'Progressing', 'InProgress'],
    ['a marker with no uid', 'applied', ({ status }) => delete status.feedback.applied.uid, 'Healthy', 'Current'],
    ['no report yet', 'applied', (object) => (object.status = {}), 'Progressing', 'InProgress'],
    ['nothing applied yet', 'progressing', ({ status }) => delete status.feedback.applied, 'Progressing', 'InProgress'],
    ['no evidence', 'applied', ({ status }) => (status.feedback.phase = 'Unverified'), 'Degraded', 'Failed'],
    [
      'a failing pipeline',
      'applied',
      condition({ type: 'Applied', status: 'Unknown', reason: 'FatalError' }),
      'Degraded',
      'InProgress',
    ],
    [
      'a response that is too large',
      'applied',
      condition({ type: 'Applied', status: 'Unknown', reason: 'ResponseTooLarge' }),
      'Degraded',
      'InProgress',
    ],
    [
      'an invalid Input',
      'applied',
      condition({ type: 'Applied', status: 'Unknown', reason: 'InvalidInput' }),
      'Degraded',
      'InProgress',
    ],
    [
      'a new revision that Crossplane has yet to check',
      'applied',
      (object) => {
        (object.spec.crossplane ?? object.spec).compositionRevisionRef = { name: 'databases-17' };
        condition({ type: 'Synced', status: 'False', reason: 'ReconcileError', message: UNCHECKED_REVISION })(object);
      },
      'Progressing',
      'InProgress',
    ],
    [
      'Synced=False',
      'applied',
      condition({ type: 'Synced', status: 'False', reason: 'ReconcileError' }),
      'Degraded',
      'InProgress',
    ],
  ])('%s', (_, stage, change, argo, flux) => {
    const object = stored(recording, stage);
    change(object);
    expect([argoHealthOf(object), fluxStatusOf(object)]).toEqual([argo, flux]);
  });
});

test('Argo CD takes an object with no status, and a paused one', () => {
  expect(argoHealthOf({ metadata: { generation: 1 } })).toBe('Progressing');
  expect(argoHealthOf({ metadata: { annotations: { 'crossplane.io/paused': 'true' } } })).toBe('Suspended');
});
