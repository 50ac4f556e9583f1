import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, type FunctionClient } from '../../testbed/grpc/client.ts';
import type { Plain } from '../../testbed/grpc/protobuf.ts';
import { startServer } from '../../testbed/grpc/server.ts';
import { tool } from '../../testbed/tools/index.ts';
import { PEER_INPUT } from './inputs.ts';

export interface Running {
  pid: number;
  address: string;
  client: FunctionClient;
  stop(): Promise<unknown>;
}

export interface Contender {
  name: string;
  /** Sent in place of the workload's Input. */
  input?: Plain;
  start(): Promise<Running>;
}

export const PEER_TOOL = 'function-patch-and-transform';
export const PEER: Contender = { name: PEER_TOOL, input: PEER_INPUT, start: startPeer };

export interface Ours extends Contender {
  node: string;
}

export function oursOn(node: string): Ours {
  const version = execFileSync(node, ['--version'], { encoding: 'utf8' }).trim();
  return { name: `Node ${version.slice(1)}`, node, start: () => startOurs(node) };
}

/** With metrics on, as the Go function has them. */
export async function startOurs(node?: string): Promise<Running> {
  // With extra certificates, which a pod has no use for, Node reads its whole store before it starts.
  const { pid, address, stop } = await startServer(
    ['--metrics-address=127.0.0.1:0'],
    { NODE_EXTRA_CA_CERTS: '' },
    node,
  );
  const client = connect(address);
  return { pid, address, client, stop: () => Promise.resolve(client.close()).then(() => stop()) };
}

/** Starts a server for this one job. */
export async function withFresh<T>({ start }: Contender, job: (server: Running) => Promise<T>): Promise<T> {
  const server = await start();
  return job(server).finally(server.stop);
}

async function startPeer(): Promise<Running> {
  const address = await freeAddress();
  const flags = ['--insecure', `--address=${address}`, '--max-recv-message-size=64'];
  const child = spawn(await tool(PEER_TOOL), flags, { stdio: 'ignore' });
  const exited = once(child, 'exit');
  process.once('exit', () => child.kill());
  while (child.exitCode === null) {
    await sleep(100);
    const client = connect(address);
    const stop = () => {
      client.close();
      child.kill();
      return exited;
    };
    const UNAVAILABLE = 14;
    const listening = await client.run({}).then(Boolean, (error) => error.code !== UNAVAILABLE);
    if (listening) return { pid: child.pid as number, address, client, stop };
    client.close();
  }
  throw new Error(`${PEER_TOOL} exited with code ${child.exitCode}`);
}

async function freeAddress(): Promise<string> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return `127.0.0.1:${port}`;
}
