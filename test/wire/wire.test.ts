import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isObject, setKey } from '../../src/util/json.ts';
import { decodeRequest } from '../../src/wire/request.ts';
import { encodeResponse, encodeWithin } from '../../src/wire/response.ts';
import * as full from '../../testbed/grpc/protobuf.ts';
import { delimited, seeded, shuffleMaps, spellOddly } from '../../testbed/grpc/respell.ts';
import * as any from './arbitraries.ts';

const RUNS = { seed: 1, numRuns: 150 };
const decode = (request) => decodeRequest(full.encodeRequest(request));
const respond = (received, changes) => full.decodeResponse(encodeResponse(received, { ttlSeconds: 60, ...changes }));

/** Vitest's own equality trips over a key named `constructor`. */
function expectSame(actual, expected) {
  if (!isDeepStrictEqual(actual, expected)) expect.fail(`${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
}

const mapValues = (entries, convert) => Object.fromEntries([...entries].map(([key, value]) => [key, convert(value)]));
const plainResource = ({ object, connectionDetails, ready }) => ({
  resource: object,
  connectionDetails: Object.fromEntries(connectionDetails),
  ...(ready !== undefined && { ready: ready ? 'READY_TRUE' : 'READY_FALSE' }),
});
const plainState = ({ composite, resources }) => ({
  composite: plainResource(composite),
  resources: mapValues(resources, plainResource),
});

/** A copy that shares some values with the original, and changes, drops or adds others. */
function edit(object, random, fresh) {
  const edited = { ...object };
  for (const key of Object.keys(object)) {
    const choice = random();
    if (choice < 0.1) delete edited[key];
    else if (choice < 0.2) setKey(edited, key, fresh);
    else if (choice < 0.7 && isObject(object[key])) setKey(edited, key, edit(object[key], random, fresh));
  }
  if (random() < 0.5) setKey(edited, random() < 0.5 ? '__proto__' : 'added', fresh);
  return edited;
}

describe.each([
  ['shuffled as Go sends it', shuffleMaps],
  ['in every odd spelling that protobuf allows', spellOddly],
])('any request, %s,', (_, respell) => {
  it('decodes to what was sent', () => {
    const property = fc.property(any.request, fc.nat(), (sent, seed) => {
      const { request } = decodeRequest(respell(full.encodeRequest(sent), seeded(seed)));
      expectSame(request.tag, sent.meta.tag);
      expectSame(plainState(request.observed), sent.observed);
      expectSame(plainState(request.desired), sent.desired);
      expectSame([request.input, request.context], [sent.input, sent.context]);
      const required = mapValues(Object.entries(sent.requiredResources), ({ items }) => items.map((i) => i.resource));
      expectSame(Object.fromEntries(request.required), required);
    });
    fc.assert(property, RUNS);
  });

  it('is answered with its desired state and context, and exactly our changes', () => {
    const property = fc.property(any.request, any.json, fc.nat(), (sent, fresh, seed) => {
      const random = seeded(seed);
      const received = decodeRequest(respell(full.encodeRequest(sent), random));
      const { desired } = received.request;
      const expected = { composite: { ...sent.desired.composite }, resources: { ...sent.desired.resources } };
      const composite = { object: edit(desired.composite.object, random, fresh) };
      expected.composite.resource = composite.object;
      const resources = new Map();
      for (const [name, resource] of desired.resources) {
        if (random() < 0.3) continue;
        resources.set(name, { object: edit(resource.object, random, fresh) });
        setKey(expected.resources, name, { ...plainResource(resource), resource: resources.get(name).object });
      }
      const bytes = encodeResponse(received, { ttlSeconds: 5, composite, resources, context: { added: fresh } });

      // protobufjs does not merge split messages, so odd bytes that were handed on are read by our own decoder.
      if (respell === spellOddly) {
        const { request } = decodeRequest(bytes);
        expectSame([plainState(request.observed), request.input], [expected, { ...sent.context, added: fresh }]);
      } else {
        const response = full.decodeResponse(bytes);
        expectSame([response.desired, response.context], [expected, { ...sent.context, added: fresh }]);
      }
    });
    fc.assert(property, RUNS);
  });
});

it('gives keys in one order, whatever order they came in', () => {
  const property = fc.property(any.request, (sent) => {
    const [a, b] = [1, 2].map((seed) => decodeRequest(shuffleMaps(full.encodeRequest(sent), seeded(seed))).request);
    expect(JSON.stringify(plainState(a.observed))).toBe(JSON.stringify(plainState(b.observed)));
  });
  fc.assert(property, { ...RUNS, numRuns: 50 });
});

it('makes deferred values look like any other', () => {
  const resource = { big: { text: 'x'.repeat(2000), list: [{ deep: 'y'.repeat(2000) }] }, small: 1 };
  const read = () => decode({ observed: { composite: { resource } } }).request.observed.composite.object;
  expect(Object.keys(read())).toEqual(['big', 'small']);
  expect(['big' in read(), Object.hasOwn(read(), 'big')]).toEqual([true, true]);
  expect(Object.getPrototypeOf(read().big)).toBe(Object.prototype);
  for (const copy of [{ ...read() }, structuredClone(read()), JSON.parse(JSON.stringify(read()))])
    expect(copy).toEqual(resource);
  const object = read();
  expect(object.big).toBe(object.big);
});

it('tells a requirement that was not asked from one that was not found, in either field', () => {
  const { required, schemas } = decode({
    extraResources: { missing: {}, both: { items: [{ resource: { from: 6 } }] } },
    requiredResources: { both: { items: [{ resource: { from: 8 } }] } },
    requiredSchemas: { none: {}, some: { openapiV3: { type: 'object' } } },
  }).request;
  expect(Object.fromEntries(required)).toEqual({ missing: [], both: [{ from: 6 }] });
  expect(Object.fromEntries(schemas)).toStrictEqual({ none: undefined, some: { type: 'object' } });
});

it.each([
  ['packed', '0a051203020563'],
  ['one by one', '0a06100210051063'],
])('reads capabilities that come %s, and skips one from the future', (_, hex) => {
  const { capabilities } = decodeRequest(Buffer.from(hex, 'hex')).request;
  expect([...capabilities]).toEqual(['RequiredResources', 'RequiredSchemas']);
});

it('hands on unknown fields of the desired state and of a changed resource', () => {
  const [ofState, ofResource] = [
    delimited(15, Buffer.from('of the state')),
    delimited(14, Buffer.from('of a resource')),
  ];
  const entry = delimited(2, delimited(1, Buffer.from('db')), delimited(2, ofResource));
  const resources = new Map([['db', { object: { a: 1 }, ready: true }]]);
  const bytes = encodeResponse(decodeRequest(delimited(3, entry, ofState)), { ttlSeconds: 1, resources });
  expect([bytes.includes(ofState), bytes.includes(ofResource)]).toEqual([true, true]);
});

describe('a response', () => {
  const db = { resource: { kind: 'A' }, connectionDetails: { old: Buffer.from('1') }, ready: 'READY_TRUE' };

  it.each([
    ['nothing', {}, db],
    ['ready', { ready: false }, { ...db, ready: 'READY_FALSE' }],
    [
      'the details',
      { connectionDetails: new Map([['new', Buffer.from('2')]]) },
      { ...db, connectionDetails: { new: Buffer.from('2') } },
    ],
    [
      'the object, less keys that hold undefined',
      { object: { kind: undefined, b: 1, c: undefined } },
      { ...db, resource: { b: 1 } },
    ],
  ])('replaces %s and keeps the other parts', (_, change, expected) => {
    const received = decode({ desired: { composite: db, resources: { db } } });
    const { desired } = respond(received, { composite: change, resources: new Map([['db', change]]) });
    expect(desired).toStrictEqual({ composite: expected, resources: { db: expected } });
  });

  it('adds a resource, also one far larger than the request', () => {
    const object = { text: 'é'.repeat(3_000_000) };
    const { desired } = respond(decode({}), { resources: new Map([['new', { object }]]) });
    expectSame(desired.resources.new.resource, object);
  });

  it('leaves out a resource that is withheld, and no other', () => {
    const { desired } = respond(decode({ desired: { resources: { db, held: db } } }), { withheld: new Set(['held']) });
    expect(desired.resources).toEqual({ db });
  });

  it('removes a context key that holds undefined', () => {
    expect(respond(decode({ context: { a: 1, b: 2 } }), { context: { a: undefined } }).context).toStrictEqual({ b: 2 });
  });

  it('has no requirements when they are empty, which would cost another call', () => {
    const requirements = { resources: new Map(), schemas: new Map() };
    expect(respond(decode({}), { requirements })).not.toHaveProperty('requirements');
  });

  it.each([
    ['extraResources', []],
    ['resources', ['CAPABILITY_CAPABILITIES', 'CAPABILITY_REQUIRED_RESOURCES']],
  ])('asks through %s given capabilities %j', (field, capabilities) => {
    const type = { apiVersion: 'v1', kind: 'K' };
    const resources = new Map([
      ['named', { ...type, name: 'n', namespace: 'ns' }],
      ['labelled', { ...type, labels: { a: 'b' } }],
      ['all', type],
    ]);
    const requirements = { resources, schemas: new Map([['s', type]]) };
    expect(respond(decode({ meta: { capabilities } }), { requirements }).requirements).toEqual({
      extraResources: {},
      resources: {},
      [field]: {
        named: { ...type, matchName: 'n', namespace: 'ns' },
        labelled: { ...type, matchLabels: { labels: { a: 'b' } } },
        all: { ...type, matchLabels: { labels: {} } },
      },
      schemas: { s: type },
    });
  });

  it('carries the tag, the TTL, results and conditions', () => {
    const words = { reason: 'R', message: 'm' };
    const response = respond(decode({ meta: { tag: 't' } }), {
      ttlSeconds: 3600,
      results: [{ severity: 'Warning', ...words, target: 'Composite' }],
      conditions: [{ type: 'T', status: 'False', ...words, target: 'CompositeAndClaim' }],
    });
    expect(response).toMatchObject({
      meta: { tag: 't', ttl: { seconds: 3600 } },
      results: [{ severity: 'SEVERITY_WARNING', ...words, target: 'TARGET_COMPOSITE' }],
      conditions: [{ type: 'T', status: 'STATUS_CONDITION_FALSE', ...words, target: 'TARGET_COMPOSITE_AND_CLAIM' }],
    });
  });
});

it("decodes the bytes of each of the step's credentials", () => {
  const data = { password: Buffer.from('hunter2'), key: Buffer.from([0xfe, 0xed]) };
  const { credentials } = decode({ credentials: { cloud: { credentialData: { data } }, empty: {} } }).request;
  expect(credentials.map((details) => Object.fromEntries(details))).toEqual([data, {}]);
});

it('encodes a response that is exactly as large as its limit, and none that is larger', () => {
  const property = fc.property(any.request, (sent) => {
    const received = decode(sent);
    const response = { ttlSeconds: 60, composite: { object: { ...sent.input, text: 'ü'.repeat(100) } } };
    const bytes = encodeResponse(received, response);
    expect(encodeWithin(bytes.length, received, response)?.equals(bytes)).toBe(true);
    for (const limit of [bytes.length - 1, bytes.length >> 1])
      expect(encodeWithin(limit, received, response)).toBeUndefined();
  });
  fc.assert(property, RUNS);
});

it('reads the texts of a very large request as those of any other', () => {
  const resource = { plain: 'text', empty: '', other: 'naïve 語', spec: { padding: 'x'.repeat(17_000_000) } };
  const { object } = decode({ observed: { composite: { resource } } }).request.observed.composite;
  expect(isDeepStrictEqual({ ...object }, resource)).toBe(true);
});
