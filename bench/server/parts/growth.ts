import { withFresh } from '../contenders.ts';
import { afterMs, Lane, race } from '../lane.ts';
import { ms, printHeader, printRow } from '../usage.ts';
import { editedList, failingWithSecrets, settledSubnets } from '../workloads.ts';
import { inTurn, MOST_GROWTH, namesOf, type Part } from './part.ts';

const WARM_UP_MS = 1500;
const JOBS = [
  { workloadOf: settledSubnets, size: 150 },
  { workloadOf: editedList, size: 90 },
  { workloadOf: failingWithSecrets, size: 150 },
];

/** What ten times the size costs in CPU. */
export const growth: Part = async ({ ours, rounds }) => {
  const missed: string[] = [];
  printHeader('Job', 'Sizes', ...namesOf(ours));
  for (const { workloadOf, size } of JOBS) {
    const workloads = await inTurn([size, 10 * size], workloadOf);
    const [{ name }] = workloads;
    const cells = await inTurn(ours, async (contender) => {
      const [small, large] = await withFresh(contender, async (server) => {
        const lanes = workloads.map((workload) => new Lane(server, workload));
        await lanes[0].load(afterMs(WARM_UP_MS));
        return race(lanes, rounds);
      });
      if (large / small > MOST_GROWTH) missed.push(`growth on ${contender.name}: ${name}`);
      return `${ms(small)} and ${ms(large)} (× ${(large / small).toFixed(1)})`;
    });
    printRow(name, `${size} and ${10 * size}`, ...cells);
  }
  return missed;
};
