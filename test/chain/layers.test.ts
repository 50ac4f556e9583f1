import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const CHAIN = new URL('../../src/chain/', import.meta.url);
const files = readdirSync(CHAIN, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.ts'));
const filesWith = (pattern) => files.filter((file) => pattern.test(readFileSync(new URL(file, CHAIN), 'utf8')));

it('asks what kind a resource is only in kinds/', () => {
  const tests =
    /\b(is(Managed|Wrapper|Release|Composite|BuiltIn|Workload|Secret)|existingIsEnough)\(|kindOf\(\w+\) [=!]==/;
  const asking = filesWith(tests);
  expect(asking).toContain('kinds/other.ts');
  expect(asking.filter((file) => !file.startsWith('kinds/'))).toEqual([]);
});

it('gives Progressing in one place, which also gives the deadline', () => {
  expect(filesWith(/phase: 'Progressing'/)).toEqual(['verdict/deadline.ts']);
});

it('gives Applied in one place for a resource, and in one for the edit', () => {
  expect(filesWith(/phase: 'Applied'/).sort()).toEqual(['verdict/edit.ts', 'verdict/resource.ts']);
});
