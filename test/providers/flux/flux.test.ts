import { afterAll, beforeAll, expect, onTestFailed, onTestFinished, test } from 'vitest';
import {
  conditionOf,
  describeWrites,
  IMPOSSIBLE,
  REFUSAL,
  sleep,
  startCluster,
  until,
} from '../../../testbed/cluster/index.ts';
import { cli } from '../../e2e/cli/commands.ts';
import { defineApis } from './application.ts';
import { startFlux } from './flux.ts';

/** Flux looks every five seconds. */
const TWO_LOOKS_MS = 11_000;

let cluster;
let apps;
let teams;

beforeAll(async () => {
  // The circuit breaker is at its defaults.
  cluster = await startCluster({ version: 'v2' });
  ({ apps, teams } = await defineApis(cluster));
});
afterAll(() => cluster?.stop());

const run = (...args) => cli(args, cluster.kubeconfig);
const writesTo = (kind, name) =>
  cluster.history.select((object) => object.kind === kind && object.metadata.name.startsWith(name));

test('Flux is right as an application with a nested XR is created, deployed, refused, mended and removed', async () => {
  const flux = await startFlux(cluster, 'App');
  onTestFinished(flux.stop);
  onTestFailed(() => console.error(describeWrites(cluster.history.writes).join('\n')));
  const database = cluster.cloud.resource('shop');
  const shop = (image, size) => apps.manifest('shop', { image, size });
  const other = teams.manifest('other');

  /** Pushes while the cloud is held. Neither Flux nor `wait -f` may end before it is let go. */
  async function acrossHeldCloud(manifest) {
    const release = database.hold();
    const wait = cli(['wait', '-f', '-'], cluster.kubeconfig, { stdin: JSON.stringify(manifest) });
    await wait.says('the file');
    const commit = await flux.push(manifest, other);
    await until('the cloud to start', () => database.pending);
    await sleep(TWO_LOOKS_MS);
    expect([commit.ready(), wait.isRunning()]).toEqual([undefined, true]);
    release();
    await commit.secondsUntilReady();
    expect(await wait.done).toMatchObject({ code: 0 });
    expect([commit.failed(), database.values.size]).toEqual([undefined, manifest.spec.size]);
  }

  await acrossHeldCloud(shop('shop:1', 'small'));
  await acrossHeldCloud(shop('shop:2', 'large'));

  const refused = await flux.push(shop('shop:2', IMPOSSIBLE), other);
  const failedAfter = await refused.secondsUntilFailed();
  expect(failedAfter).toBeLessThan(90);
  const mend = await flux.push(shop('shop:2', 'medium'), other);
  const mendedAfter = await mend.secondsUntilReady();
  expect(mendedAfter).toBeLessThan(60);
  expect([refused.ready(), mend.failed(), database.values.size]).toEqual([undefined, undefined, 'medium']);
  console.log(`Flux failed ${failedAfter} s after the refused push, and was Ready ${mendedAfter} s after the mend.`);

  // The cloud refuses a second application for a while, and then gives in.
  const cart = cluster.cloud.resource('cart');
  cart.refused = { ...database.values };
  const passing = await flux.push(
    shop('shop:2', 'medium'),
    apps.manifest('cart', { image: 'cart:1', size: 'medium' }),
    other,
  );
  await until('the error to show', () => writesTo('App', 'cart').at(-1)?.object.status?.feedback?.phase === 'Failed');
  await sleep(TWO_LOOKS_MS);
  cart.refused = undefined;
  cart.wake();
  await passing.secondsUntilReady();
  expect([passing.failed(), cart.values.size]).toEqual([undefined, 'medium']);

  const deletion = run('wait', 'app/shop', 'app/cart', '--for=delete');
  await deletion.says('has not been asked for');
  await (await flux.push(other)).secondsUntilReady();
  expect(await deletion.done).toMatchObject({ code: 0 });
  expect(await cluster.kube.list({ apiVersion: 'sim.m.example.org/v1', kind: 'Instance' })).toEqual([]);

  const wasOpen = ({ object }) => conditionOf(object, 'Responsive')?.status === 'False';
  expect(cluster.history.writes.filter(wasOpen).map(({ object }) => object.metadata.name)).toEqual([]);
}, 400_000);

test('status names a paused XR, a refused one, a rejected one and a bad image among 200 that are fine', async () => {
  const create = (api, name, spec) => api.create(name, { spec });
  const fine = await Promise.all(Array.from({ length: 200 }, (_, index) => create(teams, `team-${index}`)));
  const [paused, refused, rejected] = await Promise.all([
    create(teams, 'paused'),
    create(apps, 'refused', { image: 'shop:1', size: IMPOSSIBLE }),
    create(apps, 'rejected', { image: 'shop:1', replicas: -1 }),
    create(apps, 'unpulled', { image: 'shop:bad' }),
  ]);
  await Promise.all([paused, ...fine].map((one) => one.applied()));
  await paused.edit({ metadata: { annotations: { 'crossplane.io/paused': 'true' } }, spec: { size: 'large' } });
  await Promise.all([refused.phase('Failed'), rejected.phase('Failed')]);

  const lines = async () => (await run('status', '-A').done).output.trimEnd().split('\n');
  await expect
    .poll(lines, { timeout: 60_000, interval: 3000 })
    .toEqual([
      expect.stringMatching(`app/refused in default +Failed +for .*${REFUSAL}`),
      expect.stringMatching(/app\/rejected in default +Failed +for .*spec.replicas: Invalid value/),
      expect.stringMatching(`database/refused-.* +Failed +for .*${REFUSAL}`),
      expect.stringMatching(/team\/paused in default +Paused +for .*crossplane.io\/paused/),
      expect.stringMatching(/app\/unpulled in default +Progressing +for .*cannot pull the image shop:bad/),
      expect.stringMatching(/^20\d of 20\d objects applied/),
    ]);
});
