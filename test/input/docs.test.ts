import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { generatedFiles } from '../../scripts/generate.ts';
import { functions } from '../../src/input/cel/functions.ts';
import { checkInput } from '../../src/input/check.ts';
import { LIMITS } from '../../src/input/limits.ts';
import { inputSchema } from '../../src/input/schema.ts';
import { outcomeOf } from './stages.ts';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const [reference, expressions] = [read('docs/input.md'), read('docs/expressions.md')];

it.each(Object.entries(generatedFiles()))('%s is current; if not, npm run generate', (path, text) => {
  expect(read(path)).toBe(text);
});

it.each([...reference.matchAll(/```yaml\n(.*?)```/gs)].map(([, yaml]) => yaml))(
  'snippet %# is a sound Input',
  (yaml) => {
    expect(checkInput(parse(yaml))).toEqual([]);
  },
);

const examples = expressions.split('| Example | Gives |')[1].split('\n\n')[0];

it.each([...examples.matchAll(/\| `(.*)` \| `(.*)` \|/g)].map((row) => row.slice(1)))('%s gives %s', (source, json) => {
  expect(outcomeOf(`\${${source}}`).value).toEqual(JSON.parse(json));
});

it('every key, function and limit is documented', () => {
  for (const key of Object.keys(inputSchema.shape)) expect(reference).toContain(key);
  for (const name of functions().keys()) if (name !== 'dyn') expect(expressions).toContain(name);
  for (const limit of Object.values(LIMITS)) expect(expressions).toContain(` ${limit.toLocaleString('en-US')} `);
});
