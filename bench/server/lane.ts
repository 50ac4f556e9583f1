// Sends workloads to servers, and measures their CPU.

import assert from 'node:assert/strict';
import { decodeResponse, type Plain } from '../../testbed/grpc/protobuf.ts';
import type { Running } from './contenders.ts';
import { phaseOf, reasonOf } from './requests.ts';
import { cpuMsOf } from './usage.ts';
import { encodeInput, type Workload } from './workloads.ts';

/** Crossplane reconciles several XRs at a time, over one connection. */
export const CALLERS = 4;
const ROUND_MS = 400;

interface Usage {
  cpuMs: number;
  calls: number;
}

/** One workload on one server. */
export class Lane {
  private readonly server: Pick<Running, 'pid' | 'client'>;
  private readonly workload: Workload;
  private readonly peerInput?: Buffer;
  private sent = 0;

  constructor(server: Pick<Running, 'pid' | 'client'>, workload: Workload, peerInput?: Plain) {
    this.server = server;
    this.workload = workload;
    this.peerInput = peerInput && encodeInput(peerInput);
  }

  nextRequest(): Buffer {
    const { requests, inputs } = this.workload;
    const call = this.sent++;
    return Buffer.concat([requests[call % requests.length].bytes, this.peerInput ?? inputs[call % inputs.length]]);
  }

  /** A function that fails is quick, so a figure counts only if the answers are right. */
  async check(): Promise<void> {
    const { name, requests, inputs, problem = 'Configured' } = this.workload;
    for (const _ of requests) {
      const { phase } = requests[this.sent % requests.length];
      const response = decodeResponse(await this.server.client.send(this.nextRequest()));
      const about = `${name}: ${JSON.stringify([response.results, response.conditions])}`;
      assert(response.desired?.resources['part-0'], about);
      if (this.peerInput ?? inputs[0].length)
        assert.match(response.desired.composite.resource.status.arn, /^arn:/, about);
      if (this.peerInput) continue;
      assert.equal(phaseOf(response), phase, about);
      assert.equal(reasonOf(response, 'FeedbackConfigured'), problem, about);
    }
  }

  async load(isOver: (calls: number) => boolean, callers = CALLERS): Promise<Usage> {
    const { pid, client } = this.server;
    const before = cpuMsOf(pid);
    let calls = 0;
    const call = async () => {
      while (!isOver(calls)) {
        calls++;
        await client.send(this.nextRequest());
      }
    };
    await Promise.all(Array.from({ length: callers }, call));
    return { cpuMs: cpuMsOf(pid) - before, calls };
  }
}

export const afterCalls = (count: number) => (calls: number) => calls >= count;

export function afterMs(duration: number): () => boolean {
  const end = performance.now() + duration;
  return () => performance.now() > end;
}

/** Each lane's CPU for a call, in milliseconds. Lanes take turns, so that a busy moment favours none of them. */
export async function race(lanes: Lane[], rounds: number): Promise<number[]> {
  for (const lane of lanes) {
    await lane.check();
    await lane.load(afterMs(2 * ROUND_MS));
  }
  const totals = lanes.map(() => ({ cpuMs: 0, calls: 0 }));
  for (let round = 0; round < rounds; round++) {
    for (const [i, lane] of lanes.entries()) {
      const { cpuMs, calls } = await lane.load(afterMs(ROUND_MS));
      totals[i].cpuMs += cpuMs;
      totals[i].calls += calls;
    }
  }
  return totals.map(({ cpuMs, calls }) => cpuMs / calls);
}
