import { distance } from 'fastest-levenshtein';

const COMPARED_LENGTH = 64;
const comparable = (name: string): string => name.slice(0, COMPARED_LENGTH).toLowerCase();

/** A word that is part of the other, as `labels` is of `matchLabels`, counts as a small slip. */
function distanceOf(a: string, b: string): number {
  const contained = Math.min(a.length, b.length) > 3 && (a.includes(b) || b.includes(a));
  return Math.min(distance(a, b), contained ? 2.5 : Infinity);
}

/** Ties go to the first in the alphabet, so the answer does not depend on the candidates' order. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let least = Infinity;
  for (const candidate of candidates) {
    const apart = distanceOf(comparable(name), comparable(candidate));
    if (apart < least || (apart === least && candidate < (best ?? ''))) [best, least] = [candidate, apart];
  }
  return best;
}
