import { describe, expect, it } from 'vitest';
import { managed, outcomeOf, render, xrWith } from '../input/stages.ts';

const odd = JSON.parse('{"__proto__": {"a": 1}, "constructor": "c", "toString": "t", "valueOf": "v"}');
const spec = { port: 80, ratio: 0.5, zones: ['a', 'b'], blank: '', nothing: null, text: '${xr.spec.port}', odd };
const ready = { type: 'Ready', status: 'True', reason: 'Available' };
const observed = {
  db: {
    ...managed('Instance'),
    metadata: { annotations: { 'crossplane.io/external-name': 'db-1' } },
    status: { conditions: [ready], atProvider: { listed: [{ id: 'l' }], plain: { id: 'p' }, none: [], two: [{}, {}] } },
  },
  'node-pool': managed('Pool'),
};
const given = { xr: xrWith(spec), observed, desired: { ...observed, late: managed('Late') } };

describe('values', () => {
  it.each([
    ['one expression keeps its type', '${xr.spec.zones}', ['a', 'b']],
    ['also in a block scalar', '${xr.spec.port}\n', 80],
    ['anything beside it makes text', ':${xr.spec.port}', ':80'],
    ['whole numbers are integers', '${xr.spec.port / 3 + xr.spec.port % 3}', 28],
    ['integers and doubles mix', '${xr.spec.port * xr.spec.ratio + 1}', 41],
    ['they compare by value', '${[xr.spec.port == 80.0, xr.spec.ratio < 1, 1.0 in [1]]}', [true, true, true]],
    ['types that differ are unequal', '${xr.spec.port == "80"}', false],
    ['maps compare by content', '${{"a": [xr.spec.port]} == {"a": [80]}}', true],
    ['lists of any types join', '${xr.spec.zones + [1]}', ['a', 'b', 1]],
    ['a whole double indexes', '${xr.spec.zones[2 * xr.spec.ratio]}', 'b'],
    ['the escape is literal', '$${aws:username}-${1}', '${aws:username}-1'],
    ['braces in strings do not close', `\${"}" + '\${' + """"}"""}`, '}${"}'],
    ['nor in comments', "${1 // it's }\n + 1}", 2],
    ['an escaped quote does not end a string', '${"\\"}" + r"\\d"}', '"}\\d'],
    ['observed data is no template', '${xr.spec.text}!', '${xr.spec.port}!'],
    ['keys are templates', { 'p${xr.spec.port}': 1 }, { p80: 1 }],
    ["keys of JavaScript's prototype are ordinary", '${xr.spec.odd}', odd],
    ['also in the Input', { ...odd, b: '${1}' }, { ...odd, b: 1 }],
    ['also in literals', '${{"constructor": 1, "__proto__": 2}.map(k, k)}', ['__proto__', 'constructor']],
    ['and are not inherited', '${[has(xr.spec.constructor), "toString" in xr.spec]}', [false, false]],
    ['a block reads as an object', '${observed.db.status.atProvider.listed.id}', 'l'],
    ['and as a list', '${observed.db.status.atProvider.plain[0].id}', 'p'],
    ['an optional guards the rest of its chain', '${observed.?late.status.id.orValue("-")}', '-'],
    ['optionals chain', '${xr.spec.?a.or(xr.spec.?port).optMap(p, p + 1).value()}', 81],
    ['has guards every step', '${has(observed["node-pool"].status.atProvider.id)}', false],
    ['an empty optional leaves its list', '${[xr.spec.?a, 1]}', [1]],
    ['and its map', { a: '${xr.spec.?a}', b: '${xr.spec.?nothing}', c: 1 }, { c: 1 }],
    ['coalesce skips gaps, null and blanks', '${coalesce(xr.spec.a, xr.spec.nothing, xr.spec.blank, 0, 1)}', 0],
    ['a decisive operand absorbs a gap', '${[xr.spec.a || true, xr.spec.a && false]}', [true, false]],
    ['a condition is found by type', '${condition(observed.db, "Ready").reason}', 'Available'],
    ['an absent one is Unknown', '${condition(observed.db, "Synced").status}', 'Unknown'],
    ['the external name', '${externalName(observed.db)}', 'db-1'],
    ['comprehensions nest', '${[1, 2].map(a, [10].map(b, a + b)[0]).filter(a, a > 11)}', [12]],
    ['map can filter', '${[1, 2, 3].map(a, a != 2, a * a)}', [1, 9]],
    ['quantifiers', '${[[1].all(a, a > 1), [1].exists(a, a > 0), [1, 1].exists_one(a, a > 0)]}', [false, true, false]],
    ['local names', '${cel.bind(p, xr.spec.port, p + p)}', 160],
    ['standard functions', '${"a,b".split(",")[1].upperAscii() + string(int("7"))}', 'B7'],
    ['types', '${[type(xr.spec.port) == int, type(xr.spec.odd) == map]}', [true, true]],
    ['times', '${timestamp("2026-01-01T00:00:00Z") + duration("1h")}', '2026-01-01T01:00:00Z'],
    ['other scalars of CEL', '${[duration("1m"), 1u, b"hi"]}', ['60s', 1, 'aGk=']],
    ['a replacement is text', '${"a".replace("a", "$&$&")}', '$&$&'],
    ['a pattern that would backtrack for ever', `\${"${'a'.repeat(200)}!".matches("^(a+)+$")}`, false],
  ])('%s', (_, template, value) => {
    expect(outcomeOf(template, given)).toEqual({ value, awaiting: [], problems: [] });
  });
});

describe('missing data', () => {
  it.each([
    ['a resource that is only desired', '${observed.late.status.id}', 'observed.late.status.id'],
    ['the whole chain, whichever part is missing', 'x${observed["node-pool"].a.b}', 'observed["node-pool"].a.b'],
    ['a computed key', '${observed["la" + "te"].id}', 'observed.late.id'],
    ['an index past the end', '${xr.spec.zones[5]}', 'xr.spec.zones[5]'],
    ['an empty block', '${observed.db.status.atProvider.none.id}', 'observed.db.status.atProvider.none.id'],
    ['null in text', 'a${xr.spec.nothing}', 'xr.spec.nothing'],
    ['an empty optional as an operand', '${xr.spec.?a + 1}', 'xr.spec.?a'],
    ['no Claim', '${claim.metadata.name}', 'claim.metadata.name'],
    ['no external name', '${externalName(observed["node-pool"])}', 'externalName(observed["node-pool"])'],
    ['the last resort of coalesce', '${coalesce(xr.spec.a, xr.spec.b)}', 'xr.spec.b'],
  ])('awaits %s', (_, template, data) => {
    const awaiting = [`status.out awaits ${data}`];
    expect(outcomeOf(template, given)).toEqual({ value: undefined, awaiting, problems: [] });
  });

  it('leaves out a field, but withholds a list whole', () => {
    const gap = '${xr.spec.a}';
    const { value } = outcomeOf({ kept: 1, gap, list: [1, { gap, b: 2 }], empty: { gap } }, given);
    expect(value).toEqual({ kept: 1 });
  });
});

describe('select', () => {
  const subnets = (...names) => Object.fromEntries(names.map((id) => [`subnet-${id}`, managed('Subnet', {}, { id })]));
  const ids = '${select("subnet-*").map(s, s.status.atProvider.id)}';

  it.each([
    ['orders numbers by value', ['10', '2', '1'], ['2', '1', '10'], ['1', '2', '10']],
    ['drops one that is being removed', ['a', 'b'], ['a'], ['a']],
    ['waits for one that does not exist yet', ['a'], ['a', 'b'], undefined],
  ])('%s', (_, seen, wanted, value) => {
    expect(outcomeOf(ids, { observed: subnets(...seen), desired: subnets(...wanted) }).value).toEqual(value);
  });

  it('names the resource that it waits for', () => {
    expect(outcomeOf(ids, { desired: subnets('b') }).awaiting).toEqual([
      'status.out awaits observed["subnet-b"].status.atProvider.id',
    ]);
  });

  it('gives what there is where the gap is guarded', () => {
    const guarded = '${select("subnet-*").map(s, s.?status.atProvider.id)}';
    expect(outcomeOf(guarded, { observed: subnets('a'), desired: subnets('a', 'b') }).value).toEqual(['a']);
  });

  it('gives no empty list while a forEach waits for its own', () => {
    const resources = [{ name: 'subnet-${item}', forEach: '${xr.spec.zones}', template: managed('Subnet') }];
    expect(outcomeOf(ids, { input: { resources } }).value).toBeUndefined();
  });
});

describe('mistakes', () => {
  it.each([
    ['${observed.node-pool.status}', 'write observed["node-pool"]'],
    ['${observed.subnet-1}', 'write observed["subnet-1"]'],
    ['${xr.metadata.labels.app-name}', 'write ["app-name"]'],
    ['${observed.nodepool.status}', 'the nearest is node-pool'],
    ['${required.bucket}', 'nothing in required is named bucket'],
    ['${aws:username}', 'write $${'],
    ['${HOME}', 'write $${'],
    ['${xr.spec.port', 'never closed'],
    ['${obsreved.db}', 'the nearest is observed'],
    ['${urlencode("a")}', 'the nearest is urlEncode()'],
    ['${range()}', 'too few arguments'],
    ['${item}', 'only in an entry that has forEach'],
    ['${variables.a}', 'no variable is named a'],
    ['${xr.spec.port + "a"}', '+ cannot take int and string'],
    ['${xr.spec.port.a}', 'type int has no fields'],
    ['${observed.db.status.atProvider.two.id}', 'needs an index'],
    ['a${xr.spec.zones}', 'use toJson() or join()'],
    ['${1 / 0}', 'division by zero'],
    ['${1.0 / 0.0}', 'not finite'],
    ['${9007199254740993}', 'too large'],
    ['${"a".matches("(?=a)")}', 'not valid RE2'],
    ['${cidrSubnet("10.0.0.0/16", 2, 4)}', 'does not fit'],
  ])('%s explains itself', (template, words) => {
    const { value, awaiting, problems } = outcomeOf(template, given);
    expect({ value, awaiting }).toEqual({ value: undefined, awaiting: [] });
    expect(problems).toEqual([expect.stringMatching(/^status\.out: /)]);
    expect(problems[0]).toContain(words);
  });

  it('takes a name in expect as one that will come', () => {
    expect(outcomeOf('${observed.backup.id}', { ...given, input: { expect: ['backup'] } }).problems).toEqual([]);
  });
});

describe('variables', () => {
  it('read each other in any order', () => {
    const variables = { a: '${variables.z.port + 1}', z: { port: '${xr.spec.port}' }, unused: '${xr.spec.gap}' };
    expect(outcomeOf('${variables.a}', { ...given, input: { variables } })).toEqual({
      value: 81,
      awaiting: [],
      problems: [],
    });
  });

  it('report a cycle once', () => {
    const variables = { a: '${variables.b}', b: '${variables.a}' };
    expect(outcomeOf('${variables.a}', { input: { variables } }).problems).toEqual([
      'variables.b: ${variables.a}: variables.a depends on itself',
    ]);
  });
});

describe('limits', () => {
  const doubled = (seed, times) =>
    `\${cel.bind(a, ${seed}, ${'cel.bind(a, a + a, '.repeat(times)}size(a)${')'.repeat(times)})}`;
  const chain = Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`v${i}`, `\${variables.v${i + 1}}`]));

  it.each([
    ['length', `\${"${'a'.repeat(10_000)}"}`],
    ['depth', `\${${'('.repeat(100)}1${')'.repeat(100)}}`],
    ['terms', `\${${'1+'.repeat(1_500)}1}`],
    ['a huge range', '${range(1000000000000)}'],
    ['nested loops', '${range(1000).map(a, range(1000).map(b, range(1000).map(c, c)))}'],
    ['loops whose failures are absorbed', '${range(1000).exists(a, range(1000).exists(b, xr.spec.gap)) || true}'],
    ['doubling text', doubled('"0123456789abcdef"', 28)],
    ['doubling a list', doubled('[1, 2, 3, 4]', 28)],
    ['a shared list that is huge once written out', '${cel.bind(a, range(2000), a.map(b, a))}'],
    ['a replacement that multiplies', '${cel.bind(a, range(9000).join(""), a.replace("", a))}'],
    ['a deep value', `\${fromJson("${'['.repeat(200)}${']'.repeat(200)}")}`],
    ['a long chain of variables', '${variables.v0}', { variables: { ...chain, v40: 1 } }],
  ])('refuses %s, and the rest takes effect', (_, template, input = {}) => {
    const { status, composed, problems } = render({ input: { ...input, status: { a: template, b: '${1}' } } });
    expect(status).toEqual({ b: 1 });
    expect(problems[0]).toContain('limit');
    expect(composed.draft.budget.steps).toBeGreaterThan(0);
  });

  it.each(['url("/" + range(2000).join())', 'quantity("1e999")'])('charges for the text of %s', (value) => {
    const { problems } = outcomeOf(`\${cel.bind(v, ${value}, range(10000).map(i, v))}`);
    expect(problems).toEqual([expect.stringContaining('limit')]);
  });

  it('bounds the call as a whole', () => {
    const template = managed('A', { n: '${size(range(100000))}' });
    const resources = [{ name: 'a-${item}', forEach: '${range(1000)}', template }];
    expect(render({ input: { resources } }).problems[0]).toContain('the Input as a whole');
  });

  it('leaves room for thousands of resources', () => {
    const template = managed('A', { region: '${xr.metadata.name}-${item}', n: '${item * 2}', tags: { a: 'b' } });
    const resources = [{ name: 'a-${item}', forEach: '${range(5000)}', template }];
    const patches = [{ operations: [{ op: 'add', path: '/spec/x', value: '${self.kind}' }] }];
    const { status, problems } = render({ input: { resources, patches, status: { n: '${size(select("a-*"))}' } } });
    expect({ status, problems }).toEqual({ status: { n: 5000 }, problems: [] });
  });
});

it('reads no more of an object than the expression does', () => {
  const db = managed('Instance', {}, { id: 'i' });
  Object.defineProperty(db, 'metadata', { enumerable: true, get: () => expect.unreachable('metadata was read') });
  const input = { variables: { db: '${observed.db}' } };
  const template = '${[variables.db.status.atProvider.id] + select("*").map(r, r.kind)}';
  expect(outcomeOf(template, { input, observed: Object.freeze({ db }), remembers: false }).value).toEqual([
    'i',
    'Instance',
  ]);
});
