import type { Contender, Ours } from '../contenders.ts';

export const MOST_MEGABYTES = 256;
/** What ten times the size may cost. */
export const MOST_GROWTH = 20;

export interface Setup {
  /** function-feedback, on each version of Node. The image's comes first. */
  ours: Ours[];
  /** The one among them that runs on the image's Node. */
  image?: Contender;
  rounds: number;
  /** The rows to measure, by their names. */
  only: RegExp;
}

/** Prints one table, and gives the targets that were missed. */
export type Part = (setup: Setup) => Promise<string[]>;

export const namesOf = (contenders: Contender[]): string[] => contenders.map(({ name }) => name);

/** One after another, as two measurements must not share the machine. */
export async function inTurn<Item, Result>(items: Item[], measure: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await measure(item));
  return results;
}
