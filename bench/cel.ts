// Runs CEL's conformance suite. With --list, also prints each case that does not pass.

import { conformanceCases, OUTCOMES, outcomeOf } from '../testbed/cel/conformance.ts';

const results = conformanceCases().map((entry) => ({ ...entry, outcome: outcomeOf(entry.test) }));
const count = (some: typeof results, outcome: string) => some.filter((result) => result.outcome === outcome).length;
const rowOf = (some: typeof results) => ({
  cases: some.length,
  ...Object.fromEntries(OUTCOMES.map((outcome) => [outcome, count(some, outcome)])),
});

const files = [...new Set(results.map(({ file }) => file))];
const rows = files.map((name) => [name, rowOf(results.filter(({ file }) => file === name))]);
console.table({ ...Object.fromEntries(rows), all: rowOf(results) });
console.log(`${((100 * count(results, 'passed')) / results.length).toFixed(1)}% pass.`);

if (process.argv.includes('--list'))
  for (const { name, test, outcome } of results)
    if (outcome !== 'passed') console.log(`${outcome}: ${name}: ${test.expr}`);
