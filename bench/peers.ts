// Usage: npm run bench -- [--quick] [--callers N]
// Server CPU and memory beside two Go functions, on the same requests. Needs Linux.

import assert from 'node:assert/strict';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { tool } from '../test/e2e/tools/index.ts';
import { isolated, runInForeground } from '../test/e2e/tools/isolation.ts';
import { decodeResponse, encodeRequest, type Plain } from '../test/support/protobuf.ts';
import { seeded, shuffleMaps } from '../test/support/respell.ts';
import { startServer } from '../test/support/server.ts';
import { PEER_INPUTS, PEERS, type Running, startOurs, startPeer } from './server/contenders.ts';
import { INPUT, phaseOf, requestsFor } from './server/requests.ts';
import { cpuMsOf, median, megabytesOf, printHeader, printRow } from './server/usage.ts';

const options = { quick: { type: 'boolean' }, callers: { type: 'string', default: '4' } } as const;
const { quick, callers } = parseArgs({ options }).values;
assert.match(callers, /^[1-9]\d*$/, '--callers must be a whole number');
const WARM_UP_MS = 1000;
/** Node compiles hot code as it runs, which a server pays for once. */
const JIT_WARM_UP_MS = quick ? 6000 : 12_000;
const ROUND_MS = 500;
const ROUNDS = quick ? 1 : 3;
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

async function cpuPerCall({ pid, client }: Running, requests: Buffer[], duration: number): Promise<number> {
  const [before, end] = [cpuMsOf(pid), performance.now() + duration];
  let calls = 0;
  const call = async () => {
    while (performance.now() < end) await client.send(requests[calls++ % requests.length]);
  };
  await Promise.all(Array.from({ length: CALLERS }, call));
  return (cpuMsOf(pid) - before) / calls;
}

/** For each scenario, each lane's CPU for a call. Lanes take turns, so that a busy moment favours none of them. */
async function race(lanes: Lane[]): Promise<number[][]> {
  for (const [i, { server, requests }] of lanes.entries())
    await cpuPerCall(server, requests.flat(), i === 0 ? JIT_WARM_UP_MS : WARM_UP_MS);
  const samples = lanes[0].requests.map(() => lanes.map((): number[] => []));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [scenario, row] of samples.entries())
      for (const [i, lane] of lanes.entries())
        row[i].push(await cpuPerCall(lane.server, lane.requests[scenario], ROUND_MS));
  }
  return samples.map((row) => row.map(median));
}

const ms = (value: number) => `${value.toPrecision(value < 1 ? 2 : 3)} ms`;
const missed: string[] = [];

async function compare(size: number, target: number) {
  const scenarios = [
    ...(await scenariosFor(size, 10)),
    ...(await scenariosFor(size, 10, INPUT)),
    ...(await scenariosFor(size, 1, INPUT)).slice(1),
  ];
  const lanes = [await laneFor(await startOurs(), scenarios)];
  for (const peer of PEERS) lanes.push(await laneFor(await startPeer(peer), scenarios, PEER_INPUTS[peer]));
  const costs = await race(lanes);
  for (const [i, [ours, ...peers]] of costs.entries()) {
    const ratio = ours / Math.min(...peers);
    const kilobytes = `${Math.round(lanes[0].requests[i][0].length / 1000)} KB`;
    printRow(size, scenarios[i].name, kilobytes, ms(ours), ...peers.map(ms), ratio.toFixed(2));
    if (ratio > target) missed.push(`CPU at ${size} resources, ${scenarios[i].name}`);
  }
  const memory = lanes.map(({ server }) => megabytesOf(server.pid, 'VmHWM'));
  for (const { server } of lanes) await server.stop();
  return memory;
}

async function scaling(): Promise<void> {
  printHeader('Resources', 'Settled, per resource', 'Mid-edit, per resource', 'Peak memory');
  for (const size of [300, 3000]) {
    const scenarios = await scenariosFor(size, 10, INPUT);
    const lane = await laneFor(await startOurs(), scenarios);
    const costs = (await race([lane])).map(([cost]) => `${Math.round((cost / size) * 1000)} µs`);
    printRow(size, ...costs, `${megabytesOf(lane.server.pid, 'VmHWM')} MB`);
    await lane.server.stop();
  }
}

async function startTime(): Promise<void> {
  const times: number[] = [];
  for (let i = 0; i < 9; i++) {
    const started = performance.now();
    const server = await startServer();
    times.push(performance.now() - started);
    await server.stop();
  }
  console.log(`\nFrom launch to listening: ${ms(median(times))}, the median of ${times.length}.`);
  if (median(times) > 300) missed.push('start time');
}

async function main(): Promise<void> {
  console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}, ${CALLERS} callers`);
  printHeader('Resources', 'State', 'Request', 'function-feedback', ...PEERS, 'Ratio to the cheaper');
  const memory = new Map<number, number[]>();
  for (const [size, target] of TARGETS) memory.set(size, await compare(size, target));

  printHeader('Peak memory at', 'function-feedback', ...PEERS);
  for (const [size, peaks] of memory) printRow(`${size} resources`, ...peaks.map((peak) => `${peak} MB`));
  const [ours, ...peers] = memory.get(300) as number[];
  if (ours > Math.min(...peers)) missed.push('peak memory at 300 resources');

  if (!quick) await scaling();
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
