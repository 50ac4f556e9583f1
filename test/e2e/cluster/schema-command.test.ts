// What `check` and `schema` say of a cluster, held against a real one.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { parse } from 'yaml';
import { loadKubernetes } from '../../../src/cli/xrd/kubernetes.ts';
import { GRANTED_BY_CHART } from '../../../src/cli/xrd/rights.ts';
import { CORE } from '../../../testbed/cluster/control-plane.ts';
import { feedbackStep, OWN_STATUS, UNLIMITED_BREAKER } from '../../../testbed/cluster/index.ts';
import { cli } from '../cli/commands.ts';
import { playAll, withClaim } from './stage.ts';

async function coreMay({ kube }, verb, group, resource) {
  const review = { spec: { user: CORE, resourceAttributes: { verb, group, resource } } };
  return (await kube.send('POST', '/apis/authorization.k8s.io/v1/subjectaccessreviews', review)).status.allowed;
}

const rights = {
  name: "the chart's ClusterRole allows what check thinks, and the printed one allows the rest",
  async run(stage) {
    const { cluster } = stage;
    const allowed = [];
    for (const { spec } of (await loadKubernetes()).definitions) {
      const answers = await Promise.all(
        ['watch', 'patch'].map((verb) => coreMay(cluster, verb, spec.group, spec.names.plural)),
      );
      if (answers.every(Boolean)) allowed.push([spec.names.plural, spec.group].filter(Boolean).join('.'));
    }
    expect(allowed.sort()).toEqual(GRANTED_BY_CHART.toSorted());

    const template = {
      apiVersion: 'rbac.authorization.k8s.io/v1',
      kind: withClaim(stage.variant) ? 'ClusterRole' : 'Role',
      metadata: { labels: { sample: '${required.home.metadata.name}-${xr.spec.size}' } },
    };
    const required = { home: { apiVersion: 'v1', kind: 'Namespace', name: 'default' } };
    const api = await stage.defineApi({
      pipeline: [feedbackStep({ required, resources: [{ name: 'role', template }] })],
    });
    const file = join(cluster.processes.directory, 'composition.json');
    const composition = {
      apiVersion: 'apiextensions.crossplane.io/v1',
      kind: 'Composition',
      metadata: { name: api.name },
    };
    writeFileSync(file, JSON.stringify(await cluster.kube.get(composition)));
    const printed = await cli(['schema', '--cluster-role', file], cluster.kubeconfig).done;
    await cluster.kube.apply(parse(printed.output));

    const subject = await stage.settled();
    await subject.applied(await subject.edit({ spec: { size: 'large' } }));
    const { apiVersion, kind } = template;
    expect(await cluster.kube.list({ apiVersion, kind }, { labelSelector: 'sample=default-large' })).toHaveLength(1);
  },
};

const withoutGeneration = {
  name: 'status.observedGeneration can be removed from an XRD that is in use, as check advises',
  async run(stage) {
    const api = await stage.defineApi({});
    const subject = await stage.settled();
    expect(subject.latest.status.observedGeneration).toBeGreaterThan(0);

    await api.declareStatus({ ...OWN_STATUS, observedGeneration: undefined });
    await subject.quiet();
    const { object } = await subject.applied(await subject.edit({ spec: { size: 'large' } }));
    expect(object.status).not.toHaveProperty('observedGeneration');
  },
};

const scenarios = [rights, withoutGeneration];
describe('Crossplane v1', () => playAll({ version: 'v1' }, ['Claim'], scenarios));
describe('Crossplane v2', () => playAll({ version: 'v2', flags: [UNLIMITED_BREAKER] }, ['Namespaced'], scenarios));
