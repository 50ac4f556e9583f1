import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect as connectHttp2 } from 'node:http2';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAuthority, writeIdentity } from '../../../testbed/grpc/certificates.ts';
import { connect, type FunctionClient } from '../../../testbed/grpc/client.ts';
import { decodeResponse, type Plain } from '../../../testbed/grpc/protobuf.ts';
import { type RunningServer, startServer } from '../../../testbed/grpc/server.ts';
import { watchHealth } from '../../../testbed/grpc/upload.ts';
import { newCap } from '../cap.ts';
import * as heavy from '../heavy.ts';
import { afterCalls, Lane } from '../lane.ts';
import { cpuMsOf, megabytesOf, printHeader, printRow } from '../usage.ts';
import { mixedFleet, settledRequest } from '../workloads.ts';
import { inTurn, MOST_GROWTH, MOST_MEGABYTES, type Part } from './part.ts';

/** The limit that docs/install.md gives the pod. */
const POD_MEGABYTES = 512;

const tls = createAuthority().issue();

interface Pod extends RunningServer {
  /** Each has a connection of its own. */
  newClient(): FunctionClient;
}

interface Load {
  name: string;
  /** Gives what came of it, and throws if that is wrong. */
  play(pod: Pod): Promise<string>;
  mostMegabytes?: number;
}

/** `Answered`, or the reason for which something was refused. */
function outcomeOf(response: Buffer): string {
  const { results, conditions } = decodeResponse(response);
  const fatal = results.find(({ severity }: Plain) => severity === 'SEVERITY_FATAL');
  const { reason } = fatal ?? conditions.find(({ type }: Plain) => type === 'FeedbackConfigured');
  return reason === 'Configured' ? 'Answered' : reason;
}

async function sendAtOnce(clients: FunctionClient[], request: Buffer, right: RegExp): Promise<string> {
  const [first, ...others] = await Promise.all(clients.map(({ send }) => send(request)));
  assert(
    others.every(({ length }) => length === first.length),
    'the answers differ',
  );
  const outcome = outcomeOf(first);
  assert.match(outcome, right);
  return outcome;
}

const burst =
  (calls: number, requestOf: () => Buffer, right: RegExp, connections = 1): Load['play'] =>
  ({ newClient }) => {
    const clients = Array.from({ length: connections }, newClient);
    return sendAtOnce(
      Array.from({ length: calls }, (_, i) => clients[i % connections]),
      requestOf(),
      right,
    );
  };

/** Also sends a tenth of the size, to see that the cost is in proportion. */
const inProportion =
  (requestOf: (size: number) => Buffer, size: number, right: RegExp): Load['play'] =>
  async ({ newClient, pid }) => {
    const client = newClient();
    const [small, large] = [requestOf(size / 10), requestOf(size)];
    const outcome = await sendAtOnce([client], large, right);
    const costOf = async (request: Buffer, calls: number) => {
      const before = cpuMsOf(pid);
      await inTurn(Array(calls).fill(request), client.send);
      return (cpuMsOf(pid) - before) / calls;
    };
    const growth = (await costOf(large, 3)) / (await costOf(small, 30));
    assert(growth <= MOST_GROWTH, `ten times the size costs ${growth.toFixed(1)} times the CPU`);
    return `${outcome}; × ${growth.toFixed(1)} for ten times the size`;
  };

/** Fills the cache of Inputs first, as a server has it that has run for a while. */
const onFullCache =
  (play: Load['play']): Load['play'] =>
  async (pod) => {
    const fleet = new Lane({ pid: pod.pid, client: pod.newClient() }, await mixedFleet(30, 200));
    await fleet.load(afterCalls(600));
    const outcome = await play(pod);
    await fleet.check();
    return outcome;
  };

async function loadsOf(): Promise<Load[]> {
  const settled = await settledRequest(3);
  const [ANSWERED, TOO_COSTLY] = [/^Answered$/, /^(Answered|LimitExceeded)$/];
  const yaml = (name: string, text: string): Load => ({
    name: `\`fromYaml\` of ${name}`,
    play: burst(12, () => heavy.readingYaml(text), /^(BrokenExpression|LimitExceeded)$/),
  });
  return [
    {
      name: '12 calls of 41 MB, of resources',
      play: burst(12, () => heavy.withCopies(settled, 41), /^(Answered|ResponseTooLarge)$/),
    },
    { name: '40 calls of 18 MB, of resources', play: burst(40, () => heavy.withCopies(settled, 18), ANSWERED) },
    {
      name: '12 calls of 64 MB, of text, on 12 connections',
      play: burst(12, () => heavy.withTexts(settled, 64), ANSWERED, 12),
    },
    {
      name: '200 Inputs, and then 6 calls of 64 MB, of required resources',
      play: onFullCache(burst(6, () => heavy.withRequired(settled, 64), ANSWERED)),
    },
    {
      name: '6 calls of 64 MB, of resources',
      play: burst(6, () => heavy.withCopies(settled, 64), /^ResponseTooLarge$/),
    },
    {
      name: '200 Inputs, and then 100 calls of 1.4 MB',
      play: onFullCache(burst(100, () => heavy.withCopies(settled, 1.4), ANSWERED)),
      mostMegabytes: MOST_MEGABYTES,
    },
    {
      name: '`select()` in each of 1,500 new templates',
      play: burst(3, () => heavy.selectInEachTemplate(1500), TOO_COSTLY),
    },
    {
      name: 'A `required` list read in each of 3,000 templates',
      play: inProportion(heavy.requiredInEachTemplate, 3000, TOO_COSTLY),
    },
    yaml('300 KB of `]`', ']'.repeat(300_000)),
    yaml('300 KB of faulty escapes', `"${'\\q'.repeat(150_000)}"`),
    yaml('40 KB of commas in a list', `[${','.repeat(40_000)}]`),
    {
      name: 'A rule that refuses a status of 1,000 fields',
      play: inProportion(heavy.refusedStatus, 1000, /^RefusedStatus$/),
    },
    { name: 'A status of 2 MB', play: burst(1, () => heavy.statusOfBytes(2e6), /^RefusedStatus$/) },
  ];
}

/** The server must stop by itself, and not at its deadline, though a health Watch is open. */
async function stopCleanly(server: RunningServer): Promise<void> {
  const session = connectHttp2(`https://${server.address}`, { ...tls, servername: 'localhost' }).on('error', () => {});
  await once(watchHealth(session), 'data');
  assert.equal(await server.stop(), 0);
  assert.deepEqual(
    server.logs.filter(({ msg }) => msg.startsWith('Dropping')),
    [],
  );
}

/** Each load meets a new server, in a pod as docs/install.md describes it: with mutual TLS, and a cap on memory. */
export const loads: Part = async ({ ours: [{ node, name }], only }) => {
  const certificates = writeIdentity(mkdtempSync(join(tmpdir(), 'feedback-loads-')), tls);
  const cap = newCap(POD_MEGABYTES);
  const flags = [`--tls-certs-dir=${certificates}`, '--metrics-address=127.0.0.1:0'];
  const missed: string[] = [];

  async function measure({ name, play, mostMegabytes = POD_MEGABYTES }: Load): Promise<void> {
    const server = await startServer(flags, { NODE_EXTRA_CA_CERTS: '' }, [...(cap?.prefix ?? []), node]);
    const clients: FunctionClient[] = [];
    const newClient = () => clients[clients.push(connect(server.address, { tls })) - 1];
    try {
      const outcome = await play({ ...server, newClient });
      const peak = megabytesOf(server.pid, 'VmHWM');
      printRow(name, outcome, `${peak} MB`, `${mostMegabytes} MB`);
      assert(peak <= mostMegabytes, 'it takes too much memory');
      await stopCleanly(server);
    } catch (error) {
      missed.push(`${name}: ${(error as Error).message}`);
    } finally {
      for (const { close } of clients) close();
      await server.stop('SIGKILL');
    }
  }

  try {
    console.log(
      cap ? `\nUnder a cap of ${POD_MEGABYTES} MB.` : '\nWith no cap on memory, which needs root and cgroup v1.',
    );
    printHeader(`Load, on ${name}`, 'Outcome', 'Peak memory', 'Target');
    await inTurn(
      (await loadsOf()).filter(({ name }) => only.test(name)),
      measure,
    );
  } finally {
    cap?.remove();
    rmSync(certificates, { recursive: true });
  }
  return missed;
};
