// The whole function behind the wire, since only encoded responses have a size.

import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { runFunction } from '../../src/run.ts';
import { answer, MAX_RESPONSE_BYTES } from '../../src/server/answer.ts';
import { decodeResponse, encodeRequest } from '../../testbed/grpc/protobuf.ts';

const INPUT = { apiVersion: 'feedback.fn.crossplane.io/v1beta1', kind: 'Input' };
const quiet = () => {};
const log = { debug: quiet, info: quiet, warn: quiet, error: quiet };
const conditionOf = ({ conditions }, wanted) => conditions.find(({ type }) => type === wanted);
const xrOf = (spec, generation, status = {}) => ({
  apiVersion: 'example.org/v1',
  kind: 'XApp',
  metadata: { name: 'app', uid: 'xr', generation },
  spec,
  status,
});

function call(request) {
  const { bytes } = answer(encodeRequest(request), runFunction, log);
  expect(bytes.length).toBeLessThanOrEqual(MAX_RESPONSE_BYTES);
  return { ...decodeResponse(bytes), size: bytes.length };
}

it('hands on 10,000 resources, and those of the Input, when their stamps do not fit', () => {
  const configMap = (name) => ({ apiVersion: 'v1', kind: 'ConfigMap', data: { name: name.padEnd(270, '.') } });
  const names = Array.from({ length: 10_000 }, (_, i) => `map-${i}`);
  const response = call({
    observed: { composite: { resource: xrOf({}, 1) } },
    desired: { resources: Object.fromEntries(names.map((name) => [name, { resource: configMap(name) }])) },
    input: { ...INPUT, resources: [{ name: 'own', template: configMap('own') }] },
  });
  expect(response.results).toEqual([]);
  expect(Object.keys(response.desired.resources).sort()).toEqual([...names, 'own'].sort());
  expect(response.desired.resources.own.resource).toEqual(configMap('own'));
  expect(conditionOf(response, 'Applied')).toMatchObject({
    status: 'STATUS_CONDITION_UNKNOWN',
    reason: 'ResponseTooLarge',
  });
});

it('refuses a forEach that cannot fit, with a Fatal result', () => {
  const data = Object.fromEntries(Array.from({ length: 700 }, (_, i) => [`key-${i}`, 'a value of some length']));
  const template = { apiVersion: 'v1', kind: 'ConfigMap', data };
  const { results } = call({
    observed: { composite: { resource: xrOf({ items: Array.from({ length: 1000 }, (_, i) => i) }, 1) } },
    input: { ...INPUT, resources: [{ name: 'map-${item}', forEach: '${xr.spec.items}', template }] },
  });
  expect(results).toMatchObject([{ severity: 'SEVERITY_FATAL', reason: 'ResponseTooLarge' }]);
});

it('refuses a desired state that cannot be handed on, without running the function', () => {
  const desired = { composite: { resource: { status: { text: 'x'.repeat(MAX_RESPONSE_BYTES) } } } };
  const { bytes } = answer(encodeRequest({ meta: { tag: 't' }, desired }), () => expect.unreachable(), log);
  expect(decodeResponse(bytes)).toMatchObject({
    meta: { tag: 't' },
    results: [{ severity: 'SEVERITY_FATAL', reason: 'ResponseTooLarge' }],
  });
});

/** One database, and a context that fills the response. Each reconcile writes what the response asks for. */
class Cluster {
  size = 'small';
  generation = 1;
  sizeInCloud = 'small';
  padding = '';
  status = {};
  db = undefined;

  constructor(private readonly declaresFeedback: boolean) {}

  reconcile() {
    const { size, generation, sizeInCloud } = this;
    const db = { apiVersion: 'db.example.org/v1', kind: 'Instance', spec: { forProvider: { size } } };
    const feedback = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
    const status = { type: 'object', properties: this.declaresFeedback ? { feedback } : {} };
    // Time passes only for an XR of a live cluster, which has managedFields.
    const xr = xrOf({ size }, generation, this.status);
    Object.assign(xr.metadata, { managedFields: [] });
    const request = {
      meta: { capabilities: [1, 2, 3, 4, 5] },
      observed: {
        composite: { resource: xr },
        resources: this.db && { db: { resource: this.db } },
      },
      desired: { resources: { db: { resource: db } } },
      context: { padding: this.padding },
    };
    const schemaFor = (key) => [key, { openapiV3: { type: 'object', properties: { status } } }];
    const asked = Object.keys(call(request).requirements?.schemas ?? {});
    const response = call({ ...request, requiredSchemas: Object.fromEntries(asked.map(schemaFor)) });
    expect(response.results.map(({ severity }) => severity)).not.toContain('SEVERITY_FATAL');

    const written = response.desired.resources.db.resource;
    const isTrue = (type) => ({ type, status: 'True', observedGeneration: generation });
    this.db = {
      ...written,
      metadata: { ...written.metadata, name: 'db', uid: 'db', generation },
      status: { atProvider: { size: sizeInCloud }, conditions: ['Synced', 'Ready'].map(isTrue) },
    };
    const truths = { STATUS_CONDITION_TRUE: 'True', STATUS_CONDITION_FALSE: 'False' };
    const lastTransitionTime = new Date().toISOString();
    const conditions = response.conditions.map(({ type, status, reason, message }) => {
      return { type, status: truths[status] ?? 'Unknown', reason, message, lastTransitionTime };
    });
    this.status = { ...response.desired.composite?.resource?.status, conditions: [isTrue('Synced'), ...conditions] };
    return { ...conditionOf({ conditions }, 'Applied'), size: response.size };
  }

  reconcileOften() {
    return Array.from({ length: 4 }, () => this.reconcile());
  }
}

describe.each([true, false])('where the XRD declares status.feedback: %s,', (declaresFeedback) => {
  it('an edit that takes the response past 4 MiB is written and never early, and the next one is followed', () => {
    const cluster = new Cluster(declaresFeedback);
    const { size } = cluster.reconcileOften().at(-1);
    cluster.padding = 'x'.repeat(MAX_RESPONSE_BYTES - size - 30);
    expect(cluster.reconcile().reason).toBe('Applied');

    Object.assign(cluster, { size: 'large', generation: 2 });
    const afterEdit = cluster.reconcileOften();
    expect(afterEdit[0].reason).toBe('ResponseTooLarge');
    expect(cluster.db.spec.forProvider.size).toBe('large');
    cluster.padding = '';
    expect([...afterEdit, ...cluster.reconcileOften()].map(({ status }) => status)).not.toContain('True');

    expect(cluster.reconcile()).toMatchObject({ reason: 'Unverified', message: expect.stringContaining('no room') });

    // Until its deadline, the change that was not followed counts against later edits too.
    vi.setSystemTime(Date.now() + 3600_000);
    onTestFinished(() => void vi.useRealTimers());
    Object.assign(cluster, { size: 'medium', generation: 3 });
    expect(cluster.reconcileOften().at(-1).reason).toBe('Progressing');
    cluster.sizeInCloud = 'medium';
    expect(cluster.reconcileOften().at(-1).reason).toBe('Applied');
  });
});
