import { describe, expect } from 'vitest';
import { anyObject } from '../../../testbed/cluster/cloud.ts';
import {
  conditionOf,
  feedbackStep,
  type Manifest,
  OWN_STATUS,
  UNLIMITED_BREAKER,
} from '../../../testbed/cluster/index.ts';
import { named, templateStep } from '../../../testbed/cluster/steps.ts';
import { until } from '../../../testbed/cluster/until.ts';
import { playAll, type Scenario, withClaim } from './stage.ts';

const text = { type: 'string' };
const instance = (namespaced: boolean, forProvider: Manifest) => ({
  apiVersion: namespaced ? 'sim.m.example.org/v1' : 'sim.example.org/v1',
  kind: 'Instance',
  spec: { forProvider },
});

/** An earlier step that composes the database only once the status has the network's id. */
const databaseAfterNetwork = templateStep(`
{{- if dig "status" "vpcId" "" $xr }}
---
apiVersion: sim{{ if $xr.metadata.namespace }}.m{{ end }}.example.org/v1
kind: Instance
metadata:${named('"db"')}
spec:
  forProvider:
    size: large
{{- end }}`);

const typo: Scenario = {
  name: 'a typo in a status expression deletes nothing, and is not Applied',
  async run(stage) {
    const resources = [{ name: 'vpc', template: instance(!withClaim(stage.variant), { size: 'small' }) }];
    const pipelineWith = (vpcId: string) => [databaseAfterNetwork, feedbackStep({ resources, status: { vpcId } })];
    const sound = pipelineWith('${observed.vpc.status.atProvider.arn}');
    const api = await stage.defineApi({ status: { ...OWN_STATUS, vpcId: text }, pipeline: sound });
    const subject = await stage.settled();
    const [db, { vpcId }] = [subject.composed('db') as Manifest, subject.latest.status];
    expect(vpcId).toContain('arn:');

    for (const [source, phase, words] of [
      ['${observed.vpc.status.atProvider.anr}', 'Progressing', 'awaits observed.vpc.status.atProvider.anr'],
      ['${observed.vcp.status.atProvider.arn}', 'Failed', 'the nearest is vpc'],
    ] as const) {
      await api.compose(api.name, pipelineWith(source));
      await subject.reaches(words, ({ status }) => status.feedback.message?.includes(words));
      await subject.quiet();
      expect(subject.latest.status).toMatchObject({ vpcId, feedback: { phase } });
    }
    await api.compose(api.name, sound);
    await subject.settled();
    expect((await stage.cluster.kube.get(db)).metadata.uid).toBe(db.metadata.uid);
  },
};

const emptiedMap: Scenario = {
  name: 'the edit that empties a map goes through, in a resource and in status',
  async run(stage) {
    const { kube } = stage.cluster;
    const encryption = { type: 'object', properties: { keyId: text } };
    const names = { kind: `Vault${stage.name}`, plural: `vault${stage.name}s` };
    const schema = { openAPIV3Schema: { type: 'object', properties: { spec: anyObject({ encryption }) } } };
    const definition = await kube.apply({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: `${names.plural}.example.org` },
      spec: {
        group: 'example.org',
        names,
        scope: withClaim(stage.variant) ? 'Cluster' : 'Namespaced',
        versions: [{ name: 'v1', served: true, storage: true, schema }],
      },
    });
    await until(names.kind, async () => conditionOf(await kube.get(definition), 'Established')?.status === 'True');
    await stage.cluster.history.watch('example.org/v1', names.kind);
    await stage.cluster.allowCrossplane(definition.metadata.name);

    const shell = { encryption: { keyId: '${xr.spec.?description}' } };
    const template = { apiVersion: 'example.org/v1', kind: names.kind, spec: { size: '${xr.spec.size}', ...shell } };
    const input = {
      resources: [{ name: 'vault', template, ready: true }],
      status: shell,
      health: [{ healthyWhen: 'true' }],
      applied: [{ accept: 'Written' }],
    };
    await stage.defineApi({ status: { ...OWN_STATUS, encryption }, pipeline: [feedbackStep(input)] });
    const subject = await stage.settled({ spec: { description: 'key-1' } });
    expect(subject.latest.status.encryption).toEqual({ keyId: 'key-1' });

    await subject.applied(await subject.edit({ spec: { description: null, size: 'large' } }));
    await subject.settled();
    expect(subject.composed('vault')?.spec).toEqual({ size: 'large', encryption: {} });
    expect(subject.composite?.status).not.toHaveProperty('encryption');
  },
};

const twoNamespaces: Scenario = {
  name: "a namespaced XR gets no Secret of another team's, unless the Input says so",
  on: ({ scope }) => scope === 'Namespaced',
  async run(stage) {
    const { kube } = stage.cluster;
    const labels = { login: stage.name };
    for (const team of ['team-a', 'team-b']) {
      await kube.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: team } });
      const metadata = { name: 'login', namespace: team, labels };
      await kube.apply({ apiVersion: 'v1', kind: 'Secret', metadata, stringData: { password: `password-of-${team}` } });
    }
    const pipelineWith = (namespace?: string) => [
      feedbackStep({
        required: { logins: { apiVersion: 'v1', kind: 'Secret', matchLabels: labels, namespace } },
        connectionDetails: {
          secretRef: { name: 'copy' },
          data: { passwords: '${required.logins.map(s, base64Decode(s.data.password)).join(" ")}' },
        },
      }),
    ];
    const copied = async () => {
      const secrets = await kube.list({ apiVersion: 'v1', kind: 'Secret', metadata: { namespace: 'team-b' } });
      return secrets.flatMap(({ data }) => (data.passwords ? [atob(data.passwords)] : []));
    };
    const api = await stage.defineApi({ pipeline: pipelineWith() });
    const subject = await stage.create({ namespace: 'team-b' });
    const { object } = await subject.phase('Failed', subject.created);
    expect([await copied(), object.status.feedback.reason]).toEqual([[], 'NamespaceNeeded']);

    await api.compose(api.name, pipelineWith('${xr.metadata.namespace}'));
    await subject.settled();
    expect(await copied()).toEqual(['password-of-team-b']);

    await api.compose(api.name, pipelineWith('*'));
    await until('both passwords', async () => (await copied())[0] === 'password-of-team-a password-of-team-b');
  },
};

describe('Crossplane v1', () => playAll({ version: 'v1' }, ['Claim'], [typo, emptiedMap]));
describe('Crossplane v2', () =>
  playAll({ version: 'v2', flags: [UNLIMITED_BREAKER] }, ['Namespaced'], [typo, emptiedMap, twoNamespaces]));
