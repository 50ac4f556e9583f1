import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { evaluateAlone } from '../../src/cel/alone.ts';
import { functions } from '../../src/cel/functions.ts';
import { parse } from '../../src/cel/parse.ts';
import { staticTypeOf } from '../../src/cel/static-type.ts';
import { attempt, isFailure, typeOf } from '../../src/cel/values.ts';
import { managed, render } from '../input/stages.ts';
import { gives, refuses, resultOf } from './cases.ts';

describe('a double stays one', () => {
  const routes = ['cel.bind(x, 3.0, x)', '[3.0][0]', '{"a": 3.0}.a', '[3.0].map(x, x)[0]', '(1.5 * 2)', 'double(3)'];
  const helpers = ['merge({"a": 3.0}, {}).a', 'compact([3.0])[0]', 'flatten([[3.0]])[0]', 'sort([3.0])[0]'];
  const more = ['distinct([3.0])[0]', 'slice([3.0], 0, 1)[0]', 'values({"a": 3.0})[0]', 'omit({"a": 3.0}, []).a'];
  gives([...routes, ...helpers, ...more].map((three) => [`${three} / 4`, 0.75]));
  gives([['fromJson("3.0") / 4', 0]]);

  it('in a variable', () => {
    expect(resultOf('variables.x / 4', { input: { variables: { x: '${3.0}' } } }).value).toBe(0.75);
  });

  it('as the item of a forEach', () => {
    const resources = [{ name: 'a-${index}', forEach: '${[3.0]}', template: managed('A', { n: '${item / 4}' }) }];
    expect(render({ input: { resources } }).desired['a-0'].spec.forProvider.n).toBe(0.75);
  });
});

describe('conversions', () => {
  gives([
    ['[int("+007"), int(5u), uint("5") == 5, double(".5e1")]', [7, 5, true, 5]],
    ['math.ceil(xr.spec.two)', 2],
    ['type(timestamp(0)) == google.protobuf.Timestamp && type(ip("::")) == net.IP', true],
  ]);
  refuses([
    ...['xr.spec.blank', '" 1"', '"0x10"', '"1.0"', '"1e3"'].flatMap((text) => [
      [`int(${text})`, 'no whole number'],
      [`uint(${text})`, 'no whole number'],
    ]),
    ...['""', '" "', '"0x10"', '"1e999"'].map((text) => [`double(${text})`, 'no number']),
    ['int(1e30)', 'out of the range'],
    ['int("9223372036854775808")', 'out of the range'],
    ['uint(-0.5)', 'out of the range'],
    ['math.ceil(xr.spec.two / 3)', 'cannot take int'],
    ['string(b"\\xff")', 'not UTF-8'],
    ['1 + null', 'cannot take int and null'],
    ['1u + 1', 'cannot take uint and int'],
  ]);
});

describe('maps, nulls and optionals', () => {
  gives([
    ['[xr.spec.ports[80], 80 in xr.spec.ports, {80: "http"}["80"]]', ['http', true, 'http']],
    ['{80: "http"}.map(port, port + 1)', [81]],
    ['[has(xr.spec.nothing), has({"a": null}.a)]', [false, true]],
    ['[xr.spec.?nothing.orValue(1), {"a": null}.?a.orValue(1)]', [1, null]],
    ['[has({"a": xr.spec.?gone}.a), size({"a": xr.spec.?gone}), size([?xr.spec.?gone])]', [false, 0, 0]],
    ['join([xr.spec.?gone, "a", "b"], "-")', 'a-b'],
    ['null in [1, null]', true],
    ['cel.bind(net, xr.spec.?gone, net.id.orValue("none"))', 'none'],
    [
      '{"a": {"k": xr.spec.?gone}, "b": merge({"k": xr.spec.?gone}, {}), "c": compact({"k": ""}), "d": merge({}, {})}',
      { d: {} },
    ],
    ['["::1"].map(a, ip(a)).map(ip, ip.family())', [6]],
    ['[1].map(int, int + 1)', [2]],
  ]);
  refuses([
    ['{"a": 1, "a": 2}', 'same key twice'],
    ['{0.5: 1}', 'a key cannot be of type double'],
    ['[1, 2][0.5]', 'whole number'],
    ['[1].all(a, a, true)', 'both variables'],
    ['math.ceiling(1.5)', 'the nearest is math.ceil()'],
  ]);
});

it.each([
  ['quantity("1").add(1)', 'string'],
  ['isURL("a")', 'boolean'],
  ['[1].transformMap(k, v, v)', 'object'],
  ['sets.contains([], [])', 'boolean'],
  ['math.ceil(0.5)', 'number'],
  ['1u', 'integer'],
  ['a.reverse()', undefined],
  ['a.sum()', undefined],
])('the type of %s is known to be %s', (source, type) => {
  expect(staticTypeOf(parse(source))).toBe(type);
});

it('every function gives its declared type or a mistake, whatever it is given', () => {
  const samples = Object.entries({
    string: ['""', '"a😀"', '"%s"', '"1"', '"::/0"', '"::"', '"1.0.0"', '"/"', '"1s"', '"(?P<a>"', '"UTC"', '"[a: *b"'],
    int: ['0', '1', '-1', '200', '9223372036854775807', '-9223372036854775808'],
    uint: ['0u', '18446744073709551615u'],
    double: ['0.5', '-1e308', '0.0 / 0.0', '1.0 / 0.0'],
    bool: ['true'],
    bytes: ['b""', 'b"\\xff"'],
    list: ['[]', '[1, 0.5]', '[null]', '["a", optional.none()]', '[[1], {}]', '[{"a": {}}, {"a": 1}]'],
    map: ['{}', '{1: null}', '{"status": 1, "metadata": {"annotations": 1}, "__proto__": 1}'],
    timestamp: ['timestamp("0001-01-01T00:00:00.5Z")'],
    duration: ['duration("-1.5s")'],
    quantity: ['quantity("0")', 'quantity("-1e999")'],
    url: ['url("a:b")', 'url("/%ff?%ff")'],
    ip: ['ip("::")', 'ip("1.2.3.4")'],
    cidr: ['cidr("::/0")', 'cidr("1.2.3.4/32")'],
    semver: ['semver("1.0.0-a")'],
  });
  const ofTypes = (types) =>
    samples.flatMap(([type, some]) => (types.includes(type) || types[0] === 'any' ? some : []));
  for (const [name, overloads] of functions())
    for (const { takes, least, gives } of overloads) {
      const args = fc.tuple(...takes.map((types) => fc.constantFrom(...ofTypes(types))));
      for (const [i, all] of fc.sample(args, { seed: 1, numRuns: 30 }).entries()) {
        const source = `${name}(${i % 2 ? all : all.slice(0, least)})`;
        const result = attempt(() => evaluateAlone(source, {}));
        if (isFailure(result) || gives === 'any') continue;
        const spelt = (type) => ({ uint: 'int', bytes: 'string' })[type] ?? type;
        expect(spelt(typeOf(result)), source).toBe(spelt(gives));
      }
    }
});
