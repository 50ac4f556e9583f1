// Stands in for a cluster's pod network and DNS, on loopback alone.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import type { Manifest } from '../../../testbed/cluster/index.ts';
import { inNetworkOf } from '../package/container.ts';

export const GRPC_PORT = 9443;

const RELAY = `
const pod = net.connect(${GRPC_PORT}, '127.0.0.1').on('error', () => {}).on('close', () => process.exit());
process.stdin.pipe(pod).pipe(process.stdout);`;

let pods = 0;

/** Gives a container an address in our network, which leads to its gRPC port. */
export async function attach(pid: number) {
  const address = `127.0.1.${++pods}`;
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    spawn('nsenter', inNetworkOf(pid, process.execPath, '--eval', RELAY), { stdio: [socket, socket, 'ignore'] });
    socket.destroy();
  });
  await once(server.listen(GRPC_PORT, address), 'listening');
  return { address, detach: () => server.close() };
}

/** The lines of /etc/hosts for headless Services: a Service's name gives the address of each Pod that it selects. */
export function hostsOf(services: Manifest[], running: { pod: Manifest; address: string }[]): string {
  const lines = services.flatMap(({ metadata, spec }) =>
    running
      .filter(({ pod }) => Object.entries(spec.selector).every(([key, value]) => pod.metadata.labels[key] === value))
      .map(({ address }) => `${address} ${metadata.name}.${metadata.namespace}\n`),
  );
  return ['127.0.0.1 localhost\n', ...lines].join('');
}
