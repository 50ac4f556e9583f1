import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { OWN_STATUS_SCHEMA } from '../../src/report/xrd-lines.ts';
import { call } from '../../testbed/simulator/call.ts';
import { configMap, managed } from '../../testbed/simulator/provider.ts';
import { database, databasePipeline, ready, single } from '../chain/worlds.ts';

const asksForSchema = (world) =>
  world.asked.some(
    ({ resources, schemas }) => Object.keys({ ...resources, ...schemas }).length > (world.claim ? 1 : 0),
  );
const linesIn = (world) => parse(world.xr.condition('FeedbackConfigured').message.split('\n').slice(2).join('\n'));
const withStatus = (status) => (xr) => ({ ...databasePipeline(xr), status });

describe.each(['v1', 'v2'])('a status field that the XRD does not admit, on %s,', (core) => {
  it('is held back, and the lines that it names are the cure', () => {
    const { world } = database({ core, declared: {} });
    expect(Object.keys(world.xr.live.status)).toEqual(['conditions']);
    expect(world.xr.condition('FeedbackConfigured')).toMatchObject({ status: 'False', reason: 'UndeclaredStatus' });

    world.declared = linesIn(world);
    world.pass(60);
    world.settle();
    expect(world.xr.live.status).toMatchObject({ claimGeneration: 2, feedback: { phase: 'Applied' } });
    expect(world.xr.condition('FeedbackConfigured').status).toBe('True');
  });

  it("is held back when it is an earlier step's, mistyped, nested or in a list", () => {
    const item = { type: 'object', properties: { id: { type: 'string' } } };
    const declared = {
      ...OWN_STATUS_SCHEMA,
      port: { type: 'string' },
      db: item,
      nodes: { type: 'array', items: item },
    };
    const status = { arn: 'a', port: 5432, db: { id: 'd', on: true }, nodes: [{ id: 'n', zone: 'z' }], none: null };
    const { world } = database({ core, declared, pipeline: withStatus(status) });
    const written = Object.entries(world.xr.live.status).filter(([key]) => key in status);
    expect(Object.fromEntries(written)).toEqual({ db: { id: 'd' }, nodes: [{ id: 'n' }] });
    expect(linesIn(world)).toEqual({
      arn: { type: 'string' },
      port: { type: 'integer' },
      db: { type: 'object', properties: { on: { type: 'boolean' } } },
      nodes: { type: 'array', items: { type: 'object', properties: { zone: { type: 'string' } } } },
    });
    expect(asksForSchema(world)).toBe(false);
  });

  it('is written as soon as its value has the right type', () => {
    const declared = { ...OWN_STATUS_SCHEMA, port: { type: 'integer' } };
    const { world } = database({ core, declared, pipeline: withStatus({ port: 'n/a' }) });
    world.pipeline = withStatus({ port: 5432 });
    world.reconcile();
    expect(world.xr.live.status.port).toBe(5432);
  });

  it('is asked about again at an edit, and rarely otherwise', () => {
    const { world } = database({ core, pipeline: withStatus({ arn: 'a' }) });
    const { version } = world;
    const asks = Array.from({ length: 100 }, () => {
      world.pass(60);
      world.reconcile();
      return asksForSchema(world);
    });
    expect(world.version).toBe(version);
    expect(asks.slice(-20).filter(Boolean).length).toBeGreaterThanOrEqual(2);
    expect(asks.filter(Boolean).length).toBeLessThan(25);

    world.pass(300);
    world.declared = { ...world.declared, arn: { type: 'string' } };
    world.edit({ note: 'second' });
    world.settle();
    expect(world.xr.live.status.arn).toBe('a');
  });
});

describe('the schema', () => {
  it('is found through the XRDs when the plural cannot be guessed', () => {
    expect(database({ plural: 'xstuff' }).world.feedback.phase).toBe('Applied');
  });

  it('has to take any key in feedback', () => {
    const feedback = { type: 'object', properties: { phase: { type: 'string' } } };
    const { world } = database({ declared: { ...OWN_STATUS_SCHEMA, feedback } });
    expect(linesIn(world)).toEqual({ feedback: OWN_STATUS_SCHEMA.feedback });
  });

  it('need not declare observedGeneration', () => {
    const { world } = database({ hasClaim: false, declared: { feedback: OWN_STATUS_SCHEMA.feedback } });
    expect(world.xr.condition('FeedbackConfigured').status).toBe('True');
    expect(asksForSchema(world)).toBe(false);
  });

  it('that cannot be had holds our fields back on a cluster, but not under render', () => {
    const { world } = database({ declared: undefined });
    expect(Object.keys(world.xr.live.status)).toEqual(['conditions']);
    expect(world.xr.condition('FeedbackConfigured').reason).toBe('SchemaUnavailable');
    expect(call({ xr: { metadata: { generation: 3 } } }).status).toMatchObject({
      observedGeneration: 3,
      feedback: { phase: 'Applied' },
    });
  });
});

describe("an earlier step's status", () => {
  it('may be a copy of the observed one', () => {
    const { world, provider } = database({ hasClaim: false, pipeline: (xr) => withStatus(xr.status)(xr) });
    world.edit({ size: 'large' });
    expect(world.settle(provider.work)).toBe('Applied');
    expect(world.xr.live.status.observedGeneration).toBe(2);
  });

  it('keeps a field of its own that has one of our names', () => {
    const { world } = database({ hasClaim: false, pipeline: withStatus({ observedGeneration: 77 }) });
    expect(world.xr.live.status.observedGeneration).toBe(77);
  });
});

const failing = (message) => ({
  ...managed({}),
  status: { conditions: [{ type: 'Synced', status: 'False', reason: 'ReconcileError', message }] },
});

/** A second call, with each resource as the first one stamped it and with the given status. */
function reportOn(objects, more = {}) {
  const desired = Object.fromEntries(Object.entries(objects).map(([name, { status: _, ...object }]) => [name, object]));
  const stamped = call({ desired }).desired;
  const observed = Object.fromEntries(
    Object.entries(objects).map(([name, { status }]) => [name, { ...stamped[name], status }]),
  );
  return call({ desired, observed, ...more });
}

describe("a provider's message", () => {
  const PASSWORD = 'p@ss/w"r d!<';

  it.each([
    ['as it is', PASSWORD],
    ['in base64', btoa(PASSWORD)],
    ['in a URL', encodeURIComponent(PASSWORD)],
    ["in Go's query", 'p%40ss%2Fw%22r+d%21%3C'],
    ["in Go's JSON", 'p@ss/w\\"r d!\\u003c'],
    ['in JSON', JSON.stringify(PASSWORD).slice(1, -1)],
    ['across the cut', `${'x'.repeat(435)}${PASSWORD}`],
  ])('loses a known secret %s', (_how, text) => {
    const secret = { apiVersion: 'v1', kind: 'Secret', stringData: { password: PASSWORD } };
    for (const response of [
      reportOn({ db: failing(`refused ${text}`) }, { connection: { db: { password: PASSWORD } } }),
      reportOn({ db: failing(`refused ${text}`), secret }),
    ]) {
      expect(response.conditions.Applied.message).toMatch(/refused (x* … x*)?\[redacted]$/);
      expect(JSON.stringify([response.status, response.conditions])).not.toMatch(/p@ss|p%40ss|cEBz/);
    }
  });

  it('holds still when only a request id or a time differs, and is one short line', () => {
    const [a, b] = ['1', '2'].map((n) =>
      reportOn({ db: failing(`RequestID: ${n}f-${n}, at 2026-01-0${n}T10:00:00Z\n\u001b${'y'.repeat(9000)}`) }),
    );
    expect(a.conditions).toEqual(b.conditions);
    expect(a.conditions.Applied.message).toMatch(/^[^\p{Cc}]{50,550}$/u);
  });

  it('is left out with messages: Reasons', () => {
    const { status, conditions } = reportOn(
      { db: failing('account 123 is closed') },
      { input: { messages: 'Reasons' } },
    );
    expect(status.feedback.resources[0].reason).toBe('ReconcileError');
    expect(JSON.stringify([status, conditions])).not.toContain('account');
  });
});

describe('the report', () => {
  it('names one broken resource among 300 first, and keeps it in its bounded list', () => {
    const pending = Object.fromEntries(Array.from({ length: 299 }, (_, i) => [`a-${i}`, managed({})]));
    const { feedback, conditions } = reportOn({ ...pending, zebra: failing('no') });
    const names = feedback.resources.map(({ name }) => name);
    expect(names).toHaveLength(50);
    expect(names).toEqual([...names].sort());
    expect(names).toContain('zebra');
    expect(feedback.summary).toBe('0/300 applied, 0/300 healthy');
    expect(conditions.Applied.message).toMatch(/^zebra: .*; waiting for a-0, .* and 294 more$/);
    expect(conditions.ResourcesHealthy).toMatchObject({ status: 'False', message: expect.stringMatching(/^zebra/) });
  });

  it('moves a lastTransitionTime only with the phase or the health', () => {
    const { world, provider } = database();
    const times = () => world.feedback.resources.map(({ lastTransitionTime }) => lastTransitionTime);
    const [config, db] = times();
    world.edit({ size: 'large' });
    world.settle();
    const progressing = times();
    expect(progressing).toEqual([config, expect.not.stringMatching(db)]);
    world.settle(provider.reconcile);
    expect(times()).toEqual(progressing);
  });

  it('says in the conditions what it waits for when the XRD has no feedback field', () => {
    const { world, provider } = database({ declared: {} });
    world.edit({ size: 'large' });
    world.settle(provider.reconcile);
    world.pass(10);
    world.reconcile();
    expect(world.xr.condition('Applied').message).toBe('db: atProvider.size does not show the new value yet');
  });

  it.each([7, 'text', { phase: 'Applied', resources: 3, observed: [], applied: 'x', memory: { sent: 1 } }])(
    'is made anew over a stored feedback of %j',
    (feedback) => {
      const { world } = single(configMap, {});
      world.xr.update(({ status }) => Object.assign(status, { feedback }));
      expect(world.settle()).toBe('Applied');
      expect(world.feedback.applied.compositeGeneration).toBe(1);
    },
  );
});

it('keeps no key of a failure that is over, as a merging Claim syncer would show it for good', () => {
  const { world, provider } = database({}, { refuses: ({ size }) => size === 'large' });
  world.edit({ size: 'large' });
  world.settle(provider.work);
  const failed = world.feedback;
  world.edit({ size: 'medium' });
  world.settle(provider.work);
  expect({ ...failed, ...world.feedback }).toEqual(world.feedback);
});

it("lets the Input's status read when the connection details were published", () => {
  const input = { status: { rotated: '${feedback.connectionDetails.lastPublishedTime}' } };
  const { status } = call({ input, xrConnection: { password: 'first' }, desiredConnection: { password: 'first' } });
  expect(status.rotated).toBe('2024-01-01T00:00:00Z');
});

describe('readiness', () => {
  const objects = { up: { ...managed({}), status: { conditions: ready() } }, down: failing('no'), set: failing('no') };

  it('is left alone unless asked for', () => {
    expect(reportOn(objects, { ready: { set: true } }).ready).toEqual({ set: true });
  });

  it("follows health, but for an earlier step's explicit value", () => {
    const response = reportOn(objects, { ready: { set: true }, input: { readiness: 'Health' } });
    expect(response.ready).toEqual({ up: true, down: false, set: true });
  });

  it('and Applied wait for an expected resource', () => {
    const { xrReady, feedback } = reportOn({ up: objects.up }, { input: { expect: ['late'] } });
    expect([xrReady, feedback.phase]).toEqual([false, 'Progressing']);
    expect(feedback.message).toContain('late');
  });

  it("follows a user's expression", () => {
    const health = [{ match: { name: 'down' }, healthyWhen: '${self.status.conditions.size() == 1}' }];
    expect(reportOn(objects, { input: { readiness: 'Health', health } }).ready).toEqual({
      up: true,
      down: true,
      set: false,
    });
  });
});

it('input that cannot be parsed is Fatal, changes nothing, and reaches the Claim', () => {
  const desired = { config: configMap({}, {}) };
  const response = call({ desired, input: { stamps: {} } });
  expect(response).toMatchObject({
    desired,
    status: {},
    results: [{ severity: 'Fatal', message: expect.stringContaining('stamp') }],
  });
  expect(response.desired).toEqual(desired);
  expect(response.conditions.FeedbackConfigured).toMatchObject({ status: 'False', target: 'CompositeAndClaim' });
  expect(response.conditions.Applied.status).toBe('Unknown');
});
