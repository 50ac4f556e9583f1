import { PEER } from '../contenders.ts';
import { afterCalls, Lane, race } from '../lane.ts';
import { ms, printHeader, printRow } from '../usage.ts';
import { adoptedSubnets, mixedFleet, subnets, type Workload } from '../workloads.ts';
import { inTurn, namesOf, type Part } from './part.ts';

/** Node compiles hot code as it runs, which a server pays for once. */
const WARM_UP_CALLS = new Map([
  [3, 2500],
  [30, 2500],
  [300, 40],
]);

function targetOf({ size, name }: Workload): number {
  if (size === 3) return 0.75;
  return ['all changed', 'mixed fleet'].includes(name) ? 0.4 : 1 / 3;
}

/** CPU for a call of a warm server, beside the Go function's. The targets are for the Node that the package runs on. */
export const cpu: Part = async ({ ours, image, rounds, only }) => {
  const missed: string[] = [];
  const servers = await inTurn(ours, ({ start }) => start());
  const peer = await PEER.start();
  printHeader('Resources', 'State', 'Request', PEER.name, ...namesOf(ours), 'Target');
  for (const [size, warmUpCalls] of WARM_UP_CALLS) {
    const all = [...Object.values(await subnets(size)), ...(await adoptedSubnets(size))];
    if (size > 3) all.push(await mixedFleet(size));
    const workloads = all.filter(({ name }) => only.test(`${size} ${name}`));
    for (const workload of workloads)
      for (const server of servers) await new Lane(server, workload).load(afterCalls(warmUpCalls));

    for (const workload of workloads) {
      const lanes = servers.map((server) => new Lane(server, workload));
      const [peerCost, ...costs] = await race([new Lane(peer, workload, PEER.input), ...lanes], rounds);
      const target = targetOf(workload);
      const kilobytes = `${Math.round(lanes[0].nextRequest().length / 1000)} KB`;
      const cells = costs.map((cost) => `${ms(cost)} (${(cost / peerCost).toFixed(2)})`);
      printRow(size, workload.name, kilobytes, ms(peerCost), ...cells, target.toFixed(2));
      for (const [i, cost] of costs.entries())
        if (ours[i] === image && cost / peerCost > target)
          missed.push(`CPU at ${size} resources, ${workload.name}, on ${ours[i].name}`);
    }
  }
  await Promise.all([peer, ...servers].map(({ stop }) => stop()));
  return missed;
};
