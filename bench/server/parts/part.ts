import type { Contender } from '../contenders.ts';

export interface Setup {
  /** function-feedback, on each version of Node. */
  ours: Contender[];
  /** The one among them that runs on the image's Node. */
  image?: Contender;
  rounds: number;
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
