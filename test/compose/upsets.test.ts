import fc from 'fast-check';
import { expect, it } from 'vitest';
import { call } from '../../testbed/simulator/call.ts';
import { managed, xrWith } from '../input/stages.ts';

const claimRef = { apiVersion: 'example.org/v1', kind: 'App', namespace: 'team', name: 'app' };
const configMap = (name, data) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data });

/** What expressions read, and where in the world below each datum lives. */
const DATA = {
  'xr.spec.size': ['xr', 'spec', 'size'],
  'claim.spec.tier': ['claim', 'spec', 'tier'],
  'observed.vpc.status.atProvider.id': ['cloud', 'vpc', 'id'],
  'observed["zone-b"].status.atProvider.id': ['cloud', 'zone-b', 'id'],
  'required.settings.data.owner': ['settings', 'data', 'owner'],
  'context.env.region': ['context', 'env', 'region'],
  'variables.size': ['xr', 'spec', 'size'],
  'variables.all.id': ['cloud', 'vpc', 'id'],
  'desired.vpc.spec.forProvider.cidr': ['xr', 'spec', 'cidr'],
};

const newWorld = () => ({
  xr: xrWith({ size: 'large', tier: 'gold', cidr: '10.0.0.0/16', zones: ['a', 'b'], extras: ['x'], claimRef }),
  claim: { ...claimRef, metadata: { name: 'app', namespace: 'team' }, spec: { tier: 'gold' } },
  settings: configMap('settings', { owner: 'ann' }),
  peers: [configMap('east', {}), configMap('west', {})],
  context: { env: { region: 'eu' } },
  cloud: {},
  observed: {},
});

const guardedAt = (source) => source.replace(/\.(\w+)$/, '.?$1');
const FORMS = {
  plain: (source) => `\${${source}}`,
  text: (source) => `id-\${${source}}`,
  optional: (source) => `\${${guardedAt(source)}}`,
  variable: (source) => `\${variables.guarded${Object.keys(DATA).indexOf(source)}}`,
  fallback: (source) => `\${coalesce(${source}, "fallback")}`,
};

const read = fc.record({ source: fc.constantFrom(...Object.keys(DATA)), form: fc.constantFrom(...Object.keys(FORMS)) });
const reads = fc.array(read, { minLength: 1, maxLength: 3 });
const designs = fc.record({
  status: reads,
  keys: reads,
  fields: reads,
  patched: reads,
  merged: reads,
  asserted: fc.constantFrom(...Object.keys(DATA).filter((it) => /^(xr|claim|required|context)/.test(it))),
  routeName: fc.constantFrom('route-${item}', '${"route-" + item}'),
  gate: fc.constantFrom(...Object.keys(DATA)),
  zoneName: fc.constantFrom('zone-${item}', '${"zone-" + item}\n'),
});

const fieldsOf = (list) => Object.fromEntries(list.map(({ source, form }, i) => [`f${i}`, FORMS[form](source)]));

function inputOf({ status, keys, fields, patched, merged, asserted, gate, zoneName, routeName }) {
  const type = { apiVersion: 'v1', kind: 'ConfigMap' };
  const operations = Object.entries(fieldsOf(patched)).map(([key, value]) => ({
    op: 'add',
    path: `/spec/forProvider/${key}`,
    value,
  }));
  const guarded = Object.keys(DATA).map((source, i) => [`guarded${i}`, FORMS.optional(source)]);
  return {
    variables: {
      size: '${xr.spec.size}',
      all: '${observed.vpc.status.atProvider}',
      ...Object.fromEntries(guarded),
    },
    assert: [{ that: `\${${asserted} != ""}`, message: 'must not be blank' }],
    required: { settings: { ...type, name: '${"settings"}' }, peers: { ...type, matchLabels: { of: '${"app"}' } } },
    resources: [
      { name: 'vpc', template: managed('Vpc', { cidr: '${xr.spec.cidr}' }) },
      { name: zoneName, forEach: '${xr.spec.zones}', template: managed('Zone', { zone: '${item}' }) },
      { name: 'alarm-${index}', forEach: '${select("zone-*")}', template: managed('Alarm', { on: true }) },
      { name: 'peer-${item.metadata.name}', forEach: '${coalesce(required.peers, [])}', template: managed('Peer') },
      { name: routeName, forEach: '${observed.vpc.status.atProvider.tables}', template: managed('Route') },
      { name: 'probe-${index}', forEach: '${select("route-*")}', template: managed('Probe') },
      {
        name: 'kept-${item}',
        forEach: '${xr.spec.extras}',
        when: '${size(xr.spec.extras) > 0}',
        whenFalse: 'Keep',
        template: managed('Extra'),
      },
      { name: 'db', template: managed('Db', fieldsOf(fields)) },
      { name: 'gated', when: `\${has(${gate})}`, whenFalse: 'Remove', template: managed('Gated') },
    ],
    patches: [
      { match: { name: 'earlier' }, operations },
      { match: { name: 'merged' }, merge: { spec: { forProvider: fieldsOf(merged) } } },
    ],
    status: { ...fieldsOf(status), zoneIds: '${select("zone-*").map(z, z.status.atProvider.id)}' },
    connectionDetails: { data: fieldsOf(keys) },
  };
}

/** One reconcile: the calls until the requirements are answered, and then what Crossplane and the cloud make of it. */
function reconcile(world, input) {
  const found = (object) => (object ? [object] : []);
  const answerTo = ({ kind, name }) =>
    kind === 'App' ? found(world.claim) : name ? found(world.settings) : world.peers;
  const withStatus = ([name, object]) => [name, { ...object, status: { atProvider: world.cloud[name] } }];
  const observed = Object.fromEntries(Object.entries(world.observed).map(withStatus));
  const { xr, context, xrConnection } = world;
  // The earlier step drops a resource for the very edits that the assert refuses.
  const merged = managed('Merged', { f0: 'theirs', f1: 'theirs', f2: 'theirs' });
  const desired = { earlier: managed('Earlier', { kept: 1 }), ...(!world.isRefused && { merged }) };
  const given = { xr, context, xrConnection, observed, input, desired };
  let response = call(given);
  for (let round = 0; round < 2; round++) {
    const asked = Object.entries(response.requirements.resources);
    response = call({ ...given, required: Object.fromEntries(asked.map(([key, it]) => [key, answerTo(it)])) });
  }
  for (const name of Object.keys(response.desired))
    if (!(name in world.observed)) world.cloud[name] = { id: `${name}-1`, tables: ['t1', 't2'] };
  Object.assign(world, { observed: response.desired, xrConnection: response.connection });
  world.xr.status = response.status;
}

/** Every resource, resource field, status field and connection key, by a name of its own. */
function outputsOf({ observed, xr, xrConnection }) {
  const { feedback: _, claimGeneration: __, observedGeneration: ___, ...status } = xr.status;
  const named = (prefix, map) => Object.entries(map).map(([key, value]) => [`${prefix}.${key}`, value]);
  return Object.fromEntries([
    ...Object.entries(observed).flatMap(([name, { spec }]) => [[name, true], ...named(name, spec.forProvider)]),
    ...named('status', status),
    ...named('key', xrConnection),
  ]);
}

function expressionsIn(value, path = []) {
  if (typeof value === 'string') return value.includes('${') ? [path] : [];
  if (typeof value !== 'object') return [];
  return Object.entries(value).flatMap(([key, item]) => expressionsIn(item, [...path, key]));
}

function set(root, path, value) {
  const parent = path.slice(0, -1).reduce((object, key) => object[key], root);
  if (value === undefined) delete parent[path.at(-1)];
  else parent[path.at(-1)] = value;
}

const BROKEN = [
  '${xr.spec.size +}',
  '${xr.spec.szie}',
  '${observed.vcp.status}',
  '${1 / 0}',
  '${coalesce(required.perrs, [])}',
];

const upsets = fc.oneof(
  fc.record({
    path: fc.constantFrom(...Object.values(DATA), ['xr', 'spec', 'zones']),
    value: fc.constantFrom(undefined, null, ''),
  }),
  fc.record({
    path: fc.constantFrom(['cloud', 'vpc'], ['cloud', 'zone-b']),
    value: fc.constantFrom(undefined, null, {}),
  }),
  fc.record({ path: fc.constantFrom(['claim'], ['settings']), value: fc.constant(undefined) }),
  fc.record({
    path: fc.constantFrom(['cloud', 'vpc', 'tables'], ['xr', 'spec', 'extras'], ['peers']),
    value: fc.constant([]),
  }),
  fc.record({ path: fc.constant(['cloud', 'vpc', 'tables', 0]), value: fc.constantFrom('', null) }),
  fc.record({ path: fc.constant(['input', 'resources', 5, 'forEach']), value: fc.constant('${select("routes-*")}') }),
  fc.record({ expression: fc.nat(), text: fc.constantFrom(...BROKEN) }),
);

/** The outputs that read the upset datum, each with whether its author has allowed for the datum's absence. */
function readersOf(design, path = ['nothing']) {
  const isUpset = (source) => path.every((key, i) => DATA[source][i] === key);
  // Nothing is known of a Claim that is not found, nor of what a held resource would be.
  const isKnown = (source) => path.join() !== 'claim' && !source.startsWith('desired');
  const lists = {
    status: design.status,
    key: design.keys,
    db: design.fields,
    earlier: design.patched,
    merged: design.merged,
  };
  const readers = Object.entries(lists).flatMap(([prefix, list]) =>
    list.map(({ source, form }, i) => [`${prefix}.f${i}`, source, ['optional', 'variable', 'fallback'].includes(form)]),
  );
  return [...readers, ['gated', design.gate, true]]
    .filter(([, source]) => isUpset(source))
    .map(([name, source, isGuarded]) => ({ name, mayChange: isGuarded && isKnown(source) }));
}

it('whatever goes missing or breaks, no output goes or changes unless its author asked for that', () => {
  const property = fc.property(designs, upsets, (design, upset) => {
    const input = inputOf(design);
    const world = { ...newWorld(), input };
    for (let round = 0; round < 3; round++) reconcile(world, input);
    const before = outputsOf(world);
    expect(before).toMatchObject({
      db: true,
      gated: true,
      'alarm-1': true,
      'peer-west': true,
      'probe-1': true,
      'kept-x': true,
      'earlier.f0': expect.any(String),
    });

    const places = expressionsIn(input);
    if (upset.path) set(world, upset.path, upset.value);
    else set(input, places[upset.expression % places.length], upset.text);
    world.isRefused = upset.value === '' && upset.path.join() === DATA[design.asserted].join();
    for (let round = 0; round < 2; round++) reconcile(world, input);

    const after = outputsOf(world);
    const free = readersOf(design, upset.path).flatMap(({ name, mayChange }) => (mayChange ? [name] : []));
    for (const name of Object.keys(before).filter((it) => !free.includes(it))) {
      // An empty text is a value like any other, so its readers change, but they stay.
      if (upset.value === '') expect(after[name], name).toBeDefined();
      else expect(after[name], name).toEqual(before[name]);
    }
    // What is absent changes nothing in a merge patch.
    for (const name of free.filter((it) => it.startsWith('merged.'))) expect(after[name], name).toBeDefined();
    expect(Object.keys(after).filter((name) => !(name in before))).toEqual([]);
  });
  fc.assert(property, { seed: 20260105, numRuns: 300 });
});
