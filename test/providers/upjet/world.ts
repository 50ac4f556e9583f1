import { startControllers } from '../../../testbed/cluster/control-plane.ts';
import { type Cluster, type Manifest, sleep } from '../../../testbed/cluster/index.ts';
import { tool } from '../../../testbed/tools/index.ts';
import { UPJET_PROVIDER } from '../../../testbed/tools/providers.ts';
import { installCrd, readCrds } from '../harness/install.ts';
import { serveOnLoopback } from '../harness/serve.ts';
import type { Resources, Story } from '../harness/story.ts';
import { Cloud } from './cloud.ts';

const PROVIDER = 'upjet-provider';

export type Upjet = Awaited<ReturnType<typeof startUpjet>>;

/** A namespaced XR can compose only namespaced resources, and the provider serves its kind in either scope. */
export async function startUpjet(cluster: Cluster, scope = 'Cluster') {
  const cloud = new Cloud();
  const server = await serveOnLoopback(async (request, response) => {
    const [status, body] = await cloud.answer(request);
    response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  for (const crd of readCrds(UPJET_PROVIDER)) await installCrd(cluster, { ...crd, spec: { ...crd.spec, scope } });
  // Crossplane v2 deletes a resource in the foreground, which takes a garbage collector.
  await startControllers(cluster.processes, cluster.kubeconfig, ['garbagecollector']);
  const command = [await tool(PROVIDER), '--kubeconfig', cluster.kubeconfig, '--cloud', server.url];
  cluster.processes.start(PROVIDER, command);

  const instanceOf = (story: Story) => cloud.instance(story.name);
  return {
    instanceOf,
    truthOf: (story: Story) => instanceOf(story).truth,
    stop: server.stop,

    async restartProvider() {
      await cluster.processes.kill(PROVIDER);
      cluster.processes.start(PROVIDER, command);
    },

    /** Makes `first`, and then `second` while the cloud is at its nth write since. */
    async overtake(story: Story, first: () => Promise<void>, second: () => Promise<void>, nth = 1) {
      const instance = instanceOf(story);
      const generation = () => story.writesTo('instance').at(-1)?.object.metadata.generation;
      const awaited = instance.attempts + nth;
      await first();
      await story.until('a write to the cloud', () => instance.attempts >= awaited);
      const before = generation();
      // The write lasts until the provider has had time to see the second edit, however slow the machine is.
      instance.gate = second()
        .then(() => story.until('the edit to reach the resource', () => generation() > before))
        .then(() => sleep(1000));
      await instance.gate;
    },
  };
}

export const instance = (region: string, forProvider: Manifest = {}, spec: Manifest = {}): Manifest => ({
  apiVersion: 'cloud.example.org/v1',
  kind: 'Instance',
  spec: { forProvider: { region, size: 'small', ...forProvider }, ...spec },
});

/** The fact that the cloud has these values, and no change under way. */
export const atRest = (values: Manifest = {}) => ({ size: 'small', ...values, busy: false });

/** The story's instance with these fields, and the fact that the cloud has them. */
export const having = (story: Story, fields: Manifest = {}, values = fields): [Resources, Manifest] => [
  { instance: instance(story.name, fields) },
  atRest(values),
];
