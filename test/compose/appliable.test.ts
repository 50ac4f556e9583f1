import { describe, expect, it } from 'vitest';
import { managed, render, xrWith } from '../input/stages.ts';

const EXTERNAL_NAME = 'crossplane.io/external-name';
const appliedBy = (fieldsV1) => [{ manager: 'apiextensions.crossplane.io/composed/1a', operation: 'Apply', fieldsV1 }];
const composing = (template, more = {}, given = {}) =>
  render({ ...given, input: { resources: [{ name: 'db', template, ...more }] } });

describe('metadata.name', () => {
  const named = (name, type = managed('Db')) => ({ ...type, metadata: { name } });
  const role = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole' };

  it.each([
    ['db-1-Read_Only', undefined, false],
    ['db-', undefined, false],
    ['a..b', undefined, false],
    ['a'.repeat(254), undefined, false],
    ['system:db', undefined, false],
    ['db-1.example', undefined, true],
    ['system:db', role, true],
  ])('%s of %o is composed: %s', (name, type, isComposed) => {
    const { desired, holds } = composing(named(name, type));
    expect(['db' in desired, holds.db?.message]).toEqual([
      isComposed,
      isComposed ? undefined : expect.stringContaining('is not a valid name'),
    ]);
  });

  it('that a resource already has is left alone', () => {
    expect(composing(named('Old', role), {}, { observed: { db: named('Old', role) } }).holds).toEqual({});
  });

  it('that a patch spoils is held too', () => {
    const input = { patches: [{ merge: { metadata: { name: 'A_b' } } }] };
    expect(render({ input, desired: { db: named('a') } }).desired).toEqual({});
  });

  const items = { name: 'db-${item}', forEach: ['a', 'b'] };

  it('that several resources share holds them, but for the one that has it', () => {
    const { desired, holds } = composing(named('db'), items);
    expect([desired, holds['db-b'].message]).toEqual([
      {},
      expect.stringContaining('db-a and db-b would all be the Db db'),
    ]);
    expect(Object.keys(composing(named('db'), items, { observed: { 'db-a': named('db') } }).holds)).toEqual(['db-b']);
  });

  it('may be shared across kinds and namespaces', () => {
    expect(composing(named('db', managed('${item}')), items).holds).toEqual({});
    expect(composing({ ...managed('Db'), metadata: { name: 'db', namespace: '${item}' } }, items).holds).toEqual({});
  });
});

it.each([
  ['where nothing exists', undefined, undefined],
  ["over the provider's", {}, undefined],
  ['over one that was applied', { 'f:metadata': { 'f:annotations': { [`f:${EXTERNAL_NAME}`]: {} } } }, 'id-1'],
])('an empty external name is not written %s', (_, fields, written) => {
  const metadata = { annotations: { [EXTERNAL_NAME]: 'id-1' }, managedFields: appliedBy(fields) };
  const template = { ...managed('Db'), metadata: { annotations: { [EXTERNAL_NAME]: '${""}' } } };
  const { desired } = composing(template, {}, { observed: fields && { db: { ...managed('Db'), metadata } } });
  expect(desired.db.metadata.annotations[EXTERNAL_NAME]).toBe(written);
});

describe('a map whose fields are all absent', () => {
  const shell = { keyId: '${xr.spec.?key}' };
  const template = managed('Db', { size: 1, encryption: shell });
  const stored = (encryption, fields) => ({
    ...managed('Db', { size: 1, encryption }),
    metadata: { managedFields: appliedBy({ 'f:spec': { 'f:forProvider': { 'f:size': {}, 'f:encryption': fields } } }) },
  });

  it.each([
    ['stays in a new resource', undefined, {}],
    ['is left out while it loses its last field', stored({ keyId: 'k' }, { 'f:keyId': {} }), undefined],
    ['is written again once it has gone', stored(undefined, undefined), {}],
    ['stays once it is empty', stored({}, {}), {}],
    ['stays where another keeps a field in it', stored({ keyId: 'k', mode: 'a' }, { 'f:keyId': {} }), {}],
    ['stays where the map is replaced whole', stored({ keyId: 'k' }, {}), {}],
  ])('%s', (_, db, encryption) => {
    expect(composing(template, {}, { observed: db && { db } }).desired.db.spec.forProvider).toEqual({
      size: 1,
      encryption,
    });
  });

  const shells = { a: { b: shell }, list: [shell, 1], made: '${{"keyId": xr.spec.?key}}', meant: {} };

  it('is left out of a template with emptyMaps: Omit', () => {
    expect(composing(managed('Db', shells), { emptyMaps: 'Omit' }).desired.db.spec.forProvider).toEqual({
      list: [1],
      meant: {},
    });
  });

  it('is left out of status', () => {
    expect(render({ input: { status: shells } }).status).toEqual({ list: [1], meant: {} });
  });
});

it('a status map that turns empty in the data is taken out first, and then written', () => {
  const statusAfter = (status) =>
    render({ input: { status: { tags: '${xr.spec.tags}' } }, xr: { ...xrWith({ tags: {} }), status } }).status;
  expect([{ tags: { a: 1 } }, {}, { tags: {} }].map(statusAfter)).toEqual([{}, { tags: {} }, { tags: {} }]);
});

it.each([{ key: '${base64Decode("/u3+7Q==")}' }, '${{"key": base64Decode("/u3+7Q==")}}'])(
  'binary data in the stringData %j holds the Secret, which would store its base64',
  (stringData) => {
    const { desired, holds } = composing({ apiVersion: 'v1', kind: 'Secret', stringData });
    expect([desired, holds.db.message]).toEqual([{}, expect.stringContaining('under data, with base64Encode()')]);
  },
);
