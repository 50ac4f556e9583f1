import { describe, expect, it } from 'vitest';
import { TooLarge } from '../../src/compose/compose.ts';
import { call } from '../../testbed/simulator/call.ts';
import { managed, render, secretWith, xrWith } from '../input/stages.ts';

const ID = 'observed.vpc.status.atProvider.id';
const vpc = (atProvider) => managed('Vpc', {}, atProvider);
const rule = (cidr) => managed('Rule', { cidr });
const causesOf = (holds) => Object.fromEntries(Object.entries(holds).map(([name, { cause }]) => [name, cause]));
const withStatus = (status, spec = {}) => ({ ...xrWith(spec), status });

describe.each([
  ['a value', `\${${ID}}`, { id: 'new' }, 'new', undefined],
  ['a guarded read of nothing', '${observed.vpc.status.atProvider.?id}', {}, undefined, undefined],
  ['a guarded read of null', '${observed.vpc.status.atProvider.?id}', { id: null }, undefined, undefined],
  ["the author's null", `\${${ID} == null ? null : ${ID}}`, { id: null }, undefined, undefined],
  ['a blank atProvider', `\${${ID}}`, {}, 'old', 'Awaited'],
  ['a null', `\${${ID}}`, { id: null }, 'old', 'Awaited'],
  ['a null in a variable', '${variables.id}', { id: null }, 'old', 'Awaited'],
  ['a misspelt field', `\${${ID}d}`, { id: 'new' }, 'old', 'Awaited'],
  ['a misspelt resource', '${observed.vcp.status.atProvider.id}', { id: 'new' }, 'old', 'Broken'],
  ['a syntax error', `\${${ID} +}`, { id: 'new' }, 'old', 'Broken'],
  ['a guard around a broken variable', '${coalesce(variables.broken, "x")}', { id: 'new' }, 'old', 'Broken'],
])('%s', (_, text, atProvider, value, cause) => {
  const variables = { id: `\${${ID}}`, broken: '${1 / 0}' };
  const given = (input, more = {}) => ({
    desired: { vpc: vpc() },
    observed: { vpc: vpc(atProvider), rule: rule('old') },
    input: { variables, ...input },
    ...more,
  });

  it('in a status field', () => {
    const { status, unmet } = render(given({ status: { a: { id: text } } }, { xr: withStatus({ a: { id: 'old' } }) }));
    expect([status, unmet[0]?.cause]).toEqual([value ? { a: { id: value } } : {}, cause]);
  });

  it('in a connection key', () => {
    const { connection, unmet } = render(
      given({ connectionDetails: { data: { id: text } } }, { xrConnection: { id: 'old' } }),
    );
    expect([connection.id, unmet[0]?.cause]).toEqual([value, cause]);
  });

  it('in a resource', () => {
    const { desired, holds } = render(given({ resources: [{ name: 'rule', template: rule(text) }] }));
    expect([desired.rule.spec.forProvider.cidr, holds.rule?.cause]).toEqual([value, cause]);
  });
});

describe('a status field', () => {
  const ids = { status: { ids: '${select("s-*").map(s, s.status.atProvider.id)}' } };

  it("keeps its last value without freezing an earlier step's fields beside it", () => {
    const input = { status: { net: '${observed.vpc.status.atProvider.net}', id: `\${${ID}}`, [`\${${ID}}`]: 1 } };
    const { status } = call({
      input,
      desired: { vpc: vpc() },
      xr: withStatus({ net: { ours: 'old', theirs: 'old' }, id: 'old', phase: 'old' }),
      desiredXr: { status: { net: { theirs: 'new' }, id: 'pending', phase: 'new' } },
    });
    expect(status).toMatchObject({ net: { ours: 'old', theirs: 'new' }, id: 'old', phase: 'new' });
  });

  it.each([
    ['does not exist yet', {}],
    ['shows a null', { 's-b': vpc({ id: null }) }],
  ])('keeps its list while a new item %s', (_, more) => {
    const given = { desired: { 's-a': vpc(), 's-b': vpc() }, observed: { 's-a': vpc({ id: 'a' }), ...more } };
    expect(render({ ...given, xr: withStatus({ ids: ['a'] }), input: ids }).status).toEqual({ ids: ['a'] });
  });

  it('keeps the entries of a map whose keys are awaited', () => {
    const input = { status: { m: { '${xr.spec.key}': 1, b: 2 } } };
    expect(render({ input, xr: withStatus({ m: { a: 1, b: 0 } }) }).status).toEqual({ m: { a: 1, b: 2 } });
  });

  it('goes with its line', () => {
    expect(render({ input: { status: { a: 1 } }, xr: withStatus({ b: 2 }) }).status).toEqual({ a: 1 });
  });

  it.each([
    [[{ type: 'Synced', status: 'True' }], false],
    [[{ type: 'Ready', status: 'False', reason: 'Unavailable' }], false],
    [[{ type: 'Ready', status: 'True' }], true],
  ])('that awaits a resource with the conditions %j doubts the spelling: %s', (conditions, doubts) => {
    const given = { desired: { vpc: vpc() }, observed: { vpc: { ...vpc(), status: { conditions } } } };
    const { unmet } = render({ ...given, input: { status: { id: `\${${ID}}` } } });
    expect(unmet[0].message.includes('check the spelling')).toBe(doubts);
  });

  it('that comes and goes is told to take a guard', () => {
    const given = { desired: { app: vpc() }, observed: { app: vpc({}) } };
    const { unmet } = render({ ...given, input: { status: { n: '${observed.app.status.unavailableReplicas}' } } });
    expect(unmet[0].message).toMatch(
      /^status\.n awaits observed\.app\.status\.unavailableReplicas; .*guard the read with \?/,
    );
  });
});

describe('an output that reads a removed resource', () => {
  const host = '${observed.cache.status.atProvider.id}';
  const outputs = {
    status: { host, all: ['a', host] },
    connectionDetails: { data: { host, uri: '${connection.cache.uri}' } },
  };
  const last = { xr: withStatus({ host: 'dead' }, { names: [] }), xrConnection: { host: 'dead', uri: 'dead' } };
  const exists = { observed: { cache: vpc({ id: 'dead' }) } };
  const switched = { name: 'cache', when: '${has(xr.spec.cache)}', template: vpc() };
  const listed = { name: '${item}', forEach: '${xr.spec.names}', template: vpc() };

  it.each([
    ['as whenFalse removes it', [{ ...switched, whenFalse: 'Remove' }], exists],
    ['after whenFalse has removed it', [{ ...switched, whenFalse: 'Remove' }], {}],
    ['where it was never wanted', [switched], {}],
    ['as it leaves its list', [listed], exists],
    ['after it has left its list', [listed], { removed: ['cache'] }],
    ['after an earlier step has dropped it', [], { removed: ['cache'], desired: { vpc: vpc() } }],
  ])('goes %s', (_, resources, given) => {
    const { status, connection, unmet, problems } = render({ ...last, ...given, input: { ...outputs, resources } });
    expect([status, connection, unmet, problems]).toEqual([{ all: ['a'] }, {}, [], []]);
  });

  describe('as a map, or through a variable,', () => {
    const outputsOf = (map) =>
      render({
        xr: withStatus({ map: { a: 'old' }, a: 'old' }, { region: 'eu' }),
        xrConnection: { a: 'old' },
        observed: { vpc: vpc({ id: 'live' }) },
        desired: { vpc: vpc() },
        input: {
          resources: [switched],
          variables: { map },
          status: { map, a: '${variables.map.a}' },
          connectionDetails: { data: map },
        },
      });

    it.each([ID, 'xr.spec.region'])('does not take %s along, and asks for a guard', (other) => {
      const { status, connection, unmet } = outputsOf(`\${{"a": ${other}, "b": observed.cache.status.atProvider.id}}`);
      expect([status, connection]).toEqual([{ map: { a: 'old' }, a: 'old' }, { a: 'old' }]);
      expect(unmet.map(({ message }) => message)).toEqual(Array(3).fill(expect.stringContaining('guard the read')));
    });

    it('goes if it reads nothing else', () => {
      const { status, connection, unmet } = outputsOf('${{"a": observed.cache.status.atProvider.id}}');
      expect([status, connection, unmet]).toEqual([{}, {}, []]);
    });
  });

  it('makes the function remember the name until it is desired again', () => {
    const removedAfter = (given) => [...render({ ...given, input: outputs }).composed.removed];
    expect(removedAfter(exists)).toEqual(['cache']);
    expect(removedAfter({ removed: ['cache'] })).toEqual(['cache']);
    expect(removedAfter({ removed: ['cache'], desired: { cache: vpc() } })).toEqual([]);
  });

  it('is not taken for one whose name is misspelt, beside a list that is switched off', () => {
    const resources = [{ ...listed, forEach: '${xr.spec.?gap}', whenFalse: 'Remove' }];
    expect(render({ ...last, input: { ...outputs, resources } }).status.host).toBe('dead');
  });

  it('is not waited for, if it is a resource whose when reads it', () => {
    const resources = [switched, { name: 'rule', when: '${observed.cache.status.atProvider.up}', template: rule('a') }];
    const { desired, holds } = render({ input: { resources } });
    expect([desired, holds]).toEqual([{}, {}]);
  });

  it('is held, not stripped, if it is a resource', () => {
    const resources = [
      { ...switched, whenFalse: 'Remove' },
      { name: 'rule', template: rule(host) },
    ];
    const { desired, holds } = render({ observed: { rule: rule('dead') }, input: { resources } });
    expect([desired.rule.spec, holds.rule.message]).toEqual([
      rule('dead').spec,
      expect.stringContaining('no longer asked for'),
    ]);
  });
});

describe('a guard', () => {
  const peers = (list) => ({ name: 'rule-${index}', forEach: `\${coalesce(${list}, [])}`, template: rule('new') });
  const selector = (of) => ({ b: { apiVersion: 'v1', kind: 'ConfigMap', matchLabels: { of } } });
  const claimed = xrWith({ claimRef: { name: 'c' } });

  it.each([
    ['a broken selector', { required: selector('${1 +}'), resources: [peers('required.b')] }, {}, 'Broken'],
    ['a selector that waits', { required: selector('${xr.spec.of}'), resources: [peers('required.b')] }, {}, 'Awaited'],
    ['an answer that has not come', { required: selector('a'), resources: [peers('required.b')] }, {}, 'Awaited'],
    ['a misspelt requirement', { required: selector('a'), resources: [peers('required.bb')] }, {}, 'Broken'],
    ['a Claim that is not found', { resources: [peers('claim.spec.peers')] }, { xr: claimed }, 'Awaited'],
    [
      'has() on such a Claim',
      { resources: [{ name: 'rule-0', when: '${has(claim.spec.on)}', whenFalse: 'Remove', template: rule('new') }] },
      { xr: claimed },
      'Awaited',
    ],
    [
      'names that are not known',
      { resources: [{ name: 's-${item}', forEach: '${xr.spec.gap}', template: vpc() }, peers('select("s-*")')] },
      {},
      'Awaited',
    ],
  ])('does not cover %s', (_, input, given, cause) => {
    const { desired, holds } = render({ ...given, input, observed: { 'rule-0': rule('old') } });
    expect([desired['rule-0']?.spec, holds['rule-0']?.cause]).toEqual([rule('old').spec, cause]);
  });

  it.each([
    ['an XR that has no Claim', 'claim.spec.a', 'c', {}],
    ['an object that is not found', 'required.c.data.a', 'c', { c: [] }],
    ['a requirement whose name is absent', 'required.c.data.a', '${xr.spec.?name}', {}],
  ])('covers %s', (_, source, name, required) => {
    const input = {
      required: { c: { apiVersion: 'v1', kind: 'ConfigMap', name } },
      status: { a: `\${coalesce(${source}, 1)}` },
    };
    expect(render({ input, required }).status).toEqual({ a: 1 });
  });
});

describe('a false when', () => {
  const READY = 'condition(observed.vpc, "Ready").status == "True"';
  const outcome = (entry, exists, spec = { public: false }) => {
    const observed = { vpc: vpc({}), ...(exists && { rule: rule('old') }) };
    const resources = [{ name: 'rule', template: rule('${xr.spec.cidr}'), ...entry }];
    const { desired, holds } = render({ xr: xrWith(spec), desired: { vpc: vpc() }, observed, input: { resources } });
    return [desired.rule?.spec.forProvider.cidr, holds.rule?.cause];
  };

  describe.each([
    ['observed data', `\${${READY}}`, 'NotYet', 'Kept'],
    ["the XR's status", '${has(xr.status.vpcId)}', 'NotYet', 'Kept'],
    ['an absent observed field', '${observed.vpc.status.?on}', 'NotYet', 'Kept'],
    ['intent', '${xr.spec.public}', undefined, 'NotWanted'],
    ['an absent field of the spec', '${xr.spec.?flag}', undefined, 'NotWanted'],
    ['intent that settles it, beside observed data', `\${${READY} && xr.spec.public}`, undefined, 'NotWanted'],
  ])('on %s', (_, when, missing, existing) => {
    const spec = { public: false, cidr: 'new' };

    it.each([
      [undefined, false, [undefined, missing]],
      [undefined, true, ['new', existing]],
      ['Keep', false, [undefined, missing]],
      ['Keep', true, ['new', 'Kept']],
      ['Remove', false, [undefined, undefined]],
      ['Remove', true, [undefined, undefined]],
    ])('with whenFalse %s, where the resource exists: %s', (whenFalse, exists, result) => {
      expect(outcome({ when, whenFalse }, exists, spec)).toEqual(result);
    });
  });

  it('does not wait for the field that went with it', () => {
    expect(outcome({ when: '${xr.spec.public}' }, true)).toEqual(['old', 'NotWanted']);
    expect(outcome({ when: '${xr.spec.public}', whenFalse: 'Keep' }, true)).toEqual(['old', 'Kept']);
  });

  it('still waits for the data of a resource that is only not due', () => {
    expect(outcome({ when: `\${${READY}}` }, true)).toEqual(['old', 'Awaited']);
  });

  it.each([
    [undefined, false, [undefined, undefined]],
    [undefined, true, ['old', 'NotWanted']],
    ['Keep', true, ['old', 'Kept']],
    ['Remove', true, [undefined, undefined]],
  ])('is what an absent forEach counts as (whenFalse %s, exists: %s)', (whenFalse, exists, result) => {
    expect(outcome({ name: '${item}', forEach: '${xr.spec.?readers}', whenFalse }, exists)).toEqual(result);
  });

  it('on an item follows what the list reads', () => {
    const entry = (forEach) => ({ name: 'r', forEach, when: '${has(item.on)}', template: rule('a') });
    const given = { xr: xrWith({ list: [{}] }), desired: { vpc: vpc() } };
    const causes = (forEach) => causesOf(render({ ...given, input: { resources: [entry(forEach)] } }).holds);
    expect([causes('${xr.spec.list}'), causes('${select("vpc")}')]).toEqual([{}, { r: 'NotYet' }]);
  });

  it('leaves the kept resources for select() to find', () => {
    const resources = [
      { name: 'subnet-${item}', when: '${has(xr.spec.zones)}', forEach: '${xr.spec.zones}', template: vpc() },
      { name: 'db-${index}', forEach: '${select("subnet-*")}', template: rule('${item.status.atProvider.id}') },
    ];
    const { desired } = render({ input: { resources }, observed: { 'subnet-a': vpc({ id: 'a' }), 'db-0': rule('a') } });
    expect(Object.keys(desired).sort()).toEqual(['db-0', 'subnet-a']);
  });
});

describe('desired, in when and forEach,', () => {
  const gated = { name: 'rule', when: '${has(desired.vpc)}', whenFalse: 'Remove', template: rule('new') };
  const cidrAfter = (...resources) => {
    const { desired, holds } = render({ input: { resources }, observed: { rule: rule('old') } });
    return [desired.rule?.spec.forProvider.cidr, holds.rule?.cause];
  };

  it('has the earlier entries', () => {
    expect(cidrAfter({ name: 'vpc', template: vpc() }, gated)).toEqual(['new', undefined]);
    const listed = { name: '${item}', forEach: '${desired.vpc.spec.forProvider.names}', template: rule('new') };
    expect(cidrAfter({ name: 'vpc', template: managed('Vpc', { names: ['rule'] }) }, listed)).toEqual([
      'new',
      undefined,
    ]);
  });

  it('does not take a held or a later entry for an absent one', () => {
    expect(cidrAfter({ name: 'vpc', template: rule('${xr.spec.gap}') }, gated)).toEqual(['old', 'Awaited']);
    expect(cidrAfter(gated, { name: 'vpc', template: vpc() })).toEqual(['old', 'Broken']);
  });
});

it('holds resources whose name is a block scalar', () => {
  const resources = [{ name: '${"subnet-" + item}\n', forEach: '${xr.spec.zones}', template: vpc() }];
  expect(causesOf(render({ input: { resources }, observed: { 'subnet-a': vpc({}) } }).holds)).toEqual({
    'subnet-a': 'Awaited',
  });
});

it.each(['${observed.vcp.status.id}', '${item +}', '${1 / 0}', '${xr.spec.gap}'])(
  'lets the rest take effect beside thousands of items that fail on %s',
  (text) => {
    const fields = Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`f${i}`, text]));
    const resources = [
      { name: 'r-${item}', forEach: '${range(5000)}', template: managed('R', fields) },
      { name: 'rule', template: rule('${"new"}') },
    ];
    const { status, desired } = render({ input: { resources, status: { a: '${1 + 1}' } } });
    expect([status, desired]).toEqual([{ a: 2 }, { rule: rule('new') }]);
  },
);

describe('the size of a response', () => {
  const fields = Object.fromEntries(Array.from({ length: 700 }, (_, i) => [`field${i}`, 'some text of its own']));
  const itemsRead = (count) => {
    const read = new Set();
    const item = (i) => Object.defineProperty({}, 'n', { enumerable: true, get: () => read.add(i) && i });
    // Frozen, so that the request takes the items as they are.
    const list = Object.freeze(Array.from({ length: count }, (_, i) => item(i)));
    const resources = [
      { name: 'r-${index}', forEach: '${xr.spec.list}', template: managed('R', { ...fields, n: '${item.n}' }) },
    ];
    return { read, compose: () => render({ xr: xrWith({ list }), input: { resources } }) };
  };

  it('is refused as the limit is passed, and not after all is rendered', () => {
    const { read, compose } = itemsRead(5000);
    expect(compose).toThrow(TooLarge);
    expect(read.size).toBeLessThan(200);
  });

  it('is not refused below it', () => {
    expect(Object.keys(itemsRead(150).compose().desired)).toHaveLength(150);
  });
});

describe('assert', () => {
  const input = {
    assert: [{ that: '${xr.spec.size >= 20}', message: 'size ${xr.spec.size} is below 20' }],
    resources: [
      { name: 'rule-${item}', forEach: '${xr.spec.names}', template: rule('new') },
      { name: 'vpc', when: false, whenFalse: 'Remove', template: vpc() },
    ],
    patches: [{ match: { name: 'theirs' }, merge: rule('patched') }],
    connectionDetails: { secretRef: { name: 'c', namespace: 'ns' }, data: { size: '${xr.spec.size}' } },
  };
  const observed = {
    'rule-a': rule('old'),
    'rule-b': rule('old'),
    vpc: vpc({}),
    theirs: rule('old'),
    'connection-secret': secretWith({ size: '20' }),
  };
  const editedTo = (size) =>
    render({
      input,
      observed,
      desired: { theirs: rule('new'), other: rule('new') },
      xr: xrWith({ size, names: ['a', 'c'] }),
    });
  const contentsOf = (objects) =>
    Object.fromEntries(Object.entries(objects).map(([name, it]) => [name, it.spec ?? it.data]));

  it('that is false changes, creates and deletes nothing, and gives its message', () => {
    const { desired, unmet, problems } = editedTo(10);
    expect(contentsOf(desired)).toEqual(contentsOf({ ...observed, other: rule('new') }));
    expect([unmet, problems]).toEqual([
      [{ cause: 'Broken', reason: 'AssertionFailed', message: 'size 10 is below 20' }],
      [],
    ]);
  });

  it("that is false leaves the composite's connection details as they are", () => {
    const given = { input, xrConnection: { size: '20' }, xr: xrWith({ size: 10 }) };
    expect(render(given).connection).toEqual({ size: '20' });
  });

  it('that cannot be decided does the same, and waits', () => {
    const { desired, unmet } = editedTo(undefined);
    expect([desired['rule-b'].spec, desired['rule-c'], unmet[0].cause]).toEqual([
      rule('old').spec,
      undefined,
      'Awaited',
    ]);
  });

  it('that is true lets the edit through', () => {
    const { desired, unmet } = editedTo(30);
    expect([Object.keys(desired).sort(), unmet]).toEqual([
      ['connection-secret', 'other', 'rule-a', 'rule-c', 'theirs'],
      [],
    ]);
  });
});

describe('what was composed from data that is now unknown stays', () => {
  const observed = { vpc: vpc({ id: null }), 's-a': vpc({}), 'rule-s-a': rule('old') };
  const subnets = { name: 's-${item}', forEach: '${xr.spec.zones}', template: vpc() };
  const gated = (when) => ({ name: 'rule-s-a', when, whenFalse: 'Remove' });

  it.each([
    [
      'a list of the names in desired',
      { name: 'rule-${item}', forEach: '${keys(desired).filter(k, k.startsWith("s-"))}' },
    ],
    ['a test for a name in desired', gated('${"s-a" in desired}')],
    ['a comparison with a null', gated(`\${${ID} == "vpc-1"}`)],
    [
      'a filter on a null',
      { name: 'rule-s-a', forEach: '${select("vpc").filter(v, "vpc-1" == v.status.atProvider.id)}' },
    ],
  ])('behind %s', (_, entry) => {
    const input = { resources: [subnets, { ...entry, template: rule('new') }] };
    const { desired, holds } = render({ observed, desired: { vpc: vpc() }, input });
    expect([desired['rule-s-a']?.spec, holds['rule-s-a']?.cause]).toEqual([rule('old').spec, 'Awaited']);
  });

  it.each([`\${${ID} != null}`, '${observed.vpc.status.atProvider.?id == "vpc-1"}'])(
    'unless %s allows for it',
    (when) => {
      const input = { resources: [{ ...gated(when), template: rule('new') }] };
      expect(render({ observed, desired: { vpc: vpc() }, input }).desired).toEqual({ vpc: vpc() });
    },
  );
});
