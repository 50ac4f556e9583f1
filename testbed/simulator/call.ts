import { runFunction } from '../../src/run.ts';
import { canonicalJson } from '../../src/util/digest.ts';
import { setKey } from '../../src/util/json.ts';
import { checkCall } from './invariants.ts';

export const NOW = new Date('2026-01-05T10:00:00Z');

function mapValues(entries, change) {
  const mapped = {};
  for (const [key, value] of entries) setKey(mapped, key, change(value, key));
  return mapped;
}

const mapOf = (record = {}, change = (value, _key) => value) =>
  new Map(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

/** As the wire gives it. */
const sorted = (value) => frozen(JSON.parse(canonicalJson(value)));

/**
 * No stage may change the request in place. Works on a copy, so that the test can go on changing its own objects, and
 * leaves out what is undefined, as JSON does.
 */
export function frozen(value) {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  if (Array.isArray(value)) return Object.freeze(value.map(frozen));
  const entries = Object.entries(value).filter(([, child]) => child !== undefined);
  return Object.freeze(mapValues(entries, frozen));
}

const resourceOf = (object, details = {}, ready = undefined) => ({
  object: object ?? {},
  connectionDetails: mapOf(details, (text) => Buffer.from(text)),
  ready,
});

/**
 * A request from plain JSON. `observed` and `desired` hold objects by Composition name, and `connection`, `ready`
 * their details (as text) and ready values. `required` holds lists by requirement key.
 */
export function requestOf(given) {
  const plain = frozen(given);
  return {
    tag: '',
    capabilities: new Set(plain.capabilities),
    observed: {
      composite: resourceOf(plain.xr, plain.xrConnection),
      resources: mapOf(plain.observed, (object, name) => resourceOf(object, plain.connection?.[name])),
    },
    desired: {
      composite: resourceOf(plain.desiredXr, plain.desiredConnection, plain.xrReady),
      resources: mapOf(plain.desired, (object, name) => resourceOf(object, {}, plain.ready?.[name])),
    },
    input: plain.input && sorted({ apiVersion: 'feedback.fn.crossplane.io/v1beta1', kind: 'Input', ...plain.input }),
    context: plain.context ?? {},
    required: mapOf(plain.required),
    // A key that holds undefined is an answer too: there is no such schema.
    schemas: mapOf(given.schemas, frozen),
  };
}

/** Runs the function once, in process, checks the invariants, and gives what Crossplane would make of the response. */
export function call(given, now = NOW) {
  const request = requestOf(given);
  const response = runFunction(request, now);
  const resources = new Map(request.desired.resources);
  for (const [name, change] of response.resources ?? []) resources.set(name, { ...resources.get(name), ...change });
  for (const name of response.withheld ?? []) resources.delete(name);
  const composite = { ...request.desired.composite, ...response.composite };
  const result = JSON.parse(
    JSON.stringify({
      ttlSeconds: response.ttlSeconds,
      desiredXr: composite.object,
      xrReady: composite.ready,
      connection: mapValues(composite.connectionDetails, (bytes) => Buffer.from(bytes).toString()),
      desired: mapValues(resources, ({ object }) => object),
      ready: mapValues(resources, ({ ready }) => ready),
      context: { ...request.context, ...response.context },
      requirements: {
        resources: Object.fromEntries(response.requirements?.resources ?? []),
        schemas: Object.fromEntries(response.requirements?.schemas ?? []),
      },
      results: response.results ?? [],
      conditions: Object.fromEntries((response.conditions ?? []).map((condition) => [condition.type, condition])),
    }),
  );
  const { status = {} } = result.desiredXr;
  Object.assign(result, { status, feedback: status.feedback });
  checkCall(given, result);
  return result;
}
