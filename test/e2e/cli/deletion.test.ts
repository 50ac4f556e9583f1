import { afterAll, beforeAll, describe, test } from 'vitest';
import { Api, GROUP, sleep, startCluster, UNLIMITED_BREAKER, until } from '../../../testbed/cluster/index.ts';
import { cli } from './commands.ts';

const FINALIZER = 'finalizer.managedresource.crossplane.io';

describe('wait --for=delete', () => {
  let cluster;
  const apis = {};

  beforeAll(async () => {
    cluster = await startCluster({ version: 'v2', flags: [UNLIMITED_BREAKER], garbageCollector: true });
    apis.Claim = await Api.define(cluster, { kind: 'Database', scope: 'Claim' });
    apis.Namespaced = await Api.define(cluster, { kind: 'App', scope: 'Namespaced' });
    await cluster.grant([{ apiGroups: [GROUP], resources: ['databases'], verbs: ['get', 'list', 'watch'] }], 'default');
  });
  afterAll(() => cluster?.stop());

  /** As a provider does until the cloud has finished, a finalizer holds one of the resources. */
  async function held(scope, name, spec = {}) {
    const top = await apis[scope].create(name, { spec });
    await top.settled();
    const instance = await cluster.kube.patch(top.composed(), { metadata: { finalizers: [FINALIZER] } });
    const hasGone = (object) => cluster.history.of(object).at(-1).deleted;
    return {
      top,
      instance,
      hasGone,
      wait: (kubeconfig = cluster.kubeconfig) =>
        cli(['wait', `${top.created.kind}/${name}`, '--for=delete', '--timeout=110s'], kubeconfig),
      onlyInstanceIsLeft: () =>
        until('all else to go', () => hasGone(top.composed('replica-0')) && top.composed().metadata.deletionTimestamp),
      release: () => cluster.kube.patch(instance, { metadata: { finalizers: null } }),
    };
  }

  test.concurrent.for(['Claim', 'Namespaced'])(
    'ends with the last resource of a %s object, whether it starts before or after that has gone',
    async (scope, { expect }) => {
      const { top, instance, hasGone, wait, onlyInstanceIsLeft, release } = await held(scope, scope.toLowerCase());
      const before = wait();
      await before.says('its deletion has not been asked for');
      await cluster.kube.delete(top.created);
      await onlyInstanceIsLeft();
      await until('the object to go', () => hasGone(top.created));
      const waits = [before, wait()];
      for (const one of waits) await one.says(FINALIZER);
      await sleep(2000);
      expect(waits.map((one) => one.isRunning())).toEqual([true, true]);
      await release();
      const output = expect.stringMatching(`instance/${instance.metadata.name} .*held by the finalizer ${FINALIZER}`);
      for (const one of waits) expect(await one.done).toMatchObject({ code: 0, output });
    },
  );

  test.concurrent.for([
    ['Background', 3, 'you may not read'],
    ['Foreground', 0, 'is gone'],
  ])('for a user who may read only Claims, %s deletion is exit %i', async ([policy, code, words], { expect }) => {
    const { top, wait, onlyInstanceIsLeft, release } = await held('Claim', policy.toLowerCase(), {
      compositeDeletePolicy: policy,
    });
    const waiting = wait(cluster.tenantKubeconfig);
    await waiting.says('its deletion has not been asked for');
    await cluster.kube.delete(top.created);
    await onlyInstanceIsLeft();
    if (policy === 'Foreground') expect(waiting.isRunning()).toBe(true);
    await release();
    expect(await waiting.done).toMatchObject({ code, output: expect.stringContaining(words) });
  });
});
