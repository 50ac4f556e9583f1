import type { TestContext } from 'vitest';
import { medianOf, type Pairs, writesOf } from '../../../testbed/measure/breaker.ts';

const MOST_ADDED = { creation: 12, edit: 10 };

/** Holds the median pair to what the step may add, and hands all pairs to the summary. */
export function expectFewTokens(pairs: Pairs, { task, expect }: TestContext): void {
  const tokens: Record<string, number[]> = {};
  Object.assign(task.meta, { tokens });
  for (const step of ['creation', 'edit'] as const) {
    const usual = medianOf(pairs[step]);
    tokens[`${step}, without the step`] = pairs[step].map(({ without }) => without.tokens);
    tokens[`${step}, added by the step`] = pairs[step].map(({ added }) => added);
    if (process.env.TIMELINES) console.log(`=== ${task.name}: ${step}\n${writesOf(usual)}`);
    expect(Math.min(usual.withStep.tokens, usual.without.tokens)).toBeGreaterThan(0);
    expect.soft(usual.added, writesOf(usual)).toBeLessThanOrEqual(MOST_ADDED[step]);
  }
}
