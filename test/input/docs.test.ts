import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import * as z from 'zod';
import { generatedFiles } from '../../scripts/generate.ts';
import { checkInput } from '../../src/input/check.ts';
import { inputSchema } from '../../src/input/schema.ts';
import { LIMITS } from '../../src/limits.ts';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const snippetsIn = (text) => [...text.matchAll(/```yaml\n(.*?)```/gs)].map(([, yaml]) => parse(yaml));
const reference = read('docs/input.md');

it.each(Object.entries(generatedFiles()))('%s is current; if not, npm run generate', (path, text) => {
  expect(read(path)).toBe(text);
});

it.each(['input', 'outputs', 'secrets', 'migrating'])('every snippet in %s.md is a sound Input', (page) => {
  const snippets = snippetsIn(read(`docs/${page}.md`));
  expect(snippets).not.toEqual([]);
  expect(snippets.flatMap(checkInput)).toEqual([]);
});

/** The keys below a part of the schema, by their dotted names. `match` is described in one row. */
function keysBelow(schema, prefix = '') {
  const { properties = {} } = schema.items ?? (schema.properties ? schema : schema.additionalProperties) ?? {};
  return Object.entries(properties).flatMap(([key, child]) => [
    [prefix + key, child.enum ?? []],
    ...(key === 'match' ? [] : keysBelow(child, `${prefix}${key}.`)),
  ]);
}

const { apiVersion: _, kind: __, metadata: ___, ...sections } = z.toJSONSchema(inputSchema).properties;

describe.each(Object.entries(sections))('the reference for %s', (name, schema) => {
  const section = reference.split(`\n## ${name}\n`)[1]?.split('\n## ')[0] ?? '';
  const table = section.split('| Key | Value | Default |\n|---|---|---|\n')[1]?.split('\n\n')[0].split('\n') ?? [];
  const rows = new Map(
    table.flatMap((row) => [...row.split(' | ')[0].matchAll(/`(.+?)`/g)].map(([, key]) => [key, row])),
  );

  it('is linked from the overview, and has an example', () => {
    expect(reference).toContain(`| [\`${name}\`](#${name.toLowerCase()}) |`);
    expect(snippetsIn(section)[0]).toHaveProperty(name);
  });

  // The keys of a health rule have a page of their own.
  it.skipIf(name === 'health')('has a row for each key and no other, and names each choice', () => {
    const keys = keysBelow(schema);
    expect([...rows.keys()].sort()).toEqual(keys.map(([key]) => key).sort());
    for (const [key, choices] of keys) for (const choice of choices) expect(rows.get(key)).toContain(`\`${choice}\``);
    for (const choice of schema.enum ?? []) expect(section).toContain(`\`${choice}\``);
  });
});

/** For each limit, the page and the words around its figure. */
const LIMIT_TEXTS = {
  nesting: ['expressions', 'or of a value | # levels'],
  expressionLength: ['expressions', 'One expression | # characters'],
  expressionNodes: ['expressions', ' # terms'],
  expressionDepth: ['expressions', 'terms and # levels'],
  variableDepth: ['expressions', 'read variables | # deep'],
  stepsPerExpression: ['expressions', 'one expression | # steps'],
  stepsPerCall: ['expressions', 'one call | # steps'],
  forEachItems: ['expressions', '`forEach` | # |'],
  patternLength: ['expressions', 'regular expression | # characters'],
  events: ['expressions', '`events` | # |'],
  patches: ['expressions', '`patches` | # |'],
  requiredItems: ['input', 'up to # items'],
  responseBytes: ['input', 'at most # bytes'],
};

it.each(Object.entries(LIMITS))('the manual gives the limit %s as %d', (name, limit) => {
  const [page, words] = LIMIT_TEXTS[name];
  expect(read(`docs/${page}.md`)).toContain(words.replace('#', limit.toLocaleString('en-US')));
});
