import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { conformanceCases, outcomeOf } from '../../testbed/cel/conformance.ts';

const results = conformanceCases().map(({ name, test }) => ({ name, outcome: outcomeOf(test) }));
const namesOf = (wanted) => results.filter(({ outcome }) => outcome === wanted).map(({ name }) => name);

it.each(['wrong value', 'value for an error'])('no case of the suite gives a %s', (outcome) => {
  expect(namesOf(outcome)).toEqual([]);
});

it('nine cases in ten pass, and the manual gives the figure', () => {
  const [passed, all] = [namesOf('passed').length, results.length];
  expect(passed / all).toBeGreaterThan(0.9);
  const figure = `${passed.toLocaleString('en-US')} of the ${all.toLocaleString('en-US')} cases (${((100 * passed) / all).toFixed(1)}%)`;
  expect(readFileSync(new URL('../../docs/expressions.md', import.meta.url), 'utf8')).toContain(figure);
});
