import { describe, expect, test } from 'vitest';
import { lineOf, parseManifests } from '../../../src/cli/files/manifests.ts';
import { decode } from '../../../src/cli/files/text-file.ts';

const manifestIn = (content) => parseManifests(decode('f.yaml', Buffer.from(content)))[0];
const read = (content) => manifestIn(content).object;

// Each value is what `kubectl label --local -o json` of Kubernetes 1.34 gave.
describe('YAML is read as kubectl reads it', () => {
  test.each([
    [true, ['y', 'Y', 'yes', 'on', 'ON', 'True', '!!bool yes']],
    [false, ['n', 'N', 'off']],
    [null, ['', '~', 'Null']],
    [1000, ['1_000', '1e3', '1E3', '1e+3']],
    [31, ['0x1F', '0X1f', '0x_1f', '+0x1f']],
    [15, ['017', '0o17', '0O17', '0b1111', '15_', '1__5', '+15', '15.', '15.0', '!!int "15"']],
    [-15, ['-017', '-0b1111']],
    [89, ['089']],
    [0.55, ['.5_5', '+.55', '00.55']],
    ['1', ['"1"', '!!str 1', '! 1', '!other 1']],
    ['hi', ['!!binary aGk=', '"hi"#comment']],
    [{ true: 1, 10: 2, 1.5: 3 }, ['{y: 1, 1_0: 2, 1.50: 3}']],
    [{ a: 2, b: 1 }, ['{a: 1, <<: [{a: 2}, {a: 3, b: 3}], b: 1}']],
    [{ a: 2 }, ['{a: 1, a: 2}']],
    [{ a: null }, ['!!set {a}']],
  ])('%j', (value, spellings) => {
    expect(spellings.map((text) => read(`v: ${text}`).v)).toEqual(spellings.map(() => value));
  });

  test.each([
    'yEs',
    '_1',
    '._5',
    '1:30',
    '2026-01-05',
    '2026-01-05T10:00:00Z',
    '1e',
    '0x',
    '1e400',
    '0.1.2',
    '=',
    '<<',
  ])('%s is text', (text) => expect(read(`v: ${text}`).v).toBe(text));
});

test.each([
  ['a: 1\nb: .inf', 'f.yaml:2: not valid YAML or JSON: .inf is a number that JSON cannot hold'],
  ['~: 1', 'a key is null'],
  ['a: {<<: 1}', '<< needs a map'],
  ['a: 1\nb: x\x1b[0m', 'f.yaml:2: remove the control character U+001B'],
  [Buffer.from('a: 1', 'utf16le'), 'save it as UTF-8'],
  [Buffer.from([0xff, 0xfe, 0, 0, 0x61, 0, 0, 0]), 'save it as UTF-8'],
  ['a: 1\n<<<<<<< HEAD\nb: 2', 'f.yaml:2: not valid YAML or JSON: resolve the merge conflict'],
  ['a: ${b ? 1 : 2}', 'put quotes around a value'],
  ['a: {b: ${c}}', 'put quotes around a value'],
  ['a: 1\n  b: ${c}-${d}', 'Nested mappings are not allowed'],
  ['a: "b\nc"', 'indent its later lines'],
  ['name: {{ .Values.name }}', 'this looks like a template'],
  [`a: ${'['.repeat(20_000)}${']'.repeat(20_000)}`, 'not valid YAML'],
])('%# is refused with its cause', (content, message) => expect(() => read(content)).toThrow(message));

describe('aliases', () => {
  const nine = (text) => Array(9).fill(text).join(', ');
  const levels = (first, next) =>
    [`a0: &a0 ${first}`, ...Array.from({ length: 12 }, (_, i) => `a${i + 1}: &a${i + 1} ${next(nine(`*a${i}`))}`)].join(
      '\n',
    );

  test.each([
    ['lists', levels('[]', (aliases) => `[${aliases}]`)],
    ['merges', levels('{}', (aliases) => `{<<: [${aliases}]}`)],
    ['long text', `a: &a ${'x'.repeat(50_000)}\nb: [${Array(1000).fill('*a')}]`],
  ])('that multiply %s are refused', (_, text) => expect(() => read(text)).toThrow('aliases expand it'));

  test('may be many, and one that is misspelt is named', () => {
    const text = `a: &a {b: 1}\nlist:\n${'- *a\n'.repeat(20_000)}`;
    expect(read(text).list).toEqual(Array(20_000).fill({ b: 1 }));
    expect(() => read(`${text}- *b`)).toThrow('f.yaml:20003: not valid YAML or JSON: no anchor &b');
  });

  test('mean the last anchor of their name, and lead to its line', () => {
    const manifest = manifestIn('a: &x {k: 1}\nb: *x\nc: &x {k: 2}\nd: *x');
    expect([manifest.object.b.k, manifest.object.d.k]).toEqual([1, 2]);
    expect([lineOf(manifest, ['b', 'k']), lineOf(manifest, ['d', 'k'])]).toEqual([1, 3]);
  });
});
