import { type Contender, PEER, withFresh } from '../contenders.ts';
import { afterCalls, Lane } from '../lane.ts';
import { median, ms, printHeader, printRow } from '../usage.ts';
import { mixedFleet, subnets } from '../workloads.ts';
import { inTurn, namesOf, type Part } from './part.ts';

const CALLS = 1000;
const STARTS = 7;

/** What a server costs before Node has compiled its hot code, and how long it takes to start. */
export const cold: Part = async ({ ours }) => {
  printHeader(`The first ${CALLS} calls`, PEER.name, ...namesOf(ours));
  for (const workload of [(await subnets(3)).fewChanged, await mixedFleet(30)]) {
    const [peerCost, ...costs] = await inTurn([PEER, ...ours], (contender) =>
      withFresh(contender, async (server) => {
        const lane = new Lane(server, workload, contender.input);
        const { cpuMs } = await lane.load(afterCalls(CALLS));
        await lane.check();
        return cpuMs / CALLS;
      }),
    );
    const cells = costs.map((cost) => `${ms(cost)} (${(cost / peerCost).toFixed(2)})`);
    printRow(`${workload.size} resources, ${workload.name}`, ms(peerCost), ...cells);
  }

  const times = await inTurn(ours, async (contender) => median(await inTurn(Array(STARTS).fill(contender), startMsOf)));
  console.log(`\nFrom launch to listening: ${times.map((time, i) => `${ms(time)} on ${ours[i].name}`).join(', ')}.`);
  return [];
};

function startMsOf(contender: Contender): Promise<number> {
  const launched = performance.now();
  return withFresh(contender, async () => performance.now() - launched);
}
