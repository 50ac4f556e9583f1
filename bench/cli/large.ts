// Fleets that a real API server would take many minutes to be filled with. A stand-in on loopback serves them.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { serveOnLoopback } from '../../test/providers/harness/serve.ts';
import type { Manifest } from '../../testbed/cluster/kube.ts';
import { printHeader, printRow } from '../server/usage.ts';
import { CLAIM, type Member, memberNamed, statusOf } from './fleet.ts';
import { measure, seconds } from './measure.ts';

const DISCOVERY: Manifest = {
  '/api/v1': { resources: [] },
  '/apis': { groups: [{ versions: [{ groupVersion: CLAIM.apiVersion }] }] },
  '/apis/example.org/v1': {
    resources: [
      { name: 'databases', kind: 'Database', namespaced: true, categories: ['claim'] },
      { name: 'xdatabases', kind: 'XDatabase', categories: ['composite'] },
    ],
  },
};

/** As an API server returns it: `managedFields` is about as large as the rest. */
function stored(index: number, half: keyof Member): Manifest {
  const member = memberNamed(`db-${index}`);
  const fieldsV1 = Object.fromEntries(Array.from({ length: 150 }, (_, field) => [`f:someField${field}`, {}]));
  const metadata = { ...member[half].metadata, uid: `${half}-${index}`, generation: 1, managedFields: [{ fieldsV1 }] };
  return { ...member[half], metadata, status: statusOf(member, index % 100 === 0 ? 'Failed' : 'Applied') };
}

function answer({ pathname, searchParams }: URL, size: number): Manifest | undefined {
  const [, isXr, name] = /\/(x?)databases(?:\/db-(\d+))?$/.exec(pathname) ?? [];
  if (isXr === undefined) return DISCOVERY[pathname];
  const half = isXr ? 'xr' : 'claim';
  if (name) return stored(Number(name), half);
  const from = Number(searchParams.get('continue'));
  const to = Math.min(size, from + Number(searchParams.get('limit')));
  const items = Array.from({ length: to - from }, (_, index) => stored(from + index, half));
  const isWhole = !searchParams.get('labelSelector')?.includes('crossplane.io');
  // A search asks for the metadata alone.
  return {
    metadata: { continue: to < size ? `${to}` : undefined },
    items: items.map((item) => (isWhole ? item : { metadata: item.metadata })),
  };
}

export async function measureLargeFleets(directory: string): Promise<void> {
  let [size, throttleEvery, requests] = [0, 0, 0];
  const server = await serveOnLoopback((request, response) => {
    if (++requests % throttleEvery === 0) return void response.writeHead(429, { 'retry-after': 2 }).end();
    const body = answer(new URL(`${request.url}`, server.url), size);
    response.writeHead(body ? 200 : 404).end(JSON.stringify(body));
  });
  const [kubeconfig, gone] = [join(directory, 'large.kubeconfig'), join(directory, 'gone.yaml')];
  const [clusters, contexts] = [
    [{ name: 'a', cluster: { server: server.url } }],
    [{ name: 'a', context: { cluster: 'a' } }],
  ];
  writeFileSync(kubeconfig, stringify({ clusters, contexts, 'current-context': 'a' }));

  printHeader('Command', 'Claims', 'Requests', 'Peak memory', 'CPU', 'Time');
  for (const [line, claims, every] of [
    ['status -A', 1000, 0],
    ['status -A', 10_000, 0],
    ['explain database -l team=shop', 1000, 0],
    ['explain database -l team=shop', 1000, 200],
    ['wait -f GONE --for=delete', 1000, 0],
    ['wait -f GONE --for=delete', 10_000, 0],
  ] as const) {
    [size, throttleEvery, requests] = [claims, every, 0];
    const files = Array.from({ length: line.includes('GONE') ? claims : 0 }, (_, index) =>
      stringify({ ...CLAIM, metadata: { name: `gone-${index}` } }),
    );
    writeFileSync(gone, files.join('---\n'));
    const { megabytes, cpuMs, wallMs } = await measure(line.replace('GONE', gone).split(' '), kubeconfig);
    const title = `\`${line}\`${every ? `, with a 429 for one request in ${every}` : ''}`;
    printRow(title, claims, requests, `${megabytes} MB`, seconds(cpuMs), seconds(wallMs));
  }
  server.stop();
}
