import { distance } from 'fastest-levenshtein';

const COMPARED_LENGTH = 64;
const comparable = (name: string): string => name.slice(0, COMPARED_LENGTH).toLowerCase();

/** Ties go to the first in the alphabet, so the answer does not depend on the candidates' order. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let least = Infinity;
  for (const candidate of candidates) {
    const apart = distance(comparable(name), comparable(candidate));
    if (apart < least || (apart === least && candidate < (best ?? ''))) [best, least] = [candidate, apart];
  }
  return best;
}
