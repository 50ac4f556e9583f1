import { expect, test } from 'vitest';
import { judgeResource } from '../../src/health/judge.ts';
import { isObject } from '../../src/util/json.ts';
import { cases } from './load-cases.ts';

function reordered(value, key = '') {
  if (Array.isArray(value)) return (key === 'conditions' ? value.toReversed() : value).map((item) => reordered(item));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([name, child]) => [name, reordered(child, name)]);
  return Object.fromEntries(entries.reverse());
}

for (const { title, object, rules, healthy, reason, quote } of cases) {
  test(title, () => {
    const verdict = judgeResource('resource', object, rules);
    expect(verdict).toMatchObject({ healthy, reason });
    if (quote) {
      expect(verdict.quote).toContain(quote);
      expect(verdict.message).not.toContain(quote);
    }
    expect(judgeResource('resource', reordered(object), rules), 'with keys and conditions reordered').toEqual(verdict);
  });
}
