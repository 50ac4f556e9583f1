import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { HOLD_REASONS, PROBLEM_REASONS } from '../../src/api/reasons.ts';
import { REASONS } from '../../src/chain/reasons.ts';
import { NO_SIGNAL } from '../../src/health/general/convention.ts';

const page = readFileSync(new URL('../../docs/troubleshooting.md', import.meta.url), 'utf8');

/** Each row of a table of reasons, with the heading that it stands under. */
const rows = page
  .split('\n## ')
  .flatMap((section) =>
    [...section.matchAll(/^\| `(\w+)` \| (.+) \| (.+) \|$/gm)].map(([, reason]) => [reason, section.split('\n')[0]]),
  );

it('has one row, with a meaning and a fix, for each reason in the code and for no other', () => {
  const reasons = new Set([...Object.keys(REASONS), ...HOLD_REASONS, ...PROBLEM_REASONS, NO_SIGNAL]);
  expect(rows.map(([reason]) => reason).sort()).toEqual([...reasons].sort());
});

it("lists each of the chain's reasons under its phase", () => {
  const phases = Object.entries(REASONS).map(([reason, [phase]]) => [reason, phase]);
  expect(Object.fromEntries(rows)).toMatchObject(Object.fromEntries(phases));
});
