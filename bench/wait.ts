// Usage: npm run bench:wait -- [CLAIMS]
// What `wait` takes to follow a fleet through an edit, on a real API server. The benchmark writes the reports itself.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { intentDigestOf } from '../src/api/intent.ts';
import { anyObject } from '../testbed/cluster/cloud.ts';
import { type ControlPlane, startControlPlane } from '../testbed/cluster/control-plane.ts';
import { ignoring, type Kube, type Manifest, pluralOf } from '../testbed/cluster/kube.ts';
import { freePort, Processes } from '../testbed/cluster/processes.ts';
import { until } from '../testbed/cluster/until.ts';
import { cpuMsOf, megabytesOf, printHeader, printRow } from './server/usage.ts';

const CLAIMS = Number(process.argv[2] ?? 1000);
const RESOURCES = 10;
const AT_ONCE = 20;

const CLAIM = { apiVersion: 'example.org/v1', kind: 'Database' };
const XR = { ...CLAIM, kind: 'XDatabase' };
const COMPOSITION = { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition' };
const REVISION = { ...COMPOSITION, kind: 'CompositionRevision' };

interface Member {
  claim: Manifest;
  xr: Manifest;
}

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
  const shared = { compositionRef: { name: 'databases' }, compositionRevisionRef: { name: 'databases-1' } };
  const names = Array.from({ length: CLAIMS }, (_, index) => `db-${index}`);
  return inBatches(names, async (name) => {
    const place = { name, namespace: 'default' };
    const metadata = { ...place, labels: { team: 'shop' } };
    return {
      claim: await kube.apply({ ...CLAIM, metadata, spec: { ...shared, resourceRef: { ...XR, name } } }),
      xr: await kube.apply({ ...XR, metadata: { name }, spec: { ...shared, claimRef: { ...CLAIM, ...place } } }),
    };
  });
}

async function report(kube: Kube, { claim, xr }: Member, phase: string): Promise<void> {
  const edit = { intentDigest: intentDigestOf(claim), claimGeneration: 1, compositeGeneration: 1 };
  const resources = Array.from({ length: RESOURCES }, (_, index) => ({
    name: `subnet-${index}`,
    ref: { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'default', name: `${xr.metadata.name}-subnet-${index}` },
    ...{ phase, reason: phase, evidence: 'Acknowledged', healthy: 'True' },
    message: 'atProvider.cidrBlock does not show the new value yet',
    lastTransitionTime: xr.metadata.creationTimestamp,
  }));
  const status = { feedback: { phase, observed: edit, applied: phase === 'Applied' ? edit : null, resources } };
  for (const object of [xr, claim]) await kube.patch(object, { status }, 'status');
}

/** Runs `wait` through a relay that counts its connections. Once it has seen every object, `finish` lets it end. */
async function measure(plane: ControlPlane, directory: string, args: string[], finish: () => Promise<unknown>) {
  const [port, serverPort] = [await freePort(), new URL(plane.kube.server).port];
  let connections = 0;
  const relay = createServer((socket) => {
    connections++;
    pipeline(socket, connect(Number(serverPort), '127.0.0.1'), socket, () => {});
  }).listen(port, '127.0.0.1');
  const kubeconfig = join(directory, 'relayed.kubeconfig');
  writeFileSync(kubeconfig, readFileSync(plane.kubeconfig, 'utf8').replace(`:${serverPort}`, `:${port}`));

  const command = ['dist/main.js', 'wait', ...args, '--kubeconfig', kubeconfig];
  const child = spawn(process.execPath, command, { env: {}, stdio: ['ignore', 'pipe', 'inherit'] });
  const usage = { megabytes: 0, cpuMs: 0 };
  const sampler = setInterval(() => {
    usage.megabytes = megabytesOf(child.pid as number, 'VmHWM') || usage.megabytes;
    usage.cpuMs = cpuMsOf(child.pid as number);
  }, 10);
  const exit = once(child, 'exit').finally(() => clearInterval(sampler));
  await Promise.race([once(child.stdout, 'data'), exit]);
  child.stdout.resume();
  await finish();
  const [code] = await exit;
  relay.close();
  if (code !== 0) throw new Error(`wait ${args.join(' ')} ended with ${code}.`);
  return { ...usage, connections };
}

const processes = new Processes();
try {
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
    const { connections, megabytes, cpuMs } = await measure(plane, processes.directory, line.split(' '), finish);
    one ??= megabytes;
    const ratio = `${(megabytes / one).toFixed(1)}×`;
    printRow(`\`${line}\``, members.length, connections, `${megabytes} MB`, ratio, `${(cpuMs / 1000).toFixed(1)} s`);
  }
  kube.close();
} finally {
  await processes.stop();
}
