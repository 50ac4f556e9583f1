// Follows docs/install.md from top to bottom, so each test starts where the one before it ended.

import { readFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { identityIn, NAMESPACE } from '../../../testbed/cluster/certificates.ts';
import { earlyVerdicts } from '../../../testbed/cluster/early-verdicts.ts';
import { Api, conditionOf, databaseTemplate, revisionOf, templateStep, until } from '../../../testbed/cluster/index.ts';
import { read } from '../monitoring/files.ts';
import { isRoot, metricsOf } from '../package/container.ts';
import { clientsOf, isServed } from './clients.ts';
import { section } from './manual.ts';
import { startPackages } from './packages.ts';
import { Site } from './site.ts';

const NAME = 'function-feedback';
const CONFIGURATION = 'registry.example.org/platform/databases:v1.0.0';
const TOO_NEW = 'registry.example.org/future/function-feedback:v9.0.0';

const install = section('Install the Function');
const production = section('Set replicas and resources');
const dependency = section("Install it as a Configuration's dependency");
const upgrade = section('Upgrade');
const rollback = section('Roll back');
const compose = templateStep(databaseTemplate());

const packageOf = (kind, name, reference) => ({
  apiVersion: 'pkg.crossplane.io/v1',
  kind,
  metadata: { name },
  spec: { package: reference },
});

const runs =
  (reference) =>
  ({ pod }) =>
    pod.spec.containers[0].image.endsWith(reference.slice(reference.indexOf('/')));

async function callsOf({ pid }) {
  const text = await metricsOf(pid);
  return Number(/^function_feedback_calls_total\{outcome="Answered"\} (\d+)/m.exec(text)?.[1] ?? 0);
}

let packages;

beforeAll(async () => {
  if (!isRoot) return;
  const reachesOut = Object.values(networkInterfaces()).some((addresses) =>
    addresses.some(({ internal }) => !internal),
  );
  if (reachesOut) throw new Error('This test needs a network of its own. Run: npm run test:e2e -- install');
  packages = await startPackages();
  await packages.release(install.package);
  await packages.release(upgrade.package);
  await packages.pushBare(CONFIGURATION, dependency.yaml[0]);
  await packages.pushBare(TOO_NEW, readFileSync('crossplane.yaml', 'utf8').replace('">=v1.', '">=v9.'));
});
afterAll(() => packages?.stop());

// Side by side, because much of the time goes to waiting for core to look up new pods.
describe.skipIf(!isRoot).concurrent.each(['v1', 'v2'])('the package manager of Crossplane %s', (version) => {
  describe('as docs/install.md says', { concurrent: false }, () => {
    let site;
    let api;
    let claim;
    let anotherFunction;

    beforeAll(async () => {
      site = await Site.start(version, packages);
    });
    afterAll(() => site?.stop());

    let hasFailed = false;
    beforeEach(({ skip, onTestFailed }) => {
      skip(hasFailed, 'an earlier step failed');
      onTestFailed(() => {
        hasFailed = true;
        console.error(site.cluster.processes.logs());
      });
    });

    /** Makes an edit, and does something while the cloud works on it. */
    async function editAround(size, meanwhile = async () => {}) {
      const release = claim.external().hold();
      const edit = await claim.edit({ spec: { size } });
      await until('the cloud to start the update', () => claim.external().pending);
      await claim.phase('Progressing', edit);
      await meanwhile();
      await claim.quiet();
      expect(claim.feedback.phase).toBe('Progressing');
      release();
      const { object } = await claim.applied(edit);
      expect(object.status.feedback).toMatchObject({ phase: 'Applied', applied: { evidence: 'Confirmed' } });
      expect(earlyVerdicts(claim)).toEqual([]);
      return edit;
    }

    /** Runs the section's commands during an edit, which must end as applied and leave the other resource alone. */
    async function switchDuringEdit({ commands, package: reference }, size) {
      const edit = await editAround(size, async () => {
        await site.shell(commands);
        const pods = site.kubelet.running;
        expect(pods.map(runs(reference)), 'once the commands have ended').toContain(true);
        await site.pods(NAME, 2, runs(reference));
        await calledOn(pods, 1);
        for (const { name } of pods) expect(site.cluster.processes.log(name)).toContain(reference.split(':v')[1]);
      });
      const written = claim.allWrites.filter(
        ({ object, revision }) => object.kind === 'Instance' && revision > revisionOf(edit),
      );
      expect(new Set(written.map(({ object }) => object.metadata.uid))).toEqual(
        new Set([claim.composed().metadata.uid]),
      );
    }

    /** Wakes the XR until core has called this many of the pods. */
    const calledOn = (pods, count) =>
      until(`calls on ${count} pods`, async () => {
        await site.cluster.kube.patch(claim.composed(), { metadata: { annotations: { woken: String(Date.now()) } } });
        return (await Promise.all(pods.map(callsOf))).filter(Boolean).length >= count;
      });

    test('installs the function, and a Claim edit goes from Progressing to Applied through it', async () => {
      site.save('function.yaml', install.yaml[0]);
      await site.shell(install.commands);
      const [pod] = await site.pods(NAME, 1);
      expect(readFileSync(`/proc/${pod.pid}/status`, 'utf8')).toMatch(/^Uid:(\s+2000){4}$/m);

      const pipeline = [compose, ...section('Add the step').objects];
      api = await Api.define(site.cluster, { kind: 'Database', scope: 'Claim', pipeline });
      claim = await api.create('orders');
      await claim.settled();
      await editAround('large');
      expect(await callsOf(pod)).toBeGreaterThan(0);
    });

    test('makes a pod that the PodMonitor of examples/monitoring scrapes', async () => {
      const { metadata, spec } = read('pod-monitor.yaml');
      const [{ pod }] = await site.pods(NAME, 1);
      expect(pod.metadata).toMatchObject({ namespace: metadata.namespace, labels: spec.selector.matchLabels });
      const port = pod.spec.containers[0].ports.find(({ name }) => name === spec.podMetricsEndpoints[0].port);
      expect(port?.containerPort).toBe(8080);
    });

    test('runs two replicas with requests on a read-only root, and core calls both', async () => {
      site.save('function.yaml', production.yaml[0]);
      await site.shell(install.commands);
      const pods = await site.pods(NAME, 2, ({ pod }) => pod.spec.containers[0].resources.requests?.memory === '256Mi');
      for (const { pid } of pods) expect(readFileSync(`/proc/${pid}/mounts`, 'utf8')).toMatch(/^\S+ \/ \S+ ro\b/m);
      await calledOn(pods, 2);
    });

    test('upgrades during an edit', () => switchDuringEdit(upgrade, 'huge'));

    test('rolls back during an edit', () => switchDuringEdit(rollback, 'medium'));

    test('refuses the package if it asks for a newer Crossplane', async () => {
      const { kube } = site.cluster;
      const future = await kube.apply(packageOf('Function', 'future', TOO_NEW));
      await until('the refusal', async () =>
        /incompatible Crossplane version/.test(conditionOf(await kube.get(future), 'Healthy')?.message),
      );
      await kube.delete(future);
    });

    test('removes the function, and leaves the resources and the last conditions', async () => {
      const { kube } = site.cluster;
      const { uid } = claim.composed().metadata;
      anotherFunction = await identityIn(kube, `${NAME}-tls-server`);
      await api.compose(api.name, [compose]);
      const traces = () => JSON.stringify([claim.composite.status.feedback, claim.composed().metadata.annotations]);
      await until('the status and annotations to go', () => !/phase|feedback\.fn/.test(traces()));
      await site.shell(section('Remove').commands);
      await site.pods(NAME, 0);
      expect(site.kubelet.exitCodes).toEqual(site.kubelet.exitCodes.map(() => 0));
      const services = { apiVersion: 'v1', kind: 'Service', metadata: { namespace: NAMESPACE } };
      await until('the Service to go', async () => (await kube.list(services)).length === 0);

      await claim.edit({ spec: { size: 'small' } });
      await until('Crossplane to go on without it', () => claim.external().values.size === 'small');
      expect(claim.composed().metadata.uid).toBe(uid);
      expect(conditionOf(claim.composite, 'Applied')?.status).toBe('True');
    });

    test("installs it as a Configuration's dependency, under the name of its path", async () => {
      const step = dependency.objects.at(-1);
      await site.cluster.kube.apply(packageOf('Configuration', 'databases', CONFIGURATION));
      await site.shell('kubectl wait configuration/databases --for=condition=Healthy --timeout=3m');
      await site.pods(step.functionRef.name, 1);
      await api.compose(api.name, [compose, step]);
      await claim.settled();
      await editAround('large');
    });

    test('serves core and no stranger', async () => {
      const [{ address, pid }] = await site.pods(dependency.objects.at(-1).functionRef.name, 1);
      const clients = { ...(await clientsOf(site.cluster)), anonymous: {}, anotherFunction };
      const served = [];
      for (const [name, client] of Object.entries(clients)) if (await isServed(address, client)) served.push(name);
      expect(served).toEqual(['core', 'renewed']);
      expect(await metricsOf(pid)).toMatch(/^function_feedback_refused_clients_total 5$/m);
    });
  });
});
