import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { anyObject } from '../../../testbed/cluster/cloud.ts';
import { Api, Subject, sleep, startCluster, UNLIMITED_BREAKER, until } from '../../../testbed/cluster/index.ts';
import { tool } from '../../../testbed/tools/index.ts';
import { cli, inProject, launch } from './commands.ts';
import { RECORDINGS, recorded, STAGES } from './recorded.ts';

const [helm, kubectl] = [await tool('helm'), await tool('kubectl')];
let cluster;
let apps;
let databases;

beforeAll(async () => {
  cluster = await startCluster({ version: 'v2', flags: [UNLIMITED_BREAKER] });
  apps = await Api.define(cluster, { kind: 'App', scope: 'Namespaced' });
  databases = await Api.define(cluster, { kind: 'Database', scope: 'Claim' });
});
afterAll(() => cluster?.stop());

const admin = (...command) => launch(command, cluster.kubeconfig);

function waitScript(args, seconds) {
  const env = { PATH: `${dirname(kubectl)}${delimiter}${process.env.PATH}`, TIMEOUT: String(seconds) };
  return launch([inProject('examples/gitops/kubectl-wait.sh'), ...args], cluster.kubeconfig, { env });
}

/** Whether a command was still running while the cloud's work was held, and how it ended afterwards. */
async function acrossHeldCloud(external, start) {
  const release = external.hold();
  const command = await start();
  await until('the cloud to start work', () => external.pending);
  await sleep(6000);
  const held = command.isRunning();
  release();
  return { held, ...(await command.done), size: external.values?.size };
}

test.concurrent.for(['app', 'database'])(
  "Helm 4's --wait holds an upgrade until the %s is applied",
  async (kind, { expect }) => {
    const [api, name] = [kind === 'app' ? apps : databases, `helm-${kind}`];
    const chart = join(dirname(cluster.kubeconfig), name);
    mkdirSync(join(chart, 'templates'), { recursive: true });
    writeFileSync(join(chart, 'Chart.yaml'), 'apiVersion: v2\nname: web\nversion: 1.0.0\n');
    const manifest = api.manifest(name, { size: '{{ .Values.size }}' });
    writeFileSync(join(chart, 'templates', 'app.yaml'), JSON.stringify(manifest));
    const upgrade = (size) => admin(helm, 'upgrade', name, chart, `--set=size=${size}`, '--wait', '--timeout=90s');

    expect((await admin(helm, 'version', '--short').done).output).toMatch(/^v4/);
    // Helm takes an object with no status as ready, so the docs have `wait` follow an install.
    const installed = await acrossHeldCloud(cluster.cloud.resource(name), async () => {
      await admin(helm, 'install', name, chart, '--set=size=small').done;
      const { output: stdin } = await admin(helm, 'get', 'manifest', name).done;
      return cli(['wait', '-f', '-', '--timeout=90s'], cluster.kubeconfig, { stdin });
    });
    expect(installed).toMatchObject({ held: true, code: 0, size: 'small' });
    const app = new Subject(api, await cluster.kube.get(manifest));
    await app.settled();
    expect(await acrossHeldCloud(app.external(), () => upgrade('large'))).toMatchObject({
      held: true,
      code: 0,
      size: 'large',
    });
  },
);

test.concurrent('kubectl wait for the applied generation holds for an edit of an XR', async ({ expect }) => {
  const app = await apps.create('edited');
  await app.settled();
  const result = await acrossHeldCloud(app.external(), async () => {
    await app.edit({ spec: { size: 'large' } });
    const { output: generation } = await admin(kubectl, 'get', 'app/edited', '-o=jsonpath={.metadata.generation}').done;
    const applied = `--for=jsonpath={.status.feedback.applied.compositeGeneration}=${generation}`;
    return admin(kubectl, 'wait', 'app/edited', applied, '--timeout=90s');
  });
  expect(result).toMatchObject({ held: true, code: 0, size: 'large' });
});

test.concurrent('the script holds for a new Claim, whose generation Crossplane raises', async ({ expect }) => {
  const result = await acrossHeldCloud(cluster.cloud.resource('orders'), async () => {
    await databases.create('orders');
    return waitScript(['claim', 'database/orders'], 90);
  });
  expect(result).toMatchObject({ held: true, code: 0, size: 'small' });
});

describe('the script, on recorded statuses', () => {
  const type = { apiVersion: 'test.example.org/v1', kind: 'Recording' };

  beforeAll(async () => {
    const version = { name: 'v1', served: true, storage: true, subresources: { status: {} } };
    await cluster.kube.apply({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: 'recordings.test.example.org' },
      spec: {
        group: 'test.example.org',
        scope: 'Cluster',
        names: { kind: 'Recording', plural: 'recordings' },
        versions: [{ ...version, schema: { openAPIV3Schema: anyObject() } }],
      },
    });
    await admin(kubectl, 'wait', 'crd/recordings.test.example.org', '--for=condition=Established').done;
  });

  /** A generation cannot be set, so the object is edited until it has the recorded one. */
  async function replay(name, { metadata, status }) {
    const object = { ...type, metadata: { name } };
    for (let edit = 1; edit <= metadata.generation; edit++) await cluster.kube.apply({ ...object, spec: { edit } });
    await cluster.kube.patch(object, { status }, 'status');
  }

  const cases = RECORDINGS.flatMap((recording) => STAGES.map((stage) => [recording, stage]));
  test.concurrent.for(cases)('%s, %s', async ([recording, stage], { expect }) => {
    const name = `${recording}-${stage}`;
    await replay(name, recorded(recording, stage));
    const role = recording.endsWith('xr') ? 'composite' : 'claim';
    // Only a wait that is meant to fail gets no time: on a busy machine, one try may not be enough.
    const result = await waitScript([role, `recording/${name}`], stage === 'applied' ? 60 : 0).done;
    const expected = stage === 'applied' ? { code: 0 } : { code: 1, output: expect.stringContaining('timed out') };
    expect(result).toMatchObject(expected);
  });

  test.concurrent('a label is on its way, under the applied generation', async ({ expect }) => {
    const object = recorded('v2-claim', 'applied');
    object.status.feedback.phase = 'Progressing';
    await replay('labelled', object);
    expect((await waitScript(['claim', 'recording/labelled'], 5).done).code).toBe(1);
  });
});
