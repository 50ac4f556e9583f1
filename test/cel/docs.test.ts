import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { functions } from '../../src/cel/functions.ts';
import { MACROS } from '../../src/cel/macros.ts';
import { outcomeOf, render, xrWith } from '../input/stages.ts';

const page = readFileSync(new URL('../../docs/expressions.md', import.meta.url), 'utf8');
const tables = page.split('| Example | Gives |').slice(1);
const rows = tables.flatMap((table) => [...table.split('\n\n')[0].matchAll(/\| `(.*)` \| `(.*)` \|/g)]);

it.each(rows.map((row) => row.slice(1)))('%s gives %s', (source, json) => {
  expect(outcomeOf(`\${${source}}`)).toMatchObject({ value: JSON.parse(json), problems: [] });
});

it('shows every function and macro', () => {
  const isShown = (name) => new RegExp(`\\b${name}[(\`]`).test(page);
  expect([...functions().keys(), ...MACROS.keys()].filter((name) => !isShown(name))).toEqual([]);
});

it('opens with an Input that works', () => {
  const input = parse(/```yaml\n(.*?)```/s.exec(page)[1]);
  const { desired, problems } = render({ input, xr: xrWith({ zones: ['a', 'b'], cidr: '10.0.0.0/16' }) });
  expect(problems).toEqual([]);
  expect(desired['subnet-b'].spec.forProvider).toEqual({
    availabilityZone: 'b',
    cidrBlock: '10.0.1.0/24',
    mapPublicIpOnLaunch: false,
  });
});
