import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { evaluateAlone } from '../../../src/cel/alone.ts';
import { xrWith } from '../../input/stages.ts';
import { gives, refuses, resultOf } from '../cases.ts';

describe.each(['fromJson', 'fromYaml'])('large integers in %s', (read) => {
  const document = `${read}('{"id": 7310582946120384519, "l": [-9007199254740993, 18446744073709551615, 0.5, 1e30, "x 1234567890123456789"]}')`;
  gives([
    [`string(${document}.id)`, '7310582946120384519'],
    [
      `${document}.l.map(n, string(n))`,
      ['-9007199254740993', '18446744073709551615', '0.5', '1e+30', 'x 1234567890123456789'],
    ],
  ]);
  refuses([
    [`${document}.id`, 'use string()'],
    [`${read}("18446744073709551616")`, 'more than 64 bits'],
  ]);
});

describe('YAML', () => {
  const bomb = Array.from({ length: 12 }, (_, i) => `a${i + 1}: &a${i + 1} [${Array(9).fill(`*a${i}`)}]`).join('\\n');
  gives([
    ['fromYaml("[y, 1_000, 017, 1:30, 2026-01-01, \'no\']")', [true, 1000, 15, '1:30', '2026-01-01', 'no']],
    ['fromYaml("---\\na: &a {x: 1}\\nb: {<<: *a, z: 2}\\n---\\n").b', { x: 1, z: 2 }],
    ['fromYaml("# nothing").orValue(1)', 1],
    [
      'toYaml(["0X1f", "+_1", "0o17", "1:30", "a\\u2028b", "a\\nb\\n"])',
      '- "0X1f"\n- "+_1"\n- "0o17"\n- "1:30"\n- "a\\u2028b"\n- |\n  a\n  b\n',
    ],
    // As block scalars, kubectl refuses the first two and reads the third without its blank.
    ['toYaml(["\\ta\\nb", "\\n\\ta", " \\n"])', '- "\\ta\\nb"\n- "\\n\\ta"\n- "\\ \\n"\n'],
  ]);
  refuses([
    ['fromYaml("a: 1\\nb: *c")', 'at line 2'],
    ['fromYaml("&a [*a]")', 'cannot be read as YAML'],
    ['fromYaml("a: 1\\n---\\nb: 2")', 'several documents'],
    [`fromYaml("a0: &a0 []\\n${bomb}")`, 'cannot be read as YAML'],
  ]);

  const read = (text) => resultOf('size(fromYaml(xr.spec.text))', { xr: xrWith({ text }) });
  const nestedByAliases = Array.from({ length: 150 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}]`).join('\n');

  it.each([
    ['closing brackets', ']'.repeat(300_000), 'at line 1'],
    ['closing braces in a map', `a: 1\nb: ${'}'.repeat(300_000)}`, /at line 2|steps/],
    ['opening brackets', '['.repeat(300_000), '100 levels'],
    ['nested lists', '- '.repeat(150_000), '100 levels'],
    ['lists nested by aliases', `a0: &a0 []\n${nestedByAliases}`, '100 levels'],
    ['anchors', '&a '.repeat(100_000), 'steps'],
    ['faulty escapes', `"${'\\q'.repeat(150_000)}"`, 'steps'],
    ['lines of a block', `|\n${' a\n'.repeat(100_000)}`, 'steps'],
  ])('refuses a text full of %s', (_, text, words) => {
    expect(read(text).problems).toEqual([expect.stringMatching(words)]);
  });

  it('reads 5,000 lines, and 100 levels', () => {
    expect(read(Array.from({ length: 5000 }, (_, i) => `key${i}: value\n`).join('')).value).toBe(5000);
    expect(read(`${'['.repeat(100)}1${']'.repeat(100)}`).value).toBe(1);
  });

  it('quotes nothing of a text that it cannot read', () => {
    expect(resultOf('fromYaml("a: *" + xr.spec.ports[80])').problems).toEqual([expect.not.stringContaining('http')]);
  });

  it('reads back what it writes', () => {
    const pieces = fc.constantFrom(...'01_.exXob-+:yn~<#"\'|>\\\n\t\r é\u0085\u2028', '<<', '---');
    const text = fc.array(pieces, { maxLength: 5 }).map((parts) => parts.join(''));
    const value = fc.dictionary(text, fc.oneof(text, fc.array(text), fc.integer(), fc.boolean(), fc.constant(null)));
    const survives = (v) => evaluateAlone('fromYaml(toYaml(v)) == v', { v });
    fc.assert(fc.property(value, survives), { seed: 1, numRuns: 300 });
  });
});

describe('base64', () => {
  gives([['[base64Decode("aG\\nk"), base64Decode("Pz8_"), base64Decode("77+9")]', ['hi', '???', '\ufffd']]]);
  refuses([
    ['base64Decode("a")', 'not base64'],
    ['base64Decode("a!b=")', 'not base64'],
    ['base64.decode("Pz8_")', 'not base64'],
  ]);
});
