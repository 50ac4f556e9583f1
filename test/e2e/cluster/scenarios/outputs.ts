import { expect } from 'vitest';
import {
  conditionOf,
  feedbackStep,
  type Manifest,
  OWN_STATUS,
  sleep,
  until,
} from '../../../../testbed/cluster/index.ts';
import { ignoring } from '../../../../testbed/cluster/kube.ts';
import { type Scenario, type Stage, withClaim } from '../stage.ts';

const TABLE = {
  resources: [
    {
      name: 'table',
      template: {
        apiVersion: 'dynamodb.aws.upbound.io/v1beta1',
        kind: 'Table',
        spec: { forProvider: { region: 'eu-west-1', hashKey: 'id', tags: { size: '${xr.spec.size}' } } },
      },
    },
  ],
  status: { arn: '${observed.table.status.atProvider.arn}' },
};

/** A Claim asks Crossplane for its Secret. A modern XR has none, so the function composes it. */
function database({ name, variant }: Stage): { input: Manifest; spec: Manifest } {
  const claim = withClaim(variant);
  const template = {
    apiVersion: claim ? 'sim.example.org/v1' : 'sim.m.example.org/v1',
    kind: 'Instance',
    spec: {
      forProvider: { size: '${xr.spec.size}', storage: 20 },
      writeConnectionSecretToRef: { name: `${name}-instance`, namespace: 'default' },
    },
  };
  const uri =
    'postgres://app:${urlEncode(connection.instance.password)}@${observed.instance.status.atProvider.address}';
  const connectionDetails = { data: { uri }, secretRef: claim ? undefined : { name } };
  return {
    input: { resources: [{ name: 'instance', template }], connectionDetails, ttl: '3s' },
    spec: claim ? { writeConnectionSecretToRef: { name } } : {},
  };
}

async function publishedPassword({ cluster, name }: Stage): Promise<string | undefined> {
  const reference = { apiVersion: 'v1', kind: 'Secret', metadata: { name, namespace: 'default' } };
  const uri = (await cluster.kube.get(reference).catch(ignoring(404)))?.data?.uri;
  return uri && decodeURIComponent(new URL(atob(uri)).password);
}

export const outputScenarios: Scenario[] = [
  {
    name: 'one step composes a DynamoDB Table and puts its ARN in status',
    on: withClaim,
    async run(stage) {
      await stage.defineApi({ status: { ...OWN_STATUS, arn: { type: 'string' } }, pipeline: [feedbackStep(TABLE)] });
      const release = stage.cluster.cloud.resource(stage.name, 'table').hold();
      const subject = await stage.create();
      await subject.reaches('what it awaits', ({ status }) => status?.feedback?.awaiting?.join().includes('arn'));
      await subject.quiet();
      expect(subject.latest.status).not.toHaveProperty('arn');
      expect(conditionOf(subject.latest, 'Ready')?.status).toBe('False');

      release();
      const { object: applied } = await subject.applied();
      expect(applied.status.arn).toBe(`arn:aws:table:::${subject.composed('table')?.metadata.name}`);
      await subject.settled();
      expect(subject.feedback?.awaiting ?? []).toEqual([]);
      expect(conditionOf(subject.latest, 'FeedbackConfigured')?.status).toBe('True');
    },
  },
  {
    name: 'secretRef behind a Claim composes a Secret on v2, and on v1 is named as unsupported and stops nothing',
    on: withClaim,
    async run(stage) {
      const { input } = database(stage);
      input.connectionDetails.secretRef = { name: stage.name };
      const subject = await stage.settled({ pipeline: [feedbackStep(input)] });
      await subject.applied(await subject.edit({ spec: { size: 'large' } }));
      if (stage.variant.version === 'v1') {
        expect((await subject.condition('FeedbackConfigured', 'False')).reason).toBe('SecretRefUnsupported');
        expect(await publishedPassword(stage)).toBeUndefined();
      } else {
        await subject.condition('FeedbackConfigured', 'True');
        expect(await publishedPassword(stage)).toBe(stage.instance.password);
      }
    },
  },
  {
    name: 'a rotated password reaches the Secret, moves lastPublishedTime once, and shows nowhere else',
    async run(stage) {
      const { input, spec } = database(stage);
      const composition = { writeConnectionSecretsToNamespace: 'crossplane-system' };
      await stage.defineApi({ pipeline: [feedbackStep(input)], composition });
      const subject = await stage.settled({ spec });
      const passwords = [stage.instance.password, 'second/p@ss:word'] as const;
      await until('the first password', async () => (await publishedPassword(stage)) === passwords[0]);
      const timeOf = (object: Manifest) => object.status.feedback.connectionDetails?.lastPublishedTime;
      const first = await subject.reaches('a time of publishing', timeOf);
      await sleep(4000);

      stage.instance.rotatePassword(passwords[1]);
      await until('the second password', async () => (await publishedPassword(stage)) === passwords[1]);
      await subject.reaches('a later time', (object) => timeOf(object) !== timeOf(first.object));
      await subject.quiet(7000);
      const times = subject.writes.filter(({ revision }) => revision >= first.revision).map((w) => timeOf(w.object));
      expect(new Set(times).size).toBe(2);
      expect(subject.feedback?.connectionDetails.keys).toEqual(['uri']);

      const events = await stage.cluster.kube.list({ apiVersion: 'v1', kind: 'Event' });
      const visible = JSON.stringify([subject.allWrites, events, stage.cluster.processes.logs()]);
      for (const text of passwords.flatMap((p) => [p, encodeURIComponent(p), btoa(p)]))
        expect(visible).not.toContain(text);
    },
  },
];
