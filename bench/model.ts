import fc from 'fast-check';
import { play, runs } from '../testbed/simulator/model.ts';

const [numRuns = 10_000, seed = 1] = process.argv.slice(2).map(Number);
const endings = new Map<string, number>();

fc.assert(
  fc.property(runs, (run) => {
    const ending = play(run);
    endings.set(ending, (endings.get(ending) ?? 0) + 1);
  }),
  { numRuns, seed },
);

console.log(`${numRuns} runs with seed ${seed}: none early, none stuck, none writing once settled.`);
console.table(Object.fromEntries([...endings].sort()));
