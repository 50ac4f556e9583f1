import { describe, expect, it } from 'vitest';
import { call } from '../../testbed/simulator/call.ts';
import { managed, render, xrWith } from '../input/stages.ts';

const AT = 'observed.vpc.status.atProvider';
const ZONES = `${AT}.zones`;
const vpc = (atProvider) => managed('Vpc', {}, atProvider);
const route = managed('Route');

/** What becomes of route-a, which exists: undefined if it is deleted, or else why it is held. */
function fateOf(entry, { atProvider = {}, spec = {}, earlier = [], input = {}, observed = {}, ...given } = {}) {
  const { desired, holds } = render({
    xr: xrWith(spec),
    desired: { vpc: vpc() },
    observed: { vpc: vpc(atProvider), 'route-a': route, ...observed },
    input: { resources: [...earlier, { name: 'route-${item}', template: route, ...entry }], ...input },
    ...given,
  });
  return { cause: desired['route-a'] && holds['route-a'].cause, hold: holds['route-a'], names: Object.keys(desired) };
}

describe('a list that may lack items by accident', () => {
  const selector = { apiVersion: 'v1', kind: 'ConfigMap', matchLabels: { a: 'b' } };

  describe.each([
    ['an empty list of a provider', ZONES, { atProvider: { zones: [] } }],
    ['an empty map', ZONES, { atProvider: { zones: {} } }],
    ['a filter that leaves none', `${ZONES}.filter(z, z == "up")`, { atProvider: { zones: ['down'] } }],
    ['a default for absent data', 'observed.vpc.status.atProvider.?zones.orValue([])', {}],
    ['an empty part of a list', `["b"] + ${ZONES}`, { atProvider: { zones: [] } }],
    ['an absent item', '["b", observed.vpc.status.atProvider.?id]', {}],
    ['a blank that is left out', 'compact(["b", observed.vpc.status.atProvider.id])', { atProvider: { id: '' } }],
    ['a variable', '["b"] + variables.z', { atProvider: { zones: [] }, input: { variables: { z: `\${${ZONES}}` } } }],
    ['a misspelt select()', 'select("vpcs*").map(v, v.kind)', {}],
    ['a misspelt half', '(select("vpc") + select("subnets-*")).map(v, v.kind)', {}],
    ['no required object', 'required.all', { required: { all: [] }, input: { required: { all: selector } } }],
    ['the context', 'context.zones', { context: { zones: [] } }],
    ['an empty map beside an item', `["b"] + keys(${AT}.byZone)`, { atProvider: { byZone: {} } }],
    ['a default beside an item', `["b"] + ${AT}.?zones.orValue([])`, {}],
    ['a default that is not empty', `coalesce(${ZONES}, ["b"])`, {}],
    ['a test for an empty list', `size(${ZONES}) > 0 ? ${ZONES} : ["b"]`, { atProvider: { zones: [] } }],
    ['a test for an absent list', `has(${ZONES}) ? ${ZONES} : ["b"]`, {}],
    ['a blank item that compact() drops', `compact(${ZONES})`, { atProvider: { zones: ['', 'b'] } }],
    ['a blank entry that compact() drops', `keys(compact(${ZONES}))`, { atProvider: { zones: { a: '', b: 'x' } } }],
    [
      'a filter on an id',
      `${ZONES}.filter(z, has(z.id)).map(z, z.id)`,
      { atProvider: { zones: [{ n: 1 }, { id: 'b' }] } },
    ],
    ['an empty inner list', `flatten(${ZONES})`, { atProvider: { zones: [[], ['b']] } }],
    ['an empty list in text', `["b"] + fromJson(${ZONES})`, { atProvider: { zones: '[]' } }],
    ['a missing external name', '[coalesce(externalName(observed.vpc), "b")]', {}],
    ['a test of a misspelt select()', 'size(select("vpcs*")) > 0 ? ["a"] : ["b"]', {}],
    ["the XR's status", 'xr.status.zones', { xr: { ...xrWith(), status: { zones: [] } } }],
  ])('such as %s', (_, source, given) => {
    const forEach = `\${${source}}`;

    it('deletes nothing, and says how to allow it', () => {
      const { cause, hold } = fateOf({ forEach }, given);
      expect([cause, hold.message]).toEqual(['Awaited', expect.stringContaining('set whenFalse: Remove')]);
    });

    it('deletes with whenFalse: Remove', () => {
      expect(fateOf({ forEach, whenFalse: 'Remove' }, given).cause).toBeUndefined();
    });
  });

  it('holds nothing where it would delete nothing', () => {
    const resources = [{ name: 'route-${item}', forEach: `\${${ZONES}}`, template: route }];
    const input = { resources, status: { routes: '${size(select("route-*"))}' } };
    const { holds, status, unmet } = render({ input, desired: { vpc: vpc() }, observed: { vpc: vpc({ zones: [] }) } });
    expect([holds, status, unmet]).toEqual([{}, { routes: 0 }, []]);
  });

  it('keeps what is made from the resources that it keeps', () => {
    const earlier = [{ name: 'subnet-${item}', forEach: `\${${ZONES}}`, template: vpc() }];
    const given = { earlier, atProvider: { zones: [] }, observed: { 'subnet-a': vpc({ zone: 'a' }) } };
    const resources = [
      ...earlier,
      { name: 'route-${item.status.atProvider.zone}', forEach: '${select("subnet-*")}', template: route },
    ];
    const observed = { vpc: vpc(given.atProvider), 'route-a': route, ...given.observed };
    const { desired } = render({ input: { resources }, desired: { vpc: vpc() }, observed });
    expect(Object.keys(desired).sort()).toEqual(['route-a', 'subnet-a', 'vpc']);
  });
});

describe('a resource is deleted', () => {
  const subnets = { name: 'subnet-${item}', forEach: '${xr.spec.zones}', template: vpc() };
  const unasked = { all: { apiVersion: 'v1', kind: 'ConfigMap', matchLabels: { a: '${xr.spec.?a}' } } };

  it.each([
    ["when the user's list is emptied", 'xr.spec.zones', { spec: { zones: [] } }],
    ['when its item has left a list that still has others', ZONES, { atProvider: { zones: ['b'] } }],
    [
      "when the user's part of a list is emptied",
      `xr.spec.zones + ${ZONES}`,
      { spec: { zones: [] }, atProvider: { zones: ['b'] } },
    ],
    [
      "when a part of the user's list is emptied",
      `flatten(xr.spec.groups.map(g, g.?zones.orValue([]))) + ${ZONES}`,
      { spec: { groups: [{ zones: [] }, {}] }, atProvider: { zones: ['b'] } },
    ],
    [
      "beside a variable that holds the user's empty list",
      `${ZONES} + variables.more.orValue([])`,
      { atProvider: { zones: ['b'] }, input: { variables: { more: '${xr.spec.?more}' } } },
    ],
    [
      'when one of two sources has gone',
      `observed.?old.status.zones.orValue([]) + select("old-*") + ${ZONES}`,
      { removed: ['old', 'old-a'], atProvider: { zones: ['b'] } },
    ],
    ['when a filter leaves others', `${ZONES}.filter(z, z != "a")`, { atProvider: { zones: ['a', 'b'] } }],
    ['with the entry that it follows', 'select("subnet-*")', { spec: { zones: [] }, earlier: [subnets] }],
    ['beside an entry that asks for none', '["b"] + select("subnet-*")', { spec: { zones: [] }, earlier: [subnets] }],
    ["with an earlier step's resource that it follows", 'select("old-*")', { observed: { 'old-a': vpc({}) } }],
    ['after that resource has gone', 'select("old-*")', { removed: ['old-a'] }],
    ['after its source has gone', 'observed.?old.status.zones.orValue([])', { removed: ['old'] }],
    ['when the user takes away what it was fetched by', 'coalesce(required.all, [])', { input: { required: unasked } }],
  ])('%s', (_, source, given) => {
    expect(fateOf({ forEach: `\${${source}}` }, given).cause).toBeUndefined();
  });
});

it.each([
  ['${size(xr.spec.zones) > 0}', 'Keep', 'Kept'],
  ['${size(xr.spec.zones) > 0}', undefined, 'NotWanted'],
  ['${size(xr.spec.zones) > 0}', 'Remove', undefined],
  ['${has(observed.vpc.status.atProvider.id)}', 'Keep', 'Kept'],
  ['${size(xr.spec.zones) >}', 'Remove', 'Broken'],
  ['${xr.spec.gap}', undefined, 'Awaited'],
  ['${size(xr.spec.zones) > 0 && item != "x"}', 'Keep', 'Kept'],
  ['${item.?enabled}', 'Keep', undefined],
])('an empty list does not overrule when: %s with whenFalse: %s', (when, whenFalse, cause) => {
  expect(fateOf({ forEach: '${xr.spec.zones}', when, whenFalse }, { spec: { zones: [] } }).cause).toBe(cause);
});

it('an empty list deletes nothing while the name is broken', () => {
  expect(fateOf({ forEach: '${xr.spec.zones}', name: 'route-${item +}' }, { spec: { zones: [] } }).cause).toBe(
    'Broken',
  );
});

describe('a blank', () => {
  const given = { atProvider: { zones: ['', 'b'], id: '', space: ' ', path: 'vpc/' }, spec: { prefix: '' } };

  it.each([
    { forEach: `\${${ZONES}}` },
    { forEach: `\${${ZONES}}`, whenFalse: 'Remove' },
    { forEach: `\${${ZONES}}`, name: 'route-${sha256(item).truncate(4)}' },
    { name: 'route-${observed.vpc.status.atProvider.id}' },
    { name: `route-\${${AT}.space}` },
    { name: `route-\${${AT}.path.split("/").last()}` },
  ])('is no name in %o', (entry) => {
    const { cause, names } = fateOf(entry, given);
    expect([cause, names.some((name) => name.trim() === 'route-')]).toEqual(['Awaited', false]);
  });

  it.each([
    ['route-${coalesce(item, "none")}', ['route-none', 'route-b']],
    ['route${item == "" ? "" : "-" + item}', ['route', 'route-b']],
    ['${xr.spec.prefix}route-${index}', ['route-0', 'route-1']],
  ])("that is allowed for, or is the user's own, may go into %s", (name, names) => {
    expect(fateOf({ name, forEach: `\${${ZONES}}`, whenFalse: 'Remove' }, given).names).toEqual(['vpc', ...names]);
  });

  it.each([`coalesce(${AT}.id, "none")`, `${AT}.?gone.orValue("")`])(
    'deletes nothing by way of the default in %s',
    (it) => {
      expect(fateOf({ name: `route-\${${it}}` }, given).cause).toBe('Awaited');
    },
  );
});

it('a false assert keeps what a patch matches and an earlier step has dropped, and nothing else', () => {
  const input = { assert: [{ that: false, message: 'no' }], patches: [{ match: { kind: 'Route' }, merge: {} }] };
  const { desired, holds } = render({ input, observed: { route, vpc: vpc({}) } });
  expect([Object.keys(desired), holds.route.reason]).toEqual([['route'], 'AssertionFailed']);
});

it.each([
  ['${xr.spec.gap}', 'Progressing'],
  ['${1 / 0}', 'Failed'],
  ['${xr.spec.?gap}', 'Applied'],
  ['${feedback.gap}', 'Applied'],
])('with the context field %s, which a later step may compose from, the edit is %s', (id, phase) => {
  const { feedback, context } = call({ xr: xrWith(), input: { context: { net: { id, kept: 1 } } } });
  expect([feedback.phase, context.net]).toEqual([phase, { kept: 1 }]);
});
