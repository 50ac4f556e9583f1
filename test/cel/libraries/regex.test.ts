import { RE2JS } from 're2js';
import { afterEach, expect, it, vi } from 'vitest';
import { estimatedSizeOf, mayReadFarPastMatch } from '../../../src/cel/libraries/pattern-size.ts';
import { outcomeOf, render } from '../../input/stages.ts';
import { gives, refuses } from '../cases.ts';

gives([
  ['"app".regexReplace("(.+)", "${1}_logs $1_logs $$1 $0 $ ${a:b}")', 'app_logs app_logs $1 app $ ${a:b}'],
  ['"eu".regexReplace("(?P<region>.+)(x)?", "$region/${region}s/$2")', 'eu/eus/'],
  ['"abcdefghij".regexReplace("(.)(.)(.)(.)(.)(.)(.)(.)(.)(.)", "$10$1")', 'ja'],
  ['["baac".regexReplace("a*", "-"), "🚀".regexReplace("", "-")]', ['-b-c-', '-🚀-']],
  ['["a1b2".findAll("[0-9]", 1), "a1".findAll("[0-9]", 0), "a1b2".findAll("[0-9]", -1)]', [['1'], [], ['1', '2']]],
  ['["a".find("b"), "aa".findAll("^a")]', ['', ['a']]],
]);

refuses([
  ['"a".regexReplace("a", "$1")', 'does not have'],
  ['"a".regexReplace("a", "$constructor")', 'does not have'],
]);

afterEach(() => vi.restoreAllMocks());

it('refuses patterns that repeat too much without compiling them, and the rest takes effect', () => {
  const compile = vi.spyOn(RE2JS, 'compile');
  const fields = [...'abcdefghijkl'].map((char) => [char, `\${"a".matches("${`${char}{1000}`.repeat(140)}")}`]);
  const { status, problems } = render({
    input: { status: { ...Object.fromEntries(fields), z: '${"z".matches("z+")}' } },
  });
  expect(status).toEqual({ z: true });
  expect(problems[0]).toContain('repeats too much');
  expect(compile.mock.calls).toEqual([['z+']]);
});

it.each([
  'a{1000}b{2,500}c{300,}',
  '((ab){10}c){50}',
  '(abcdefgh)(?i){500}',
  '(abcdefgh)\\Q\\E{500}',
  '(abcd[)(]\\)){500}',
  '([]){]x[[:alpha:])]){500}',
  '\\Q{1000}\\E{300}\\x{100}\\p{Greek}{200}',
  '(?:(?:abc){0,30}?){30}',
])('the size of %s is estimated to within a factor of two', (pattern) => {
  const ratio = RE2JS.compile(pattern).programSize() / estimatedSizeOf(pattern);
  expect(Math.abs(Math.log2(ratio))).toBeLessThanOrEqual(1);
});

it('replaces and finds throughout a long text', () => {
  const context = { text: 'key=value  '.repeat(5_000) };
  const source = String.raw`[size(context.text.regexReplace("\\s+", " ")), size(context.text.findAll("(\\w+)=(\\w+)"))]`;
  expect(outcomeOf(`\${${source}}`, { context }).value).toEqual([50_000, 5_000]);
});

it('refuses the searches that would each read the rest of a long text', () => {
  const { problems } = outcomeOf('${context.text.findAll("a.*z|a")}', { context: { text: 'a'.repeat(20_000) } });
  expect(problems[0]).toContain('limit');
});

it.each([
  ...['\\s+', '\\s*,\\s*', '\\s+|,', '\\d+(\\.\\d+)?', '(foo|bar)+x', '"[^"]*"', '[|(]+x'].map((it) => [it, false]),
  ...['a.*z|a', 'a(.*z)?', '(?:a{2,}z|a)', '((a+)z){0,1}a', '(a+|b)z|a'].map((it) => [it, true]),
])('whether a search for %s may read far past its match: %s', (pattern, result) => {
  expect(mayReadFarPastMatch(pattern)).toBe(result);
});
