// Usage: npm run bench -- [--quick] [--callers N]
// Server CPU and memory beside two Go functions, on the same requests. Needs Linux.

import assert from 'node:assert/strict';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { decodeResponse, encodeRequest, type Plain } from '../testbed/grpc/protobuf.ts';
import { seeded, shuffleMaps } from '../testbed/grpc/respell.ts';
import { startServer } from '../testbed/grpc/server.ts';
import { tool } from '../testbed/tools/index.ts';
import { isolated, runInForeground } from '../testbed/tools/isolation.ts';
import { PEER_INPUTS, PEERS, type Running, startOurs, startPeer } from './server/contenders.ts';
import { INPUT, phaseOf, requestsFor } from './server/requests.ts';
import { cpuMsOf, median, megabytesOf, printHeader, printRow } from './server/usage.ts';

const options = { quick: { type: 'boolean' }, callers: { type: 'string', default: '4' } } as const;
const { quick, callers } = parseArgs({ options }).values;
assert.match(callers, /^[1-9]\d*$/, '--callers must be a whole number');
/** Node compiles hot code as it runs, which a server pays for once. */
const COMPILING_CALLS = quick ? 10_000 : 30_000;
const COLD_CALLS = 1000;
const WARM_UP_MS = 4000;
const ROUND_MS = 400;
const ROUNDS = quick ? 2 : 9;
const SHUFFLES = 3;
/** Crossplane reconciles several XRs at a time, over one connection. */
const CALLERS = Number(callers);
const TARGETS = new Map([
  [3, 2 / 3],
  [30, 1 / 3],
  [300, 1 / 3],
]);

interface Scenario {
  name: string;
  request: Plain;
  phase: string;
}

/** One server, and what it is sent in each scenario. */
interface Lane {
  server: Running;
  requests: Buffer[][];
}

interface Usage {
  cpuMs: number;
  calls: number;
}

/** Settled, and midway through an edit of one resource in `stride`. */
async function scenariosFor(size: number, stride: number, input?: Plain): Promise<Scenario[]> {
  const server = await startOurs();
  const { settled, midEdit } = await requestsFor(server.client, size, stride, input).finally(server.stop);
  const suffix = input ? ', with Input' : '';
  return [
    { name: `settled${suffix}`, request: settled, phase: 'Applied' },
    { name: `mid-edit, ${Math.ceil(size / stride)} changed${suffix}`, request: midEdit, phase: 'Progressing' },
  ];
}

/** A function that fails is quick, so every answer is checked before it is timed. */
async function laneFor(server: Running, scenarios: Scenario[], peerInput?: Plain): Promise<Lane> {
  const requests: Buffer[][] = [];
  for (const { name, request, phase } of scenarios) {
    const input = peerInput ?? request.input;
    const bytes = encodeRequest({ ...request, input });
    const shuffled = Array.from({ length: SHUFFLES }, (_, seed) => shuffleMaps(bytes, seeded(seed)));
    const response = decodeResponse(await server.client.send(shuffled[0]));
    assert.deepEqual(Object.keys(response.desired.resources).sort(), Object.keys(request.desired.resources).sort());
    if (input) assert.match(response.desired.composite.resource.status.arn, /^arn:aws:ec2:/, name);
    if (!peerInput) assert.equal(phaseOf(response), phase, `${name}: ${JSON.stringify(response.conditions)}`);
    requests.push(shuffled);
  }
  return { server, requests };
}

/** Calls until `isOver`, and gives the server's CPU time. */
async function load({ pid, client }: Running, requests: Buffer[], isOver: (calls: number) => boolean): Promise<Usage> {
  const before = cpuMsOf(pid);
  let calls = 0;
  const call = async () => {
    while (!isOver(calls)) await client.send(requests[calls++ % requests.length]);
  };
  await Promise.all(Array.from({ length: CALLERS }, call));
  return { cpuMs: cpuMsOf(pid) - before, calls };
}

function after(duration: number): () => boolean {
  const end = performance.now() + duration;
  return () => performance.now() > end;
}

const sum = (values: number[]) => values.reduce((a, b) => a + b);
const perCall = (usages: Usage[]) => sum(usages.map(({ cpuMs }) => cpuMs)) / sum(usages.map(({ calls }) => calls));

/** For each scenario, each lane's CPU for a call. Lanes take turns, so that a busy moment favours none of them. */
async function race(lanes: Lane[]): Promise<number[][]> {
  for (const { server, requests } of lanes) await load(server, requests.flat(), after(WARM_UP_MS));
  const samples = lanes[0].requests.map(() => lanes.map((): Usage[] => []));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [scenario, row] of samples.entries())
      for (const [i, lane] of lanes.entries())
        row[i].push(await load(lane.server, lane.requests[scenario], after(ROUND_MS)));
  }
  return samples.map((row) => row.map(perCall));
}

const ms = (value: number) => `${value.toPrecision(value < 1 ? 2 : 3)} ms`;
const missed: string[] = [];

const everyScenarioFor = async (size: number): Promise<Scenario[]> => [
  ...(await scenariosFor(size, 10)),
  ...(await scenariosFor(size, 10, INPUT)),
  ...(await scenariosFor(size, 1, INPUT)).slice(1),
];

async function warmUp(ours: Running): Promise<void> {
  const requests = (await laneFor(ours, await everyScenarioFor(3))).requests.flat();
  const cold = await load(ours, requests, (calls) => calls === COLD_CALLS);
  console.log(`The first ${COLD_CALLS} calls, with 3 resources, cost ${ms(perCall([cold]))} each.`);
  await load(ours, requests, (calls) => calls === COMPILING_CALLS - COLD_CALLS);
}

/** Gives each server's peak memory. */
async function compare(size: number, target: number, ours: Running): Promise<number[]> {
  const scenarios = await everyScenarioFor(size);
  const lanes = [await laneFor(ours, scenarios)];
  for (const peer of PEERS) lanes.push(await laneFor(await startPeer(peer), scenarios, PEER_INPUTS[peer]));
  const costs = await race(lanes);
  for (const [i, [cost, ...peers]] of costs.entries()) {
    const ratio = cost / Math.min(...peers);
    const kilobytes = `${Math.round(lanes[0].requests[i][0].length / 1000)} KB`;
    printRow(size, scenarios[i].name, kilobytes, ms(cost), ...peers.map(ms), ratio.toFixed(2));
    if (ratio > target) missed.push(`CPU at ${size} resources, ${scenarios[i].name}`);
  }
  const memory = lanes.map(({ server }) => megabytesOf(server.pid, 'VmHWM'));
  for (const { server } of lanes.slice(1)) await server.stop();
  return memory;
}

async function scaling(ours: Running): Promise<void> {
  printHeader('Resources', 'Settled, per resource', 'Mid-edit, per resource', 'Peak memory');
  for (const size of [300, 1000, 3000]) {
    const scenarios = await scenariosFor(size, 10, INPUT);
    const lane = await laneFor(ours, scenarios);
    const costs = (await race([lane])).map(([cost]) => `${Math.round((cost / size) * 1000)} µs`);
    printRow(size, ...costs, `${megabytesOf(ours.pid, 'VmHWM')} MB`);
  }
}

async function startTime(): Promise<void> {
  const times: number[] = [];
  for (let i = 0; i < 9; i++) {
    const started = performance.now();
    // With extra certificates, which a pod has no use for, Node reads its whole store before it starts.
    const server = await startServer([], { NODE_EXTRA_CA_CERTS: '' });
    times.push(performance.now() - started);
    await server.stop();
  }
  console.log(`\nFrom launch to listening: ${ms(median(times))}, the median of ${times.length}.`);
  if (median(times) > 300) missed.push('start time');
}

async function main(): Promise<void> {
  console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}, ${CALLERS} callers`);
  const ours = await startOurs();
  await warmUp(ours);
  printHeader('Resources', 'State', 'Request', 'function-feedback', ...PEERS, 'Ratio to the cheaper');
  const memory = new Map<number, number[]>();
  for (const [size, target] of TARGETS) memory.set(size, await compare(size, target, ours));

  printHeader('Peak memory at', 'function-feedback', ...PEERS);
  for (const [size, peaks] of memory) printRow(`${size} resources`, ...peaks.map((peak) => `${peak} MB`));
  const [peak, ...peers] = memory.get(300) as number[];
  if (peak > Math.min(...peers)) missed.push('peak memory at 300 resources');

  if (!quick) await scaling(ours);
  await ours.stop();
  await startTime();
  console.log(missed.length > 0 ? `Targets missed: ${missed.join('; ')}.` : 'Every target is met.');
}

if (process.env.E2E_ISOLATED) await main();
else {
  // The Go functions serve metrics on every interface, and have no flag against it.
  for (const peer of PEERS) await tool(peer);
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  process.exitCode = runInForeground(isolated(again), { E2E_ISOLATED: 'true' });
}
