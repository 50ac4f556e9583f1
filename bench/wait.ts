// Usage: npm run bench:wait -- [CLAIMS]
// What `wait` takes to follow a fleet through an edit, on a real API server. The benchmark writes the reports itself.
// Then what the commands take on larger fleets. With 0 CLAIMS, only that.

import { readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { anyObject } from '../testbed/cluster/cloud.ts';
import { type ControlPlane, startControlPlane } from '../testbed/cluster/control-plane.ts';
import { ignoring, type Kube, type Manifest, pluralOf } from '../testbed/cluster/kube.ts';
import { freePort, Processes } from '../testbed/cluster/processes.ts';
import { until } from '../testbed/cluster/until.ts';
import { CLAIM, type Member, memberNamed, statusOf, XR } from './cli/fleet.ts';
import { measureLargeFleets } from './cli/large.ts';
import { measure, seconds } from './cli/measure.ts';
import { printHeader, printRow } from './server/usage.ts';

const CLAIMS = Number(process.argv[2] ?? 1000);
const AT_ONCE = 20;

const COMPOSITION = { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition' };
const REVISION = { ...COMPOSITION, kind: 'CompositionRevision' };

async function define(kube: Kube, type: Manifest, scope: string, categories: string[] = []): Promise<void> {
  const [group, name] = type.apiVersion.split('/');
  const names = { kind: type.kind, plural: pluralOf(type.kind), categories };
  const schema = { openAPIV3Schema: anyObject() };
  await kube.apply({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${names.plural}.${group}` },
    spec: {
      group,
      scope,
      names,
      versions: [{ name, served: true, storage: true, subresources: { status: {} }, schema }],
    },
  });
  await until(type.kind, () => kube.list(type).catch(ignoring(404, 429)));
}

async function inBatches<T, R>(items: T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (let at = 0; at < items.length; at += AT_ONCE) {
    results.push(...(await Promise.all(items.slice(at, at + AT_ONCE).map(work))));
  }
  return results;
}

async function createFleet(kube: Kube): Promise<Member[]> {
  await define(kube, CLAIM, 'Namespaced', ['claim']);
  await define(kube, XR, 'Cluster', ['composite']);
  for (const type of [COMPOSITION, REVISION]) await define(kube, type, 'Cluster');
  const spec = { compositeTypeRef: XR };
  const labels = { 'crossplane.io/composition-name': 'databases' };
  await kube.apply({ ...COMPOSITION, metadata: { name: 'databases' }, spec });
  await kube.apply({ ...REVISION, metadata: { name: 'databases-1', labels }, spec: { ...spec, revision: 1 } });
  const members = Array.from({ length: CLAIMS }, (_, index) => memberNamed(`db-${index}`));
  return inBatches(members, async ({ claim, xr }) => ({ claim: await kube.apply(claim), xr: await kube.apply(xr) }));
}

async function report(kube: Kube, member: Member, phase: string): Promise<void> {
  for (const object of [member.xr, member.claim])
    await kube.patch(object, { status: statusOf(member, phase) }, 'status');
}

/** Runs `wait` through a relay that counts its connections. Once it has seen every object, `finish` lets it end. */
async function measureWait(plane: ControlPlane, directory: string, args: string[], finish: () => Promise<unknown>) {
  const [port, serverPort] = [await freePort(), new URL(plane.kube.server).port];
  let connections = 0;
  const relay = createServer((socket) => {
    connections++;
    pipeline(socket, connect(Number(serverPort), '127.0.0.1'), socket, () => {});
  }).listen(port, '127.0.0.1');
  const kubeconfig = join(directory, 'relayed.kubeconfig');
  writeFileSync(kubeconfig, readFileSync(plane.kubeconfig, 'utf8').replace(`:${serverPort}`, `:${port}`));

  const usage = await measure(['wait', ...args], kubeconfig, finish);
  relay.close();
  return { ...usage, connections };
}

async function measureEdits(processes: Processes): Promise<void> {
  const plane = await startControlPlane(processes);
  const { kube } = plane;
  const fleet = await createFleet(kube);
  const reportAll = (members: Member[], phase: string) => inBatches(members, (one) => report(kube, one, phase));
  printHeader('`wait`', 'Claims', 'Connections', 'Peak memory', 'Against one Claim', 'CPU');
  let one: number | undefined;
  for (const [line, members] of [
    ['database/db-0', fleet.slice(0, 1)],
    ['database -l team=shop', fleet],
    ['composition/databases', fleet],
    ['database -l team=shop --for=delete', fleet],
  ] as const) {
    await reportAll(members, 'Progressing');
    const finish = line.endsWith('delete')
      ? () => inBatches(members, ({ claim, xr }) => Promise.all([kube.delete(claim), kube.delete(xr)]))
      : () => reportAll(members, 'Applied');
    const { connections, megabytes, cpuMs } = await measureWait(plane, processes.directory, line.split(' '), finish);
    one ??= megabytes;
    const ratio = `${(megabytes / one).toFixed(1)}×`;
    printRow(`\`${line}\``, members.length, connections, `${megabytes} MB`, ratio, seconds(cpuMs));
  }
  kube.close();
}

const processes = new Processes();
try {
  if (CLAIMS > 0) await measureEdits(processes);
  await measureLargeFleets(processes.directory);
} finally {
  await processes.stop();
}
