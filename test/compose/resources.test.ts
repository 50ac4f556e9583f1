import { describe, expect, it } from 'vitest';
import { appliedParametersOf } from '../../src/kube/applied-fields.ts';
import { LIMITS } from '../../src/limits.ts';
import { managed, render, secretWith, xrdOn, xrWith } from '../input/stages.ts';

const table = (region) => managed('Table', { region });
const existing = (region) => ({ ...managed('Table', { region }, { arn: 'arn' }), metadata: { name: 'x', uid: 'u' } });
const kept = (region) => ({ ...table(region), metadata: { name: 'x' } });
const tables = { name: 'table-${item}', forEach: '${xr.spec.regions}', template: table('${item}') };
const ownedBy = (fieldsV1) => [{ manager: 'apiextensions.crossplane.io/composed/1a', operation: 'Apply', fieldsV1 }];

describe('forEach', () => {
  it.each([
    ['a list gives item and index', ['a', 'b'], { 'table-a': table('0'), 'table-b': table('1') }],
    ['a map gives value and key', { k: 'a' }, { 'table-a': table('k') }],
    ['an empty list removes what exists', [], {}],
  ])('%s', (_, regions, desired) => {
    const input = { resources: [{ ...tables, template: table('${string(index)}') }] };
    const result = render({ input, xr: xrWith({ regions }), observed: { 'table-old': existing('old') } });
    expect([result.desired, result.holds]).toEqual([desired, {}]);
  });

  const observed = { 'table-a': existing('a'), other: existing('o'), 'table-x': managed('Queue') };

  it('keeps only its own resources while its list is missing', () => {
    const { desired, holds, problems } = render({ input: { resources: [tables] }, observed });
    expect(desired).toEqual({ 'table-a': kept('a') });
    const message = expect.stringMatching(
      /^resources\[0]\.forEach awaits xr\.spec\.regions; .* guard the read with \?/,
    );
    expect([holds, problems]).toEqual([{ 'table-a': { cause: 'Awaited', reason: 'AwaitingData', message } }, []]);
  });

  it('holds the XR back when there is nothing to keep', () => {
    expect(Object.keys(render({ input: { resources: [tables] } }).holds)).toEqual(['table-*']);
  });

  it("leaves another step's resource of a like name alone", () => {
    const desired = { 'table-a': table('theirs') };
    expect(render({ input: { resources: [tables] }, observed, desired }).desired).toEqual(desired);
  });

  it.each([
    ['a list that is no list', { forEach: '${1}' }],
    ['too many items', { forEach: '${range(5001)}' }],
    ['a broken name that fits nothing old', { name: 'new-${item +}' }],
    ['a name that does not vary', { name: 'new' }],
    ['a name that awaits data', { name: 'table-${xr.spec.prefix}' }],
    ['a broken when', { when: '${1}', whenFalse: 'Remove' }],
    ['a when that awaits data', { when: '${xr.spec.on}', whenFalse: 'Remove' }],
    [
      'a missing list whose items when would test',
      { forEach: '${xr.gap}', when: '${has(item.a)}', whenFalse: 'Remove' },
    ],
    ['a broken template', { template: table('${item + 1}') }],
    ['a template with a gap in a list', { template: table(['a', '${xr.spec.gap}']) }],
    ['metadata that is no map', { template: { ...table('a'), metadata: '${item}' } }],
    ['labels that are no map', { template: { ...table('a'), metadata: { labels: ['a'] } } }],
    ['a template without a kind', { template: { apiVersion: 'v1' } }],
  ])('deletes, strips and creates nothing on %s', (_, change) => {
    const input = { resources: [{ ...tables, ...change }] };
    const { desired, holds } = render({
      input,
      xr: xrWith({ regions: ['a', 'b'] }),
      observed: { 'table-a': existing('old') },
    });
    expect(desired).toEqual({ 'table-a': kept('old') });
    expect(holds).toHaveProperty('table-a');
  });

  it('takes a map that is written out', () => {
    expect(render({ input: { resources: [{ ...tables, forEach: { k: 'a' } }] } }).desired).toEqual({
      'table-a': table('a'),
    });
  });

  it('keeps everything once telling whose it is would cost too much', () => {
    const names = Array.from({ length: 1_100 }, (_, i) => `r${i}`);
    const resources = names.map((name) => ({ ...tables, name: `${name}-\${item}` }));
    const observed = Object.fromEntries(names.map((name) => [name, existing('old')]));
    expect(Object.keys(render({ input: { resources }, observed }).desired)).toEqual(names);
  });

  it('can follow the resources of an earlier entry', () => {
    const alarms = {
      name: 'alarm-${index}',
      forEach: '${select("table-*")}',
      template: table('${item.status.atProvider.arn}'),
    };
    const given = { xr: xrWith({ regions: ['a', 'b'] }), observed: { 'table-b': existing('b') } };
    const { desired, holds } = render({ ...given, input: { resources: [tables, alarms] } });
    expect(desired['alarm-1']).toEqual(table('arn'));
    expect(holds['alarm-0'].message).toContain('observed["table-a"].status.atProvider.arn');
  });
});

describe('when', () => {
  it.each([
    ['false does not create', 'Keep', false, undefined, undefined],
    ['false goes on updating what exists', 'Keep', true, table('new'), 'Kept'],
    ['the default is to keep', undefined, true, table('new'), 'NotWanted'],
    ['false removes if asked to', 'Remove', true, undefined, undefined],
  ])('%s', (_, whenFalse, exists, result, cause) => {
    const input = { resources: [{ name: 't', when: '${false}', whenFalse, template: table('new') }] };
    const { desired, holds } = render({ input, observed: exists ? { t: existing('old') } : {} });
    expect([desired.t, holds.t?.cause]).toEqual([result, cause]);
  });

  describe.each([
    ['a name', { name: 'table-${xr.spec.gap}' }],
    ['a list', { name: 'table-${item}', forEach: '${xr.spec.gap}' }],
  ])('false, on %s that is missing,', (_, entry) => {
    const observed = { 'table-a': existing('old') };

    it.each([
      ['awaits nothing', 'Keep', {}, {}],
      ['keeps what exists', 'Keep', observed, { 'table-a': kept('old') }],
      ['removes if asked to', 'Remove', observed, {}],
    ])('%s', (_, whenFalse, observed, result) => {
      const resources = [{ ...entry, when: '${has(xr.spec.gap)}', whenFalse, template: table('new') }];
      const { desired, holds, problems } = render({ input: { resources }, observed });
      expect([desired, Object.keys(holds), problems]).toEqual([result, Object.keys(result), []]);
    });
  });

  it.each([true, false])('lets two entries share a name if only one applies (exists: %s)', (exists) => {
    const entry = (when, region) => ({ name: 't', when, template: table(region) });
    const input = { resources: [entry(false, 'a'), entry(true, 'b'), entry(false, 'c')] };
    const { desired, problems } = render({ input, observed: exists ? { t: existing('old') } : {} });
    expect([desired, problems]).toEqual([{ t: table('b') }, []]);
  });
});

describe('a held resource', () => {
  const input = { resources: [{ name: 't', template: table('${xr.spec.gap}') }] };

  it('is what Crossplane last applied, less what Crossplane and the stamps add', () => {
    const labels = { team: 'a', 'crossplane.io/composite': 'app' };
    const annotations = { 'feedback.fn.crossplane.io/digest': 'd', 'crossplane.io/composition-resource-name': 't' };
    const all = (map) => Object.fromEntries(Object.keys(map).map((key) => [`f:${key}`, {}]));
    const managedFields = ownedBy({
      'f:metadata': { 'f:labels': all(labels), 'f:annotations': all(annotations), 'f:ownerReferences': {} },
      'f:spec': { 'f:forProvider': { 'f:region': {} } },
    });
    const ownerReferences = [{ uid: 'xr', controller: true }];
    const t = {
      ...managed('Table', { region: 'a', lateInitialised: true }, {}),
      metadata: { name: 'x', labels, annotations: { ...annotations, theirs: '1' }, ownerReferences, managedFields },
    };
    expect(render({ input, observed: { t } }).desired.t).toEqual({
      ...table('a'),
      metadata: { name: 'x', labels: { team: 'a' } },
    });
  });

  it('does not take over what a provider has added to a map that was applied empty', () => {
    const within = (fields) => ({ 'f:spec': { 'f:forProvider': fields } });
    const managedFields = [
      ...ownedBy(within({ 'f:privileges': {}, 'f:atomic': {} })),
      { manager: 'provider', operation: 'Update', fieldsV1: within({ 'f:privileges': { 'f:login': {} } }) },
    ];
    const t = { ...managed('Role', { privileges: { login: false }, atomic: { a: 1 } }), metadata: { managedFields } };
    expect(render({ input, observed: { t } }).desired.t.spec.forProvider).toEqual({ privileges: {}, atomic: { a: 1 } });
    managedFields[0].fieldsV1 = within({});
    expect(appliedParametersOf(t)).toEqual({});
  });

  it('keeps the stringData of a Secret', () => {
    const t = secretWith({ a: 'text' }, { managedFields: ownedBy({ 'f:stringData': { 'f:a': {} } }) });
    expect(render({ input, observed: { t } }).desired.t.stringData).toEqual({ a: 'text' });
  });
});

describe('duplicate names', () => {
  it('hold the resource, and are reported once', () => {
    const resources = ['a', 'b'].map((region) => ({ name: 't', template: table(region) }));
    const { desired, problems } = render({ input: { resources }, observed: { t: existing('old') } });
    expect(desired).toEqual({ t: kept('old') });
    expect(problems).toEqual(['resources[1].name: more than one resource is named t; each needs its own name']);
  });

  it("never replace an earlier step's resource", () => {
    const input = { resources: [{ name: 't', template: table('ours') }] };
    const { desired, holds } = render({ input, desired: { t: table('theirs') } });
    expect([desired, Object.keys(holds)]).toEqual([{ t: table('theirs') }, ['resources[0]']]);
  });
});

it.each([
  ['is left to health by default', undefined, undefined],
  ['can be fixed', true, true],
  ['can read the resource', '${self.status.atProvider.arn == "arn"}', true],
  ['is false while its data is missing', '${self.status.gap}', false],
])('ready %s', (_, ready, result) => {
  const input = { resources: [{ name: 't', ready, template: table('a') }] };
  expect(render({ input, observed: { t: existing('a') } }).ready.t).toBe(result);
});

it('makes names and labels text and writes no status, as Crossplane requires', () => {
  const template = { ...table('a'), metadata: { name: '${2}', labels: { n: '${1}' } }, status: { a: 1 } };
  const { desired } = render({ input: { resources: [{ name: 't', template }] } });
  expect(desired.t).toEqual({ ...table('a'), metadata: { name: '2', labels: { n: '1' } } });
});

describe('patches', () => {
  const region = '/spec/forProvider/region';
  const patch = (operations, given = {}, more = {}) =>
    render({ desired: { t: table('a') }, ...given, input: { patches: [{ operations, ...more }] } });

  it.each([
    ['replace with an expression', [{ op: 'replace', path: region, value: '${self.kind}' }], table('Table')],
    ['remove', [{ op: 'remove', path: region }], managed('Table')],
    ['move', [{ op: 'move', from: region, path: '/spec/forProvider/a~1b' }], managed('Table', { 'a/b': 'a' })],
    ['skip an empty optional', [{ op: 'replace', path: region, value: '${xr.spec.?gap}' }], table('a')],
    [
      'skip everything when a test fails',
      [
        { op: 'replace', path: region, value: 'b' },
        { op: 'test', path: '/kind', value: 'Queue' },
      ],
      table('a'),
    ],
    [
      'change neither the Input nor the request in place',
      [
        { op: 'replace', path: region, value: [] },
        { op: 'add', path: `${region}/-`, value: 1 },
      ],
      table([1]),
    ],
  ])('%s', (_, operations, result) => {
    const desired = { t: table('a'), u: table('a') };
    const { desired: patched, problems } = patch(operations, { desired });
    expect([patched, problems, desired.t]).toEqual([{ t: result, u: result }, [], table('a')]);
  });

  it.each([{ match: { kind: 'Queue' } }, { when: '${self.kind == "Queue"}' }])('skip what %o leaves out', (more) => {
    const { resources, draft } = patch([{ op: 'remove', path: region }], {}, more).composed;
    expect(resources.get('t')).toBe(draft.request.desired.resources.get('t'));
  });

  it.each([
    ['missing data', { op: 'add', path: region, value: '${xr.spec.gap}' }, false],
    ['a path that is not there', { op: 'replace', path: '/spec/gap', value: 1 }, true],
    ['a path into the prototype', { op: 'add', path: '/constructor/polluted', value: 1 }, true],
    ['a result without a kind', { op: 'remove', path: '/kind' }, true],
  ])('hold the resource on %s', (_, operation, broken) => {
    expect(patch([operation]).desired).toEqual({});
    const { desired, holds } = patch([operation], { observed: { t: existing('old') } });
    expect([desired, holds.t.cause === 'Broken']).toEqual([{ t: kept('old') }, broken]);
  });
});

it.each([
  ['a name that is desired', 'db', []],
  ['one that is not', 'backup', ['backup']],
  ['a glob that fits', 'd*', []],
  ['one that does not', 'pool-*', ['pool-*']],
  ['a list', '${["db", "a"]}', ['a']],
  ['null', '${null}', []],
  ['missing data', '${xr.spec.gap}', ['expect[0]']],
])('expect takes %s', (_, name, held) => {
  expect(Object.keys(render({ input: { expect: [name] }, desired: { db: table('a') } }).holds)).toEqual(held);
});

describe('required', () => {
  const base = { apiVersion: 'v1', kind: 'ConfigMap' };
  const byName = { ...base, name: 'c', namespace: 'ns' };
  const live = xrWith({}, { managedFields: [] });
  const map = (name, namespace = 'ns') => ({ ...base, metadata: { name, namespace }, data: { next: 'd' } });

  it.each([
    ['v1 finds namespace/name', { xr: live }, { ...base, name: 'ns/c' }],
    ['v2 takes a namespace', { xr: live, capabilities: ['Capabilities'] }, byName],
    ['so does v2.0, known by its XR', { xr: xrWith({ crossplane: {} }, { managedFields: [] }) }, byName],
    ['so does render', {}, byName],
  ])('%s, the same before and after the answer', (_, given, selector) => {
    for (const required of [{}, { c: [] }, { c: [map('c')] }])
      expect(render({ ...given, required, input: { required: { c: byName } } }).required).toEqual({ c: selector });
  });

  it.each([
    ['not on v1, where it fails the reconcile', { required: xrdOn('v1') }, 'ns', false, ['use matchLabels']],
    ['not while the caller may be v1', {}, 'ns', false, []],
    ['not without a namespace', { capabilities: ['Capabilities'] }, undefined, false, ['needs a namespace']],
    ['on v2.0', { required: xrdOn('v2') }, 'ns', true, []],
    ['of a caller that has given it', { required: { s: [secretWith({})] } }, 'ns', true, []],
  ])('asks for a Secret by name: %s', (_, given, namespace, asks, words) => {
    const s = { ...byName, kind: 'Secret', namespace };
    const { required, problems } = render({ ...given, xr: live, input: { required: { s } } });
    expect([required.s, problems]).toEqual([asks ? s : undefined, words.map((word) => expect.stringContaining(word))]);
  });

  it('sorts a list, and applies the namespace that v1 ignores', () => {
    const input = {
      required: { all: { ...base, matchLabels: {}, namespace: 'ns' } },
      status: { names: '${required.all.map(c, c.metadata.name)}' },
    };
    const required = { all: [map('b'), map('c', 'other'), map('a')] };
    expect(render({ input, required }).status).toEqual({ names: ['a', 'b'] });
  });

  it("lets a selector read another's answer", () => {
    const input = { required: { a: { ...base, name: '${required.z.data.next}' }, z: byName } };
    expect(Object.keys(render({ input }).required)).toEqual(['z']);
    expect(render({ input, required: { z: [map('c')] } }).required.a).toEqual({ ...base, name: 'd' });
  });

  it.each([{ name: '${xr.spec.gap}' }, { name: '${""}' }, { matchLabels: { a: '${xr.spec.gap}' } }])(
    'asks for nothing and trusts no old answer while %o is unknown',
    (selector) => {
      const input = { required: { c: { ...base, ...selector } }, status: { c: '${required.c}' } };
      const { required, status, awaiting } = render({ input, required: { c: [map('old')] } });
      expect([required, status, awaiting.length]).toEqual([{}, {}, 2]);
    },
  );

  it("hides the function's own keys", () => {
    const own = { 'feedback.fn.crossplane.io/claim': [map('c')], theirs: [] };
    const input = { status: { keys: '${keys(required) + keys(context)}' } };
    expect(render({ input, required: own, context: own }).status.keys).toEqual(['theirs', 'theirs']);
  });
});

describe('a number or a boolean', () => {
  const composed = (template) => render({ input: { resources: [{ name: 't', template }] } }).desired.t;
  const deployment = (n, on) => ({
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    spec: {
      replicas: 2,
      selector: { matchLabels: { n } },
      template: {
        metadata: { annotations: { 'prometheus.io/scrape': on }, labels: { n } },
        spec: {
          containers: [{ args: [n], env: [{ name: 'A', value: on }], ports: [{ containerPort: 80 }], tty: true }],
          initContainers: [{ startupProbe: { exec: { command: ['sleep', n] }, periodSeconds: 5 } }],
          tolerations: [{ key: 'spot', value: on }],
        },
      },
    },
  });
  const wrapped = (manifest) => ({
    ...managed('Object', { manifest }),
    apiVersion: 'kubernetes.crossplane.io/v1alpha2',
  });

  it.each([
    ['a ConfigMap', (n, on) => ({ apiVersion: 'v1', kind: 'ConfigMap', data: { 'a.b': n, on }, immutable: true })],
    ['a Secret', (n, on) => ({ apiVersion: 'v1', kind: 'Secret', stringData: { n, on } })],
    ['a Deployment', deployment],
    ['an Object', (n, on) => wrapped(deployment(n, on))],
  ])('becomes text where %s takes nothing else', (_, make) => {
    expect(composed(make('${80}', true))).toEqual(make('80', 'true'));
  });

  it("stays in a provider's fields of the same names", () => {
    const template = managed('Release', { values: deployment(80, true), data: { a: 1 } });
    expect(composed(template)).toEqual(template);
  });
});

it.each([
  ['a namespaced XR', { namespace: 'team' }, {}, ["into the XR's namespace, team, and not into other"]],
  ['a resource that exists', {}, { t: secretWith({}, { namespace: 'team' }) }, ['does not move it from team to other']],
  ['neither', {}, {}, []],
])('a namespace that Crossplane overrides is named, for %s', (_, metadata, observed, words) => {
  const input = { resources: [{ name: 't', template: secretWith({}, { namespace: 'other' }) }] };
  const { desired, problems } = render({ input, observed, xr: xrWith({}, metadata) });
  expect([Object.keys(desired), problems]).toEqual([['t'], words.map((word) => expect.stringContaining(word))]);
});

it.each([
  ['select()', 'size(select("*"))'],
  ['a list that the step requires', 'size(required.all)'],
])('%s costs each template the same, however many there are', (_, source) => {
  const stepsForEach = (count) => {
    const all = Array.from({ length: count }, (_, i) => ({ metadata: { name: `o${i}` } }));
    const resources = [{ name: 'r${item}', forEach: `\${range(${count})}`, template: table(`\${${source}}`) }];
    const { composed, desired } = render({ input: { resources }, required: { all } });
    expect(desired.r0).toEqual(table(count));
    expect(composed.draft.selected.size).toBeLessThanOrEqual(count);
    return (LIMITS.stepsPerCall - composed.draft.budget.steps) / count;
  };
  expect(stepsForEach(1_500)).toBeLessThanOrEqual(stepsForEach(150));
});
