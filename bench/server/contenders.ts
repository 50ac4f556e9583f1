import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, type FunctionClient } from '../../testbed/grpc/client.ts';
import type { Plain } from '../../testbed/grpc/protobuf.ts';
import { startServer } from '../../testbed/grpc/server.ts';
import { tool } from '../../testbed/tools/index.ts';

export interface Running {
  pid: number;
  client: FunctionClient;
  stop(): Promise<unknown>;
}

/** Each Go function copies one field of one resource to the XR's status. */
export const PEER_INPUTS = {
  'function-patch-and-transform': {
    apiVersion: 'pt.fn.crossplane.io/v1beta1',
    kind: 'Resources',
    resources: [
      {
        name: 'subnet-0',
        patches: [{ type: 'ToCompositeFieldPath', fromFieldPath: 'status.atProvider.arn', toFieldPath: 'status.arn' }],
      },
    ],
  },
  'function-go-templating': {
    apiVersion: 'gotemplating.fn.crossplane.io/v1beta1',
    kind: 'GoTemplate',
    source: 'Inline',
    inline: {
      template: [
        'apiVersion: {{ .observed.composite.resource.apiVersion }}',
        'kind: {{ .observed.composite.resource.kind }}',
        'status:',
        '  arn: {{ (index .observed.resources "subnet-0").resource.status.atProvider.arn }}',
      ].join('\n'),
    },
  },
} satisfies Record<string, Plain>;

export type Peer = keyof typeof PEER_INPUTS;
export const PEERS = Object.keys(PEER_INPUTS) as Peer[];

/** With metrics on, as the Go functions have them. */
export async function startOurs(): Promise<Running> {
  const server = await startServer(['--metrics-address=127.0.0.1:0']);
  const client = connect(server.address);
  return { pid: server.pid, client, stop: () => Promise.resolve(client.close()).then(() => server.stop()) };
}

export async function startPeer(name: Peer): Promise<Running> {
  const address = await freeAddress();
  const flags = ['--insecure', `--address=${address}`, '--max-recv-message-size=64'];
  const child = spawn(await tool(name), flags, { stdio: 'ignore' });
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
    if (listening) return { pid: child.pid as number, client, stop };
    client.close();
  }
  throw new Error(`${name} exited with code ${child.exitCode}`);
}

async function freeAddress(): Promise<string> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return `127.0.0.1:${port}`;
}
