// Usage: npm run bench:soak -- [--calls N]
// Whether memory stays flat while no two calls have the same XR, and Inputs keep changing. Needs Linux.

import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { decodeResponse, encodeRequest } from '../testbed/grpc/protobuf.ts';
import { delimited } from '../testbed/grpc/respell.ts';
import { startOurs } from './server/contenders.ts';
import { INPUT } from './server/inputs.ts';
import { phaseOf, requestsFor } from './server/requests.ts';
import { median, megabytesOf, printHeader, printRow } from './server/usage.ts';

const CALLS = Number(parseArgs({ options: { calls: { type: 'string', default: '200000' } } }).values.calls);
const PERIODS = 10;
const CALLERS = 4;
const CALLS_PER_INPUT = 10;
const CHECK_EVERY = 101;
const ALLOWED_GROWTH = 1.1;

assert(Number.isInteger(CALLS) && CALLS >= 1000, '--calls must be a whole number, at least 1000');

const server = await startOurs();
const templates: Buffer[] = [];
for (const size of [1, 3, 10]) {
  const { settled, midEdit } = await requestsFor(server.client, { size, stride: 2, input: INPUT });
  for (const request of [settled, midEdit]) templates.push(encodeRequest({ ...request, input: undefined }));
}

/** The Input differs in its expressions, so that each has to be compiled. */
function inputFor(call: number): Buffer {
  const id = Math.floor(call / CALLS_PER_INPUT);
  const variables = { [`v${id}`]: `\${xr.metadata.name.matches("^n${id}") ? ${id} : 0}` };
  const conditions = [{ ...INPUT.conditions[0], message: `Input ${id} gives \${xr.spec.size + ${id}}` }];
  return encodeRequest({ input: { ...INPUT, variables, conditions } });
}

/** Every name and a key get the call's number, in as many bytes as they had, so that the lengths stay right. */
function requestFor(call: number): Buffer {
  const unique = call.toString(36).padStart(5, '0').slice(-5);
  const text = templates[call % templates.length].toString('latin1');
  const renamed = Buffer.from(text.replaceAll('x7k2p', unique).replaceAll('Dns64', unique), 'latin1');
  return Buffer.concat([renamed, inputFor(call), delimited(1, delimited(1, Buffer.from(String(call))))]);
}

let next = 0;

async function callUntil(last: number, samples: number[]): Promise<void> {
  while (next < last) {
    const call = next++;
    const bytes = await server.client.send(requestFor(call));
    if (call % CHECK_EVERY !== 0) continue;
    const response = decodeResponse(bytes);
    assert.equal(response.meta.tag, String(call));
    assert.match(phaseOf(response) ?? JSON.stringify(response.results), /^(Applied|Progressing)$/);
    assert.match(JSON.stringify(response.conditions), new RegExp(`Input ${Math.floor(call / CALLS_PER_INPUT)} gives`));
    samples.push(megabytesOf(server.pid, 'VmRSS'));
  }
}

printHeader('Calls', 'Median resident memory', 'Peak so far');
const medians: number[] = [];
for (let period = 1; period <= PERIODS; period++) {
  const samples: number[] = [];
  await Promise.all(Array.from({ length: CALLERS }, () => callUntil((CALLS * period) / PERIODS, samples)));
  medians.push(median(samples));
  printRow(next, `${median(samples)} MB`, `${megabytesOf(server.pid, 'VmHWM')} MB`);
}
await server.stop();

// The first period fills the caches and grows the heap to its working size.
const growth = median(medians.slice(-3)) / median(medians.slice(1, 4));
console.log(`\nMemory at the end is ${growth.toFixed(2)} times that of periods 2 to 4.`);
process.exitCode = growth > ALLOWED_GROWTH ? 1 : 0;
