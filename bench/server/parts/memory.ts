import { connect as connectHttp2 } from 'node:http2';
import { connect } from '../../../testbed/grpc/client.ts';
import { beginUpload } from '../../../testbed/grpc/upload.ts';
import { PEER, type Running, withFresh } from '../contenders.ts';
import { afterCalls, Lane } from '../lane.ts';
import { megabytesOf, printHeader, printRow } from '../usage.ts';
import { FLEET_INPUTS, mixedFleet, settledSubnets, type Workload } from '../workloads.ts';
import { inTurn, MOST_MEGABYTES, namesOf, type Part } from './part.ts';

const BURST = 200;
/** Makes a request of 1.4 MB. */
const BURST_RESOURCES = 270;

type Load = (lane: Lane, server: Running) => Promise<unknown>;

const steady =
  (calls: number): Load =>
  (lane) =>
    lane.load(afterCalls(calls));

/** Peak memory of a new server. */
export const memory: Part = async ({ ours, only }) => {
  const large = await settledSubnets(BURST_RESOURCES);
  const burst = `${BURST} calls of ${(large.requests[0].bytes.length / 1e6).toFixed(1)} MB at once`;
  // The Go function reads all calls at once, and would need gigabytes for a burst.
  const rows: [name: string, Workload, Load, hasPeer?: boolean][] = [
    [`Mixed fleet, 30 resources, ${FLEET_INPUTS} Inputs`, await mixedFleet(30), steady(1500), true],
    [`Mixed fleet, 300 resources, ${FLEET_INPUTS} Inputs`, await mixedFleet(300), steady(250), true],
    ['Mixed fleet, 30 resources, 1000 Inputs that share no expression', await mixedFleet(30, 1000, 1), steady(2000)],
    [`${burst}, on one connection`, large, (lane) => lane.load(afterCalls(BURST), BURST)],
    [`${burst}, each on its own connection`, large, overOwnConnections],
    [`${burst} that stall, and one that does not`, large, behindStalledUploads],
  ];

  const missed: string[] = [];
  printHeader('Peak memory', PEER.name, ...namesOf(ours));
  for (const [name, workload, load, hasPeer] of rows.filter(([name]) => only.test(name))) {
    const cells = await inTurn([PEER, ...ours], async (contender) => {
      if (contender === PEER && !hasPeer) return 'not run';
      const peak = await withFresh(contender, async (server) => {
        const lane = new Lane(server, workload, contender.input);
        await load(lane, server);
        await lane.check();
        return megabytesOf(server.pid, 'VmHWM');
      });
      if (contender !== PEER && peak > MOST_MEGABYTES) missed.push(`memory on ${contender.name}: ${name}`);
      return `${peak} MB`;
    });
    printRow(name, ...cells);
  }
  return missed;
};

async function overOwnConnections(lane: Lane, { address }: Running): Promise<void> {
  const clients = Array.from({ length: BURST }, () => connect(address));
  const request = lane.nextRequest();
  await Promise.all(clients.map(({ send, close }) => send(request).finally(close)));
}

async function behindStalledUploads(lane: Lane, { address, client }: Running): Promise<void> {
  const sessions = Array.from({ length: BURST }, () => connectHttp2(`http://${address}`).on('error', () => {}));
  const request = lane.nextRequest();
  await Promise.any(sessions.map((session) => beginUpload(session, request).sent));
  await client.send(request);
  for (const session of sessions) session.destroy();
}
