import fc from 'fast-check';
import { Violation } from '../invariants.ts';
import { play } from './play.ts';
import { isRough, storiesFor, THEME_NAMES, themeOf } from './stories.ts';
import { Timeline } from './timeline.ts';

/** The most of the sound edits in effect that may end Unverified. */
export const MOST_UNVERIFIED = { provable: 0.05, all: 0.25 };

const optionsFor = (seed) => ({ seed, numRuns: 1, unbiased: true });

export const storyOf = (seed) => fc.sample(storiesFor(seed), optionsFor(seed))[0];

/** Gives `{endings}` or `{violation}`. */
export function attempt(story, options = {}) {
  try {
    return { endings: play(story, options) };
  } catch (error) {
    if (error instanceof Violation) return { violation: error };
    throw error;
  }
}

/** The timeline of a seed's story. If that breaks an invariant, it is first shrunk for as long as it still does. */
export function tell(seed, { run = undefined, shrinks = true, showsStamps = false } = {}) {
  let story = storyOf(seed);
  const broken = attempt(story, { run }).violation?.invariant;
  if (broken && shrinks) {
    const holds = fc.property(storiesFor(seed), (it) => attempt(it, { run }).violation?.invariant !== broken);
    [story] = fc.check(holds, optionsFor(seed)).counterexample;
  }
  const timeline = new Timeline(showsStamps);
  const { violation } = attempt(story, { run, timeline });
  return `Seed ${seed} (${story.theme}): ${violation?.message ?? 'no invariant is broken'}\n${timeline}`;
}

/** `count` seeds from `first` on, or only those of one theme. */
export function seedsOf(first, count, theme = undefined) {
  const all = Array.from({ length: count * (theme ? THEME_NAMES.length : 1) }, (_, index) => first + index);
  return all.filter((seed) => !theme || themeOf(seed) === theme);
}

/** Plays the stories of the seeds. Each ending and each failure has its story's seed, theme and roughness. */
export function search(seeds, { run = undefined } = {}) {
  const [endings, failures] = [[], []];
  for (const seed of seeds) {
    const story = storyOf(seed);
    const about = { seed, theme: story.theme, isRough: isRough(story) };
    const result = attempt(story, { run });
    if (result.violation) failures.push({ ...about, invariant: result.violation.invariant });
    else endings.push(...result.endings.map((ending) => ({ ...about, ...ending })));
  }
  return { endings, failures };
}

/** The shares that MOST_UNVERIFIED bounds. */
export function unverifiedShares(endings) {
  const shareOf = (...edits) => {
    const chosen = endings.filter(({ edit }) => edits.includes(edit));
    return chosen.filter(({ phase }) => phase === 'Unverified').length / (chosen.length || 1);
  };
  return { provable: shareOf('provable'), all: shareOf('provable', 'hard to prove') };
}
