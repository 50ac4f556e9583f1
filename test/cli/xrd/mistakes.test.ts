import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { REASONS } from '../../../src/cli/xrd/mistakes/finding.ts';
import { composition } from '../support/documents.ts';
import { run } from '../support/run.ts';
import {
  check,
  DB,
  DEFINITIONS,
  expectOne,
  goTemplate,
  instance,
  NODES,
  PATCH_AND_TRANSFORM,
  step,
  TYPE,
} from './pipelines.ts';

const reading = (expression, more = {}) => ({ context: { value: `\${${expression}}` }, ...more });
const writing = (forProvider, more = {}) => ({ resources: [{ name: 'db', template: instance(forProvider) }], ...more });
const entry = (fields) => ({ resources: [DB, { ...DB, name: 'other', ...fields }, { ...DB, name: 'node-0' }] });

describe('a read', () => {
  test.each([
    ['xr.spec.regoin', /^UnknownField input.context.value: xr.spec has no field regoin; the nearest is region$/],
    ['xr.spec["regoin"]', /nearest is region/],
    ['xr.spce.region', /xr has no field spce; the nearest is spec/],
    ['xr.metadata.lables', /nearest is labels/],
    ['xr.metadata.namespace', /^UnknownField .*xr.metadata has no field namespace/],
    ['xr.status.ids', /nearest is id/],
    ['claim.spec.regoin', /claim.spec has no field regoin/],
    ['desiredXr.status.teir', /nearest is tier/],
    ['xr.spec.region.name', /xr.spec.region is text, and has no field name/],
    ['xr.spec.users[0].nmae', /nearest is name/],
    ['xr.spec.teams[xr.spec.region].rol', /nearest is role/],
    ['xr.spec.users.map(u, u.nmae)', /u has no field nmae/],
    ['xr.spec.users.filter(u, true).exists(u, u.rol == "a")', /nearest is role/],
    ['xr.spec.users.sortBy(u, u.name)[0].rol', /nearest is role/],
    ['xr.spec.teams.all(key, team, team.rol == key)', /nearest is role/],
    ['xr.spec.?users.orValue([]).map(u, u.rol)', /nearest is role/],
    ['cel.bind(s, xr.spec, s.regoin)', /nearest is region/],
    ['has(xr.spec.regoin) ? xr.spec.regoin : ""', /^UnknownField .*nearest is region/],
    ['xr.spec.?regoin', /^UnknownField .*nearest is region/],
    ['xr.spec.?backup', /^warning UnknownField .*no field backup/],
    ['has(xr.spec.backup) && xr.spec.backup', /^warning UnknownField/],
    ['coalesce(xr.spec.backup, 1)', /^warning UnknownField/],
    [
      'observed.db.status.atProvider.adress',
      /observed.db.status.atProvider has no field adress; the nearest is address/,
    ],
    ['observed.db.status.atProvider.network.vpcID', /nearest is vpcId/],
    ['observed["node-a"].status.atprovider', /nearest is atProvider/],
    ['desired.db.spec.forProvider.regoin', /nearest is region/],
    ['select("node-*").map(n, n.status.atProvider.adress)', /nearest is address/],
    ['select("node-*").first().status.atProvider.adress', /nearest is address/],
    ['compact(xr.spec.users).last().rol', /nearest is role/],
    ['merge(xr.spec.users[0], {"id": 1}).rol', /nearest is role/],
    ['observed["node-" + xr.spec.region].status.atProvider.adress', /nearest is address/],
    ['observed["nodes-" + xr.spec.region]', /^UnknownResource .*the nearest is node-\*/],
    ['observed.bd.status', /^UnknownResource .*no step composes a resource named bd; the nearest is db/],
    ['select("nodes-*")', /^UnknownResource .*the nearest is node-\*/],
    ['has(observed.cache)', /^warning UnknownResource/],
    ['required.settings', /required has no field settings/],
  ])('of %s is found', (expression, pattern) => expectOne(reading(expression), pattern));

  test.each([
    'xr.spec.region + xr.metadata.name + xr.metadata.labels.any + xr.kind',
    '[xr.spec.claimRef.namespace, xr.spec.compositionRef.name, xr.status.conditions[0].type]',
    '[claim.metadata.namespace, claim.spec.resourceRef.name, claim.spec.region]',
    '[xr.spec.extra.any.thing, xr.spec.tags.any, xr.spec.teams.any.role, xr.spec.teams["0"].name, context.any.thing]',
    'xr.spec.users.map(xr, xr.name)',
    'xr.spec.users.map(u, {"login": u.name}).map(u, u.login)',
    'xr.spec.teams.map(key, xr.spec.teams[key].role)',
    'xr.spec.users.transformList(i, u, i > 0, u.role)',
    '(xr.spec.public ? xr.spec.users[0] : {"id": 1}).id',
    'merge(xr.spec.users[0], {"id": 1}).id',
    '[merge(xr.spec.tags, {"id": 1}).any, merge({"a": {"b": 1}}, {"a": xr.spec.extra}).a.any]',
    '[observed.db.status.atProvider.network.vpcId, observed.db.status.atProvider.limits[0].cpu]',
    '[observed["node-" + xr.spec.region].status, observed[xr.spec.region].any, select("*"), select("*-a")]',
    'condition(observed.db, "Ready").lastTransitionTime',
    '"xr.spec.regoin" // xr.spec.regoin\n',
  ])('of %s is fine', async (expression) => expect(await check(reading(expression))).toEqual([]));

  const BAD = '${xr.spec.regoin}';
  const settings = { ...TYPE, name: 'a' };
  test.each([
    ['variables.a', { variables: { a: BAD, b: '${variables.a}${variables.a}' } }],
    ['context.value', reading('variables.a.b.regoin', { variables: { a: { b: '${xr.spec}' } } })],
    ['assert[0].that', { assert: [{ that: '${xr.spec.regoin != ""}', message: 'a' }] }],
    ['assert[0].message', { assert: [{ that: true, message: `in ${BAD}` }] }],
    ['conditions[0].when', { conditions: [{ type: 'A', status: true, when: BAD }] }],
    ['events[0].message', { events: [{ message: BAD }] }],
    ['status.id', { status: { id: BAD } }],
    ['context["${xr.spec.regoin}"]', { context: { [BAD]: 1 } }],
    ['connectionDetails.data.a', { connectionDetails: { data: { a: BAD } } }],
    ['required.a.name', { required: { a: { ...TYPE, name: '${item.regoin}', forEach: ['${xr.spec}'] } } }],
    ['context.value', reading('required.a.spec.forProvider.regoin', { required: { a: settings } })],
    [
      'context.value',
      reading('required.a.map(a, a.spec.forProvider.regoin)', { required: { a: { ...settings, forEach: [1] } } }),
    ],
    ['resources[1].name', entry({ name: 'a-${item.regoin}', forEach: '${[xr.spec]}' })],
    ['resources[1].ready', entry({ ready: '${self.spec.forProvider.regoin}' })],
    ['patches[0].merge.metadata.name', { patches: [{ merge: { metadata: { name: BAD } } }] }],
    ['patches[0].when', { patches: [{ match: { name: 'db' }, when: '${self.spec.forProvider.regoin}', merge: {} }] }],
    [
      'health[0].healthyWhen',
      { health: [{ match: { kind: 'Instance' }, healthyWhen: 'self.spec.forProvider.regoin' }] },
    ],
  ])('is followed in %s', async (place, input) => {
    const remarks = await check(input);
    expect(remarks).toEqual([expect.stringMatching(/no field regoin; the nearest is region$/)]);
    expect(remarks[0]).toContain(`UnknownField input.${place}: `);
  });

  test('has the line that it stands on, in a block of text', async () => {
    const stdin = `${composition('context:\n  a: |\n    regio: ${xr.spec.region}\n    ${xr.spec.regio}')}---\n${DEFINITIONS}`;
    expect((await run(['check', '-'], { stdin })).stdout).toMatch(/^<stdin>:17: input.context.a: /);
  });

  test.each([
    ['with no definitions', reading('[xr.spec.any, observed.db.status.any]', { definitions: '' })],
    [
      'of what an earlier step may compose',
      reading('[observed.cache.any, select("node-*")[0].any]', { before: [goTemplate('')] }),
    ],
    [
      'of what function-patch-and-transform composes',
      reading('observed.cache.status', { before: [PATCH_AND_TRANSFORM] }),
    ],
    [
      "of a modern XR's machinery",
      reading('[xr.metadata.namespace, xr.spec.crossplane.compositionRef, claim.?spec]', { kind: 'App' }),
    ],
    [
      'of the connection Secret',
      reading('observed["connection-secret"]', { connectionDetails: { secretRef: { name: 'a' } } }),
    ],
    [
      'of what the step requires',
      reading('required.a[0].data', { ofStep: { requirements: { requiredResources: [{ requirementName: 'a' }] } } }),
    ],
  ])('%s is fine', async (_, given) => expect(await check(given)).toEqual([]));

  test.each([
    [reading('observed.cahce', { before: [step('auto-ready'), PATCH_AND_TRANSFORM] }), /nearest is cache/],
    [reading('observed.cache.status.atProvider.adress', { before: [PATCH_AND_TRANSFORM] }), /nearest is address/],
    [reading('observed.db.status.atProvider.adress', { before: [goTemplate('')] }), /nearest is address/],
    [{ connectionDetails: { data: { a: '${connection.bd.password}' } } }, /^UnknownResource .*nearest is db/],
    [{ expect: ['db', 'node-a', '${xr.spec.region}', 'cache'] }, /^UnknownResource input.expect\[3\]/],
    [reading('claim.spec.image', { kind: 'App' }), /the XRD offers no Claim/],
    [entry({ forEach: '${xr.spec.region}' }), /forEach: must be a list or a map, but is text/],
  ])('%# is found', expectOne);
});

describe('a template', () => {
  const orphan = (forProvider, deletionPolicy = 'Orphan') =>
    entry({
      template: { ...TYPE, spec: { deletionPolicy, forProvider: { region: '${xr.spec.region}', ...forProvider } } },
    });
  const base = { variables: { base: { region: 'a', verison: '1' } } };
  test.each([
    [
      writing({ verison: '1' }),
      /^UnknownField .*spec.forProvider of Instance has no field verison; the nearest is version/,
    ],
    [writing({ region: undefined, regoin: 'a' }), /nearest is region/],
    [writing({ region: undefined }), /^RefusedValue .*spec.forProvider of Instance must have region/],
    [orphan({}), /spec of Instance must pass the rule "version is a required parameter"/],
    [orphan({ verison: '1' }), /nearest is version/],
    [{ patches: [{ merge: { spec: { forProvider: { labels: {} } } } }] }, /of Instance has no field labels/],
    [writing({ version: 16 }), /version of Instance must be text, but is an integer; put it in quotes/],
    [writing({ port: 1.5 }), /must be an integer, but is a number/],
    [writing({ port: 70000 }), /must be <= 65535/],
    [writing({ port: '${xr.spec.region}' }), /must be an integer, but is text$/],
    [writing({ port: '80${xr.spec.port}' }), /must be an integer, but is text$/],
    [writing({ version: '${xr.spec.port + 1}' }), /must be text, but is a number/],
    [writing({ target: true }), /must be an integer or text, but is a boolean/],
    [writing({ zones: ['a', 1] }), /zones\[1\] of Instance must be text/],
    [writing({ zones: '${xr.spec.users}' }), /zones\[0\] of Instance must be text, but is a map/],
    [writing({ owner: [{ name: 'a' }] }), /must be a map, but is a list/],
    [writing({ tags: { public: '${xr.spec.public}' } }), /must be text, but is a boolean/],
    [
      { ...entry({ template: { ...TYPE, spec: { forProvider: '${variables.base}' } } }), ...base },
      /nearest is version/,
    ],
    [
      entry({ template: { ...TYPE, spec: { ...instance().spec, deletionPolicy: 'Keep' } } }),
      /one of "Delete", "Orphan"/,
    ],
    [entry({ template: instance({}, { metadata: { lables: {} } }) }), /nearest is labels/],
    [
      entry({ template: instance({}, { apiVersion: 'cloud.example.org/v1alpha1' }) }),
      /not served in .*nearest is .*org\/v1$/,
    ],
    [entry({ template: instance({}, { kind: 'instance' }) }), /the kind is spelt Instance/],
    [entry({ template: { apiVersion: 'example.org/v1', kind: 'App', spec: { imgae: 'a' } } }), /nearest is image/],
    [{ patches: [{ match: { name: 'db' }, merge: { spec: { forProvider: { tgas: {} } } } }] }, /nearest is tags/],
    [
      { patches: [{ match: TYPE, operations: [{ op: 'add', path: '/spec/forProvider/tgas/a', value: 'b' }] }] },
      /nearest is tags/,
    ],
    [
      { patches: [{ match: TYPE, operations: [{ op: 'add', path: '/spec/forProvider/zones/-', value: 1 }] }] },
      /must be text/,
    ],
    [{ status: { tier: 'Bronze' } }, /^RefusedValue .*status.tier of the XR must be one of "Gold", "Silver"/],
    [{ status: { id: '${xr.spec.port}' } }, /status.id of the XR must be text, but is an integer/],
    [{ status: { id: 1 } }, /^MistypedField/],
    [{ status: { db: { id: 'a' } } }, /^UndeclaredField/],
  ])('%# is refused', expectOne);

  test.each([
    writing({
      port: '${xr.spec.port / 2}',
      storage: '${xr.spec.port}',
      target: 'http',
      version: '${string(xr.spec.port)}',
    }),
    writing({
      port: '${xr.spec.port}\n',
      version: '${xr.spec.extra.any}',
      tags: '${xr.spec.?tags}',
      zones: '${xr.spec.zones}',
    }),
    writing({ values: { any: [1] }, tags: { '${xr.spec.region}': 'a', b: '$${c}' }, owner: null }),
    orphan({ version: '${xr.spec.?region}', storage: 1 }),
    orphan({}, '${xr.spec.region}'),
    { patches: [{ match: { labels: { a: 'b' } }, merge: { spec: { forProvider: { labels: {} } } } }] },
    writing({ region: undefined, '${"region"}': 'a' }),
    writing({ region: undefined }, { patches: [{ merge: { spec: { forProvider: { region: 'a' } } } }] }),
    entry({ template: instance({}, { metadata: { namespace: 'a', labels: { port: 1 } }, status: { any: 1 } }) }),
    entry({ template: instance({ any: 1 }, { kind: 'Instances' }) }),
    entry({ template: instance({ any: 1 }, { kind: '${xr.spec.region}' }) }),
    entry({ template: '${xr.spec.extra}' }),
    { patches: [{ when: '${has(self.spec.forProvider.labels)}', merge: { spec: { forProvider: { labels: {} } } } }] },
    { patches: [{ match: TYPE, operations: [{ op: 'add', path: '/metadata/labels/example.org~1a', value: 'b' }] }] },
    { status: { tier: '${xr.spec.region}', id: '${observed.db.status.atProvider.address}' } },
  ])('%# is fine', async (given) => expect(await check(given)).toEqual([]));
});

describe('a rule', () => {
  const healthy = (match, more = { alwaysHealthy: true }) => ({ health: [{ match, ...more }] });
  const fields = (path) => healthy(TYPE, { multiMatch: { healthy: { matchFields: [{ path, values: ['a'] }] } } });
  test.each([
    [healthy({ kind: 'Instanse' }), /^UnmatchedRule input.health\[0\].match.kind: .*the nearest is Instance/],
    [healthy({ kind: 'Bucket' }), /^warning UnmatchedRule/],
    [{ applied: [{ match: { name: 'nodes-*' }, accept: 'Written' }] }, /^UnmatchedRule .*nearest is node-\*/],
    [
      { patches: [{ match: { name: 'db', apiVersion: '*.aws.upbound.io/*' }, merge: {} }] },
      /no such resource has the apiVersion/,
    ],
    [{ applied: [{ match: TYPE, ignore: ['tgas'] }] }, /spec.forProvider has no field tgas/],
    [{ applied: [{ match: TYPE, map: { version: 'stat' } }] }, /status.atProvider has no field stat/],
    [fields('status.atProvider.stat'), /nearest is state/],
  ])('%# matches nothing', expectOne);

  test.each([
    healthy({ name: 'node-eu-*', kind: 'Inst*', apiVersion: '*.example.org/*', labels: { any: 'thing' } }),
    healthy(undefined),
    { ...healthy({ kind: 'Instanse' }), before: [goTemplate('')] },
    { ...healthy({ kind: 'Bucket' }), ...entry({ template: '${xr.spec.extra}' }) },
    { applied: [{ match: TYPE, require: ['tags.any'], map: { version: 'network[0].vpcId' } }, { ignore: ['any'] }] },
    fields('status.atProvider.state'),
  ])('%# is fine', async (given) => expect(await check(given)).toEqual([]));
});

describe('a type', () => {
  test.each([
    [reading('"db-" + xr.spec.port'), /^InvalidInput .*\+ cannot take text and an integer; use string\(\)$/],
    [reading('xr.spec.tags + context.tags'), /\+ cannot take a map and another value; use merge\(\)$/],
    [reading('1 + 2 * xr.spec.region'), /in 2 \* xr.spec.region, \* cannot take an integer and text$/],
    [reading('xr.spec.region > 1'), /> cannot take text and an integer/],
    [reading('xr.spec.public && xr.spec.region'), /&& cannot take a boolean and text/],
    [reading('!xr.spec.zones'), /! cannot take a list/],
    [reading('xr.spec.region ? 1 : 2'), /before \? must be a boolean, but is text/],
    [reading('xr.spec.zones.contains("a")'), /contains\(\) cannot take a list and text/],
    [reading('xr.spec.region.map(r, r)'), /must be a list or a map, but is text/],
    [reading('condition(observed.db, "Ready").status == true'), /^warning InvalidInput .*text never equals a boolean/],
    [entry({ name: 'a-${item}', forEach: '${xr.spec.users}' }), /name: an expression in text .* but is a map/],
    [entry({ when: '${size(xr.spec.zones)}', whenFalse: 'Keep' }), /when: must be true or false, but is an integer/],
    [{ assert: [{ that: '${xr.spec.tags}', message: 'a' }] }, /that: must be true or false, but is a map/],
    [writing({ port: '${xr.spec.public ? "80" : null}' }), /^RefusedValue .*must be an integer, but is text/],
    [writing({ tags: { '${xr.spec.region}': 1 } }), /^RefusedValue .*must be text, but is an integer/],
    [writing({ owner: '${merge({"name": "a"}, {"nmae": "b"})}' }), /^UnknownField .*nearest is name/],
  ])('that can never do is found: %#', expectOne);

  test.each([
    '[xr.spec.port * 1.5 > 2u, math.ceil(xr.spec.port), "db-" + string(xr.spec.port), xr.spec.?port == null]',
    'timestamp(xr.metadata.creationTimestamp) - duration("1h") < timestamp(0)',
    'quantity(xr.spec.region).add(1).isLessThan(quantity("1"))',
    '[context.any + 1, xr.spec.extra.any ? 1 : 2, observed.db.spec.forProvider.target + 1]',
    '[{80: "http"}.map(port, port + 1), xr.spec.zones.transformMap(i, zone, zone).map(i, i + 1)]',
    'xr.spec.?zones.orValue([]) + ["a"] == [1]',
  ])('in %s is fine', async (expression) => expect(await check(reading(expression))).toEqual([]));
});

describe('a habit', () => {
  const byIndex = (forEach) => entry({ name: 'a-${index}', forEach });
  test.each([
    [entry({ when: '${xr.spec.public}' }), /^warning NoWhenFalse input.resources\[1\].when/],
    [{ ...entry({ when: '${variables.on}' }), variables: { on: '${claim.spec.public}' } }, /^warning NoWhenFalse/],
    [entry({ ...NODES, when: '${item != "a"}' }), /^warning NoWhenFalse/],
    [entry({ when: '${has(observed.db.status) && (xr.spec.public || xr.spec.port > 1)}' }), /^warning NoWhenFalse/],
    [{ ...byIndex('${xr.spec.zones}'), definitions: '' }, /^warning NameFromIndex/],
    [byIndex('${xr.spec.zones}'), /^warning NameFromIndex input.resources\[1\].name/],
    [
      entry({ ...NODES, template: instance({}, { metadata: { name: 'a${index}' } }) }),
      /^warning NameFromIndex .*metadata.name/,
    ],
    [{ kind: 'App', connectionDetails: { data: { a: 'b' } } }, /^UnpublishedDetails .*Add secretRef/],
  ])('%# is named', expectOne);

  test.each([
    entry({ when: '${xr.spec.public}', whenFalse: 'Keep' }),
    entry({ when: '${(xr.spec.public || has(observed.db.status)) && has(xr.status.id)}' }),
    entry({ when: '${has(xr.status.id)}' }),
    { ...entry({ when: '${variables.up}' }), variables: { up: '${size(select("node-*")) > 0}' } },
    entry({ name: 'a-${item.metadata.name}', forEach: '${select("node-*")}', when: '${has(item.status)}' }),
    byIndex('${xr.spec.teams}'),
    byIndex('${context.teams}'),
    byIndex('${range(xr.spec.port)}'),
    entry({ ...NODES, template: instance({ port: '${index}' }) }),
    { connectionDetails: { data: { a: 'b' } } },
    { kind: 'App', connectionDetails: { secretRef: { name: 'a' }, data: { a: 'b' } } },
  ])('%# is fine', async (given) => expect(await check(given)).toEqual([]));
});

describe('a pipeline', () => {
  const sequencer = step('sequencer');
  test.each([
    [{ spec: { mode: 'Resources' } }, /^NotAPipeline the mode is Resources/],
    [{ spec: { mode: undefined } }, /^warning NotAPipeline no mode is given/],
    [
      { spec: { mode: undefined, pipeline: undefined, resources: [{ base: TYPE }] } },
      /^warning NotAPipeline .*convert/,
    ],
    [
      { kind: 'App', spec: { compositeTypeRef: { apiVersion: 'example.org/v2', kind: 'App' } } },
      /App is not served in example.org\/v2/,
    ],
    [{ before: [goTemplate('kind: A'), sequencer], readiness: 'Health' }, /^NoReadiness step "sequencer"/],
    [{ before: [goTemplate('kind: A'), sequencer, step('auto-ready')] }, /^NoReadiness/],
  ])('%# is wrong', expectOne);

  test.each([
    { kind: 'App', spec: { mode: undefined } },
    { before: [goTemplate('kind: A'), step('auto-ready'), sequencer] },
    { before: [goTemplate('gotemplating.fn.crossplane.io/ready: "True"'), sequencer] },
    { before: [PATCH_AND_TRANSFORM, sequencer] },
    { before: [step('python'), sequencer] },
  ])('%# is fine', async (given) => expect(await check(given)).toEqual([]));
});

test('an Input of the wrong form gets its findings, and no crash', async () => {
  const sections = ['variables', 'required', 'resources', 'patches', 'health', 'applied', 'expect', 'status', 'assert'];
  for (const odd of [7, 'a', [null, 1, []], { a: null }, [{ match: 1, template: 1, forEach: 1, operations: [1] }]]) {
    const remarks = await check(Object.fromEntries(sections.map((key) => [key, odd])));
    expect(remarks).toContainEqual(expect.stringMatching(/^InvalidInput/));
  }
});

test('the manual lists every reason', () => {
  const manual = readFileSync(new URL('../../../docs/check.md', import.meta.url), 'utf8');
  expect([...manual.matchAll(/^\| `([A-Z]\w+)` \|/gm)].map(([, reason]) => reason)).toEqual([...REASONS]);
});
