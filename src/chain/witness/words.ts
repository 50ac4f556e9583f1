import { canonicalJson } from '../../util/digest.ts';
import type { ValueNeed } from '../change.ts';
import type { Diff } from './diff.ts';
import type { Print } from './fingerprint.ts';
import { decoded, type Value } from './reading.ts';

// A cloud that respells a value keeps most of its words. So its spelling of the new value is known by those that the edit
// adds or takes away, which a drift has no reason to do.

const MOST_WORDS = 4;

function countsOf(value: Value): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [word] of canonicalJson(decoded(value))
    .toLowerCase()
    .matchAll(/[\p{L}\d]+/gu))
    counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

export function wordsToExpect({ old, want, shown }: Diff, print: Print): ValueNeed['words'] {
  const [before, after, visible] = [countsOf(old), countsOf(want), countsOf(shown)];
  const expected = [...new Set([...after.keys(), ...before.keys()])].flatMap((word) => {
    const [now, added] = [visible.get(word) ?? 0, (after.get(word) ?? 0) - (before.get(word) ?? 0)];
    return added !== 0 && now + added >= 0 ? [[word, now + added] as const] : [];
  });
  return Object.fromEntries(expected.slice(0, MOST_WORDS).map(([word, count]) => [print(word), count]));
}

export function hasWords({ words = {} }: ValueNeed, shown: Value, print: Print): boolean {
  const counts = new Map([...countsOf(shown)].map(([word, count]) => [print(word), count]));
  const expected = Object.entries(words);
  return expected.length > 0 && expected.every(([word, count]) => (counts.get(word) ?? 0) === count);
}
