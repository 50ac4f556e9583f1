import { afterAll, beforeAll, describe, test } from 'vitest';
import {
  Api,
  databasePipeline,
  databaseTemplate,
  feedbackStep,
  GROUP,
  IMPOSSIBLE,
  MAX_STORAGE,
  REFUSAL,
  sleep,
  startCluster,
  templateStep,
  UNLIMITED_BREAKER,
} from '../../../testbed/cluster/index.ts';
import { tool } from '../../../testbed/tools/index.ts';
import { cli, launch } from './commands.ts';

describe.each(['v1', 'v2'])('on Crossplane %s, for a user who may only read Claims in one namespace', (version) => {
  let cluster;
  let api;
  let undeclared;

  beforeAll(async () => {
    cluster = await startCluster({ version, flags: version === 'v2' ? [UNLIMITED_BREAKER] : [] });
    api = await Api.define(cluster, { kind: 'Database', scope: 'Claim', shortNames: ['db'] });
    undeclared = await Api.define(cluster, { kind: 'Cache', scope: 'Claim', status: {} });
    const rule = { apiGroups: [GROUP], resources: ['databases', 'caches'], verbs: ['get', 'list', 'watch'] };
    await cluster.grant([rule], 'default');
  });
  afterAll(() => cluster?.stop());

  const tenant = (...args) => cli([...args, '-n', 'default'], cluster.tenantKubeconfig);
  const wait = (...args) => tenant('wait', '--timeout=90s', ...args);

  async function settled(name) {
    const claim = await api.create(name);
    await claim.settled();
    return claim;
  }

  /** Holds the cloud's work while the waits run, and tells whether any gave up on it early. */
  async function acrossHeldCloud(external, release, waits) {
    for (const one of waits) await one.says('Progressing');
    await sleep(3000);
    const early = waits.filter((one) => !one.isRunning()).length;
    release();
    const results = await Promise.all(waits.map(({ done }) => done));
    const changedAt = external.timeline.findLast(({ updating }) => !updating).time;
    return { early, results: results.map(({ endedAt, ...rest }) => ({ ...rest, afterCloud: endedAt > changedAt })) };
  }

  const allAfterTheCloud = (count) => ({ early: 0, results: Array(count).fill({ code: 0, afterCloud: true }) });

  test.concurrent('a new Claim is waited for until it exists in the cloud', async ({ expect }) => {
    const external = cluster.cloud.resource('fresh');
    const release = external.hold();
    await api.create('fresh');
    const stdin = JSON.stringify(api.manifest('fresh'));
    const fromFile = cli(['wait', '-f', '-', '--timeout=90s', '--fail-after=0'], cluster.tenantKubeconfig, { stdin });
    expect(await acrossHeldCloud(external, release, [fromFile])).toMatchObject(allAfterTheCloud(1));
  });

  test.concurrent.for([['client-side'], ['server-side', '--server-side']])(
    'a file that drops a field is waited for until %s apply has removed it',
    async ([name, ...flags], { expect }) => {
      const kubectl = await tool('kubectl');
      const apply = (stdin) => launch([kubectl, 'apply', '-f', '-', ...flags], cluster.kubeconfig, { stdin }).done;
      const waitFor = (stdin, timeout) =>
        cli(['wait', '-f', '-', `--timeout=${timeout}`], cluster.tenantKubeconfig, { stdin }).done;
      const [before, after] = [{ replicas: 1 }, {}].map((spec) => JSON.stringify(api.manifest(name, spec)));
      await apply(before);
      expect(await waitFor(before, '90s')).toMatchObject({ code: 0 });
      expect(await waitFor(after, '0')).toMatchObject({
        code: 2,
        output: expect.stringContaining('spec.replicas is still set'),
      });
      await apply(after);
      expect(await waitFor(after, '90s')).toMatchObject({ code: 0 });
    },
  );

  test.concurrent('every way to name an edit exits after the cloud has changed, never before', async ({ expect }) => {
    const claim = await settled('orders');
    const release = claim.external().hold();
    const { metadata } = await claim.edit({ spec: { size: 'large' } });
    const waits = [
      wait('db/orders'),
      wait('db/orders', `--generation=${metadata.generation}`),
      wait('db/orders', `--resource-version=${metadata.resourceVersion}`),
      cli(['wait', `xdatabase/${claim.composite.metadata.name}`, '--timeout=90s'], cluster.kubeconfig),
    ];
    await waits[0].says('atProvider');
    const { output } = await tenant('explain', 'db/orders').done;
    expect(await acrossHeldCloud(claim.external(), release, waits)).toMatchObject(allAfterTheCloud(4));
    expect(claim.external().values.size).toBe('large');
    expect(output).toMatch(/Claim Database default\/orders {2}Progressing.*XR XDatabase.*… instance.*✓ replica-0/s);
  });

  test.concurrent('explain says what an edit changed, and explain and status name drift', async ({ expect }) => {
    const claim = await settled('drifting');
    await claim.applied(await claim.edit({ spec: { size: 'large' } }));
    await claim.settled();
    const external = claim.external();
    external.hold();
    external.values = { ...external.values, storage: 50 };
    external.wake();
    await claim.condition('Drifted', 'True');
    expect((await tenant('explain', 'db/drifting').done).output).toMatch(
      /changed instance, and left replica-0 alone.*changed \S*size, which took \d+s.*drifted: .* at storage/s,
    );
    expect((await tenant('status', 'db').done).output).toMatch(
      /drifting in default +Applied .*drifted: instance \(storage\)/,
    );
  });

  test.concurrent('an Unverified edit is accepted by the command that wait prints', async ({ expect }) => {
    const observeOnly = databaseTemplate().replace('spec:', 'spec:\n  managementPolicies: [Observe, Create]');
    const claim = await api.create('unverified', { pipeline: [templateStep(observeOnly), feedbackStep()] });
    await claim.settled();
    claim.external().hold();
    await claim.edit({ spec: { size: 'large' } });
    const { code, output } = await wait('db/unverified').done;
    expect({ code, output }).toMatchObject({ code: 3 });
    const [, words] = /^ +kubectl (annotate .*)$/m.exec(output);
    await launch([await tool('kubectl'), ...words.split(' ')], cluster.kubeconfig).done;
    expect(await wait('db/unverified').done).toMatchObject({
      code: 0,
      output: expect.stringContaining('a person has accepted'),
    });
  });

  test.concurrent('a refusal by the cloud is exit 1, and its fix exit 0', async ({ expect }) => {
    const claim = await settled('refused');
    await claim.edit({ spec: { size: IMPOSSIBLE } });
    const failure = await wait('db/refused', '--fail-after=1s').done;
    expect(failure).toMatchObject({ code: 1, output: expect.stringContaining(REFUSAL) });
    await claim.edit({ spec: { size: 'medium' } });
    expect(await wait('db/refused').done).toMatchObject({ code: 0 });
    expect(claim.external().values.size).toBe('medium');
  });

  test.concurrent('a resource that the API server rejects is exit 1', async ({ expect }) => {
    const claim = await settled('rejected');
    await claim.edit({ spec: { storage: MAX_STORAGE + 1 } });
    expect(await wait('db/rejected', '--fail-after=1s').done).toMatchObject({
      code: 1,
      output: expect.stringContaining('instance'),
    });
  });

  test.concurrent('a label-only edit is waited for, and a no-op write is not', async ({ expect }) => {
    const claim = await settled('labelled');
    const { metadata } = await claim.edit({ metadata: { labels: { team: 'shop' } } });
    const { code, output } = await wait('claim', '-l', 'team=shop', '-o', 'json').done;
    expect({ code, output }).toMatchObject({ code: 0 });
    const [{ applied }] = JSON.parse(output.slice(output.indexOf('{\n'))).objects;
    expect(Number(applied.claimResourceVersion)).toBeGreaterThanOrEqual(Number(metadata.resourceVersion));

    await claim.settled();
    const noOp = (await claim.edit({ spec: { size: 'small' } })).metadata.resourceVersion;
    claim.external().hold();
    await claim.phase('Progressing', await claim.edit({ spec: { size: 'large' } }));
    expect(await tenant('wait', 'db/labelled', `--resource-version=${noOp}`, '--timeout=0').done).toMatchObject({
      code: 0,
    });
    expect(await tenant('wait', 'db/labelled', '--timeout=0').done).toMatchObject({ code: 2 });
  });

  test.concurrent('a pause is named, and a deletion ends the wait', async ({ expect }) => {
    const claim = await settled('paused');
    await claim.edit({ metadata: { annotations: { 'crossplane.io/paused': 'true' } } });
    const waiting = wait('db/paused');
    await waiting.says('is paused');
    await cluster.kube.delete(claim.created);
    expect(await waiting.done).toMatchObject({ code: 4, output: expect.stringMatching(/is paused.*deleted/s) });
  });

  test.concurrent('a pipeline that fails is told as a frozen status', async ({ expect }) => {
    const claim = await api.create('frozen', { pipeline: databasePipeline() });
    await claim.settled();
    await api.compose('frozen', databasePipeline({ readyness: 'Health' }));
    await claim.condition('Applied', 'Unknown');
    const result = await wait('db/frozen', '--fail-after=1s').done;
    expect(result).toMatchObject({ code: 1, output: expect.stringContaining('the status is frozen') });
  });

  test.concurrent('an XRD without the field is exit 4', async ({ expect }) => {
    await undeclared.create('sessions');
    const result = await wait('cache/sessions').done;
    expect(result).toMatchObject({ code: 4, output: expect.stringContaining('x-kubernetes-preserve-unknown-fields') });
  });

  test.concurrent('a pipeline without the function is exit 4', async ({ expect }) => {
    await api.create('without', { pipeline: [templateStep(databaseTemplate())] });
    const result = await wait('db/without').done;
    expect(result).toMatchObject({ code: 4, output: expect.stringContaining('not in the pipeline') });
  });
});
