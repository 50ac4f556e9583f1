import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import {
  Api,
  type Cluster,
  databasePipeline,
  feedbackStep,
  GROUP,
  type Manifest,
  named,
  templateStep,
} from '../../../testbed/cluster/index.ts';
import { ignoring } from '../../../testbed/cluster/kube.ts';
import { cli } from '../../e2e/cli/commands.ts';
import { startWorkloads, tagOf } from '../kubernetes/controllers.ts';

const TEMPLATE = `
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations: {gotemplating.fn.crossplane.io/composition-resource-name: settings}
data: {owner: {{ $xr.metadata.name }}}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations: {gotemplating.fn.crossplane.io/composition-resource-name: server}
spec:
  replicas: {{ dig "spec" "replicas" 1 $xr }}
  selector: {matchLabels: {app: {{ $xr.metadata.name }}}}
  template:
    metadata: {labels: {app: {{ $xr.metadata.name }}}}
    spec: {containers: [{name: main, image: "{{ $xr.spec.image }}"}]}
---
apiVersion: ${GROUP}/v1
kind: Database
metadata:${named('"database"')}
spec: {size: {{ $xr.spec.size }}, replicas: 0}`;

/** An API whose XRD has the status that `schema --write` gives it, with no flags. */
async function define(cluster: Cluster, kind: string, pipeline: Manifest[]): Promise<Api> {
  const directory = mkdtempSync(join(cluster.processes.directory, 'api-'));
  const xrd = join(directory, 'xrd.yaml');
  const apiVersion = 'apiextensions.crossplane.io/v1';
  const versions = [{ name: 'v1', referenceable: true, schema: { openAPIV3Schema: { type: 'object' } } }];
  const metadata = { name: kind.toLowerCase() };
  const compositeTypeRef = { apiVersion: `${GROUP}/v1`, kind };
  writeFileSync(
    xrd,
    stringify({
      apiVersion: 'apiextensions.crossplane.io/v2',
      kind: 'CompositeResourceDefinition',
      metadata,
      spec: { group: GROUP, names: { kind }, versions },
    }),
  );
  writeFileSync(
    join(directory, 'composition.yaml'),
    stringify({ apiVersion, kind: 'Composition', metadata, spec: { compositeTypeRef, mode: 'Pipeline', pipeline } }),
  );
  const { code, output } = await cli(['schema', '--write', directory], cluster.kubeconfig).done;
  if (code !== 0) throw new Error(output);
  const { status } = parse(readFileSync(xrd, 'utf8')).spec.versions[0].schema.openAPIV3Schema.properties;
  return Api.define(cluster, {
    kind,
    scope: 'Namespaced',
    pipeline,
    status: status.properties,
    spec: { image: { type: 'string' } },
  });
}

/** `App` has a ConfigMap, a Deployment and a nested Database. `Team` composes nothing. */
export async function defineApis(cluster: Cluster): Promise<Record<'apps' | 'teams', Api>> {
  const [apps, teams] = await Promise.all([
    define(cluster, 'App', [templateStep(TEMPLATE), feedbackStep()]),
    define(cluster, 'Team', [feedbackStep()]),
    define(cluster, 'Database', databasePipeline()),
  ]);
  await startWorkloads(cluster);
  // What a kubelet writes of an image that does not exist.
  cluster.history.onWrite(({ object: pod }) => {
    if (pod.kind !== 'Pod' || tagOf(pod.spec) !== 'bad' || pod.status.containerStatuses) return;
    const [{ name, image }] = pod.spec.containers;
    const state = { waiting: { reason: 'ImagePullBackOff', message: `Back-off pulling image "${image}"` } };
    const containerStatuses = [{ name, image, imageID: '', ready: false, restartCount: 0, state }];
    void cluster.kube.patch(pod, { status: { containerStatuses } }, 'status').catch(ignoring(404));
  });
  return { apps, teams };
}
