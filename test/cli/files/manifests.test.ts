import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { lineOf, parseManifests, piecesIn } from '../../../src/cli/files/manifests.ts';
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
  ['a:\n  b: 1\n\tc: 2', 'indent with spaces'],
  ['a: ${b ? 1 : 2}', 'put quotes around a value'],
  ['a: {b: ${c}}', 'put quotes around a value'],
  ['a: 1\n  b: ${c}-${d}', 'Nested mappings are not allowed'],
  ['a: "b\nc"', 'indent its later lines'],
  ['name: {{ .Values.name }}', 'this looks like a template'],
  ['{"items": [\n{"a": 1},\n{"a": ', 'f.yaml:3: not valid YAML or JSON: it ends before'],
  ['{"items": [\n{"a": 1}\n{"a": 2}]}', 'f.yaml:3: not valid YAML or JSON: Missing ,'],
  ['{"a": 1}\n]', 'f.yaml:2: not valid'],
  ['items:\n- a: 1\n- a: [\nkind: List', 'f.yaml:4: not valid'],
  ['items:\n- a: 1\nkind: List: x', 'f.yaml:3: not valid'],
  ['token: |s3cret', /extra characters$/],
  ['['.repeat(20_000) + ']'.repeat(20_000), 'over 1000 levels deep'],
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

describe('a file is cut into pieces', () => {
  const fileOf = (text) => decode('f.yaml', Buffer.from(text));
  const objectsOf = (text) => parseManifests(fileOf(text)).map(({ object }) => object);
  const list = (items) => ({ apiVersion: 'v1', items, kind: 'List' });
  const yaml = (value, options) => stringify(value, { version: '1.1', ...options });
  const LAYOUTS = [
    (objects) => objects.map((object) => yaml(object)).join('---\n'),
    (objects) => yaml(list(objects)),
    (objects) => `# saved\n---\n${yaml(list(objects), { indentSeq: false })}`.replaceAll('\n', '\r\n'),
    (objects) => JSON.stringify(list(objects)),
    (objects) => JSON.stringify(list(objects), null, 4),
    (objects) => JSON.stringify(objects, null, '\t'),
    (objects) => objects.map((object) => JSON.stringify(object, null, 2)).join('\n'),
    (objects) => objects.map((object) => `---\n${JSON.stringify(object)}\n`).join(''),
  ];

  test('one for each object, whatever its text looks like, and each knows its lines', () => {
    const lures = ['\n- a', '\n---\n', '\nitems:', '"items": [', '}', ']', '"', "'", ' #', '\\', 'é', ' &. *. '];
    const text = fc.array(fc.constantFrom(...lures), { maxLength: 4 }).map((parts) => `a${parts.join('')}`);
    const spec = fc.record({ text, items: fc.array(fc.record({ text }), { maxLength: 2 }) });
    const property = fc.property(fc.array(spec, { minLength: 1, maxLength: 3 }), (specs) => {
      const objects = specs.map((spec, index) => ({ spec, name: `object-${index}` }));
      for (const content of LAYOUTS.map((layout) => layout(objects))) {
        const pieces = piecesIn(fileOf(content)).map((piece) => piece.parse());
        expect(pieces.filter((found) => found.length > 0).map((found) => found.length)).toEqual(objects.map(() => 1));
        expect(pieces.flat().map(({ object }) => object)).toEqual(objects);
        for (const manifest of pieces.flat())
          expect(content.split('\n')[lineOf(manifest, ['name']) - 1]).toContain(manifest.object.name);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test.each([
    ['items that share an anchor', 'items:\n- a: &x 1\n- a: *x\n'],
    ['a directive', 'a: 1\n...\n%YAML 1.1\n---\na: 1\n'],
    ['a comment between items', 'items:\n  - a: 1\n# and\n\n  - a: 1\nkind: List'],
    ['flow style with a bracket in a comment', '{items: [{a: 1}, # }\n {a: 1}]}'],
    ['a list that a later one replaces', 'items:\n- a: 2\nitems:\n- a: 1\n- a: 1\n'],
  ])('but not through %s', (_, text) => expect(objectsOf(text)).toEqual([{ a: 1 }, { a: 1 }]));
});
