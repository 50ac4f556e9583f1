import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { create as createTar } from 'tar';
import { parse, stringify } from 'yaml';
import { type Cluster, conditionOf, type Manifest, until } from '../../../testbed/cluster/index.ts';
import { freePort } from '../../../testbed/cluster/processes.ts';
import { tool } from '../../../testbed/tools/index.ts';
import { installCrd, readCrds } from '../harness/install.ts';
import { serveOnLoopback } from '../harness/serve.ts';

const EXAMPLE = parse(readFileSync('examples/gitops/flux-kustomization.yaml', 'utf8'));
const { namespace } = EXAMPLE.metadata;
const REPOSITORY = {
  apiVersion: 'source.toolkit.fluxcd.io/v1',
  kind: 'GitRepository',
  metadata: { name: EXAMPLE.spec.sourceRef.name, namespace },
  spec: { url: 'https://git.invalid/apps', interval: '1m' },
};

/** Real kustomize-controller at its defaults, with the example's Kustomization. The test stands in for source-controller. */
export async function startFlux(cluster: Cluster, kind: string) {
  const { kube, processes, history, kubeconfig } = cluster;
  for (const name of ['crds-kustomize', 'crds-source'] as const) {
    await Promise.all(readCrds(await tool(name)).map((crd) => installCrd(cluster, crd)));
  }
  const [metrics, health] = [await freePort(), await freePort()];
  processes.start(
    'kustomize-controller',
    [await tool('kustomize-controller'), `--metrics-addr=127.0.0.1:${metrics}`, `--health-addr=127.0.0.1:${health}`],
    { KUBECONFIG: kubeconfig, RUNTIME_NAMESPACE: namespace },
  );
  const tarballs = new Map<string | undefined, Buffer>();
  const server = await serveOnLoopback(({ url }, response) => response.end(tarballs.get(url)));
  await history.watch(EXAMPLE.apiVersion, EXAMPLE.kind);
  await kube.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } });
  await kube.apply(REPOSITORY);
  const healthCheckExprs = EXAMPLE.spec.healthCheckExprs.map((entry: Manifest) => ({ ...entry, kind }));
  const kustomization = await kube.apply({ ...EXAMPLE, spec: { ...EXAMPLE.spec, healthCheckExprs } });

  /** Makes these objects the content of a new commit. */
  async function push(...objects: Manifest[]) {
    const cwd = mkdtempSync(join(processes.directory, 'commit-'));
    const directory = join(cwd, EXAMPLE.spec.path);
    mkdirSync(directory);
    for (const object of objects) writeFileSync(join(directory, `${object.metadata.name}.yaml`), stringify(object));
    const tarball = await buffer(createTar({ cwd, gzip: true }, ['.']));
    const digest = createHash('sha256').update(tarball).digest('hex');
    const [path, revision, time] = [`/${digest}.tar.gz`, `main@sha1:${digest.slice(0, 40)}`, new Date().toISOString()];
    tarballs.set(path, tarball);
    const artifact = { path, url: server.url + path, revision, digest: `sha256:${digest}`, lastUpdateTime: time };
    const conditions = [{ type: 'Ready', status: 'True', reason: 'Succeeded', message: '', lastTransitionTime: time }];
    await kube.patch(REPOSITORY, { status: { artifact, conditions, observedGeneration: 1 } }, 'status');

    const firstWrite = (status: string, field: string) =>
      history
        .of(kustomization)
        .find(({ object }) => conditionOf(object, 'Ready')?.status === status && object.status[field] === revision);
    const [ready, failed] = [
      () => firstWrite('True', 'lastAppliedRevision'),
      () => firstWrite('False', 'lastAttemptedRevision'),
    ];
    const secondsUntil = async (what: string, find: typeof ready) =>
      ((await until(`Flux to be ${what}`, find)).time - Date.parse(time)) / 1000;
    return {
      directory,
      ready,
      failed,
      secondsUntilReady: () => secondsUntil('Ready', ready),
      secondsUntilFailed: () => secondsUntil('failed', failed),
    };
  }

  return { push, stop: server.stop };
}
